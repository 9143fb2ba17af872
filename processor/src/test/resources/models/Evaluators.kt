package shipped

import dev.bellman.*
import dev.bellman.annotation.*

// Models with evaluators, and an app that calls them. Each expected figure is in the test.

@MdpModel(discount = 0.5, compilePolicy = true)
object Lamp {
    @States enum class Light { DARK, LIT }
    @Actions enum class Hand { LEAVE, `flip it` }
    @Transition fun step(s: Light, a: Hand) = if (a == Hand.LEAVE) s else Light.entries[1 - s.ordinal]
    @Reward fun glow(s: Light) = s.ordinal
}

sealed interface Call {
    data class Failed(@Range(min = 1, max = 2) val tries: Int, val busy: Boolean?) : Call
    @Terminal data object Done : Call
}

sealed interface Step {
    data object Wait : Step
    data object Attack : Step
    data class Pause(@Range(min = 1, max = 2) val seconds: Int) : Step
}

/** Wait and Attack are tied. */
@MdpModel(discount = 1.0, minimize = true, states = Call::class, actions = Step::class, compilePolicy = true)
object Retry {
    @Transition fun step(s: Call, a: Step): Call = Call.Done
    @Reward fun cost(s: Call, a: Step) = if (a is Step.Pause) 1.5 * a.seconds else (s as Call.Failed).tries.toDouble()
}

@JvmInline value class Units(@Range(max = 2) val count: Int)

data class Shelf(val units: Units, internal val open: Boolean)

/** Java can't make or read these states and actions by itself. */
@MdpModel(horizon = 2, states = Shelf::class, actions = Units::class, compilePolicy = true)
object Sale {
    @Available fun inStock(s: Shelf, a: Units) = a.count <= s.units.count
    @Transition fun OutcomeScope<Shelf>.sell(s: Shelf, a: Units) = goTo(s.copy(units = Units(s.units.count - a.count)))
    @Reward fun takings(s: Shelf, a: Units) = if (s.open) listOf(0, 3, 4)[a.count] else 0
}

@MdpModel(discount = 0.5, compilePolicy = true)
object Dial {
    @States fun marks() = 10..30 step 10
    @Actions fun words() = setOf("up", "stay")
    @Transition fun turn(s: Int, a: String) = if (a == "up") minOf(30, s + 10) else s
    @Reward fun shown(s: Int) = s
}

fun lamp() = listOf(LampEvaluator.action(Lamp.Light.DARK).name, LampEvaluator.value(Lamp.Light.DARK))

fun retry() = listOf(Call.Failed(1, null), Call.Failed(2, true)).map { "${RetryEvaluator.action(it)} ${Math.round(10 * RetryEvaluator.value(it))}" }

fun sale() = Shelf(Units(2), true).let { listOf(SaleEvaluator.action(0, it).count, SaleEvaluator.value(0, it), SaleEvaluator.q(0, it, Units(2))) }

fun dial() = listOf(DialEvaluator.action(10), DialEvaluator.value(10))

fun bound() = LampEvaluator.ERROR_BOUND

fun outside() = RetryEvaluator.action(Call.Failed(3, null))

/** Its actions are a Java sealed type among the sources. */
@MdpModel(discount = 0.5, states = Lamp.Light::class, actions = idioms.Local.Choice::class)
object Attic {
    @Transition fun step(s: Lamp.Light, a: idioms.Local.Choice) = s
    @Reward fun dust(s: Lamp.Light) = 1
}

data class Bin(val units: Units, @Range(max = 2) val due: Int, val urgent: Boolean?) {
    @get:Feature val position get() = units.count + due
}

/** It pays to order up to 4 at a position of 2 or less, unless the bin is known not to be urgent. */
@MdpModel(discount = 0.5, states = Bin::class, compilePolicy = true, maxLoss = 0.0, unit = "€", timeUnit = "week")
object Refill {
    @Actions fun amounts() = 0..4
    @Feature fun `is calm`(s: Bin) = s.urgent == false
    @Transition fun step(s: Bin, a: Int) = s
    @Reward fun fit(s: Bin, a: Int) = if (a == (if (s.position <= 2 && !`is calm`(s)) 4 - s.position else 0)) 1 else 0
}

fun refill() = listOf(Bin(Units(1), 0, null), Bin(Units(1), 1, true), Bin(Units(1), 1, false), Bin(Units(2), 1, true)).map(RefillEvaluator::action)

@MdpModel(discount = 0.5, states = Lamp.Light::class)
data class Meter(@Vary(min = 1.0, max = 3.0) val price: Double, @Vary(min = 1.0, max = 4.0) internal val bulbs: Int) {
    @Initial fun start() = Lamp.Light.LIT
    @Transition fun step(s: Lamp.Light) = s
    @Reward fun bill(s: Lamp.Light) = price * bulbs
}

object Studies {
    @JvmStatic fun meter() = MeterMdp.study(Meter(2.0, 3)).base().expectedReturn()
}
