package dev.bellman.benchmarks.harness;

import dev.bellman.Algorithm;
import dev.bellman.Mdp;
import dev.bellman.NotConvergedException;
import dev.bellman.Options;
import dev.bellman.Solution;
import dev.bellman.benchmarks.Workload;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Times a model in a new JVM with default flags: the first build and solve, and then warm solves.
 * It uses only what the released API has, so that it also runs on a {@link Baseline}.
 */
final class Timing {
  private static final double WARM_UP_SECONDS = 2;
  private static final double TIMED_SECONDS = 1;

  /** Another algorithm is stopped once it has taken this many times as long as the default. */
  private static final double MAX_RATIO = 1.5;

  private Timing() {}

  /**
   * Takes the first build and solve, and of the other parts {@code SOLVE} and {@code ALGORITHMS}.
   */
  static List<String> measure(String classPath, Workload model, Set<Part> parts)
      throws IOException, InterruptedException {
    Stream<String> arguments =
        Stream.concat(Stream.of(model.name()), parts.stream().map(Part::name));
    return Child.java(List.of(), classPath, Timing.class, arguments.toArray(String[]::new));
  }

  public static void main(String[] arguments) {
    Workload model = Workload.valueOf(arguments[0]);
    boolean discounted = model.group() != Workload.Group.UNDISCOUNTED;
    long start = System.nanoTime();
    Mdp<?, ?> mdp = model.build();
    long built = System.nanoTime();
    Options options = discounted ? Subject.options(2) : Options.defaults().threads(2);
    Solution<?, ?> first = mdp.solve(options);
    double firstSeconds = secondsSince(built);
    Measure.COLD_BUILD.print((built - start) / 1e9);
    Measure.COLD_SOLVE.print(firstSeconds);
    double[] values = Workload.values(first);
    model.check("Bellman", values);
    Measure.MEAN_SIZE.print(
        Arrays.stream(values).map(Math::abs).filter(Double::isFinite).average().orElse(0));

    List<String> parts = List.of(arguments);
    if (parts.contains(Part.SOLVE.name()) || parts.contains(Part.ALGORITHMS.name())) {
      if (firstSeconds < WARM_UP_SECONDS) {
        median(mdp, options, WARM_UP_SECONDS - firstSeconds);
      }
      double seconds = median(mdp, options, TIMED_SECONDS);
      Measure.SOLVE.print(seconds);
      if (parts.contains(Part.ALGORITHMS.name())) {
        Measure.SOLVE_ONE_THREAD.print(median(mdp, options.threads(1), TIMED_SECONDS / 2));
        if (discounted) {
          timeAlgorithms(mdp, options, seconds);
        }
      }
    }
  }

  private static void timeAlgorithms(Mdp<?, ?> mdp, Options options, double ofDefault) {
    Options hurried =
        options.timeout(Duration.ofNanos((long) (1e9 * MAX_RATIO * ofDefault) + 1_000_000));
    for (Algorithm algorithm : Algorithm.values()) {
      Options asked = algorithm == Algorithm.AUTOMATIC ? options : hurried.algorithm(algorithm);
      // The first calls compile its code, so a miss there doesn't count.
      double seconds = median(mdp, asked, TIMED_SECONDS / 2);
      seconds = ofDefault > TIMED_SECONDS / 2 ? seconds : median(mdp, asked, TIMED_SECONDS / 4);
      Measure.valueOf(algorithm.name())
          .print(Double.isFinite(seconds) ? Double.toString(seconds) : "slower");
    }
  }

  /** Solves for so long, and at least once. A solve that times out counts as endless. */
  private static double median(Mdp<?, ?> mdp, Options options, double duration) {
    List<Double> times = new ArrayList<>();
    long start = System.nanoTime();
    do {
      long before = System.nanoTime();
      try {
        mdp.solve(options);
        times.add(secondsSince(before));
      } catch (NotConvergedException timedOut) {
        times.add(Double.POSITIVE_INFINITY);
      }
    } while (secondsSince(start) < duration);
    Collections.sort(times);
    return times.get((times.size() - 1) / 2);
  }

  static double secondsSince(long nanos) {
    return (System.nanoTime() - nanos) / 1e9;
  }
}
