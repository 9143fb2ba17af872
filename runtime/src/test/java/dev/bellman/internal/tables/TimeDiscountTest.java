package dev.bellman.internal.tables;

import static com.google.common.truth.Truth.assertThat;

import dev.bellman.Mdp;
import dev.bellman.Solution;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimeDiscountTest {
  @ParameterizedTest
  @ValueSource(doubles = {1e9, 1e18, 1e60})
  void aHugePenaltyOnAnUnusedActionLoosensNothing(double penalty) {
    Solution<Integer, Boolean> solution =
        Mdp.builder(List.of(0, 1), List.of(false, true))
            .rates((s, reckless, next) -> next.to(1 - s, 3))
            .rewardRate((s, reckless) -> reckless ? -penalty : s)
            .discountRate(0.001)
            .build()
            .solve();

    // The sum of the values is 1 / r, and their difference 1 / (r + 6).
    assertThat(solution.errorBound()).isLessThan(1e-6);
    assertThat(solution.value(1)).isWithin(1e-6).of((1000 + 1 / 6.001) / 2);
  }
}
