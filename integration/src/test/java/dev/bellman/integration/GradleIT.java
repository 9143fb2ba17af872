package dev.bellman.integration;

import static com.google.common.truth.Truth.assertThat;
import static dev.bellman.integration.OutsideProject.ROBOT_VALUE_PER_CAN;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarFile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class GradleIT {
  private static final String KOTLIN_STALL = "app/src/main/kotlin/app/";

  @AfterAll
  static void stopTheDaemon() throws Exception {
    try (var project = OutsideProject.of("gradle-java")) {
      project.gradle("--stop");
    }
  }

  @Test
  void thePluginForJavaRunsAGoodModelAndRefusesABrokenOne() throws Exception {
    try (var project = OutsideProject.of("gradle-java", "robot-java")) {
      project.gradle("run").succeeded().printed("value", 2 * ROBOT_VALUE_PER_CAN);

      project.edit("src/main/java/app/Robot.java", "0.2)", "0.1)");
      Run broken = project.gradle("run");
      broken.failedSaying("Robot.java", "probability-sum", "step(HIGH, SEARCH)");
      assertThat(broken.output()).contains("Reusing configuration cache");
    }
  }

  @Test
  void thePluginForKotlinChecksWhatChangedAndPointsAtTheFunction() throws Exception {
    try (var project = OutsideProject.of("gradle-kotlin", "robot-kotlin")) {
      project.gradle("run", "jar").succeeded().printed("value", 42 * ROBOT_VALUE_PER_CAN);
      try (var jar = new JarFile(project.file("build/libs/app.jar").toFile())) {
        assertThat(jar.stream().filter(entry -> entry.getName().endsWith(".pending"))).isEmpty();
      }

      String unchanged = project.gradle("run", "jar").succeeded().output();
      assertThat(unchanged).contains("Reusing configuration cache");
      assertThat(unchanged).contains(":compileJava UP-TO-DATE");

      project.edit("src/main/kotlin/app/Robot.kt", "0.2)", "0.1)");
      for (String task : List.of("compileKotlin", "checkModels")) {
        project
            .gradle(task)
            .failedSaying("file://", "Robot.kt:23:1", "probability-sum", "step(HIGH, SEARCH)");
      }
    }
  }

  @Test
  void groovyBuildMayHaveVariablesInItsCompilerArguments() throws Exception {
    try (var project = OutsideProject.of("gradle-groovy", "robot-kotlin")) {
      assertThat(project.gradle("classes").succeeded().output()).doesNotContain("warning");
    }
  }

  @Test
  void errorInAMovedCheckoutLinksToTheNewPlace() throws Exception {
    try (var project = OutsideProject.of("gradle-kotlin", "robot-kotlin")) {
      project.edit("src/main/kotlin/app/Robot.kt", "0.2)", "0.1)");
      project.gradle("classes").failedSaying("/project/src/main/kotlin/app/Robot.kt:23:1");

      Path moved = Files.move(project.directory(), project.directory().resolveSibling("moved"));

      new OutsideProject(moved, project.repository())
          .gradle("classes")
          .failedSaying("/moved/src/main/kotlin/app/Robot.kt:23:1", "probability-sum");
    }
  }

  @Test
  void javaEvaluatorFollowsEachEditWithTheBuildCacheOn() throws Exception {
    try (var project = OutsideProject.of("stall", "stall-plugin")) {
      Stall stall = stall(project, Stall.JAVA_EDITS);
      stall.decide().printed("value", Stall.FIRST_VALUE);
      stall.followsEachEdit();
      comesFromTheCacheOnceTheEditsAreUndone(stall);
    }
  }

  @Test
  void evaluatorUnderKspFollowsEachEditWithTheBuildCacheOn() throws Exception {
    try (var project = OutsideProject.of("stall-kotlin")) {
      Stall stall = stall(project, Stall.KOTLIN_EDITS);
      assertThat(stall.decide().printed("value", Stall.FIRST_VALUE).output())
          .contains("action Shout");
      stall.followsEachEdit();
      comesFromTheCacheOnceTheEditsAreUndone(stall);

      project.edit(KOTLIN_STALL + "Day.kt", "max = 1", "max = 2");
      project.edit(KOTLIN_STALL + "Decide.kt", "tills = 1", "tills = 2");
      stall.decide().printed("value", 2 * Stall.FIRST_VALUE);
    }
  }

  @Test
  void moduleThatShipsNoRuntimeGivesItsUsersNoneAndRefusesAnEvaluatorThatNeedsIt()
      throws Exception {
    try (var project = OutsideProject.of("stall-kotlin")) {
      assertThat(dependencies(project, "runtimeClasspath")).doesNotContain("bellman-runtime");
      assertThat(dependencies(project, "api")).doesNotContain("bellman-runtime");
      assertThat(dependencies(project, "testRuntimeClasspath")).contains("bellman-runtime");

      project.edit(
          "app/build.gradle.kts",
          "bellman {",
          "tasks.compileJava { options.compilerArgs.add(\"-Abellman.run=false\") }\nbellman {");
      project.gradle("classes").failedSaying("error", "Stall.kt", "evaluator-needs-runtime");
    }
  }

  @Test
  void evaluatorUnderKaptFollowsEachEditAndABrokenModelIsRefused() throws Exception {
    try (var project = OutsideProject.of("stall-kotlin", "stall-kapt")) {
      Stall stall = stall(project, Stall.KOTLIN_EDITS);
      assertThat(stall.decide().printed("value", Stall.FIRST_VALUE).output())
          .contains("action Shout");
      stall.followsEachEdit();

      project.edit(KOTLIN_STALL + "Weather.kt", "0.5", "1.5");
      project.gradle("classes").failedSaying("[bellman:", "Stall", "step");
    }
  }

  @Test
  void sourceSetWithoutAModelIsNotCompiledAgainForAnEditedBody() throws Exception {
    try (var project = OutsideProject.of("stall", "stall-plugin")) {
      Path test = Files.createDirectories(project.file("app/src/test/java")).resolve("Plain.java");
      Files.writeString(test, "class Plain {}");
      project.gradle("testClasses").succeeded();

      project.edit("prices/src/main/java/prices/Prices.java", "40", "50");

      assertThat(project.gradle("testClasses").succeeded().output())
          .contains(":app:compileTestJava UP-TO-DATE");
    }
  }

  @Test
  void withoutThePluginAnEvaluatorThatUsesAnotherProjectSolvesWhenItRuns() throws Exception {
    try (var project = OutsideProject.of("stall")) {
      var stall = stall(project, Stall.JAVA_EDITS.subList(0, 1), project.repository().runtimeJar());
      assertThat(project.gradle("classes").succeeded().output())
          .containsMatch("evaluator-needs-runtime.*Gradle plugin");
      stall.followsEachEdit();

      project.edit("app/src/main/java/app/Weather.java", "1 - dry()", "0.5");
      project.gradle("classes").failedSaying("probability-sum", "step(OPEN, SELL)");
    }
  }

  private static String dependencies(OutsideProject project, String configuration)
      throws Exception {
    return project
        .gradle(":app:dependencies", "--configuration", configuration)
        .succeeded()
        .output();
  }

  private static void comesFromTheCacheOnceTheEditsAreUndone(Stall stall) throws Exception {
    for (Stall.Edit edit : stall.edits()) {
      stall.project().edit(edit.file(), edit.to(), edit.from());
    }
    assertThat(stall.build().run().succeeded().output()).contains(":app:compileJava FROM-CACHE");
    stall.decide().printed("value", Stall.FIRST_VALUE);
  }

  private static Stall stall(OutsideProject project, List<Stall.Edit> edits, Path... more) {
    List<Path> classPath = new ArrayList<>(List.of(more));
    classPath.add(project.repository().kotlinStdlib("2.4.21"));
    for (String module : List.of("app", "prices")) {
      classPath.add(project.file(module + "/build/classes/java/main"));
      classPath.add(project.file(module + "/build/classes/kotlin/main"));
    }
    return new Stall(project, edits, () -> project.gradle("--build-cache", "classes"), classPath);
  }
}
