package dev.bellman.impl.solve;

import dev.bellman.ConstrainedLongRunSolution;
import dev.bellman.LongRunEvaluation;
import dev.bellman.NoStationaryOptimumException;
import dev.bellman.NotConvergedException;
import dev.bellman.Options;
import dev.bellman.PolicyLottery;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.solve.LimitsProof.Figure;
import dev.bellman.impl.text.Digits;
import dev.bellman.internal.constrained.LongRunFlows;
import dev.bellman.internal.constrained.Mixture;
import dev.bellman.internal.constrained.StartVector;
import dev.bellman.internal.longrun.LongRunSolver;
import dev.bellman.internal.longrun.SemiMarkovModel;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Stopped;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Finds and proves the best long-run play within limits. */
final class LongRunLimits<S, A> {
  private final Limits<S, A> limits;
  private final IndexedModel<S, A> mdp;
  private final Options options;
  private final Budget budget;
  private final LongRunFlows problem;
  private final LimitsRun<S, A> run;

  LongRunLimits(Limits<S, A> limits, Options options, Budget budget) {
    this.limits = limits;
    this.options = options;
    this.budget = budget;
    SemiMarkovModel model = LongRunSolving.semiMarkov(limits.mdp());
    LongRunSolver solver = new LongRunSolver(model.tables, budget);
    // Where every state can reach all that recur, the optimum is the same from any start.
    boolean anyStart = limits.mdp().start().size() == 0 && solver.isWeaklyCommunicating();
    mdp = anyStart ? limits.mdp().withInitial(limits.mdp().states().get(0)) : limits.mdp();
    StartVector start =
        new StartVector(LimitsRun.mass(mdp.start().required(), model.tables.states));
    problem = new LongRunFlows(limits.objectives(mdp), model, solver, start, budget);
    run = new LimitsRun<>(limits, problem, options, budget);
  }

  ConstrainedLongRunSolution<S, A> solve() {
    Mixture mixture = run.bestMixture();
    for (Supplier<double[]> candidate : problem.stationaryPolicies(mixture)) {
      try {
        Optional<ConstrainedLongRunSolution<S, A>> proved = prove(mixture, candidate.get());
        if (proved.isPresent()) {
          return proved.get();
        }
      } catch (NotConvergedException tooSlow) {
        // This policy mixes too slowly to be evaluated, and the next may not.
        budget.checkClock();
      }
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
    return lottery(run.bestMixture());
  }

  ConstrainedLongRunSolution<S, A> restore(List<Double> shadowPrices, double[] chances) {
    return prove(run.boundAt(shadowPrices), chances)
        .orElseThrow(() -> new Stopped(Stopped.Reason.STALL));
  }

  private Optional<ConstrainedLongRunSolution<S, A>> prove(Mixture mixture, double[] chances) {
    Evaluations found = new Evaluations(chances);
    LimitsProof proof = run.prove(mixture, found);
    return run.accepts(mixture, proof)
        ? Optional.of(new Result<>(found.results, options, proof))
        : Optional.empty();
  }

  private PolicyLottery<S, A> lottery(Mixture mixture) {
    List<Evaluations> parts = new ArrayList<>();
    List<Double> chances = new ArrayList<>();
    for (Mixture.Part part : mixture.parts()) {
      parts.add(new Evaluations(PolicyTable.deterministic(mdp.tables(0), part.choice()).weight));
      chances.add(part.chance());
    }
    LimitsProof proof = run.prove(mixture, chances, parts);
    if (!run.accepts(mixture, proof)) {
      throw new Stopped(Stopped.Reason.STALL);
    }
    List<LongRunEvaluation<S, A>> rewards = new ArrayList<>();
    parts.forEach(
        part ->
            rewards.add(
                new TabularLongRunEvaluation<>(
                    part.results.get(0), options, proof.byMeasure(part.results))));
    return new TabularLottery<>(List.copyOf(rewards), List.copyOf(chances), proof);
  }

  /** One policy, evaluated as the proof asks. */
  private final class Evaluations implements LimitsRun.Evaluator {
    private final TabulatedPolicy<S, A> policy;
    private final List<TabularEvaluation<S, A>> results = new ArrayList<>();

    Evaluations(double[] chances) {
      PolicyTable table = Mixture.table(mdp.tables(0), chances);
      policy = new TabulatedPolicy<>(LimitsRun.policy(mdp, chances), t -> table, false);
    }

    @Override
    public Figure figure(int k, Options inner) {
      IndexedModel<S, A> paid = k == 0 ? mdp : mdp.measure(limits.list().get(k - 1).measure());
      TabularEvaluation<S, A> found =
          Solving.evaluateFrom(paid.inTheLongRun(), policy, null, inner);
      results.add(k, found);
      return new Figure(found.fromStart(), found.errorBound());
    }
  }

  private static final class Result<S, A> extends TabularLongRunEvaluation<S, A>
      implements ConstrainedLongRunSolution<S, A>, LimitsProof.Holder {
    private final LimitsProof proof;

    Result(List<TabularEvaluation<S, A>> results, Options options, LimitsProof proof) {
      super(results.get(0), options, proof.byMeasure(results));
      this.proof = proof;
    }

    @Override
    public LimitsProof proof() {
      return proof;
    }

    @Override
    public List<S> randomizedStates() {
      return LimitsRun.randomizedStates(mdp, tabulated.table(0));
    }

    @Override
    public String toString() {
      return super.toString() + "\n" + proof;
    }
  }
}
