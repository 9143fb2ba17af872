package dev.bellman.processor.probe;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import org.jspecify.annotations.Nullable;

/**
 * Spells a value as a Java expression that gives an equal one. The expression is ASCII, and a
 * user's toString is never asked: it could differ from one build to the next, or be code.
 */
final class Literals {
  /** Keeps an expression far below the 64 KB of a method. */
  private static final int MAX_LENGTH = 8_000;

  /** Ends the descent into a value that contains itself. */
  private static final int MAX_DEPTH = 40;

  private static final Set<Class<?>> COPYING =
      Set.of(
          ArrayList.class,
          LinkedList.class,
          HashSet.class,
          LinkedHashSet.class,
          HashMap.class,
          LinkedHashMap.class);

  private static final Set<String> PARSED_TIMES =
      Set.of("Duration", "Period", "Instant", "LocalDate", "LocalTime", "LocalDateTime");

  private final String packageName;
  private boolean sameType;
  private int depth;

  /**
   * An expression.
   *
   * @param sameType whether it fits wherever the value does; otherwise it is only equal to it
   */
  record Literal(String source, boolean sameType) {}

  /** Its message names the kind of value. */
  static final class Unspellable extends Exception {
    private static final long serialVersionUID = 1;

    Unspellable(String what) {
      super(what);
    }
  }

  /** For source in the given package. */
  Literals(String packageName) {
    this.packageName = packageName;
  }

  Literal of(Object value) throws Unspellable {
    sameType = true;
    depth = 0;
    String source = spell(value);
    if (source.length() > MAX_LENGTH) {
      throw new Unspellable("so large a " + value.getClass().getName());
    }
    return new Literal(source, sameType);
  }

  static boolean isRemade(Object value, Callable<Object> remade) {
    try {
      return value.equals(remade.call());
    } catch (Exception | AssertionError refused) {
      return false;
    }
  }

  private String spell(@Nullable Object value) throws Unspellable {
    if (value == null) {
      throw new Unspellable("a null within a value");
    }
    if (value instanceof Enum<?> constant) {
      String type = nameOf(constant.getDeclaringClass());
      return SourceVersion.isName(constant.name())
          ? type + "." + constant.name()
          : type + ".valueOf(" + quoted(constant.name()) + ")";
    }
    if (value instanceof Optional<?> optional) {
      return "java.util.Optional."
          + (optional.isEmpty() ? "empty()" : "of(" + spell(optional.get()) + ")");
    }
    if (value instanceof List<?> || value instanceof Set<?> || value instanceof Map<?, ?>) {
      return collection(value);
    }
    Optional<String> scalar = scalar(value);
    if (scalar.isPresent()) {
      return scalar.get();
    }
    Optional<String> constructed = constructed(value);
    return constructed.isPresent() ? constructed.get() : constant(value);
  }

  /** The literal of a number, a flag, a character, text or a time. */
  static Optional<String> scalar(Object value) {
    Class<?> type = value.getClass();
    String source = null;
    if (value instanceof String text) {
      source = quoted(text);
    } else if (value instanceof Integer || value instanceof Boolean) {
      source = value.toString();
    } else if (value instanceof Long) {
      source = value + "L";
    } else if (value instanceof Short || value instanceof Byte) {
      source = "(" + type.getSimpleName().toLowerCase(Locale.ROOT) + ") " + value;
    } else if (value instanceof Character c) {
      source = c == '\'' ? "'\\''" : "'" + escaped(c) + "'";
    } else if (value instanceof Double number && Double.isFinite(number)) {
      source = value.toString();
    } else if (value instanceof Float number && Float.isFinite(number)) {
      source = value + "f";
    } else if (value instanceof Double || value instanceof Float) {
      source = type.getName() + ".valueOf(" + quoted(value.toString()) + ")";
    } else if (type == BigDecimal.class || type == BigInteger.class) {
      source = "new " + type.getName() + "(" + quoted(value.toString()) + ")";
    } else if (type.getPackageName().equals("java.time")
        && PARSED_TIMES.contains(type.getSimpleName())) {
      source = type.getName() + ".parse(" + quoted(value.toString()) + ")";
    }
    return Optional.ofNullable(source);
  }

  /** A call of the constructor that takes the fields in order, as that of a record does. */
  private Optional<String> constructed(Object value) throws Unspellable {
    Class<?> type = value.getClass();
    List<Field> fields =
        Stream.of(type.getDeclaredFields())
            .filter(f -> !Modifier.isStatic(f.getModifiers()))
            .toList();
    List<@Nullable Object> parts = new ArrayList<>();
    try {
      Constructor<?> constructor =
          type.getDeclaredConstructor(fields.stream().map(Field::getType).toArray(Class<?>[]::new));
      for (Field field : fields) {
        field.setAccessible(true);
        parts.add(field.get(value));
      }
      constructor.setAccessible(true);
      if (!isVisible(constructor.getModifiers(), type)
          || constructor.getExceptionTypes().length > 0
          || fields.stream().anyMatch(Field::isSynthetic)
          || !isRemade(value, () -> constructor.newInstance(parts.toArray()))) {
        return Optional.empty();
      }
    } catch (ReflectiveOperationException | InaccessibleObjectException none) {
      return Optional.empty();
    }
    if (++depth > MAX_DEPTH) {
      throw new Unspellable("so deep a " + type.getName());
    }
    boolean sameTypeSoFar = sameType;
    sameType = true;
    List<String> arguments = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      Object part = parts.get(i);
      arguments.add(part == null ? nullOf(fields.get(i).getType()) : spell(part));
    }
    if (!sameType) {
      throw new Unspellable("the collection in a " + type.getName());
    }
    sameType = sameTypeSoFar;
    depth--;
    String diamond = type.getTypeParameters().length == 0 ? "" : "<>";
    return Optional.of(call("new " + nameOf(type) + diamond, arguments));
  }

  /** The cast tells overloaded constructors apart, but a generic type has no name to cast to. */
  private String nullOf(Class<?> type) throws Unspellable {
    boolean generic = type == Object.class || type.getTypeParameters().length > 0;
    return generic ? "null" : "(" + nameOf(type) + ") null";
  }

  private String collection(Object value) throws Unspellable {
    List<String> items = new ArrayList<>();
    if (value instanceof Map<?, ?> map) {
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        items.add(
            call("java.util.Map.entry", List.of(spell(entry.getKey()), spell(entry.getValue()))));
      }
    } else {
      for (Object item : (Collection<?>) value) {
        items.add(spell(item));
      }
    }
    if (value instanceof EnumSet<?> set) {
      return enumSet(set, items);
    }
    if (!(value instanceof List<?>)) {
      // The order of a hashed collection can differ from one JVM to the next.
      items.sort(Comparator.naturalOrder());
    }
    String factory =
        value instanceof Map<?, ?>
            ? "Map.ofEntries"
            : value instanceof Set<?> ? "Set.of" : "List.of";
    String plain = call("java.util." + factory, items);
    Class<?> type = value.getClass();
    if (COPYING.contains(type) || (value instanceof EnumMap<?, ?> && !items.isEmpty())) {
      return "new " + type.getName() + "<>(" + plain + ")";
    }
    // A class that source can't name is known to its users only by its interface.
    boolean anonymous =
        type.getName().startsWith("kotlin.")
            || (type.getName().startsWith("java.") && !Modifier.isPublic(type.getModifiers()));
    sameType &= anonymous && !(value instanceof SortedSet<?> || value instanceof SortedMap<?, ?>);
    return plain;
  }

  private String enumSet(EnumSet<?> set, List<String> items) throws Unspellable {
    if (!items.isEmpty()) {
      return call("java.util.EnumSet.of", items);
    }
    for (Enum<?> absent : EnumSet.complementOf(set)) {
      return "java.util.EnumSet.noneOf(" + nameOf(absent.getDeclaringClass()) + ".class)";
    }
    throw new Unspellable("a set of an enum without constants");
  }

  /** A static final field of the value's own class that holds it, as in {@code Locale.UK}. */
  private String constant(Object value) throws Unspellable {
    Class<?> type = value.getClass();
    Field[] fields = type.getDeclaredFields();
    Arrays.sort(fields, Comparator.comparing(Field::getName));
    for (Field field : fields) {
      int modifiers = field.getModifiers();
      if (Modifier.isStatic(modifiers)
          && Modifier.isFinal(modifiers)
          && field.getType() == type
          && isVisible(modifiers, type)
          && SourceVersion.isName(field.getName())
          && field.trySetAccessible()
          && isRemade(value, () -> field.get(null))) {
        return nameOf(type) + "." + field.getName();
      }
    }
    throw new Unspellable("a " + type.getName());
  }

  private String nameOf(Class<?> type) throws Unspellable {
    String name = type.getCanonicalName();
    boolean visible = name != null && SourceVersion.isName(name);
    for (Class<?> each = type; visible && each != null; each = each.getEnclosingClass()) {
      visible = isVisible(each.getModifiers(), each);
    }
    if (name == null || !visible) {
      throw new Unspellable("a " + type.getName() + ", which is not accessible");
    }
    return name;
  }

  private boolean isVisible(int modifiers, Class<?> owner) {
    return Modifier.isPublic(modifiers)
        || (!Modifier.isPrivate(modifiers) && owner.getPackageName().equals(packageName));
  }

  private static String call(String function, List<String> arguments) {
    return function + "(" + String.join(", ", arguments) + ")";
  }

  private static String quoted(String text) {
    StringBuilder source = new StringBuilder("\"");
    text.chars().forEach(c -> source.append(escaped((char) c)));
    return source.append('"').toString();
  }

  /** Octal where a Unicode escape would be read as the line break, quote or backslash itself. */
  private static String escaped(char c) {
    if (c < ' ' || c == '"' || c == '\\') {
      return String.format(Locale.ROOT, "\\%03o", (int) c);
    }
    return c < 0x7f ? String.valueOf(c) : String.format(Locale.ROOT, "\\u%04x", (int) c);
  }
}
