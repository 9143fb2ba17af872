package dev.bellman.impl.model;

import dev.bellman.impl.model.Feature.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A feature that has not been asked yet.
 *
 * @param method what messages call the rule
 * @param rule gives a number, a flag, an enum or text, or null where the feature doesn't apply
 */
public record FeatureRule<S>(
    String name, String method, Function<? super S, ? extends @Nullable Object> rule) {

  /** The kind of feature that has this value, if any has. */
  static @Nullable Kind kindOf(Object value) {
    if (value instanceof Number) {
      return Kind.NUMBER;
    }
    if (value instanceof Enum<?> || value instanceof String || value instanceof Character) {
      return Kind.CATEGORY;
    }
    return value instanceof Boolean ? Kind.FLAG : null;
  }

  /** Asks about every state twice, and records what is wrong with the answers. */
  public Feature tabulate(List<S> states, Faults faults) {
    double[] keys = new double[states.size()];
    Map<Object, Integer> places = new LinkedHashMap<>();
    Kind kind = null;
    for (int s = 0; s < keys.length; s++) {
      S state = states.get(s);
      Object value = answer(state, faults);
      kind = kind == null && value != null ? kindOf(value) : kind;
      if (value == null) {
        keys[s] = Double.NaN;
      } else if (kind == null || kindOf(value) != kind) {
        refuse(state, value, "all numbers, all flags, or all enums or text", faults);
      } else if (value instanceof Number number) {
        keys[s] = number.doubleValue() + 0.0;
        if (Double.isNaN(keys[s])) {
          refuse(state, value, "numbers, or null where it doesn't apply", faults);
        }
      } else if (value instanceof Boolean flag) {
        keys[s] = flag ? 1 : 0;
      } else {
        keys[s] = places.computeIfAbsent(value, unseen -> places.size());
      }
    }
    List<Object> categories = new ArrayList<>(places.keySet());
    if (kind == Kind.CATEGORY && faults.isEmpty()) {
      categories.sort(Comparator.comparingInt(FeatureRule::declaredPlace));
      int[] rank = new int[categories.size()];
      for (int place = 0; place < rank.length; place++) {
        rank[Objects.requireNonNull(places.get(categories.get(place)))] = place;
      }
      Arrays.setAll(keys, s -> Double.isNaN(keys[s]) ? Double.NaN : rank[(int) keys[s]]);
    }
    return new Feature(name, kind == null ? Kind.NUMBER : kind, keys, categories);
  }

  @SuppressWarnings("EnumOrdinal") // The order of declaration is what a reader expects.
  private static int declaredPlace(Object category) {
    return category instanceof Enum<?> constant ? constant.ordinal() : 0;
  }

  private @Nullable Object answer(S state, Faults faults) {
    Object first;
    Object second;
    try {
      first = rule.apply(state);
      second = rule.apply(state);
    } catch (Throwable thrown) {
      faults.threw(method, call(state), thrown);
      return null;
    }
    if (!Objects.equals(first, second) && (first == null || kindOf(first) != null)) {
      faults.differs(method, call(state), String.valueOf(first), String.valueOf(second));
    }
    return first;
  }

  private void refuse(S state, Object value, String wanted, Faults faults) {
    faults.add(
        "feature",
        method,
        () -> call(state).get() + " gives " + value + ", but a feature's values must be " + wanted);
  }

  private Supplier<String> call(S state) {
    return () -> method + "(" + state + ")";
  }
}
