package dev.bellman

import kotlin.random.Random
import kotlin.time.Duration
import kotlin.time.toJavaDuration

/** The proved bound on the error of the values. */
public val Evaluation<*, *>.errorBound: Double get() = errorBound()

/** The proved bound on the error of the numbers, for a result of any kind. */
public val PolicyResult<*, *>.errorBound: Double get() = errorBound()

/** The value, gain or chance from the start. */
public val PolicyResult<*, *>.fromStart: Double get() = fromStart()

/** The policy that the numbers belong to. */
public val <S : Any, A : Any> PolicyResult<S, A>.policy: Policy<S, A> get() = policy()

/** The mean of the values over the start. */
public val Evaluation<*, *>.expectedReturn: Double get() = expectedReturn()

/** The policy that the values belong to. */
public val <S : Any, A : Any> Evaluation<S, A>.policy: Policy<S, A> get() = policy()

/** The proved bound on what the policy can lose against the optimum. */
public val Solution<*, *>.policyLossBound: Double get() = policyLossBound()

/** [Options] from named arguments. What is left out keeps its default. */
public fun options(
    tolerance: Double? = null,
    threads: Int? = null,
    maxIterations: Long? = null,
    timeout: Duration? = null,
    algorithm: Algorithm? = null,
    progress: ProgressListener? = null,
): Options {
    var options = Options.defaults()
    tolerance?.let { options = options.tolerance(it) }
    threads?.let { options = options.threads(it) }
    maxIterations?.let { options = options.maxIterations(it) }
    timeout?.let { options = options.timeout(it.toJavaDuration()) }
    algorithm?.let { options = options.algorithm(it) }
    progress?.let { options = options.progress(it) }
    return options
}

/** Solves with named [options], as in `solve(tolerance = 1e-9)`. */
public fun <S : Any, A : Any> Mdp<S, A>.solve(
    tolerance: Double? = null,
    threads: Int? = null,
    maxIterations: Long? = null,
    timeout: Duration? = null,
    algorithm: Algorithm? = null,
    progress: ProgressListener? = null,
): Solution<S, A> = solve(options(tolerance, threads, maxIterations, timeout, algorithm, progress))

/** Evaluates a [policy] with named [options]. */
public fun <S : Any, A : Any> Mdp<S, A>.evaluate(
    policy: Policy<S, A>,
    tolerance: Double? = null,
    threads: Int? = null,
    maxIterations: Long? = null,
    timeout: Duration? = null,
    progress: ProgressListener? = null,
): Evaluation<S, A> = evaluate(policy, options(tolerance, threads, maxIterations, timeout, null, progress))

/**
 * The one action that the policy takes, as `policy(s)`.
 *
 * @throws IllegalStateException if the policy draws among several there
 */
public operator fun <S : Any, A : Any> Policy<S, A>.invoke(state: S): A = only(chances(state), state)

/** The one action that the policy takes at step [t]. */
public operator fun <S : Any, A : Any> Policy<S, A>.invoke(t: Int, state: S): A = only(chances(t, state), state)

/** Draws an action with Kotlin's generator. */
public fun <S : Any, A : Any> Policy<S, A>.sample(state: S, random: Random): A = draw(state) { random.nextDouble() }

/** Draws an action at step [t] with Kotlin's generator. */
public fun <S : Any, A : Any> Policy<S, A>.sample(t: Int, state: S, random: Random): A =
    draw(t, state) { random.nextDouble() }

/** The next state, in `val (next, chance, reward) = outcome`. */
public operator fun <S : Any> Outcome<S>.component1(): S = next()

/** The chance of the outcome. */
public operator fun Outcome<*>.component2(): Double = probability()

/** The reward of the outcome. */
public operator fun Outcome<*>.component3(): Double = reward()

private fun <A : Any> Policy<*, A>.only(chances: Map<A, Double>, state: Any): A =
    checkNotNull(chances.keys.singleOrNull()) { "${name()} draws among $chances in $state: use sample(state, random)" }
