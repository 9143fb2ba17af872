package dev.bellman.impl.build;

import dev.bellman.NotConvergedException;
import dev.bellman.Progress;
import dev.bellman.ProgressListener;
import java.time.Duration;

/**
 * Tells a listener how building goes, about a hundred times a second at most, and stops the build
 * on an interrupt or a full heap.
 */
final class BuildProgress {
  private static final int STATES_BETWEEN_LOOKS = 16;
  private static final long NANOS_BETWEEN_REPORTS = 10_000_000;

  private static final int PAIRS_BETWEEN_HEAP_CHECKS = 1024;

  private final HeapWatch heap = new HeapWatch();
  private final ProgressListener listener;
  private final boolean heard;
  private final long startNanos = System.nanoTime();
  private long reportedNanos = startNanos;
  private long done;
  private int pairs;
  private double fraction;

  BuildProgress(ProgressListener listener) {
    this.listener = listener;
    this.heard = !listener.equals(ProgressListener.NONE);
  }

  /** Counts a state, which is the given share of the whole job. */
  void stateDone(double share) {
    fraction += share;
    if (++done % STATES_BETWEEN_LOOKS == 0
        && heard
        && System.nanoTime() - reportedNanos >= NANOS_BETWEEN_REPORTS) {
      report(false);
    }
  }

  long statesDone() {
    return done;
  }

  /** Comes before each pair. */
  void checkResources() {
    if (Thread.currentThread().isInterrupted()) {
      throw interrupted();
    }
    if (++pairs % PAIRS_BETWEEN_HEAP_CHECKS == 0) {
      heap.check();
    }
  }

  static NotConvergedException interrupted() {
    return new NotConvergedException(
        "building the model stopped: the thread was interrupted", Double.POSITIVE_INFINITY, 0);
  }

  void finish(boolean succeeded) {
    fraction = succeeded ? 1 : fraction;
    if (heard) {
      report(true);
    }
  }

  private void report(boolean finished) {
    reportedNanos = System.nanoTime();
    listener.onProgress(
        new Progress(
            Progress.Stage.BUILDING,
            done,
            Math.min(1, fraction),
            Double.POSITIVE_INFINITY,
            Duration.ofNanos(reportedNanos - startNanos),
            finished));
  }
}
