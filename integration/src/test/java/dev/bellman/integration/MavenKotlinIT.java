package dev.bellman.integration;

import static dev.bellman.integration.OutsideProject.ROBOT_VALUE_PER_CAN;

import java.io.File;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class MavenKotlinIT {
  private static final String ROBOT = "src/main/kotlin/app/Robot.kt";

  @Test
  void theEvaluatorRunsWithoutBellmanAndAWrongProbabilityFailsTheRebuild() throws Exception {
    try (var project = OutsideProject.of("maven-kotlin", "robot-kotlin")) {
      project.edit(ROBOT, "discount = 0.9", "discount = 0.9, compilePolicy = true");
      Files.writeString(
          project.file("src/main/kotlin/app/Decide.kt"),
          "package app; fun main() = println(\"decided \" + RobotEvaluator.value(Robot.Charge.HIGH))");
      project.maven("compile").succeeded();
      String app =
          OutsideProject.path(
              project.file("target/classes"), project.repository().kotlinStdlib("2.4.21"));
      project.java("-cp", app, "app.DecideKt").printed("decided", 42 * ROBOT_VALUE_PER_CAN);
      project
          .java("-cp", app + File.pathSeparator + project.repository().runtimeJar(), "app.MainKt")
          .printed("reward", 42)
          .printed("value", 42 * ROBOT_VALUE_PER_CAN)
          .printed("steady", 3 / (1 - 0.5));

      project.edit(ROBOT, "0.2)", "0.1)");
      project.maven("compile").failedSaying("probability-sum", "step(HIGH, SEARCH)", "0.9");
    }
  }
}
