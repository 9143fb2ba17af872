package dev.bellman.processor.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.tools.JavaFileObject;

/** Compiles models and the sources they use a second time, in memory, so that they can be run. */
final class NestedCompiler implements ProgramFiles, AutoCloseable {
  private final OuterCompilation outer;
  private final MirroredFiles files;
  private final List<String> servedFromClassPath = new ArrayList<>();

  NestedCompiler(OuterCompilation outer, Map<String, String> generated) throws CannotRunException {
    this.outer = outer;
    this.files = new MirroredFiles(outer, generated);
  }

  /** Compiles top-level types with all that they need. */
  void compile(List<String> names) throws CannotRunException {
    List<JavaFileObject> sources =
        names.stream().map(name -> files.sourceOf(name).orElseThrow()).toList();
    String newest = "" + Runtime.version().feature();
    try {
      files.compile(sources, options("-source", newest));
    } catch (CannotRunException e) {
      // A processor can't tell --release from -source, and a newer JDK's names may clash.
      if (!e.mayPassLater() || outer.release().equals(newest)) {
        throw e;
      }
      files.compile(sources, options("--release", outer.release()));
    }
  }

  @Override
  public Optional<byte[]> file(String path) throws CannotRunException {
    if (path.endsWith(".class")) {
      String topLevel = path.replaceFirst("(\\$.*)?\\.class$", "").replace('/', '.');
      // A class file, such as Kotlin's, can lead to a source that nothing compiled has named.
      if (files.compiled(MemoryFiles.pathOf(topLevel)).isEmpty()
          && files.sourceOf(topLevel).isPresent()) {
        compile(List.of(topLevel));
      }
    }
    return files.compiled(path).or(() -> fromClassPath(path));
  }

  /** The paths of the files that have come from the class path since the last call. */
  List<String> takeServedFromClassPath() {
    List<String> served = List.copyOf(servedFromClassPath);
    servedFromClassPath.clear();
    return served;
  }

  private Optional<byte[]> fromClassPath(String path) {
    Optional<byte[]> bytes = outer.file(path);
    bytes.ifPresent(any -> servedFromClassPath.add(path));
    return bytes;
  }

  @Override
  public void close() {
    files.close();
  }

  private List<String> options(String... level) {
    List<String> options = new ArrayList<>(outer.languageOptions());
    options.addAll(List.of(level));
    return options;
  }
}
