package dev.bellman.integration;

import static com.google.common.truth.Truth.assertThat;
import static dev.bellman.integration.FileTrees.builtJar;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.w3c.dom.NodeList;

class InstalledJarsIT {
  private static final String RUNTIME = "bellman-runtime";
  private static final String PROCESSOR = "bellman-processor";

  @AutoClose private final OutsideProject project = OutsideProject.of("maven-java");
  private final LocalRepository repository = project.repository();

  InstalledJarsIT() throws IOException {}

  @Test
  void theRuntimeBringsNothingAndTheProcessorOnlyTheRuntime() throws Exception {
    assertThat(requiredDependencies(RUNTIME)).isEmpty();
    assertThat(requiredDependencies(PROCESSOR)).containsExactly(RUNTIME);
  }

  @Test
  void theProcessorsLibrariesAreRelocated() throws IOException {
    var classes =
        entries(repository.bellman(PROCESSOR, ".jar")).stream()
            .filter(name -> name.endsWith(".class"))
            .toList();
    assertThat(classes).contains("dev/bellman/processor/shaded/javapoet/JavaFile.class");
    assertThat(classes.stream().filter(name -> !name.startsWith("dev/bellman/processor/")))
        .isEmpty();
  }

  @Test
  void theGuardIsOnlyWhereShrinkersDoNotLook() throws IOException {
    var guard = entries(repository.runtimeJar()).stream().filter(name -> name.contains("/guard/"));

    assertThat(guard.map(name -> name.replaceFirst("dev/bellman.*", "")).distinct())
        .containsExactly("META-INF/versions/17/");
  }

  @Test
  void sourcesAndJavadocComeWithBothJars() throws IOException {
    assertThat(entries(builtJar("runtime", "bellman-runtime", "-sources")))
        .containsAtLeast("dev/bellman/Mdp.java", "dev/bellman/MdpScope.kt");
    assertThat(entries(builtJar("runtime", "bellman-runtime", "-javadoc")))
        .contains("dev.bellman/dev/bellman/Mdp.html");
    assertThat(entries(builtJar("processor", "bellman-processor", "-sources")))
        .contains("dev/bellman/processor/BellmanProcessor.java");
    assertThat(entries(builtJar("processor", "bellman-processor", "-javadoc")))
        .contains("dev/bellman/processor/BellmanProcessor.html");
  }

  private List<String> requiredDependencies(String artifact) throws Exception {
    var pom =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(repository.bellman(artifact, ".pom").toFile());
    String query =
        "/project/dependencies/dependency[not(optional='true' or scope='test' or scope='provided')]/artifactId";
    var found =
        (NodeList)
            XPathFactory.newInstance().newXPath().evaluate(query, pom, XPathConstants.NODESET);
    return IntStream.range(0, found.getLength())
        .mapToObj(i -> found.item(i).getTextContent())
        .toList();
  }

  private static List<String> entries(Path file) throws IOException {
    try (var jar = new JarFile(file.toFile())) {
      return jar.stream().map(JarEntry::getName).toList();
    }
  }
}
