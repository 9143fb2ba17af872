package prices

fun sale(): Double = 40.0

/** Two ways to sell that earn the same, so that their order decides. */
sealed interface Move {
    data object Wait : Move

    data object Shout : Move
}
