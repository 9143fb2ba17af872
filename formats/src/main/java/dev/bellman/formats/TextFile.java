package dev.bellman.formats;

import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Labels;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * A file that is being read: its text, its faults and the limits on its size.
 *
 * @param name what messages call it
 */
record TextFile(Path path, Charset charset, String name) {
  /** Stands for bytes that can't be decoded, so that the reader who meets it knows the line. */
  static final char UNDECODABLE = '\uffff';

  /** Keeps every line number and count within an int. */
  static final long MAX_BYTES = 2_000_000_000;

  /** What one entry or name may take of the heap, in the reader and in the model together. */
  static final int BYTES_PER_ITEM = 100;

  private static final long MAX_ITEMS =
      Math.min(Runtime.getRuntime().maxMemory() / BYTES_PER_ITEM, 500_000_000);

  TextFile(Path path, Charset charset) {
    this(path, charset, path.toString());
  }

  TextFile sheet(String sheet) {
    return new TextFile(path, charset, name + ", sheet " + quoted(sheet));
  }

  /** So many bytes, with zeros after the end of the file. */
  byte[] firstBytes(int count) throws IOException {
    try (InputStream in = bytes()) {
      return Arrays.copyOf(in.readNBytes(count), count);
    }
  }

  private InputStream bytes() throws IOException {
    if (Files.exists(path) && !Files.isRegularFile(path)) {
      throw new FileSystemException(
          path.toString(), null, "is a directory or a device, not a file");
    }
    if (Files.size(path) > MAX_BYTES) {
      throw fault(1, "the file is larger than the limit of " + Digits.count(MAX_BYTES, "byte"));
    }
    return Files.newInputStream(path);
  }

  /** The text, after any byte-order mark. */
  BufferedReader open() throws IOException {
    BufferedReader text =
        new BufferedReader(
            new InputStreamReader(
                bytes(),
                charset
                    .newDecoder()
                    .onMalformedInput(CodingErrorAction.REPLACE)
                    .onUnmappableCharacter(CodingErrorAction.REPLACE)
                    .replaceWith(String.valueOf(UNDECODABLE))));
    text.mark(1);
    if (text.read() != '\ufeff') {
      text.reset();
    }
    return text;
  }

  ModelFileException fault(long line, String cause) {
    return new ModelFileException(name, line, cause);
  }

  /** Refuses so many entries and names if the heap can't be expected to hold them. */
  void requireRoom(long line, long items) {
    if (items > MAX_ITEMS) {
      throw fault(
          line,
          "the model is too large: it has over "
              + Digits.count(MAX_ITEMS)
              + " entries and names, which is the limit in this heap. Raise -Xmx");
    }
  }

  /** A piece of the file in a message. */
  static String quoted(Object text) {
    return '"' + Labels.readable(text) + '"';
  }
}
