package dev.bellman.spi;

import dev.bellman.impl.model.Space;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Names values for policy files as an unobfuscated program prints them. The text that Java gives a
 * record holds the names of its class and fields, so generated code supplies those as literals.
 */
public final class RecordNames {
  private final Map<Class<?>, Spelling<?>> records = new HashMap<>();

  /** Starts with no records. */
  public RecordNames() {}

  /** Gives a record's name in the source, and the names and values of its components. */
  public <T> RecordNames add(
      Class<T> type, String name, List<String> labels, Function<T, Object[]> components) {
    records.put(type, new Spelling<>(type, name, labels, components));
    return this;
  }

  /**
   * The same values, in a list that tells a policy file their names.
   *
   * @param kind what a value is called in messages, such as "state"
   */
  public <T> List<T> on(String kind, List<T> values) {
    return on(Space.of(kind, values).withoutHashes());
  }

  <T> Space<T> on(Space<T> values) {
    // Where nothing was renamed, the values print their own names.
    return records.values().stream().noneMatch(Spelling::isRenamed)
        ? values
        : values.named(value -> value instanceof Enum<?> constant ? constant.name() : text(value));
  }

  private String text(@Nullable Object value) {
    if (value == null) {
      return "null";
    }
    Spelling<?> spelling = records.get(value.getClass());
    if (spelling != null && spelling.hasImplicitText(value)) {
      return spelling.text(value, this::text);
    }
    boolean ofJdk = value.getClass().getName().startsWith("java.util.");
    if (ofJdk && value instanceof Collection<?> items) {
      StringJoiner text = new StringJoiner(", ", "[", "]");
      items.forEach(item -> text.add(text(item)));
      return text.toString();
    }
    if (ofJdk && value instanceof Map<?, ?> map) {
      StringJoiner text = new StringJoiner(", ", "{", "}");
      map.forEach((key, item) -> text.add(text(key) + "=" + text(item)));
      return text.toString();
    }
    return value.toString();
  }

  private record Spelling<T>(
      Class<T> type, String name, List<String> labels, Function<T, Object[]> components) {

    boolean isRenamed() {
      return !type.getSimpleName().equals(name);
    }

    /** A toString of the user's own is made of literals already, and is kept. */
    boolean hasImplicitText(Object value) {
      return isRenamed()
          ? value.toString().startsWith(type.getSimpleName() + "[")
          : value.toString().equals(text(value, String::valueOf));
    }

    String text(Object value, Function<@Nullable Object, String> textOfPart) {
      StringJoiner text = new StringJoiner(", ", name + "[", "]");
      Object[] parts = components.apply(type.cast(value));
      for (int i = 0; i < parts.length; i++) {
        text.add(labels.get(i) + "=" + textOfPart.apply(parts[i]));
      }
      return text.toString();
    }
  }
}
