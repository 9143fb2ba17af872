package dev.bellman.internal.kernels;

import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Blocks;
import dev.bellman.internal.work.Team;
import java.util.Arrays;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A policy whose rows are mostly full, stored by column. A product is then a sum of scaled columns,
 * which the JIT turns into vector instructions; it does not do so for a sum along a row.
 */
final class DenseColumns extends PolicySweeps {

  /** Smaller probabilities count as 0, which keeps products from becoming subnormal and slow. */
  private static final double NEGLIGIBLE = 1e-12;

  private final Tables tables;
  private final double discount;
  private final Team team;
  private final int[] held;

  /** By strip of rows, then by column. Loops vectorise only if all arrays share one index. */
  private final float[][][] columns;

  private final float[][] sums;
  private final IntConsumer followStrip = this::followStrip;

  private int[] choice = {};

  DenseColumns(Tables tables, double discount, Team team) {
    super(
        tables,
        new Blocks(
            tables.states,
            work(tables),
            (long) Tuning.ROWS_PER_STRIP * tables.states / Tuning.ENTRIES_PER_SPARSE_ENTRY));
    this.tables = tables;
    this.discount = discount;
    this.team = team;
    this.held = new int[tables.states];
    Arrays.fill(held, -1);
    int strips = blocks.count;
    this.columns = new float[strips][][];
    this.sums = new float[strips][];
    for (int strip = 0; strip < strips; strip++) {
      sums[strip] = new float[blocks.start(strip + 1) - blocks.start(strip)];
      columns[strip] = new float[tables.states][sums[strip].length];
    }
  }

  static boolean pays(Tables tables, @Nullable SharedRows shared) {
    long ofPolicy = tables.measures.transitions() * tables.states / Math.max(1, tables.pairs());
    long entries = shared == null ? ofPolicy : Math.min(ofPolicy, shared.entries);
    return tables.states <= Tuning.MAX_DENSE_STATES
        && Tuning.ENTRIES_PER_SPARSE_ENTRY * entries >= (long) tables.states * tables.states;
  }

  @Override
  public long follow(int[] pairs) {
    choice = pairs;
    team.run(sums.length, followStrip);
    return work(tables);
  }

  private static long work(Tables tables) {
    return (long) tables.states * tables.states / Tuning.ENTRIES_PER_SPARSE_ENTRY;
  }

  private void followStrip(int strip) {
    for (int i = 0, s = blocks.start(strip); i < sums[strip].length; i++, s++) {
      if (choice[s] != held[s]) {
        if (held[s] >= 0 && tables.patterns.length(tables.pattern[choice[s]]) < tables.states) {
          write(columns[strip], i, held[s], 0);
        }
        write(columns[strip], i, choice[s], discount);
        held[s] = choice[s];
      }
    }
  }

  private void write(float[][] strip, int row, int pair, double factor) {
    int base = tables.base[pair];
    for (int k = tables.first(pair), end = tables.end(pair); k < end; k++) {
      double p = tables.patterns.probability[k];
      strip[base + tables.patterns.offset[k]][row] = p < NEGLIGIBLE ? 0 : (float) (factor * p);
    }
  }

  /** The first range of a strip does the work of all. */
  @Override
  public void sweep(int strip, int from, int to, float[] b, float[] x) {
    if (from > blocks.start(strip)) {
      return;
    }
    float[][] column = columns[strip];
    float[] sum = sums[strip];
    System.arraycopy(b, from, sum, 0, sum.length);
    int j = 0;
    for (; j + 1 < column.length; j += 2) {
      addScaled(sum, column[j], x[b.length + j], column[j + 1], x[b.length + j + 1]);
    }
    if (j < column.length) {
      addScaled(sum, column[j], x[b.length + j], column[j], 0);
    }
    System.arraycopy(sum, 0, x, from, sum.length);
  }

  private static void addScaled(float[] sum, float[] a, float x, float[] b, float y) {
    for (int i = 0; i < sum.length; i++) {
      sum[i] += a[i] * x + b[i] * y;
    }
  }
}
