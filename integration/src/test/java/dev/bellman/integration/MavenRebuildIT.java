package dev.bellman.integration;

import static com.google.common.truth.Truth.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** An evaluator that Maven builds is never out of date. */
class MavenRebuildIT {
  @Test
  void javaEvaluatorFollowsEachEdit() throws Exception {
    try (var project = OutsideProject.of("stall")) {
      var stall =
          new Stall(
              project,
              Stall.JAVA_EDITS,
              () -> project.maven("compile"),
              Stall.mavenClasses(project));
      stall.decide().printed("value", Stall.FIRST_VALUE);
      stall.followsEachEdit();

      project.edit("prices/src/main/java/prices/Prices.java", "50", "60");
      project.maven("compile", "--projects", "prices").succeeded();
      stall.decide().printed("value", 360 / (1 - 0.8 * 0.5));
    }
  }

  @Test
  void evaluatorWhoseModelReadsAResourceSolvesWhenItRuns() throws Exception {
    try (var project = OutsideProject.of("stall")) {
      Path resources = Files.createDirectories(project.file("app/src/main/resources"));
      Files.writeString(resources.resolve("cups"), "1");
      project.edit(
          "app/src/main/java/app/Stall.java",
          "Cart.CUPS",
          "new java.util.Scanner(Stall.class.getResourceAsStream(\"/cups\")).nextInt()");
      assertThat(project.maven("compile").succeeded().output())
          .containsMatch("evaluator-needs-runtime.*reads cups");

      new Stall(
              project,
              List.of(
                  new Stall.Edit("app/src/main/resources/cups", "1", "2", 2 * Stall.FIRST_VALUE)),
              () -> project.maven("compile"),
              Stall.mavenClasses(project, project.repository().runtimeJar()))
          .followsEachEdit();
    }
  }

  @Test
  @Tag("slow")
  void kotlinEvaluatorFollowsEachEdit() throws Exception {
    try (var project = OutsideProject.of("stall-kotlin")) {
      var stall =
          new Stall(
              project,
              Stall.KOTLIN_EDITS,
              () -> project.maven("compile"),
              Stall.mavenClasses(project, project.repository().kotlinStdlib("2.4.21")));
      assertThat(stall.decide().printed("value", Stall.FIRST_VALUE).output())
          .contains("action Shout");
      stall.followsEachEdit();
    }
  }
}
