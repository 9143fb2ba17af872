package dev.bellman.internal.kernels;

import dev.bellman.internal.work.Team;

/** Takes the mean of every pair's row. */
final class PlainSweep extends FullSweep {
  /** A solve starts from zero, where no mean need be taken. */
  private boolean allZero;

  PlainSweep(TableStructure structure, double[] reward, double discount, Team team) {
    super(structure.tables, structure.blocks, reward, discount, team);
  }

  @Override
  void prepare() {
    int zeros = 0;
    while (zeros < values.length && values[zeros] == 0) {
      zeros++;
    }
    allZero = zeros == values.length;
  }

  @Override
  void price(double[] q, int first, int count) {
    if (allZero) {
      System.arraycopy(reward, first, q, 0, count);
    } else if (tables.measures.transitions() >= (long) RowMean.LONG_ROW * tables.pairs()) {
      priceLongRows(q, first, count);
    } else {
      priceShortRows(q, first, count);
    }
  }

  private void priceLongRows(double[] q, int first, int count) {
    for (int i = 0, pair = first; i < count; i++, pair++) {
      double mean = RowMean.of(tables.patterns, tables.pattern[pair], tables.base[pair], values);
      q[i] = reward[pair] + discount * mean;
    }
  }

  private void priceShortRows(double[] q, int first, int count) {
    int[] start = tables.patterns.start;
    int[] offset = tables.patterns.offset;
    double[] probability = tables.patterns.probability;
    int[] pattern = tables.pattern;
    int[] base = tables.base;
    double[] x = values;
    for (int pair = first; pair < first + count; pair++) {
      int k = start[pattern[pair]];
      int end = start[pattern[pair] + 1];
      int origin = base[pair];
      double mean = probability[k] * x[origin];
      for (k++; k < end; k += step) {
        mean += probability[k] * x[origin + offset[k]];
      }
      q[pair - first] = reward[pair] + discount * mean;
    }
  }
}
