package dev.bellman.formats;

import static dev.bellman.formats.TextFile.quoted;

import java.io.IOException;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Accounts for the cells of a table that its reader doesn't use. Text passes. A number is refused
 * unless the caller dismissed its row or column.
 */
final class Leftovers {
  /** How to use a column of a model or of a table of rewards. */
  static final String MODEL_CALLS =
      "measure(%1$s) or column(CsvColumn.REWARD, %1$s), or as COST, STEP or another column";

  /**
   * Figures that are no plain number: {@code 12 EUR}, {@code USD 12}, {@code $5k}, {@code TRUE}.
   */
  private static final Pattern FIGURE =
      Pattern.compile(
          "(?i:true|false)|[-−]?\\p{Sc}?[0-9][0-9.,' ]*+\\p{Z}?[\\p{L}\\p{Sc}/]++\\.?"
              + "|[-−]?(?:EUR|USD|GBP|CHF|JPY|CAD|AUD|\\p{L}{1,2}\\p{Sc})\\p{Z}?[-−]?[0-9][0-9.,' ]*+");

  private static final Pattern DATE = Pattern.compile("[0-9]{1,2}\\.[0-9]{1,2}\\.[0-9]{2,4}");

  private final CsvTable table;
  private final String calls;
  private final BitSet settled = new BitSet();
  private int firstUsed = Integer.MAX_VALUE;

  /**
   * Takes the calls that would use a column, with {@code %s} for its heading, and refuses a number
   * above the header.
   */
  Leftovers(CsvTable table, String calls) {
    this.table = table;
    this.calls = calls;
    IntStream.range(0, table.width())
        .filter(column -> table.settings().ignores(table.header().cell(column)))
        .forEach(settled::set);
    CsvRow title = numbersAbove(table).orElse(null);
    if (title != null) {
      throw title.fault(
          "this row holds numbers, but is above the header on line %d. If they don't matter, %s. %s"
              .formatted(table.header().line(), dismissal(title.label()), CsvTable.ONE_TABLE));
    }
  }

  /** The first row above the header that holds a number and was not dismissed. */
  static Optional<CsvRow> numbersAbove(CsvTable table) {
    return table.titles().stream()
        .filter(title -> !table.settings().ignores(title.label()))
        .filter(title -> title.filled().anyMatch(column -> holdsNumber(title, column)))
        .findFirst();
  }

  /** Takes note of columns that the reader uses. It may give −1 for one that the table lacks. */
  Leftovers besides(int... used) {
    for (int column : used) {
      if (column >= 0) {
        settled.set(column);
        firstUsed = Math.min(firstUsed, column);
      }
    }
    return this;
  }

  /** Visits the table's rows, each once its unused cells have been checked. */
  void forEachRow(Consumer<CsvRow> action) throws IOException {
    int[] visited = {0};
    table.forEachRow(
        row -> {
          for (int c = settled.nextClearBit(0);
              c < row.cells().size();
              c = settled.nextClearBit(c + 1)) {
            if (isOpen(row, c)
                && (holdsNumber(row, c) || FIGURE.matcher(row.cell(c)).matches())
                && !countsRows(row, c, visited[0])) {
              throw unused(row, c, calls);
            }
          }
          visited[0]++;
          action.accept(row);
        });
  }

  /** The columns in which a row has text that is neither used nor dismissed. */
  IntStream text(CsvRow row) {
    return IntStream.range(settled.nextClearBit(0), row.cells().size())
        .filter(c -> !settled.get(c) && isOpen(row, c) && !row.isNumber(c));
  }

  private boolean isOpen(CsvRow row, int column) {
    return !row.isBlank(column) && (column < table.width() || !table.settings().ignores(""));
  }

  private static boolean holdsNumber(CsvRow row, int column) {
    return row.isNumber(column) && !DATE.matcher(row.cell(column)).matches();
  }

  /** pandas and R number the rows, from 0 and from 1, in a first column without a heading. */
  private boolean countsRows(CsvRow row, int column, int index) {
    int first = table.firstRows().get(0).cell(column).equals("1") ? 1 : 0;
    return column < firstUsed
        && table.header().cell(column).isEmpty()
        && row.cell(column).equals(Integer.toString(first + index));
  }

  static ModelFileException unused(CsvRow row, int column, String calls) {
    String heading = heading(row, column);
    return row.fault(
        column,
        heading.isEmpty()
            ? "has no heading. Give it one, or " + dismissal("")
            : "is not used. Read the column with %s; or %s"
                .formatted(calls.formatted(quoted(heading)), dismissal(heading)));
  }

  /** For text that would change the model if it were what it seems. */
  static ModelFileException mayHold(CsvColumn role, CsvRow row, int column) {
    String heading = heading(row, column);
    return row.fault(
        column,
        "could be the %s, which has no column. Call column(CsvColumn.%s, %s), or %s"
            .formatted(role.word(), role, literal(heading), dismissal(heading)));
  }

  static String dismissal(String name) {
    return "dismiss it with ignore(" + literal(name) + ")";
  }

  private static String literal(String name) {
    return name.isEmpty() ? "\"\"" : quoted(name);
  }

  private static String heading(CsvRow row, int column) {
    return column < row.headings().size() ? row.headings().get(column) : "";
  }
}
