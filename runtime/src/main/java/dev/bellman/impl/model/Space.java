package dev.bellman.impl.model;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Distinct values numbered from 0: an unmodifiable list whose {@code indexOf} is quick. */
public abstract class Space<T> extends AbstractList<T> implements RandomAccess {
  Space() {}

  /**
   * A snapshot of a list, in which enums and runs of integers are found without hashing.
   *
   * @param kind what a value is called in messages, such as "state"
   */
  public static <T> Space<T> of(String kind, List<T> values) {
    if (values instanceof Space<T> space) {
      return space;
    }
    if (values.isEmpty()) {
      throw Faults.single("definition", "the list of " + kind + "s is empty");
    }
    if (isIntegerRun(values)) {
      return new IntegerRun<>((Integer) values.get(0), values.size());
    }
    Space<T> hashed = GrowingSpace.listing(kind, values);
    int[] byOrdinal = indexByOrdinal(hashed);
    return byOrdinal == null ? hashed : new Enums<>(List.copyOf(hashed), byOrdinal);
  }

  /** A space defined by arithmetic; {@code indexOf} gives −1 for a value outside it. */
  public static <T> Space<T> indexed(int size, IntFunction<T> get, ToIntFunction<T> indexOf) {
    return indexed(size, get, indexOf, value -> "");
  }

  /** The same, with the words of {@link #whyOutside}. */
  public static <T> Space<T> indexed(
      int size, IntFunction<T> get, ToIntFunction<T> indexOf, Function<T, String> whyOutside) {
    return new Indexed<>(size, get, indexOf, whyOutside, null);
  }

  /** The same values, with what a policy file calls each, even in an obfuscated program. */
  public final Space<T> named(Function<T, String> naming) {
    return new Indexed<>(size(), this::get, this::find, this::whyOutside, naming);
  }

  /** What a policy file calls a value, if this space was {@link #named}; otherwise null. */
  public @Nullable String name(int index) {
    return null;
  }

  /** The number of a value, or −1 if it is null or outside. */
  public abstract int find(@Nullable T value);

  /** The number of a value that must be in the model, as "a state" or whatever else it is. */
  public final int require(T value, String kind) {
    int index = find(value);
    if (index < 0) {
      throw new IllegalArgumentException(
          value + " is not " + kind + " of this model" + whyOutside(value));
    }
    return index;
  }

  /** Words to end a message on a value that was not found, from ": " on; often there are none. */
  public String whyOutside(@Nullable T value) {
    return "";
  }

  /** Whether the value has the given number, which must be in use. */
  boolean holds(int index, @Nullable T value) {
    return find(value) == index;
  }

  /** Gives a number to a value that was not found, or returns −1 if the space won't take it. */
  public int admit(@Nullable T value) {
    return -1;
  }

  /** Whether the space still takes in the values that rules name. */
  public boolean isGrowing() {
    return false;
  }

  /** The same values, in a space that can tell when one {@link #hasChanged}. */
  public Space<T> withHashes() {
    return this;
  }

  /** The same values, in a space that is smaller and takes in no more. */
  public Space<T> withoutHashes() {
    return this;
  }

  /** Whether a value's hash is no longer what it was when the value was added. */
  public boolean hasChanged(int index) {
    return false;
  }

  @Override
  @SuppressWarnings("unchecked") // Only an indexed space can fail the cast, and List allows that.
  public final int indexOf(@Nullable Object value) {
    return find((T) value);
  }

  @Override
  public final boolean contains(@Nullable Object value) {
    return indexOf(value) >= 0;
  }

  private static boolean isIntegerRun(List<?> values) {
    if (!(values.get(0) instanceof Integer first)) {
      return false;
    }
    long expected = first;
    for (Object value : values) {
      if (!(value instanceof Integer number) || number != expected++) {
        return false;
      }
    }
    return true;
  }

  @SuppressWarnings("EnumOrdinal") // Read from the running classes, and never stored.
  private static int @Nullable [] indexByOrdinal(List<?> values) {
    int[] index = new int[values.size()];
    for (int i = 0; i < values.size(); i++) {
      if (!(values.get(i) instanceof Enum<?> constant)) {
        return null;
      }
      if (constant.ordinal() >= index.length) {
        index = Arrays.copyOf(index, 2 * constant.ordinal());
      }
      if (index[constant.ordinal()] != 0) {
        return null;
      }
      index[constant.ordinal()] = i + 1;
    }
    return index;
  }

  private static final class Enums<T> extends Space<T> {
    private final List<T> values;

    /** One more than each constant's number. */
    private final int[] byOrdinal;

    Enums(List<T> values, int[] byOrdinal) {
      this.values = values;
      this.byOrdinal = byOrdinal;
    }

    @Override
    @SuppressWarnings("EnumOrdinal")
    public int find(@Nullable T value) {
      if (value instanceof Enum<?> constant && constant.ordinal() < byOrdinal.length) {
        int index = byOrdinal[constant.ordinal()] - 1;
        return index >= 0 && constant.equals(values.get(index)) ? index : -1;
      }
      return -1;
    }

    @Override
    public T get(int index) {
      return values.get(index);
    }

    @Override
    public int size() {
      return values.size();
    }
  }

  private static final class IntegerRun<T> extends Space<T> {
    private final int first;
    private final int size;

    IntegerRun(int first, int size) {
      this.first = first;
      this.size = size;
    }

    @Override
    public int find(@Nullable T value) {
      long index = value instanceof Integer number ? (long) number - first : -1;
      return index >= 0 && index < size ? (int) index : -1;
    }

    @Override
    @SuppressWarnings("unchecked") // Made only from a list of T that held these very integers.
    public T get(int index) {
      return (T) Integer.valueOf(first + Objects.checkIndex(index, size));
    }

    @Override
    public int size() {
      return size;
    }
  }

  private static final class Indexed<T> extends Space<T> {
    private final int size;
    private final IntFunction<T> get;
    private final ToIntFunction<T> indexOf;
    private final Function<T, String> whyOutside;
    private final @Nullable Function<T, String> naming;

    Indexed(
        int size,
        IntFunction<T> get,
        ToIntFunction<T> indexOf,
        Function<T, String> whyOutside,
        @Nullable Function<T, String> naming) {
      this.naming = naming;
      this.size = size;
      this.get = get;
      this.indexOf = indexOf;
      this.whyOutside = whyOutside;
    }

    @Override
    public int find(@Nullable T value) {
      return value == null ? -1 : indexOf.applyAsInt(value);
    }

    @Override
    public @Nullable String name(int index) {
      return naming == null ? null : naming.apply(get(index));
    }

    @Override
    public String whyOutside(@Nullable T value) {
      return value == null ? "" : whyOutside.apply(value);
    }

    @Override
    public T get(int index) {
      return get.apply(Objects.checkIndex(index, size));
    }

    @Override
    public int size() {
      return size;
    }
  }
}
