package dev.bellman.benchmarks.harness;

import dev.bellman.Mdp;
import dev.bellman.Options;
import dev.bellman.benchmarks.Workload;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Measures one model, with each peer straight after Bellman so that both meet the same machine. */
final class ModelRun {
  // The peers are judged against values ten times more exact than theirs need be.
  private static final Options REFERENCE = Options.defaults().tolerance(Workload.TOLERANCE / 10);

  private final Workload model;
  private final Set<Part> parts;
  private final @Nullable PythonPeers python;

  /** The baseline's class path. */
  private final @Nullable String baseline;

  private final Figures figures;
  private final Steps steps;
  private double[] optimal = {};
  private double[] uniform = {};

  ModelRun(
      Workload model,
      Set<Part> parts,
      @Nullable PythonPeers python,
      @Nullable String baseline,
      Figures figures,
      Steps steps) {
    this.model = model;
    this.parts = parts;
    this.python = model.group() == Workload.Group.UNDISCOUNTED ? null : python;
    this.baseline = baseline;
    this.figures = figures;
    this.steps = steps;
  }

  void run() {
    if (model.group() != Workload.Group.UNDISCOUNTED
        && !steps.run(model + ": checking the values", this::prepare)) {
      return;
    }
    // Or this JVM would collect the model while another is being timed.
    System.gc();
    if (!Collections.disjoint(
        parts, EnumSet.of(Part.SOLVE, Part.ALGORITHMS, Part.COLD, Part.RESOLVE))) {
      time();
    }
    for (Part part : parts) {
      switch (part) {
        case SOLVE -> peers();
        case EVALUATE -> evaluate();
        case BUILD ->
            warm(
                "build",
                model.group() == Workload.Group.CLASSIC,
                Measure.BUILD,
                BuildBenchmark.class,
                1);
        case HEAP -> heap();
        case RESOLVE ->
            warm("warm start", model.varies(), Measure.RESOLVE, ResolveBenchmark.class, 2);
        case SCALE -> scale();
        case ALGORITHMS, COLD, LOOKUP -> {}
      }
    }
  }

  private void prepare() throws Exception {
    Mdp<?, ?> mdp = model.build();
    optimal = Workload.values(mdp.solve(REFERENCE));
    model.check("Bellman", optimal);
    Arrays.setAll(optimal, s -> Matrices.sign(mdp) * optimal[s]);

    Matrices matrices = Matrices.of(mdp);
    figures.put(Measure.STATES, mdp.states().size());
    figures.put(Measure.TRANSITIONS, (double) matrices.transitions());
    if (python != null) {
      python.load(matrices);
      if (parts.contains(Part.EVALUATE) && model.varies()) {
        uniform = Workload.values(EvaluateBenchmark.uniform(mdp, REFERENCE));
      }
    }
  }

  private void time() {
    read("solve", figures, () -> Timing.measure(Child.CLASS_PATH, model, parts));
    if (baseline == null) {
      return;
    }
    boolean warm = parts.contains(Part.SOLVE);
    read(
        "solve on the baseline",
        figures.baseline(),
        () -> Timing.measure(baseline, model, warm ? Set.of(Part.SOLVE) : Set.of()));
    steps.run(model + ": comparing with the baseline", this::requireAgreement);
  }

  private void requireAgreement() {
    double size = figures.get(Measure.MEAN_SIZE);
    double earlier = figures.baseline().get(Measure.MEAN_SIZE);
    if (Math.abs(size - earlier) > 2 * Math.max(Workload.TOLERANCE, 1e-8 * size)) {
      throw new IllegalStateException("The mean |value| is " + size + ", but was " + earlier);
    }
  }

  private void peers() {
    if (python != null) {
      read("QuantEcon", figures, () -> python.solve(optimal));
    }
    // BURLAP needs more than a minute for any other.
    warm(
        "BURLAP",
        model == Workload.LAKE || model == Workload.RENTAL,
        Measure.BURLAP,
        BurlapBenchmark.class,
        1);
  }

  private void evaluate() {
    warm(
        "evaluate, 1 thread",
        model.varies(),
        Measure.EVALUATE_ONE_THREAD,
        EvaluateBenchmark.class,
        1);
    warm("evaluate, 2 threads", model.varies(), Measure.EVALUATE, EvaluateBenchmark.class, 2);
    if (python != null && model.varies()) {
      read("SciPy", figures, () -> python.evaluate(model, uniform));
    }
  }

  private void heap() {
    // A generated class keeps its own tables, so lake's would not be counted.
    if (model.group() != Workload.Group.UNDISCOUNTED && model != Workload.LAKE) {
      read(
          "heap",
          figures,
          () -> Footprint.measure(Child.CLASS_PATH, model, Footprint.Job.BUILT_AND_SOLVED));
      if (baseline != null) {
        read(
            "heap on the baseline",
            figures.baseline(),
            () -> Footprint.measure(baseline, model, Footprint.Job.BUILT));
      }
    }
  }

  private void scale() {
    if (model.grows()) {
      read(
          "sweep",
          figures,
          () -> Footprint.measure(Child.CLASS_PATH, model, Footprint.Job.USUAL_SIZE));
      read(
          "ten times the states",
          figures,
          () -> Footprint.measure(Child.CLASS_PATH, model, Footprint.Job.TENFOLD_SIZE));
    }
  }

  private void warm(
      String what, boolean applies, Measure measure, Class<?> benchmark, int threads) {
    if (applies) {
      steps.run(
          model + ": " + what, () -> figures.put(measure, Jmh.seconds(benchmark, model, threads)));
    }
  }

  private void read(String what, Figures into, Callable<List<String>> child) {
    steps.run(model + ": " + what, () -> child.call().forEach(into::read));
  }
}
