package dev.bellman.processor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static javax.tools.StandardLocation.CLASS_OUTPUT;

import dev.bellman.internal.guard.EvaluatorIndex;
import dev.bellman.processor.javac.JavacFrontEnd;
import dev.bellman.processor.read.Diagnostics;
import dev.bellman.processor.read.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/**
 * Does what is needed also in a compile that has no model. It keeps the {@link EvaluatorIndex}, and
 * it accepts Bellman's options, since javac warns about an option unless a processor that it has
 * called supports it.
 */
public final class EveryCompileProcessor extends AbstractProcessor {
  private final Set<String> rootNames = new LinkedHashSet<>();

  /** The model of each evaluator that this compile makes. */
  private final Map<String, String> modelsByEvaluator = new HashMap<>();

  /** Called by the compiler. */
  public EveryCompileProcessor() {}

  @Override
  public Set<String> getSupportedAnnotationTypes() {
    return Set.of("*");
  }

  @Override
  public Set<String> getSupportedOptions() {
    return BuildTool.withPluginOption(ProcessorOptions.NAMES);
  }

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    if (!round.errorRaised()
        && BellmanProcessor.seesRuntime()
        && !ModelPipeline.isKapt(processingEnv)) {
      collect(annotations, round);
      if (round.processingOver()) {
        updateIndex();
      }
    }
    return false;
  }

  private void collect(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    ElementFilter.typesIn(round.getRootElements())
        .forEach(root -> rootNames.add(root.getQualifiedName().toString()));
    for (TypeElement annotation : annotations) {
      if (annotation.getQualifiedName().contentEquals(BellmanProcessor.MODEL)) {
        ElementFilter.typesIn(round.getElementsAnnotatedWith(annotation)).forEach(this::addModel);
      }
    }
  }

  private void addModel(TypeElement model) {
    String home = elements().getPackageOf(model).getQualifiedName().toString();
    String evaluator = (home.isEmpty() ? "" : home + ".") + model.getSimpleName() + "Evaluator";
    javac()
        .annotation(model, BellmanProcessor.MODEL)
        .filter(settings -> Boolean.TRUE.equals(settings.get("compilePolicy")))
        .ifPresent(any -> modelsByEvaluator.put(evaluator, model.getQualifiedName().toString()));
  }

  private void updateIndex() {
    String before = readIndex();
    if (before.isEmpty() && modelsByEvaluator.isEmpty()) {
      return;
    }
    SourceFiles files = SourceFiles.of(processingEnv, rootNames).orElse(null);
    if (files == null) {
      return;
    }
    Diagnostics diagnostics = JavacFrontEnd.diagnostics(processingEnv.getMessager());
    EvaluatorIndex index = new EvaluatorIndex(before);
    index.forget(elements(), rootNames::contains);
    for (String root : rootNames) {
      files
          .fileOf(root)
          .flatMap(index::objectionTo)
          .ifPresent(
              objection ->
                  diagnostics.error(
                      javac().type(elements().getTypeElement(root)),
                      Problem.PROCESSOR_SKIPPED,
                      objection));
    }
    modelsByEvaluator.forEach((evaluator, model) -> index.put(evaluator, files.usedBy(model)));
    if (!diagnostics.failed()) {
      writeIndex(index, diagnostics);
    }
  }

  private String readIndex() {
    try (InputStream in =
        processingEnv
            .getFiler()
            .getResource(CLASS_OUTPUT, "", EvaluatorIndex.PATH)
            .openInputStream()) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException | IllegalArgumentException absent) {
      return "";
    }
  }

  private void writeIndex(EvaluatorIndex index, Diagnostics diagnostics) {
    try (OutputStream out =
        processingEnv
            .getFiler()
            .createResource(CLASS_OUTPUT, "", EvaluatorIndex.PATH)
            .openOutputStream()) {
      out.write(index.text().getBytes(UTF_8));
    } catch (IOException e) {
      diagnostics.error(
          null, Problem.NOT_WRITTEN, EvaluatorIndex.PATH, String.valueOf(e.getMessage()));
    }
  }

  private Elements elements() {
    return processingEnv.getElementUtils();
  }

  private JavacFrontEnd javac() {
    return new JavacFrontEnd(elements(), processingEnv.getTypeUtils());
  }
}
