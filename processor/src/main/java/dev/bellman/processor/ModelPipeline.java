package dev.bellman.processor;

import dev.bellman.processor.javac.JavacFrontEnd;
import dev.bellman.processor.probe.Finding;
import dev.bellman.processor.probe.ProbeResult;
import dev.bellman.processor.probe.ProbeTarget;
import dev.bellman.processor.probe.Snapshot;
import dev.bellman.processor.read.Diagnostics;
import dev.bellman.processor.read.ModelDescription;
import dev.bellman.processor.read.ModelOutline;
import dev.bellman.processor.read.Problem;
import dev.bellman.processor.read.Role;
import dev.bellman.processor.run.CannotRunException;
import dev.bellman.processor.run.ModelRunner;
import dev.bellman.processor.write.GeneratedSources;
import dev.bellman.processor.write.MdpWriter;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** Takes a model that has been read through the run and write stages. */
final class ModelPipeline {
  private final ProcessingEnvironment environment;
  private final Diagnostics diagnostics;
  private final ProcessorOptions options;
  private final Map<String, String> probeSources = new TreeMap<>();
  private final Collection<String> rootNames;

  /** The models of this round that can be run. */
  private final List<ModelDescription> runnable = new ArrayList<>();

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
  void announce(ModelDescription model) {
    probeSources.putAll(GeneratedSources.probe(model));
    if (!lacksInstance(model)) {
      runnable.add(model);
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

  /**
   * Checks a model and, if asked, writes its class.
   *
   * @return false if the checks should be tried again after other processors have had their turn
   */
  boolean process(ModelDescription model, boolean generate, boolean lastRound) {
    Snapshot snapshot = null;
    boolean done = true;
    boolean handOff = generate && (isKapt(environment) || model.isKotlin());
    if (handOff) {
      diagnostics.note(
          model.declaration(), Problem.CHECKS_HANDED_OFF, model.name(), model.generatedName());
    } else if (lacksInstance(model)) {
      deferToCreate(model, "it has instance methods and no @Sample");
    } else {
      try {
        options.requireRun();
        ProbeResult result = runner().run(model, options.request(ProbeTarget.of(model)));
        report(model, result);
        snapshot = result.snapshot();
      } catch (CannotRunException e) {
        done = lastRound || !e.mayPassLater();
        if (done) {
          deferToCreate(model, e.reason());
        }
      }
    }
    // Also after an error, which would otherwise bring one more for each use of the class.
    if (generate) {
      Map<String, String> sources = new TreeMap<>(GeneratedSources.whole(model, snapshot));
      if (handOff) {
        sources.put(model.qualifiedGeneratedName(), MdpWriter.handedOff(model));
      }
      sources.forEach((name, source) -> write(model, name, source));
      if (!diagnostics.failed()) {
        noteIfEvaluatorNeedsRuntime(model, snapshot);
      }
    }
    return done;
  }

  private static boolean lacksInstance(ModelDescription model) {
    return model.needsInstance() && model.rules(Role.SAMPLE).isEmpty();
  }

  private ModelRunner runner() throws CannotRunException {
    if (runner == null) {
      int heap = options.limits().heapMegabytes();
      runner = new ModelRunner(environment, rootNames, probeSources, runnable, heap);
    }
    return runner;
  }

  private void report(ModelDescription model, ProbeResult result) {
    for (Finding finding : result.findings()) {
      if (finding.isWarning()) {
        diagnostics.warning(model.declaration(), finding.code(), finding.message());
      } else {
        // A compiled class has no line to point at, so the message has to name it.
        String where = model.isKotlin() ? model.qualifiedName() + ": " : "";
        diagnostics.error(
            model.declarationNamed(finding.rule()), finding.code(), where + finding.message());
      }
    }
    if (!result.unfinished().isEmpty()) {
      deferToCreate(model, result.unfinished());
    }
  }

  private void deferToCreate(ModelDescription model, String reason) {
    diagnostics.note(
        model.declaration(), Problem.CHECKS_DEFERRED, model.name(), reason, model.generatedName());
  }

  private void noteIfEvaluatorNeedsRuntime(ModelDescription model, @Nullable Snapshot snapshot) {
    ModelOutline outline = model.outline();
    GeneratedSources.needsRuntime(outline, snapshot)
        .ifPresent(
            reason ->
                diagnostics.note(
                    model.declaration(),
                    Problem.EVALUATOR_NEEDS_RUNTIME,
                    outline.evaluatorName(),
                    reason));
  }

  private void write(ModelDescription model, String name, String source) {
    TypeElement origin = environment.getElementUtils().getTypeElement(model.qualifiedName());
    try (Writer out = environment.getFiler().createSourceFile(name, origin).openWriter()) {
      out.write(source);
      if (!isKapt(environment) && name.equals(model.qualifiedGeneratedName())) {
        out.write(SourceStamp.of(environment, origin, probeSources.getOrDefault(name, "")));
      }
    } catch (IOException e) {
      diagnostics.error(
          model.declaration(), Problem.NOT_WRITTEN, name, String.valueOf(e.getMessage()));
    }
  }
}
