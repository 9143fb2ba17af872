package dev.bellman.impl.solve;

import dev.bellman.NotConvergedException;
import dev.bellman.Options;
import dev.bellman.Progress;
import dev.bellman.impl.model.Criterion;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.Start;
import dev.bellman.impl.model.TablePolicies;
import dev.bellman.impl.solve.LimitsProof.Figure;
import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.bounds.ValuesByStep;
import dev.bellman.internal.constrained.Hubs;
import dev.bellman.internal.constrained.PairFlows;
import dev.bellman.internal.constrained.RelativeEvaluation;
import dev.bellman.internal.discounted.PolicyEvaluation;
import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.longrun.Gains;
import dev.bellman.internal.longrun.LimitingBehaviour;
import dev.bellman.internal.longrun.LongRunSolver;
import dev.bellman.internal.longrun.SemiMarkovModel;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Stopped;
import dev.bellman.internal.work.Team;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A policy that may be the best within some limits, evaluated as exactly as its proof needs. */
final class LimitsCandidate<S, A> {
  /** For the reward, and then for each limit. */
  final List<TabularEvaluation<S, A>> results = new ArrayList<>();

  /** The same from the start, where the bounds may be finer. */
  final List<Figure> figures = new ArrayList<>();

  /** What each of those was asked for. */
  private record Question<S, A>(IndexedModel<S, A> paid, double wanted) {}

  private final List<Question<S, A>> questions = new ArrayList<>();
  private final IndexedModel<S, A> mdp;
  private final PairFlows chances;
  private final TabulatedPolicy<S, A> policy;

  /** The model and the policy in equal steps, which differ only with a discount rate. */
  private final IndexedModel<S, A> steps;

  private final TabulatedPolicy<S, A> played;
  private final @Nullable PolicyEvaluation values;
  private final @Nullable Hubs hubs;

  /** Null also where rare moves split a class, which only trips between hubs can resolve. */
  private final @Nullable LimitingBehaviour shares;

  private final Options options;
  private final Budget budget;

  LimitsCandidate(
      IndexedModel<S, A> mdp,
      PairFlows chances,
      String name,
      Options options,
      Team team,
      Budget budget) {
    this.mdp = mdp;
    this.chances = chances;
    this.options = options;
    this.budget = budget;
    policy = policy(mdp, chances, name);
    steps = mdp.inEqualSteps();
    PolicyTable first =
        steps.equals(mdp) ? policy.table(0) : mdp.uniformized().policy(policy.table(0));
    played = steps.equals(mdp) ? policy : new TabulatedPolicy<>(policy.policy(), t -> first, false);
    values =
        steps.criterion() instanceof Criterion.Discounted
            ? new PolicyEvaluation(steps.tables(0), first, steps.discount(), team, budget.inner(0))
            : null;
    hubs =
        mdp.criterion().isAverage()
            ? new Hubs(mdp.tables(0), Chain.of(mdp.tables(0), first))
            : null;
    shares =
        hubs != null && !hubs.splitAClass()
            ? new LimitingBehaviour(LongRunSolving.semiMarkov(mdp).under(first))
            : null;
    if (shares != null) {
      // The first question sets the digits of the shares, and the limits need more than the gain.
      Optional<?> unused = shares.gain(shares.model, Tolerance.of(0).share(1e-3), budget.inner(0));
    }
  }

  /**
   * Adds a result and its figure, within a bound or as near to it as rounding allows.
   *
   * @param measure null for the reward
   */
  void evaluate(@Nullable String measure, double wanted) {
    evaluate(measure, wanted, null);
  }

  /** The same from values by state, which are overwritten. Only a discount makes use of them. */
  void evaluate(@Nullable String measure, double wanted, double @Nullable [] guess) {
    IndexedModel<S, A> paid = measure == null ? steps : steps.measure(measure);
    Certificate found;
    try {
      found = evaluate(paid, within(wanted), guess);
    } catch (NotConvergedException tooFine) {
      budget.checkClock();
      found = evaluate(paid, within(2 * tooFine.errorBound()), null);
    }
    results.add(new TabularEvaluation<>(mdp, policy, found));
    double mean = mdp.start().mean(found.layers().values(0));
    figures.add(new Figure(mdp.signed(mean), found.errorBound(mdp.start())));
    questions.add(new Question<>(paid, wanted));
  }

  /** Evaluates again, in a dearer way, each figure that a rarely reached value may have blurred. */
  void sharpen() {
    for (int k = 0; k < questions.size(); k++) {
      sharpenIfRough(k);
    }
  }

  void sharpenIfRough(int k) {
    if (figures.get(k).error() > questions.get(k).wanted) {
      try {
        sharpen(k);
      } catch (Stopped unproved) {
        // The first figure stands.
        budget.checkClock();
      }
    }
  }

  private void sharpen(int k) {
    BitSet reached =
        chances.reached(
            steps.steps(), LimitsRun.start(mdp), steps.discount(), mdp.criterion().hasHorizon());
    IndexedModel<S, A> paid = questions.get(k).paid;

    CertifiedValues fine =
        hubs != null
            ? relative(paid, reached).gains(hubs, paid.timing())
            : relative(paid, reached).totals(steps.discount(), mdp.criterion().horizon().orElse(0));
    Start start = mdp.start();
    // Each state's bound counts by its chance, as does the rounding of its part of the mean.
    double rounding = Rounding.UNIT + Rounding.wide(start.size());
    double[] bounds = new double[mdp.states().size()];
    Arrays.setAll(bounds, s -> fine.bound(s) + rounding * Math.abs(fine.values[s]));
    double error = Rounding.up(start.mean(bounds));
    if (error < figures.get(k).error()) {
      figures.set(k, new Figure(mdp.signed(start.mean(fine.values)), error));
      Certificate found = spliced(results.get(k).certificate, fine, reached);
      results.set(k, new TabularEvaluation<>(mdp, policy, found));
    }
  }

  private RelativeEvaluation relative(IndexedModel<S, A> paid, @Nullable BitSet reached) {
    return new RelativeEvaluation(paid.steps(), played::table, reached, budget);
  }

  /** One linear system serves all rewards, where the criterion allows it. */
  private Certificate evaluate(IndexedModel<S, A> paid, Options inner, double @Nullable [] guess) {
    if (hubs != null) {
      SemiMarkovModel chain = LongRunSolving.semiMarkov(paid).under(played.table(0));
      return LongRunSolving.certify(
          Progress.Stage.EVALUATING,
          chain,
          inner,
          (tolerance, own) ->
              shares == null
                  ? new Gains(relative(paid, null).gains(hubs, paid.timing()), new double[0])
                  : shares
                      .gain(chain, tolerance, own)
                      .orElseGet(() -> gains(chain, tolerance, own)));
    }
    if (values != null && inner.tolerance().isPresent()) {
      Tolerance tolerance = Tolerance.of(inner.tolerance().getAsDouble(), paid.steps().all());
      return SolverRun.certify(
          Progress.Stage.EVALUATING,
          inner,
          tolerance,
          own -> ValuesByStep.of(values.of(paid.steps().structure(0), tolerance, guess)));
    }
    return CriterionSolver.of(paid).evaluate(paid, played, inner);
  }

  /**
   * Takes other values in the reached states where their bound is finer, if there is no horizon.
   */
  private Certificate spliced(Certificate all, CertifiedValues other, BitSet reached) {
    if (mdp.criterion().hasHorizon()) {
      return all;
    }
    double[] values = all.layers().values(0).clone();
    double[] bounds = new double[values.length];
    Arrays.setAll(bounds, all::errorBound);
    for (int s : reached.stream().toArray()) {
      if (other.bound(s) < bounds[s]) {
        values[s] = other.values[s];
        bounds[s] = other.bound(s);
      }
    }
    double bound = Rounding.maxAbs(bounds);
    return all.with(ValuesByStep.of(new CertifiedValues(values, bound, new int[0], 0, bounds)));
  }

  /** A large chain's last digits would take minutes of elimination, and are left to sharpening. */
  private static Gains gains(SemiMarkovModel chain, Tolerance tolerance, Budget budget) {
    boolean large = chain.tables.measures.transitions() > SemiMarkovModel.MAX_SMALL_TRANSITIONS;
    double asked = tolerance.goal(0);
    return new LongRunSolver(chain.tables, budget)
        .solve(chain, null, large && asked > 0 ? Tolerance.rough(asked) : tolerance, budget);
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

  private static <S, A> TabulatedPolicy<S, A> policy(
      IndexedModel<S, A> mdp, PairFlows chances, String name) {
    TablePolicies.Mixtures<A> mixtures =
        (t, s, chosen) -> {
          int point = t * mdp.states().size() + s;
          for (int i = 0; i < chances.count(point); i++) {
            chosen.add(mdp.actionOf(t, chances.pair(point, i)), chances.amount(point, i));
          }
        };
    boolean timed = mdp.criterion().hasHorizon();
    PolicyTable first = chances.table(mdp.tables(0), 0);
    return new TabulatedPolicy<>(
        TablePolicies.mixing(mdp, name, timed, mixtures),
        t -> timed && t > 0 ? chances.table(mdp.tables(t), t) : first,
        timed);
  }
}
