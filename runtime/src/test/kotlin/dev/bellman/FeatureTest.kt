package dev.bellman

import com.google.common.truth.Truth.assertThat
import dev.bellman.analysis.PolicyTree
import org.junit.jupiter.api.Test

class FeatureTest {
    private data class Pump(val wear: Int, val night: Boolean)

    private enum class Job {
        RUN,
        SERVICE,
    }

    @Test
    fun `a tree speaks in the features and units of the model`() {
        val pumps = reachableMdp<Pump, Job> {
            discount = 0.5
            minimize = true
            initial(Pump(wear = 0, night = false))
            transition { s, job ->
                goTo(Pump(if (job == Job.RUN) minOf(s.wear + 1, 3) else 0, !s.night))
            }
            reward { s, job ->
                if (job == Job.SERVICE) {
                    7
                } else if (s.wear >= 2) {
                    100
                } else {
                    0
                }
            }
            feature("wear") { it.wear }
            feature("night") { it.night }
            units("€", "shift")
        }
        val tree = PolicyTree.of(pumps.solve()).maxLeaves(4).fit()

        assertThat(pumps.features()).containsExactly("wear", "night").inOrder()
        assertThat(tree.rules()).isEqualTo("if wear <= 1\n  take RUN\nelse\n  take SERVICE")
        // Every third shift is a service: 7 / 4 / (1 − 1 / 8) = 2, against 14 for one in each.
        assertThat(PolicyTree.of(pumps.solve()).maxLeaves(1).fit().summary()).contains("12.1 €")
    }
}
