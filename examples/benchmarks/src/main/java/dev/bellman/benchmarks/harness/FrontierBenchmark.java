package dev.bellman.benchmarks.harness;

import dev.bellman.Mdp;
import dev.bellman.analysis.Frontier;
import dev.bellman.benchmarks.questions.Family;
import dev.bellman.benchmarks.questions.Scenario;
import java.util.Arrays;
import java.util.Locale;

/** Times a frontier to 0.1%, in plain solves of the same model. */
public final class FrontierBenchmark {
  private static final int STATES = 100_000;
  private static final int TARGET = 40;
  private static final int PLAIN_SOLVES = 7;

  /** A quicker frontier is timed again, since much of its time went to the JIT. */
  private static final double WARM_UP_SECONDS = 4;

  private FrontierBenchmark() {}

  /** Takes the names of families that grow, such as {@code depot}. */
  public static void main(String[] families) {
    MarkdownTable table =
        new MarkdownTable(
            "Model", "Plain solve", "Frontier", "Corners", "In plain solves", "Target");
    for (String name : families) {
      Family family = Family.valueOf(name.toUpperCase(Locale.ROOT));
      add(table, name + " (" + family.group() + ")", family.scenario(STATES).model());
    }
    System.out.print(
        table.section(
            "A frontier to 0.1%",
            "The cost against the first measure, on about 100,000 states and with the default"
                + " options. A plain solve is the median of "
                + PLAIN_SOLVES
                + "."));
  }

  private static <S, A> void add(MarkdownTable table, String name, Mdp<S, A> model) {
    double[] solves = new double[PLAIN_SOLVES];
    for (int i = 0; i < PLAIN_SOLVES; i++) {
      long start = System.nanoTime();
      model.solve();
      solves[i] = Timing.secondsSince(start);
    }
    Arrays.sort(solves);
    double plain = solves[PLAIN_SOLVES / 2];
    int runs = 0;
    double seconds;
    Frontier<S, A> curve;
    do {
      long start = System.nanoTime();
      curve = Frontier.of(model).lowering(Scenario.MEASURES.get(0));
      seconds = Timing.secondsSince(start);
    } while (++runs < 2 && seconds < WARM_UP_SECONDS);
    table.add(
        name,
        Units.time(plain),
        Units.time(seconds),
        Units.count(curve.corners().size()),
        Units.count(Math.rint(seconds / plain)),
        seconds / plain <= TARGET ? "met" : "missed");
  }
}
