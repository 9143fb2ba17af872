package dev.bellman.internal.linear;

import dev.bellman.internal.graph.Heap;
import dev.bellman.internal.numeric.Dyadic;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Stopped;
import java.util.Arrays;

/**
 * Solves Σ w(s, t) (x(s) − x(t)) = b(s) for each node s but node 0, where x is 0 and which all must
 * be able to reach. This is {@link Gth} for chains of any slowness: nodes go in Markowitz's order,
 * no number underflows, and each x is an exact offset from its likeliest successor's. So even the
 * differences of x are accurate, however far below its last digit they lie.
 */
public final class SparseGth {
  /** About two minutes of elimination. */
  public static final long MAX_DEFAULT_WORK = 10_000_000_000L;

  /** An entry takes 16 bytes in a table that may be a quarter full, and 4 in its column's list. */
  private static final int BYTES_PER_ENTRY = 72;

  private static final int WORK_BETWEEN_CHECKS = 1 << 20;

  /** Roundings, per row that is read or updated, that can add up in {@link #solveTransposed}. */
  private static final int ROUNDINGS_PER_ROW = 16;

  /** The entries of a node's row or column at the time when it was eliminated. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Line(int[] node, WideDoubles weight) {}

  private final Budget budget;
  private final int[] order;
  private final boolean[] isEliminated;
  private final Row[] rows;

  /** For each node, those whose rows have or had an entry for it. */
  private final int[][] sources;

  private final int[] listed;
  private final int[] inDegree;
  private final WideDoubles pivot;

  /** By node: where it leads, as shares of its pivot and with the largest first. */
  private final Line[] out;

  private final Line[] in;
  private final long maxEntries = Budget.workingBytes() / BYTES_PER_ENTRY;
  private long entries;
  private long rowUpdates;

  /** A system without entries. */
  public SparseGth(int nodes, Budget budget) {
    this.budget = budget;
    order = new int[nodes - 1];
    isEliminated = new boolean[nodes];
    rows = new Row[nodes];
    Arrays.setAll(rows, node -> new Row());
    sources = new int[nodes][2];
    listed = new int[nodes];
    inDegree = new int[nodes];
    pivot = new WideDoubles(nodes);
    out = new Line[nodes];
    in = new Line[nodes];
  }

  /** Adds a positive weight between two different nodes. */
  public void add(int from, int to, Dyadic weight) {
    int slot = slot(from, to);
    rows[from].weight.add(slot, weight.fraction(), weight.magnitude());
  }

  /**
   * Eliminates all nodes, after which the system can be solved.
   *
   * @throws Stopped if that takes too much memory or work
   */
  public SparseGth factor() {
    Heap cheapest = new Heap(rows.length);
    for (int node = 1; node < rows.length; node++) {
      cheapest.offer(node, fill(node));
    }
    long checked = budget.work();
    for (int done = 0; done < order.length; ) {
      double key = cheapest.leastKey();
      int node = cheapest.poll();
      if (fill(node) > key) {
        cheapest.offer(node, fill(node));
        continue;
      }
      order[done++] = node;
      eliminate(node);
      for (Line line : new Line[] {in[node], out[node]}) {
        Arrays.stream(line.node).filter(n -> n > 0).forEach(n -> cheapest.offer(n, fill(n)));
      }
      if (budget.work() > checked + WORK_BETWEEN_CHECKS) {
        checked = budget.work();
        budget.allowWork(MAX_DEFAULT_WORK);
      }
    }
    return this;
  }

  /** The x of a right-hand side. Its residuals are small, but it is not certified. */
  public Dyadic[] solve(Dyadic[] rhs) {
    WideDoubles b = widen(rhs);
    for (int node : order) {
      b.divide(node, pivot, node);
      spread(b, node, in[node]);
    }
    Dyadic[] x = new Dyadic[rhs.length];
    x[0] = Dyadic.ZERO;
    for (int i = order.length - 1; i >= 0; i--) {
      int node = order[i];
      Line next = out[node];
      Dyadic anchor = x[next.node[0]];
      for (int k = 1; k < next.node.length; k++) {
        Dyadic gap = x[next.node[k]].minus(anchor);
        double share = next.weight.mantissa[k] * gap.fraction();
        b.add(node, share, next.weight.exponent[k] + gap.magnitude());
      }
      x[node] = anchor.plus(b.get(node));
    }
    return x;
  }

  /** The y with y(s) Σ w(s, t) = b(s) + Σ y(t) w(t, s), which counts visits from a start b ≥ 0. */
  public Dyadic[] solveTransposed(Dyadic[] rhs) {
    WideDoubles y = widen(rhs);
    for (int node : order) {
      y.set(node, y.mantissa[node], y.exponent[node]);
      spread(y, node, out[node]);
    }
    for (int i = order.length - 1; i >= 0; i--) {
      int node = order[i];
      for (int k = 0; k < in[node].node.length; k++) {
        y.addProduct(node, y, in[node].node[k], in[node].weight, k);
      }
      y.divide(node, pivot, node);
    }
    Dyadic[] visits = new Dyadic[rhs.length];
    Arrays.setAll(visits, y::get);
    return visits;
  }

  /**
   * A bound on the relative error of each entry of {@link #solveTransposed}, if weights were added
   * once each (O'Cinneide). Every entry is a ratio of sums of products with one weight from each
   * row. So the four roundings of updating a row count twice, and substitution adds at most five.
   */
  public double relativeError() {
    return ROUNDINGS_PER_ROW * Rounding.UNIT * (rowUpdates + rows.length);
  }

  private static WideDoubles widen(Dyadic[] numbers) {
    WideDoubles wide = new WideDoubles(numbers.length);
    for (int node = 1; node < numbers.length; node++) {
      wide.set(node, numbers[node]);
    }
    return wide;
  }

  private static void spread(WideDoubles vector, int from, Line line) {
    for (int k = 0; k < line.node.length; k++) {
      vector.addProduct(line.node[k], vector, from, line.weight, k);
    }
  }

  private double fill(int node) {
    return (double) inDegree[node] * rows[node].size;
  }

  private void eliminate(int node) {
    Line next = shares(node);
    int[] from = Arrays.stream(sources[node], 0, listed[node]).filter(this::remains).toArray();
    WideDoubles weight = new WideDoubles(from.length);
    for (int i = 0; i < from.length; i++) {
      Row row = rows[from[i]];
      int own = row.find(node);
      weight.set(i, row.weight.mantissa[own], row.weight.exponent[own]);
      for (int k = 0; k < next.node.length; k++) {
        if (next.node[k] != from[i]) {
          int slot = slot(from[i], next.node[k]);
          row.weight.addProduct(slot, weight, i, next.weight, k);
        }
      }
      row.size--;
    }
    isEliminated[node] = true;
    out[node] = next;
    in[node] = new Line(from, weight);
    rows[node] = rows[0];
    sources[node] = sources[0];
    rowUpdates += from.length;
    budget.spend((from.length + 1L) * next.node.length);
  }

  private boolean remains(int node) {
    return !isEliminated[node];
  }

  /** Sets a node's pivot to the sum of its row, and returns the row over that. */
  private Line shares(int node) {
    Row row = rows[node];
    int[] slots = new int[row.size];
    Dyadic sum = Dyadic.ZERO;
    Dyadic largest = Dyadic.ZERO;
    for (int slot = 0, count = 0; slot < row.key.length; slot++) {
      if (row.key[slot] > 0 && remains(row.key[slot] - 1)) {
        Dyadic weight = row.weight.get(slot);
        sum = sum.plus(weight);
        slots[count++] = slot;
        if (largest.signum() == 0 || weight.magnitude() > largest.magnitude()) {
          largest = weight;
          slots[count - 1] = slots[0];
          slots[0] = slot;
        }
      }
    }
    pivot.set(node, sum);
    Line line = new Line(new int[slots.length], new WideDoubles(slots.length));
    for (int k = 0; k < slots.length; k++) {
      line.node[k] = row.key[slots[k]] - 1;
      inDegree[line.node[k]]--;
      line.weight.set(k, row.weight.mantissa[slots[k]], row.weight.exponent[slots[k]]);
      line.weight.divide(k, pivot, node);
    }
    return line;
  }

  /** The place of an entry in its row, which is made if need be. */
  private int slot(int from, int to) {
    Row row = rows[from];
    int slot = row.find(to);
    if (row.key[slot] > 0) {
      return slot;
    }
    if (++entries > maxEntries) {
      throw new Stopped(Stopped.Reason.MEMORY);
    }
    if (to > 0) {
      if (listed[to] == sources[to].length) {
        sources[to] = Arrays.copyOf(sources[to], 2 * listed[to]);
      }
      sources[to][listed[to]++] = from;
      inDegree[to]++;
    }
    return row.insert(to);
  }

  /** A hash table with linear probing. Entries for eliminated nodes stay until it is rebuilt. */
  private final class Row {
    /** One more than the node; 0 in an empty slot. */
    int[] key = new int[8];

    WideDoubles weight = new WideDoubles(key.length);
    int size;
    private int used;

    int find(int node) {
      int slot = (node * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(key.length - 1);
      while (key[slot] != 0 && key[slot] != node + 1) {
        slot = (slot + 1) & (key.length - 1);
      }
      return slot;
    }

    int insert(int node) {
      if (4 * used >= 3 * key.length) {
        rebuild();
      }
      int slot = find(node);
      key[slot] = node + 1;
      used++;
      size++;
      return slot;
    }

    private void rebuild() {
      int[] oldKey = key;
      WideDoubles oldWeight = weight;
      key = new int[4 * Integer.highestOneBit(size + 1)];
      weight = new WideDoubles(key.length);
      used = size;
      for (int old = 0; old < oldKey.length; old++) {
        if (oldKey[old] > 0 && remains(oldKey[old] - 1)) {
          int slot = find(oldKey[old] - 1);
          key[slot] = oldKey[old];
          weight.add(slot, oldWeight.mantissa[old], oldWeight.exponent[old]);
        }
      }
    }
  }
}
