package dev.bellman.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bellman.impl.text.Digits;
import java.io.IOException;
import java.io.InputStream;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.zip.CRC32;

/** Reads the bytes of a policy file, and believes no length that they don't bear out. */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer here wraps a whole array.
final class FileReading implements Contents.Fields {
  /** The byte 0x89 and then "BELLMAN". It opens a file, and comes again before the checksum. */
  static final long SIGNATURE = 0x89_42_45_4c_4c_4d_41_4eL;

  static final int VERSION = 1;
  static final int MAX_BYTES = 2_000_000_000;
  static final int BUFFER_BYTES = 1 << 16;

  private static final int HEAD_BYTES = Long.BYTES + Integer.BYTES;
  private static final int TAIL_BYTES = Long.BYTES + Integer.BYTES;

  /** The most heap that a byte of the file comes to: as itself, as contents and as a lookup. */
  private static final int HEAP_PER_BYTE = 4;

  /** The heap that a name takes beyond that: its string, and its place in a hash table. */
  private static final int HEAP_PER_NAME = 100;

  private final String file;
  private final ByteBuffer in;

  private FileReading(String file, ByteBuffer in) {
    this.file = file;
    this.in = in;
  }

  static Contents read(Path file) throws IOException {
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw new FileSystemException(
          file.toString(), null, "is a directory or a device, not a file");
    }
    try (FileChannel channel = FileChannel.open(file)) {
      return read(file.toString(), Channels.newInputStream(channel), channel.size());
    }
  }

  /** Reads a stream to its end, and leaves it open. */
  static Contents read(InputStream in) throws IOException {
    // What getResourceAsStream gives for a name that it doesn't find.
    Objects.requireNonNull(in, "the stream is null. Is the resource's name right?");
    return read("the stream", in, 0);
  }

  private static Contents read(String file, InputStream in, long expectedSize) throws IOException {
    ByteBuffer bytes = load(file, in, expectedSize);
    int end = bytes.limit() - TAIL_BYTES;
    if (end < HEAD_BYTES || bytes.getLong(end) != SIGNATURE) {
      throw new PolicyFileException(file, "is cut short or damaged: its end is missing");
    }
    CRC32 checksum = new CRC32();
    checksum.update(bytes.array(), 0, end + Long.BYTES);
    if ((int) checksum.getValue() != bytes.getInt(end + Long.BYTES)) {
      throw new PolicyFileException(file, "is damaged: its checksum doesn't match");
    }
    FileReading fields =
        new FileReading(file, ByteBuffer.wrap(bytes.array(), HEAD_BYTES, end - HEAD_BYTES));
    Contents contents = new Contents();
    contents.source = file;
    contents.exchange(fields);
    String part = fields.in.hasRemaining() ? "lengths" : contents.inconsistency();
    if (!part.isEmpty()) {
      throw damaged(file, part);
    }
    return contents;
  }

  static PolicyFileException damaged(String file, String part) {
    return new PolicyFileException(file, "is damaged: its " + part + " can't be right");
  }

  private static void checkHead(String file, ByteBuffer head) {
    if (head.limit() < HEAD_BYTES) {
      throw new PolicyFileException(
          file, "is cut short: it has only " + Digits.count(head.limit(), "byte"));
    }
    if (head.getLong(0) != SIGNATURE) {
      throw new PolicyFileException(
          file, "is not a Bellman policy file, or is damaged at its start");
    }
    int version = head.getInt(Long.BYTES);
    if (version < 1) {
      throw damaged(file, "version");
    }
    if (version > VERSION) {
      throw new PolicyFileException(
          file,
          "has format version "
              + version
              + ", and this Bellman reads up to version "
              + VERSION
              + ". Use a later Bellman");
    }
  }

  private static void requireHeap(String file, long bytes) {
    if (bytes > Runtime.getRuntime().maxMemory()) {
      throw new PolicyFileException(
          file, "is too large: it needs a heap of " + Digits.count((bytes >> 20) + 1) + " MB");
    }
  }

  /** All the bytes. The head is checked first, so that no other kind of file is read whole. */
  private static ByteBuffer load(String file, InputStream in, long expectedSize)
      throws IOException {
    byte[] bytes = new byte[HEAD_BYTES];
    int filled = fill(bytes, 0, in);
    checkHead(file, ByteBuffer.wrap(bytes, 0, filled));
    while (filled == bytes.length) {
      long known = Math.max(expectedSize, filled);
      if (known > MAX_BYTES) {
        throw new PolicyFileException(
            file, "is larger than the limit of " + Digits.count(MAX_BYTES, "byte"));
      }
      requireHeap(file, HEAP_PER_BYTE * known);
      // One byte to spare shows the end.
      long room = expectedSize >= filled ? expectedSize : Math.min(MAX_BYTES, 3L * filled / 2);
      bytes = Arrays.copyOf(bytes, (int) room + 1);
      filled = fill(bytes, filled, in);
    }
    return ByteBuffer.wrap(bytes, 0, filled);
  }

  private static int fill(byte[] bytes, int from, InputStream in) throws IOException {
    int filled = from;
    for (int read = 0; read >= 0 && filled < bytes.length; filled += Math.max(read, 0)) {
      read = in.read(bytes, filled, Math.min(bytes.length - filled, BUFFER_BYTES));
    }
    return filled;
  }

  @Override
  public int integer(int unused) {
    require(1, Integer.BYTES);
    return in.getInt();
  }

  @Override
  public double number(double unused) {
    require(1, Double.BYTES);
    return in.getDouble();
  }

  @Override
  public String text(String unused) {
    int length = require(integer(0), 1);
    String text = new String(in.array(), in.position(), length, UTF_8);
    skip(length);
    return text;
  }

  @Override
  public List<String> texts(List<String> unused) {
    String[] texts = new String[count(Integer.BYTES)];
    requireHeap(file, (long) HEAP_PER_NAME * texts.length + (long) HEAP_PER_BYTE * in.capacity());
    Arrays.setAll(texts, i -> text(""));
    return Arrays.asList(texts);
  }

  @Override
  public int[] integers(int[] unused) {
    int[] values = new int[count(Integer.BYTES)];
    in.asIntBuffer().get(values);
    skip(values.length * Integer.BYTES);
    return values;
  }

  @Override
  public double[] numbers(double[] unused) {
    double[] values = new double[count(Double.BYTES)];
    in.asDoubleBuffer().get(values);
    skip(values.length * Double.BYTES);
    return values;
  }

  /** The length of a list whose items each take at least so many bytes. */
  private int count(int bytesEach) {
    require(1, Long.BYTES);
    return require(in.getLong(), bytesEach);
  }

  private int require(long count, int bytesEach) {
    if (count < 0 || count > in.remaining() / bytesEach) {
      throw new PolicyFileException(
          file,
          "is damaged: it claims "
              + Digits.count(count)
              + " entries where "
              + Digits.count(in.remaining(), "byte")
              + " are left");
    }
    return (int) count;
  }

  /** Through Buffer, since Android lacks ByteBuffer's own method. */
  private void skip(int bytes) {
    ((Buffer) in).position(in.position() + bytes);
  }
}
