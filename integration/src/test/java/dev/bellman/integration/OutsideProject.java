package dev.bellman.integration;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A user's project in a temporary directory, which knows Bellman only as installed jars. */
record OutsideProject(Path directory, LocalRepository repository) implements AutoCloseable {
  /** The robot searches when HIGH and recharges when LOW: V = r + 0.9 (0.8 V + 0.2 × 0.9 V). */
  static final double ROBOT_VALUE_PER_CAN = 1 / (1 - 0.72 - 0.162);

  /** V = price + 0.5 × 0.75 V. */
  static final double STALL_VALUE_PER_PRICE = 1 / (1 - 0.375);

  private static final boolean WINDOWS = File.separatorChar == '\\';

  /** Lays the named directories of {@code projects/} over each other. */
  static OutsideProject of(String... parts) throws IOException {
    Path home = Files.createTempDirectory("bellman-outside");
    for (String part : parts) {
      FileTrees.copy(Path.of("projects", part), home.resolve("project"));
    }
    return new OutsideProject(
        home.resolve("project"), LocalRepository.withBellman(home.resolve("repository")));
  }

  Path file(String name) {
    return directory.resolve(name);
  }

  void edit(String name, String from, String to) throws IOException {
    String text = Files.readString(file(name));
    assertThat(text).contains(from);
    Files.writeString(file(name), text.replace(from, to));
  }

  Run maven(String... arguments) throws IOException, InterruptedException {
    Path mvn = Path.of(System.getProperty("maven.home"), "bin", WINDOWS ? "mvn.cmd" : "mvn");
    var command = new ArrayList<>(List.of(mvn.toString(), "-B", "-ntp", repository.flag()));
    command.add("-Dkotlin.compiler.daemon=false");
    Path settings = Path.of(System.getProperty("users.settings"));
    if (Files.isRegularFile(settings)) {
      command.addAll(List.of("--settings", settings.toString()));
    }
    command.addAll(List.of(arguments));
    return Run.of(directory, command);
  }

  Run gradle(String... arguments) throws IOException, InterruptedException {
    var command =
        new ArrayList<>(
            List.of(
                System.getProperty("gradle"),
                // A daemon of the tests' own, so that stopping it stops no other.
                "-Dorg.gradle.daemon.registry.base=" + Path.of("target/daemons").toAbsolutePath(),
                "-Dorg.gradle.daemon.idletimeout=120000",
                "--console=plain",
                "--configuration-cache",
                "-Dorg.gradle.jvmargs=-Xmx2g -XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
                "-Pkotlin.compiler.execution.strategy=in-process",
                repository.flag()));
    command.addAll(List.of(arguments));
    return Run.of(directory, command);
  }

  /** Runs {@code app.Main} on Bellman's runtime jar and the given entries. */
  Run runMain(Path... classPath) throws IOException, InterruptedException {
    return java("-cp", repository.runtimeJar() + File.pathSeparator + path(classPath), "app.Main");
  }

  Run java(String... arguments) throws IOException, InterruptedException {
    return run(Stream.concat(Stream.of(jdkTool("java")), Stream.of(arguments))
            .toArray(String[]::new))
        .succeeded();
  }

  Run run(String... command) throws IOException, InterruptedException {
    return Run.of(directory, List.of(command));
  }

  static String jdkTool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }

  static String path(Path... entries) {
    return Stream.of(entries).map(Path::toString).collect(joining(File.pathSeparator));
  }

  @Override
  public void close() throws IOException {
    FileTrees.delete(directory.getParent());
  }
}
