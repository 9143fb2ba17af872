package dev.bellman.formats;

import dev.bellman.impl.text.Labels;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Looks among a file's first rows, under each separator, for the header of a table. */
final class HeaderSearch {
  private static final int MAX_TITLE_ROWS = 50;
  private static final int ROWS_LOOKED_AT = 2 * MAX_TITLE_ROWS;

  /** A row such as {@code 0,25;0,75}, whose commas are decimal marks. */
  private static final Pattern SPLIT_NUMBERS = Pattern.compile("[-0-9;\\t]++,[0-9]++%?[;\\t]");

  /** A table for each row that could be the header, from the top down. */
  private final List<CsvTable> candidates = new ArrayList<>();

  /** The row that splits into most cells, and what stopped the reading that it is from. */
  private @Nullable CsvRow widest;

  private @Nullable ModelFileException unreadable;
  private final TextFile file;

  HeaderSearch(Path path, @Nullable String sheet, CsvSettings settings) throws IOException {
    List<RowSource> sources = RowSource.in(path, sheet, settings);
    file = sources.get(0).file();
    for (RowSource source : sources) {
      List<CsvRow> rows = new ArrayList<>();
      ModelFileException stopped = null;
      try {
        source.scan(List.of(), row -> rows.add(row) && rows.size() < ROWS_LOOKED_AT);
      } catch (ModelFileException fault) {
        stopped = fault;
      }
      unreadable = widest == null && unreadable == null ? stopped : unreadable;
      for (int i = 0; i < Math.min(rows.size(), MAX_TITLE_ROWS + 1); i++) {
        CsvRow row = asHeader(rows, i);
        if (source.separator() == ','
            && SPLIT_NUMBERS.matcher(String.join(",", row.cells())).lookingAt()) {
          continue;
        }
        candidates.add(
            new CsvTable(
                settings, source, rows.subList(0, i), row, rows.subList(i + 1, rows.size())));
        if (widest == null || row.cells().size() > widest.cells().size()) {
          widest = row;
          unreadable = stopped != null || row.cells().size() > 1 ? stopped : unreadable;
        }
      }
    }
    candidates.sort(Comparator.comparingInt(table -> table.header().line()));
  }

  /** R's {@code write.table} gives the header of a matrix no cell above the rows' names. */
  private static CsvRow asHeader(List<CsvRow> rows, int index) {
    CsvRow row = rows.get(index);
    CsvRow below = rows.get(Math.min(index + 1, rows.size() - 1));
    List<String> headings = new ArrayList<>(row.cells());
    if (below.cells().size() == headings.size() + 1
        && headings.size() > 1
        && !row.cell(0).isEmpty()
        && !row.isNumber(0)
        && below.cell(0).equals(row.cell(0))
        && below.isNumber(1)) {
      headings.add(0, "");
    }
    return new CsvRow(row.file(), row.line(), headings, headings, row.stored());
  }

  /** The table under the first row that is a header of the wanted kind. */
  Optional<CsvTable> find(Predicate<CsvTable> isHeader) {
    return candidates.stream().filter(isHeader).findFirst();
  }

  /** The same, or else a fault that says what the wanted header has. */
  CsvTable require(Predicate<CsvTable> isHeader, String wanted) {
    return find(isHeader).orElseThrow(() -> noHeader(wanted));
  }

  private ModelFileException noHeader(String wanted) {
    if (unreadable != null) {
      return unreadable;
    }
    if (widest == null) {
      return file.fault(1, "the file is empty");
    }
    return widest.fault(
        "found no header, only rows such as %s. A header has %s. Call column(...) to name other headings"
            .formatted(
                Labels.firstFew(
                    widest.filled().mapToObj(widest::cell).map(TextFile::quoted).toList()),
                wanted));
  }
}
