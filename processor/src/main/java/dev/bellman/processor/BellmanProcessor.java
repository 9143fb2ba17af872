package dev.bellman.processor;

import dev.bellman.annotation.MdpModel;
import dev.bellman.processor.ModelPipeline.Task;
import dev.bellman.processor.javac.JavacFrontEnd;
import dev.bellman.processor.read.Diagnostics;
import dev.bellman.processor.read.ModelDescription;
import dev.bellman.processor.read.ModelReader;
import dev.bellman.processor.read.Problem;
import dev.bellman.processor.read.StrayAnnotations;
import dev.bellman.processor.source.TypeDeclaration;
import dev.bellman.processor.source.UnresolvedException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/**
 * Checks each {@link MdpModel} by running it, and generates its class. It is not declared
 * incremental, because Gradle would then hide the source text that it needs.
 */
public final class BellmanProcessor extends AbstractProcessor {
  // Names, so that the processor can still say so when the runtime is missing from its path.
  static final String MODEL = "dev.bellman.annotation.MdpModel";
  private static final String HAND_OFF = "dev.bellman.spi.CheckAfterKapt";

  /** What is still to be done for a model, by its name: elements don't last from round to round. */
  private final Map<String, Task> waiting = new LinkedHashMap<>();

  private final Set<String> rootNames = new LinkedHashSet<>();
  private @Nullable ModelPipeline pipeline;

  /** Called by the compiler. */
  public BellmanProcessor() {}

  @Override
  public Set<String> getSupportedAnnotationTypes() {
    return Set.of("dev.bellman.annotation.*", HAND_OFF);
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
  @SuppressWarnings("DoNotClaimAnnotations") // Unclaimed, they fail a user's -Xlint:all -Werror.
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    if (round.errorRaised()) {
      return true;
    }
    if (pipeline == null) {
      if (!seesRuntime()) {
        diagnostics().error(null, Problem.MISSING_RUNTIME);
        return true;
      }
      pipeline = new ModelPipeline(processingEnv, rootNames);
    }
    ModelPipeline stages = pipeline;
    collect(round);
    boolean last = round.processingOver();
    // All are read before any is run, because one model may use the class of another.
    List<ReadModel> models = new ArrayList<>();
    for (String name : List.copyOf(waiting.keySet())) {
      guarded(name, () -> read(name, last).ifPresent(models::add));
    }
    models.forEach(model -> guarded(model.outline().qualifiedName(), () -> stages.announce(model)));
    for (ReadModel model : models) {
      String name = model.outline().qualifiedName();
      Task task = waiting.remove(name);
      if (task != null) {
        guarded(
            name,
            () -> stages.process(model, task, last).ifPresent(next -> waiting.put(name, next)));
      }
    }
    stages.endRound();
    // Claimed, the annotations would keep javac from calling a later processor, which may write
    // the type that a model waits for.
    return waiting.isEmpty();
  }

  static boolean seesRuntime() {
    try {
      Class.forName(HAND_OFF);
      return true;
    } catch (ClassNotFoundException e) {
      return false;
    }
  }

  private void collect(RoundEnvironment round) {
    ElementFilter.typesIn(round.getRootElements())
        .forEach(root -> rootNames.add(root.getQualifiedName().toString()));
    Set<TypeElement> models = ElementFilter.typesIn(annotated(round, MODEL));
    for (TypeElement model : models) {
      if (isInCompactSourceFile(model)) {
        diagnostics()
            .error(
                javac().type(model),
                Problem.MODEL_TYPE,
                model.getSimpleName(),
                "it is in a compact source file, whose classes no generated class can name. Move"
                    + " it to "
                    + model.getSimpleName()
                    + ".java");
      } else {
        waiting.put(model.getQualifiedName().toString(), Task.GENERATE);
      }
    }
    StrayAnnotations.report(
        models.stream().map(javac()::type).toList(),
        annotation ->
            annotated(round, annotation.getName()).stream().map(javac()::declaration).toList(),
        diagnostics());
    if (!ModelPipeline.isKapt(processingEnv)) {
      for (Element generated : annotated(round, HAND_OFF)) {
        javac()
            .annotation(generated, HAND_OFF)
            .map(elements -> String.valueOf(elements.get("value")))
            .ifPresent(model -> waiting.put(model, Task.SECOND_PASS));
      }
    }
  }

  /** Such a file's implicit class is the only one in a source that can't be found by its name. */
  private boolean isInCompactSourceFile(TypeElement type) {
    return processingEnv.getElementUtils().getTypeElement(type.getQualifiedName()) == null;
  }

  private Set<? extends Element> annotated(RoundEnvironment round, String annotation) {
    TypeElement element = processingEnv.getElementUtils().getTypeElement(annotation);
    return element == null ? Set.of() : round.getElementsAnnotatedWith(element);
  }

  /** Reads a model. One that is not sound stops waiting, unless it may be in a later round. */
  private Optional<ReadModel> read(String name, boolean last) {
    if (waiting.get(name) == Task.SECOND_PASS) {
      Optional<ReadModel> fromKsp = ReadModel.ByKsp.find(processingEnv, name);
      if (fromKsp.isPresent()) {
        return fromKsp;
      }
    }
    TypeDeclaration type = typeNamed(name);
    if (type == null) {
      waiting.remove(name); // The generated class names it too, so the compiler will say so.
      return Optional.empty();
    }
    try {
      Optional<ModelDescription> read = ModelReader.read(type, diagnostics());
      if (read.isEmpty()) {
        waiting.remove(name);
      }
      return read.map(model -> new ReadModel.ByJavac(model, model.outline(), diagnostics()));
    } catch (UnresolvedException e) {
      if (last) {
        diagnostics()
            .error(type, Problem.UNRESOLVED, type.name(), ModelDescription.generatedName(type));
      }
      return Optional.empty();
    }
  }

  private void guarded(String model, Runnable work) {
    try {
      work.run();
    } catch (RuntimeException e) {
      TypeDeclaration type = typeNamed(model);
      if (type == null) {
        throw e;
      }
      diagnostics().crash(type, e);
      waiting.remove(model);
    }
  }

  private @Nullable TypeDeclaration typeNamed(String name) {
    TypeElement element = processingEnv.getElementUtils().getTypeElement(name);
    return element == null ? null : javac().type(element);
  }

  private JavacFrontEnd javac() {
    return new JavacFrontEnd(processingEnv.getElementUtils(), processingEnv.getTypeUtils());
  }

  private Diagnostics diagnostics() {
    return JavacFrontEnd.diagnostics(processingEnv.getMessager());
  }
}
