package dev.bellman

import kotlin.time.Duration

/** As [mdp] over two enums, for questions about the long run. The block needs no discount. */
public inline fun <reified S : Enum<S>, reified A : Enum<A>> longRun(
    noinline describe: MdpScope<S, A>.() -> Unit,
): LongRun<S, A> = longRun(enumValues<S>().asList(), enumValues<A>().asList(), describe)

/** As [mdp] over any [states] and [actions], for questions about the long run. */
public fun <S : Any, A : Any> longRun(
    states: Iterable<S>,
    actions: Iterable<A>,
    describe: MdpScope<S, A>.() -> Unit,
): LongRun<S, A> = MdpScope(states.toList(), actions.toList()).apply(describe).buildLongRun()

/** The same where each state lists its own [actions]. */
public fun <S : Any, A : Any> longRun(
    states: Iterable<S>,
    actions: (state: S) -> Iterable<A>,
    describe: MdpScope<S, A>.() -> Unit,
): LongRun<S, A> = listing(states.toList(), actions).apply(describe).buildLongRun()

/** As [reachableMdp] with the constants of an enum, for questions about the long run. */
public inline fun <S : Any, reified A : Enum<A>> reachableLongRun(
    noinline describe: MdpScope<S, A>.() -> Unit,
): LongRun<S, A> = reachableLongRun(enumValues<A>().asList(), describe)

/** The same with any [actions]. */
public fun <S : Any, A : Any> reachableLongRun(
    actions: Iterable<A>,
    describe: MdpScope<S, A>.() -> Unit,
): LongRun<S, A> = MdpScope<S, A>(null, actions.toList()).apply(describe).buildLongRun()

/** The same where each state lists its own [actions]. */
public fun <S : Any, A : Any> reachableLongRun(
    actions: (state: S) -> Iterable<A>,
    describe: MdpScope<S, A>.() -> Unit,
): LongRun<S, A> = listing(null, actions).apply(describe).buildLongRun()

/** As [chain], for questions about the long run. Without [states], it has those that can be reached. */
public fun <S : Any> longRunChain(
    states: Iterable<S>? = null,
    describe: ChainScope<S>.() -> Unit,
): LongRun<S, NoAction> = ChainScope(states?.toList()).apply(describe).buildLongRun()

/** Solves with named [options], as in `solve(tolerance = 1e-9)`. */
public fun <S : Any, A : Any> LongRun<S, A>.solve(
    tolerance: Double? = null,
    threads: Int? = null,
    maxIterations: Long? = null,
    timeout: Duration? = null,
    progress: ProgressListener? = null,
): LongRunSolution<S, A> = solve(options(tolerance, threads, maxIterations, timeout, null, progress))

/** Evaluates a [policy] with named [options]. */
public fun <S : Any, A : Any> LongRun<S, A>.evaluate(
    policy: Policy<S, A>,
    tolerance: Double? = null,
    threads: Int? = null,
    maxIterations: Long? = null,
    timeout: Duration? = null,
    progress: ProgressListener? = null,
): LongRunEvaluation<S, A> = evaluate(policy, options(tolerance, threads, maxIterations, timeout, null, progress))

/** The long-run average from the start. */
public val LongRunEvaluation<*, *>.gain: Double get() = gain()

/** The proved bound on the error of the gains. */
public val LongRunEvaluation<*, *>.errorBound: Double get() = errorBound()

/** The policy that the gains belong to. */
public val <S : Any, A : Any> LongRunEvaluation<S, A>.policy: Policy<S, A> get() = policy()
