package dev.bellman.internal.work;

import dev.bellman.internal.numeric.NewerJdk;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The threads of one call. Helpers start when first needed and end with {@link #close}. Between
 * rounds they spin briefly, since waking a parked thread can take longer than a sweep.
 */
public final class Team implements AutoCloseable {
  private static final long SPIN_NANOS = 200_000;
  private static final long HELPER_NANOS_BEFORE_YIELD = 20_000;
  private static final long ONE_FROM_THE_FRONT = 1L << 32;

  private final Thread[] helpers;
  private int started;

  /** The tasks not yet taken: the first in the upper half, one past the last in the lower. */
  private final AtomicLong untaken = new AtomicLong();

  private final AtomicInteger unfinished = new AtomicInteger();
  private final AtomicInteger parked = new AtomicInteger();

  /** Published by the write to {@link #untaken}. */
  private IntConsumer task = index -> {};

  private volatile @Nullable Throwable failure;
  private volatile boolean closed;

  /** A team of at most so many threads, the caller included. */
  public Team(int threads) {
    helpers = new Thread[Math.min(threads, 256) - 1];
  }

  /** Runs the tasks numbered from 0 up to {@code count}, in any order, and waits for them all. */
  public void run(int count, IntConsumer body) {
    if (count == 1 || helpers.length == 0 || WarmUp.isOn()) {
      for (int index = 0; index < count; index++) {
        body.accept(index);
      }
      return;
    }
    task = body;
    unfinished.set(count);
    untaken.set(count);
    callHelpers(Math.min(helpers.length, count - 1));
    work(true);
    long since = unfinished.get() > 0 ? System.nanoTime() : 0;
    while (unfinished.get() > 0) {
      pause(since, SPIN_NANOS);
    }
    if (failure != null) {
      throw new IllegalStateException("a sweep failed", failure);
    }
  }

  /** Work on the indices from one up to another. */
  @FunctionalInterface
  public interface Range {
    void run(int from, int to);
  }

  /** Runs over the indices below {@code size}, in {@link Blocks} of a job of so much work. */
  public void split(int size, long work, Range body) {
    Blocks blocks = new Blocks(size, work);
    if (blocks.count == 1) {
      body.run(0, size);
    } else {
      run(blocks.count, block -> body.run(blocks.start(block), blocks.start(block + 1)));
    }
  }

  @Override
  public void close() {
    closed = true;
    wake();
  }

  private void callHelpers(int wanted) {
    for (; started < wanted; started++) {
      helpers[started] = new Thread(this::help, "bellman-sweep");
      helpers[started].setDaemon(true);
      helpers[started].start();
    }
    if (parked.get() > 0) {
      wake();
    }
  }

  private void wake() {
    for (int i = 0; i < started; i++) {
      LockSupport.unpark(helpers[i]);
    }
  }

  private void help() {
    while (!closed) {
      work(false);
      long idleSince = System.nanoTime();
      while (isIdle() && System.nanoTime() - idleSince < SPIN_NANOS) {
        pause(idleSince, HELPER_NANOS_BEFORE_YIELD);
      }
      parked.incrementAndGet();
      if (isIdle()) {
        LockSupport.park(this);
      }
      parked.decrementAndGet();
    }
  }

  private boolean isIdle() {
    long range = untaken.get();
    return (int) (range >> 32) >= (int) range && !closed;
  }

  /** The caller works from the front and helpers from the back, which keeps their caches warm. */
  private void work(boolean fromFront) {
    for (long range; (int) ((range = untaken.get()) >> 32) < (int) range; ) {
      if (untaken.compareAndSet(range, fromFront ? range + ONE_FROM_THE_FRONT : range - 1)) {
        try {
          task.accept(fromFront ? (int) (range >> 32) : (int) range - 1);
        } catch (RuntimeException | Error e) {
          failure = e;
        }
        unfinished.decrementAndGet();
      }
    }
  }

  /**
   * Yielding can hand the core to another program for milliseconds. That holds up everything if the
   * caller does it, so the caller is the more patient.
   */
  @SuppressWarnings("ThreadPriorityCheck") // The other thread may be waiting for this very core.
  private static void pause(long since, long patience) {
    if (System.nanoTime() - since < patience) {
      NewerJdk.onSpinWait();
    } else {
      Thread.yield();
    }
  }
}
