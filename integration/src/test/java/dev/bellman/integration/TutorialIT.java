package dev.bellman.integration;

import static com.google.common.truth.Truth.assertThat;

import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/** Follows the tutorial and the README's opening. Their figures are from solving every policy. */
class TutorialIT {
  private static final String BEANS = "src/main/java/cafe/Beans.java";

  @Test
  void theModelsBuildShipAndBreakAsThePagesSay() throws Exception {
    try (var project = OutsideProject.of("tutorial", "pump")) {
      project.maven("package").succeeded();
      String jar = "target/cafe-1.0.jar";
      assertThat(project.java("-cp", jar, "cafe.Main", "1").output()).contains("Order FOUR");
      assertThat(Files.readString(project.file("target/beans.html"))).contains("Shelf[sacks=1]");
      assertThat(project.java("-cp", jar, "app.Main").output()).contains("REPLACE");
      String withRuntime =
          OutsideProject.path(project.file(jar), project.repository().runtimeJar());
      assertThat(project.java("-cp", withRuntime, "app.Study").output())
          .contains("REPLACE 9580 27119");

      project.edit(BEANS, "stock), 0.2)", "stock), 0.1)");
      project.edit("src/main/java/app/Pump.java", "WORN, 0.2", "WORN, 0.1");
      Run broken = project.maven("compile");
      broken.failedSaying("day(Shelf[sacks=0], NONE) adds up to 0.9, not 1");
      broken.failedSaying("week(GOOD, RUN) adds up to 0.9, not 1: GOOD 0.8, WORN 0.1");
    }
  }
}
