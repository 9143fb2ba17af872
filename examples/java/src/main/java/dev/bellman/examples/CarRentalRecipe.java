package dev.bellman.examples;

import dev.bellman.ConsoleProgressBar;
import dev.bellman.Mdp;
import dev.bellman.PolicyComparison;
import dev.bellman.Solution;
import dev.bellman.examples.CarRental.Cars;
import dev.bellman.export.Report;
import dev.bellman.export.TextGrid;
import java.io.PrintStream;

/** Solves a model with two million transitions, and prices the habit of doing nothing. */
final class CarRentalRecipe {
  private CarRentalRecipe() {}

  static Report<?, ?> run(PrintStream out) {
    Mdp<Cars, Integer> mdp = CarRentalMdp.create(ConsoleProgressBar.create());
    Solution<Cars, Integer> best = mdp.solve();
    var idleness = PolicyComparison.of(mdp.evaluate(CarRentalMdp.stayHome()), best);

    out.println("Cars to drive from the first lot to the second:\n" + TextGrid.of(best).actions());
    out.println("\nIf Jack never moves a car, the worst case is this:");
    out.println(idleness.describe(idleness.worst().orElseThrow()) + ".");
    return Report.of(best).compare(idleness);
  }
}
