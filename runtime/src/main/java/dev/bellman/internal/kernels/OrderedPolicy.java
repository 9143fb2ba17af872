package dev.bellman.internal.kernels;

import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Blocks;
import dev.bellman.internal.work.Chunk;
import dev.bellman.internal.work.Team;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A copy of a policy's rows in a {@link BlockOrder}, for Gauss-Seidel sweeps within each block. A
 * state that can stay where it is has its own value solved for. Of the states that share a row, the
 * first gets the row and the others refer to its value. Only changed choices are copied again, and
 * in the states' own order: scattered writes cost less than scattered reads.
 */
public final class OrderedPolicy extends PolicySweeps {

  /** Added to every weight, which keeps the products from becoming subnormal. */
  private static final double TINY = 1e-12;

  /** A terminal state's choice. A state that refers to position i holds REFERENCE − i. */
  private static final int NO_ROW = -1;

  private static final int REFERENCE = -2;
  private static final int NOTHING = Integer.MIN_VALUE;

  private final Tables tables;
  private final @Nullable SharedRows shared;
  private final double discount;
  private final Team team;
  private final BlockOrder order;
  private final Store[] stores;
  private final int step = RowMean.step();

  /** What each state's row is a copy of. */
  private final int[] held;

  /** From the start of each block, its states whose rows are still to be copied. */
  private final int[] stale;

  // By position: where its row is in the block's store.
  private final int[] first;
  private final int[] end;

  private final Chunk place = this::place;
  private final Chunk copy = this::copy;
  private int[] choice = {};
  private boolean renumbered = true;

  /** The rows of one block. */
  private static final class Store {
    int[] column = {};
    float[] weight = {};

    /** The first position that takes each shared row. */
    int[] firstUser = {};

    long entries;

    /** Includes the gaps that changed rows have left. */
    long used;

    int staleEnd;
  }

  OrderedPolicy(TableStructure structure, double discount, Team team) {
    super(structure.tables, blocks(structure));
    this.tables = structure.tables;
    this.discount = discount;
    this.team = team;
    boolean refers =
        tables.measures.transitions() >= (long) Tuning.MIN_LENGTH_TO_REFER * tables.pairs();
    shared = refers ? structure.sharedRows() : null;
    order = new BlockOrder(tables, shared, blocks, position);
    stores = new Store[blocks.count];
    for (int block = 0; block < stores.length; block++) {
      stores[block] = new Store();
      stores[block].firstUser = new int[shared == null ? 0 : shared.count()];
    }
    held = new int[tables.states];
    stale = new int[tables.states];
    first = new int[tables.states];
    end = new int[tables.states];
  }

  private static Blocks blocks(TableStructure structure) {
    int states = structure.tables.states;
    double entries = (double) structure.sweepWork() * states / (structure.tables.pairs() + 1.0);
    return new Blocks(
        states, (long) entries + (long) WORK_PER_STATE * states, Tuning.WORK_PER_BLOCK);
  }

  @Override
  public boolean isInPlace() {
    return true;
  }

  /** Looks for an order that suits a policy better. Call {@link #follow} next. */
  public void reorder(int[] pairs) {
    renumbered |= order.improve(pairs, team);
  }

  @Override
  public long follow(int[] pairs) {
    if (choice.length == 0) {
      order.orient(pairs);
    }
    choice = pairs;
    team.run(stores.length, this::followBlock);
    renumbered = false;
    long entries = 0;
    for (Store store : stores) {
      entries += store.entries;
    }
    return entries;
  }

  @Override
  public void load(int block, int from, int to, float[] r, float[] b) {
    super.load(block, from, to, r, b);
    for (int i = from; shared != null && i < to; i++) {
      if (unit[i] == 0) {
        // Two states with one row differ in x as they do in r.
        b[i] = r[i] - r[stores[block].column[first[i]]];
      }
    }
  }

  @Override
  public void sweep(int block, int from, int to, float[] b, float[] x) {
    int[] column = stores[block].column;
    float[] weight = stores[block].weight;
    for (int i = from; i < to; i++) {
      float sum = b[i];
      for (int k = first[i], stop = end[i]; k < stop; k++) {
        sum += weight[k] * x[column[k]];
      }
      x[i] = sum;
    }
  }

  private void followBlock(int block) {
    Store store = stores[block];
    int from = blocks.start(block);
    int to = blocks.start(block + 1);
    if (shared != null) {
      findFirstUsers(shared, store.firstUser, from, to);
    }
    if (renumbered) {
      Arrays.fill(held, from, to, NOTHING);
    }
    store.staleEnd = from;
    place.runAll(block, from, to);
    if (renumbered || store.used > store.column.length) {
      pack(store, from, to);
    }
    copy.runAll(block, from, store.staleEnd);
  }

  private void findFirstUsers(SharedRows rows, int[] firstUser, int from, int to) {
    Arrays.fill(firstUser, Integer.MAX_VALUE);
    for (int s = from; s < to; s++) {
      if (choice[s] >= 0) {
        int row = rows.rowOf(choice[s]);
        firstUser[row] = Math.min(firstUser[row], position[s]);
      }
    }
  }

  /** Lists the states whose rows change, and puts those that grow after all others. */
  private void place(int block, int from, int to) {
    Store store = stores[block];
    for (int s = from; s < to; s++) {
      int wanted = choice[s];
      if (shared != null && wanted >= 0) {
        int user = store.firstUser[shared.rowOf(wanted)];
        wanted = user == position[s] ? wanted : REFERENCE - user;
      }
      if (wanted != held[s]) {
        held[s] = wanted;
        stale[store.staleEnd++] = s;
        int i = position[s];
        int length = wanted < 0 ? 1 : tables.patterns.length(tables.pattern[wanted]);
        int growth = length - (end[i] - first[i]);
        store.entries += growth;
        if (growth > 0) {
          first[i] = (int) store.used;
          store.used += length;
        }
        end[i] = first[i] + length;
      }
    }
  }

  /** Lays a block's rows out in order, with room to spare, and lists them all to be copied. */
  private void pack(Store store, int from, int to) {
    if (store.entries + store.entries / 16 > store.column.length) {
      store.column = new int[Math.toIntExact(store.entries + store.entries / 6)];
      store.weight = new float[store.column.length];
    }
    int used = 0;
    for (int i = from; i < to; i++) {
      int length = end[i] - first[i];
      first[i] = used;
      used += length;
      end[i] = used;
      stale[i] = i;
    }
    store.used = used;
    store.staleEnd = to;
  }

  private void copy(int block, int from, int to) {
    Store store = stores[block];
    int lowest = blocks.start(block);
    int highest = blocks.start(block + 1) - 1;
    for (int n = from; n < to; n++) {
      int s = stale[n];
      int i = position[s];
      if (held[s] >= 0) {
        unit[i] = copyRow(s, store, first[i], lowest, highest);
      } else {
        unit[i] = 0;
        store.column[first[i]] = held[s] == NO_ROW ? i : REFERENCE - held[s];
        store.weight[first[i]] = held[s] == NO_ROW ? 0 : 1;
      }
    }
  }

  /** Returns the factor that solves for the state's own value, which is also in the weights. */
  private float copyRow(int s, Store store, int at, int lowest, int highest) {
    int[] offset = tables.patterns.offset;
    double[] probability = tables.patterns.probability;
    int base = tables.base[held[s]];
    int source = tables.first(held[s]);
    int length = tables.end(held[s]) - source;
    int loop = -1;
    for (int k = 0; k < length; k += step) {
      int next = base + offset[source + k];
      int allOnesIfOutside = ((next - lowest) | (highest - next)) >> 31;
      store.column[at + k] = position[next] + (position.length & allOnesIfOutside);
      store.weight[at + k] = (float) (discount * probability[source + k] + TINY);
      loop = next == s ? k : loop;
    }
    if (loop < 0) {
      return 1;
    }
    float factor = (float) (1 / (1 - discount * probability[source + loop]));
    store.weight[at + loop] = 0;
    for (int k = 0; k < length; k += step) {
      store.weight[at + k] *= factor;
    }
    return factor;
  }
}
