package dev.bellman.formats;

import java.io.IOException;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The run of steps that a table's column names, such as the ages 60 to 99. */
record Steps(int first, int count) {
  /** Null if the table lacks the column. Refuses a gap. */
  static @Nullable Steps in(CsvTable table, int column) throws IOException {
    if (column < 0) {
      return null;
    }
    TreeMap<Integer, Integer> lines = new TreeMap<>();
    table.forEachRow(
        row -> {
          if (!row.cell(column).isEmpty()) {
            lines.putIfAbsent(row.step(column), row.line());
          }
        });
    Steps steps = new Steps(lines.isEmpty() ? 0 : lines.firstKey(), lines.size());
    lines.forEach(
        (step, line) -> {
          if (step > steps.first && !lines.containsKey(step - 1)) {
            throw table
                .file()
                .fault(line, "this row is of step %d, but none is of %d".formatted(step, step - 1));
          }
        });
    return steps;
  }

  @Override
  public String toString() {
    return first + " to " + (first + count - 1);
  }
}
