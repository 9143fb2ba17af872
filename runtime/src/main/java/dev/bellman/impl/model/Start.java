package dev.bellman.impl.model;

import dev.bellman.internal.numeric.DoubleDouble;
import dev.bellman.internal.tables.MergedRow;
import dev.bellman.internal.tables.Row;
import java.util.stream.IntStream;

/** The start distribution, by ascending state. Empty for a model without one. */
public final class Start {
  public static final Start NONE = new Start(new MergedRow());

  private final MergedRow row;

  private Start(MergedRow row) {
    this.row = row;
  }

  /** From a valid row. */
  public static Start of(Row chances) {
    MergedRow merged = new MergedRow();
    merged.merge(chances);
    return new Start(merged);
  }

  /** Always the given state. */
  public static Start at(int state) {
    Row row = new Row();
    row.add(state, 1, 0);
    return of(row);
  }

  public int size() {
    return row.size();
  }

  public int state(int k) {
    return row.target(k);
  }

  public IntStream states() {
    return IntStream.range(0, size()).map(this::state);
  }

  /** The rounded chances, as a new row. */
  public Row toRow() {
    Row chances = new Row();
    for (int k = 0; k < size(); k++) {
      chances.add(state(k), probability(k), 0);
    }
    return chances;
  }

  public double probability(int k) {
    return row.chance(k);
  }

  /** The chance of starting in a state. */
  public double probabilityOf(int state) {
    return row.chanceOf(state);
  }

  /** What rounding dropped. The true probability is the sum of both over the total of such sums. */
  public double low(int k) {
    return row.low(k);
  }

  /** This distribution, unless it is empty. */
  public Start required() {
    if (size() == 0) {
      throw new IllegalStateException(
          "the model has no start: give it @Initial or initial(...), or call withInitial(state)");
    }
    return this;
  }

  /** The mean of some values, rounded once; infinite if one of them is. */
  public double mean(double[] values) {
    DoubleDouble sum = new DoubleDouble();
    DoubleDouble total = new DoubleDouble();
    for (int k = 0; k < size(); k++) {
      if (Double.isInfinite(values[state(k)])) {
        return values[state(k)];
      }
      sum.addProduct(probability(k), low(k), values[state(k)], 0);
      total.add(probability(k), low(k));
    }
    return sum.divide(total).high();
  }
}
