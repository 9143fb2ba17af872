package dev.bellman.processor.read;

import dev.bellman.annotation.Range;
import dev.bellman.processor.source.AnnotationValues;
import dev.bellman.processor.source.Constructor;
import dev.bellman.processor.source.Declaration;
import dev.bellman.processor.source.Declaration.Kind;
import dev.bellman.processor.source.Language;
import dev.bellman.processor.source.TypeDeclaration;
import dev.bellman.processor.source.TypeUse;
import dev.bellman.processor.source.UnresolvedException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Works out the values that a type stands for. An empty result follows an error. */
final class DomainReader {
  private static final Set<Kind> ENUMERABLE = Set.of(Kind.ENUM, Kind.PRODUCT, Kind.SEALED);

  private final Access access;
  private final Diagnostics diagnostics;
  private final boolean explored;
  private final String alternative;
  private final Set<TypeDeclaration> enclosing = new HashSet<>();

  /**
   * @param explored whether the values are found by following transitions, so that any type will do
   */
  DomainReader(Access access, Role role, boolean explored) {
    this.access = access;
    this.diagnostics = access.diagnostics();
    this.explored = explored;
    this.alternative =
        role == Role.STATES ? ". With @MdpModel(reachableOnly = true), any value will do" : "";
  }

  /** How listed values are made of their parts, as far as their type shows. */
  static Domain.OfType shapeOf(TypeUse type, TypeDeclaration model) {
    Domain.OfType unknown = new Domain.Unbounded(/* isInt= */ false);
    try {
      return new DomainReader(Access.silent(model), Role.STATES, /* explored= */ true)
          .read(type, "", model)
          .orElse(unknown);
    } catch (UnresolvedException e) {
      return unknown;
    }
  }

  /** Reads a type, or reports on {@code at} why {@code subject} can't be enumerated. */
  Optional<Domain.OfType> read(TypeUse type, String subject, Declaration at) {
    if (type.is(Boolean.class)) {
      return Optional.of(new Domain.Booleans());
    }
    if (explored && type.is(Integer.class)) {
      return Optional.of(new Domain.Unbounded(/* isInt= */ true));
    }
    TypeDeclaration declaration = type.declaration();
    if (declaration == null || !ENUMERABLE.contains(declaration.kind())) {
      return refuse(at, subject, "its type is " + at.language().show(type));
    }
    if (!reaches(declaration)) {
      return unbounded();
    }
    if (declaration.isGeneric()) {
      return refuse(at, subject, declaration.name() + " is generic");
    }
    if (declaration.kind() == Kind.ENUM) {
      List<String> names = declaration.constants().stream().map(Declaration::name).toList();
      return names.isEmpty()
          ? refuse(at, subject, declaration.name() + " has no constants")
          : Optional.of(new Domain.Constants(declaration.className(), names));
    }
    if (!enclosing.add(declaration)) {
      return refuse(at, subject, declaration.name() + " contains itself");
    }
    Optional<Domain.OfType> domain =
        declaration.kind() == Kind.SEALED ? readUnion(declaration) : readProduct(declaration);
    enclosing.remove(declaration);
    return domain;
  }

  private Optional<Domain.OfType> readUnion(TypeDeclaration sealed) {
    // A type may be a case of two sealed cases, and must still be counted once.
    List<TypeDeclaration> leaves = leavesOf(sealed, access.model()).distinct().toList();
    if (leaves.isEmpty()) {
      return refuse(sealed, sealed.name(), "it has no cases");
    }
    if (!leaves.stream().allMatch(this::reaches)) {
      return unbounded();
    }
    List<Domain.Case> cases = new ArrayList<>();
    for (TypeDeclaration leaf : leaves) {
      read(leaf.use(), "A case of " + sealed.name(), leaf)
          .ifPresent(domain -> cases.add(new Domain.Case(leaf.className(), domain)));
    }
    return cases.size() == leaves.size() ? Optional.of(new Domain.Union(cases)) : Optional.empty();
  }

  /**
   * The order breaks ties between actions, so it must not change when a type moves to another
   * module. Kotlin's class files and KSP show a library's cases only by name, so wherever Kotlin is
   * concerned that is the order.
   */
  static Stream<TypeDeclaration> leavesOf(TypeDeclaration type, TypeDeclaration model) {
    if (type.kind() != Kind.SEALED) {
      return Stream.of(type);
    }
    List<TypeDeclaration> cases = new ArrayList<>(type.cases());
    if (type.language() == Language.KOTLIN || model.language() == Language.KOTLIN) {
      cases.sort(Comparator.comparing(each -> each.className().canonicalName()));
    }
    return cases.stream().flatMap(each -> leavesOf(each, model));
  }

  private Optional<Domain.OfType> readProduct(TypeDeclaration type) {
    Constructor constructor = type.constructor().orElse(null);
    if (constructor == null) {
      return refuse(type, type.name(), "a component is private{| or, under kapt, a value class}");
    }
    if (!reaches(constructor.declaration())) {
      return unbounded();
    }
    List<Domain.Component> components = new ArrayList<>();
    for (Constructor.Component part : constructor.components()) {
      boolean primitive = part.type().name().isPrimitive();
      // Java seldom says what may be null, and a search finds out anyway.
      boolean nullable =
          part.type().nullable() || (explored && !primitive && type.language() == Language.JAVA);
      readComponent(part, type)
          .map(domain -> nullable ? new Domain.OrNull(domain) : domain)
          .map(domain -> new Domain.Component(part.name(), part.accessor(), primitive, domain))
          .ifPresent(components::add);
    }
    return components.size() == constructor.components().size()
        ? Optional.of(new Domain.Product(type.className(), constructor.invocation(), components))
        : Optional.empty();
  }

  private Optional<Domain.OfType> readComponent(Constructor.Component part, TypeDeclaration owner) {
    String subject = owner.name() + "." + part.name();
    boolean isInt = part.type().is(Integer.class);
    AnnotationValues range = part.annotation(Range.class).orElse(null);
    if (range == null && (explored || !isInt)) {
      return read(part.type(), subject, owner);
    }
    String fault;
    if (range == null) {
      fault =
          subject
              + " needs @Range(min = ..., max = ...) to say which values it takes"
              + alternative;
    } else if (!isInt) {
      fault =
          "@Range goes on an {int|Int}, but "
              + subject
              + " is "
              + owner.language().show(part.type());
    } else {
      int min = (int) range.number("min");
      int max = (int) range.number("max");
      if (min <= max) {
        return Optional.of(new Domain.Interval(min, max));
      }
      fault = "The @Range of " + subject + " is empty: min " + min + " is above max " + max;
    }
    diagnostics.error(owner, Problem.RANGE, fault);
    return Optional.empty();
  }

  private boolean reaches(Declaration declaration) {
    return explored ? access.reaches(declaration) : access.check(declaration, "");
  }

  private Optional<Domain.OfType> refuse(Declaration at, String subject, String reason) {
    if (!explored) {
      diagnostics.error(at, Problem.VALUE_TYPE, subject, reason, alternative);
    }
    return unbounded();
  }

  private Optional<Domain.OfType> unbounded() {
    return explored ? Optional.of(new Domain.Unbounded(/* isInt= */ false)) : Optional.empty();
  }
}
