package dev.bellman.processor.read;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.bellman.Chances;
import dev.bellman.Outcomes;
import dev.bellman.processor.source.Method;
import dev.bellman.processor.source.TypeDeclaration;
import dev.bellman.processor.source.TypeUse;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The accepted signatures, in the types of one model. */
record Signatures(
    TypeDeclaration model, Values states, Values actions, @Nullable Values observations) {

  /** The method as it was declared. */
  static String found(Method method) {
    Method.Signature declared = method.declared();
    List<Method.Parameter> unnamed =
        declared.parameters().stream().map(each -> new Method.Parameter("", each.type())).toList();
    return method.declaration().language().show(declared.result(), method.name(), unnamed);
  }

  boolean isChain() {
    return actions.equals(Values.NO_ACTION);
  }

  /** The shapes that one way of calling a method fits, those without a step first. */
  List<Shape> fitting(Role role, Method method, Method.Signature signature) {
    boolean callable =
        !method.is(Method.Trait.GENERIC)
            && !method.is(Method.Trait.SUSPENDS)
            && !(role == Role.SAMPLE && method.is(Method.Trait.NEEDS_INSTANCE));
    return shapes(role, true).stream().filter(shape -> callable && fits(signature, shape)).toList();
  }

  /** The signatures that a role accepts, each on a line of its own. */
  String accepted(Role role, String name, boolean withStep) {
    String start = role == Role.SAMPLE ? "\n  {static |in the companion object, }" : "\n  ";
    return shapes(role, withStep).stream()
        .map(shape -> start + model.language().show(typeOf(shape.result()), name, named(shape)))
        .collect(joining());
  }

  private List<Method.Parameter> named(Shape shape) {
    return shape.parameters().stream()
        .map(slot -> new Method.Parameter(slot.variable(), typeOf(slot)))
        .toList();
  }

  private List<Shape> shapes(Role role, boolean withStep) {
    List<Shape> shapes = new ArrayList<>(role.shapes());
    if (observations == null) {
      shapes.removeIf(shape -> shape.mentions(Slot.OBSERVATION));
    }
    if (isChain()) {
      shapes.replaceAll(Shape::withoutAction);
    }
    if (withStep && role.mayTakeStep()) {
      shapes.addAll(
          shapes.stream()
              .filter(shape -> role != Role.REWARD || !shape.takes(Slot.OBSERVATION))
              .map(Shape::withStep)
              .toList());
    }
    return shapes.stream().distinct().toList();
  }

  private boolean fits(Method.Signature signature, Shape shape) {
    List<Method.Parameter> parameters = signature.parameters();
    List<Slot> slots = shape.parameters();
    if (parameters.size() != slots.size()) {
      return false;
    }
    TypeUse result = signature.result();
    boolean resultFits =
        shape.fills()
            ? result.name().equals(TypeName.VOID) || fits(result, slots.get(slots.size() - 1))
            : fits(result, shape.result()) || result.isSubtypeOf(typeOf(shape.result()));
    return resultFits
        && IntStream.range(0, slots.size())
            .allMatch(i -> fits(parameters.get(i).type(), slots.get(i)));
  }

  private boolean fits(TypeUse type, Slot slot) {
    TypeUse expected = typeOf(slot);
    return switch (slot) {
      case STEP -> type.name().equals(TypeName.INT);
      case NUMBER ->
          Stream.of(Double.class, Float.class, Integer.class, Long.class).anyMatch(type::is);
      case CATEGORY -> FeatureReader.isCategory(type);
      case LIST -> type.is(List.class);
      case MODELS ->
          type.argumentOf(List.class).filter(each -> each.isSubtypeOf(model.use())).isPresent();
      case OUTCOMES -> holds(type, Outcomes.class, expected);
      case STATE_CHANCES, ACTION_CHANCES, OBSERVATION_CHANCES ->
          holds(type, Chances.class, expected);
      default -> type.isSameAs(expected);
    };
  }

  private static boolean holds(TypeUse type, Class<?> container, TypeUse expected) {
    return type.argumentOf(container).filter(expected.arguments().get(0)::isSameAs).isPresent();
  }

  private TypeUse typeOf(Slot slot) {
    return switch (slot) {
      case STEP -> TypeUse.of(TypeName.INT);
      case STATE, NEXT -> states.type();
      case ACTION -> actions.type();
      case OBSERVATION -> observations == null ? placeholder("O") : observations.type();
      case OUTCOMES -> TypeUse.of(Outcomes.class, states.type());
      case STATE_CHANCES -> TypeUse.of(Chances.class, states.type());
      case ACTION_CHANCES -> TypeUse.of(Chances.class, actions.type());
      case OBSERVATION_CHANCES -> TypeUse.of(Chances.class, typeOf(Slot.OBSERVATION));
      case NUMBER -> TypeUse.of(TypeName.DOUBLE);
      case BOOLEAN -> TypeUse.of(TypeName.BOOLEAN);
      case CATEGORY -> TypeUse.of(ClassName.get(String.class));
      case LIST -> TypeUse.of(List.class, placeholder("T"));
      case MODEL -> model.use();
      case MODELS -> TypeUse.of(List.class, model.use());
      case VOID -> TypeUse.of(TypeName.VOID);
    };
  }

  private static TypeUse placeholder(String name) {
    return TypeUse.of(ClassName.get("", name));
  }
}
