package dev.bellman.impl.model;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A space that finds values by hash, chained through int arrays so that nothing is boxed. */
class HashedSpace<T> extends Space<T> {
  private static final int MAX_SKIPPED = 8;

  Object[] values = {};
  int size;

  /** By bucket, the number of its newest value plus one; 0 if it is empty. */
  int[] head = {};

  /** By value, the same for the next older one in its bucket. */
  int[] older = {};

  int shift;

  /** Decided by the first value, so that other kinds pay nothing for it. */
  boolean hashesContents;

  /**
   * How far a loop over these very objects has come, which then needs no hashing. Any number in use
   * will do, so threads may share it. Lookups in another order seldom write it.
   */
  private int visited;

  @Override
  @SuppressWarnings("ReferenceEquality")
  public int find(@Nullable T value) {
    if (value == null) {
      return -1;
    }
    int last = visited;
    if (last + 1 < size && values[last + 1] == value) {
      visited = last + 1;
      return last + 1;
    }
    if (last < size && values[last] == value) {
      return last;
    }
    int index = head[bucket(hash(value))] - 1;
    while (index >= 0 && !value.equals(values[index])) {
      index = older[index] - 1;
    }
    if (index == 0 || (index > last && index - last <= MAX_SKIPPED)) {
      visited = index;
    }
    return index;
  }

  @Override
  final boolean holds(int index, @Nullable T value) {
    return values[index].equals(value);
  }

  @Override
  public Space<T> withHashes() {
    return GrowingSpace.listing("state", this);
  }

  @Override
  @SuppressWarnings("unchecked") // Only values of T are written to the array.
  public final T get(int index) {
    return (T) values[Objects.checkIndex(index, size)];
  }

  @Override
  public final int size() {
    return size;
  }

  final int hash(Object value) {
    return hashesContents ? ContentHash.of(value) : value.hashCode();
  }

  final int bucket(int hash) {
    return (hash * 0x9E3779B9) >>> shift;
  }
}
