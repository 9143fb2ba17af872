package dev.bellman.internal.work;

import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What one call may spend, and how far it has come. Used by the calling thread only. */
public final class Budget {
  /** Hears of each iteration. */
  @FunctionalInterface
  public interface Observer {
    void iterated(long iteration, double bestBound, double fraction);
  }

  /** A guess: beside so many multiplications, a report costs next to nothing. */
  private static final long WORK_PER_REPORT = 20_000;

  public final int threads;
  private final long maxIterations;
  private final long timeoutNanos;
  private final Observer observer;
  private final long startNanos = System.nanoTime();
  private final Set<String> methods;
  private long iterations;
  private long work;
  private long unreported;
  private long workPerReport;
  private double firstBound = Double.POSITIVE_INFINITY;
  private double bestBound = Double.POSITIVE_INFINITY;

  /**
   * Starts the clock.
   *
   * @param maxIterations the user's cap, or 0 to leave it to the solver
   * @param timeoutNanos the time limit, or {@link Long#MAX_VALUE} for none
   */
  public Budget(int threads, long maxIterations, long timeoutNanos, Observer observer) {
    this(threads, maxIterations, timeoutNanos, observer, ConcurrentHashMap.newKeySet());
  }

  private Budget(
      int threads, long maxIterations, long timeoutNanos, Observer observer, Set<String> methods) {
    this.methods = methods;
    this.threads = threads;
    this.maxIterations = maxIterations;
    this.timeoutNanos = timeoutNanos;
    this.observer = observer;
  }

  /** A budget of one thread that only an interrupt, or the solver's own cap, ends. */
  public static Budget unlimited() {
    return new Budget(1, 0, Long.MAX_VALUE, (iteration, bound, fraction) -> {});
  }

  /**
   * The budget of a solver that another calls: the same threads and deadline, but its own counts
   * and bound, and no reports.
   *
   * @param innerIterations its cap, or 0 to leave that to the solver
   */
  public Budget inner(long innerIterations) {
    long left = timeoutNanos == Long.MAX_VALUE ? timeoutNanos : timeoutNanos - elapsedNanos();
    return new Budget(threads, innerIterations, left, (iteration, bound, fraction) -> {}, methods);
  }

  /**
   * Counts an iteration that proved {@code bound}, infinite for none, on the way to {@code aim}.
   */
  public void iterated(double bound, double aim) {
    if (firstBound == Double.POSITIVE_INFINITY) {
      firstBound = bound;
    }
    double best = bound < bestBound ? bound : bestBound;
    // Bounds tend to fall geometrically, so digits gained are the measure of progress.
    double fraction = best <= aim ? 1 : Math.log(firstBound / best) / Math.log(firstBound / aim);
    advanced(best, fraction > 0 ? fraction : 0);
  }

  /** Counts an iteration of a job whose share done is known. */
  public void advanced(double bound, double fraction) {
    bestBound = bound;
    observer.iterated(++iterations, bound, fraction);
  }

  /**
   * From now on, cheap {@link #stepped steps} are reported together. A report costs as much as a
   * step of a small model.
   */
  public void reportSparingly() {
    workPerReport = WORK_PER_REPORT;
  }

  /** Counts a step of so many multiplications, in a job whose share done is known. */
  public void stepped(long operations, double fraction) {
    unreported += operations;
    if (unreported < workPerReport && iterations > 0 && fraction < 1) {
      iterations++;
    } else {
      unreported = 0;
      advanced(bestBound, fraction);
    }
  }

  /** Sets the bound reached, without counting an iteration. */
  public void settle(double bound) {
    bestBound = bound;
  }

  /**
   * Call before each further iteration.
   *
   * @param defaultCap the cap on iterations if the user set none
   * @throws Stopped if there may not be one
   */
  public void allowIteration(long defaultCap) {
    if (iterations >= (maxIterations > 0 ? maxIterations : defaultCap)) {
      throw new Stopped(Stopped.Reason.ITERATIONS);
    }
    checkClock();
  }

  /**
   * Counts arithmetic, in multiplications. Limits and choices that rest on this count, and not on
   * the clock, give the same result on any machine.
   */
  public void spend(long operations) {
    work += operations;
  }

  /** Notes that a method ran, here or under an {@link #inner} budget. Any thread may call it. */
  public void record(String method) {
    methods.add(method);
  }

  /** All that were {@link #record recorded}. A fault in one shows in no result, so tests ask. */
  public Set<String> methods() {
    return new HashSet<>(methods);
  }

  /** The bytes that one method's working arrays may take: half of the heap. */
  public static long workingBytes() {
    return heapBytes() / 2;
  }

  /** The most that the heap can hold. */
  public static long heapBytes() {
    return Runtime.getRuntime().maxMemory();
  }

  /** Whether so many bytes are free. Only a large share of the heap is worth a collection. */
  public static boolean hasFree(long bytes) {
    if (bytes <= freeBytes() || bytes <= heapBytes() / 4) {
      return true;
    }
    System.gc();
    return bytes <= freeBytes();
  }

  private static long freeBytes() {
    Runtime runtime = Runtime.getRuntime();
    return runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory();
  }

  /** All that was {@link #spend spent}. */
  public long work() {
    return work;
  }

  /**
   * Call before each further iteration, in a solver that counts its work.
   *
   * @param defaultLimit the limit on work if the user set neither a cap on iterations nor a timeout
   * @throws Stopped if there may not be one
   */
  public void allowWork(long defaultLimit) {
    allowIteration(Long.MAX_VALUE);
    if (work >= defaultLimit && maxIterations == 0 && timeoutNanos == Long.MAX_VALUE) {
      throw new Stopped(Stopped.Reason.WORK);
    }
  }

  /** Whether more than half of the timeout is left, or there is none. */
  public boolean hasHalfOfTimeLeft() {
    return elapsedNanos() < timeoutNanos / 2;
  }

  /**
   * Call every few milliseconds inside a long iteration.
   *
   * @throws Stopped if time is up or the thread is interrupted; the interrupt flag stays set
   */
  public void checkClock() {
    if (Thread.currentThread().isInterrupted()) {
      throw new Stopped(Stopped.Reason.INTERRUPT);
    }
    if (timeoutNanos != Long.MAX_VALUE && elapsedNanos() >= timeoutNanos) {
      throw new Stopped(Stopped.Reason.TIMEOUT);
    }
  }

  public long iterations() {
    return iterations;
  }

  /** The digits between the first bound and the best. */
  public double digitsGained() {
    return Math.log10(firstBound / bestBound);
  }

  public double bestBound() {
    return bestBound;
  }

  public long elapsedNanos() {
    return System.nanoTime() - startNanos;
  }
}
