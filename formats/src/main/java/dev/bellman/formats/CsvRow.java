package dev.bellman.formats;

import static dev.bellman.formats.TextFile.quoted;

import dev.bellman.impl.text.SpreadsheetText;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One record of a table, with its cells trimmed. The header is its own heading.
 *
 * @param stored the cells of a workbook that are no text: numbers, written with a point; errors,
 *     which start with {@code #}; and formulas without a value, which start with {@code =}
 */
record CsvRow(TextFile file, int line, List<String> cells, List<String> headings, BitSet stored) {
  /** The largest reward that a model takes. */
  static final double MAX_NUMBER = 1e100;

  private static final BitSet ALL_TEXT = new BitSet();
  private static final NumberFormat STORED = new NumberFormat('.');

  CsvRow(TextFile file, int line, List<String> cells, List<String> headings) {
    this(file, line, cells, headings, ALL_TEXT);
  }

  /** Blank where the row ends early, or for the column −1 that a table lacks. */
  String cell(int column) {
    return column >= 0 && column < cells.size() ? cells.get(column) : "";
  }

  /** The columns whose cells are not empty. */
  IntStream filled() {
    return IntStream.range(0, cells.size()).filter(column -> !cell(column).isEmpty());
  }

  /** The first cell that is not empty. */
  String label() {
    return cell(filled().findFirst().orElse(-1));
  }

  /** The state, action or episode that a cell names. */
  String name(int column) {
    return SpreadsheetText.name(value(column));
  }

  boolean isNumber(int column) {
    return isStored(column) || NumberFormat.isNumber(cell(column));
  }

  /** Whether a cell stands for the chance that the rest of its row leaves. */
  boolean isRest(int column) {
    return cell(column).equals("C") || cell(column).equals("#");
  }

  boolean isStored(int column) {
    return column >= 0 && stored.get(column);
  }

  /** A dash leaves a number out, as an empty cell does. */
  boolean isBlank(int column) {
    String cell = cell(column);
    return cell.isEmpty() || cell.equals("-") || cell.equals("–");
  }

  double numberOrZero(int column, NumberFormat format) {
    return isBlank(column) ? 0 : number(column, format);
  }

  double number(int column, NumberFormat format) {
    double number = anyNumber(column, format);
    if (Math.abs(number) > MAX_NUMBER) {
      throw fault(column, "is beyond the limit of 1e100");
    }
    return number;
  }

  double anyNumber(int column, NumberFormat format) {
    try {
      return (isStored(column) ? STORED : format).parse(value(column));
    } catch (NumberFormatException notOne) {
      throw fault(column, String.valueOf(notOne.getMessage()));
    }
  }

  /** A number that is not negative. */
  double chance(int column, NumberFormat format) {
    double chance = number(column, format);
    if (chance < 0) {
      throw fault(column, "is negative");
    }
    return chance;
  }

  int decimals(int column, NumberFormat format) {
    return (isStored(column) ? STORED : format).decimals(cell(column));
  }

  int step(int column) {
    if (!value(column).matches("[0-9]{1,9}(?:[.,]0{1,2})?")) {
      throw fault(column, "is not the number of a step");
    }
    return Integer.parseInt(cell(column).replaceFirst("[.,].*", ""));
  }

  private String value(int column) {
    String cell = cell(column);
    if (isStored(column) && cell.startsWith("=")) {
      throw fault(
          column,
          "is a formula whose value the workbook doesn't store. Open it in a spreadsheet, and save it");
    }
    if (isStored(column) && cell.startsWith("#")) {
      throw fault(column, "is an error of the spreadsheet");
    }
    return cell;
  }

  String place(int column) {
    String heading = column < headings.size() ? headings.get(column) : "";
    return "column " + (heading.isEmpty() ? Integer.toString(column + 1) : quoted(heading));
  }

  ModelFileException fault(int column, String predicate) {
    String cell = cell(column).isEmpty() ? "the blank cell" : quoted(cell(column));
    return fault(cell + " in " + place(column) + " " + predicate);
  }

  ModelFileException fault(String cause) {
    return file.fault(line, cause);
  }
}
