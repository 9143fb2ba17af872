package dev.bellman.benchmarks.harness;

import dev.bellman.benchmarks.Workload;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Checks and times Bellman and its peers, and prints the results as Markdown. The exit status is 1
 * if a value was wrong or a step failed, and 2 for bad settings. A missed target is only reported.
 */
final class Main {
  private static final String NO_PYTHON =
      "QuantEcon and SciPy are skipped: name a Python that has them with -Dpython=PATH.";

  private Main() {}

  public static void main(String[] arguments) throws InterruptedException {
    try {
      Settings settings = Settings.parse(arguments);
      boolean succeeded;
      try (PythonPeers python =
          settings.python().isPresent() ? new PythonPeers(settings.python().get()) : null) {
        succeeded = run(settings, python);
      }
      System.exit(succeeded ? 0 : 1);
    } catch (IllegalArgumentException | IOException e) {
      System.err.println(e.getMessage());
      System.exit(2);
    }
  }

  private static boolean run(Settings settings, @Nullable PythonPeers python)
      throws IOException, InterruptedException {
    String setting = machine() + "\n" + (python == null ? NO_PYTHON : python.versions());
    System.err.println(setting);
    String baseline =
        settings.baseline().isPresent() ? Baseline.classPath(settings.baseline().get()) : null;
    Results results = new Results();
    Steps steps = new Steps();
    for (Workload model : settings.models()) {
      new ModelRun(model, settings.parts(), python, baseline, results.of(model), steps).run();
    }
    if (settings.parts().contains(Part.LOOKUP)) {
      for (String query : List.of("value", "action")) {
        steps.run(query + "(s)", () -> results.lookups().put(query, Jmh.lookup(query)));
      }
    }
    System.out.print("\n# Benchmarks\n\n" + setting + "\n\n" + new Summary(results).markdown());
    System.out.println(
        steps.failed().isEmpty()
            ? "Every solver's values agreed with the reference."
            : "FAILED, for the reasons printed above: " + String.join("; ", steps.failed()));
    return steps.failed().isEmpty();
  }

  static String machine() {
    return String.format(
        Locale.ROOT,
        "%s %s, %s on %s, %d processors.",
        System.getProperty("java.vm.name"),
        System.getProperty("java.version"),
        System.getProperty("os.name"),
        System.getProperty("os.arch"),
        Runtime.getRuntime().availableProcessors());
  }
}
