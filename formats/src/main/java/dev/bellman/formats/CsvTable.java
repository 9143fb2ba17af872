package dev.bellman.formats;

import static dev.bellman.formats.TextFile.quoted;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/**
 * The rows under a header, and which column holds what.
 *
 * @param titles the rows above the header
 * @param firstRows the rows just below it, by which a table's kind can be told
 */
record CsvTable(
    CsvSettings settings,
    RowSource source,
    List<CsvRow> titles,
    CsvRow header,
    List<CsvRow> firstRows) {
  static final String ONE_TABLE =
      "A file holds one table: put the blocks under one header, with a column of actions or steps";

  TextFile file() {
    return source.file();
  }

  int width() {
    return header.cells().size();
  }

  boolean has(CsvColumn role) {
    return !best(role, column -> true).isEmpty();
  }

  /** The position of a column, or −1. */
  int column(CsvColumn role) {
    return column(role, column -> true);
  }

  int column(CsvColumn role, IntPredicate eligible) {
    List<Integer> best = best(role, eligible);
    if (best.size() > 1) {
      throw rivals(best.get(0), best.get(1), "the " + role.word());
    }
    return best.isEmpty() ? -1 : best.get(0);
  }

  /** The position of the column under a heading that the caller gave, or −1. */
  int column(String heading) {
    return header.cells().stream().map(Names::loose).toList().indexOf(Names.loose(heading));
  }

  /** Refuses a heading that the caller gave, and that neither this table nor any other has. */
  void requireGivenHeadings(CsvTable... others) {
    for (String heading : settings.givenHeadings().toList()) {
      if (column(heading) < 0
          && Arrays.stream(others).allMatch(other -> other.column(heading) < 0)) {
        throw header.fault("no column has the heading " + quoted(heading));
      }
    }
  }

  /** How the numbers of some columns are written: as the first one shows that leaves no doubt. */
  NumberFormat format(int... columns) throws IOException {
    char[] mark = {settings.decimalMark};
    int[] present = Arrays.stream(columns).filter(column -> column >= 0).toArray();
    if (mark[0] == NumberFormat.UNKNOWN && present.length > 0) {
      rowsWhile(
          row -> {
            for (int i = 0; i < present.length && mark[0] == NumberFormat.UNKNOWN; i++) {
              String cell = row.isStored(present[i]) ? "" : row.cell(present[i]);
              boolean marked = cell.indexOf('.') >= 0 || cell.indexOf(',') >= 0;
              mark[0] = marked ? NumberFormat.markIn(cell) : NumberFormat.UNKNOWN;
            }
            return mark[0] == NumberFormat.UNKNOWN;
          });
    }
    // Wherever commas separate the cells, a point is a decimal point.
    boolean point = mark[0] == NumberFormat.UNKNOWN && source.separator() == ',';
    return new NumberFormat(point ? '.' : mark[0]);
  }

  /** Tells the names that the caller dismissed and that head no column, so that they mean rows. */
  Predicate<String> dismissedLabels() {
    Set<String> labels = new HashSet<>(settings.ignored);
    labels.remove("");
    header.cells().forEach(heading -> labels.remove(Names.loose(heading)));
    return name -> !labels.isEmpty() && labels.contains(Names.loose(name));
  }

  /**
   * Visits the rows below the header, but for dismissed ones and closing notes. One must be left.
   */
  void forEachRow(Consumer<CsvRow> action) throws IOException {
    long[] count = {0};
    List<CsvRow> notes = new ArrayList<>();
    rowsWhile(
        row -> {
          file().requireRoom(row.line(), ++count[0] + 2L * notes.size());
          if (isNote(row)) {
            notes.add(row);
          } else {
            // Between rows, a lone cell may be the title of a block, so it can't be passed over.
            notes.forEach(action);
            notes.clear();
            action.accept(row);
          }
          return true;
        });
    if (count[0] == notes.size()) {
      throw header.fault("there are no rows below the header");
    }
  }

  private static boolean isNote(CsvRow row) {
    int filled = -1;
    for (int column = 0; column < row.cells().size(); column++) {
      if (!row.cell(column).isEmpty()) {
        if (filled >= 0) {
          return false;
        }
        filled = column;
      }
    }
    return !row.isNumber(filled) && !row.isRest(filled);
  }

  private void rowsWhile(Predicate<CsvRow> action) throws IOException {
    Predicate<String> dismissed = dismissedLabels();
    boolean mayRepeat = header.filled().anyMatch(column -> !header.isNumber(column));
    char separator = source.separator();
    source.scan(
        header.cells(),
        row -> {
          if (row.line() <= header.line()
              || (!settings.ignored.isEmpty() && dismissed.test(row.label()))) {
            return true;
          }
          if (mayRepeat && row.cells().equals(header.cells())) {
            throw row.fault("the header comes again. " + ONE_TABLE);
          }
          for (int column = width(); column < row.cells().size(); column++) {
            if (separator != RowSource.NO_SEPARATOR && !row.cell(column).isEmpty()) {
              throw row.fault(
                  column, "has no heading. If a cell holds '" + separator + "', put it in quotes");
            }
          }
          return action.test(row);
        });
  }

  private List<Integer> best(CsvColumn role, IntPredicate eligible) {
    List<Integer> best = new ArrayList<>();
    int lowest = CsvColumn.NO_MATCH - 1;
    for (int column = 0; column < width(); column++) {
      int rank = rank(role, header.cell(column));
      if (rank <= lowest && eligible.test(column)) {
        if (rank < lowest) {
          best.clear();
        }
        lowest = rank;
        best.add(column);
      }
    }
    return best;
  }

  /** What the caller said of a heading comes before its usual meaning. */
  private int rank(CsvColumn role, String heading) {
    Predicate<String> same = given -> Names.loose(given).equals(Names.loose(heading));
    String given = settings.headings.get(role);
    if (given != null) {
      return same.test(given) ? 0 : CsvColumn.NO_MATCH;
    }
    return settings.ignores(heading) || settings.givenHeadings().anyMatch(same)
        ? CsvColumn.NO_MATCH
        : role.rank(heading);
  }

  ModelFileException rivals(int first, int second, String role) {
    return header.fault(
        "both %s and %s could hold %s. Choose one with column(...), or give the other to measure(...) or ignore(...)"
            .formatted(quoted(header.cell(first)), quoted(header.cell(second)), role));
  }
}
