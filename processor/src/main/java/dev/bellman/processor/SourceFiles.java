package dev.bellman.processor;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.bellman.internal.guard.SourceChecksum;
import dev.bellman.processor.run.JavacEnvironment;
import dev.bellman.processor.run.MentionedNames;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;

/** The source files of a compile, and which of them a model's answers can depend on. */
final class SourceFiles {
  private final Elements elements;
  private final Trees trees;

  /** The files that declare a top-level type, by its simple name. */
  private final Map<String, List<CompilationUnitTree>> declaring = new HashMap<>();

  private SourceFiles(ProcessingEnvironment environment, Collection<String> rootNames) {
    this.elements = environment.getElementUtils();
    this.trees = Trees.instance(environment);
    for (String root : rootNames) {
      String simpleName = root.substring(root.lastIndexOf('.') + 1);
      fileOf(root)
          .ifPresent(
              file -> declaring.computeIfAbsent(simpleName, k -> new ArrayList<>()).add(file));
    }
  }

  /** The files of the given top-level types, unless the compiler hides the source text. */
  static Optional<SourceFiles> of(ProcessingEnvironment environment, Collection<String> rootNames) {
    try {
      return Optional.of(new SourceFiles(JavacEnvironment.unwrap(environment), rootNames));
    } catch (IllegalArgumentException | NoClassDefFoundError notJavac) {
      return Optional.empty();
    }
  }

  Optional<CompilationUnitTree> fileOf(String qualifiedName) {
    TypeElement type = elements.getTypeElement(qualifiedName);
    return Optional.ofNullable(type).map(trees::getPath).map(TreePath::getCompilationUnit);
  }

  /**
   * The model's file, and every file whose types it names, directly or through one another. Going
   * by simple names may add a file too many, but it also finds constants that javac would inline.
   */
  List<SourceChecksum> usedBy(String model) {
    Set<CompilationUnitTree> found = new HashSet<>();
    Deque<CompilationUnitTree> unread = new ArrayDeque<>(fileOf(model).stream().toList());
    while (!unread.isEmpty()) {
      CompilationUnitTree file = unread.remove();
      if (found.add(file)) {
        MentionedNames.in(file)
            .forEach(name -> unread.addAll(declaring.getOrDefault(name, List.of())));
      }
    }
    return found.stream()
        .map(SourceChecksum::of)
        .sorted(Comparator.comparing(SourceChecksum::source))
        .toList();
  }
}
