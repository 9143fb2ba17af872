package dev.bellman.impl.solve;

import dev.bellman.ConstrainedSolution;
import dev.bellman.LongRunEvaluation;
import dev.bellman.NoStationaryOptimumException;
import dev.bellman.NotConvergedException;
import dev.bellman.Options;
import dev.bellman.Policy;
import dev.bellman.PolicyLottery;
import dev.bellman.Progress;
import dev.bellman.UndefinedValueException;
import dev.bellman.impl.model.Criterion;
import dev.bellman.impl.model.HorizonLimit;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.Start;
import dev.bellman.impl.solve.LimitsProof.Figure;
import dev.bellman.impl.text.Digits;
import dev.bellman.internal.constrained.ColumnGeneration;
import dev.bellman.internal.constrained.DiscountedFlows;
import dev.bellman.internal.constrained.FlowProblem;
import dev.bellman.internal.constrained.HorizonFlows;
import dev.bellman.internal.constrained.Infeasible;
import dev.bellman.internal.constrained.LinearObjectives;
import dev.bellman.internal.constrained.LongRunFlows;
import dev.bellman.internal.constrained.Mixture;
import dev.bellman.internal.constrained.PairFlows;
import dev.bellman.internal.constrained.StartVector;
import dev.bellman.internal.constrained.Targets;
import dev.bellman.internal.constrained.TotalFlows;
import dev.bellman.internal.constrained.Totals;
import dev.bellman.internal.constrained.Unbounded;
import dev.bellman.internal.longrun.LongRunSolver;
import dev.bellman.internal.numeric.WideVector;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Stopped;
import dev.bellman.internal.work.Team;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One search for the best play within limits, under any criterion. Nothing that the search says of
 * a policy is trusted: each candidate is evaluated, and the first that proves good is the result.
 */
final class LimitsRun<S, A> {
  private static final String BEST_POLICY = "the best policy within the limits";

  private final Limits<S, A> limits;
  private final IndexedModel<S, A> mdp;
  private final Options options;
  private final Team team;
  final Budget budget;
  final FlowProblem problem;
  private final Targets targets;

  private LimitsRun(Limits<S, A> limits, Options options, Team team, Budget budget) {
    this.limits = limits;
    this.options = options;
    this.team = team;
    this.budget = budget;
    IndexedModel<S, A> given = limits.mdp();
    CriterionSolver.checkScale(given.tables(0).measures.maxReward());
    if (given.criterion().isAverage()) {
      LongRunSolver solver = new LongRunSolver(given.tables(0), budget);
      // Where every state can reach all that recur, the optimum is the same from any start.
      boolean anyStart = given.start().size() == 0 && solver.isWeaklyCommunicating();
      mdp = anyStart ? given.withInitial(given.states().get(0)) : given;
      problem =
          new LongRunFlows(
              limits.objectives(mdp),
              LongRunSolving.semiMarkov(mdp),
              solver,
              start(mdp),
              team,
              budget);
    } else {
      mdp = given;
      problem = sums(limits, team, budget);
    }
    targets = new Targets(problem.objectives(), options.tolerance().orElse(0));
  }

  private static <S, A> FlowProblem sums(Limits<S, A> limits, Team team, Budget budget) {
    IndexedModel<S, A> mdp = limits.mdp().inEqualSteps();
    LinearObjectives objectives = limits.objectives(mdp);
    if (mdp.criterion().hasHorizon()) {
      int states = mdp.states().size();
      int horizon = mdp.criterion().lastStep();
      double bytes = (double) states * horizon * HorizonFlows.bytesPerPoint(limits.list().size());
      HorizonLimit.check(states, horizon, bytes);
      return new HorizonFlows(objectives, start(mdp), budget);
    }
    return mdp.discount() < 1
        ? new DiscountedFlows(objectives, start(mdp), team, budget)
        : new TotalFlows(objectives, start(mdp), team, budget);
  }

  static <S, A, T> T run(Limits<S, A> limits, Options options, Function<LimitsRun<S, A>, T> task) {
    try {
      return runUnchecked(limits, options, task);
    } catch (Unbounded endless) {
      throw new UndefinedValueException(
          "the optimum within the limits has no value at discount 1: "
              + (endless.inescapable
                  ? "no policy can be sure to end the episode, or to stop both its rewards and its limited measures"
                  : "a policy can go on for ever, with a total that never settles and that no limit stops")
              + ". Make every cycle end, or use a discount below 1 or a horizon");
    }
  }

  /** The same for a caller that has its own words for {@link Unbounded}. */
  static <S, A, T> T runUnchecked(
      Limits<S, A> limits, Options options, Function<LimitsRun<S, A>, T> task) {
    return new SolverRun(Progress.Stage.SOLVING, options)
        .run(
            budget -> {
              try (Team team = new Team(budget.threads)) {
                return task.apply(new LimitsRun<>(limits, options, team, budget));
              }
            });
  }

  ConstrainedSolution<S, A> solve() {
    Mixture mixture = bestMixture();
    for (Supplier<PairFlows> candidate : problem.policies(mixture)) {
      try {
        PairFlows policy = inOwnTime(candidate.get());
        LimitsCandidate<S, A> found = evaluate(policy, BEST_POLICY, mixture.totals());
        LimitsProof proof = prove(mixture, List.of(found), found.figures::get);
        if (proof.flaw(targets, mixture.totals()).isEmpty()) {
          return LimitsResult.of(found.results, options, proof, policy);
        }
      } catch (NotConvergedException | UndefinedValueException unproved) {
        // This policy mixes too slowly to be evaluated, or never ends, and the next may do better.
        budget.checkClock();
      }
    }
    if (problem instanceof TotalFlows && TotalFlows.mayNeedMemory(mixture)) {
      throw new NoStationaryOptimumException(
          "the best play within the limits must, with some chance, stay in a cycle for ever or for a very long time,"
              + " and no policy that looks only at the state was found to match it: add an action that"
              + " ends the episode there, or use a discount below 1 or a horizon");
    }
    if (!mdp.criterion().isAverage()) {
      throw new Stopped(Stopped.Reason.STALL);
    }
    PolicyLottery<S, A> lottery = lottery(mixture);
    throw new NoStationaryOptimumException(
        "the optimum within the limits, "
            + Digits.show(lottery.gain(), lottery.errorBound() + lottery.policyLossBound())
            + ", takes one draw at the start among "
            + lottery.chances().size()
            + " policies that settle in different places, and no policy that looks only at the"
            + " state was found to match it: call lottery() in place of solve()");
  }

  PolicyLottery<S, A> lottery() {
    return lottery(bestMixture());
  }

  /** Proves a known policy again, from its multipliers. */
  ConstrainedSolution<S, A> restore(List<Double> shadowPrices, Policy<S, A> known) {
    if (shadowPrices.size() != limits.list().size()
        || !shadowPrices.stream().allMatch(price -> price >= 0 && Double.isFinite(price))) {
      throw new IllegalArgumentException("each limit needs a finite shadow price of at least 0");
    }
    double[] weights = new double[shadowPrices.size() + 1];
    Arrays.setAll(weights, k -> k == 0 ? 1 : shadowPrices.get(k - 1));
    List<Tables> steps =
        IntStream.range(0, mdp.criterion().decisionSteps())
            .mapToObj(mdp::tables)
            .collect(Collectors.toList());
    PairFlows policy = PairFlows.of(steps, t -> mdp.tabulate(known, t).weights());
    Totals totals = problem.totals(inEqualSteps(policy));
    double upper = ColumnGeneration.upperBound(problem, weights, targets.goal(totals) / 8);
    LimitsCandidate<S, A> found = evaluate(policy, BEST_POLICY, totals);
    LimitsProof proof = prove(weights, upper, totals, List.of(found), found.figures::get);
    String flaw = proof.flaw(targets, totals);
    if (!flaw.isEmpty()) {
      throw new IllegalArgumentException(flaw);
    }
    return LimitsResult.of(found.results, options, proof, policy);
  }

  private Mixture bestMixture() {
    try {
      return new ColumnGeneration(problem, targets, budget).solve();
    } catch (Infeasible infeasible) {
      throw limits.refusal(problem, infeasible);
    }
  }

  private PolicyLottery<S, A> lottery(Mixture mixture) {
    List<LimitsCandidate<S, A>> parts = new ArrayList<>();
    List<Double> chances = new ArrayList<>();
    for (Mixture.Part part : mixture.parts()) {
      // Alone, such a policy need not keep the limits.
      String name = "policy " + parts.size() + " of a lottery";
      parts.add(evaluate(PairFlows.of(part.choice()), name, mixture.totals()));
      chances.add(part.chance());
    }
    LimitsProof proof =
        prove(mixture, parts, k -> TabularLottery.mean(chances, i -> parts.get(i).figures.get(k)));
    if (!proof.flaw(targets, mixture.totals()).isEmpty()) {
      throw new Stopped(Stopped.Reason.STALL);
    }
    List<LongRunEvaluation<S, A>> rewards = new ArrayList<>();
    for (LimitsCandidate<S, A> part : parts) {
      rewards.add(
          new TabularLongRunEvaluation<>(
              part.results.get(0), options, proof.byMeasure(part.results)));
    }
    return new TabularLottery<>(List.copyOf(rewards), List.copyOf(chances), proof);
  }

  private LimitsProof prove(
      Mixture mixture, List<LimitsCandidate<S, A>> policies, IntFunction<Figure> figures) {
    LimitsProof proof =
        prove(mixture.weights(), mixture.upper(), mixture.totals(), policies, figures);
    budget.settle(Math.max(proof.policyLossBound(), proof.limitExcessBound()));
    return proof;
  }

  /** Sharpens the policies' figures if nothing but their errors may stand in the proof's way. */
  private LimitsProof prove(
      double[] weights,
      double upper,
      Totals play,
      List<LimitsCandidate<S, A>> policies,
      IntFunction<Figure> figures) {
    LimitsProof proof = LimitsProof.of(limits, weights, upper, figures);
    LimitsProof atBest =
        LimitsProof.of(
            limits, weights, upper, k -> LimitsProof.atBest(limits, k, figures.apply(k)));
    // The last digits of a small model cost little.
    boolean good =
        !problem.objectives().isSmall()
            && proof.flaw(targets, play).isEmpty()
            && proof.isFine(targets, play);
    if (good || !atBest.flaw(targets, play).isEmpty()) {
      return proof;
    }
    policies.forEach(LimitsCandidate::sharpen);
    return LimitsProof.of(limits, weights, upper, figures);
  }

  private LimitsCandidate<S, A> evaluate(PairFlows policy, String name, Totals play) {
    LimitsCandidate<S, A> candidate = candidate(policy, name);
    candidate.evaluate(null, targets.precision(0, play));
    for (int k = 1; k <= limits.list().size(); k++) {
      candidate.evaluate(limits.list().get(k - 1).measure(), targets.precision(k, play));
    }
    return candidate;
  }

  LimitsCandidate<S, A> candidate(PairFlows policy, String name) {
    return new LimitsCandidate<>(mdp, policy, name, options, team, budget);
  }

  /** A policy of the search, as the one that has its values in the user's model. */
  private PairFlows inOwnTime(PairFlows policy) {
    return isTimed() ? policy.weighted(mdp.uniformized()::weight).policy(policy) : policy;
  }

  /** The other way round. */
  private PairFlows inEqualSteps(PairFlows policy) {
    return isTimed()
        ? policy.weighted(p -> 1 / mdp.uniformized().weight(p)).policy(policy)
        : policy;
  }

  private boolean isTimed() {
    return mdp.criterion() instanceof Criterion.DiscountRate;
  }

  static StartVector start(IndexedModel<?, ?> mdp) {
    return new StartVector(mass(mdp.start().required(), mdp.states().size()));
  }

  static WideVector mass(Start start, int states) {
    WideVector mass = new WideVector(states);
    for (int k = 0; k < start.size(); k++) {
      mass.set(start.state(k), start.probability(k), start.low(k));
    }
    return mass;
  }
}
