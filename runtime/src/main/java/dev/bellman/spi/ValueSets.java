package dev.bellman.spi;

import dev.bellman.InvalidModelException;
import dev.bellman.ModelFault;
import dev.bellman.impl.model.Faults;
import dev.bellman.impl.model.Membership;
import dev.bellman.impl.model.Space;
import dev.bellman.impl.model.TwiceAsked;
import dev.bellman.internal.tables.Row;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Makes the lists of states, actions and observations that generated code gives a builder. */
public final class ValueSets {
  /** The most values that a record may stand for. Solving so many takes about 10 GB. */
  public static final int MAX_VALUES = 100_000_000;

  private ValueSets() {}

  /** The constants of an enum. */
  public static <T> List<T> of(T[] constants) {
    return Space.of("constant", Arrays.asList(constants));
  }

  /** The values that the method with the given name lists. */
  public static <T> List<T> listed(String name, Supplier<List<? extends T>> method) {
    Faults faults = new Faults();
    Space<T> first = ask(name, method, faults);
    Space<T> second = faults.isEmpty() ? ask(name, method, faults) : null;
    faults.throwIfAny();
    // Values without an equals of their own are new each time, so only their number can be held to.
    int size = Objects.requireNonNull(first).size();
    int again = Objects.requireNonNull(second).size();
    if (size != again) {
      faults.differs(name, () -> name + "()", size + " values", again + " values");
      faults.throwIfAny();
    }
    return first;
  }

  /** Every combination of a record. For a value out of range the functions give −1 and a reason. */
  public static <T> List<T> indexed(
      long size, IntFunction<T> get, ToIntFunction<T> indexOf, Function<T, String> whyOutside) {
    if (size > MAX_VALUES) {
      throw Faults.single(
          "too-large", "a record stands for " + size + " values, and the limit is " + MAX_VALUES);
    }
    return Space.indexed((int) size, get, indexOf, whyOutside);
  }

  /** A test of ranges that can say which component is out of its own. */
  public static <T> Predicate<T> within(Predicate<T> inRange, Function<T, String> whyOutside) {
    return new Membership<>(inRange, whyOutside);
  }

  /** The given {@link #indexed} values, once their constructor has kept every combination. */
  public static <T> List<T> constructible(List<T> values) {
    Faults faults = new Faults();
    for (int i = 0; i < values.size(); i++) {
      T value;
      try {
        value = values.get(i);
      } catch (RuntimeException | AssertionError thrown) {
        faults.threw(
            "", () -> "a record stands for every combination, but its constructor", thrown);
        continue;
      }
      if (values.indexOf(value) != i) {
        faults.add(
            "record-constructor",
            "",
            () ->
                "a record stands for every combination, but its constructor turns another into "
                    + value
                    + ": let it keep its arguments, list the values, or use reachableOnly");
      }
    }
    faults.throwIfAny();
    return values;
  }

  /** What the method with the given name returns, which must be one of the values. */
  public static <T> T member(List<T> values, String name, String kind, Supplier<T> method) {
    Faults faults = new Faults();
    Row answer =
        new TwiceAsked<>(Space.of(kind, values), kind, faults)
            .ask(name, () -> name + "()", chances -> chances.add(method.get(), 1));
    faults.throwIfAny();
    return values.get(Objects.requireNonNull(answer).target(0));
  }

  private static <T> @Nullable Space<T> ask(
      String name, Supplier<List<? extends T>> method, Faults faults) {
    List<T> values;
    try {
      values =
          Collections.unmodifiableList(Objects.requireNonNull(method.get(), "the list is null"));
    } catch (Throwable thrown) {
      faults.threw(name, () -> name + "()", thrown);
      return null;
    }
    try {
      return Space.of("value", values);
    } catch (InvalidModelException e) {
      for (ModelFault fault : e.faults()) {
        faults.add(fault.code(), name, () -> name + "(): " + fault.message());
      }
      return null;
    }
  }
}
