package dev.bellman.impl.solve;

import dev.bellman.ConstrainedSolution;
import dev.bellman.Options;
import dev.bellman.Policy;
import dev.bellman.impl.model.Criterion;
import dev.bellman.impl.model.Faults;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.solve.LimitsProof.Figure;
import dev.bellman.internal.constrained.DiscountedFlows;
import dev.bellman.internal.constrained.FlowProblem;
import dev.bellman.internal.constrained.Mixture;
import dev.bellman.internal.constrained.StartVector;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Stopped;
import dev.bellman.internal.work.Team;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** Finds and proves the best policy within limits, for a discount or a discount rate. */
public final class DiscountedLimits<S, A> {
  private final Limits<S, A> limits;
  private final IndexedModel<S, A> mdp;
  private final Options options;
  private final FlowProblem problem;
  private final LimitsRun<S, A> run;

  private DiscountedLimits(Limits<S, A> limits, Options options, Team team, Budget budget) {
    this.limits = limits;
    this.mdp = limits.mdp();
    this.options = options;
    IndexedModel<S, A> steps = isTimed() ? mdp.uniformized().model() : mdp;
    StartVector start = new StartVector(LimitsRun.mass(mdp.start(), mdp.states().size()));
    problem = new DiscountedFlows(limits.objectives(steps), steps.discount(), start, team, budget);
    run = new LimitsRun<>(limits, problem, options, budget);
  }

  /** No limits yet, on a model that can have them. */
  public static <S, A> Limits<S, A> none(IndexedModel<S, A> mdp) {
    if (mdp.criterion().hasHorizon() || mdp.criterion() instanceof Criterion.TotalReward) {
      throw Faults.single(
          "definition",
          "limits need a discount below 1 and no horizon;"
              + " for limits on long-run averages, use LongRun.of(mdp).atMost(...)");
    }
    mdp.start().required();
    return Limits.none(mdp);
  }

  public static <S, A> ConstrainedSolution<S, A> solve(Limits<S, A> limits, Options options) {
    return with(limits, options, DiscountedLimits::solve);
  }

  /** Proves a known policy again, from its multipliers. */
  public static <S, A> ConstrainedSolution<S, A> restore(
      Limits<S, A> limits, List<Double> shadowPrices, Policy<S, A> policy, Options options) {
    double[] chances = none(limits.mdp()).mdp().tabulate(policy, 0).weight;
    return with(
        limits,
        options,
        search -> search.first(search.run.boundAt(shadowPrices), List.of(() -> chances)));
  }

  private static <S, A> ConstrainedSolution<S, A> with(
      Limits<S, A> limits,
      Options options,
      Function<DiscountedLimits<S, A>, ConstrainedSolution<S, A>> task) {
    return LimitsRun.run(
        options,
        budget -> {
          try (Team team = new Team(budget.threads)) {
            return task.apply(new DiscountedLimits<>(limits, options, team, budget));
          }
        });
  }

  private ConstrainedSolution<S, A> solve() {
    Mixture mixture = run.bestMixture();
    List<Supplier<double[]>> candidates = new ArrayList<>();
    for (Supplier<double[]> found : problem.stationaryPolicies(mixture)) {
      candidates.add(isTimed() ? () -> inOwnTime(found.get()) : found);
    }
    return first(mixture, candidates);
  }

  /** The first of some policies that proves to be within the limits and the tolerance. */
  private ConstrainedSolution<S, A> first(Mixture mixture, List<Supplier<double[]>> candidates) {
    for (Supplier<double[]> candidate : candidates) {
      double[] chances = candidate.get();
      Policy<S, A> policy = LimitsRun.policy(mdp, chances);
      PolicyTable table = Mixture.table(mdp.tables(0), chances);
      List<TabularEvaluation<S, A>> evaluations = new ArrayList<>();
      LimitsProof proof =
          run.prove(
              mixture,
              (k, inner) -> {
                IndexedModel<S, A> paid =
                    k == 0 ? mdp : mdp.measure(limits.list().get(k - 1).measure());
                TabularEvaluation<S, A> found =
                    Solving.evaluateTables(paid, policy, t -> table, false, inner);
                evaluations.add(found);
                return new Figure(found.expectedReturn(), found.errorBound());
              });
      if (run.accepts(mixture, proof)) {
        return new Result<>(evaluations, options, proof, LimitsRun.randomizedStates(mdp, table));
      }
    }
    throw new Stopped(Stopped.Reason.STALL);
  }

  /** A policy of the uniformised model, as the one that has its values in the user's. */
  private double[] inOwnTime(double[] chances) {
    Tables tables = mdp.tables(0);
    double[] weighted = new double[chances.length];
    Arrays.setAll(weighted, pair -> chances[pair] * mdp.uniformized().weight(pair));
    return Mixture.chances(tables, weighted, tables.pairStart);
  }

  private boolean isTimed() {
    return mdp.criterion() instanceof Criterion.DiscountRate;
  }

  private static final class Result<S, A> extends TabularEvaluation<S, A>
      implements ConstrainedSolution<S, A>, LimitsProof.Holder {
    private final LimitsProof proof;
    private final List<S> randomized;

    Result(
        List<TabularEvaluation<S, A>> evaluations,
        Options options,
        LimitsProof proof,
        List<S> randomized) {
      super(evaluations.get(0), options, proof.byMeasure(evaluations));
      this.proof = proof;
      this.randomized = List.copyOf(randomized);
    }

    @Override
    public LimitsProof proof() {
      return proof;
    }

    @Override
    public List<S> randomizedStates() {
      return randomized;
    }

    @Override
    public String toString() {
      return super.toString() + "\n" + proof;
    }
  }
}
