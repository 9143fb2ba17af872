import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Times Gradle after an edit to a function of a Kotlin model: without Bellman's plugin and KSP, and
 * with the jars of each given Maven repository. Each build has a warm daemon of its own, and the
 * builds take turns. Run it from the checkout:
 *
 * <pre>java integration/benchmarks/KotlinEdit.java GRADLE REPOSITORY...</pre>
 *
 * <p>With {@code -DcompilePolicy=true} before the file's name, the model asks for an evaluator.
 */
final class KotlinEdit {
  private static final int WARM_UP_EDITS = Integer.getInteger("warmUp", 8);
  private static final int TIMED_EDITS = Integer.getInteger("edits", 11);
  private static final String MODEL = "src/main/kotlin/app/Robot.kt";
  private static final String WHOLE = "whole build";
  private static final List<String> TASKS =
      List.of(":kspKotlin", ":compileKotlin", ":compileJava", ":checkModels");
  private static final Pattern TASK_TIME =
      Pattern.compile("<td[^>]*>(:\\w+)</td>\\s*<td[^>]*>([\\d.]+)s</td>");

  private final String name;
  private final String gradle;
  private final Path repository;
  private final Path directory = Files.createTempDirectory("bellman-edit");
  private final Map<String, List<Double>> seconds = new TreeMap<>();

  private KotlinEdit(String name, String gradle, Path repository) throws IOException {
    this.name = name;
    this.gradle = gradle;
    this.repository = repository.toAbsolutePath();
    copy(Path.of("integration/projects/gradle-kotlin"));
    copy(Path.of("integration/projects/robot-kotlin"));
    if (Boolean.getBoolean("compilePolicy")) {
      edit(MODEL, "discount = 0.9", "$0, compilePolicy = true");
    }
  }

  public static void main(String[] args) throws Exception {
    List<KotlinEdit> builds = new ArrayList<>();
    builds.add(new KotlinEdit("without Bellman", args[0], Path.of(args[1])).withoutBellman());
    for (String repository : List.of(args).subList(1, args.length)) {
      builds.add(new KotlinEdit(repository, args[0], Path.of(repository)));
    }
    try {
      for (int edit = -WARM_UP_EDITS; edit < TIMED_EDITS; edit++) {
        for (KotlinEdit build : builds) {
          build.rebuild(edit);
        }
      }
    } finally {
      for (KotlinEdit build : builds) {
        build.gradle("--stop");
        delete(build.directory);
      }
    }
    System.out.println("Medians of " + TIMED_EDITS + " edits, in seconds");
    for (KotlinEdit build : builds) {
      build.print(builds.get(0).median(WHOLE));
    }
  }

  /** The same sources on the runtime alone, but for the lines that need a generated class. */
  private KotlinEdit withoutBellman() throws IOException {
    edit("build.gradle.kts", "(?m)^.*(id\\(|-Abellman).*$", "");
    edit(
        "build.gradle.kts",
        "\\z",
        "dependencies { implementation(\"dev.bellman:bellman-runtime:0.1.0-SNAPSHOT\") }");
    edit("src/main/kotlin/app/Main.kt", "(?m)^.*\\brobot\\b.*$", "");
    return this;
  }

  private void rebuild(int edit) throws IOException, InterruptedException {
    edit(MODEL, "\\d+\\.0 else", (100 + edit) + ".0 else");
    Path reports = Files.createDirectories(directory.resolve("build/reports/profile"));
    delete(reports);
    long start = System.nanoTime();
    gradle("classes", "--profile", "--configuration-cache");
    if (edit >= 0) {
      record(WHOLE, (System.nanoTime() - start) / 1e9);
      try (var pages = Files.newDirectoryStream(reports, "*.html")) {
        TASK_TIME
            .matcher(Files.readString(pages.iterator().next()))
            .results()
            .forEach(task -> record(task.group(1), Double.parseDouble(task.group(2))));
      }
    }
  }

  private void record(String what, double time) {
    seconds.computeIfAbsent(what, any -> new ArrayList<>()).add(time);
  }

  private double median(String what) {
    List<Double> sorted = seconds.getOrDefault(what, List.of(0.0)).stream().sorted().toList();
    return sorted.get(sorted.size() / 2);
  }

  private void print(double withoutBellman) {
    System.out.printf(
        "%s%n  %-15s %.3f, of which %.3f added%n",
        name, WHOLE, median(WHOLE), median(WHOLE) - withoutBellman);
    TASKS.forEach(task -> System.out.printf("  %-15s %.3f%n", task, median(task)));
  }

  private void gradle(String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(gradle);
    command.add("-Dmaven.repo.local=" + repository);
    command.add("-Dorg.gradle.daemon.registry.base=" + directory.resolve("daemons"));
    command.add("-Dorg.gradle.jvmargs=-Xmx1500m");
    command.addAll(List.of(arguments));
    Process process =
        new ProcessBuilder(command).directory(directory.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new IllegalStateException(name + " failed:\n" + output);
    }
  }

  private void edit(String file, String pattern, String replacement) throws IOException {
    Path path = directory.resolve(file);
    Files.writeString(path, Files.readString(path).replaceAll(pattern, replacement));
  }

  private void copy(Path project) throws IOException {
    try (Stream<Path> tree = Files.walk(project)) {
      for (Path file : tree.filter(Files::isRegularFile).toList()) {
        Path target = directory.resolve(project.relativize(file));
        Files.createDirectories(target.getParent());
        Files.copy(file, target);
      }
    }
  }

  private static void delete(Path root) throws IOException {
    try (Stream<Path> tree = Files.walk(root)) {
      tree.sorted(Comparator.reverseOrder()).forEach(path -> path.toFile().delete());
    }
  }
}
