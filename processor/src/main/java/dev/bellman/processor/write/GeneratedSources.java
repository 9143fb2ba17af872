package dev.bellman.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeSpec;
import dev.bellman.processor.probe.Snapshot;
import dev.bellman.processor.read.ModelDescription;
import dev.bellman.processor.read.ModelOutline;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The write stage. Each method gives sources by their qualified names. A snapshot is what running
 * the model showed; without one, the classes ask the model's methods at run time.
 */
public final class GeneratedSources {
  private final Classes classes;
  private final Map<String, String> sources = new TreeMap<>();

  private GeneratedSources(ModelOutline model) {
    this.classes = new Classes(model);
  }

  /** Every class, for a compiler that can run the model before it writes. */
  public static Map<String, String> whole(ModelDescription model, @Nullable Snapshot snapshot) {
    GeneratedSources out = new GeneratedSources(model.outline());
    Findings found = Findings.of(out.classes.model(), snapshot);
    out.add(out.classes.mdp(), MdpWriter.whole(model, found));
    out.addEvaluator(out.classes.evaluator(), found);
    return out.sources;
  }

  /**
   * The classes that callers see, for a compiler that can't run code. Their bodies name those of
   * the {@link #secondPass}, which must follow.
   *
   * @param handOff whether to mark the model for the javac pass that compiles these classes
   */
  public static Map<String, String> firstPass(ModelDescription model, boolean handOff) {
    GeneratedSources out = new GeneratedSources(model.outline());
    out.add(out.classes.mdp(), MdpWriter.firstPass(model, handOff));
    if (model.settings().compilePolicy()) {
      out.add(out.classes.evaluator(), new EvaluatorApi(out.classes).callingFigures());
    }
    return out.sources;
  }

  /** The classes that the {@link #firstPass} names; none for a model that needs an instance. */
  public static Map<String, String> secondPass(ModelOutline model, @Nullable Snapshot snapshot) {
    GeneratedSources out = new GeneratedSources(model);
    if (!model.needsInstance()) {
      Findings found = Findings.of(model, snapshot);
      ClassName compiled = out.classes.compiled();
      out.add(compiled, new CompiledModelWriter(out.classes, compiled, found).write());
      out.addEvaluator(out.classes.figures(), found);
    }
    return out.sources;
  }

  /** What the child JVM runs, with an evaluator for any code that names one. */
  public static Map<String, String> probe(ModelDescription model) {
    GeneratedSources out = new GeneratedSources(model.outline());
    out.sources.put(model.qualifiedGeneratedName(), MdpWriter.probe(model));
    out.addEvaluator(out.classes.evaluator(), null);
    return out.sources;
  }

  /** Why the model's evaluator has to call the runtime, if it has one and that is so. */
  public static Optional<String> needsRuntime(ModelOutline model, @Nullable Snapshot snapshot) {
    if (!model.settings().compilePolicy()) {
      return Optional.empty();
    }
    Findings found = Findings.of(model, snapshot);
    return found == null ? Optional.of("the compiler did not run the model") : found.obstacle();
  }

  private void addEvaluator(ClassName name, @Nullable Findings found) {
    if (classes.model().settings().compilePolicy()) {
      EvaluatorApi api = new EvaluatorApi(classes);
      add(
          name,
          found == null || found.obstacle().isPresent()
              ? api.callingRuntime(name)
              : new EvaluatorWriter(api, name, found).write());
    }
  }

  private void add(ClassName name, TypeSpec.Builder type) {
    sources.put(name.canonicalName(), classes.source(type));
  }
}
