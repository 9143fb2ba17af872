package dev.bellman.internal.horizon;

import static com.google.common.truth.Truth.assertThat;

import dev.bellman.MarkovChain;
import dev.bellman.MarkovChain.StateDistribution;
import dev.bellman.Mdp;
import dev.bellman.Options;
import dev.bellman.Policy;
import dev.bellman.Solution;
import dev.bellman.Zoo;
import dev.bellman.analysis.Reachability;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.bounds.ValuesByStep;
import dev.bellman.internal.kernels.StepTables;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Long runs of equal steps skip rows and whole sweeps. Plain loops check them. */
class ManyStepsTest {
  private static final int STEPS = 90;

  @ParameterizedTest
  @EnumSource(Zoo.class)
  void everyStepHasTheBestValueAndAChoiceThatAttainsIt(Zoo kind) {
    StepTables steps = IndexedModel.of(kind.build(900, 0.99)).steps();
    Tables tables = steps.tables(0);
    Tolerance accuracy = Tolerance.of(0, steps.all());
    ValuesByStep found =
        new BackwardInduction(
                steps::structure, STEPS, steps.finalValues(), 0.99, accuracy, Budget.unlimited())
            .solve();

    double[] later = new double[tables.states];
    double worst = 0;
    for (int t = STEPS - 1; t >= 0; t--) {
      double[] now = new double[tables.states];
      for (int s = 0; s < now.length; s++) {
        if (!tables.isTerminal(s)) {
          int chosen = found.choices.pair(t, s);
          double attained = tables.reward[chosen] + 0.99 * tables.mean(chosen, later);
          now[s] = Double.NEGATIVE_INFINITY;
          for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
            now[s] = Math.max(now[s], tables.reward[pair] + 0.99 * tables.mean(pair, later));
          }
          worst = Math.max(worst, Math.abs(now[s] - attained));
        }
        worst = Math.max(worst, Math.abs(now[s] - found.values(t)[s]));
      }
      later = now;
    }
    assertThat(worst).isAtMost(found.bound);
    assertThat(found.bound).isLessThan(1e-8);
  }

  /** Hurrying matters only while the steps left are too few to walk. */
  @Test
  void anEarlierActionThatComesToTieIsChosen() {
    Mdp<Integer, String> mdp =
        Mdp.builder(List.of(0, 1, 2), List.of("walk", "hurry"))
            .horizon(STEPS)
            .terminal(s -> s == 2)
            .transition((s, a) -> a.equals("hurry") ? 2 : s + 1)
            .reward((s, a) -> s == 1 || a.equals("hurry") ? 0.1 : 0)
            .build();

    Policy<Integer, String> policy = mdp.solve().policy();

    assertThat(policy.action(STEPS - 1, 0)).isEqualTo("hurry");
    assertThat(policy.action(STEPS - 2, 0)).isEqualTo("walk");
    assertThat(policy.action(0, 0)).isEqualTo("walk");
  }

  @ParameterizedTest
  @EnumSource(Zoo.class)
  void chancesOfReachingMatchAPlainLoopAndThePolicyAttainsThem(Zoo kind) {
    Mdp<Integer, Integer> mdp = kind.build(900, 0.9);
    Tables tables = IndexedModel.of(mdp).tables(0);
    IntPredicate goal = s -> s < 3 || s == 70;
    for (int sign : new int[] {1, -1}) {
      IntPredicate avoided = s -> sign > 0 ? s % 31 == 5 : s > tables.states / 3;
      Reachability<Integer, Integer> question =
          Reachability.of(mdp, s -> goal.test(mdp.states().indexOf(s)))
              .avoiding(s -> avoided.test(mdp.states().indexOf(s)))
              .within(STEPS);
      Reachability.Result<Integer, Integer> found = sign > 0 ? question.max() : question.min();
      Reachability.Result<Integer, Integer> attained = question.under(found.policy());

      double[] chances = new double[tables.states];
      for (int t = 0; t <= STEPS; t++) {
        double[] later = chances.clone();
        for (int s = 0; s < chances.length; s++) {
          double best = goal.test(s) ? sign : avoided.test(s) || tables.isTerminal(s) ? 0 : -2;
          int end = best == -2 ? tables.pairStart[s + 1] : 0;
          for (int pair = tables.pairStart[s]; pair < end; pair++) {
            best = Math.max(best, sign * tables.mean(pair, later));
          }
          chances[s] = Math.abs(best);
        }
      }
      for (int s = 0; s < chances.length; s++) {
        double error = (found.relativeErrorBound() + 1e-13) * chances[s];
        assertThat(found.from(mdp.states().get(s))).isWithin(error).of(chances[s]);
        assertThat(attained.from(mdp.states().get(s))).isWithin(3 * error).of(chances[s]);
      }
    }
  }

  @ParameterizedTest
  @EnumSource(Zoo.class)
  void distributionsMatchAPlainLoopInAnyOrderOfAsking(Zoo kind) {
    Mdp<Integer, Integer> mdp = kind.build(2500, 0.9);
    Tables tables = IndexedModel.of(mdp).tables(0);
    MarkovChain<Integer, Integer> chain =
        MarkovChain.of(mdp, mdp.uniformPolicy()).startingIn(mdp.states().get(1));
    double[][] mass = new double[STEPS + 1][tables.states];
    mass[0][1] = 1;
    for (int t = 0; t < STEPS; t++) {
      for (int s = 0; s < tables.states; s++) {
        mass[t + 1][s] += tables.isTerminal(s) ? mass[t][s] : 0;
        double share = mass[t][s] / (tables.pairStart[s + 1] - tables.pairStart[s]);
        for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
          for (int k = tables.first(pair); k < tables.end(pair); k++) {
            mass[t + 1][tables.target(pair, k)] += share * tables.probability(k);
          }
        }
      }
    }
    for (int t : new int[] {0, 3, 4, 5, 40, 45, 7, STEPS}) {
      StateDistribution<Integer> found = chain.distributionAt(t);
      double[] chances = mdp.states().stream().mapToDouble(found::probability).toArray();
      assertThat(chances).usingTolerance(found.errorBound()).containsExactly(mass[t]).inOrder();
      assertThat(Arrays.stream(chances).filter(x -> x > 0).count())
          .isEqualTo(Arrays.stream(mass[t]).filter(x -> x > 0).count());
    }
  }

  /** State 1 pays 0.1, and every later step pays half of that on average. */
  @Test
  void valuesThatOnlyDriftStayWithinTheBound() {
    int horizon = 5000;
    Solution<Integer, String> solution =
        Mdp.builder(List.of(0, 1), List.of("toss"))
            .horizon(horizon)
            .transition((s, a, next) -> next.to(0, 0.5).to(1, 0.5))
            .reward((s, a) -> 0.1 * s)
            .build()
            .solve();

    assertThat(solution.errorBound()).isLessThan(1e-8);
    for (int t = 0; t < horizon; t += 499) {
      assertThat(solution.value(t, 1)).isWithin(solution.errorBound()).of(0.05 * (horizon - t + 1));
    }
  }

  @Test
  void aListenerHearsOfEveryStep() {
    List<Long> heard = new ArrayList<>();

    Zoo.RANDOM
        .build(5, 0.9)
        .withHorizon(STEPS)
        .solve(Options.defaults().progress(progress -> heard.add(progress.iteration())));

    assertThat(heard.stream().distinct().count()).isEqualTo(STEPS);
  }
}
