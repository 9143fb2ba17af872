package dev.bellman.processor.run;

import com.sun.source.tree.CompilationUnitTree;
import java.io.File;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;
import javax.tools.StandardLocation;

/**
 * Source files that javac can see but was not asked to compile, as with {@code javac -cp . A.java}.
 * Listing their package would add them all to the user's build, so its types are looked up by name.
 */
record ImplicitSources(OuterCompilation outer, List<TypeElement> roots) {

  boolean existIn(String packageName) {
    Set<File> compiled = new HashSet<>();
    Set<File> sourceRoots = new HashSet<>();
    for (CompilationUnitTree unit : rootUnits()) {
      URI uri = unit.getSourceFile().toUri();
      if ("file".equals(uri.getScheme()) && uri.getAuthority() == null) {
        File file = new File(uri.normalize());
        compiled.add(file);
        sourceRoots.add(sourceRootOf(file, unit));
      }
    }
    String directory = packageName.isEmpty() ? "" : packageName.replace('.', '/') + "/";
    for (File root : sourceRoots) {
      File[] files = new File(root, directory).listFiles();
      for (File file : files == null ? new File[0] : files) {
        if (file.getName().endsWith(".java")
            && !file.getName().contains("-")
            && !compiled.contains(file)
            && isVisible(directory + file.getName())) {
          return true;
        }
      }
    }
    return false;
  }

  /** The types of a package that the compiled sources name, directly or through one another. */
  Collection<TypeElement> mentionedTypesIn(String packageName) {
    String prefix = packageName.isEmpty() ? "" : packageName + ".";
    Set<TypeElement> found = new LinkedHashSet<>();
    Set<String> tried = new HashSet<>();
    Deque<String> names = new ArrayDeque<>();
    roots.forEach(root -> names.add(root.getSimpleName().toString()));
    rootUnits().forEach(unit -> names.addAll(MentionedNames.in(unit)));
    while (!names.isEmpty()) {
      String name = names.remove();
      TypeElement type = tried.add(name) ? outer.type(prefix + name).orElse(null) : null;
      if (type != null && found.add(type)) {
        outer.sourceOf(type).ifPresent(unit -> names.addAll(MentionedNames.in(unit)));
      }
    }
    return found;
  }

  private List<CompilationUnitTree> rootUnits() {
    return roots.stream().flatMap(root -> outer.sourceOf(root).stream()).distinct().toList();
  }

  private boolean isVisible(String path) {
    return Stream.of(StandardLocation.SOURCE_PATH, StandardLocation.CLASS_PATH)
        .anyMatch(location -> outer.read(location, "", path).isPresent());
  }

  private static File sourceRootOf(File file, CompilationUnitTree unit) {
    String packageName = unit.getPackageName() == null ? "" : unit.getPackageName() + ".";
    long depth = packageName.chars().filter(c -> c == '.').count();
    File root = file;
    for (long level = 0; level <= depth && root.getParentFile() != null; level++) {
      root = root.getParentFile();
    }
    return root;
  }
}
