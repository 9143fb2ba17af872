package dev.bellman.processor.write;

import com.palantir.javapoet.CodeBlock;
import dev.bellman.processor.probe.SeenValues;
import dev.bellman.processor.read.Domain;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The states or actions that a model turned out to have, in the model's order. Each has an
 * expression, a label for comments, and a code: its number in the smallest domain that holds them.
 */
final class Catalog {
  private static final int MAX_LABEL = 200;

  /** A value, or a part of one. A case of a sealed type has its position and one part. */
  private record Value(int digit, int place, List<Value> parts) {
    static final Value NULL = new Value(0, -1, List.of());

    Value(int digit, List<Value> parts) {
      this(digit, 0, parts);
    }

    boolean isNull() {
      return place < 0;
    }
  }

  private final Domain.OfType shape;
  private final SeenValues seen;

  /** Where the digits of each value start. Values are decoded as needed, to save memory. */
  private final int[] starts;

  private final Domain.OfType domain;
  private final IdentityHashMap<Domain.OfType, Long> sizes = new IdentityHashMap<>();

  Catalog(Domain.OfType shape, SeenValues seen) {
    this.shape = shape;
    this.seen = seen;
    this.starts = new int[seen.count()];
    IntBuffer digits = IntBuffer.wrap(seen.digits());
    for (int i = 0; i < starts.length; i++) {
      starts[i] = digits.position();
      decode(shape, digits);
    }
    this.domain = narrow(shape, () -> IntStream.range(0, starts.length).mapToObj(this::value));
  }

  int count() {
    return starts.length;
  }

  /** The smallest domain of the values' shape that holds them all. */
  Domain.OfType domain() {
    return domain;
  }

  /** Why the values have no expressions. */
  Optional<String> whyNotMade() {
    return Optional.of(seen.unmakeable()).filter(reason -> !reason.isEmpty());
  }

  /** Why the values have no codes, or generated code could not compute them. */
  Optional<String> whyNotFound() {
    if (!seen.unmatchable().isEmpty()) {
      return Optional.of(seen.unmatchable());
    }
    if (domain.size().bitLength() >= Long.SIZE) {
      return Optional.of("their components have too many combinations to number with a long");
    }
    long[] codes = codes();
    Arrays.sort(codes);
    return IntStream.range(1, codes.length).anyMatch(i -> codes[i] == codes[i - 1])
        ? Optional.of("two of them have the same components")
        : Optional.empty();
  }

  long[] codes() {
    return IntStream.range(0, count()).mapToLong(i -> code(domain, value(i))).toArray();
  }

  CodeBlock expression(int index) {
    return expression(domain, value(index));
  }

  /** Text that is harmless in a line comment. */
  String label(int index) {
    String label = label(domain, value(index));
    return label.length() <= MAX_LABEL
        ? label
        // Half a Unicode escape would not compile.
        : label.substring(0, MAX_LABEL).replaceFirst("\\\\[^\\\\]{0,4}$", "") + "...";
  }

  private Value value(int index) {
    return decode(shape, IntBuffer.wrap(seen.digits()).position(starts[index]));
  }

  private static Value decode(Domain.OfType shape, IntBuffer digits) {
    if (shape instanceof Domain.Product product) {
      List<Value> parts = new ArrayList<>(product.components().size());
      product.components().forEach(component -> parts.add(decode(component.domain(), digits)));
      return new Value(0, parts);
    }
    int digit = digits.get();
    if (shape instanceof Domain.OrNull optional) {
      return digit == 0 ? Value.NULL : decode(optional.present(), digits);
    }
    if (shape instanceof Domain.Union union) {
      return new Value(digit, List.of(decode(union.cases().get(digit).domain(), digits)));
    }
    return shape instanceof Domain.Unbounded other && !other.isInt()
        ? new Value(digits.get(), digit, List.of())
        : new Value(digit, List.of());
  }

  private Domain.OfType narrow(Domain.OfType wide, Supplier<Stream<Value>> values) {
    if (wide instanceof Domain.OrNull optional) {
      Domain.OfType present =
          narrow(optional.present(), () -> values.get().filter(v -> !v.isNull()));
      return values.get().anyMatch(Value::isNull) ? new Domain.OrNull(present) : present;
    }
    if (wide instanceof Domain.Product product) {
      List<Domain.Component> parts = new ArrayList<>();
      for (Domain.Component part : product.components()) {
        int c = parts.size();
        Domain.OfType narrow = narrow(part.domain(), () -> values.get().map(v -> v.parts.get(c)));
        parts.add(new Domain.Component(part.name(), part.accessor(), part.primitive(), narrow));
      }
      return new Domain.Product(product.type(), product.constructor(), parts);
    }
    if (wide instanceof Domain.Union union) {
      List<Domain.Case> cases = new ArrayList<>();
      for (Domain.Case each : union.cases()) {
        int c = cases.size();
        Supplier<Stream<Value>> own =
            () -> values.get().filter(v -> v.digit == c).map(v -> v.parts.get(0));
        cases.add(new Domain.Case(each.type(), narrow(each.domain(), own)));
      }
      return new Domain.Union(cases);
    }
    if (wide instanceof Domain.Unbounded other && !other.isInt()) {
      return new Domain.Among(
          values.get().findFirst().map(v -> seen.literals().get(v.place)).orElse(List.of()));
    }
    if (wide instanceof Domain.Unbounded || wide instanceof Domain.Interval) {
      IntSummaryStatistics range = values.get().mapToInt(Value::digit).summaryStatistics();
      return range.getCount() == 0
          ? new Domain.Interval(0, 0)
          : new Domain.Interval(range.getMin(), range.getMax());
    }
    return wide;
  }

  /** The number that {@link IndexArithmetic} gives the value. */
  private long code(Domain.OfType of, Value value) {
    if (of instanceof Domain.OrNull optional) {
      return value.isNull() ? 0 : 1 + code(optional.present(), value);
    }
    long code = 0;
    if (of instanceof Domain.Product product) {
      for (int c = 0; c < value.parts.size(); c++) {
        Domain.OfType part = product.components().get(c).domain();
        code = code * size(part) + code(part, value.parts.get(c));
      }
      return code;
    }
    if (of instanceof Domain.Union union) {
      for (Domain.Case earlier : union.cases().subList(0, value.digit)) {
        code += size(earlier.domain());
      }
      return code + code(union.cases().get(value.digit).domain(), value.parts.get(0));
    }
    return of instanceof Domain.Interval range ? (long) value.digit - range.min() : value.digit;
  }

  private long size(Domain.OfType of) {
    return sizes.computeIfAbsent(of, key -> key.size().longValueExact());
  }

  private static CodeBlock expression(Domain.OfType of, Value value) {
    if (of instanceof Domain.OrNull optional) {
      return value.isNull() ? nullOf(optional.present()) : expression(optional.present(), value);
    }
    if (of instanceof Domain.Product product) {
      return product
          .constructor()
          .with(
              IntStream.range(0, value.parts.size())
                  .mapToObj(
                      c -> expression(product.components().get(c).domain(), value.parts.get(c)))
                  .toList());
    }
    if (of instanceof Domain.Union union) {
      return expression(union.cases().get(value.digit).domain(), value.parts.get(0));
    }
    return of instanceof Domain.Constants constants
        ? ValuesWriter.constant(constants.type(), constants.names().get(value.digit))
        : CodeBlock.of("$L", literal(of, value));
  }

  /** The cast tells overloaded constructors apart. */
  private static CodeBlock nullOf(Domain.OfType present) {
    if (present instanceof Domain.Constants constants) {
      return CodeBlock.of("($T) null", constants.type());
    }
    return present instanceof Domain.Product product
        ? CodeBlock.of("($T) null", product.type())
        : CodeBlock.of("null");
  }

  private static String label(Domain.OfType of, Value value) {
    if (of instanceof Domain.OrNull optional) {
      return value.isNull() ? "null" : label(optional.present(), value);
    }
    if (of instanceof Domain.Product product) {
      StringJoiner parts = new StringJoiner(", ", "[", "]").setEmptyValue("");
      for (int c = 0; c < value.parts.size(); c++) {
        Domain.Component part = product.components().get(c);
        parts.add(harmless(part.name()) + "=" + label(part.domain(), value.parts.get(c)));
      }
      return product.type().simpleName() + parts;
    }
    if (of instanceof Domain.Union union) {
      return label(union.cases().get(value.digit).domain(), value.parts.get(0));
    }
    return of instanceof Domain.Constants constants
        ? harmless(constants.names().get(value.digit))
        : literal(of, value);
  }

  private static String literal(Domain.OfType of, Value value) {
    if (of instanceof Domain.Among among) {
      return among.literals().get(value.digit);
    }
    return of instanceof Domain.Booleans ? "" + (value.digit == 1) : "" + value.digit;
  }

  /** A name in a class file may hold a line break, or the backslash of an escape for one. */
  static String harmless(String name) {
    return name.replaceAll("[\\\\\\p{Cntrl}]", "?");
  }
}
