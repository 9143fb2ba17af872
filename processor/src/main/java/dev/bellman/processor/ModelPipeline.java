package dev.bellman.processor;

import dev.bellman.internal.guard.SourceChecksum;
import dev.bellman.processor.javac.JavacFrontEnd;
import dev.bellman.processor.probe.Finding;
import dev.bellman.processor.probe.ProbeResult;
import dev.bellman.processor.probe.ProbeTarget;
import dev.bellman.processor.probe.Snapshot;
import dev.bellman.processor.read.Diagnostics;
import dev.bellman.processor.read.ModelDescription;
import dev.bellman.processor.read.ModelOutline;
import dev.bellman.processor.read.Problem;
import dev.bellman.processor.run.CannotRunException;
import dev.bellman.processor.run.ModelRunner;
import dev.bellman.processor.write.GeneratedSources;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import org.jspecify.annotations.Nullable;

/** Takes a model that has been read through the run and write stages. */
final class ModelPipeline {
  /** What is still to be done for a model. */
  enum Task {
    /** Nothing has been written. */
    GENERATE,
    /** The classes that callers see exist, and need those that hold what a run finds. */
    SECOND_PASS,
    /** All its classes exist, in the form that asks the methods at run time. */
    CHECK
  }

  private final ProcessingEnvironment environment;
  private final Diagnostics diagnostics;
  private final ProcessorOptions options;
  private final Map<String, String> probeSources = new TreeMap<>();
  private final Collection<String> rootNames;

  /** The generated classes of the models of this round that can be run. */
  private final List<String> runnable = new ArrayList<>();

  private @Nullable ModelRunner runner;

  ModelPipeline(ProcessingEnvironment environment, Collection<String> rootNames) {
    this.environment = environment;
    this.diagnostics = JavacFrontEnd.diagnostics(environment.getMessager());
    this.options = ProcessorOptions.read(environment.getOptions(), diagnostics);
    this.rootNames = rootNames;
  }

  /** Under kapt even a Java model may call Kotlin stubs, whose bodies are placeholders. */
  static boolean isKapt(ProcessingEnvironment environment) {
    return environment.getOptions().containsKey(ProcessorOptions.KAPT);
  }

  /** Lets other models compile against this one's class before it has been written. */
  void announce(ReadModel model) {
    probeSources.putAll(model.probeSources());
    if (!lacksInstance(model.outline())) {
      runnable.add(model.outline().qualifiedGeneratedName());
    }
  }

  /** Ends the JVM that the models of this round have shared. */
  void endRound() {
    runnable.clear();
    if (runner != null) {
      runner.close();
      runner = null;
    }
  }

  /** Does the task, and gives what is left for after other processors have had their turn. */
  Optional<Task> process(ReadModel model, Task task, boolean lastRound) {
    ModelOutline outline = model.outline();
    ModelDescription unwritten =
        task == Task.GENERATE ? ((ReadModel.ByJavac) model).description() : null;
    if (unwritten != null && (isKapt(environment) || unwritten.isKotlin())) {
      model.note(Problem.CHECKS_HANDED_OFF, outline.name());
      write(outline, GeneratedSources.firstPass(unwritten, true));
      return Optional.empty();
    }
    ModelRunner.Run run;
    try {
      run = run(outline);
    } catch (CannotRunException e) {
      if (e.mayPassLater() && !lastRound) {
        return Optional.of(unwritten == null ? task : writeWhileWaiting(unwritten, outline));
      }
      run = new ModelRunner.Run(ProbeResult.unfinished(e.reason()), List.of());
    }
    ProbeResult result = run.result();
    result.findings().forEach(model::report);
    if (!result.unfinished().isEmpty()) {
      model.note(
          Problem.CHECKS_DEFERRED, outline.name(), result.unfinished(), outline.generatedName());
    }
    // Also after an error, which would otherwise bring one more for each use of the class.
    if (task != Task.CHECK) {
      Snapshot snapshot = snapshotToWrite(model, run);
      write(
          outline,
          unwritten == null
              ? GeneratedSources.secondPass(outline, snapshot)
              : GeneratedSources.whole(unwritten, snapshot));
    }
    return Optional.empty();
  }

  /** Other code needs the model's class now, but an evaluator's figures are worth waiting for. */
  private Task writeWhileWaiting(ModelDescription model, ModelOutline outline) {
    if (outline.settings().compilePolicy()) {
      write(outline, GeneratedSources.firstPass(model, false));
      return Task.SECOND_PASS;
    }
    write(outline, GeneratedSources.whole(model, null));
    return Task.CHECK;
  }

  private ModelRunner.Run run(ModelOutline model) throws CannotRunException {
    if (lacksInstance(model)) {
      throw new CannotRunException("it has instance methods and no @Sample");
    }
    options.requireRun();
    if (runner == null) {
      int heap = options.limits().heapMegabytes();
      runner = new ModelRunner(environment, rootNames, probeSources, runnable, heap);
    }
    return runner.run(options.request(ProbeTarget.of(model)));
  }

  private static boolean lacksInstance(ModelOutline model) {
    return model.needsInstance() && model.samples().isEmpty();
  }

  /** What the run found, unless the build would keep an evaluator after that ceased to be true. */
  private @Nullable Snapshot snapshotToWrite(ReadModel model, ModelRunner.Run run) {
    ModelOutline outline = model.outline();
    if (!outline.settings().compilePolicy()) {
      return run.result().snapshot();
    }
    Optional<String> missedEdit =
        BuildTool.missedEdit(run.fromClassPath(), environment.getOptions());
    Snapshot snapshot = missedEdit.isPresent() ? null : run.result().snapshot();
    Optional<String> reason = missedEdit.or(() -> GeneratedSources.needsRuntime(outline, snapshot));
    if (reason.isPresent() && run.result().findings().stream().allMatch(Finding::isWarning)) {
      Object[] words = {outline.evaluatorName(), reason.get()};
      if (options.shipRuntime()) {
        model.note(Problem.EVALUATOR_NEEDS_RUNTIME, words);
      } else {
        model.report(Finding.of("", Problem.EVALUATOR_NEEDS_RUNTIME, words));
      }
    }
    return snapshot;
  }

  private void write(ModelOutline model, Map<String, String> sources) {
    Element origin = environment.getElementUtils().getTypeElement(model.qualifiedName());
    Element[] origins = Stream.ofNullable(origin).toArray(Element[]::new);
    for (Map.Entry<String, String> source : sources.entrySet()) {
      String name = source.getKey();
      try (Writer out = environment.getFiler().createSourceFile(name, origins).openWriter()) {
        out.write(source.getValue());
        if (name.equals(model.qualifiedGeneratedName()) && !isKapt(environment)) {
          writeChecksums(model, out);
        }
      } catch (IOException e) {
        diagnostics.error(
            origin == null ? null : javac().declaration(origin),
            Problem.NOT_WRITTEN,
            name,
            String.valueOf(e.getMessage()));
      }
    }
  }

  /** They let a compile that runs no processor tell this class from one of an earlier build. */
  private void writeChecksums(ModelOutline model, Writer out) throws IOException {
    SourceFiles files = SourceFiles.of(environment, rootNames).orElse(null);
    if (files != null) {
      for (SourceChecksum used : files.usedBy(model.qualifiedName())) {
        out.write(used.line());
      }
    }
  }

  private JavacFrontEnd javac() {
    return new JavacFrontEnd(environment.getElementUtils(), environment.getTypeUtils());
  }
}
