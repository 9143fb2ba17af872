package dev.bellman.processor;

import dev.bellman.processor.handoff.PendingModel;
import dev.bellman.processor.probe.Finding;
import dev.bellman.processor.read.Diagnostics;
import dev.bellman.processor.read.ModelDescription;
import dev.bellman.processor.read.ModelOutline;
import dev.bellman.processor.read.Problem;
import dev.bellman.processor.write.GeneratedSources;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import javax.annotation.processing.Messager;
import javax.annotation.processing.ProcessingEnvironment;
import javax.tools.Diagnostic.Kind;
import javax.tools.FileObject;
import javax.tools.StandardLocation;

/** A model whose declarations are sound, and which knows where its messages are shown. */
sealed interface ReadModel {
  ModelOutline outline();

  /** The sources that the child JVM runs, by the names of their classes. */
  Map<String, String> probeSources();

  void report(Finding finding);

  void note(Problem problem, Object... arguments);

  /** One that this compiler has read, from its source or from Kotlin's classes. */
  record ByJavac(ModelDescription description, ModelOutline outline, Diagnostics diagnostics)
      implements ReadModel {

    @Override
    public Map<String, String> probeSources() {
      return GeneratedSources.probe(description);
    }

    @Override
    public void report(Finding finding) {
      // A compiled class has no line to point at, so the message has to name it.
      String where = description.isKotlin() ? description.qualifiedName() + ": " : "";
      if (finding.isWarning()) {
        diagnostics.warning(description.declaration(), finding.code(), where + finding.message());
      } else {
        diagnostics.error(
            description.declarationNamed(finding.rule()),
            finding.code(),
            where + finding.message());
      }
    }

    @Override
    public void note(Problem problem, Object... arguments) {
      diagnostics.note(description.declaration(), problem, arguments);
    }
  }

  /** One that KSP has left in a file, which the Gradle plugin puts on the class path. */
  record ByKsp(PendingModel pending, URI file, Messager messager) implements ReadModel {

    static Optional<ReadModel> find(ProcessingEnvironment environment, String qualifiedName) {
      String path = PendingModel.pathOf(qualifiedName) + "." + PendingModel.EXTENSION;
      FileObject file;
      byte[] bytes;
      try {
        file = environment.getFiler().getResource(StandardLocation.CLASS_PATH, "", path);
        try (InputStream in = file.openInputStream()) {
          bytes = in.readAllBytes();
        }
      } catch (IOException | IllegalArgumentException absent) {
        return Optional.empty();
      }
      try {
        return Optional.of(
            new ByKsp(PendingModel.decode(bytes), file.toUri(), environment.getMessager()));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public ModelOutline outline() {
      return pending.outline();
    }

    @Override
    public Map<String, String> probeSources() {
      return pending.probeSources();
    }

    @Override
    public void report(Finding finding) {
      print(finding.isWarning() ? Kind.WARNING : Kind.ERROR, finding);
    }

    @Override
    public void note(Problem problem, Object... arguments) {
      print(Kind.NOTE, Finding.of("", problem, arguments));
    }

    private void print(Kind kind, Finding finding) {
      String link = pending.link(finding.rule(), file);
      messager.printMessage(kind, link + " [bellman:" + finding.code() + "] " + finding.message());
    }
  }
}
