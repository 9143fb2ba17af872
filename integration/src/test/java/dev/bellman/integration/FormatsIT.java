package dev.bellman.integration;

import static dev.bellman.integration.OutsideProject.ROBOT_VALUE_PER_CAN;

import java.io.File;
import org.junit.jupiter.api.Test;

class FormatsIT {
  @Test
  void oneDependencyReadsASpreadsheetOnTheClassPathAndTheModulePath() throws Exception {
    try (var project = OutsideProject.of("maven-formats")) {
      project.maven("compile", "dependency:copy-dependencies").succeeded();
      String modules = "target/classes" + File.pathSeparator + "target/dependency";

      for (Run run :
          new Run[] {
            project.java("-cp", modules + "/*", "app.Main"),
            project.java("-p", modules, "-m", "app/app.Main")
          }) {
        run.printed("value", 2 * ROBOT_VALUE_PER_CAN)
            .printed("sheet", 2 * ROBOT_VALUE_PER_CAN)
            .printed("again", 2 * ROBOT_VALUE_PER_CAN);
      }
    }
  }
}
