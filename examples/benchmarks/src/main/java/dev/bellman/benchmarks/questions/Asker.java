package dev.bellman.benchmarks.questions;

import static dev.bellman.benchmarks.questions.Scenario.MEASURES;

import dev.bellman.ConstrainedLongRun;
import dev.bellman.Evaluation;
import dev.bellman.LongRun;
import dev.bellman.LongRunEvaluation;
import dev.bellman.MarkovChain;
import dev.bellman.Mdp;
import dev.bellman.Policy;
import dev.bellman.analysis.Constrained;
import dev.bellman.analysis.Reachability;
import dev.bellman.export.Report;
import dev.bellman.learning.Learner;
import dev.bellman.simulation.ModelEstimator;
import dev.bellman.simulation.Simulator;
import dev.bellman.simulation.Trajectory;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import java.util.function.ToDoubleFunction;

/**
 * Puts each question to Bellman as a user would, at default options. Each call gives one figure to
 * check against the baseline's.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class Asker<S, A> {
  static final int STEPS = 100;
  static final int EPISODES = 2000;

  private final Scenario<S, A> scenario;
  private final Mdp<S, A> mdp;
  private final Policy<S, A> rule;

  public Asker(Scenario<S, A> scenario) {
    this.scenario = scenario;
    this.mdp = scenario.model();
    this.rule = Policy.of(scenario::rule);
  }

  public Mdp<S, A> model() {
    return mdp;
  }

  Scenario<S, A> scenario() {
    return scenario;
  }

  /** The call to time, if the question has a meaning. Its inputs are worked out beforehand. */
  public Optional<DoubleSupplier> prepare(Question question) {
    if (question.countsSteps() && mdp.discountRate().isPresent()) {
      return Optional.empty();
    }
    if (question == Question.EPISODIC) {
      return scenario.episodes().map(episodes -> () -> episodes.solve().expectedReturn());
    }
    return Optional.of(call(question));
  }

  private DoubleSupplier call(Question question) {
    Reachability<S, A> good = Reachability.of(mdp, scenario::isGood).avoiding(scenario::isBad);
    Reachability<S, A> bad = Reachability.of(mdp, scenario::isBad).avoiding(scenario::isGood);
    return switch (question) {
      case SOLVE, EPISODIC -> () -> mdp.solve().expectedReturn();
      case EVALUATE -> () -> mdp.evaluate(rule).expectedReturn();
      case HORIZON -> () -> mdp.withHorizon(STEPS).solve().expectedReturn();
      case LONGRUN -> () -> LongRun.of(mdp).solve().gain();
      case SHARES -> () -> meanPosition(LongRun.of(mdp).evaluate(rule)::share);
      case REACHMAX -> () -> good.max().fromStart();
      case REACHMIN -> () -> bad.min().fromStart();
      case UNDER -> () -> good.under(rule).fromStart();
      case WITHIN -> () -> bad.within(STEPS).min().fromStart();
      case DISTRIBUTION ->
          () -> meanPosition(MarkovChain.of(mdp, rule).distributionAt(STEPS)::probability);
      case LIMIT1 -> withinLimits(1);
      case LIMIT3 -> withinLimits(3);
      case LONGLIMIT1 -> withinLongRunLimits(1);
      case LONGLIMIT3 -> withinLongRunLimits(3);
      case SIMULATE -> () -> episodes().size();
      case QLEARNING ->
          () ->
              Learner.of(mdp)
                  .stepLimit(STEPS)
                  .qLearning(EPISODES, new SplittableRandom(1))
                  .value(start());
      case ESTIMATE -> estimate();
      case REPORT -> () -> Report.of(mdp.solve()).toString().length();
    };
  }

  S start() {
    return mdp.initial().keySet().iterator().next();
  }

  /** Halfway between the optimum and the rule, so that a mixture of the two keeps them all. */
  double[] limits() {
    Evaluation<S, A> best = mdp.solve();
    Evaluation<S, A> plain = mdp.evaluate(rule);
    return halfway(m -> best.measure(m).expectedReturn() + plain.measure(m).expectedReturn());
  }

  double[] longRunLimits() {
    LongRunEvaluation<S, A> best = LongRun.of(mdp).solve();
    LongRunEvaluation<S, A> plain = LongRun.of(mdp).evaluate(rule);
    return halfway(m -> best.measure(m).gain() + plain.measure(m).gain());
  }

  /** Rounded up to a float, so that limits don't depend on a solver's last digits. */
  private static double[] halfway(ToDoubleFunction<String> sum) {
    return MEASURES.stream()
        .mapToDouble(m -> (float) (1.001 * sum.applyAsDouble(m) / 2 + 1e-4))
        .toArray();
  }

  private DoubleSupplier withinLimits(int count) {
    double[] limits = limits();
    return () -> {
      Constrained<S, A> limited = Constrained.of(mdp);
      for (int k = 0; k < count; k++) {
        limited = limited.atMost(MEASURES.get(k), limits[k]);
      }
      return limited.solve().expectedReturn();
    };
  }

  private DoubleSupplier withinLongRunLimits(int count) {
    double[] limits = longRunLimits();
    return () -> {
      ConstrainedLongRun<S, A> limited = LongRun.of(mdp).atMost(MEASURES.get(0), limits[0]);
      for (int k = 1; k < count; k++) {
        limited = limited.atMost(MEASURES.get(k), limits[k]);
      }
      return limited.solve().gain();
    };
  }

  private List<Trajectory<S, A>> episodes() {
    return Simulator.of(mdp).stepLimit(STEPS).run(rule, EPISODES, new SplittableRandom(1));
  }

  private DoubleSupplier estimate() {
    List<Trajectory<S, A>> log = episodes();
    return () -> ModelEstimator.over(mdp.states(), mdp.actions()).estimate(log).initial().size();
  }

  /** The mean place in the list of states, from 0 to 1, which needs every state's chance. */
  private double meanPosition(ToDoubleFunction<S> chance) {
    List<S> states = mdp.states();
    double sum = 0;
    for (int s = 0; s < states.size(); s++) {
      sum += s * chance.applyAsDouble(states.get(s));
    }
    return sum / states.size();
  }
}
