package dev.bellman.internal.constrained;

import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.kernels.StepTables;
import dev.bellman.internal.numeric.DoubleDouble;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Row;
import dev.bellman.internal.tables.Tables;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * How often some pairs are taken at each point of decision. A point is a state s or, with a
 * horizon, step t × states + s. Its entries run from {@code start[point]} up to {@code start[point
 * + 1]}, by ascending pair. Where the amounts of each point add up to 1, this is a policy.
 * Immutable.
 */
public final class PairFlows {
  final int[] start;
  final int[] pair;
  final double[] amount;

  private PairFlows(int[] start, int[] pair, double[] amount) {
    this.start = start;
    this.pair = pair;
    this.amount = amount;
  }

  /** The policy that takes the given pair at each point; −1 stands in terminal states. */
  public static PairFlows of(int[] choice) {
    Builder flows = new Builder(choice.length);
    for (int chosen : choice) {
      flows.add(chosen, chosen < 0 ? 0 : 1).endPoint();
    }
    return flows.build();
  }

  /** The given amount for each pair of each step's tables. */
  public static PairFlows of(List<Tables> steps, IntFunction<double[]> amounts) {
    Builder flows = new Builder(steps.size() * steps.get(0).states);
    for (int t = 0; t < steps.size(); t++) {
      int[] pairStart = steps.get(t).pairStart;
      double[] byPair = amounts.apply(t);
      for (int s = 0; s + 1 < pairStart.length; s++) {
        for (int pair = pairStart[s]; pair < pairStart[s + 1]; pair++) {
          flows.add(pair, byPair[pair]);
        }
        flows.endPoint();
      }
    }
    return flows.build();
  }

  public int points() {
    return start.length - 1;
  }

  public int count(int point) {
    return start[point + 1] - start[point];
  }

  public int pair(int point, int i) {
    return pair[start[point] + i];
  }

  public double amount(int point, int i) {
    return amount[start[point] + i];
  }

  double through(int point) {
    double sum = 0;
    for (int at = start[point]; at < start[point + 1]; at++) {
      sum += amount[at];
    }
    return sum;
  }

  /** The same entries with other amounts. */
  PairFlows with(double[] amounts) {
    return new PairFlows(start, pair, amounts);
  }

  /** Each amount times its point's factor. For a policy and its visits, these are its flows. */
  PairFlows times(double[] factor) {
    double[] product = new double[amount.length];
    for (int point = 0; point < points(); point++) {
      for (int at = start[point]; at < start[point + 1]; at++) {
        product[at] = amount[at] * factor[point];
      }
    }
    return with(product);
  }

  /** Each amount times its pair's weight. */
  public PairFlows weighted(IntToDoubleFunction weight) {
    double[] product = new double[amount.length];
    Arrays.setAll(product, at -> amount[at] * weight.applyAsDouble(pair[at]));
    return with(product);
  }

  /** These amounts plus a multiple of others. */
  PairFlows plus(double factor, PairFlows other) {
    Builder sum = new Builder(points());
    for (int point = 0; point < points(); point++) {
      int i = start[point];
      int j = other.start[point];
      while (i < start[point + 1] || j < other.start[point + 1]) {
        int mine = i < start[point + 1] ? pair[i] : Integer.MAX_VALUE;
        int theirs = j < other.start[point + 1] ? other.pair[j] : Integer.MAX_VALUE;
        double own = mine <= theirs ? amount[i++] : 0;
        sum.add(Math.min(mine, theirs), own + (theirs <= mine ? factor * other.amount[j++] : 0));
      }
      sum.endPoint();
    }
    return sum.build();
  }

  /** The policy that gives each pair its share of a point's flow, or else follows another. */
  public PairFlows policy(PairFlows otherwise) {
    Builder policy = new Builder(points());
    for (int point = 0; point < points(); point++) {
      PairFlows source = through(point) > 0 ? this : otherwise;
      double total = source.through(point);
      for (int at = source.start[point]; at < source.start[point + 1]; at++) {
        policy.add(source.pair[at], source.amount[at] / total);
      }
      policy.addUpToOne().endPoint();
    }
    return policy.build();
  }

  /** This policy's chances at a step. */
  public PolicyTable table(Tables tables, int t) {
    PolicyTable.Builder table = new PolicyTable.Builder(tables);
    Row row = new Row();
    for (int point = t * tables.states; point < (t + 1) * tables.states; point++) {
      row.clear();
      for (int at = start[point]; at < start[point + 1]; at++) {
        row.add(pair[at], amount[at], 0);
      }
      if (row.size() > 0) {
        table.add(row);
      }
    }
    return table.build();
  }

  /** The points that this policy can come to. With a horizon, the last states follow them. */
  public BitSet reached(StepTables steps, StartVector from, double discount, boolean horizon) {
    int states = steps.tables(0).states;
    BitSet reached = new BitSet();
    int[] open = Arrays.copyOf(from.states(), points() + states);
    IntStream.of(from.states()).forEach(reached::set);
    for (int size = reached.cardinality(); size > 0 && discount > 0; ) {
      int point = open[--size];
      for (int i = 0; point < points() && i < count(point); i++) {
        Tables tables = steps.tables(point / states);
        int taken = pair(point, i);
        for (int k = tables.first(taken); k < tables.end(taken); k++) {
          int next = (horizon ? (point / states + 1) * states : 0) + tables.target(taken, k);
          if (!reached.get(next)) {
            reached.set(next);
            open[size++] = next;
          }
        }
      }
    }
    return reached;
  }

  /** The chain of this policy, which has no steps. */
  Chain chain(Tables tables) {
    return Chain.of(tables, table(tables, 0));
  }

  /** Takes the entries point by point, and leaves out those that are not positive. */
  private static final class Builder {
    private final int[] start;
    private int[] pair;
    private double[] amount;
    private int point;
    private int size;

    Builder(int points) {
      start = new int[points + 1];
      pair = new int[points];
      amount = new double[points];
    }

    Builder add(int taken, double often) {
      if (often > 0) {
        if (size == pair.length) {
          pair = Arrays.copyOf(pair, size + size / 4 + 4);
          amount = Arrays.copyOf(amount, pair.length);
        }
        pair[size] = taken;
        amount[size++] = often;
      }
      return this;
    }

    /**
     * Corrects the point's largest chance, so that their total rounds to 1. A policy reports its
     * chances over that total, and those must be the very ones that were evaluated.
     */
    Builder addUpToOne() {
      if (size > start[point] + 1) {
        DoubleDouble excess = new DoubleDouble().set(-1, 0);
        int largest = start[point];
        for (int at = start[point]; at < size; at++) {
          excess.add(amount[at], 0);
          largest = amount[at] > amount[largest] ? at : largest;
        }
        amount[largest] -= excess.high();
      }
      return this;
    }

    void endPoint() {
      start[++point] = size;
    }

    PairFlows build() {
      return size == pair.length
          ? new PairFlows(start, pair, amount)
          : new PairFlows(start, Arrays.copyOf(pair, size), Arrays.copyOf(amount, size));
    }
  }
}
