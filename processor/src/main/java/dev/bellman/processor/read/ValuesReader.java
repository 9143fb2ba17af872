package dev.bellman.processor.read;

import dev.bellman.Chances;
import dev.bellman.Outcomes;
import dev.bellman.processor.source.AnnotationValues;
import dev.bellman.processor.source.Declaration;
import dev.bellman.processor.source.Method;
import dev.bellman.processor.source.TypeDeclaration;
import dev.bellman.processor.source.TypeUse;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the one place where a model declares its states, its actions or its observations. */
record ValuesReader(AnnotationValues annotation, ModelMethods methods, Access access) {

  /** Empty after reporting an error. */
  Optional<Values> read(Role role, boolean explored) {
    List<Method> lists = methods.with(role);
    List<TypeUse> types = types(role);
    if (explored && lists.isEmpty() && types.isEmpty()) {
      stateOfTransition().ifPresent(types::add);
    }
    if (lists.size() == 1) {
      // A list may pick some values of a type that is annotated too.
      listedType(lists.get(0)).ifPresent(listed -> types.removeIf(listed::isSameAs));
    }
    List<Declaration> sources = new ArrayList<>();
    types.forEach(type -> sources.add(type.declaration() == null ? model() : type.declaration()));
    lists.forEach(method -> sources.add(method.declaration()));
    if (sources.isEmpty()) {
      diagnostics()
          .error(model(), Problem.MISSING_TYPE, model().name(), noun(role), role.annotationName());
      return Optional.empty();
    }
    if (sources.size() > 1) {
      diagnostics()
          .error(
              sources.get(1),
              Problem.DUPLICATE,
              model().name(),
              role.annotationName(),
              sources.get(0).name(),
              sources.get(1).name(),
              "");
      return Optional.empty();
    }
    return lists.isEmpty() ? enumerate(types.get(0), role, explored) : list(lists.get(0), role);
  }

  /** Whether the model itself says anything about such values. */
  boolean declares(Role role) {
    return !declaredTypes(role).isEmpty() || !methods.with(role).isEmpty();
  }

  /** Whether the model declares such values, or its methods mention a type that is marked so. */
  boolean mentions(Role role) {
    return declares(role) || !types(role).isEmpty();
  }

  static String noun(Role role) {
    return role.annotationName().toLowerCase(Locale.ROOT);
  }

  /** Where to report on a type: on itself if it is sure to be in the sources, else on the model. */
  static Declaration placeOf(TypeUse type, TypeDeclaration model) {
    TypeDeclaration declaration = type.declaration();
    TypeDeclaration owner = declaration == null ? null : declaration.owner();
    return declaration != null
            && owner != null
            && (owner.equals(model) || owner.kind() == Declaration.Kind.FILE)
        ? declaration
        : model;
  }

  /** A type in its own file or in another jar belongs to the models whose methods mention it. */
  private List<TypeUse> types(Role role) {
    if (declares(role)) {
      return declaredTypes(role);
    }
    return distinct(
        methods.all().stream()
            .map(Method::declared)
            .flatMap(
                signature ->
                    Stream.concat(
                        signature.parameters().stream().map(Method.Parameter::type),
                        Stream.of(signature.result())))
            .map(type -> type.argumentOf(Chances.class).orElse(type))
            .filter(type -> type.declaration() != null && role.marks(type.declaration())));
  }

  private List<TypeUse> declaredTypes(Role role) {
    return distinct(
        Stream.concat(
            annotation.namedType(noun(role)).stream(),
            model().nested().stream().filter(role::marks).map(TypeDeclaration::use)));
  }

  private static List<TypeUse> distinct(Stream<TypeUse> types) {
    List<TypeUse> distinct = new ArrayList<>();
    types.filter(type -> distinct.stream().noneMatch(type::isSameAs)).forEachOrdered(distinct::add);
    return distinct;
  }

  /** What the transition fills its outcomes with, or else what it both takes and returns. */
  private Optional<TypeUse> stateOfTransition() {
    return methods
        .transition()
        .map(Method::declared)
        .flatMap(
            signature -> {
              List<TypeUse> taken =
                  signature.parameters().stream().map(Method.Parameter::type).toList();
              return Stream.concat(
                      taken.stream().flatMap(type -> type.argumentOf(Outcomes.class).stream()),
                      taken.stream().filter(signature.result()::isSubtypeOf))
                  .findFirst();
            });
  }

  private Optional<Values> enumerate(TypeUse type, Role role, boolean explored) {
    if (!access.check(type)) {
      return Optional.empty();
    }
    return new DomainReader(access, role, explored)
        .read(type, model().language().show(type), placeOf(type, model()))
        .map(domain -> new Values(type, domain));
  }

  private Optional<Values> list(Method method, Role role) {
    Optional<TypeUse> type = listedType(method);
    if (type.isEmpty()) {
      diagnostics()
          .error(
              method.declaration(),
              Problem.SIGNATURE,
              Signatures.found(method),
              role.annotationName(),
              "",
              "\n  {List<T> %1$s()|fun %1$s(): List<T>}".formatted(method.name()));
    }
    return type.filter(access::check)
        .map(
            listed -> new Values(listed, new Domain.Listed(DomainReader.shapeOf(listed, model()))));
  }

  private static Optional<TypeUse> listedType(Method method) {
    return method
        .declared()
        .result()
        .argumentOf(List.class)
        .filter(argument -> argument.declaration() != null);
  }

  private TypeDeclaration model() {
    return access.model();
  }

  private Diagnostics diagnostics() {
    return access.diagnostics();
  }
}
