package dev.bellman.processor.ksp;

import com.google.auto.service.AutoService;
import com.google.devtools.ksp.processing.CodeGenerator;
import com.google.devtools.ksp.processing.Dependencies;
import com.google.devtools.ksp.processing.Resolver;
import com.google.devtools.ksp.processing.SymbolProcessor;
import com.google.devtools.ksp.processing.SymbolProcessorEnvironment;
import com.google.devtools.ksp.processing.SymbolProcessorProvider;
import com.google.devtools.ksp.symbol.ClassKind;
import com.google.devtools.ksp.symbol.FileLocation;
import com.google.devtools.ksp.symbol.KSAnnotated;
import com.google.devtools.ksp.symbol.KSClassDeclaration;
import com.google.devtools.ksp.symbol.KSDeclaration;
import com.google.devtools.ksp.symbol.KSFile;
import com.google.devtools.ksp.symbol.KSNode;
import com.google.devtools.ksp.symbol.KSPropertyAccessor;
import com.google.devtools.ksp.symbol.KSValueParameter;
import com.google.devtools.ksp.symbol.Origin;
import dev.bellman.annotation.MdpModel;
import dev.bellman.processor.BuildTool;
import dev.bellman.processor.handoff.PendingModel;
import dev.bellman.processor.read.Diagnostics;
import dev.bellman.processor.read.ModelDescription;
import dev.bellman.processor.read.ModelReader;
import dev.bellman.processor.read.Problem;
import dev.bellman.processor.read.StrayAnnotations;
import dev.bellman.processor.source.Declaration;
import dev.bellman.processor.source.TypeDeclaration;
import dev.bellman.processor.source.UnresolvedException;
import dev.bellman.processor.write.GeneratedSources;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.annotation.Annotation;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/**
 * Checks the declarations of each model and generates its class, before Kotlin is compiled against
 * it. KSP can't run code, so the model is left for the javac pass that follows to run.
 */
public final class BellmanSymbolProcessor implements SymbolProcessor {
  private final SymbolProcessorEnvironment environment;
  private final List<TypeDeclaration> waiting = new ArrayList<>();

  /** What KSP finds as a service. */
  @AutoService(SymbolProcessorProvider.class)
  public static final class Provider implements SymbolProcessorProvider {
    /** Called by KSP. */
    public Provider() {}

    @Override
    public SymbolProcessor create(SymbolProcessorEnvironment environment) {
      return new BellmanSymbolProcessor(environment);
    }
  }

  private BellmanSymbolProcessor(SymbolProcessorEnvironment environment) {
    this.environment = environment;
  }

  @Override
  public List<KSAnnotated> process(Resolver resolver) {
    KspTypes types = new KspTypes(resolver, new CallsFile("Calls"), new CallsFile("Values"));
    List<TypeDeclaration> models =
        annotatedWith(MdpModel.class, types).stream().map(TypeDeclaration.class::cast).toList();
    StrayAnnotations.report(models, annotation -> annotatedWith(annotation, types), diagnostics());
    waiting.clear();
    for (TypeDeclaration model : models) {
      try {
        types.calls().start(model);
        types.values().start(model);
        ModelReader.read(model, diagnostics(model)).ifPresent(read -> generate(read, types));
      } catch (UnresolvedException e) {
        waiting.add(model);
      } catch (RuntimeException e) {
        diagnostics().crash(model, e);
      }
    }
    return waiting.stream().map(BellmanSymbolProcessor::symbolOf).toList();
  }

  @Override
  public void finish() {
    for (TypeDeclaration model : waiting) {
      diagnostics()
          .error(model, Problem.UNRESOLVED, model.name(), ModelDescription.generatedName(model));
    }
  }

  private static List<Declaration> annotatedWith(
      Class<? extends Annotation> annotation, KspTypes types) {
    return KspDeclaration.stream(
            types.resolver().getSymbolsWithAnnotation(annotation.getName(), false))
        .map(found -> found instanceof KSPropertyAccessor getter ? getter.getReceiver() : found)
        .filter(found -> found.getOrigin() != Origin.SYNTHETIC)
        .flatMap(found -> Stream.ofNullable(declarationOf(found, types)))
        .distinct()
        .toList();
  }

  private static @Nullable Declaration declarationOf(KSAnnotated symbol, KspTypes types) {
    if (symbol instanceof KSFile file) {
      return new KspFile(types, file);
    }
    if (symbol instanceof KSClassDeclaration type && type.getClassKind() != ClassKind.ENUM_ENTRY) {
      return new KspClass(types, type);
    }
    return symbol instanceof KSDeclaration || symbol instanceof KSValueParameter
        ? new KspDeclaration(types, symbol)
        : null;
  }

  private void generate(ModelDescription model, KspTypes types) {
    Map<String, String> sources;
    if (!model.isKotlin()) {
      // Javac reads a Java model again for itself, as it does after kapt.
      sources = GeneratedSources.firstPass(model, true);
    } else if (willBeRun(model)) {
      sources = GeneratedSources.firstPass(model, true);
      write(
          model,
          PendingModel.pathOf(model.qualifiedName()),
          PendingModel.EXTENSION,
          file ->
              new PendingModel(model.outline(), GeneratedSources.probe(model), places(model, file))
                  .encode());
    } else {
      sources = GeneratedSources.whole(model, null);
    }
    sources.forEach((name, source) -> writeSource(model, name, "java", source));
    // Last, as they hold the calls that the Java sources turned out to need.
    for (CallsFile calls : List.of(types.calls(), types.values())) {
      if (!calls.isEmpty()) {
        writeSource(model, calls.name().canonicalName(), "kt", calls.source(model.name()));
      }
    }
  }

  /** Whether javac will run a Kotlin model. If not, a message says why. */
  private boolean willBeRun(ModelDescription model) {
    if (model.needsInstance() && model.samples().isEmpty()) {
      deferToCreate(model, Diagnostic.Kind.NOTE, "it needs an instance and has no @Sample");
      return false;
    }
    if (environment.getOptions().containsKey(BuildTool.GRADLE_PLUGIN_OPTION)) {
      return true;
    }
    if (!"false".equals(environment.getOptions().get("bellman.run"))) {
      String reason = "KSP can't run code, and the Gradle plugin dev.bellman is not applied";
      deferToCreate(model, Diagnostic.Kind.WARNING, reason);
      if (model.settings().compilePolicy()) {
        diagnostics()
            .report(
                Diagnostic.Kind.WARNING,
                model.declaration(),
                Problem.EVALUATOR_NEEDS_RUNTIME,
                model.outline().evaluatorName(),
                reason);
      }
    }
    return false;
  }

  private void deferToCreate(ModelDescription model, Diagnostic.Kind kind, String reason) {
    diagnostics()
        .report(
            kind,
            model.declaration(),
            Problem.CHECKS_DEFERRED,
            model.name(),
            reason,
            model.generatedName());
  }

  /** The {@link PendingModel#places} for a pending model in the given file. */
  private static Map<String, String> places(ModelDescription model, Path pendingFile) {
    Map<String, String> places = new LinkedHashMap<>();
    for (String name : Stream.concat(Stream.of(""), model.ruleNames().stream()).toList()) {
      if (symbolOf(model.declarationNamed(name)).getLocation() instanceof FileLocation place) {
        Path source = Path.of(place.getFilePath());
        // On Windows, no relative path leads to another drive.
        if (Objects.equals(source.getRoot(), pendingFile.getRoot())) {
          source = pendingFile.resolveSibling("").relativize(source);
        }
        places.put(
            name, source.toString().replace(File.separatorChar, '/') + ":" + place.getLineNumber());
      }
    }
    return places;
  }

  private void writeSource(ModelDescription model, String type, String extension, String text) {
    write(model, type.replace('.', '/'), extension, file -> text.getBytes(StandardCharsets.UTF_8));
  }

  private void write(
      ModelDescription model, String path, String extension, Function<Path, byte[]> contentOf) {
    KSFile source = ((KspDeclaration) model.declaration()).sourceFile();
    Dependencies dependencies = new Dependencies(false, Objects.requireNonNull(source));
    CodeGenerator generator = environment.getCodeGenerator();
    try (OutputStream out = generator.createNewFileByPath(dependencies, path, extension)) {
      Path file =
          generator.getGeneratedFile().stream()
              .map(File::toPath)
              .filter(each -> each.endsWith(path + "." + extension))
              .findFirst()
              .orElseThrow();
      out.write(contentOf.apply(file));
    } catch (IOException e) {
      diagnostics()
          .error(model.declaration(), Problem.NOT_WRITTEN, path, String.valueOf(e.getMessage()));
    }
  }

  private Diagnostics diagnostics() {
    return diagnostics(null);
  }

  /** A message about something in a library is shown at {@code model}. */
  private Diagnostics diagnostics(@Nullable Declaration model) {
    return new Diagnostics(
        (kind, message, at) -> {
          Declaration place = at instanceof KspDeclaration d && d.sourceFile() != null ? at : model;
          KSNode node = place == null ? null : symbolOf(place);
          switch (kind) {
            case ERROR -> environment.getLogger().error(message, node);
            case WARNING -> environment.getLogger().warn(message, node);
            default -> environment.getLogger().info(message, node);
          }
        });
  }

  private static KSAnnotated symbolOf(Declaration declaration) {
    return ((KspDeclaration) declaration).symbol;
  }
}
