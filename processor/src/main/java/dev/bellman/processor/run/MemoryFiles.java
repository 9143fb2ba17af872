package dev.bellman.processor.run;

import com.sun.source.util.JavacTask;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.JavaFileObject.Kind;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Compiles sources against Bellman's own classes, and keeps the results in memory. */
class MemoryFiles extends ForwardingJavaFileManager<StandardJavaFileManager> {
  private static final List<String> OPTIONS =
      List.of("-proc:none", "-g", "-nowarn", "-XDstringConcat=inline");

  /** By their path within a jar. */
  private final Map<String, ByteArrayOutputStream> compiled = new HashMap<>();

  MemoryFiles() throws CannotRunException {
    super(javac().getStandardFileManager(null, Locale.ROOT, null));
    try {
      fileManager.setLocationFromPaths(StandardLocation.CLASS_PATH, OwnClassPath.find());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static JavaFileObject source(String name, String text) {
    return new Named(name, Kind.SOURCE) {
      @Override
      public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return text;
      }
    };
  }

  static String pathOf(String binaryName) {
    return binaryName.replace('.', '/') + Kind.CLASS.extension;
  }

  void compile(List<JavaFileObject> sources, List<String> moreOptions) throws CannotRunException {
    List<String> options = new ArrayList<>(OPTIONS);
    options.addAll(moreOptions);
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    JavacTask task =
        (JavacTask) javac().getTask(Writer.nullWriter(), this, diagnostics, options, null, sources);
    try {
      task.analyze();
      requireTrueSources();
      requireNoErrors(diagnostics);
      task.generate();
      requireNoErrors(diagnostics);
    } catch (IOException e) {
      throw new CannotRunException("its source could not be read again (" + e.getMessage() + ")");
    }
  }

  /** Throws if the text that has just been read is not what the finished program is made from. */
  void requireTrueSources() throws CannotRunException {}

  Optional<byte[]> compiled(String path) {
    return Optional.ofNullable(compiled.get(path)).map(ByteArrayOutputStream::toByteArray);
  }

  /** Javac looks here for plugins, and these compiles are to have none. */
  @Override
  public ClassLoader getClassLoader(Location location) {
    return ClassLoader.getPlatformClassLoader();
  }

  @Override
  public String inferBinaryName(Location location, JavaFileObject file) {
    return file instanceof Named named ? named.binaryName : super.inferBinaryName(location, file);
  }

  @Override
  public boolean isSameFile(FileObject a, FileObject b) {
    return a.toUri().equals(b.toUri());
  }

  @Override
  public JavaFileObject getJavaFileForOutput(
      Location location, String className, Kind kind, FileObject sibling) {
    return new Named(className, kind) {
      @Override
      public OutputStream openOutputStream() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        compiled.put(pathOf(className), bytes);
        return bytes;
      }
    };
  }

  @Override
  public void close() {
    try {
      super.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static JavaCompiler javac() throws CannotRunException {
    JavaCompiler system = ToolProvider.getSystemJavaCompiler();
    if (system == null) {
      throw new CannotRunException("this JVM has no javac");
    }
    return system;
  }

  private static void requireNoErrors(DiagnosticCollector<JavaFileObject> diagnostics)
      throws CannotRunException {
    for (Diagnostic<? extends JavaFileObject> diagnostic : diagnostics.getDiagnostics()) {
      if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
        String message = diagnostic.getMessage(Locale.ROOT).replaceAll("\\s+", " ");
        throw new CannotRunException(
            "its source does not compile as it stands (" + message + ")", true);
      }
    }
  }

  /** A file that has a binary name, and no place on a disk. */
  static class Named extends SimpleJavaFileObject {
    final String binaryName;

    Named(String binaryName, Kind kind) {
      super(
          URI.create(
              "memory:///"
                  + URLEncoder.encode(binaryName, StandardCharsets.UTF_8).replace('.', '/')
                  + kind.extension),
          kind);
      this.binaryName = binaryName;
    }
  }
}
