package dev.bellman.benchmarks.evaluator;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Holds generated evaluators against hand-written arrays, and prints Markdown tables. */
public final class Main {
  private static final int STARTS = 31;

  private final Path target;
  private final String kotlinLibrary;

  /** The programs of {@link FirstDecision} get no Bellman jar. */
  private final String appClassPath;

  private Main(Path target) throws URISyntaxException {
    this.target = target;
    this.kotlinLibrary =
        Path.of(kotlin.Unit.class.getProtectionDomain().getCodeSource().getLocation().toURI())
            .toString();
    this.appClassPath = target.resolve("classes") + File.pathSeparator + kotlinLibrary;
  }

  /** The argument is the module's build directory. */
  public static void main(String[] args) throws Exception {
    Main main = new Main(Path.of(args[0]));
    print("| One decision | Evaluator | Array | Ratio (target: 2) | Bytes allocated |");
    print("|---|---|---|---|---|");
    for (String language : List.of("Java", "Kotlin")) {
      for (String kind : List.of("Enum", "Record", "Sealed")) {
        printDecision(language, kind);
      }
    }
    print("%n| From start to exit | Evaluator | Array | Difference (target: 10 ms) |");
    print("|---|---|---|---|");
    main.printStart("Java", FirstDecision.JavaEvaluator.class, FirstDecision.JavaArray.class);
    main.printStart("Kotlin", FirstDecision.KotlinEvaluator.class, FirstDecision.KotlinArray.class);
    print("%n| The program's jar after ProGuard | Evaluator (target: 10,000 bytes) | Array |");
    print("|---|---|---|");
    main.printSize("Java", FirstDecision.JavaEvaluator.class, FirstDecision.JavaArray.class);
    main.printSize("Kotlin", FirstDecision.KotlinEvaluator.class, FirstDecision.KotlinArray.class);
  }

  private static void printDecision(String language, String kind) throws RunnerException {
    String benchmark = language.toLowerCase(Locale.ROOT) + kind;
    RunResult evaluator = measure(benchmark + "Evaluator");
    double nanos = median(evaluator);
    double byHand = median(measure(benchmark + "ByHand"));
    print(
        "| %s, %s | %.2f ns | %.2f ns | %.2f | %.2f |",
        language,
        kind.toLowerCase(Locale.ROOT),
        nanos,
        byHand,
        nanos / byHand,
        Objects.requireNonNull(evaluator.getSecondaryResults().get("gc.alloc.rate.norm"))
            .getScore());
  }

  private static RunResult measure(String method) throws RunnerException {
    return new Runner(
            new OptionsBuilder()
                .include(DecisionBenchmark.class.getSimpleName() + "." + method)
                .mode(Mode.AverageTime)
                .timeUnit(TimeUnit.NANOSECONDS)
                .forks(1)
                .warmupIterations(3)
                .warmupTime(TimeValue.milliseconds(300))
                .measurementIterations(5)
                .measurementTime(TimeValue.milliseconds(200))
                .addProfiler(GCProfiler.class)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build())
        .runSingle();
  }

  private static double median(RunResult result) {
    return result.getPrimaryResult().getStatistics().getPercentile(50);
  }

  /** The two programs take turns, so that a change in the machine's load reaches both. */
  private void printStart(String language, Class<?> evaluator, Class<?> array)
      throws IOException, InterruptedException {
    double[] generated = new double[STARTS];
    double[] byHand = new double[STARTS];
    for (int i = 0; i < STARTS; i++) {
      generated[i] = millisToDecide(appClassPath, evaluator);
      byHand[i] = millisToDecide(appClassPath, array);
    }
    Arrays.sort(generated);
    Arrays.sort(byHand);
    int middle = STARTS / 2;
    print(
        "| %s | %.1f ms | %.1f ms | %.1f ms |",
        language, generated[middle], byHand[middle], generated[middle] - byHand[middle]);
  }

  private void printSize(String language, Class<?> evaluator, Class<?> array)
      throws IOException, InterruptedException {
    print("| %s | %,d bytes | %,d bytes |", language, shrunkSize(evaluator), shrunkSize(array));
  }

  /** The size of a program, with all that it uses of Kotlin's library. */
  private long shrunkSize(Class<?> program) throws IOException, InterruptedException {
    Path jar = target.resolve(program.getSimpleName() + "-shrunk.jar");
    Path rules = target.resolve("shrink.pro");
    Files.deleteIfExists(jar);
    Files.write(
        rules,
        List.of(
            "-injars '" + target.resolve("classes") + "'(!**/jmh_generated/**,**.class)",
            "-injars '" + kotlinLibrary + "'(!META-INF/**,**.class)",
            "-libraryjars '" + javaBase() + "'",
            "-outjars '" + jar + "'",
            "-keep class "
                + program.getName()
                + " { public static void main(java.lang.String[]); }",
            "-keepclassmembers enum * { public static **[] values(); }",
            "-dontwarn dev.bellman.**,org.openjdk.**,org.jetbrains.**,org.jspecify.**"));
    java(
        "-XX:TieredStopAtLevel=1",
        "-cp",
        System.getProperty("java.class.path"),
        "proguard.ProGuard",
        "@" + rules);
    millisToDecide(jar.toString(), program);
    return Files.size(jar);
  }

  /** Some JDKs ship no jmods, and ProGuard can't read a run-time image. */
  private Path javaBase() throws IOException {
    Path module = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules/java.base");
    Path copy = target.resolve("java.base-" + Runtime.version());
    if (Files.exists(copy)) {
      return copy;
    }
    try (Stream<Path> files = Files.walk(module.resolve("java"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path to = copy.resolve(module.relativize(file).toString());
        Files.createDirectories(to.getParent());
        Files.copy(file, to);
      }
    }
    return copy;
  }

  private static double millisToDecide(String classPath, Class<?> program)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    String decision = java("-cp", classPath, program.getName()).strip();
    double millis = (System.nanoTime() - start) / 1e6;
    if (!decision.equals("WAIT")) {
      throw new IllegalStateException(program.getSimpleName() + " decided " + decision);
    }
    return millis;
  }

  private static String java(String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(arguments));
    command.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new IllegalStateException("a JVM failed:\n" + output);
    }
    return output;
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static void print(String format, Object... figures) {
    System.out.println(String.format(Locale.ROOT, format, figures));
  }
}
