package dev.bellman.integration;

import static com.google.common.truth.Truth.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.junit.jupiter.api.Test;

class ShrinkerIT {
  @Test
  void theDemoRunsAfterProGuardHasShrunkAndRenamedAllButMain() throws Exception {
    try (var project = OutsideProject.of("proguard")) {
      Files.copy(
          FileTrees.builtJar("examples/java", "bellman-examples-java", ""),
          project.file("examples.jar"));
      Files.copy(project.repository().runtimeJar(), project.file("bellman-runtime.jar"));
      Files.copy(
          FileTrees.builtJar("formats", "bellman-formats", ""),
          project.file("bellman-formats.jar"));
      Files.copy(jarOf(CsvReader.class), project.file("fastcsv.jar"));
      Files.copy(jarOf(ReadableWorkbook.class), project.file("fastexcel-reader.jar"));

      shrink(project, "@app.pro");

      String output =
          project.java("-cp", "shrunk.jar", "dev.bellman.examples.Demo", "reports").output();
      // The top rows of the two gridworlds, as Sutton and Barto print them.
      assertThat(output).containsMatch("22\\.0.*24\\.4.*22\\.0.*19\\.4.*17\\.5");
      assertThat(output).containsMatch("-14.*-20.*-22");
      assertThat(Files.readString(project.file("reports/tiger.html"))).contains("</html>");
      try (var jar = new JarFile(project.file("shrunk.jar").toFile())) {
        assertThat(jar.stream().map(JarEntry::getName).toList())
            .containsNoneOf("dev/bellman/examples/RobotMdp.class", "dev/bellman/Mdp.class");
      }
    }
  }

  @Test
  void anAppThatCallsAnEvaluatorShrinksToAFewKilobytesAndNeedsNoBellmanJar() throws Exception {
    try (var project = OutsideProject.of("proguard")) {
      Files.copy(
          FileTrees.builtJar("examples/java", "bellman-examples-java", ""),
          project.file("examples.jar"));

      shrink(project, "@evaluator.pro");

      assertThat(project.java("-cp", "shrunk.jar", "dev.bellman.examples.RetryApp").output())
          .contains("BACK_OFF costs 4.8 s, and RETRY_NOW 9.1 s");
      assertThat(Files.size(project.file("shrunk.jar"))).isLessThan(10_000);
    }
  }

  @Test
  void aPolicyOverRecordsPassesBothWaysBetweenAnObfuscatedProgramAndAPlainOne() throws Exception {
    try (var project = OutsideProject.of("maven-java", "shop-java", "proguard")) {
      project.maven("compile").succeeded();
      Files.copy(project.repository().runtimeJar(), project.file("bellman-runtime.jar"));
      Files.write(
          project.file("documented.pro"),
          Files.readAllLines(project.file("app.pro")).stream()
              .filter(rule -> rule.startsWith("-keepclassmembers") || rule.startsWith("-dontwarn"))
              .toList());
      shrink(project, "@shop.pro", "@documented.pro");
      String plain =
          OutsideProject.path(project.file("target/classes"), project.file("bellman-runtime.jar"));

      assertThat(project.java("-cp", plain, "app.Main", "plain.policy").output())
          .contains("Stock[level=0]");
      assertThat(project.java("-cp", "shrunk.jar", "app.Main", "shrunk.policy").output())
          .doesNotContain("Stock");

      // The shop orders at its last item: V(2) = 3 + V(1) / 2, V(1) = 2 + V(2) / 2, V(0) = V(1) −
      // 3.
      double value = 14.0 / 3 - 3;
      project
          .java("-cp", "shrunk.jar", "app.Main", "plain.policy")
          .printed("crates", 1)
          .printed("value", value);
      project
          .java("-cp", plain, "app.Main", "shrunk.policy")
          .printed("crates", 1)
          .printed("value", value);
    }
  }

  private static Path jarOf(Class<?> type) throws URISyntaxException {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
  }

  private static void shrink(OutsideProject project, String... rules) throws Exception {
    // Some JDKs ship no jmods, and ProGuard can't read a run-time image.
    var image = FileSystems.getFileSystem(URI.create("jrt:/"));
    FileTrees.copy(image.getPath("/modules/java.base/java"), project.file("java.base/java"));
    var command = new ArrayList<>(List.of("-XX:TieredStopAtLevel=1", "-cp"));
    command.addAll(List.of(System.getProperty("java.class.path"), "proguard.ProGuard"));
    command.addAll(List.of(rules));
    project.java(command.toArray(String[]::new));
  }
}
