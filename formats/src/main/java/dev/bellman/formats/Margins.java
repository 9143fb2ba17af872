package dev.bellman.formats;

import static dev.bellman.formats.Entries.ACTION;
import static dev.bellman.formats.Entries.NEXT;
import static dev.bellman.formats.Entries.STATE;
import static dev.bellman.formats.TextFile.quoted;

import java.util.Arrays;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Finds totals that would pass for a state or an action. Under any name, such a margin holds as
 * much as all the others together.
 */
final class Margins {
  private static final Set<String> TOTALS =
      Set.of("total", "totals", "grandtotal", "sum", "rowtotal", "rowsum");

  private final Transitions<?, ?> model;
  private final Entries entries;

  Margins(Transitions<?, ?> model) {
    this.model = model;
    entries = model.entries;
  }

  static boolean isTotal(String name) {
    return TOTALS.contains(Names.loose(name));
  }

  void refuseAny() {
    refuse(NEXT, model.states, "state");
    refuse(STATE, model.states, "state");
    refuse(ACTION, model.actions, "action");
  }

  private void refuse(int key, Names<?> names, String kind) {
    if (names.areListed()) {
      return;
    }
    int[] of = entries.keys[key];
    double[] sums = sums(key, entry -> 1);
    double half = Arrays.stream(sums).sum() / 2;
    // Two names with equal numbers are too common to be taken for one and its total.
    boolean several = Arrays.stream(sums).filter(sum -> sum > 0).count() > 2;
    for (int number = 0; number < sums.length; number++) {
      int margin = number;
      String name = String.valueOf(names.get(number));
      if (sums[number] > 0
          && (isTotal(name)
              || (several
                  && Math.abs(sums[number] - half) <= Rounded.MAX_GAP * half
                  && (balances(key, margin) || (key != ACTION && standsAlone(margin)))))) {
        throw model.fault(
            all().filter(entry -> of[entry] == margin).findFirst().orElseThrow(),
            "%s seems to hold the totals of the other %ss. If so, %s. If not, list the %2$ss with %2$ss(...)"
                .formatted(quoted(name), kind, Leftovers.dismissal(name)));
      }
    }
  }

  /** Whether a name has half of what there is for each value of each other key. */
  private boolean balances(int key, int margin) {
    return IntStream.rangeClosed(STATE, NEXT)
        .filter(other -> other != key)
        .allMatch(
            other -> {
              double[] whole = sums(other, entry -> 1);
              double[] gap = sums(other, entry -> entries.keys[key][entry] == margin ? 1 : -1);
              return IntStream.range(0, gap.length)
                  .allMatch(i -> Math.abs(gap[i]) <= Rounded.MAX_GAP * whole[i]);
            });
  }

  /** A grand total in a list leads only to itself, and nothing else leads to it. */
  private boolean standsAlone(int state) {
    return all().allMatch(e -> (entries.state(e) == state) == (entries.next(e) == state));
  }

  /** For each value of a key, the sum of its positive numbers, each times a factor. */
  private double[] sums(int key, IntToDoubleFunction factor) {
    int[] of = entries.keys[key];
    double[] sums = new double[1 + Arrays.stream(of).max().orElse(0)];
    all()
        .filter(entry -> entries.chance[entry] > 0)
        .forEach(entry -> sums[of[entry]] += factor.applyAsDouble(entry) * entries.chance[entry]);
    return sums;
  }

  private IntStream all() {
    return IntStream.range(0, entries.size);
  }
}
