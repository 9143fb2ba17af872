package dev.bellman.formats;

import dev.bellman.formats.Entries.Range;

/**
 * The T or O entries of a file as they were written, wildcards and all. A row is worked out only
 * when it is asked for, by going from the last entry that applies to it back to the first.
 */
final class ChanceTable {
  /** Stands for {@code *}. */
  static final int ANY = -1;

  /** As a column: the row's own number. */
  static final int DIAGONAL = -2;

  private final int columns;

  /** Each entry has its place in the file for a step, so that sorting keeps a row's in order. */
  private final Entries entries = new Entries(0);

  // The row last worked out: its single cells, and what all other columns hold.
  private final int[] cells;
  private final double[] cellChance;
  private final boolean[] isCell;
  private int cellCount;
  private double rest;
  private int rowLine;
  private int visited;

  @FunctionalInterface
  interface Visitor {
    void visit(int column, double chance);
  }

  ChanceTable(int columns) {
    this.columns = columns;
    cells = new int[columns];
    cellChance = new double[columns];
    isCell = new boolean[columns];
  }

  int size() {
    return entries.size;
  }

  int columns() {
    return columns;
  }

  void set(int action, int row, int column, double chance, int line) {
    entries.add(row, action, entries.size, column, chance, line);
  }

  /** Works out a row, which the other methods are then about. */
  ChanceTable select(int action, int row) {
    while (cellCount > 0) {
      isCell[cells[--cellCount]] = false;
    }
    rest = 0;
    rowLine = 0;
    Range[] lists = {
      entries.find(row, action), entries.find(ANY, action),
      entries.find(row, ANY), entries.find(ANY, ANY)
    };
    for (visited = 0; ; visited++) {
      int entry = takeNewest(lists);
      if (entry < 0) {
        return this;
      }
      rowLine = Math.max(rowLine, entries.line[entry]);
      if (entries.next(entry) == ANY) {
        rest = entries.chance[entry];
        return this;
      }
      int cell = entries.next(entry) == DIAGONAL ? row : entries.next(entry);
      if (!isCell[cell]) {
        isCell[cell] = true;
        cellChance[cell] = entries.chance[entry];
        cells[cellCount++] = cell;
      }
    }
  }

  /** The line of the row's last entry; 0 if it has none. */
  int line() {
    return rowLine;
  }

  /** The entries that were looked at, and the columns that {@link #forEach} goes through. */
  int work() {
    return rest == 0 ? visited : Math.max(visited, columns);
  }

  boolean isUniform() {
    return cellCount == 0;
  }

  double total() {
    double total = rest * (columns - cellCount);
    for (int k = 0; k < cellCount; k++) {
      total += cellChance[cells[k]];
    }
    return total;
  }

  /** Visits the positive chances, brought to a total of 1. */
  void forEach(Visitor visitor) {
    double divisor = Rounded.divisor(total());
    for (int k = 0, count = rest == 0 ? cellCount : columns; k < count; k++) {
      int cell = rest == 0 ? cells[count - 1 - k] : k;
      double value = isCell[cell] ? cellChance[cell] : rest;
      if (value > 0) {
        visitor.visit(cell, value / divisor);
      }
    }
  }

  /** Removes and returns the entry that comes last in the file; −1 if none is left. */
  private int takeNewest(Range[] lists) {
    int newest = -1;
    for (int i = 0; i < lists.length; i++) {
      if (!lists[i].isEmpty()
          && (newest < 0 || entries.step(lists[i].last()) > entries.step(lists[newest].last()))) {
        newest = i;
      }
    }
    if (newest < 0) {
      return -1;
    }
    int entry = lists[newest].last();
    lists[newest] = new Range(lists[newest].from(), entry);
    return entry;
  }
}
