package dev.bellman.formats;

import static dev.bellman.formats.TextFile.quoted;

import dev.bellman.impl.model.GrowingSpace;
import dev.bellman.impl.text.Labels;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Numbers the states or the actions of one reading, by the cells that name them.
 *
 * @param <T> what the names stand for
 */
abstract class Names<T> {
  private static final Pattern IGNORED =
      Pattern.compile("(?<=\\p{L})[\\s_-]++(?=[\\p{L}\\p{N}])|(?<=\\p{L})\\.$");

  private final CsvColumn kind;

  private Names(CsvColumn kind) {
    this.kind = kind;
  }

  /** Every name stands for itself, and gets its number when it is first met. */
  static Names<String> asWritten(CsvColumn kind) {
    GrowingSpace<String> seen = new GrowingSpace<>(null);
    return new Names<>(kind) {
      private long characters;

      @Override
      int find(String name) {
        int number = seen.find(name);
        characters += number < 0 ? name.length() : 0;
        return number < 0 ? seen.admit(name) : number;
      }

      @Override
      boolean knows(String name) {
        return seen.contains(name);
      }

      @Override
      List<String> values() {
        return seen;
      }

      @Override
      long items() {
        return size() + characters / TextFile.BYTES_PER_ITEM;
      }

      @Override
      boolean areListed() {
        return false;
      }
    };
  }

  /** Names stand for the given values: spelled exactly, or else so nearly that only one fits. */
  static <T> Names<T> among(CsvColumn kind, List<T> values) {
    Labels<T> labels = Labels.spelled(values, String::valueOf);
    Map<String, Integer> exact = new HashMap<>();
    Map<String, Integer> near = new HashMap<>();
    for (int i = 0; i < values.size(); i++) {
      exact.put(labels.at(i), i);
    }
    for (int i = 0; i < values.size(); i++) {
      String name = values.get(i) instanceof Enum<?> constant ? constant.name() : labels.at(i);
      exact.putIfAbsent(name, i);
      for (String spelling : List.of(name, labels.at(i))) {
        near.merge(loose(spelling), i, (first, second) -> first.equals(second) ? first : -1);
      }
    }
    return new Names<>(kind) {
      @Override
      int find(String name) {
        return exact.computeIfAbsent(name, unused -> near.getOrDefault(loose(name), -1));
      }

      @Override
      List<T> values() {
        return values;
      }

      @Override
      boolean areListed() {
        return true;
      }
    };
  }

  /** A name without its case and spacing: the same for {@code Worn out} and {@code WORN_OUT}. */
  static String loose(String name) {
    String plain = Normalizer.normalize(name, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
    return IGNORED.matcher(plain).replaceAll("");
  }

  /** The number of a name, or −1. */
  abstract int find(String name);

  /** Whether a name has a number already. */
  boolean knows(String name) {
    return find(name) >= 0;
  }

  /** The values by number. */
  abstract List<T> values();

  /** Whether the caller listed the values. */
  abstract boolean areListed();

  /** The room that the names take, as {@link TextFile#requireRoom} counts it. */
  long items() {
    return size();
  }

  int size() {
    return values().size();
  }

  T get(int number) {
    return values().get(number);
  }

  T value(CsvRow row, int column) {
    return get(number(row, column));
  }

  int number(CsvRow row, int column) {
    if (row.cell(column).isEmpty()) {
      throw row.fault(
          "the "
              + kind.word()
              + " in "
              + row.place(column)
              + " is blank. Fill it in, or if the row holds totals, units or a remark, "
              + Leftovers.dismissal(row.label()));
    }
    return number(row, row.name(column));
  }

  int number(CsvRow row, String name) {
    int number = find(name);
    if (number < 0) {
      throw row.fault(
          "the %s %s is not one of %s"
              .formatted(kind.word(), quoted(name), Labels.firstFew(values())));
    }
    return number;
  }
}
