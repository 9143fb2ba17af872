package dev.bellman.impl.solve;

import dev.bellman.NotConvergedException;
import dev.bellman.Options;
import dev.bellman.Progress;
import dev.bellman.ProgressListener;
import dev.bellman.impl.text.Digits;
import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.bounds.ValuesByStep;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Stopped;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** One call of a solver: its budget, its reports of progress, and the words for its giving up. */
public final class SolverRun {
  private static final int MAX_HISTORY = 512;
  private static final Duration ENDLESS = Duration.ofNanos(Long.MAX_VALUE);

  private final Progress.Stage stage;
  private final Options options;
  private final Budget budget;
  private final List<Progress> history = new ArrayList<>();

  /** A power of two. */
  private long stride = 1;

  private long reports;
  private double fraction;
  private String meaning = "";

  /** Starts the clock. */
  public SolverRun(Progress.Stage stage, Options options) {
    this.stage = stage;
    this.options = options;
    this.budget =
        new Budget(
            options.threads(),
            options.maxIterations().orElse(0),
            options.timeout().filter(time -> time.compareTo(ENDLESS) < 0).orElse(ENDLESS).toNanos(),
            this::iterated);
    if (options.progress().equals(ProgressListener.NONE)) {
      budget.reportSparingly();
    }
  }

  /** Says what the tolerance limits, where that is not the absolute error, for giving up. */
  public SolverRun bounding(String what) {
    meaning = ", which here limits " + what;
    return this;
  }

  /** Runs a solver, and lets no result out whose bound misses the tolerance. */
  static Certificate certify(
      Progress.Stage stage,
      Options options,
      Tolerance tolerance,
      Function<Budget, ValuesByStep> solver) {
    SolverRun run = new SolverRun(stage, options);
    if (tolerance.relative()) {
      run.bounding("the error of each chance relative to that chance");
    }
    return run.run(budget -> run.accept(solver.apply(budget), tolerance)).with(run.history());
  }

  /** Within {@link #run}: the certificate of some values, as yet without its history. */
  Certificate accept(ValuesByStep found, Tolerance tolerance) {
    budget.settle(tolerance.reported(found.bound, found.maxValue));
    if (!tolerance.accepts(found.bound, found.maxValue)) {
      throw new Stopped(Stopped.Reason.STALL);
    }
    return new Certificate(found, tolerance, List.of(), options);
  }

  /** Runs the solver, and turns {@link Stopped} into {@link NotConvergedException}. */
  public <T> T run(Function<Budget, T> solver) {
    return run(solver, spent -> shortfall());
  }

  /**
   * The same in a solver's own words.
   *
   * @param reached how far it came, to follow "stopped after"
   */
  public <T> T run(Function<Budget, T> solver, Function<Budget, String> reached) {
    try {
      T result = solver.apply(budget);
      fraction = 1;
      return result;
    } catch (Stopped stopped) {
      String message = "stopped after " + reached.apply(budget) + ": " + explain(stopped.reason);
      throw new NotConvergedException(message, budget.bestBound(), budget.iterations());
    } finally {
      Progress last = now(true);
      if (!history.isEmpty() && history.get(history.size() - 1).iteration() == last.iteration()) {
        history.remove(history.size() - 1);
      }
      history.add(last);
      options.progress().onProgress(last);
    }
  }

  /** The bound by iteration, once {@link #run} has returned. */
  public List<Progress> history() {
    return List.copyOf(history);
  }

  private void iterated(long iteration, double bound, double share) {
    fraction = share;
    Progress progress = now(false);
    if ((reports++ & (stride - 1)) == 0) {
      history.add(progress);
      if (history.size() == MAX_HISTORY) {
        stride *= 2;
        for (int i = 0; i < MAX_HISTORY / 2; i++) {
          history.set(i, history.get(2 * i));
        }
        history.subList(MAX_HISTORY / 2, MAX_HISTORY).clear();
      }
    }
    options.progress().onProgress(progress);
  }

  private Progress now(boolean finished) {
    Duration elapsed = Duration.ofNanos(budget.elapsedNanos());
    return new Progress(
        stage, budget.iterations(), fraction, budget.bestBound(), elapsed, finished);
  }

  /** Why a solver ended, and what the user can do about it. */
  public static String cause(Stopped.Reason reason) {
    return switch (reason) {
      case ITERATIONS -> "the cap on iterations was reached; raise maxIterations";
      case TIMEOUT -> "time ran out; raise the timeout";
      case INTERRUPT -> "the thread was interrupted";
      case WORK -> "the default budget is spent; set a timeout, which replaces it";
      case MEMORY -> "the solver's share of the heap is full; raise -Xmx";
      case OVERFLOW ->
          "a value is beyond 1e307, the range of a double; use a discount below 1 or a horizon";
      case STALL -> "rounding allows no better; ask for a looser tolerance";
    };
  }

  private String explain(Stopped.Reason reason) {
    boolean unbounded = budget.bestBound() == Double.POSITIVE_INFINITY;
    return reason == Stopped.Reason.STALL && unbounded
        ? "some policy takes too many steps to end or to settle for any bound to be proved;"
            + " use a discount below 1 or a horizon"
        : cause(reason);
  }

  private String shortfall() {
    String goal =
        options.tolerance().isPresent()
            ? "the tolerance " + Digits.show(options.tolerance().getAsDouble())
            : "the default tolerance";
    return budget.iterations()
        + " iterations with an error bound of "
        + Digits.bound(budget.bestBound())
        + ", short of "
        + goal
        + meaning;
  }
}
