package dev.bellman.benchmarks.harness;

import static dev.bellman.benchmarks.harness.Timing.secondsSince;

import dev.bellman.BellmanException;
import dev.bellman.benchmarks.questions.Asker;
import dev.bellman.benchmarks.questions.Family;
import dev.bellman.benchmarks.questions.Question;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.DoubleSupplier;

/**
 * Times Bellman's questions on one model, in a JVM of its own with default flags. It prints a line
 * for each, as baselines.py does: its name, the median warm seconds and its figure.
 */
final class QuestionTiming {
  /** A question that has no answer by then is given up. */
  static final int PATIENCE_SECONDS = 20;

  private static final double WARM_UP_SECONDS = 1;
  private static final double TIMED_SECONDS = 0.4;

  private QuestionTiming() {}

  /** The arguments are a family, the number of states, and questions. */
  public static void main(String[] arguments) throws InterruptedException {
    int states = Integer.parseInt(arguments[1]);
    Asker<?, ?> asker = new Asker<>(Family.valueOf(arguments[0]).scenario(states));
    for (String name : List.of(arguments).subList(2, arguments.length)) {
      Question question = Question.valueOf(name);
      Callable<String> job = () -> asker.prepare(question).map(QuestionTiming::time).orElse("");
      String figures = patiently(question, job);
      if (!figures.isEmpty()) {
        System.out.println(question + " " + figures);
      }
    }
  }

  private static String patiently(Question question, Callable<String> job)
      throws InterruptedException {
    FutureTask<String> task = new FutureTask<>(job);
    Thread thread = new Thread(task);
    thread.start();
    try {
      return task.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
    } catch (ExecutionException | TimeoutException e) {
      if (e.getCause() != null && !(e.getCause() instanceof BellmanException)) {
        throw new IllegalStateException(e);
      }
      System.err.println(question + " has no answer: " + e);
      task.cancel(true);
      thread.join();
      return PATIENCE_SECONDS + " NaN";
    }
  }

  private static String time(DoubleSupplier call) {
    long start = System.nanoTime();
    double figure = call.getAsDouble();
    double first = secondsSince(start);
    if (first > PATIENCE_SECONDS / 5.0) {
      return first + " " + figure;
    }
    while (secondsSince(start) < WARM_UP_SECONDS) {
      figure = call.getAsDouble();
    }
    List<Double> times = new ArrayList<>();
    start = System.nanoTime();
    do {
      long before = System.nanoTime();
      figure = call.getAsDouble();
      times.add(secondsSince(before));
    } while (secondsSince(start) < TIMED_SECONDS);
    Collections.sort(times);
    return times.get((times.size() - 1) / 2) + " " + figure;
  }
}
