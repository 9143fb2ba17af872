package dev.bellman.processor.read;

import com.palantir.javapoet.ClassName;
import dev.bellman.processor.read.StateFeature.Origin;
import dev.bellman.processor.read.StateFeature.Step;
import dev.bellman.processor.source.Constructor;
import dev.bellman.processor.source.Declaration.Kind;
import dev.bellman.processor.source.Method;
import dev.bellman.processor.source.TypeDeclaration;
import dev.bellman.processor.source.TypeUse;
import dev.bellman.processor.source.UnresolvedException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the features of a model's states. A component that can't be one, such as a list, is passed
 * over, since the user did not ask for it. A {@code @Feature} that can't be one is an error.
 */
final class FeatureReader {
  /** What the runtime calls a state that is its own feature. */
  private static final String WHOLE_STATE = "state";

  /** Javac recurses on the chain of calls that names them. */
  private static final int MAX_COMPONENTS = 200;

  private final Access access;
  private final List<StateFeature> components = new ArrayList<>();
  private final List<StateFeature> declared = new ArrayList<>();
  private final Set<TypeDeclaration> enclosing = new HashSet<>();

  private FeatureReader(Access access) {
    this.access = access;
  }

  /** The components first. One gives way to a {@code @Feature} of its name. */
  static List<StateFeature> read(TypeUse state, List<RuleMethod> rules, Access access) {
    FeatureReader reader = new FeatureReader(access);
    reader.visit(state, "", List.of());
    rules.stream().filter(rule -> rule.role() == Role.FEATURE).forEach(reader::addRule);
    Set<String> names = new HashSet<>();
    reader.declared.forEach(feature -> names.add(feature.name()));
    reader.components.removeIf(feature -> !names.add(feature.name()));
    return Stream.concat(reader.components.stream(), reader.declared.stream()).toList();
  }

  static boolean isCategory(TypeUse type) {
    TypeDeclaration declaration = type.declaration();
    return type.is(String.class)
        || type.is(Character.class)
        || (declaration != null && declaration.kind() == Kind.ENUM);
  }

  /** Whether states may be made of it, so that its own methods can be features. */
  static boolean hasParts(TypeDeclaration type) {
    return List.of(Kind.PRODUCT, Kind.SEALED, Kind.ENUM).contains(type.kind());
  }

  private static boolean isValue(TypeUse type) {
    return isCategory(type) || (type.boxed().isBoxedPrimitive() && !type.is(Void.class));
  }

  private void addRule(RuleMethod rule) {
    TypeUse result =
        rule.method().signatures().stream()
            .filter(signature -> signature.invocation().equals(rule.invocation()))
            .findFirst()
            .orElseThrow()
            .result();
    access.check(result);
    List<Step> path = List.of(new Step(rule.invocation(), result.name()));
    declared.add(new StateFeature(rule.name(), Origin.MODEL_METHOD, path, List.of()));
  }

  private void visit(TypeUse use, String name, List<Step> path) {
    TypeDeclaration type = use.declaration();
    if (type != null && !access.reaches(type)) {
      return;
    }
    if (isValue(use) || use.is(BigDecimal.class) || use.is(BigInteger.class)) {
      add(name, path, List.of());
    }
    // Kotlin's own value classes, such as UInt, show components that only its library may read.
    if (type == null || type.packageName().matches("kotlin(\\..*)?") || !enclosing.add(type)) {
      return;
    }
    try {
      if (hasParts(type) && !type.isGeneric()) {
        visitParts(type, name, path);
      }
    } catch (UnresolvedException e) {
      // A listed value may hold a type that is not on the class path.
    }
    enclosing.remove(type);
  }

  private void visitParts(TypeDeclaration type, String name, List<Step> path) {
    for (Method method : new ModelMethods(type.annotatedMethods()).with(Role.FEATURE)) {
      TypeDeclaration owner = method.declaration().owner();
      boolean readFurtherOut = !type.equals(owner) && enclosing.contains(owner);
      if (!readFurtherOut && !access.model().ruleOwners().contains(owner)) {
        addMethod(method, name, path);
      }
    }
    if (components.size() >= MAX_COMPONENTS) {
      return;
    }
    if (type.kind() == Kind.SEALED) {
      visitCases(type, name, path);
    } else if (type.kind() == Kind.PRODUCT) {
      Constructor made = type.constructor().orElse(null);
      if (made != null && access.reaches(made.declaration())) {
        for (Constructor.Component part : made.components()) {
          Step step = new Step(part.accessor(), part.type().name());
          visit(part.type(), within(name, part.name()), with(path, step));
        }
      }
    }
  }

  private void visitCases(TypeDeclaration sealed, String name, List<Step> path) {
    List<TypeDeclaration> all = DomainReader.leavesOf(sealed, access.model()).distinct().toList();
    // No value may be of two cases.
    List<TypeDeclaration> leaves =
        all.stream()
            .filter(leaf -> leaf.kind() != Kind.ABSTRACT)
            .filter(leaf -> leaf.withSupertypes().stream().filter(all::contains).count() == 1)
            .filter(leaf -> access.reaches(leaf) && !leaf.isGeneric())
            .toList();
    List<ClassName> cases = leaves.stream().map(TypeDeclaration::className).toList();
    if (!cases.isEmpty()) {
      add(name, path, cases);
    }
    for (TypeDeclaration leaf : leaves) {
      visit(
          leaf.use(),
          within(name, StateFeature.nameAmong(cases, leaf.className())),
          with(path, new Step(null, leaf.className())));
    }
  }

  private void addMethod(Method method, String name, List<Step> path) {
    Method.Signature signature = method.declared();
    if (!signature.parameters().isEmpty()
        || !isValue(signature.result())
        || !method.is(Method.Trait.NEEDS_INSTANCE)
        || Stream.of(Method.Trait.DECLARES_EXCEPTIONS, Method.Trait.SUSPENDS, Method.Trait.GENERIC)
            .anyMatch(method::is)) {
      access
          .diagnostics()
          .error(
              method.declaration(),
              Problem.SIGNATURE,
              Signatures.found(method),
              Role.FEATURE.annotationName(),
              ": in a state's own type it is an instance {method without parameters or a throws clause|function without parameters, or a property}",
              "\n  {double %1$s()|fun %1$s(): Double}\n  {boolean %1$s()|fun %1$s(): Boolean}\n  {String %1$s()|fun %1$s(): String}"
                  .formatted(method.name()));
    } else if (access.check(method.declaration(), "") && access.check(signature.result())) {
      Step call = new Step(signature.invocation(), signature.result().name());
      declared.add(
          new StateFeature(
              within(name, method.name()), Origin.STATE_METHOD, with(path, call), List.of()));
    }
  }

  private void add(String name, List<Step> path, List<ClassName> cases) {
    if (components.size() < MAX_COMPONENTS) {
      Origin origin = name.isEmpty() && cases.isEmpty() ? Origin.PLAIN_STATE : Origin.COMPONENT;
      components.add(new StateFeature(name.isEmpty() ? WHOLE_STATE : name, origin, path, cases));
    }
  }

  private static String within(String outer, String name) {
    return outer.isEmpty() ? name : outer + "." + name;
  }

  private static List<Step> with(List<Step> path, Step step) {
    return Stream.concat(path.stream(), Stream.of(step)).toList();
  }
}
