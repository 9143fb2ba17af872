package dev.bellman;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** How exact an answer must be, and what may be spent on it. Immutable: setters return a copy. */
@CheckReturnValue
public final class Options {
  private static final Options DEFAULTS =
      new Options(0, 0, 0, null, Algorithm.AUTOMATIC, ProgressListener.NONE);

  /** Asked once, since the system takes longer to tell than a small model takes to solve. */
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  // Zero stands for "not set" in the three numbers.
  private final double tolerance;
  private final int threads;
  private final long maxIterations;
  private final @Nullable Duration timeout;
  private final Algorithm algorithm;
  private final ProgressListener listener;

  private Options(
      double tolerance,
      int threads,
      long maxIterations,
      @Nullable Duration timeout,
      Algorithm algorithm,
      ProgressListener listener) {
    this.tolerance = tolerance;
    this.threads = threads;
    this.maxIterations = maxIterations;
    this.timeout = timeout;
    this.algorithm = algorithm;
    this.listener = listener;
  }

  /**
   * All cores, no deadline, and a bound of 1e-6 or 1e-8 times the answer's largest number,
   * whichever is smaller. Where rounding stops short of 1e-6, the second is accepted. A number that
   * the answer doesn't depend on, such as a huge penalty on an action that is never taken, loosens
   * nothing.
   */
  public static Options defaults() {
    return DEFAULTS;
  }

  /**
   * Demands an {@code errorBound()} of at most this size, in the unit of the answer. Where that
   * can't be proved, the call throws {@link NotConvergedException}.
   *
   * <ul>
   *   <li>For a chance of reaching a target, it is relative to that chance, and so finer still.
   *   <li>Under partial observation and for a return's distribution, it is the gap to close.
   *   <li>Long-run shares get nine digits, or this bound if it is finer and rounding allows it.
   * </ul>
   */
  public Options tolerance(double bound) {
    require(bound > 0 && Double.isFinite(bound), "tolerance", bound);
    return new Options(bound, threads, maxIterations, timeout, algorithm, listener);
  }

  /** The tolerance, if one was set. */
  public OptionalDouble tolerance() {
    return tolerance > 0 ? OptionalDouble.of(tolerance) : OptionalDouble.empty();
  }

  /** Uses at most so many threads. Results don't depend on the number. */
  public Options threads(int count) {
    require(count > 0, "threads", count);
    return new Options(tolerance, count, maxIterations, timeout, algorithm, listener);
  }

  /** The most threads that will be used. */
  public int threads() {
    return threads > 0 ? threads : CORES;
  }

  /** Gives up after so many iterations, each of which ends with a check of the bound. */
  public Options maxIterations(long count) {
    require(count > 0, "maxIterations", count);
    return new Options(tolerance, threads, count, timeout, algorithm, listener);
  }

  /** The cap on iterations, if one was set. Without one, a solver limits its own work. */
  public OptionalLong maxIterations() {
    return maxIterations > 0 ? OptionalLong.of(maxIterations) : OptionalLong.empty();
  }

  /** Gives up after so much time, in place of the solver's own limit on work. */
  public Options timeout(Duration limit) {
    if (limit.isNegative()) {
      throw new IllegalArgumentException("timeout must not be negative, but is " + limit);
    }
    return new Options(tolerance, threads, maxIterations, limit, algorithm, listener);
  }

  /** The time limit, if one was set. */
  public Optional<Duration> timeout() {
    return Optional.ofNullable(timeout);
  }

  /**
   * Asks for an algorithm, which changes how long a call takes and never what it proves. Only
   * {@code solve} with a discount or a discount rate, and no horizon, has a choice. Every other
   * question has one method, and runs it whatever is asked here. {@link Solution#algorithm} tells
   * which one gave a result. If that is another, the solution's text and report say why.
   */
  public Options algorithm(Algorithm choice) {
    Objects.requireNonNull(choice, "algorithm");
    return new Options(tolerance, threads, maxIterations, timeout, choice, listener);
  }

  /** The algorithm. */
  public Algorithm algorithm() {
    return algorithm;
  }

  /** Reports progress to the given listener. */
  public Options progress(ProgressListener progressListener) {
    Objects.requireNonNull(progressListener, "progress listener");
    return new Options(tolerance, threads, maxIterations, timeout, algorithm, progressListener);
  }

  /** The listener that hears of progress. */
  public ProgressListener progress() {
    return listener;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Options options && settings().equals(options.settings());
  }

  @Override
  public int hashCode() {
    return settings().hashCode();
  }

  /** The calls that make these options, such as {@code Options.defaults().threads(2)}. */
  @Override
  public String toString() {
    return "Options.defaults()"
        + (tolerance > 0 ? ".tolerance(" + tolerance + ")" : "")
        + (threads > 0 ? ".threads(" + threads + ")" : "")
        + (maxIterations > 0 ? ".maxIterations(" + maxIterations + ")" : "")
        + (timeout != null ? ".timeout(" + timeout + ")" : "")
        + (algorithm != Algorithm.AUTOMATIC ? ".algorithm(" + algorithm + ")" : "")
        + (listener.equals(ProgressListener.NONE) ? "" : ".progress(...)");
  }

  private List<?> settings() {
    return Arrays.asList(tolerance, threads, maxIterations, timeout, algorithm, listener);
  }

  private static void require(boolean valid, String option, Number given) {
    if (!valid) {
      throw new IllegalArgumentException(option + " must be positive and finite, but is " + given);
    }
  }
}
