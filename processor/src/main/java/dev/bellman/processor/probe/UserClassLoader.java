package dev.bellman.processor.probe;

import dev.bellman.processor.probe.Channel.Kind;
import dev.bellman.processor.probe.Channel.Message;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gets the user's classes and resources from the compiler as they are needed. */
final class UserClassLoader extends ClassLoader {
  /** Marks the user's frames in a stack trace. */
  static final String NAME = "model";

  private final CompilerLink link;
  private final Object oneRequestAtATime = new Object();
  private volatile @Nullable String missingResource;

  UserClassLoader(CompilerLink link) {
    super(NAME, UserClassLoader.class.getClassLoader());
    this.link = link;
  }

  /** A resource that was asked for in vain. Build tools often add resources after compiling. */
  Optional<String> missingResource() {
    return Optional.ofNullable(missingResource);
  }

  /** Whether an app that ships without Bellman can initialise a class. */
  boolean startsWithoutRuntime(String className) {
    ClassLoader app =
        new ClassLoader(NAME, getPlatformClassLoader()) {
          @Override
          protected Class<?> findClass(String name) throws ClassNotFoundException {
            String path = name.replace('.', '/') + ".class";
            boolean isBellmans =
                name.startsWith("dev.bellman.")
                    && UserClassLoader.this.getParent().getResource(path) != null;
            byte[] bytes =
                fetch(path)
                    .filter(found -> !isBellmans)
                    .orElseThrow(() -> new ClassNotFoundException(name));
            return defineClass(name, bytes, 0, bytes.length);
          }
        };
    try {
      Class.forName(className, /* initialize= */ true, app);
      return true;
    } catch (ClassNotFoundException | LinkageError needsMore) {
      return false;
    }
  }

  /** The runtime's Kotlin classes need Kotlin's library, which only the user's program has. */
  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    synchronized (getClassLoadingLock(name)) {
      byte[] bytes = findLoadedClass(name) == null ? kotlinPartOfRuntime(name) : null;
      return bytes == null
          ? super.loadClass(name, resolve)
          : defineClass(name, bytes, 0, bytes.length);
    }
  }

  private byte @Nullable [] kotlinPartOfRuntime(String name) {
    if (!name.startsWith("dev.bellman.") || name.startsWith("dev.bellman.processor.")) {
      return null;
    }
    try (InputStream in = getParent().getResourceAsStream(name.replace('.', '/') + ".class")) {
      byte[] bytes = in == null ? new byte[0] : in.readAllBytes();
      boolean isKotlin =
          new String(bytes, StandardCharsets.ISO_8859_1).contains("Lkotlin/Metadata;");
      return isKotlin ? bytes : null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    byte[] bytes =
        fetch(name.replace('.', '/') + ".class")
            .orElseThrow(() -> new ClassNotFoundException(name));
    return defineClass(name, bytes, 0, bytes.length);
  }

  @Override
  @SuppressWarnings("deprecation") // The URL constructor's replacement needs JDK 20.
  protected @Nullable URL findResource(String name) {
    byte[] bytes = fetch(name).orElse(null);
    if (bytes == null) {
      missingResource = name;
      return null;
    }
    try {
      return new URL("bellman", "", -1, "/" + name, serving(bytes));
    } catch (MalformedURLException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  protected Enumeration<URL> findResources(String name) {
    // Finding none is an ordinary answer here, as it is for every service that has no provider.
    String missingBefore = missingResource;
    URL found = findResource(name);
    missingResource = missingBefore;
    return Collections.enumeration(found == null ? List.of() : List.of(found));
  }

  private Optional<byte[]> fetch(String path) {
    synchronized (oneRequestAtATime) {
      Watch.waitingForCompiler(true);
      link.send(Message.of(Kind.NEED_FILE, path));
      Message reply = link.receive();
      Watch.waitingForCompiler(false);
      return reply.kind() == Kind.FILE ? Optional.of(reply.body()) : Optional.empty();
    }
  }

  private static URLStreamHandler serving(byte[] bytes) {
    return new URLStreamHandler() {
      @Override
      protected URLConnection openConnection(URL url) {
        return new URLConnection(url) {
          @Override
          public void connect() {}

          @Override
          public InputStream getInputStream() throws IOException {
            return new ByteArrayInputStream(bytes);
          }
        };
      }
    };
  }
}
