package dev.bellman.gradle;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import org.gradle.api.file.FileCollection;
import org.gradle.api.specs.Spec;
import org.gradle.api.tasks.Classpath;
import org.gradle.process.CommandLineArgumentProvider;
import org.jspecify.annotations.Nullable;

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
   * avoided. A filter is lazy: reading the sources here would tie the configuration cache to them.
   */
  @Classpath
  public FileCollection getCodeThatModelsRun() {
    return classPath.filter(new AnySourceHasAModel(sources));
  }

  /** Tells the processor that what it solves will be solved again when it has to be. */
  @Override
  public Iterable<String> asArguments() {
    return List.of("-Abellman.gradlePlugin");
  }

  /** Gives the same answer for every entry of the class path, so it reads the sources once. */
  private static final class AnySourceHasAModel implements Spec<File> {
    private final FileCollection sources;
    private @Nullable Boolean answer;

    AnySourceHasAModel(FileCollection sources) {
      this.sources = sources;
    }

    @Override
    public boolean isSatisfiedBy(File entry) {
      if (answer == null) {
        answer = sources.getFiles().stream().anyMatch(AnySourceHasAModel::hasAModel);
      }
      return answer;
    }

    private static boolean hasAModel(File source) {
      try {
        return MARKS.stream().anyMatch(Files.readString(source.toPath(), ISO_8859_1)::contains);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
