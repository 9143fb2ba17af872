package dev.bellman.benchmarks.harness;

import dev.bellman.BellmanOperator;
import dev.bellman.Mdp;
import dev.bellman.ValueFunction;
import dev.bellman.benchmarks.Workload;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.lang.ref.Reference;
import java.util.List;

/** Measures, in a new JVM, the heap that a model holds and the time of a sweep over it. */
final class Footprint {
  /** What to measure. */
  enum Job {
    BUILT,
    BUILT_AND_SOLVED,
    USUAL_SIZE,
    TENFOLD_SIZE
  }

  // The default collector counts whole regions and leaves some garbage in place; this one doesn't.
  private static final List<String> EXACT_HEAP =
      List.of("-XX:+UseSerialGC", "-XX:MarkSweepDeadRatio=0", "-XX:MaxRAMPercentage=50");

  private static final int SWEEPS = 8;

  private Footprint() {}

  static List<String> measure(String classPath, Workload model, Job job)
      throws IOException, InterruptedException {
    return Child.java(EXACT_HEAP, classPath, Footprint.class, model.name(), job.name());
  }

  public static void main(String[] arguments) {
    Workload model = Workload.valueOf(arguments[0]);
    Job job = Job.valueOf(arguments[1]);
    boolean tenfold = job == Job.TENFOLD_SIZE;
    // A first use loads classes and links records' methods, whose objects no model holds.
    Workload.LAKE.build().solve();
    if (job == Job.BUILT || job == Job.BUILT_AND_SOLVED) {
      model.build();
    }
    liveBytes();
    double empty = liveBytes();
    Mdp<?, ?> mdp = tenfold ? model.variant(10, 1).build() : model.build();
    try {
      (tenfold ? Measure.TENFOLD_HEAP : Measure.HEAP).print(liveBytes() - empty);
      switch (job) {
        case BUILT -> {}
        case BUILT_AND_SOLVED -> {
          mdp.solve(Subject.options(2));
          Measure.HEAP_AFTER_SOLVE.print(liveBytes() - empty);
        }
        case USUAL_SIZE -> Measure.SWEEP.print(secondsPerSweep(mdp));
        case TENFOLD_SIZE -> {
          Measure.TENFOLD_STATES.print(mdp.states().size());
          Measure.TENFOLD_SWEEP.print(secondsPerSweep(mdp));
        }
      }
    } finally {
      Reference.reachabilityFence(mdp);
    }
  }

  private static double liveBytes() {
    System.gc();
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getType() == MemoryType.HEAP)
        .mapToDouble(pool -> (double) pool.getCollectionUsage().getUsed())
        .sum();
  }

  /** The best of three trials. Taking a short run from a long one leaves only the sweeps. */
  private static <S> double secondsPerSweep(Mdp<S, ?> mdp) {
    BellmanOperator<ValueFunction<S>> operator = mdp.optimalityOperator();
    ValueFunction<S> start = operator.iterate(state -> 0, 2);
    double shortRun = Double.POSITIVE_INFINITY;
    double longRun = Double.POSITIVE_INFINITY;
    for (int trial = 0; trial < 3; trial++) {
      shortRun = Math.min(shortRun, seconds(operator, start, 1));
      longRun = Math.min(longRun, seconds(operator, start, 1 + SWEEPS));
    }
    return (longRun - shortRun) / SWEEPS;
  }

  private static <F> double seconds(BellmanOperator<F> operator, F start, int sweeps) {
    long before = System.nanoTime();
    operator.iterate(start, sweeps);
    return (System.nanoTime() - before) / 1e9;
  }
}
