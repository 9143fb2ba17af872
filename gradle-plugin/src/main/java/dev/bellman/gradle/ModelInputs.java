package dev.bellman.gradle;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import org.gradle.api.file.FileCollection;
import org.gradle.api.tasks.Classpath;
import org.gradle.process.CommandLineArgumentProvider;

/**
 * Makes a Java compile depend on all the code that its models can run. Gradle otherwise looks only
 * at signatures on the class path, and keeps an old evaluator after an edit to a method's body.
 */
public final class ModelInputs implements CommandLineArgumentProvider {
  /** A model has the first of these annotations, and a class from kapt or KSP the second. */
  private static final List<String> MARKS = List.of("MdpModel", "CheckAfterKapt");

  private final FileCollection sources;
  private final FileCollection classPath;

  ModelInputs(FileCollection sources, FileCollection classPath) {
    this.sources = sources;
    this.classPath = classPath;
  }

  /**
   * The class path, or nothing where no source has a model, so that other compiles are still
   * avoided. As a plain set, it is asked for only once the generated sources exist.
   */
  @Classpath
  public Set<File> getCodeThatModelsRun() throws IOException {
    for (File source : sources) {
      if (MARKS.stream().anyMatch(Files.readString(source.toPath(), ISO_8859_1)::contains)) {
        return classPath.getFiles();
      }
    }
    return Set.of();
  }

  /** Tells the processor that what it solves will be solved again when it has to be. */
  @Override
  public Iterable<String> asArguments() {
    return List.of("-Abellman.gradlePlugin");
  }
}
