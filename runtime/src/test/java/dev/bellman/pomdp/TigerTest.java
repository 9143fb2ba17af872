package dev.bellman.pomdp;

import static com.google.common.truth.Truth.assertThat;
import static dev.bellman.pomdp.Tiger.hasty;
import static dev.bellman.pomdp.Tiger.optimum;

import dev.bellman.Mdp;
import dev.bellman.Options;
import dev.bellman.export.Report;
import dev.bellman.pomdp.Tiger.Act;
import dev.bellman.pomdp.Tiger.Side;
import dev.bellman.pomdp.Tiger.Sound;
import dev.bellman.simulation.Environment;
import dev.bellman.simulation.Step;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;

/** The tiger problem as the manual shows it. */
final class TigerTest {
  private final Pomdp<Side, Act, Sound> tiger = Tiger.model();

  @Test
  void boundsEncloseTheOptimumWithinAHundredth() {
    BeliefSolution<Side, Act> solution = tiger.solve();
    double atLeast = solution.lowerBound(); // what solution.policy() is proved to earn
    double atMost = solution.upperBound(); // what no policy can beat

    Belief<Side> belief = tiger.initialBelief();
    Act first = solution.action(belief); // LISTEN
    belief = tiger.update(belief, first, Sound.LEFT); // LEFT 0.85, RIGHT 0.15

    assertThat(optimum()).isWithin(0.005).of(19.37);
    assertThat(atLeast).isAtMost(optimum());
    assertThat(atMost).isAtLeast(optimum());
    assertThat(atMost - atLeast).isAtMost(0.01);
    assertThat(solution.converged()).isTrue();
    assertThat(first).isEqualTo(Act.LISTEN);
    assertThat(belief.probability(Side.LEFT)).isWithin(1e-15).of(0.85);
    assertThat(solution.action(belief)).isEqualTo(Act.LISTEN);
    assertThat(solution.action(tiger.update(belief, first, Sound.LEFT))).isEqualTo(Act.OPEN_RIGHT);
  }

  @Test
  void aReportShowsWhatCertaintyIsWorth() {
    String page = Report.of(tiger.solve(Options.defaults().tolerance(1e-6))).html();

    // Whoever is certain opens the other door, earns 10, and starts again.
    String certain = String.format(Locale.ROOT, "%.2f", 10 + 0.95 * optimum());
    assertThat(page.replaceAll("<[^>]*>", " ").replaceAll("\\s+", " "))
        .contains("state action lower bound upper bound LEFT OPEN_RIGHT " + certain + " ");
    assertThat(page).contains("<dt>At least</dt><dd>19.371");
    assertThat(page).contains("Error bound by iteration");
  }

  @Test
  void aReportStartsAtTheStepThatWasSolved() {
    Pomdp<Side, Act, Sound> brief = tiger.withHorizon(3);
    var last = brief.solveFrom(brief.belief(2, Map.of(Side.LEFT, 1.0)), Options.defaults());

    assertThat(Report.of(last).html()).contains("certain of the state at step 2");
    assertThat(Report.of(last).html()).contains(">10.00<");
  }

  @Test
  void meetsAStrictTolerance() {
    var solution = tiger.solve(Options.defaults().tolerance(1e-8));
    assertThat(solution.gap()).isAtMost(1e-8);
    assertThat(solution.lowerBound()).isAtMost(optimum());
    assertThat(solution.upperBound()).isAtLeast(optimum());
  }

  @Test
  void approximatesWithinATimeLimit() {
    var best = tiger.approximate(Options.defaults().timeout(Duration.ofSeconds(30)));
    double mostLost = best.gap();
    assertThat(best.lowerBound()).isWithin(mostLost).of(optimum());
  }

  @Test
  void onlyTheFullyObservableModelGivesTheAllSeeingOptimum() {
    assertThat(tiger).isNotInstanceOf(Mdp.class);
    assertThat(tiger.fullyObservable().solve().expectedReturn()).isWithin(1e-6).of(200);
  }

  @Test
  void evaluatesListeningOnceBeforeEachDoor() {
    var values = tiger.evaluate(hasty());
    double round = -1 + 0.95 * (0.85 * 10 - 0.15 * 100);
    double expected = round / (1 - 0.95 * 0.95);
    assertThat(values.expectedReturn()).isWithin(values.errorBound() + 1e-12).of(expected);
    assertThat(values.q(Side.LEFT, Act.OPEN_RIGHT)).isWithin(1e-6).of(10 + 0.95 * expected);
  }

  @Test
  void anEnvironmentHandsOutObservations() {
    RandomGenerator random = new SplittableRandom(1);
    Environment<Sound, Act> environment = PomdpSimulator.of(tiger).environment();
    Sound sound = environment.reset(random);
    Step<Sound> step = environment.step(Act.LISTEN, random);

    assertThat(sound).isEqualTo(Sound.NOTHING);
    assertThat(step.next()).isAnyOf(Sound.LEFT, Sound.RIGHT);
    assertThat(step.reward()).isEqualTo(-1);
  }
}
