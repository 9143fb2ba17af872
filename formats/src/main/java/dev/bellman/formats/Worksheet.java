package dev.bellman.formats;

import static dev.bellman.formats.TextFile.quoted;

import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Labels;
import dev.bellman.impl.text.SpreadsheetText;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellRangeAddress;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.jspecify.annotations.Nullable;

/** The rows of one sheet, by the values that the workbook stores. Hidden rows count too. */
final class Worksheet implements RowSource {
  /** The parts of a number format that are shown as they are, and its colours and conditions. */
  private static final Pattern LITERAL =
      Pattern.compile("\"[^\"]*+\"|[\\\\_*].|\\[(?![hms]++])[^]]*+]|(?i:general)");

  private static final Pattern DATE_OR_TIME = Pattern.compile("(?i)^[^#0]*?[dmyhs]");

  private final Sheet sheet;
  private final TextFile file;
  private final SheetMarkup markup;

  /** A merged cell's value, and the last row that it covers. */
  private record Merged(@Nullable Cell cell, int lastRow) {}

  private Worksheet(Workbook book, Sheet sheet) {
    this.sheet = sheet;
    file = book.file.sheet(String.valueOf(sheet.getName()));
    markup = new SheetMarkup(book, sheet, file);
  }

  /** The sheet of that name, or else the only one that holds numbers, or else anything. */
  static Worksheet of(Workbook book, @Nullable String name) throws IOException {
    List<Worksheet> withNumbers = new ArrayList<>();
    List<Worksheet> filled = new ArrayList<>();
    for (Sheet sheet : book.sheets) {
      if (name == null ? book.sheets.size() == 1 : name.equalsIgnoreCase(sheet.getName())) {
        return new Worksheet(book, sheet);
      }
      if (name == null) {
        Worksheet each = new Worksheet(book, sheet);
        if (each.hasRow(row -> row.filled().anyMatch(row::isNumber))) {
          withNumbers.add(each);
        } else if (each.hasRow(row -> true)) {
          filled.add(each);
        }
      }
    }
    List<Worksheet> found = withNumbers.isEmpty() ? filled : withNumbers;
    if (found.size() == 1) {
      return found.get(0);
    }
    String names =
        Labels.firstFew(book.sheets.stream().map(s -> quoted("" + s.getName())).toList());
    throw book.file.fault(
        1,
        name == null
            ? "the workbook has the sheets %s. Choose one with sheet(name), or for rewards with rewards(path, name)"
                .formatted(names)
            : "the workbook has no sheet %s, only %s".formatted(quoted(name), names));
  }

  private boolean hasRow(Predicate<CsvRow> test) throws IOException {
    boolean[] found = {false};
    scan(
        List.of(),
        row -> {
          found[0] = test.test(row);
          return !found[0];
        });
    return found[0];
  }

  @Override
  public TextFile file() {
    return file;
  }

  @Override
  public char separator() {
    return NO_SEPARATOR;
  }

  @Override
  public void scan(List<String> headings, Predicate<CsvRow> visitor) throws IOException {
    NavigableMap<Integer, Merged> mergedByColumn = new TreeMap<>();
    int merges = 0;
    int line = 0;
    try (Stream<Row> stream = Workbook.parse(file, sheet::openStream)) {
      for (Iterator<Row> rows = stream.iterator(); Workbook.parse(file, rows::hasNext); ) {
        Row row = rows.next();
        line = Math.max(line + 1, row.getRowNum());
        int index = line - 1;
        // A merged cell holds for all its rows. Across columns it is a title, and counts once.
        for (; merges < markup.merged.size(); merges++) {
          CellRangeAddress range = markup.merged.get(merges);
          if (range.getFirstRow() > index) {
            break;
          }
          int column = range.getFirstColumn();
          Cell cell =
              range.getFirstRow() == index ? row.getOptionalCell(column).orElse(null) : null;
          mergedByColumn.put(column, new Merged(cell, range.getLastRow()));
        }
        mergedByColumn.values().removeIf(merge -> merge.cell == null || merge.lastRow < index);
        int number = line;
        CsvRow read = Workbook.parse(file, () -> read(row, number, mergedByColumn, headings));
        if (read.filled().findAny().isPresent() && !visitor.test(read)) {
          return;
        }
      }
    }
  }

  private CsvRow read(
      Row row, int line, NavigableMap<Integer, Merged> merged, List<String> headings) {
    String[] cells =
        new String[Math.max(row.getCellCount(), merged.isEmpty() ? 0 : merged.lastKey() + 1)];
    BitSet stored = new BitSet();
    int width = 0;
    long length = 0;
    for (int column = 0; column < cells.length; column++) {
      Merged merge = merged.get(column);
      Cell cell = merge != null ? merge.cell : row.getOptionalCell(column).orElse(null);
      cells[column] = cell == null ? "" : text(cell, () -> stored.set(cell.getColumnIndex()));
      width = cells[column].isEmpty() ? width : column + 1;
      length += cells[column].length();
    }
    if (length > MAX_ROW) {
      throw file.fault(
          line, "the row is longer than the limit of " + Digits.count(MAX_ROW, "character"));
    }
    return new CsvRow(file, line, Arrays.asList(Arrays.copyOf(cells, width)), headings, stored);
  }

  /** A cell as {@link CsvRow} holds it. A date is text, so that it is never taken for a number. */
  private String text(Cell cell, Runnable markStored) {
    if (markup.lacksValue(cell)) {
      markStored.run();
      return "=" + cell.getFormula();
    }
    String text = SpreadsheetText.trimmed(cell.getText());
    if (cell.getType() == CellType.ERROR
        || (cell.getType() == CellType.FORMULA && text.matches("#[A-Z/0]++[!?]|#N/A"))) {
      markStored.run();
      return text.startsWith("#") ? text : "#VALUE!";
    }
    if (!(cell.getValue() instanceof BigDecimal exact)) {
      return text;
    }
    String format =
        LITERAL.matcher(Objects.toString(cell.getDataFormatString(), "")).replaceAll("");
    if (DATE_OR_TIME.matcher(format).find()) {
      return cell.asDate().toString().replace("T00:00", "");
    }
    markStored.run();
    // A spreadsheet stores 0.333 as 0.33300000000000002; the shortest form is what was typed.
    BigDecimal number = BigDecimal.valueOf(exact.doubleValue());
    return format.contains("%")
        ? number.movePointRight(2).stripTrailingZeros().toPlainString() + "%"
        : number.stripTrailingZeros().toPlainString();
  }
}
