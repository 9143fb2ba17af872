package dev.bellman;

import java.util.Objects;
import java.util.function.ToIntFunction;

/**
 * Two features, both whole numbers, that place each state in a heat map or a text grid. They affect
 * no value. Several states may share a place, and a place may be empty.
 *
 * @param <S> the type of states
 * @param rowName what the vertical axis is called
 * @param row the row of a state
 * @param columnName what the horizontal axis is called
 * @param column the column of a state
 */
public record Grid<S>(
    String rowName,
    ToIntFunction<? super S> row,
    String columnName,
    ToIntFunction<? super S> column) {

  /** Checks that no part is null. */
  public Grid {
    Objects.requireNonNull(rowName, "rowName");
    Objects.requireNonNull(row, "row");
    Objects.requireNonNull(columnName, "columnName");
    Objects.requireNonNull(column, "column");
  }

  /** A grid whose axes are called "row" and "column". */
  public static <S> Grid<S> of(ToIntFunction<? super S> row, ToIntFunction<? super S> column) {
    return new Grid<>("row", row, "column", column);
  }
}
