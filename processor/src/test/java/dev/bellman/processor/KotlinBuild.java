package dev.bellman.processor;

import static com.google.common.truth.Truth.assertWithMessage;

import com.google.devtools.ksp.impl.KotlinSymbolProcessing;
import com.google.devtools.ksp.processing.KSPJvmConfig;
import com.google.devtools.ksp.processing.KSPLogger;
import com.google.devtools.ksp.symbol.FileLocation;
import com.google.devtools.ksp.symbol.KSNode;
import dev.bellman.Mdp;
import dev.bellman.processor.ksp.BellmanSymbolProcessor;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.jetbrains.kotlin.cli.common.ExitCode;
import org.jetbrains.kotlin.cli.jvm.K2JVMCompiler;

/** The steps of a Gradle build of Kotlin, without Gradle: KSP, kotlinc and javac. */
final class KotlinBuild {
  private final Path directory;
  private final List<Path> classPath = new ArrayList<>();

  /** Copies the given files of {@link TwinModels} into a project. */
  KotlinBuild(Path directory, String... files) throws IOException, ClassNotFoundException {
    this.directory = directory;
    Stream.of(Mdp.class, Class.forName("dev.bellman.OutcomeScope"), kotlin.Unit.class)
        .map(Build::locationOf)
        .distinct()
        .forEach(classPath::add);
    for (String file : files) {
      Files.writeString(folder("src").resolve(file), TwinModels.source(file));
    }
  }

  KotlinBuild library(Built library) throws IOException {
    classPath.add(library.writeTo(folder("library")));
    return this;
  }

  /** Runs KSP, and gives its errors and warnings, each after its file and line. */
  List<String> ksp(Map<String, String> options) throws IOException {
    KSPJvmConfig.Builder config = new KSPJvmConfig.Builder();
    config.setModuleName("main");
    config.setSourceRoots(List.of(folder("src").toFile()));
    config.setJavaSourceRoots(List.of(folder("src").toFile()));
    config.setLibraries(classPath.stream().map(Path::toFile).toList());
    config.setJdkHome(new File(System.getProperty("java.home")));
    config.setJvmTarget("17");
    config.setLanguageVersion("2.2");
    config.setApiVersion("2.2");
    config.setProcessorOptions(options);
    config.setProjectBaseDir(directory.toFile());
    config.setCachesDir(folder("caches").toFile());
    config.setOutputBaseDir(folder("ksp").toFile());
    config.setClassOutputDir(folder("ksp/classes").toFile());
    config.setJavaOutputDir(folder("ksp/java").toFile());
    config.setKotlinOutputDir(folder("ksp/kotlin").toFile());
    config.setResourceOutputDir(folder("ksp/resources").toFile());
    Log log = new Log(new ArrayList<>());
    new KotlinSymbolProcessing(config.build(), List.of(new BellmanSymbolProcessor.Provider()), log)
        .execute();
    return log.messages();
  }

  /** Compiles the Kotlin sources and those that KSP generated, with every warning an error. */
  KotlinBuild kotlinc() throws IOException {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    PrintStream log = new PrintStream(output, true, StandardCharsets.UTF_8);
    List<String> options = List.of("-no-stdlib", "-no-reflect", "-jvm-target", "17");
    ExitCode exit =
        new K2JVMCompiler().exec(log, joined(paths(), options, files(".kt"), files(".java")));
    assertWithMessage(output.toString(StandardCharsets.UTF_8)).that(exit).isEqualTo(ExitCode.OK);
    return this;
  }

  /** Runs javac as the Gradle plugin sets it up, and gives the lines that it prints. */
  List<String> javac(String... options) throws IOException {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    Path generated = folder("javac");
    List<Path> sources = files(".java").stream().filter(f -> !f.startsWith(generated)).toList();
    List<?> usual =
        List.of(
            "-Xlint:all,-classfile,-processing",
            "-processor",
            BellmanProcessor.class.getName(),
            "-s",
            generated);
    ToolProvider.getSystemJavaCompiler()
        .run(null, output, output, joined(paths(), usual, List.of(options), sources));
    return output.toString(StandardCharsets.UTF_8).lines().toList();
  }

  /** Deletes the Java that KSP generated for the models of a file, so that javac can succeed. */
  void dropModelsOf(String file) throws IOException {
    Matcher model = Pattern.compile("(?:object|class) (\\w+)").matcher(TwinModels.source(file));
    while (model.find()) {
      for (String suffix : List.of("Mdp.java", "Evaluator.java")) {
        for (Path generated : files(File.separator + model.group(1) + suffix)) {
          Files.delete(generated);
        }
      }
    }
  }

  URLClassLoader loadWithoutBellman() throws IOException {
    URL[] path = {
      folder("classes").toUri().toURL(), Build.locationOf(kotlin.Unit.class).toUri().toURL()
    };
    return new URLClassLoader(path, ClassLoader.getPlatformClassLoader());
  }

  /** The options that kotlinc and javac share. */
  private List<String> paths() throws IOException {
    String path =
        Stream.concat(classPath.stream(), Stream.of(folder("classes"), folder("ksp/resources")))
            .map(Path::toString)
            .collect(Collectors.joining(File.pathSeparator));
    return List.of("-Werror", "-d", folder("classes").toString(), "-cp", path);
  }

  /** The classes of the project and of its library. */
  Map<String, byte[]> classes() throws IOException {
    Map<String, byte[]> bytes = new HashMap<>();
    for (Path file : files(".class")) {
      Path relative = directory.relativize(file);
      String name = relative.subpath(1, relative.getNameCount()).toString();
      bytes.put(name.replace(File.separatorChar, '/'), Files.readAllBytes(file));
    }
    return bytes;
  }

  List<Path> files(String ending) throws IOException {
    try (Stream<Path> tree = Files.walk(directory)) {
      return tree.filter(path -> path.toString().endsWith(ending)).sorted().toList();
    }
  }

  private Path folder(String name) throws IOException {
    return Files.createDirectories(directory.resolve(name));
  }

  private static String[] joined(List<?>... parts) {
    return Stream.of(parts).flatMap(List::stream).map(String::valueOf).toArray(String[]::new);
  }

  private record Log(List<String> messages) implements KSPLogger {
    @Override
    public void error(String message, KSNode at) {
      FileLocation place = (FileLocation) at.getLocation();
      messages.add(place.getFilePath() + ":" + place.getLineNumber() + " " + message);
    }

    @Override
    public void warn(String message, KSNode at) {
      error(message, at);
    }

    @Override
    public void exception(Throwable thrown) {
      throw new AssertionError(thrown);
    }

    @Override
    public void info(String message, KSNode at) {}

    @Override
    public void logging(String message, KSNode at) {}
  }
}
