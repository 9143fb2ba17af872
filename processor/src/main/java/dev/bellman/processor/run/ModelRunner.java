package dev.bellman.processor.run;

import dev.bellman.processor.probe.ProbeRequest;
import dev.bellman.processor.probe.ProbeResult;
import dev.bellman.processor.read.ModelDescription;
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
   * Compiles the models together, which is far quicker than one by one.
   *
   * @param rootNames the top-level types that the compiler was asked to compile
   * @param probeSources the probe's form of the class of every model, as one may use another's
   */
  public ModelRunner(
      ProcessingEnvironment environment,
      Collection<String> rootNames,
      Map<String, String> probeSources,
      List<ModelDescription> models,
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

  public ProbeResult run(ModelDescription model, ProbeRequest request) throws CannotRunException {
    if (!compiled.contains(request.target().generatedClass())) {
      compile(List.of(model));
    }
    return probes.run(request, compiler);
  }

  @Override
  public void close() {
    probes.close();
    compiler.close();
  }

  private void compile(List<ModelDescription> models) throws CannotRunException {
    probes.prepare();
    List<String> names = models.stream().map(ModelDescription::qualifiedGeneratedName).toList();
    compiler.compile(names);
    compiled.addAll(names);
  }
}
