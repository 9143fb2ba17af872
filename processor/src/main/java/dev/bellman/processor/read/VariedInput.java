package dev.bellman.processor.read;

import com.palantir.javapoet.TypeName;
import dev.bellman.annotation.Vary;
import dev.bellman.processor.source.Constructor;
import dev.bellman.processor.source.Declaration.Kind;
import dev.bellman.processor.source.TypeDeclaration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A component of a model's own record that has a {@code @Vary}. */
public record VariedInput(Constructor.Component component, double min, double max) {
  /** A study holds its inputs as doubles, which tell whole numbers apart up to this. */
  private static final double LARGEST_EXACT = 0x1p53;

  static List<VariedInput> of(TypeDeclaration model) {
    Optional<Constructor> made =
        model.kind() == Kind.PRODUCT ? model.constructor() : Optional.empty();
    return made.stream()
        .flatMap(constructor -> constructor.components().stream())
        .flatMap(
            part ->
                part.annotation(Vary.class).stream()
                    .map(range -> new VariedInput(part, range.number("min"), range.number("max"))))
        .toList();
  }

  public String name() {
    return component.name();
  }

  /** The component's primitive type. */
  public TypeName type() {
    return component.type().boxed().unbox();
  }

  public boolean isWhole() {
    return component.type().is(Integer.class) || component.type().is(Long.class);
  }

  /** What is wrong with its type or its range. */
  Optional<String> fault() {
    if (!isWhole() && Stream.of(Double.class, Float.class).noneMatch(component.type()::is)) {
      return Optional.of(
          "it is no {double, float, int or long|Double, Float, Int or Long}, so it has no range");
    }
    if (!holds(min) || !holds(max)) {
      return Optional.of("its type can't hold " + (holds(min) ? max : min));
    }
    return min > max ? Optional.of("min " + min + " is above max " + max) : Optional.empty();
  }

  private boolean holds(double end) {
    if (type().equals(TypeName.INT)) {
      return end == (int) end;
    }
    if (type().equals(TypeName.LONG)) {
      return end % 1 == 0 && Math.abs(end) <= LARGEST_EXACT;
    }
    return Double.isFinite(type().equals(TypeName.FLOAT) ? (float) end : end);
  }
}
