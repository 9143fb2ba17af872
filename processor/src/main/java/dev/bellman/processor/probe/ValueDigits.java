package dev.bellman.processor.probe;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Collects {@link SeenValues}. Generated code takes each value apart, and gives it the parts. */
public final class ValueDigits {
  /** The most source that the literals of one model's states or actions may take. */
  private static final int MAX_CHARACTERS = 2_000_000;

  private final IntStream.Builder digits = IntStream.builder();
  private final List<Map<Object, Integer>> positions = new ArrayList<>();
  private final List<List<String>> literals = new ArrayList<>();
  private final Literals speller;
  private long characters;
  private String unmatchable = "";
  private String unmakeable = "";

  private ValueDigits(String packageName) {
    this.speller = new Literals(packageName);
  }

  static <T> SeenValues of(List<T> values, BiConsumer<T, ValueDigits> parts, String packageName) {
    ValueDigits all = new ValueDigits(packageName);
    values.forEach(value -> parts.accept(value, all));
    return new SeenValues(
        values.size(),
        all.digits.build().toArray(),
        all.literals,
        all.unmatchable,
        all.unmatchable.isEmpty() ? all.unmakeable : all.unmatchable);
  }

  /** Adds an int, the ordinal of a constant, or the position of a case. */
  public void add(int digit) {
    digits.add(digit);
  }

  /** Adds a boolean, or whether a part is there, and returns it. */
  public boolean add(boolean flag) {
    digits.add(flag ? 1 : 0);
    return flag;
  }

  /** Adds a part that has no digits of its own. Each such place in a type has its own number. */
  public void addOther(int place, Object part) {
    while (literals.size() <= place) {
      positions.add(new HashMap<>());
      literals.add(new ArrayList<>());
    }
    List<String> seen = literals.get(place);
    Integer known = positions.get(place).putIfAbsent(part, seen.size());
    digits.add(place).add(known == null ? seen.size() : known);
    if (known == null) {
      seen.add(unmatchable.isEmpty() ? spell(part) : "");
    }
  }

  /** Notes a record that its constructor does not make again from its components. */
  public void checkRemade(Object value, Supplier<Object> remade) {
    if (!Literals.isRemade(value, remade::get)) {
      unmakeable = "the constructor of " + value.getClass().getName() + " changes its arguments";
    }
  }

  private String spell(Object part) {
    try {
      Literals.Literal literal = speller.of(part);
      characters += literal.source().length();
      if (characters > MAX_CHARACTERS) {
        unmatchable = "they would take more than 2 MB of source";
      }
      if (!literal.sameType()) {
        unmakeable = "source can't spell a " + part.getClass().getName();
      }
      return literal.source();
    } catch (Literals.Unspellable e) {
      unmatchable = "source can't spell " + e.getMessage();
      return "";
    }
  }
}
