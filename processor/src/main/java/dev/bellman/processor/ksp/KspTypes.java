package dev.bellman.processor.ksp;

import static dev.bellman.processor.ksp.KspDeclaration.qualifiedName;
import static dev.bellman.processor.ksp.KspDeclaration.stream;
import static java.util.stream.Collectors.joining;

import com.google.devtools.ksp.processing.Resolver;
import com.google.devtools.ksp.symbol.ClassKind;
import com.google.devtools.ksp.symbol.KSClassDeclaration;
import com.google.devtools.ksp.symbol.KSDeclaration;
import com.google.devtools.ksp.symbol.KSDeclarationContainer;
import com.google.devtools.ksp.symbol.KSName;
import com.google.devtools.ksp.symbol.KSType;
import com.google.devtools.ksp.symbol.KSTypeAlias;
import com.google.devtools.ksp.symbol.KSTypeArgument;
import com.google.devtools.ksp.symbol.KSTypeReference;
import com.google.devtools.ksp.symbol.Nullability;
import com.google.devtools.ksp.symbol.Variance;
import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import com.palantir.javapoet.WildcardTypeName;
import dev.bellman.processor.handoff.JavaCall;
import dev.bellman.processor.handoff.PortableInvocation;
import dev.bellman.processor.source.TypeDeclaration;
import dev.bellman.processor.source.TypeUse;
import dev.bellman.processor.source.UnresolvedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Spells Kotlin's types in Java and in Kotlin.
 *
 * @param calls collects the calls of the rules of the model being read
 * @param values collects the calls that make and read its states and actions. They are kept apart,
 *     since an evaluator must load no class that names one of Bellman's.
 */
record KspTypes(Resolver resolver, CallsFile calls, CallsFile values) {
  private static final Map<String, TypeName> PRIMITIVES =
      Map.of(
          "kotlin.Boolean", TypeName.BOOLEAN,
          "kotlin.Byte", TypeName.BYTE,
          "kotlin.Char", TypeName.CHAR,
          "kotlin.Double", TypeName.DOUBLE,
          "kotlin.Float", TypeName.FLOAT,
          "kotlin.Int", TypeName.INT,
          "kotlin.Long", TypeName.LONG,
          "kotlin.Short", TypeName.SHORT,
          "kotlin.Unit", TypeName.VOID);

  TypeUse use(KSType given) {
    KSType type = expanded(given);
    if (type.isError()) {
      throw new UnresolvedException();
    }
    if (!(type.getDeclaration() instanceof KSClassDeclaration declaration)) {
      return TypeUse.of(TypeVariableName.get(type.getDeclaration().getSimpleName().asString()));
    }
    List<TypeUse> arguments =
        type.getArguments().stream()
            .map(
                argument ->
                    typeOf(argument)
                        .map(this::use)
                        .orElse(TypeUse.of(WildcardTypeName.subtypeOf(Object.class))))
            .toList();
    return new TypeUse(
        javaName(declaration, arguments, type.getNullability() == Nullability.NOT_NULL),
        new KspClass(this, declaration),
        arguments,
        type.isMarkedNullable());
  }

  private TypeName javaName(KSClassDeclaration type, List<TypeUse> arguments, boolean notNull) {
    String name = qualifiedName(type);
    TypeName primitive = PRIMITIVES.get(name.replaceFirst("Array$", ""));
    if (primitive != null) {
      return name.endsWith("Array")
          ? ArrayTypeName.of(primitive)
          : notNull ? primitive : primitive.box();
    }
    TypeName[] boxed = arguments.stream().map(TypeUse::boxed).toArray(TypeName[]::new);
    if (name.equals("kotlin.Array") && !(boxed[0] instanceof WildcardTypeName)) {
      return ArrayTypeName.of(boxed[0]);
    }
    return boxed.length == 0 ? className(type) : ParameterizedTypeName.get(className(type), boxed);
  }

  ClassName className(KSClassDeclaration type) {
    KSName mapped = resolver.mapKotlinNameToJava(resolver.getKSNameFromString(qualifiedName(type)));
    if (mapped != null) {
      return ClassName.bestGuess(mapped.asString());
    }
    String name = type.getSimpleName().asString();
    return type.getParentDeclaration() instanceof KSClassDeclaration outer
        ? className(outer).nestedClass(name)
        : ClassName.get(type.getPackageName().asString(), name);
  }

  List<TypeDeclaration> classesIn(KSDeclarationContainer container) {
    return stream(container.getDeclarations())
        .filter(
            member ->
                member instanceof KSClassDeclaration type
                    && type.getClassKind() != ClassKind.ENUM_ENTRY)
        .<TypeDeclaration>map(member -> new KspClass(this, (KSClassDeclaration) member))
        .toList();
  }

  /** The type that an alias stands for. */
  KSType expanded(KSType type) {
    if (!(type.getDeclaration() instanceof KSTypeAlias alias)) {
      return type;
    }
    KSType meant = expanded(substituted(alias.getType().resolve(), alias, type.getArguments()));
    return type.isMarkedNullable() ? meant.makeNullable() : meant;
  }

  private KSType substituted(KSType type, KSTypeAlias alias, List<KSTypeArgument> given) {
    int parameter = alias.getTypeParameters().indexOf(type.getDeclaration());
    if (parameter >= 0) {
      return typeOf(given.get(parameter)).orElse(resolver.getBuiltIns().getAnyType());
    }
    List<KSTypeArgument> arguments = new ArrayList<>();
    for (KSTypeArgument each : type.getArguments()) {
      arguments.add(typeOf(each).map(t -> argument(substituted(t, alias, given))).orElse(each));
    }
    return given.isEmpty() || arguments.isEmpty() ? type : type.replace(arguments);
  }

  /** The class with this name, applied to one type. */
  KSType applied(String generic, KSType to) {
    return Objects.requireNonNull(
            resolver.getClassDeclarationByName(resolver.getKSNameFromString(generic)))
        .asType(List.of(argument(to)));
  }

  private KSTypeArgument argument(KSType type) {
    return resolver.getTypeArgument(
        resolver.createKSTypeReferenceFromKSType(type), Variance.INVARIANT);
  }

  /** Empty for a star. */
  static Optional<KSType> typeOf(KSTypeArgument argument) {
    return Optional.ofNullable(argument.getType())
        .filter(type -> argument.getVariance() != Variance.STAR)
        .map(KSTypeReference::resolve);
  }

  /** Without the package where it can be, since a property of the package's name would hide it. */
  String kotlinName(KSDeclaration declaration) {
    String name = qualifiedName(declaration);
    String home = calls.name().packageName();
    boolean near = !home.isEmpty() && declaration.getPackageName().asString().equals(home);
    return CallsFile.quotedPath(near ? name.substring(home.length() + 1) : name);
  }

  private String kotlinName(KSType given) {
    KSType type = expanded(given);
    String arguments =
        type.getArguments().stream()
            .map(argument -> typeOf(argument).map(this::kotlinName).orElse("*"))
            .collect(joining(", "));
    return kotlinName(type.getDeclaration())
        + (arguments.isEmpty() ? "" : "<" + arguments + ">")
        + (type.isMarkedNullable() ? "?" : "");
  }

  /**
   * The call from Java of a Kotlin expression in {@link CallsFile#argument}s. Java can't call a
   * function with a value class in its signature, so those travel as Any.
   */
  PortableInvocation bridge(
      CallsFile file, String name, List<KSType> parameters, KSType result, String expression) {
    return () -> {
      List<String> declared = new ArrayList<>();
      String body = expression;
      for (int i = 0; i < parameters.size(); i++) {
        String type = kotlinName(parameters.get(i));
        String parameter = CallsFile.parameter(i);
        boolean boxed = isValueClass(parameters.get(i));
        declared.add(parameter + ": " + (boxed ? "kotlin.Any?" : type));
        body =
            body.replace(
                CallsFile.argument(i), boxed ? "(" + parameter + " as " + type + ")" : parameter);
      }
      boolean boxed = isValueClass(result);
      String resultName = boxed ? "kotlin.Any?" : kotlinName(result);
      return new JavaCall(
          JavaCall.Form.STATIC_METHOD,
          file.name(),
          file.add(name, declared, resultName, body),
          boxed ? use(result).name() : null);
    };
  }

  boolean isValueClass(KSType type) {
    return KspClass.isValueClass(expanded(type).getDeclaration());
  }
}
