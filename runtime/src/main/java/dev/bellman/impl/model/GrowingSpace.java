package dev.bellman.impl.model;

import dev.bellman.internal.tables.Capacity;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A space that takes in every allowed value that a rule names, unless it was made from a list. It
 * keeps each value's hash, which spares calls of equals and shows when the value changes.
 */
public final class GrowingSpace<T> extends HashedSpace<T> {
  private static final int MAX_SIZE = 1 << 29;

  private final @Nullable Predicate<? super T> allowed;
  private final boolean growing;
  private int[] hashes = {};

  /**
   * By the low bits of a hash, the number last found. A record of two coordinates has few distinct
   * hashes, so trying that first saves a long chain. Any number will do, so threads may share it.
   */
  private final int[] recent = new int[1 << 12];

  /** An empty space for the values that pass a test, or with null for all. */
  public GrowingSpace(@Nullable Predicate<? super T> allowed) {
    this(allowed, true, 4);
  }

  private GrowingSpace(@Nullable Predicate<? super T> allowed, boolean growing, int capacity) {
    this.allowed = allowed;
    this.growing = growing;
    resize(capacity, capacity);
  }

  static <T> GrowingSpace<T> listing(String kind, List<T> values) {
    GrowingSpace<T> space = new GrowingSpace<>(null, false, values.size());
    for (T value : values) {
      space.list(kind, value);
    }
    return space;
  }

  @Override
  public boolean isGrowing() {
    return growing;
  }

  @Override
  public boolean hasChanged(int index) {
    return hashes[index] != hash(values[index]);
  }

  @Override
  public Space<T> withHashes() {
    return this;
  }

  @Override
  public Space<T> withoutHashes() {
    HashedSpace<T> plain = new HashedSpace<>();
    plain.values = size == values.length ? values : Arrays.copyOf(values, size);
    plain.older = size == older.length ? older : Arrays.copyOf(older, size);
    plain.size = size;
    plain.head = head;
    plain.shift = shift;
    plain.hashesContents = hashesContents;
    return plain;
  }

  @Override
  public int find(@Nullable T value) {
    if (value == null || size == 0) {
      return -1;
    }
    int hash = hash(value);
    int slot = hash & (recent.length - 1);
    int index = recent[slot];
    int next = head[bucket(hash)] - 1;
    while (!(hashes[index] == hash && value.equals(values[index]))) {
      if (next < 0) {
        return -1;
      }
      index = next;
      next = older[index] - 1;
    }
    recent[slot] = index;
    return index;
  }

  @Override
  public String whyOutside(@Nullable T value) {
    return value == null || allowed == null ? "" : Membership.whyNot(allowed, value);
  }

  @Override
  public int admit(@Nullable T value) {
    return value != null && growing && (allowed == null || allowed.test(value))
        ? append(value)
        : -1;
  }

  private void list(String kind, @Nullable T value) {
    if (value == null) {
      throw Faults.single("definition", "the list of " + kind + "s holds null");
    }
    if (find(value) >= 0) {
      throw Faults.single("definition", "the " + kind + " " + value + " is listed twice");
    }
    append(value);
  }

  private int append(T value) {
    if (size == 0) {
      hashesContents = ContentHash.improvesOn(value);
    }
    if (size == values.length) {
      resize(2 * size, size);
    }
    values[size] = value;
    hashes[size] = hash(value);
    link(size);
    return size++;
  }

  /** The model keeps the buckets, so there are no more of them than there are sure to be values. */
  private void resize(int capacity, int leastSize) {
    if (capacity > MAX_SIZE) {
      throw new Capacity.Exceeded();
    }
    values = Arrays.copyOf(values, capacity);
    hashes = Arrays.copyOf(hashes, capacity);
    older = new int[capacity];
    head = new int[Integer.highestOneBit(Math.max(2, leastSize))];
    shift = Integer.numberOfLeadingZeros(head.length - 1);
    for (int i = 0; i < size; i++) {
      link(i);
    }
  }

  private void link(int index) {
    int bucket = bucket(hashes[index]);
    older[index] = head[bucket];
    head[bucket] = index + 1;
  }
}
