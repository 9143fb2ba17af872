package dev.bellman.internal.total;

import dev.bellman.internal.linear.ChainSolver;
import dev.bellman.internal.work.Blocks;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Stopped;
import dev.bellman.internal.work.Team;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** A {@link Team} for long tasks, which may run out of time or memory and then all stop. */
final class Workers implements AutoCloseable {
  /** Works on the indices from one up to another. */
  @FunctionalInterface
  interface RangeTask {
    void run(int from, int to);
  }

  /** Only the calling thread may count iterations or work. */
  final Budget budget;

  final Team team;
  private final Thread caller = Thread.currentThread();
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

  Workers(Budget budget) {
    this.budget = budget;
    team = new Team(budget.threads);
  }

  /** Runs independent tasks that multiply about so many times in all. */
  void run(int count, long work, IntConsumer task) {
    Blocks blocks = new Blocks(count, work);
    team.run(
        blocks.count,
        block -> {
          try {
            for (int i = blocks.start(block), end = blocks.start(block + 1); i < end; i++) {
              task.accept(i);
            }
          } catch (RuntimeException | OutOfMemoryError e) {
            failure.compareAndSet(null, e);
          }
        });
    rethrow();
  }

  /** Shares out a range of indices. */
  void overRanges(int size, long work, RangeTask task) {
    Blocks blocks = new Blocks(size, work);
    run(blocks.count, work, block -> task.run(blocks.start(block), blocks.start(block + 1)));
  }

  /** A linear solver for the calling thread, which may use the others, or else for one task. */
  ChainSolver chainSolver(boolean alone) {
    return new ChainSolver(1, alone ? team : new Team(1), budget.inner(0));
  }

  /** Call every few milliseconds, from any task. */
  void checkpoint() {
    rethrow();
    if (caller.isInterrupted()) {
      throw new Stopped(Stopped.Reason.INTERRUPT);
    }
    budget.checkClock();
  }

  @Override
  public void close() {
    team.close();
  }

  private void rethrow() {
    Throwable first = failure.get();
    if (first instanceof RuntimeException exception) {
      throw exception;
    }
    if (first instanceof Error error) {
      throw error;
    }
  }
}
