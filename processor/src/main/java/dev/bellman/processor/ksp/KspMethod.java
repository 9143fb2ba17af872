package dev.bellman.processor.ksp;

import static dev.bellman.processor.ksp.KspDeclaration.qualifiedName;
import static dev.bellman.processor.ksp.KspDeclaration.stream;
import static java.util.Objects.requireNonNull;

import com.google.devtools.ksp.symbol.ClassKind;
import com.google.devtools.ksp.symbol.KSClassDeclaration;
import com.google.devtools.ksp.symbol.KSDeclaration;
import com.google.devtools.ksp.symbol.KSDeclarationContainer;
import com.google.devtools.ksp.symbol.KSFunction;
import com.google.devtools.ksp.symbol.KSFunctionDeclaration;
import com.google.devtools.ksp.symbol.KSPropertyDeclaration;
import com.google.devtools.ksp.symbol.KSType;
import com.google.devtools.ksp.symbol.KSTypeReference;
import com.google.devtools.ksp.symbol.KSValueParameter;
import com.google.devtools.ksp.symbol.Modifier;
import com.palantir.javapoet.CodeBlock;
import dev.bellman.annotation.Feature;
import dev.bellman.processor.source.Invocation;
import dev.bellman.processor.source.Language;
import dev.bellman.processor.source.Method;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Puts a Kotlin function or property in the form of a Java method. A receiver that collects
 * outcomes or chances becomes the last parameter, and any other receiver the first.
 */
final class KspMethod {
  private final KspTypes types;
  private final KSDeclaration member;
  private final KspDeclaration declaration;
  private final @Nullable KSClassDeclaration holder;
  private final List<Input> inputs = new ArrayList<>();
  private final KSType result;

  /**
   * A parameter or the receiver.
   *
   * @param wrapper the scope to wrap the argument in, if any
   */
  private record Input(
      String name, KSType type, String wrapper, boolean isReceiver, boolean hasDefault) {}

  private KspMethod(KspTypes types, KSDeclaration member, @Nullable KSClassDeclaration holder) {
    this.types = types;
    this.member = member;
    this.declaration = new KspDeclaration(types, member);
    this.holder = isJavaStatic() ? (KSClassDeclaration) member.getParentDeclaration() : holder;
    KSDeclaration owner = member.getParentDeclaration();
    KSType inheritor =
        holder != null && owner != null && !owner.getTypeParameters().isEmpty() && !isJavaStatic()
            ? holder.asStarProjectedType()
            : null;
    if (member instanceof KSPropertyDeclaration property) {
      result = inheritor == null ? property.getType().resolve() : property.asMemberOf(inheritor);
      addReceiver(resolved(property.getExtensionReceiver()));
    } else {
      result = readFunction((KSFunctionDeclaration) member, inheritor);
    }
  }

  /** The annotated members of {@code owner}, to be called on {@code holder} unless top-level. */
  static List<Method> in(
      KspTypes types, KSDeclarationContainer owner, @Nullable KSClassDeclaration holder) {
    List<KSDeclaration> members =
        stream(owner.getDeclarations())
            .filter(m -> m instanceof KSFunctionDeclaration || m instanceof KSPropertyDeclaration)
            .toList();
    return members.stream()
        .filter(member -> new KspDeclaration(types, member).isAnnotatedMethod())
        .map(member -> new KspMethod(types, member, holder).describe(members))
        .toList();
  }

  private KSType readFunction(KSFunctionDeclaration function, @Nullable KSType inheritor) {
    KSFunction inherited = inheritor == null ? null : function.asMemberOf(inheritor);
    List<KSValueParameter> parameters = function.getParameters();
    for (int i = 0; i < parameters.size(); i++) {
      KSValueParameter parameter = parameters.get(i);
      KSType type =
          inherited == null
              ? parameter.getType().resolve()
              : requireNonNull(inherited.getParameterTypes().get(i));
      inputs.add(
          input(
              KspClass.nameOf(parameter),
              parameter.isVararg() ? types.applied("kotlin.Array", type) : type,
              false,
              parameter.getHasDefault()));
    }
    addReceiver(
        inherited == null
            ? resolved(function.getExtensionReceiver())
            : inherited.getExtensionReceiverType());
    return requireNonNull(
        inherited == null ? resolved(function.getReturnType()) : inherited.getReturnType());
  }

  private void addReceiver(@Nullable KSType type) {
    if (type != null) {
      boolean collects = Method.COLLECTORS.containsKey(classOf(type));
      inputs.add(collects ? inputs.size() : 0, input("s", type, true, false));
    }
  }

  private Input input(String name, KSType type, boolean isReceiver, boolean hasDefault) {
    String scope = classOf(type);
    Class<?> collector = Method.COLLECTORS.get(scope);
    if (collector == null || collector.getName().equals(scope)) {
      return new Input(name, type, "", isReceiver, hasDefault);
    }
    KSType collected =
        KspTypes.typeOf(types.expanded(type).getArguments().get(0))
            .orElse(types.resolver().getBuiltIns().getAnyType());
    return new Input(name, types.applied(collector.getName(), collected), scope, isReceiver, false);
  }

  private Method describe(List<KSDeclaration> siblings) {
    Set<Method.Trait> traits = EnumSet.noneOf(Method.Trait.class);
    if (needsInstance()) {
      traits.add(Method.Trait.NEEDS_INSTANCE);
    }
    if (!member.getTypeParameters().isEmpty()) {
      traits.add(Method.Trait.GENERIC);
    }
    if (member.getModifiers().contains(Modifier.SUSPEND)) {
      traits.add(Method.Trait.SUSPENDS);
    }
    if (isJava()
        && member instanceof KSFunctionDeclaration function
        && stream(types.resolver().getJvmCheckedException(function)).count() > 0) {
      traits.add(Method.Trait.DECLARES_EXCEPTIONS);
    }
    if (siblings.stream().filter(this::isNamesake).count() > 1) {
      traits.add(Method.Trait.OVERLOADED);
    }
    List<Method.Signature> signatures = new ArrayList<>();
    List<Input> passed = new ArrayList<>(inputs);
    addSignatures(passed, signatures);
    for (int i = inputs.size() - 1; i >= 0; i--) {
      if (inputs.get(i).hasDefault()) {
        passed.remove(i);
        addSignatures(passed, signatures);
      }
    }
    return new Method(declaration, signatures, traits);
  }

  private boolean isNamesake(KSDeclaration sibling) {
    return sibling.getClass() == member.getClass()
        && sibling.getSimpleName().asString().equals(declaration.name());
  }

  private void addSignatures(List<Input> passed, List<Method.Signature> signatures) {
    String call = call(passed);
    KSType element =
        Method.lists(declaration) && !isJava() ? elementOf(types.expanded(result)) : null;
    if (element != null) {
      KSType list = types.applied("kotlin.collections.List", element);
      signatures.add(signature(passed, list, call + ".toList()"));
      return;
    }
    signatures.add(signature(passed, result, call));
    if (types.expanded(result).getDeclaration() instanceof KSClassDeclaration wrapper
        && KspClass.isValueClass(wrapper)
        && !result.isMarkedNullable()) {
      // A reward may be an amount of money, say.
      Stream.ofNullable(wrapper.getPrimaryConstructor())
          .flatMap(
              only -> new KspClass(types, wrapper).property(only.getParameters().get(0)).stream())
          .filter(amount -> !qualifiedName(wrapper).startsWith("kotlin."))
          .forEach(
              amount -> {
                String read = call + "." + CallsFile.quoted(amount.getSimpleName().asString());
                signatures.add(signature(passed, amount.getType().resolve(), read));
              });
    }
  }

  private Method.Signature signature(List<Input> passed, KSType returned, String expression) {
    List<KSType> parameters = new ArrayList<>();
    if (needsInstance()) {
      parameters.add(requireNonNull(holder).asStarProjectedType());
    }
    passed.forEach(input -> parameters.add(input.type()));
    // An evaluator may call a feature.
    CallsFile file = declaration.has(Feature.class) ? types.values() : types.calls();
    return new Method.Signature(
        types.use(returned),
        passed.stream().map(in -> new Method.Parameter(in.name(), types.use(in.type()))).toList(),
        isJava() && !isOfObject()
            ? directCall()
            : types.bridge(file, declaration.name(), parameters, returned, expression));
  }

  private Invocation directCall() {
    CodeBlock type = CodeBlock.of("$T", types.className(requireNonNull(holder)));
    return Invocation.ofMethod(Optional.of(type).filter(any -> isJavaStatic()), declaration.name());
  }

  /** The Kotlin that calls the member, leaving out what is not passed. */
  private String call(List<Input> passed) {
    List<String> arguments = new ArrayList<>();
    String receiver = "";
    int index = needsInstance() ? 1 : 0;
    for (Input input : passed) {
      String argument = CallsFile.argument(index++);
      if (!input.wrapper().isEmpty()) {
        argument = input.wrapper() + "(" + argument + ")";
      }
      if (input.isReceiver()) {
        receiver = argument + ".";
      } else {
        boolean byName = passed.size() < inputs.size();
        arguments.add((byName ? CallsFile.quoted(input.name()) + " = " : "") + argument);
      }
    }
    String call =
        receiver
            + CallsFile.quoted(declaration.name())
            + (member instanceof KSPropertyDeclaration
                ? ""
                : "(" + String.join(", ", arguments) + ")");
    if (holder == null) {
      return call;
    }
    String instance = needsInstance() ? CallsFile.argument(0) : types.kotlinName(holder);
    return receiver.isEmpty()
        ? instance + "." + call
        : "kotlin.with(" + instance + ") { " + call + " }";
  }

  /** The T of an {@code Iterable<T>}, such as a range or a list, and null for any other type. */
  private @Nullable KSType elementOf(KSType type) {
    KSType iterable = types.resolver().getBuiltIns().getIterableType().starProjection();
    return type.isError() || !iterable.isAssignableFrom(type)
        ? null
        : resultOf(resultOf(type, "iterator"), "next");
  }

  private static KSType resultOf(KSType type, String function) {
    return stream(((KSClassDeclaration) type.getDeclaration()).getAllFunctions())
        .filter(f -> f.getSimpleName().asString().equals(function) && f.getParameters().isEmpty())
        .map(f -> requireNonNull(f.asMemberOf(type.makeNotNullable()).getReturnType()))
        .findFirst()
        .orElseThrow();
  }

  private boolean needsInstance() {
    return holder != null && !isOfObject() && !isJavaStatic();
  }

  private boolean isOfObject() {
    return holder != null && holder.getClassKind() == ClassKind.OBJECT;
  }

  private boolean isJava() {
    return declaration.language() == Language.JAVA;
  }

  private boolean isJavaStatic() {
    return isJava() && member.getModifiers().contains(Modifier.JAVA_STATIC);
  }

  private String classOf(KSType type) {
    return qualifiedName(types.expanded(type).getDeclaration());
  }

  private static @Nullable KSType resolved(@Nullable KSTypeReference reference) {
    return reference == null ? null : reference.resolve();
  }
}
