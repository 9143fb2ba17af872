package dev.bellman.benchmarks.evaluator

import dev.bellman.annotation.MdpModel
import dev.bellman.annotation.Range
import dev.bellman.annotation.Reward
import dev.bellman.annotation.Transition
import java.time.Month

// The models of JavaModels, in Kotlin's types.

enum class Move { RETRY, WAIT, QUIT }

enum class Health { SLOW, BUSY, DOWN }

data class Request(@Range(min = 1, max = 4) val attempts: Int, val health: Health)

sealed interface Line {
    data object Idle : Line

    data class Sending(@Range(max = 7) val queued: Int) : Line

    data class Failed(val health: Health) : Line
}

/** The look-ups that a programmer would write, with no check but the array's own. */
object KotlinByHand {
    private val best =
        arrayOf(
            Move.RETRY,
            Move.WAIT,
            Move.WAIT,
            Move.RETRY,
            Move.WAIT,
            Move.QUIT,
            Move.RETRY,
            Move.QUIT,
            Move.QUIT,
            Move.WAIT,
            Move.QUIT,
            Move.QUIT,
        )

    @JvmStatic
    fun action(month: Month): Move = best[month.ordinal]

    @JvmStatic
    fun action(request: Request): Move = best[(request.attempts - 1) * 3 + request.health.ordinal]

    @JvmStatic
    fun action(line: Line): Move = when (line) {
        is Line.Sending -> best[1 + line.queued]
        is Line.Failed -> best[9 + line.health.ordinal]
        is Line.Idle -> best[0]
    }
}

@MdpModel(discount = 0.9, compilePolicy = true, states = Month::class, actions = Move::class)
object KotlinEnum {
    @Transition
    fun step(s: Month, a: Move): Month = s

    @Reward
    fun pay(s: Month, a: Move): Int = if (a == KotlinByHand.action(s)) 1 else 0
}

@MdpModel(discount = 0.9, compilePolicy = true, states = Request::class, actions = Move::class)
object KotlinRecord {
    @Transition
    fun step(s: Request, a: Move): Request = s

    @Reward
    fun pay(s: Request, a: Move): Int = if (a == KotlinByHand.action(s)) 1 else 0
}

@MdpModel(discount = 0.9, compilePolicy = true, states = Line::class, actions = Move::class)
object KotlinSealed {
    @Transition
    fun step(s: Line, a: Move): Line = s

    @Reward
    fun pay(s: Line, a: Move): Int = if (a == KotlinByHand.action(s)) 1 else 0
}
