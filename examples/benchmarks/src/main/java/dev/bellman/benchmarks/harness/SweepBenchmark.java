package dev.bellman.benchmarks.harness;

import dev.bellman.Mdp;
import dev.bellman.Solution;
import dev.bellman.analysis.Study;
import dev.bellman.analysis.Sweep;
import dev.bellman.benchmarks.questions.Family;
import dev.bellman.benchmarks.questions.PricedScenario;
import java.util.Arrays;
import java.util.Locale;

/** Times a sweep of 100 prices through {@code withWeight}, in plain solves of the same model. */
public final class SweepBenchmark {
  private static final int STATES = 100_000;
  private static final int PRICES = 100;
  private static final int TARGET = 30;
  private static final int PLAIN_SOLVES = 5;

  private SweepBenchmark() {}

  /** Takes the names of families that grow, such as {@code depot}. */
  public static void main(String[] families) {
    MarkdownTable table =
        new MarkdownTable("Model", "States", "Plain solve", "Sweep", "In plain solves", "Target");
    for (String name : families) {
      add(table, name, PricedScenario.model(Family.valueOf(name.toUpperCase(Locale.ROOT)), STATES));
    }
    System.out.print(
        table.section(
            "A sweep of " + PRICES + " prices",
            "The base price makes the priced part a quarter of the other costs, under the policy"
                + " that ignores it. The sweep goes from half of that price to one and a half"
                + " times it. A plain solve is the median of "
                + PLAIN_SOLVES
                + " over that range, without the build. Both use all cores."));
  }

  private static <S, A> void add(MarkdownTable table, String name, Mdp<S, A> model) {
    Solution<S, A> free = model.withWeight(PricedScenario.PART, 0).solve();
    double used = model.evaluate(free.policy()).measure(PricedScenario.PART).expectedReturn();
    double base = Math.abs(free.expectedReturn() / used) / 4;
    Study<Solution<S, A>> study =
        Study.of(in -> in.solve(model.withWeight(PricedScenario.PART, in.get("price"))))
            .input("price", base, base / 2, 1.5 * base)
            .parallel();
    Sweep<Solution<S, A>> warmUp = study.sweep("price", PLAIN_SOLVES);
    double[] seconds = new double[PLAIN_SOLVES];
    for (int i = 0; i < PLAIN_SOLVES; i++) {
      Mdp<S, A> priced = model.withWeight(PricedScenario.PART, warmUp.inputs("price")[i]);
      long start = System.nanoTime();
      Solution<S, A> plain = priced.solve();
      seconds[i] = Timing.secondsSince(start);
      double swept = warmUp.values(warmUp.figures().get(0))[i];
      if (!(Math.abs(plain.expectedReturn() - swept) <= 1e-6 + plain.errorBound())) {
        throw new IllegalStateException(
            name + ": the sweep gives " + swept + ", not " + plain.expectedReturn());
      }
    }
    Arrays.sort(seconds);
    long start = System.nanoTime();
    Sweep<Solution<S, A>> sweep = study.sweep("price", PRICES);
    double whole = Timing.secondsSince(start);
    if (!sweep.failures().isEmpty()) {
      throw new IllegalStateException(name + ": no result " + sweep.failures().get(0));
    }
    double solves = whole / seconds[PLAIN_SOLVES / 2];
    table.add(
        name,
        Units.count(model.states().size()),
        Units.time(seconds[PLAIN_SOLVES / 2]),
        Units.time(whole),
        Units.count(Math.rint(solves)),
        solves <= TARGET ? "met" : "missed");
  }
}
