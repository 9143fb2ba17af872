package dev.bellman.processor.run;

import dev.bellman.processor.probe.ProbeRequest;
import dev.bellman.processor.probe.ProbeResult;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.annotation.processing.ProcessingEnvironment;

/**
 * The run stage of one round: compiles its models in memory, and has a child JVM ask their methods.
 */
public final class ModelRunner implements AutoCloseable {
  private final ProbeRunner probes;
  private final NestedCompiler compiler;

  /** The generated classes of the models that have been compiled. */
  private final Set<String> compiled = new HashSet<>();

  /**
   * What running a model showed.
   *
   * @param fromClassPath the paths of the classes and resources that it loaded from there
   */
  public record Run(ProbeResult result, List<String> fromClassPath) {}

  /**
   * Compiles the models together, which is far quicker than one by one.
   *
   * @param rootNames the top-level types that the compiler was asked to compile
   * @param probeSources the probe's form of the class of every model, as one may use another's
   * @param models the generated classes of those that will be run
   */
  public ModelRunner(
      ProcessingEnvironment environment,
      Collection<String> rootNames,
      Map<String, String> probeSources,
      List<String> models,
      int heapMegabytes)
      throws CannotRunException {
    OuterCompilation outer = OuterCompilation.of(environment, rootNames);
    this.compiler = new NestedCompiler(outer, probeSources);
    this.probes = new ProbeRunner(heapMegabytes, outer.languageOptions());
    if (models.size() > 1) {
      try {
        compile(models);
      } catch (CannotRunException e) {
        // Each is tried on its own, so that one model can't keep the others from being checked.
      }
    }
  }

  public Run run(ProbeRequest request) throws CannotRunException {
    String model = request.target().generatedClass();
    if (!compiled.contains(model)) {
      compile(List.of(model));
    }
    return new Run(probes.run(request, compiler), compiler.takeServedFromClassPath());
  }

  @Override
  public void close() {
    probes.close();
    compiler.close();
  }

  private void compile(List<String> models) throws CannotRunException {
    probes.prepare();
    compiler.compile(models);
    compiled.addAll(models);
  }
}
