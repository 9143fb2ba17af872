package dev.bellman.analysis;

import dev.bellman.Progress;
import dev.bellman.analysis.StudyPoint.WarmStart;
import dev.bellman.impl.solve.SolverRun;
import dev.bellman.impl.text.Digits;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Stopped;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** One question put to a study: its threads, its progress, and the points that fail. */
final class StudyRun<R> {
  private static final long REPORT_MILLIS = 50;

  final Study<R> study;
  private final Budget budget;
  private final Thread caller = Thread.currentThread();
  private final AtomicLong done = new AtomicLong();
  private long expected;
  private double fraction;

  /** What was read at a point, or else why nothing could be. */
  record Attempt<T>(@Nullable T reading, Study.@Nullable Failure failure) {}

  private StudyRun(Study<R> study, Budget budget) {
    this.study = study;
    this.budget = budget;
  }

  static <R, T> T of(Study<R> study, Function<StudyRun<R>, T> question) {
    return new SolverRun(Progress.Stage.STUDYING, study.options)
        .run(
            budget -> question.apply(new StudyRun<>(study, budget)),
            budget -> Digits.count(budget.iterations(), "point") + " of the study");
  }

  /** Announces about so many further points, for the share done. */
  void expect(long points) {
    expected += points;
  }

  /** Reads the base case, which must not fail. */
  <T> T base(BiFunction<R, StudyPoint, T> read) {
    Attempt<T> attempt = attempt(study.space.base(), 0, WarmStart.NONE, read);
    if (attempt.reading != null) {
      return attempt.reading;
    }
    Study.Failure failure = attempt.failure;
    throw new IllegalArgumentException(
        "the base case has no result: " + failure, failure == null ? null : failure.cause());
  }

  /** Calls the study's function at a point, and reads its result. */
  <T> Attempt<T> attempt(
      double[] values, long seed, WarmStart start, BiFunction<R, StudyPoint, T> read) {
    return attempt(values, seed, start, study.function, read);
  }

  /** The same with a stand-in for that function. Any of the run's threads may call it. */
  <T> Attempt<T> attempt(
      double[] values,
      long seed,
      WarmStart start,
      Function<Study.Inputs, R> function,
      BiFunction<R, StudyPoint, T> read) {
    budget.checkClock();
    StudyPoint point = new StudyPoint(study, values, seed, start);
    Attempt<T> attempt;
    try {
      attempt = new Attempt<>(read.apply(function.apply(point), point), null);
    } catch (RuntimeException thrown) {
      budget.checkClock();
      point.throwIfMisused();
      attempt = new Attempt<>(null, new Study.Failure(study.space.named(values), thrown));
    }
    done.incrementAndGet();
    if (Thread.currentThread().equals(caller)) {
      report();
    }
    return attempt;
  }

  /**
   * Runs numbered tasks on the study's threads. A {@code Team} won't do: these tasks are long, and
   * must hear of an interrupt.
   */
  void forEach(int tasks, IntConsumer task) {
    int threads = Math.min(study.options.threads(), tasks);
    if (threads <= 1) {
      for (int i = 0; i < tasks; i++) {
        task.accept(i);
      }
      return;
    }
    AtomicInteger next = new AtomicInteger();
    AtomicReference<@Nullable Throwable> thrown = new AtomicReference<>();
    CountDownLatch working = new CountDownLatch(threads);
    Runnable work =
        () -> {
          try {
            for (int i = next.getAndIncrement(); i < tasks; i = next.getAndIncrement()) {
              task.accept(i);
            }
          } catch (Throwable fatal) {
            thrown.compareAndSet(null, fatal);
          }
          working.countDown();
        };
    List<Thread> workers = new ArrayList<>();
    try {
      while (workers.size() < threads) {
        Thread worker = new Thread(work, "bellman-study");
        workers.add(worker);
        worker.start();
      }
      while (!working.await(REPORT_MILLIS, TimeUnit.MILLISECONDS) && thrown.get() == null) {
        report();
      }
      report();
      rethrow(thrown.get());
    } catch (InterruptedException interrupted) {
      caller.interrupt();
      throw new Stopped(Stopped.Reason.INTERRUPT);
    } finally {
      next.set(tasks);
      end(workers);
    }
  }

  private void report() {
    for (long last = done.get(); budget.iterations() < last; ) {
      fraction = Math.max(fraction, Math.min(1, (budget.iterations() + 1.0) / expected));
      budget.advanced(Double.POSITIVE_INFINITY, fraction);
    }
  }

  private static void rethrow(@Nullable Throwable thrown) {
    if (thrown instanceof Error error) {
      throw error;
    }
    if (thrown != null) {
      throw thrown instanceof RuntimeException plain ? plain : new IllegalStateException(thrown);
    }
  }

  /** No user's code may still run once the question has returned. */
  private void end(List<Thread> workers) {
    workers.forEach(Thread::interrupt);
    boolean interrupted = false;
    for (Thread worker : workers) {
      while (worker.isAlive()) {
        try {
          worker.join();
        } catch (InterruptedException again) {
          interrupted = true;
        }
      }
    }
    if (interrupted) {
      caller.interrupt();
    }
  }
}
