package dev.bellman.impl.model;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A space that knows what a policy file calls each value, even in an obfuscated program. */
public final class NamedSpace<T> extends Space<T> {
  private final Space<T> values;
  private final Function<? super T, String> naming;

  public NamedSpace(Space<T> values, Function<? super T, String> naming) {
    this.values = values;
    this.naming = naming;
  }

  /** The name of the value with this number. */
  public String name(int index) {
    return naming.apply(get(index));
  }

  @Override
  public int find(@Nullable T value) {
    return values.find(value);
  }

  @Override
  public String whyOutside(@Nullable T value) {
    return values.whyOutside(value);
  }

  @Override
  public T get(int index) {
    return values.get(index);
  }

  @Override
  public int size() {
    return values.size();
  }

  @Override
  boolean holds(int index, @Nullable T value) {
    return values.holds(index, value);
  }

  @Override
  public Space<T> withHashes() {
    return new NamedSpace<>(values.withHashes(), naming);
  }

  @Override
  public Space<T> withoutHashes() {
    return new NamedSpace<>(values.withoutHashes(), naming);
  }

  @Override
  public boolean hasChanged(int index) {
    return values.hasChanged(index);
  }
}
