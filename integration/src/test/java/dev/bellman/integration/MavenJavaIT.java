package dev.bellman.integration;

import static com.google.common.truth.Truth.assertThat;
import static dev.bellman.integration.OutsideProject.ROBOT_VALUE_PER_CAN;
import static dev.bellman.integration.OutsideProject.STALL_VALUE_PER_PRICE;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class MavenJavaIT {
  private static final String ROBOT = "src/main/java/app/Robot.java";

  @Test
  void theDocumentedSetUpRunsAGoodModelAndRefusesABrokenOne() throws Exception {
    try (var project = OutsideProject.of("maven-java", "robot-java")) {
      assertThat(project.maven("compile").succeeded().output()).doesNotContain("[WARNING]");
      Run run = project.runMain(project.file("target/classes"));
      assertThat(run.printed("value", 2 * ROBOT_VALUE_PER_CAN).output())
          .contains("when low: RECHARGE");

      project.edit(ROBOT, "0.2)", "0.1)");
      project
          .maven("compile")
          .failedSaying("Robot.java", "probability-sum", "step(HIGH, SEARCH)", "0.9");
    }
  }

  @Test
  void anEvaluatorRunsWithNoBellmanJarOnTheClassPath() throws Exception {
    try (var project = OutsideProject.of("maven-java")) {
      Path sources = Path.of("src/main/java/dev/bellman/examples");
      Files.createDirectories(project.directory().resolve(sources));
      for (String name : List.of("Retry.java", "RetryApp.java")) {
        Path source = sources.resolve(name);
        Files.copy(
            FileTrees.CHECKOUT.resolve("examples/java").resolve(source),
            project.directory().resolve(source));
      }
      project.edit("pom.xml", "</dependency>", "<scope>provided</scope></dependency>");

      assertThat(project.maven("compile").succeeded().output()).doesNotContain("[WARNING]");

      assertThat(project.java("-cp", "target/classes", "dev.bellman.examples.RetryApp").output())
          .contains("BACK_OFF costs 4.8 s, and RETRY_NOW 9.1 s");
    }
  }

  @Test
  void aModularApplicationIsCheckedAndRunsFromAJlinkImageWithoutKotlin() throws Exception {
    try (var project = OutsideProject.of("maven-java", "robot-java", "robot-module")) {
      project.maven("compile").succeeded();
      String modules =
          OutsideProject.path(project.repository().runtimeJar(), project.file("target/classes"));
      project
          .run(
              OutsideProject.jdkTool("jlink"),
              "-p",
              modules,
              "--add-modules",
              "app",
              "--output",
              "image")
          .succeeded();

      String java = project.file("image/bin/java").toString();
      project.run(java, "-m", "app/app.Main").succeeded().printed("value", 2 * ROBOT_VALUE_PER_CAN);
      assertThat(project.run(java, "--list-modules").output().lines().map(m -> m.split("@")[0]))
          .containsExactly("app", "dev.bellman", "java.base");

      project.edit(ROBOT, "0.2)", "0.1)");
      project.maven("compile").failedSaying("probability-sum", "step(HIGH, SEARCH)");
    }
  }

  @Test
  void resultsFollowADependencyThatChangedAfterTheModelWasCompiled() throws Exception {
    try (var project = OutsideProject.of("stall")) {
      Path[] classes = {project.file("app/target/classes"), project.file("prices/target/classes")};
      project.maven("compile").succeeded();
      project.runMain(classes).printed("value", 40 * STALL_VALUE_PER_PRICE);

      project.edit("prices/src/main/java/prices/Prices.java", "40", "50");
      project.maven("compile", "--projects", "prices").succeeded();
      project.runMain(classes).printed("value", 50 * STALL_VALUE_PER_PRICE);
    }
  }
}
