package dev.bellman.impl.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;

/** Writes files as drafts, and puts them in place only when every draft is complete. */
public final class AtomicFiles {
  /** Writes a file's bytes to a stream, and leaves the stream open. */
  @FunctionalInterface
  public interface Bytes {
    void writeTo(OutputStream out) throws IOException;
  }

  /** Writes a file's text. */
  @FunctionalInterface
  public interface Text {
    void appendTo(Appendable out) throws IOException;
  }

  /** The waits double from 1 ms, so these come to about a second. */
  private static final int MAX_RETRIES = 10;

  /** One try at something that a file system may refuse for a moment. */
  @FunctionalInterface
  interface Attempt {
    void run() throws IOException;
  }

  private AtomicFiles() {}

  public static Bytes utf8(Text text) {
    return bytes -> {
      Writer out = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8));
      text.appendTo(out);
      out.flush();
    };
  }

  public static void write(Map<Path, Bytes> files) throws IOException {
    Map<Path, Path> drafts = new LinkedHashMap<>();
    Path file = null;
    try {
      for (Map.Entry<Path, Bytes> entry : files.entrySet()) {
        file = entry.getKey();
        Path draft = createDraft(target(file));
        drafts.put(file, draft);
        inheritAttributes(draft, target(file));
        try (FileChannel channel = FileChannel.open(draft, WRITE, CREATE, TRUNCATE_EXISTING)) {
          entry.getValue().writeTo(Channels.newOutputStream(channel));
          channel.force(false);
        }
      }
      for (Map.Entry<Path, Path> draft : drafts.entrySet()) {
        file = draft.getKey();
        place(draft.getValue(), target(file));
      }
    } catch (IOException failure) {
      throw naming(String.valueOf(file), failure);
    } finally {
      for (Path draft : drafts.values()) {
        Files.deleteIfExists(draft);
        Files.delete(Objects.requireNonNull(draft.getParent()));
      }
    }
  }

  /** A link stays a link; one that leads nowhere is an error. */
  private static Path target(Path file) throws IOException {
    return Files.isSymbolicLink(file) ? file.toRealPath() : file.toAbsolutePath();
  }

  /**
   * Names a draft in a new directory, beside the target if possible. Only its owner can enter that,
   * so what replaces a private file never shows.
   */
  private static Path createDraft(Path target) throws IOException {
    if (Files.exists(target) && !Files.isRegularFile(target)) {
      throw new IOException("is a directory or a device, not a file");
    }
    if (Files.exists(target) && !Files.isWritable(target)) {
      throw new AccessDeniedException(target.toString(), null, "is read-only");
    }
    Path directory = Objects.requireNonNull(target.getParent());
    if (!Files.isDirectory(directory)) {
      Files.createDirectories(directory);
    }
    Path room =
        Files.isWritable(directory) || !Files.exists(target)
            ? Files.createTempDirectory(directory, ".bellman-")
            : Files.createTempDirectory(".bellman-");
    return room.resolve("draft");
  }

  /** Java reaches Linux's access control lists only by copying a file with its attributes. */
  private static void inheritAttributes(Path draft, Path target) throws IOException {
    if (Files.isReadable(target) && isBeside(draft, target)) {
      Files.copy(target, draft, COPY_ATTRIBUTES);
    }
  }

  private static boolean isBeside(Path draft, Path target) {
    return Objects.equals(
        Objects.requireNonNull(draft.getParent()).getParent(), target.getParent());
  }

  /** Renames the draft, or copies its bytes where renaming would change who has access. */
  private static void place(Path draft, Path target) throws IOException {
    if (!Files.exists(target)
        || (Files.isReadable(target) && isBeside(draft, target) && takeAccess(draft, target))) {
      retrying(() -> Files.move(draft, target, ATOMIC_MOVE, REPLACE_EXISTING));
    } else {
      overwrite(target, draft);
    }
  }

  /** Windows refuses to replace a file while a reader or a virus scanner holds it open. */
  static void retrying(Attempt attempt) throws IOException {
    for (int retry = 0; ; retry++) {
      try {
        attempt.run();
        return;
      } catch (FileSystemException refused) {
        if (retry == MAX_RETRIES || Thread.currentThread().isInterrupted()) {
          throw refused;
        }
        LockSupport.parkNanos(1_000_000L << retry);
      }
    }
  }

  /**
   * Writes the part past the old end first, so that a full disk leaves the old bytes as they were.
   */
  private static void overwrite(Path target, Path draft) throws IOException {
    try (FileChannel from = FileChannel.open(draft);
        FileChannel to = FileChannel.open(target, WRITE)) {
      long oldSize = to.size();
      try {
        to.transferFrom(from.position(oldSize), oldSize, Math.max(0, from.size() - oldSize));
      } catch (IOException full) {
        to.truncate(oldSize);
        throw full;
      }
      to.truncate(Files.copy(draft, Channels.newOutputStream(to)));
    }
  }

  private static boolean takeAccess(Path draft, Path target) throws IOException {
    PosixFileAttributeView posix = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
    AclFileAttributeView acl = Files.getFileAttributeView(draft, AclFileAttributeView.class);
    try {
      if (posix != null) {
        PosixFileAttributes old = Files.readAttributes(target, PosixFileAttributes.class);
        posix.setGroup(old.group());
        posix.setOwner(old.owner());
        posix.setPermissions(old.permissions());
      } else if (acl != null) {
        AclFileAttributeView old = Files.getFileAttributeView(target, AclFileAttributeView.class);
        acl.setAcl(old.getAcl());
        acl.setOwner(old.getOwner());
      }
      return true;
    } catch (FileSystemException notPermitted) {
      return false;
    }
  }

  /**
   * The same failure under the name that the user gave, since a draft's name would mean nothing.
   */
  private static IOException naming(String file, IOException failure) {
    String reason = failure instanceof FileSystemException e ? e.getReason() : failure.getMessage();
    IOException named =
        failure instanceof AccessDeniedException
            ? new AccessDeniedException(file, null, reason == null ? "permission denied" : reason)
            : new FileSystemException(file, null, reason == null ? failure.toString() : reason);
    named.initCause(failure);
    return named;
  }
}
