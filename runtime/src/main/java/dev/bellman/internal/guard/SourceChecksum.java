package dev.bellman.internal.guard;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.CompilationUnitTree;
import dev.bellman.internal.numeric.GuardedNewerApi;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/**
 * A source file as it was when a model was processed. It is written as a line of comment, both at
 * the end of the model's generated class and in the {@link EvaluatorIndex}.
 *
 * @param source the file's package and name, such as {@code app.Weather.java}
 */
@GuardedNewerApi
public record SourceChecksum(String source, String checksum) {
  private static final Pattern LINE = Pattern.compile("// Checksum of (\\S+): (\\p{XDigit}+)");

  /** The checksum of a file as it is now. Line endings don't count. */
  public static SourceChecksum of(CompilationUnitTree unit) {
    CRC32 checksum = new CRC32();
    checksum.update(textOf(unit).replace("\r\n", "\n").getBytes(UTF_8));
    return new SourceChecksum(nameOf(unit), Long.toHexString(checksum.getValue()));
  }

  /** The name by which a file is known, wherever the checkout is. */
  public static String nameOf(CompilationUnitTree unit) {
    String file = unit.getSourceFile().getName().replaceFirst(".*[/\\\\]", "");
    return unit.getPackageName() == null ? file : unit.getPackageName() + "." + file;
  }

  static List<SourceChecksum> allIn(String text) {
    return LINE.matcher(text)
        .results()
        .map(line -> new SourceChecksum(URLDecoder.decode(line.group(1), UTF_8), line.group(2)))
        .toList();
  }

  static String textOf(CompilationUnitTree unit) {
    try {
      return unit.getSourceFile().getCharContent(true).toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The comment, in ASCII and with its line break. */
  public String line() {
    return "// Checksum of " + URLEncoder.encode(source, UTF_8) + ": " + checksum + "\n";
  }
}
