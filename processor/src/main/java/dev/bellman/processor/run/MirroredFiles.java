package dev.bellman.processor.run;

import com.sun.source.tree.CompilationUnitTree;
import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.tools.JavaFileObject;
import javax.tools.JavaFileObject.Kind;
import javax.tools.StandardLocation;

/**
 * The files of a nested compilation. A processor isn't told the class path, so packages are listed
 * from the elements of the outer compilation.
 */
final class MirroredFiles extends MemoryFiles {
  private static final Pattern LOMBOK = Pattern.compile("(import\\s+|@)lombok\\.");

  private final OuterCompilation outer;
  private final Map<String, String> generated;
  private boolean sawLombok;

  /** The source of each model's class, by name, takes the place of any that exists. */
  MirroredFiles(OuterCompilation outer, Map<String, String> generated) throws CannotRunException {
    this.outer = outer;
    this.generated = generated;
  }

  @Override
  void requireTrueSources() throws CannotRunException {
    if (sawLombok) {
      sawLombok = false;
      throw new CannotRunException("Lombok rewrites code that it uses");
    }
  }

  /** The source that declares a top-level type, if it has one. */
  Optional<JavaFileObject> sourceOf(String name) {
    String text = generated.get(name);
    if (text != null) {
      return Optional.of(source(name, text));
    }
    return outer.type(name).flatMap(outer::sourceOf).map(unit -> new OuterSource(name, unit));
  }

  @Override
  public Iterable<JavaFileObject> list(
      Location location, String packageName, Set<Kind> kinds, boolean recurse) throws IOException {
    Iterable<JavaFileObject> own = super.list(location, packageName, kinds, recurse);
    if (location != StandardLocation.CLASS_PATH) {
      return own;
    }
    List<JavaFileObject> files = new ArrayList<>();
    if (packageName.startsWith("dev.bellman")) {
      for (JavaFileObject file : own) {
        if (file.getKind() == Kind.CLASS) {
          files.add(file);
        }
      }
    }
    if (files.isEmpty()) {
      outer.typesIn(packageName).forEach(type -> addOuter(type, files));
    }
    generated.forEach(
        (name, text) -> {
          if (name.substring(0, Math.max(name.lastIndexOf('.'), 0)).equals(packageName)) {
            files.add(source(name, text));
          }
        });
    files.removeIf(file -> !kinds.contains(file.getKind()));
    return files;
  }

  private void addOuter(TypeElement type, List<JavaFileObject> files) {
    String name = outer.binaryName(type);
    if (generated.containsKey(name)) {
      return;
    }
    Optional<CompilationUnitTree> unit = outer.sourceOf(type);
    if (unit.isPresent()) {
      files.add(new OuterSource(name, unit.get()));
    } else {
      files.add(new OuterClass(name));
      ElementFilter.typesIn(type.getEnclosedElements()).forEach(nested -> addOuter(nested, files));
    }
  }

  private final class OuterSource extends Named {
    private final JavaFileObject original;

    OuterSource(String name, CompilationUnitTree unit) {
      super(name, Kind.SOURCE);
      this.original = unit.getSourceFile();
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) throws IOException {
      // The outer compiler reuses its buffer, so take a copy.
      String text = original.getCharContent(true).toString();
      sawLombok |= LOMBOK.matcher(text).find();
      return outer.moduleImports().expandIn(text);
    }

    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
      return original.isNameCompatible(simpleName, kind);
    }

    /** Stack traces take their file name from here. */
    @Override
    public URI toUri() {
      return original.toUri();
    }
  }

  private final class OuterClass extends Named {
    OuterClass(String name) {
      super(name, Kind.CLASS);
    }

    @Override
    public InputStream openInputStream() throws IOException {
      return new ByteArrayInputStream(
          outer.file(pathOf(binaryName)).orElseThrow(() -> new FileNotFoundException(binaryName)));
    }
  }
}
