package dev.bellman.internal.guard;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import dev.bellman.internal.numeric.GuardedNewerApi;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** Follows one compile, and reports each source whose generated classes it leaves out of date. */
@GuardedNewerApi
final class GuardedCompile implements TaskListener {
  private static final String MODEL = "dev.bellman.annotation.MdpModel";
  private static final String HAND_OFF = "dev.bellman.spi.CheckAfterKapt";
  private static final String MDP = "Mdp";
  private static final List<String> SUFFIXES = List.of(MDP, "Evaluator");
  private static final String SKIPPED =
      "%1$s was compiled without Bellman's processor, so it was not checked and %1$sMdp may be out"
          + " of date. Put bellman-processor on the processor path (-processorpath, Maven's"
          + " annotationProcessorPaths or Gradle's annotationProcessor) or pass -proc:full, drop"
          + " -proc:none, and name the model's file among those to compile. To compile it"
          + " unchecked, pass \"-Xplugin:Bellman off\"";

  private final JavacTask task;

  /** The sources of this compile, by {@link SourceChecksum#nameOf}. */
  private final Map<String, CompilationUnitTree> sources = new HashMap<>();

  /** Those of them that joined the compile while processors ran. */
  private final Set<String> generatedHere = new HashSet<>();

  private final Set<TypeElement> seen = new HashSet<>();
  private @Nullable EvaluatorIndex leftAsTheyAre;
  private boolean processing;

  GuardedCompile(JavacTask task) {
    this.task = task;
  }

  @Override
  public void started(TaskEvent event) {
    processing |= event.getKind() == TaskEvent.Kind.ANNOTATION_PROCESSING_ROUND;
    if (event.getKind() == TaskEvent.Kind.ANALYZE && event.getTypeElement() != null) {
      TypeElement type = event.getTypeElement();
      if (checkModelsIn(type)) {
        evaluatorsLeftAsTheyAre()
            .objectionTo(event.getCompilationUnit())
            .ifPresent(objection -> report(type, objection));
      }
    }
  }

  @Override
  public void finished(TaskEvent event) {
    switch (event.getKind()) {
      case PARSE -> {
        String name = SourceChecksum.nameOf(event.getCompilationUnit());
        sources.put(name, event.getCompilationUnit());
        if (processing) {
          generatedHere.add(name);
        }
      }
      case ANNOTATION_PROCESSING -> processing = false;
      case ANALYZE -> pathOf(event.getTypeElement()).ifPresent(this::checkModelsUsedBy);
      default -> {}
    }
  }

  /** Whether the type and those inside it are free of models that the processor has missed. */
  private boolean checkModelsIn(TypeElement type) {
    boolean sound = true;
    for (TypeElement nested : ElementFilter.typesIn(type.getEnclosedElements())) {
      sound &= checkModelsIn(nested);
    }
    String name = type.getSimpleName().toString();
    if (has(type, MODEL) && pathOf(type).isPresent() && !isProcessed(type)) {
      report(type, SKIPPED.formatted(name));
      return false;
    }
    if (has(type, HAND_OFF) && lacksSecondPass(type)) {
      report(type, SKIPPED.formatted(name.substring(0, name.length() - MDP.length())));
      return false;
    }
    return sound;
  }

  /** Whether the generated source is in this compile, from this pass or from one just before. */
  private boolean isProcessed(TypeElement model) {
    CompilationUnitTree generated = sourceOf(typeBeside(model, model.getSimpleName() + MDP));
    return generated != null
        && (generatedHere.contains(SourceChecksum.nameOf(generated))
            || SourceChecksum.allIn(SourceChecksum.textOf(generated)).stream()
                .noneMatch(this::hasChanged));
  }

  private boolean hasChanged(SourceChecksum then) {
    CompilationUnitTree now = sources.get(then.source());
    return now != null && !then.equals(SourceChecksum.of(now));
  }

  /**
   * Whether a class from kapt or KSP needs figures that this compile has not made. No checksum
   * covers Kotlin's sources, so figures from an earlier compile will not do.
   */
  private boolean lacksSecondPass(TypeElement firstPass) {
    String figures = firstPass.getSimpleName() + "Compiled";
    CompilationUnitTree own = sourceOf(firstPass);
    if (own == null || !SourceChecksum.textOf(own).contains(figures)) {
      return false;
    }
    CompilationUnitTree made = sourceOf(typeBeside(firstPass, figures));
    return made == null || !generatedHere.contains(SourceChecksum.nameOf(made));
  }

  /**
   * Code that names only a generated class would not make javac notice that the model's source is
   * newer than its class. Looking the model up does.
   */
  private void checkModelsUsedBy(TreePath user) {
    Trees trees = Trees.instance(task);
    new TreePathScanner<@Nullable Void, @Nullable Void>() {
      @Override
      public @Nullable Void visitMemberSelect(MemberSelectTree tree, @Nullable Void unused) {
        Element member = trees.getElement(getCurrentPath());
        if (member != null && member.getEnclosingElement() instanceof TypeElement owner) {
          checkModelOf(owner);
        }
        return super.visitMemberSelect(tree, null);
      }
    }.scan(user, null);
  }

  private void checkModelOf(TypeElement type) {
    String name = type.getSimpleName().toString();
    for (String suffix : SUFFIXES) {
      if (name.endsWith(suffix)) {
        String modelName = name.substring(0, name.length() - suffix.length());
        TypeElement model =
            isGenerated(typeBeside(type, modelName + MDP)) ? typeBeside(type, modelName) : null;
        if (model != null) {
          checkModelsIn(model);
        }
      }
    }
  }

  private static boolean isGenerated(@Nullable TypeElement type) {
    return type != null
        && type.getEnclosedElements().stream()
            .anyMatch(each -> each.getSimpleName().contentEquals(type.getSimpleName() + "Rules"));
  }

  /**
   * Without a processor path, this class's loader is that of the class path, where the output of
   * earlier compiles is. With one, the processor reads the index itself.
   */
  private EvaluatorIndex evaluatorsLeftAsTheyAre() {
    if (leftAsTheyAre == null) {
      StringBuilder text = new StringBuilder();
      try {
        ClassLoader classPath = GuardedCompile.class.getClassLoader();
        for (URL index : Collections.list(classPath.getResources(EvaluatorIndex.PATH))) {
          if (index.getProtocol().equals("file")) {
            try (InputStream in = index.openStream()) {
              text.append(new String(in.readAllBytes(), UTF_8));
            }
          }
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      leftAsTheyAre = new EvaluatorIndex(text.toString());
      leftAsTheyAre.forget(task.getElements(), name -> sources.containsKey(name + ".java"));
    }
    return leftAsTheyAre;
  }

  private void report(TypeElement type, String message) {
    TreePath path = pathOf(type).orElse(null);
    if (path != null && seen.add(type)) {
      Trees.instance(task)
          .printMessage(
              Diagnostic.Kind.ERROR,
              "[bellman:processor-skipped] " + message,
              path.getLeaf(),
              path.getCompilationUnit());
    }
  }

  private static boolean has(TypeElement type, String annotation) {
    return type.getAnnotationMirrors().stream()
        .anyMatch(each -> each.getAnnotationType().toString().equals(annotation));
  }

  /** The top-level type with this simple name in the package of another. */
  private @Nullable TypeElement typeBeside(TypeElement neighbour, String name) {
    String home = task.getElements().getPackageOf(neighbour).getQualifiedName().toString();
    return task.getElements().getTypeElement(home.isEmpty() ? name : home + "." + name);
  }

  private @Nullable CompilationUnitTree sourceOf(@Nullable TypeElement type) {
    return pathOf(type).map(TreePath::getCompilationUnit).orElse(null);
  }

  private Optional<TreePath> pathOf(@Nullable TypeElement type) {
    return Optional.ofNullable(type).map(Trees.instance(task)::getPath);
  }
}
