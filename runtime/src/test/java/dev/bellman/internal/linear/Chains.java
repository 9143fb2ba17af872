package dev.bellman.internal.linear;

import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.graph.RowMerger;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Chains of the patterns that trouble linear solvers. */
final class Chains {
  private Chains() {}

  static Chain of(int states, BiConsumer<Integer, RowMerger> row) {
    RowMerger rows = new RowMerger(states, states);
    for (int s = 0; s < states; s++) {
      row.accept(s, rows);
      rows.endRow();
    }
    return new Chain(rows.start, rows.columns(), rows.weights());
  }

  /** A walk on a square that ends in state 0; it moves west, east, north or south. */
  static Chain walk(int side, double west, double east, double north, double south) {
    return of(
        side * side,
        (s, row) -> {
          if (s > 0) {
            row.add(s % side > 0 ? s - 1 : s, west);
            row.add(s % side < side - 1 ? s + 1 : s, east);
            row.add(s >= side ? s - side : s, north);
            row.add(s / side < side - 1 ? s + side : s, south);
          }
        });
  }

  /** A walk on a square that is drawn to the nearer of two wells, and ends in state 0. */
  static Chain wells(int side, double pull) {
    return of(
        side * side,
        (s, row) -> {
          int x = s % side;
          double east = 0.25 + (x < side / 2 ? -pull : pull);
          if (s > 0) {
            row.add(x > 0 ? s - 1 : s, 0.5 - east);
            row.add(x < side - 1 ? s + 1 : s, east);
            row.add(s >= side ? s - side : s, 0.25);
            row.add(s / side < side - 1 ? s + side : s, 0.25);
          }
        });
  }

  static Chain tandem(int side, double arrive, double pass) {
    return of(
        side * side,
        (s, row) -> {
          int first = s / side;
          int second = s % side;
          row.add(first < side - 1 ? s + side : s, arrive);
          row.add(first > 0 && second < side - 1 ? s - side + 1 : s, pass);
          row.add(second > 0 ? s - 1 : s, 1 - arrive - pass);
        });
  }

  /** Random successors with chances that differ by a power of {@code skew}; state 0 ends. */
  static Chain garnet(int states, int successors, double skew, long seed) {
    Random random = new Random(seed);
    return of(
        states,
        (s, row) -> {
          double[] weight = random.doubles(successors).map(u -> Math.pow(u, skew)).toArray();
          double total = Arrays.stream(weight).sum();
          for (int k = 0; s > 0 && k < successors; k++) {
            row.add(random.nextInt(k == 0 ? s : states), weight[k] / total);
          }
        });
  }

  static Chain ring(int states, double forward) {
    return of(
        states,
        (s, row) -> {
          row.add((s + 1) % states, forward);
          if (forward < 1) {
            row.add((s + states - 1) % states, 1 - forward);
          }
        });
  }

  /** The same chain with all states but 0 renumbered at random. */
  static Chain shuffled(Chain chain) {
    List<Integer> old = IntStream.range(0, chain.states).boxed().collect(Collectors.toList());
    Collections.shuffle(old.subList(1, chain.states), new Random(1));
    int[] renamed = new int[chain.states];
    for (int s = 0; s < chain.states; s++) {
      renamed[old.get(s)] = s;
    }
    return of(
        chain.states,
        (s, row) -> {
          for (int k = chain.start[old.get(s)]; k < chain.start[old.get(s) + 1]; k++) {
            row.add(renamed[chain.target[k]], chain.probability[k]);
          }
        });
  }

  /** The largest magnitude or, for a transposed system, the sum of all. */
  static double size(double[] x, boolean transposed) {
    return Arrays.stream(x).map(Math::abs).reduce(0, transposed ? Double::sum : Math::max);
  }

  /** The largest of the {@link #residuals}. */
  static double residual(Chain chain, double discount, boolean transposed, double[] b, double[] x) {
    return size(residuals(chain, discount, transposed, b, x), false);
  }

  /** b − (I − γP) x, or the same for the transposed system. */
  static double[] residuals(
      Chain chain, double discount, boolean transposed, double[] b, double[] x) {
    double[] left = IntStream.range(0, b.length).mapToDouble(s -> b[s] - x[s]).toArray();
    for (int s = 0; s < chain.states; s++) {
      for (int k = chain.start[s]; k < chain.start[s + 1]; k++) {
        int next = chain.target[k];
        left[transposed ? next : s] += discount * chain.probability[k] * x[transposed ? s : next];
      }
    }
    return left;
  }
}
