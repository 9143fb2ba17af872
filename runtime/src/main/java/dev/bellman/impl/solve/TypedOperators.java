package dev.bellman.impl.solve;

import dev.bellman.BellmanOperator;
import dev.bellman.LongRunEvaluation;
import dev.bellman.Options;
import dev.bellman.Policy;
import dev.bellman.Progress;
import dev.bellman.QFunction;
import dev.bellman.ValueFunction;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.TablePolicies;
import dev.bellman.internal.kernels.Operator;
import dev.bellman.internal.kernels.OptimalityOperator;
import dev.bellman.internal.kernels.PairOperator;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Team;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The Bellman operators as users see them: over functions of states and actions. */
final class TypedOperators {
  private static final double MAX_VALUE = 1e200;

  private TypedOperators() {}

  /** The operator on V of a policy, or of the optimum if there is none. */
  static <S, A> BellmanOperator<ValueFunction<S>> onValues(
      IndexedModel<S, A> mdp, @Nullable Policy<S, A> policy) {
    return operator(
        mdp,
        policy,
        /* onQ= */ false,
        function -> tabulate(mdp, s -> worth(mdp, function, s)),
        values -> s -> mdp.signed(values[mdp.indexOf(s)]));
  }

  /** The operator on Q of a policy, or of the optimum if there is none. */
  static <S, A> BellmanOperator<QFunction<S, A>> onQ(
      IndexedModel<S, A> mdp, @Nullable Policy<S, A> policy) {
    return operator(
        mdp,
        policy,
        /* onQ= */ true,
        function -> tabulateQ(mdp, function),
        values -> (s, a) -> mdp.signed(values[mdp.pairOf(0, s, a)]));
  }

  private static <S, A, F> BellmanOperator<F> operator(
      IndexedModel<S, A> mdp,
      @Nullable Policy<S, A> policy,
      boolean onQ,
      Function<F, double[]> read,
      Function<double[], F> write) {
    requireSameSteps(mdp);
    PolicyTable table = policy == null ? null : mdp.atStep(0).tabulate(policy, 0);
    if (TimedBackup.isNeeded(mdp)) {
      TimedBackup backup = new TimedBackup(mdp);
      Function<Team, Operator> kernel = team -> backup.operator(table, onQ);
      return new Typed<>(backup.contraction(), Options.defaults(), kernel, read, write);
    }
    Function<Team, Operator> kernel =
        team ->
            onQ
                ? new PairOperator(mdp.tables(0), table, mdp.discount(), team)
                : Operator.onValues(mdp.steps().structure(0), table, mdp.discount(), team);
    return new Typed<>(mdp.discount(), Options.defaults(), kernel, read, write);
  }

  static <S, A> Policy<S, A> greedyPolicy(IndexedModel<S, A> mdp, ValueFunction<S> function) {
    requireSameSteps(mdp);
    int[] choice = greedyChoice(mdp, function);
    return TablePolicies.choosing(mdp, "greedy", /* timed= */ false, (t, s) -> choice[s]);
  }

  private static <S> int[] greedyChoice(IndexedModel<S, ?> mdp, ValueFunction<S> function) {
    double[] values = tabulate(mdp, s -> ranked(mdp, function, s));
    if (TimedBackup.isNeeded(mdp) || mdp.criterion().isAverage()) {
      return greatest(mdp, function, values);
    }
    // One sweep costs less than asking the function, so threads would gain little.
    try (Team team = new Team(1)) {
      OptimalityOperator operator =
          new OptimalityOperator(mdp.steps().structure(0), mdp.discount(), team);
      operator.apply(values, new double[values.length]);
      return operator.choice();
    }
  }

  /**
   * The first pair of each state with the greatest Q. If the function is a result with gains that
   * differ by state, the gain that a pair leads to comes first, as in Howard's multichain policy
   * iteration.
   */
  private static <S> int[] greatest(
      IndexedModel<S, ?> mdp, ValueFunction<S> function, double[] values) {
    Tables tables = mdp.tables(0);
    TimedBackup backup = new TimedBackup(mdp);
    boolean byGain =
        mdp.criterion().isAverage()
            && function instanceof TabularLongRunEvaluation<S, ?> result
            && !result.isConstant;
    double[] gains = byGain ? tabulate(mdp, function) : new double[tables.states];
    double doubt = byGain ? 4 * ((LongRunEvaluation<S, ?>) function).errorBound() : 0;
    int[] choice = new int[tables.states];
    for (int s = 0; s < tables.states; s++) {
      double most = Double.NEGATIVE_INFINITY;
      for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
        most = Math.max(most, PairBackup.change(tables, pair, gains, gains[s]));
      }
      double best = Double.NEGATIVE_INFINITY;
      choice[s] = -1;
      for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
        double q = backup.q(s, pair, values);
        if (q > best && PairBackup.change(tables, pair, gains, gains[s]) >= most - doubt) {
          best = q;
          choice[s] = pair;
        }
      }
    }
    return choice;
  }

  /** A function's value, or its bias if both it and the model are of the long run. */
  private static <S> double worth(IndexedModel<S, ?> mdp, ValueFunction<S> function, S state) {
    return mdp.criterion().isAverage() && function instanceof LongRunEvaluation<S, ?> result
        ? result.bias(state)
        : function.value(state);
  }

  /**
   * Without discount a result can be infinite, or have no value where play never goes. A sweep
   * needs numbers, so these rank beyond every finite value, and no value as the worst.
   */
  private static <S> double ranked(IndexedModel<S, ?> mdp, ValueFunction<S> function, S state) {
    double value = worth(mdp, function, state);
    if (Double.isNaN(value) && function instanceof TabularEvaluation<S, ?>) {
      return mdp.signed(-MAX_VALUE);
    }
    return Double.isInfinite(value) ? Math.copySign(MAX_VALUE, value) : value;
  }

  /** A function's values by state, signed as the tables are, with 0 in terminal states. */
  static <S> double[] tabulate(IndexedModel<S, ?> mdp, ValueFunction<S> function) {
    double[] values = new double[mdp.states().size()];
    for (int s = 0; s < values.length; s++) {
      if (!mdp.tables(0).isTerminal(s)) {
        S state = mdp.states().get(s);
        values[s] = mdp.signed(finite(function.value(state), state));
      }
    }
    return values;
  }

  private static <S, A> double[] tabulateQ(IndexedModel<S, A> mdp, QFunction<S, A> function) {
    Tables tables = mdp.tables(0);
    double[] values = new double[tables.pairs()];
    for (int s = 0; s < tables.states; s++) {
      S state = mdp.states().get(s);
      for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
        double q = function.q(state, mdp.actionOf(0, pair));
        values[pair] = mdp.signed(finite(q, state));
      }
    }
    return values;
  }

  private static double finite(double value, Object state) {
    if (!(Math.abs(value) <= MAX_VALUE)) {
      throw new IllegalArgumentException(
          "the function gives " + value + " in " + state + ", but must stay within ±1e200");
    }
    return value;
  }

  private static void requireSameSteps(IndexedModel<?, ?> mdp) {
    if (mdp.dependsOnTime()) {
      throw new IllegalStateException("the model depends on the step: pick one with atStep(t)");
    }
  }

  private record Typed<F>(
      double contraction,
      Options options,
      Function<Team, Operator> kernel,
      Function<F, double[]> read,
      Function<double[], F> write)
      implements BellmanOperator<F> {

    @Override
    public BellmanOperator<F> withOptions(Options newOptions) {
      return new Typed<>(
          contraction, Objects.requireNonNull(newOptions, "options"), kernel, read, write);
    }

    @Override
    public F iterate(F start, int times) {
      if (times < 0) {
        throw new IllegalArgumentException("times must not be negative, but is " + times);
      }
      double[] values = read.apply(start);
      return write.apply(
          new SolverRun(Progress.Stage.EVALUATING, options)
              .run(
                  budget -> sweep(values, times, budget),
                  budget -> budget.iterations() + " of " + times + " iterations"));
    }

    private double[] sweep(double[] start, int times, Budget budget) {
      double[][] buffers = {start, new double[start.length]};
      try (Team team = new Team(budget.threads)) {
        Operator operator = kernel.apply(team);
        for (int i = 0; i < times; i++) {
          if (i > 0) {
            budget.allowIteration(Long.MAX_VALUE);
          }
          operator.apply(buffers[i % 2], buffers[1 - i % 2]);
          budget.advanced(Double.POSITIVE_INFINITY, (i + 1.0) / times);
        }
      }
      return buffers[times % 2];
    }

    @Override
    public double residual(F function) {
      return measure(function).residual;
    }

    @Override
    public double errorBound(F function) {
      Measured step = measure(function);
      return contraction == 1
          ? Double.POSITIVE_INFINITY
          : Rounding.up((step.residual + step.rounding) / (1 - contraction));
    }

    private Measured measure(F function) {
      double[] values = read.apply(function);
      double[] next = new double[values.length];
      try (Team team = new Team(options.threads())) {
        Operator operator = kernel.apply(team);
        operator.apply(values, next);
        double residual = 0;
        for (int i = 0; i < values.length; i++) {
          residual = Math.max(residual, Math.abs(next[i] - values[i]));
        }
        return new Measured(
            residual, operator.rounding(Rounding.maxAbs(values), Rounding.maxAbs(next)));
      }
    }
  }

  private record Measured(double residual, double rounding) {}
}
