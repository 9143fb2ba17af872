package dev.bellman.processor.read;

import dev.bellman.annotation.MdpModel;
import dev.bellman.annotation.Vary;
import dev.bellman.processor.source.Declaration;
import dev.bellman.processor.source.Declaration.Kind;
import dev.bellman.processor.source.TypeDeclaration;
import dev.bellman.processor.source.UnresolvedException;
import java.lang.annotation.Annotation;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Reports annotations that no model would ever read, such as a reward in a nested class. */
public final class StrayAnnotations {
  private final Set<TypeDeclaration> owners = new HashSet<>();

  private StrayAnnotations() {}

  /**
   * Reports each one.
   *
   * @param models those in the sources at hand
   * @param annotatedWith finds what has an annotation in those sources
   */
  public static void report(
      Collection<TypeDeclaration> models,
      Function<Class<? extends Annotation>, List<Declaration>> annotatedWith,
      Diagnostics diagnostics) {
    StrayAnnotations strays = new StrayAnnotations();
    try {
      models.forEach(model -> strays.owners.addAll(model.ruleOwners()));
      for (Role role : Role.values()) {
        for (Declaration marked : annotatedWith.apply(role.annotation())) {
          strays
              .whyUnread(marked, role)
              .ifPresent(
                  reason ->
                      diagnostics.error(
                          marked, Problem.MISPLACED, role.annotationName(), marked.name(), reason));
        }
      }
      reportInputs(models, annotatedWith.apply(Vary.class), diagnostics);
    } catch (UnresolvedException e) {
      // Any class here may yet turn out to be a model's supertype.
    }
  }

  private static void reportInputs(
      Collection<TypeDeclaration> models, List<Declaration> varied, Diagnostics diagnostics) {
    // One annotation shows on a component, its accessor and its parameter.
    Set<List<Object>> seen = new HashSet<>();
    for (Declaration marked : varied) {
      TypeDeclaration owner = marked.owner();
      if (owner != null
          && seen.add(List.of(owner, marked.name()))
          && !(models.contains(owner)
              && VariedInput.of(owner).stream().anyMatch(in -> in.name().equals(marked.name())))) {
        diagnostics.error(
            owner,
            Problem.MISPLACED,
            Vary.class.getSimpleName(),
            marked.name(),
            "it goes on a component of a {record|data class without private components} that has @MdpModel");
      }
    }
  }

  private Optional<String> whyUnread(Declaration marked, Role role) {
    if (marked instanceof TypeDeclaration type) {
      boolean isCase = type.supertypes().stream().anyMatch(parent -> parent.kind() == Kind.SEALED);
      return Role.ON_VALUES.contains(role) && !isCase
          ? Optional.of("it is not a case of a sealed type")
          : whyNoState(type, role);
    }
    TypeDeclaration owner = Objects.requireNonNull(marked.owner());
    return switch (marked.kind()) {
      case ENUM_CONSTANT -> whyNoState(owner, role);
      case METHOD ->
          role == Role.FEATURE && (FeatureReader.hasParts(owner) || owner.kind() == Kind.ABSTRACT)
              ? Optional.empty()
              : whyNoRule(owner);
      default -> Optional.of("it goes on an enum constant, a case of a sealed type or a method");
    };
  }

  private static Optional<String> whyNoState(TypeDeclaration type, Role role) {
    boolean stray =
        Role.ON_VALUES.contains(role)
            && !isOf(Role.STATES, type)
            && (isOf(Role.OBSERVATIONS, type) ? role != Role.INITIAL : isOf(Role.ACTIONS, type));
    return stray ? Optional.of("it is not a state") : Optional.empty();
  }

  private static boolean isOf(Role role, TypeDeclaration type) {
    return type.withSupertypes().stream().anyMatch(role::marks);
  }

  private Optional<String> whyNoRule(TypeDeclaration owner) {
    if (owners.contains(owner)) {
      return Optional.empty();
    }
    if (isInsideModel(owner)) {
      return Optional.of(
          "no model extends " + owner.name() + ". Move the {method|function} into the model");
    }
    return switch (owner.kind()) {
      case ABSTRACT, SEALED -> Optional.empty();
      case FILE -> Optional.of("its file is not a model. Start the file with @file:MdpModel(...)");
      default ->
          Optional.of(
              owner.name()
                  + " is not a model. Mark it with @MdpModel, or make it abstract if models extend it");
    };
  }

  private boolean isInsideModel(TypeDeclaration type) {
    TypeDeclaration outer = type.owner();
    return outer != null
        && ((owners.contains(outer) && outer.has(MdpModel.class)) || isInsideModel(outer));
  }
}
