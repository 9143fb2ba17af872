package dev.bellman.examples;

import dev.bellman.export.Document;
import dev.bellman.export.Report;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** Runs every recipe, and writes a report of each. */
public final class Demo {
  private record Example(String file, String title, Function<PrintStream, Document> recipe) {}

  private static final List<Example> EXAMPLES =
      List.of(
          new Example("robot", "Recycling robot", RobotRecipe::run),
          new Example("gridworld", "Gridworld", GridworldRecipe::run),
          new Example("frozen-lake", "FrozenLake", FrozenLakeRecipe::run),
          new Example("car-rental", "Jack's car rental", CarRentalRecipe::run),
          new Example("shop", "A shop with changing prices", ShopRecipe::run),
          new Example("maintenance", "Pump maintenance", MaintenanceRecipe::run),
          new Example("maintenance-log", "Pump maintenance, from a log", MaintenanceLogRecipe::run),
          new Example("episodic-gridworld", "Episodic gridworld", EpisodicGridworldRecipe::run),
          new Example("seasonal-pricing", "Seasonal pricing", SeasonalPricingRecipe::run),
          new Example("tiger", "Tiger", TigerRecipe::run),
          new Example("warehouse", "Warehouse cart", WarehouseRecipe::run),
          new Example("spare-parts", "Spare parts with a fill-rate target", SparePartsRecipe::run),
          new Example(
              "spare-parts-study",
              "Spare parts: a frontier and a study",
              SparePartsStudyRecipe::run),
          new Example("call-admission", "Call admission", CallAdmissionRecipe::run),
          new Example(
              "loan-portfolio", "A loan portfolio's chance of a loss", LoanPortfolioRecipe::run),
          new Example("kidney-care", "Kidney care, from a spreadsheet", KidneyCareRecipe::run),
          new Example("battery", "Solve, store and serve", StoreAndServeRecipe::run),
          new Example("cliff-walking", "Cliff walking", CliffWalkingRecipe::run));

  private Demo() {}

  /** The one argument is the folder for the reports, {@code target/reports} if left out. */
  public static void main(String[] arguments) throws IOException {
    run(System.out, Path.of(arguments.length > 0 ? arguments[0] : "target/reports"));
  }

  static void run(PrintStream out, Path folder) throws IOException {
    for (Example example : EXAMPLES) {
      out.println("\n" + example.title() + "\n" + "=".repeat(example.title().length()));
      Document page = example.recipe().apply(out);
      Document report =
          page instanceof Report<?, ?> untitled ? untitled.title(example.title()) : page;
      out.println("\nReport: " + report.writeTo(folder.resolve(example.file() + ".html")).toUri());
    }
  }
}
