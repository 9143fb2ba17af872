package app

import dev.bellman.annotation.Range
import dev.bellman.annotation.Terminal

sealed interface Day {
    data class Open(@param:Range(min = 1, max = 1) val tills: Int) : Day

    @Terminal
    data object Closed : Day
}
