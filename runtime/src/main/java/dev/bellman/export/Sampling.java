package dev.bellman.export;

import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.Start;
import dev.bellman.impl.solve.ResultSheet;
import dev.bellman.impl.text.Column;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Picks what to show of something too long. */
final class Sampling {
  private Sampling() {}

  /** How {@link #states} picks, to follow a count of states. */
  static String rule(ResultSheet<?, ?> sheet) {
    return "the lowest and highest value, any start, "
        + (sheet.shares().isPresent() ? "those where most time is spent, " : "")
        + "and the rest evenly spaced";
  }

  /** At most so many states, in order, with all that a reader would miss among them. */
  static <S> int[] states(ResultSheet<S, ?> sheet, Column<S> numbers, int most) {
    List<S> all = sheet.model.states();
    if (all.size() <= most) {
      return evenly(all.size(), most);
    }
    double[] value = all.stream().mapToDouble(state -> numbers.at(0, state)).toArray();
    Start start = IndexedModel.of(sheet.model).start();
    IntStream.Builder picked = IntStream.builder();
    greatest(value.length, s -> value[s], 1).forEach(picked);
    greatest(value.length, s -> -value[s], 1).forEach(picked);
    greatest(start.size(), start::probability, 1).map(start::state).forEach(picked);
    Optional<Column<S>> shares = sheet.shares();
    int busiest = shares.isPresent() ? most / 2 : 0;
    shares.ifPresent(
        share -> greatest(all.size(), s -> share.at(0, all.get(s)), busiest).forEach(picked));
    IntStream.of(evenly(all.size(), most - 3 - busiest)).forEach(picked);
    return picked.build().sorted().distinct().toArray();
  }

  /** The positions of the greatest numbers; of equal ones, the first. */
  private static IntStream greatest(int size, IntToDoubleFunction number, int count) {
    record Entry(int position, double number) {}
    PriorityQueue<Entry> kept = new PriorityQueue<>(Comparator.comparingDouble(Entry::number));
    for (int i = 0; i < size; i++) {
      double x = number.applyAsDouble(i);
      if (!Double.isNaN(x) && (kept.size() < count || x > kept.element().number)) {
        kept.add(new Entry(i, x));
        if (kept.size() > count) {
          kept.remove();
        }
      }
    }
    return kept.stream().mapToInt(Entry::position);
  }

  /** At most so many of the positions below a size, evenly spaced, the first and last included. */
  static int[] evenly(int size, int most) {
    int count = Math.min(size, most);
    return IntStream.range(0, count)
        .map(i -> i == 0 ? 0 : (int) Math.round((double) i * (size - 1) / (count - 1)))
        .toArray();
  }
}
