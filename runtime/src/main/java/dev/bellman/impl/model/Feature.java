package dev.bellman.impl.model;

import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Labels;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A named coordinate of the states. Its <em>levels</em> are the values that occur, numbered from 0:
 * numbers by size, false before true, enums as declared, and text as it first occurs.
 */
public final class Feature {
  /** The level of a state that the feature doesn't apply to. */
  public static final int ABSENT = -1;

  /** What the values are. */
  public enum Kind {
    NUMBER,
    FLAG,
    CATEGORY
  }

  private final String name;
  private final Kind kind;

  /** By state: its number, 0 or 1 for a flag, or a place among the categories. NaN if absent. */
  private final double[] keys;

  private final List<Object> categories;
  private volatile double @Nullable [] levels;

  Feature(String name, Kind kind, double[] keys, List<Object> categories) {
    this.name = name;
    this.kind = kind;
    this.keys = keys;
    this.categories = categories;
  }

  public String name() {
    return name;
  }

  public Kind kind() {
    return kind;
  }

  public int levelCount() {
    return levels().length;
  }

  /** The level of the state with this number, or {@link #ABSENT}. */
  public int levelOf(int state) {
    return Double.isNaN(keys[state]) ? ABSENT : Arrays.binarySearch(levels(), keys[state]);
  }

  /** The value of a level: 0 or 1 for a flag, and for a category its place. */
  public double number(int level) {
    return levels()[level];
  }

  /** Whether it is a number, and never has a fraction. */
  public boolean isWhole() {
    return kind == Kind.NUMBER && Arrays.stream(levels()).allMatch(x -> x % 1 == 0);
  }

  /** A level as a Double, a Boolean, or the user's enum constant or text. */
  public Object value(int level) {
    return switch (kind) {
      case NUMBER -> number(level);
      case FLAG -> number(level) == 1;
      case CATEGORY -> categories.get((int) number(level));
    };
  }

  /** A level in the user's words. */
  public String label(int level) {
    return kind == Kind.NUMBER ? Digits.show(number(level)) : Labels.readable(value(level));
  }

  /** Found on first use, so that a model whose features nobody reads doesn't pay for the sort. */
  private double[] levels() {
    double[] known = levels;
    if (known == null) {
      known = Arrays.stream(keys).filter(key -> !Double.isNaN(key)).toArray();
      Arrays.sort(known);
      int count = 0;
      for (double key : known) {
        if (count == 0 || key != known[count - 1]) {
          known[count++] = key;
        }
      }
      known = Arrays.copyOf(known, count);
      levels = known;
    }
    return known;
  }
}
