package dev.bellman.impl.solve;

import dev.bellman.MeasureLimit;
import dev.bellman.NotConvergedException;
import dev.bellman.Options;
import dev.bellman.Policy;
import dev.bellman.Progress;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.Start;
import dev.bellman.impl.model.TablePolicies;
import dev.bellman.impl.solve.LimitsProof.Figure;
import dev.bellman.internal.constrained.ColumnGeneration;
import dev.bellman.internal.constrained.FlowProblem;
import dev.bellman.internal.constrained.Infeasible;
import dev.bellman.internal.constrained.Mixture;
import dev.bellman.internal.constrained.Targets;
import dev.bellman.internal.longrun.GainTolerance;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.numeric.WideVector;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What the searches for a discounted and for a long-run optimum within limits have in common. */
final class LimitsRun<S, A> {
  /** Evaluates one policy. */
  @FunctionalInterface
  interface Evaluator {
    /** Its figure for an objective, as the user sees it. */
    Figure figure(int objective, Options inner);
  }

  /** By default, any excess must be within this share of its measure's size. */
  private static final double RELATIVE_TOLERANCE = 1e-8;

  private final Limits<S, A> limits;
  private final FlowProblem problem;
  private final Options options;
  private final Budget budget;

  LimitsRun(Limits<S, A> limits, FlowProblem problem, Options options, Budget budget) {
    this.limits = limits;
    this.problem = problem;
    this.options = options;
    this.budget = budget;
    for (int k = 0; k <= limits.list().size(); k++) {
      CriterionSolver.checkScale(problem.rewardSize(k));
    }
  }

  static <T> T run(Options options, Function<Budget, T> search) {
    return new SolverRun(Progress.Stage.SOLVING, options).run(search);
  }

  Mixture bestMixture() {
    try {
      return new ColumnGeneration(problem, options.tolerance().orElse(0), budget).solve();
    } catch (Infeasible infeasible) {
      throw limits.refusal(problem, infeasible);
    }
  }

  /** A mixture without policies, which holds the bound that given multipliers prove. */
  Mixture boundAt(List<Double> shadowPrices) {
    double[] weights = new double[limits.list().size() + 1];
    if (shadowPrices.size() != limits.list().size()
        || !shadowPrices.stream().allMatch(price -> price >= 0 && Double.isFinite(price))) {
      throw new IllegalArgumentException("each limit needs a finite shadow price of at least 0");
    }
    Arrays.setAll(weights, k -> k == 0 ? 1 : shadowPrices.get(k - 1));
    double upper = ColumnGeneration.upperBound(problem, weights, aim(0) / 8);
    return new Mixture(List.of(), upper, weights, new int[0], new double[0]);
  }

  /** Evaluates one policy, and bounds its loss and its excess. */
  LimitsProof prove(Mixture mixture, Evaluator policy) {
    return proof(mixture, (k, wanted) -> evaluate(policy, k, wanted));
  }

  /** The same for one draw among policies. Rounding limits the precision of each differently. */
  LimitsProof prove(Mixture mixture, List<Double> chances, List<? extends Evaluator> policies) {
    return proof(
        mixture,
        (k, wanted) -> TabularLottery.mean(chances, i -> evaluate(policies.get(i), k, wanted)));
  }

  /**
   * Bounds the loss and the excess of some play.
   *
   * @param figures gives its figure for an objective, to about a wanted bound
   */
  private LimitsProof proof(Mixture mixture, BiFunction<Integer, Double, Figure> figures) {
    Figure reward = figures.apply(0, aim(mixture.upper()) / 16);
    double loss = shortfall(mixture.upper(), limits.mdp().signed(reward.value()), reward.error());
    List<Figure> measured = new ArrayList<>();
    double excess = 0;
    for (int k = 1; k <= limits.list().size(); k++) {
      Figure figure =
          figures.apply(k, Targets.margin(problem, k, mixture, aim(mixture.upper())) / 2);
      measured.add(figure);
      excess = Math.max(excess, excess(limits.list().get(k - 1), figure));
    }
    List<Double> prices =
        Arrays.stream(mixture.weights()).skip(1).boxed().collect(Collectors.toList());
    budget.settle(Math.max(loss, excess));
    return new LimitsProof(limits.list(), measured, List.copyOf(prices), loss, excess);
  }

  /** Whether the loss and the excess meet the tolerance. */
  boolean accepts(Mixture mixture, LimitsProof proof) {
    boolean good = proof.policyLossBound() <= loss(mixture.upper()).accepted();
    for (int i = 0; i < limits.list().size(); i++) {
      MeasureLimit limit = limits.list().get(i);
      double allowed =
          Math.min(
              options.tolerance().orElse(Double.POSITIVE_INFINITY),
              RELATIVE_TOLERANCE * Math.max(Math.abs(limit.limit()), problem.rewardSize(i + 1)));
      good &= excess(limit, proof.measured().get(i)) <= allowed;
    }
    return good;
  }

  private GainTolerance loss(double optimum) {
    return Targets.loss(problem, options.tolerance().orElse(0), optimum);
  }

  private double aim(double optimum) {
    return loss(optimum).aim();
  }

  private static double excess(MeasureLimit limit, Figure figure) {
    return shortfall(
        Limits.oriented(limit, limit.limit()),
        Limits.oriented(limit, figure.value()),
        figure.error());
  }

  /** A bound on how far a number that is known within an error lies below a goal; at least 0. */
  private static double shortfall(double goal, double value, double error) {
    double difference = goal - value;
    return Math.max(0, Rounding.up(error + 2 * Rounding.UNIT * Math.abs(difference)) + difference);
  }

  /** Evaluates to the wanted bound or, if rounding is in the way, as near to it as was proved. */
  private Figure evaluate(Evaluator policy, int k, double wanted) {
    try {
      return policy.figure(k, within(wanted));
    } catch (NotConvergedException tooFine) {
      budget.checkClock();
      return policy.figure(k, within(2 * tooFine.errorBound()));
    }
  }

  /** Options for one evaluation, which has the time that is left. */
  private Options within(double tolerance) {
    Options inner = Options.defaults().threads(options.threads());
    if (options.timeout().isPresent()) {
      Duration left = options.timeout().get().minusNanos(budget.elapsedNanos());
      inner = inner.timeout(left.isNegative() ? Duration.ZERO : left);
    }
    return tolerance > 0 && Double.isFinite(tolerance) ? inner.tolerance(tolerance) : inner;
  }

  /** The policy with the given chance for each pair. */
  static <S, A> Policy<S, A> policy(IndexedModel<S, A> mdp, double[] chances) {
    Tables tables = mdp.tables(0);
    Policy<S, A> policy =
        Policy.stochastic(
            (state, chosen) -> {
              int s = mdp.indexOf(state);
              if (tables.isTerminal(s)) {
                throw TablePolicies.noAction(state);
              }
              for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
                if (chances[pair] > 0) {
                  chosen.add(mdp.actionOf(0, pair), chances[pair]);
                }
              }
            });
    return TablePolicies.printable(mdp, policy.named("the best policy within the limits"));
  }

  static <S> List<S> randomizedStates(IndexedModel<S, ?> mdp, PolicyTable policy) {
    int[] first = mdp.tables(0).pairStart;
    return IntStream.range(0, mdp.states().size())
        .filter(
            s ->
                IntStream.range(first[s], first[s + 1]).filter(p -> policy.weight[p] > 0).count()
                    > 1)
        .mapToObj(mdp.states()::get)
        .collect(Collectors.toList());
  }

  static WideVector mass(Start start, int states) {
    WideVector mass = new WideVector(states);
    for (int k = 0; k < start.size(); k++) {
      mass.set(start.state(k), start.probability(k), start.low(k));
    }
    return mass;
  }
}
