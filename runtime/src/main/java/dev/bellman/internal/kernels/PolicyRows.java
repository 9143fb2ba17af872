package dev.bellman.internal.kernels;

import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Team;

/**
 * The rows of a deterministic policy. Where the model's rows don't fit in the cache they are copied
 * side by side, so that a sweep reads memory in order, and only changed choices are copied again.
 */
final class PolicyRows extends PolicySweeps {

  /** Rows this long are read in order where they are. */
  private static final int LONG_ROW = 32;

  private final Tables tables;
  private final double discount;
  private final Team team;

  private final boolean copies;
  private final Store[] stores;

  // By state: one more than the pair held, and where its row is in the block's store.
  private final int[] held;
  private final int[] first;
  private final int[] end;
  private final int[] base;

  /** The entries that one block of states reads. */
  private final class Store {
    final RowBatch batch = new RowBatch(tables, RowBatch.SIZE);
    final int[] states = new int[RowBatch.SIZE];
    final int[] offset;
    final double[] probability;

    /** A copy has room for each state's longest row. */
    Store(int from, int to) {
      int size = 0;
      for (int s = from; copies && s < to; s++) {
        int longest = 0;
        for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
          longest = Math.max(longest, tables.patterns.length(tables.pattern[pair]));
        }
        first[s] = end[s] = size;
        size = Math.addExact(size, longest);
      }
      offset = copies ? new int[size] : tables.patterns.offset;
      probability = copies ? new double[size] : tables.patterns.probability;
    }
  }

  PolicyRows(TableStructure structure, double discount, Team team) {
    super(structure.tables, structure.blocks);
    this.tables = structure.tables;
    this.discount = discount;
    this.team = team;

    this.copies =
        !RowBatch.staysCached(tables)
            && tables.measures.transitions() < (long) LONG_ROW * tables.pairs();
    this.stores = new Store[blocks.count];
    held = new int[tables.states];
    first = new int[tables.states];
    end = new int[tables.states];
    base = new int[tables.states];
    team.run(
        blocks.count,
        block -> stores[block] = new Store(blocks.start(block), blocks.start(block + 1)));
  }

  @Override
  public long follow(int[] pairs) {
    team.run(blocks.count, block -> follow(block, pairs));
    return tables.measures.transitions() * tables.states / Math.max(1, tables.pairs());
  }

  /** Takes the given pairs in one block of states. */
  void follow(int block, int[] pairs) {
    Store store = stores[block];
    for (int s = blocks.start(block), to = blocks.start(block + 1); s < to; ) {
      int count = 0;
      for (; s < to && count < RowBatch.SIZE; s++) {
        if (held[s] != pairs[s] + 1) {
          held[s] = pairs[s] + 1;
          store.batch.pairs[count] = pairs[s];
          store.states[count++] = s;
        }
      }
      store.batch.fetch(count);
      for (int n = 0; n < count; n++) {
        take(store, n);
      }
    }
  }

  /** The mean of {@code values} over the row of a state that is not terminal. */
  double mean(int block, int s, double[] values) {
    Store store = stores[block];
    return RowMean.of(store.probability, store.offset, first[s], end[s], base[s], values);
  }

  @Override
  public void sweep(int block, int from, int to, float[] b, float[] x) {
    int[] offset = stores[block].offset;
    double[] probability = stores[block].probability;
    for (int s = from; s < to; s++) {
      double sum = 0;
      for (int k = first[s], stop = end[s], origin = b.length + base[s]; k < stop; k++) {
        sum += probability[k] * x[origin + offset[k]];
      }
      x[s] = b[s] + (float) (discount * sum);
    }
  }

  private void take(Store store, int n) {
    int s = store.states[n];
    int source = store.batch.first[n];
    int length = store.batch.end[n] - source;
    if (!copies) {
      first[s] = source;
    } else {
      for (int k = 0, at = first[s]; k < length; k++) {
        store.offset[at + k] = tables.patterns.offset[source + k];
        store.probability[at + k] = tables.patterns.probability[source + k];
      }
    }
    end[s] = first[s] + length;
    base[s] = store.batch.base[n];
  }
}
