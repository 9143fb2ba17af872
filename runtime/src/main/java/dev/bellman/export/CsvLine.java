package dev.bellman.export;

import dev.bellman.impl.text.AtomicFiles.Text;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Exhibit;
import dev.bellman.impl.text.Labels;
import dev.bellman.impl.text.SpreadsheetText;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.regex.Pattern;

/** Writes RFC 4180 records, a field at a time. */
final class CsvLine {
  /** Numbers that a spreadsheet holds exactly enough to tell them apart: 15 digits. */
  private static final Pattern NUMBER =
      Pattern.compile("-?(?:[0-9]{1,15}|[0-9]+\\.[0-9]+(?:E-?[0-9]+)?)");

  private final Appendable out;
  private final StringBuilder row = new StringBuilder();

  private final String note;
  private long lines;

  CsvLine(Appendable out) {
    this(out, "");
  }

  /** A note that isn't empty gets a last column, and stands in the first row under the header. */
  CsvLine(Appendable out, String note) {
    this.out = out;
    this.note = note;
  }

  /** Excel reads a file as UTF-8 only if it opens with a byte-order mark. */
  static Document document(Text rows) {
    return new Document("\ufeff", rows);
  }

  /** The field that names the item at each position. Only items that are numbers go unquoted. */
  static IntFunction<String> fields(List<?> items) {
    Labels<?> labels = Labels.spelled(items, CsvLine::spelling);
    return index -> {
      String name = labels.at(index);
      return items.get(index) instanceof Number && NUMBER.matcher(name).matches()
          ? name
          : quoted(name);
    };
  }

  /** Text is always quoted, since some spreadsheets also split at semicolons. */
  private static String quoted(String text) {
    return '"' + SpreadsheetText.cell(text).replace("\"", "\"\"") + '"';
  }

  /** The same by item, for a list whose {@code indexOf} is quick. */
  static <T> Function<T, String> byItem(List<T> items) {
    IntFunction<String> fields = fields(items);
    return item -> fields.apply(items.indexOf(item));
  }

  /** Half a surrogate pair has no UTF-8: lose it before names are told apart, not after. */
  private static String spelling(Object item) {
    byte[] bytes = String.valueOf(item).getBytes(StandardCharsets.UTF_8);
    return new String(bytes, StandardCharsets.UTF_8);
  }

  CsvLine number(double number) {
    return field(Double.isNaN(number) ? "undefined" : Digits.exact(number));
  }

  /** The cells of an {@link Exhibit}. */
  CsvLine cells(List<?> cells) {
    for (Object cell : cells) {
      if (cell instanceof Exhibit.Proved proved) {
        number(proved.number());
      } else if (cell instanceof Number number) {
        number(number.doubleValue());
      } else {
        field(cell.equals("") ? "" : quoted(spelling(cell)));
      }
    }
    return this;
  }

  /** A field that is ready to be written. */
  CsvLine field(Object field) {
    row.append(field).append(',');
    return this;
  }

  void end() throws IOException {
    if (!note.isEmpty()) {
      field(lines == 0 ? "note" : lines == 1 ? quoted(spelling(note)) : "");
    }
    lines++;
    out.append(row, 0, row.length() - 1).append("\r\n");
    row.setLength(0);
  }
}
