package dev.bellman.integration;

import static com.google.common.truth.Truth.assertThat;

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
