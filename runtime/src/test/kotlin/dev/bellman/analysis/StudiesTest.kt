package dev.bellman.analysis

import com.google.common.truth.Truth.assertThat
import dev.bellman.analysis.StudiedPump.Pump.UP
import dev.bellman.analysis.StudiedPump.pump
import dev.bellman.analysis.StudiedPump.running
import org.junit.jupiter.api.Test
import kotlin.random.Random

class StudiesTest {
    @Test
    fun `a study takes ranges, any numbers and Kotlin's generator`() {
        val study = Study.of { pump(it["failure"], it["repair"]).solve() }
            .input("failure", 0.1, 0.05..0.2)
            .input("repair", 100) { level -> 80 + 40 * level }
        val flip = study.breakEven("failure") { it.action(UP) }.single()
        val draws = study.decision("Job") { it.action(UP) }.sample(100, Random(1))

        assertThat(5.0 / 33 in flip).isTrue()
        assertThat(draws.shares("Job")).hasSize(2)
        assertThat(study.tornado { it.expectedReturn() }.bars()[1].atLow).isWithin(1e-6).of(running(0.1, 81.0))
    }

    @Test
    fun `only a whole input leaves out the fractions`() {
        val study = Study.of { it["x"] + it.getInt("n") }.input("x", 0, 0, 1).wholeInput("n", 0, 0..1)

        assertThat(study.sweep("x", 3).values("Result").toList()).containsExactly(0.0, 0.5, 1.0)
        assertThat(study.sweep("n", 3).values("Result").toList()).containsExactly(0.0, 1.0)
    }
}
