package dev.bellman.export;

import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Picks what to show of something too long. */
final class Sampling {
  private Sampling() {}

  /** The positions of the greatest numbers, the greatest first; of equal ones, the earliest. */
  static int[] greatest(int size, IntToDoubleFunction number, int count) {
    record Entry(int position, double number) {}
    Comparator<Entry> order =
        Comparator.comparingDouble(Entry::number).thenComparingInt(entry -> -entry.position);
    PriorityQueue<Entry> kept = new PriorityQueue<>(order);
    for (int i = 0; i < size; i++) {
      double x = number.applyAsDouble(i);
      if (!Double.isNaN(x) && (kept.size() < count || x > kept.element().number)) {
        kept.add(new Entry(i, x));
        if (kept.size() > count) {
          kept.remove();
        }
      }
    }
    return kept.stream().sorted(order.reversed()).mapToInt(Entry::position).toArray();
  }

  /** At most so many of the positions below a size, evenly spaced, the first and last included. */
  static int[] evenly(int size, int most) {
    int count = Math.min(size, most);
    return IntStream.range(0, count)
        .map(i -> i == 0 ? 0 : (int) Math.round((double) i * (size - 1) / (count - 1)))
        .toArray();
  }
}
