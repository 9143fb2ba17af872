package dev.bellman.processor.run;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.tools.JavaFileObject;
import org.jspecify.annotations.Nullable;

/** A program that exists as class files, with the probe's form of each generated class. */
public final class CompiledProgram implements ProgramFiles, AutoCloseable {
  private final List<Path> classPath;
  private final Map<String, String> probeSources;
  private final URLClassLoader resources;
  private @Nullable MemoryFiles probes;

  /** The sources are by the name of the generated class that each takes the place of. */
  public CompiledProgram(List<Path> classPath, Map<String, String> probeSources)
      throws IOException {
    List<URL> entries = new ArrayList<>();
    for (Path entry : classPath) {
      entries.add(entry.toUri().toURL());
    }
    this.classPath = classPath;
    this.probeSources = probeSources;
    this.resources = new URLClassLoader(entries.toArray(URL[]::new), null);
  }

  /** Compiles the probe's sources, unless that has been done. */
  public void compileProbes() throws CannotRunException {
    if (probes == null) {
      List<JavaFileObject> sources = new ArrayList<>();
      probeSources.forEach((name, text) -> sources.add(MemoryFiles.source(name, text)));
      try (MemoryFiles files = new MemoryFiles(classPath)) {
        files.compile(sources, List.of());
        probes = files;
      }
    }
  }

  @Override
  public Optional<byte[]> file(String path) throws IOException {
    Optional<byte[]> probe = probes == null ? Optional.empty() : probes.compiled(path);
    try (InputStream in = probe.isPresent() ? null : resources.getResourceAsStream(path)) {
      return in == null ? probe : Optional.of(in.readAllBytes());
    }
  }

  @Override
  public void close() throws IOException {
    resources.close();
  }
}
