package dev.bellman.examples;

import static dev.bellman.examples.SparePartsMdp.FILL_RATE;
import static dev.bellman.examples.SparePartsMdp.FREIGHT;
import static dev.bellman.examples.SparePartsMdp.HOLDING;

import dev.bellman.ConstrainedLongRunSolution;
import dev.bellman.LongRun;
import dev.bellman.analysis.Frontier;
import dev.bellman.analysis.Study;
import dev.bellman.analysis.Tornado;
import dev.bellman.examples.SpareParts.Stock;
import dev.bellman.export.Report;
import java.io.PrintStream;

/** Asks what each fill rate costs, and whether the target or a price matters more. */
final class SparePartsStudyRecipe {
  private SparePartsStudyRecipe() {}

  static Report<?, ?> run(PrintStream out) {
    LongRun<Stock, Integer> depot = SparePartsMdp.create();

    Frontier<Stock, Integer> curve = Frontier.of(depot).raising(FILL_RATE);
    out.println("The least cost of a week, for a fill rate of");
    for (int percent : new int[] {90, 95, 99}) {
      out.println(percent + "%  " + curve.at(percent / 100.0));
    }

    Tornado tornado = study(depot).tornado();
    out.println("\n" + tornado);
    return Report.of(curve).add(tornado);
  }

  static Study<ConstrainedLongRunSolution<Stock, Integer>> study(LongRun<Stock, Integer> depot) {
    return Study.of(
            in ->
                depot
                    .withWeight(HOLDING, in.get("holding cost"))
                    .withWeight(FREIGHT, in.get("freight") / 20) // The model charges 20.
                    .atLeast(FILL_RATE, in.get("target"))
                    .solve())
        .input("holding cost", 1, 0.8, 1.3)
        .input("freight", 20, 15, 30)
        .input("target", 0.95, 0.9, 0.99);
  }
}
