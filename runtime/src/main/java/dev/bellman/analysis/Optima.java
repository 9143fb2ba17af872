package dev.bellman.analysis;

import dev.bellman.ConstrainedOptimum;
import dev.bellman.Evaluation;
import dev.bellman.LongRunEvaluation;
import dev.bellman.MeasureLimit;
import dev.bellman.Options;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.Ledger;
import dev.bellman.impl.solve.Solving;
import dev.bellman.impl.solve.TabularSolution;
import dev.bellman.internal.kernels.StepTables;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.tree.Optimum;
import dev.bellman.internal.tree.Optimum.Limit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;

/** Puts each kind of solved result into the one form that the search for a tree reads. */
final class Optima {
  private Optima() {}

  /** Limits are priced into the rewards, and that model is solved. */
  static <S, A> Optimum ofValues(Evaluation<S, A> result) {
    IndexedModel<S, A> mdp = IndexedModel.of(result.model()).inEqualSteps();
    if (!(result instanceof ConstrainedOptimum within)) {
      return of(mdp, (TabularSolution<S, A>) result, List.of());
    }
    List<Limit> limits = new ArrayList<>();
    for (MeasureLimit limit : within.limits()) {
      double side = limit.isAtMost() ? 1 : -1;
      limits.add(
          new Limit(
              mdp.measure(limit.measure()).steps(),
              mdp.signed(side),
              side * limit.limit(),
              within.shadowPrices().get(limits.size())));
    }
    IndexedModel<S, A> priced = mdp.with(priced(mdp, limits), mdp.timing(), Ledger.EMPTY);
    return of(priced, Solving.solve(priced, null, Options.defaults()), limits);
  }

  private static StepTables priced(IndexedModel<?, ?> mdp, List<Limit> limits) {
    List<Tables> steps = new ArrayList<>();
    for (int t = 0; t < (mdp.steps().timed() ? mdp.criterion().lastStep() : 1); t++) {
      double[] rewards = mdp.tables(t).reward.clone();
      for (Limit limit : limits) {
        charge(rewards, limit, limit.rewards().tables(t).reward);
      }
      steps.add(mdp.tables(t).withRewards(rewards, new double[0], 0));
    }
    double[] finalValues = mdp.steps().finalValues();
    limits.forEach(limit -> charge(finalValues, limit, limit.rewards().finalValues()));
    return StepTables.of(steps, mdp.steps().timed(), finalValues);
  }

  private static void charge(double[] rewards, Limit limit, double[] uses) {
    Arrays.setAll(rewards, k -> rewards[k] - limit.price() * limit.sign() * uses[k]);
  }

  private static <S, A> Optimum of(
      IndexedModel<S, A> mdp, TabularSolution<S, A> solution, List<Limit> limits) {
    int states = mdp.states().size();
    int steps = mdp.criterion().decisionSteps();
    double[][] values = new double[mdp.criterion().hasHorizon() ? steps + 1 : 1][];
    int[] choice = new int[steps * states];
    for (int t = 0; t < values.length; t++) {
      values[t] = solution.evaluation().values(t);
      if (t < steps) {
        System.arraycopy(solution.choice(t), 0, choice, t * states, states);
      }
    }
    if (!(solution instanceof LongRunEvaluation<?, ?>)) {
      return new Optimum(
          mdp.steps(), mdp.discount(), values, solution::errorBoundAt, choice, null, null, limits);
    }
    LongRunEvaluation<S, A> longRun = (LongRunEvaluation<S, A>) solution;
    double[][] bias = {
      mdp.states().stream().mapToDouble(s -> mdp.signed(longRun.bias(s))).toArray()
    };
    double error = longRun.biasErrorBound() + longRun.errorBound();
    return new Optimum(mdp.steps(), 1, bias, s -> error, choice, values[0], mdp.timing(), limits);
  }

  /** A chance is a value without rewards, which a target has in full. */
  static <S, A> Optimum ofChances(ReachedChances<S, A> result) {
    Reachability<S, A> question = result.question;
    IndexedModel<S, A> mdp = question.mdp;
    int states = mdp.states().size();
    BitSet over = (BitSet) question.target.clone();
    over.or(question.avoided);
    if (!question.steps.isPresent()) {
      double[] values =
          mdp.states().stream().mapToDouble(s -> result.sign * result.from(s)).toArray();
      int[] choice = Objects.requireNonNull(mdp.tabulate(result.policy(), 0).choice(mdp.tables(0)));
      over.stream().forEach(s -> choice[s] = -1);
      return new Optimum(
          null,
          1,
          new double[][] {values},
          s -> result.boundOf(Math.abs(values[s])),
          choice,
          null,
          null,
          List.of());
    }
    // The result keeps only step 0. No proof rests on the others, so plain doubles will do.
    int steps = Math.max(1, question.steps.getAsInt());
    double[][] values = new double[steps + 1][states];
    int[] choice = new int[steps * states];
    Arrays.fill(choice, -1);
    Arrays.setAll(values[steps], s -> question.target.get(s) ? result.sign : 0);
    for (int t = steps - 1; t >= 0; t--) {
      Tables tables = mdp.tables(t);
      values[t] = values[steps].clone();
      for (int s = over.nextClearBit(0); s < states; s = over.nextClearBit(s + 1)) {
        for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
          double chance = tables.mean(pair, values[t + 1]);
          if (pair == tables.pairStart[s] || chance > values[t][s]) {
            values[t][s] = chance;
            choice[t * states + s] = pair;
          }
        }
      }
    }
    return new Optimum(null, 1, values, s -> 0, choice, null, null, List.of());
  }
}
