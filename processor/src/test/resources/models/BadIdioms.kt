package twins

import dev.bellman.annotation.*

// Slips that only Kotlin allows.

@Reward fun astray(s: S) = 1 // misplaced: @file:MdpModel

@MdpModel(discount = 0.5)
object Defaults {
    @States fun levels() = 0..1
    @Actions fun orders() = 0..1
    @Transition fun step(s: Int, a: Int) = s
    @Reward fun pay(s: Int, a: Int, bonus: Int = 3) = bonus // ambiguous-default: bonus
    @Reward suspend fun later(s: Int) = 1 // signature: must not suspend
}

@MdpModel(discount = 0.5)
object Spelling {
    @Transition fun step(s: Int, a: Int) = s
    @States fun levels() = 0..1
    @Actions fun orders() = 0..1
    @NamedPolicy fun `do nothing`(s: Int) = 0 // reserved-name: Java can't spell
}

@MdpModel(discount = 0.5)
object Secretive {
    @States data class Cell(private val open: Boolean) // value-type: a component is private
    @Actions enum class Move { GO }
}

@MdpModel(discount = 0.5)
object Spaced {
    @States sealed interface Screen
    data object `Game over` : Screen // inaccessible: Java can't spell
    @Actions enum class Move { GO }
}

@MdpModel(discount = 0.5)
class Plainly(@Vary(min = 1.0, max = 2.0) val price: Double) { // misplaced: a component of a data class
    @States fun levels() = 0..1
    @Transition fun step(s: Int) = s
}
