package dev.bellman

import com.google.common.truth.Truth.assertThat
import dev.bellman.analysis.Reachability
import org.junit.jupiter.api.Test
import org.junit.jupiter.api.assertThrows

class FunctionFormTest {
    @Test
    fun everyKindOfRewardAddsUp() {
        val model = mdp(1..2, 1..2) {
            horizon = 3
            transition { _, a -> goTo(a, reward = 1_000_000) }
            reward { s -> s }
            reward { _, a -> 10L * a }
            rewardOnArrival { _, _, next -> 100.0 * next }
            rewardAt { t, s -> 1_000 * t * s }
            rewardAt { t, _, a -> 10_000 * t * a }
            rewardOnArrivalAt { t, _, _, next -> 100_000 * t * next }
        }

        assertThat(model.reward(2, 1, 2)).isEqualTo(1_000_000.0 + 1 + 20 + 200 + 2_000 + 40_000 + 400_000)
    }

    @Test
    fun minimizesTheCostOfReachingATerminalState() {
        val best = mdp(states = 0..5, actions = 1..2) {
            discount = 1.0
            minimize = true
            initial {
                pick(0, chance = 0.5)
                otherwise(1)
            }
            terminal { it == 5 }
            available { position, stride -> position + stride <= 5 }
            transition { position, stride -> goTo(position + stride) }
            reward { _, stride -> 1 + stride }
        }.solve()

        assertThat(best[0]).isWithin(1e-6).of(3.0 + 3 + 2)
        assertThat(best[1, 1]).isWithin(1e-6).of(2.0 + 3 + 2)
        assertThat(best.expectedReturn()).isWithin(1e-6).of((8.0 + 6) / 2)
    }

    @Test
    fun timedRulesAndFinalValuesGiveValuesForEachStep() {
        val best = mdp(0..10, 0..1) {
            horizon = 3
            availableAt { t, _, a -> t != 1 || a == 0 }
            transitionAt { t, s, a -> goTo(minOf(10, s + a * (t + 1))) }
            finalValue { it }
        }.solve()

        assertThat(best.at(0)[0]).isWithin(1e-9).of(1.0 + 3)
        assertThat(best.at(0)[0, 0]).isWithin(1e-9).of(3.0)
        assertThat(best.at(3)[7]).isWithin(1e-9).of(7.0)
        assertThrows<IllegalStateException> { best[0] }
    }

    @Test
    fun findsTheReachableStates() {
        val doubling: MdpScope<Int, String>.() -> Unit = {
            discount = 0.5
            reachableOnly = true
            initial(1)
            terminal(8)
            transition { s, _ -> goTo(2 * s) }
        }

        assertThat(reachableMdp(listOf("double"), doubling).states()).containsExactly(1, 2, 4, 8)
        assertThat(mdp(0..100, listOf("double"), doubling).states()).containsExactly(1, 2, 4, 8)
    }

    @Test
    fun anEndlessSearchStopsAtTheLimit() {
        val refusal = assertThrows<InvalidModelException> {
            reachableMdp<Int, String>(listOf("count")) {
                discount = 0.5
                maxReachableStates = 77
                initial(0)
                transition { s, _ -> goTo(s + 1) }
            }
        }

        assertThat(refusal).hasMessageThat().contains("77")
    }

    @Test
    fun aStateOutsideTheBoundsIsAFault() {
        val refusal = assertThrows<InvalidModelException> {
            reachableMdp<Int, String>(listOf("count")) {
                discount = 0.5
                within { it < 5 }
                initial(0)
                transition { s, _ -> goTo(s + 1) }
            }
        }

        assertThat(refusal).hasMessageThat().contains("(4, count)")
    }

    @Test
    fun aLongRunIsAModelLikeAnyOther() {
        val swap = longRun(0..1, listOf("go")) {
            initial(0)
            rates { s, _ -> goTo(1 - s, rate = 2) }
            rewardRate { s -> 4 * s }
        }

        assertThat(swap.evaluate(swap.uniformPolicy(), tolerance = 1e-9).gain).isWithin(1e-9).of(2.0)
        assertThat(Reachability.of(swap) { it == 1 }.withinTime(1.0).max().fromStart)
            .isWithin(1e-7)
            .of(1 - Math.exp(-2.0))
    }

    @Test
    fun policiesAreKotlinLambdas() {
        val model = mdp(listOf("here"), 0..1) {
            horizon = 2
            initial("here")
            transition { s, _ -> goTo(s) }
            reward { _, a -> a }
        }

        val always = model.evaluate(Policy.of { 1 })
        val mixed = model.evaluate(Policy.stochastic { _, chances -> chances.add(1, 0.25).otherwise(0) })
        val late = model.evaluate(Policy.timed { t, _ -> t })

        assertThat(always.expectedReturn()).isWithin(1e-9).of(2.0)
        assertThat(mixed.expectedReturn()).isWithin(1e-9).of(0.5)
        assertThat(late.expectedReturn()).isWithin(1e-9).of(1.0)
    }
}
