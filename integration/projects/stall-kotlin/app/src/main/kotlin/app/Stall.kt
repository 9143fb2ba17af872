package app

import dev.bellman.OutcomeScope
import dev.bellman.annotation.MdpModel
import dev.bellman.annotation.Reward
import dev.bellman.annotation.Transition
import prices.Move
import prices.sale

/** A model whose numbers come from other files and from another module. */
@MdpModel(discount = 0.5, states = Day::class, actions = Move::class, compilePolicy = true)
object Stall {
    @Transition
    fun OutcomeScope<Day>.step(day: Day, move: Move) {
        goTo(day, chance = dry())
        otherwise(Day.Closed)
    }

    @Reward
    fun takings(day: Day, move: Move) = if (day is Day.Open) day.tills * CUPS * sale() else 0.0
}
