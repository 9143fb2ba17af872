package dev.bellman.processor;

import dev.bellman.Mdp;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A user's compiled classes, loaded. */
final class Program extends ClassLoader {
  private final Map<String, byte[]> files;

  Program(Map<String, byte[]> files) {
    this(files, Program.class.getClassLoader());
  }

  private Program(Map<String, byte[]> files, ClassLoader parent) {
    super(parent);
    this.files = files;
  }

  /** The same classes, with nothing beside them but the JDK. */
  Program withoutRuntime() {
    return new Program(files, ClassLoader.getPlatformClassLoader());
  }

  /** The classes of the default package in a directory. */
  static Program in(Path directory) throws IOException {
    Map<String, byte[]> files = new HashMap<>();
    try (DirectoryStream<Path> classes = Files.newDirectoryStream(directory, "*.class")) {
      for (Path file : classes) {
        files.put(file.getFileName().toString(), Files.readAllBytes(file));
      }
    }
    return new Program(files);
  }

  /** The one of the values that prints as the given text. */
  static <T> T named(List<T> values, String text) {
    return values.stream()
        .filter(value -> value.toString().equals(text))
        .findFirst()
        .orElseThrow(() -> new AssertionError(text + " is not among " + values));
  }

  static double optimalValue(Mdp<Object, Object> mdp, String state) {
    return mdp.solve().value(0, named(mdp.states(), state));
  }

  Mdp<Object, Object> create(String model, Object... arguments) {
    return call(model + "Mdp", "create", arguments);
  }

  @SuppressWarnings("unchecked")
  <T> T call(String type, String name, Object... arguments) {
    try {
      Method method =
          Arrays.stream(loadClass(type).getDeclaredMethods())
              .filter(m -> m.getName().equals(name) && m.getParameterCount() == arguments.length)
              .findFirst()
              .orElseThrow();
      method.setAccessible(true);
      return (T) method.invoke(null, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof RuntimeException thrown ? thrown : new RuntimeException(e);
    } catch (ReflectiveOperationException e) {
      throw new AssertionError(e);
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    byte[] bytes = files.get(name.replace('.', '/') + ".class");
    if (bytes == null) {
      throw new ClassNotFoundException(name);
    }
    return defineClass(name, bytes, 0, bytes.length);
  }
}
