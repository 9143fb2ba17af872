package dev.bellman.integration;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The project {@code stall}, in Java or Kotlin, with an edit to each kind of code that its model
 * runs. Its value is takings / (1 − discount × the chance of a dry day).
 */
record Stall(OutsideProject project, List<Edit> edits, Build build, List<Path> classPath) {
  static final double FIRST_VALUE = 40 / (1 - 0.5 * 0.75);

  private static final String JAVA = "app/src/main/java/app/";
  private static final String KOTLIN = "app/src/main/kotlin/app/";

  static final List<Edit> JAVA_EDITS =
      edits(JAVA, "prices/src/main/java/prices/Prices", ".java", "Cart.CUPS *");
  static final List<Edit> KOTLIN_EDITS =
      edits(KOTLIN, "prices/src/main/kotlin/prices/Prices", ".kt", "CUPS *");

  /** A change to one file, and the value once it and the edits before it are made. */
  record Edit(String file, String from, String to, double value) {}

  interface Build {
    Run run() throws IOException, InterruptedException;
  }

  private static List<Edit> edits(String app, String prices, String ending, String takings) {
    return List.of(
        new Edit(prices + ending, "40", "50", 50 / (1 - 0.5 * 0.75)),
        new Edit(app + "Weather" + ending, "0.75", "0.5", 50 / (1 - 0.5 * 0.5)),
        new Edit(app + "Cart" + ending, "= 1", "= 3", 150 / (1 - 0.5 * 0.5)),
        new Edit(app + "Stall" + ending, takings, "2 * " + takings, 300 / (1 - 0.5 * 0.5)),
        new Edit(
            app + "Stall" + ending, "discount = 0.5", "discount = 0.8", 300 / (1 - 0.8 * 0.5)));
  }

  /** Builds, and runs the evaluator with no jar of Bellman's. */
  Run decide() throws IOException, InterruptedException {
    build.run().succeeded();
    return project.java("-cp", OutsideProject.path(classPath.toArray(Path[]::new)), "app.Decide");
  }

  /** Checks the evaluator after each edit, without a clean build between them. */
  void followsEachEdit() throws IOException, InterruptedException {
    for (Edit edit : edits) {
      project.edit(edit.file(), edit.from(), edit.to());
      decide().printed("value", edit.value());
    }
  }

  /** The classes that Maven makes, and more entries. */
  static List<Path> mavenClasses(OutsideProject project, Path... more) {
    List<Path> entries = new ArrayList<>(List.of(more));
    entries.add(project.file("app/target/classes"));
    entries.add(project.file("prices/target/classes"));
    return entries;
  }
}
