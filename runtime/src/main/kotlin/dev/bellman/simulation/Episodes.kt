package dev.bellman.simulation

import dev.bellman.Policy
import kotlin.random.Random
import kotlin.random.asJavaRandom

/** One step of a [Trajectory]: `for ((state, action, reward, next) in trajectory)`. */
public data class TrajectoryStep<S : Any, A : Any>(
    /** Where the step began. */
    val state: S,
    /** What was done. */
    val action: A,
    /** What the step paid. */
    val reward: Double,
    /** Where the step ended. */
    val next: S,
)

/** The steps in order. */
public val <S : Any, A : Any> Trajectory<S, A>.steps: List<TrajectoryStep<S, A>>
    get() = List(length()) { t -> TrajectoryStep(state(t), action(t), reward(t), state(t + 1)) }

/** Allows `for (step in trajectory)`. */
public operator fun <S : Any, A : Any> Trajectory<S, A>.iterator(): Iterator<TrajectoryStep<S, A>> = steps.iterator()

/** The next state, in `val (next, reward, isLast) = environment.step(action, random)`. */
public operator fun <S : Any> Step<S>.component1(): S = next()

/** The reward of the step. */
public operator fun Step<*>.component2(): Double = reward()

/** Whether the step ended the episode. */
public operator fun Step<*>.component3(): Boolean = isLast

/** Plays one episode with Kotlin's generator. */
public fun <S : Any, A : Any> Simulator<S, A>.run(policy: Policy<S, A>, random: Random): Trajectory<S, A> =
    run(policy, random.asJavaRandom())

/** Plays so many [episodes] with Kotlin's generator. */
public fun <S : Any, A : Any> Simulator<S, A>.run(
    policy: Policy<S, A>,
    episodes: Int,
    random: Random,
): List<Trajectory<S, A>> = run(policy, episodes, random.asJavaRandom())

/** Plays one episode by an [agent] with Kotlin's generator. */
public fun <S : Any, A : Any> Simulator<S, A>.play(agent: (t: Int, state: S) -> A, random: Random): Trajectory<S, A> =
    play({ t, state -> agent(t, state) }, random.asJavaRandom())

/** Estimates a policy's return with Kotlin's generator. */
public fun <S : Any, A : Any> MonteCarlo<S, A>.evaluate(
    policy: Policy<S, A>,
    episodes: Long,
    random: Random,
): ReturnEstimate = evaluate(policy, episodes, random.asJavaRandom())

/** Estimates the distribution of a policy's return with Kotlin's generator. */
public fun <S : Any, A : Any> MonteCarlo<S, A>.distribution(
    policy: Policy<S, A>,
    episodes: Int,
    random: Random,
): SampledReturns = distribution(policy, episodes, random.asJavaRandom())

/** Starts an episode with Kotlin's generator. */
public fun <S : Any> Environment<S, *>.reset(random: Random): S = reset(random.asJavaRandom())

/** Takes a step with Kotlin's generator. */
public fun <S : Any, A : Any> Environment<S, A>.step(action: A, random: Random): Step<S> =
    step(action, random.asJavaRandom())
