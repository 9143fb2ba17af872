package dev.bellman.processor.ksp;

import com.google.devtools.ksp.UtilsKt;
import com.google.devtools.ksp.symbol.ClassKind;
import com.google.devtools.ksp.symbol.KSAnnotation;
import com.google.devtools.ksp.symbol.KSClassDeclaration;
import com.google.devtools.ksp.symbol.KSDeclaration;
import com.google.devtools.ksp.symbol.KSFile;
import com.google.devtools.ksp.symbol.KSFunctionDeclaration;
import com.google.devtools.ksp.symbol.KSPropertyDeclaration;
import com.google.devtools.ksp.symbol.KSType;
import com.google.devtools.ksp.symbol.KSValueParameter;
import com.google.devtools.ksp.symbol.Modifier;
import com.palantir.javapoet.ClassName;
import dev.bellman.processor.handoff.JavaCall;
import dev.bellman.processor.source.Constructor;
import dev.bellman.processor.source.Declaration;
import dev.bellman.processor.source.Invocation;
import dev.bellman.processor.source.Language;
import dev.bellman.processor.source.Method;
import dev.bellman.processor.source.TypeDeclaration;
import dev.bellman.processor.source.TypeUse;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A class, interface or object, in Kotlin or in Java that Kotlin uses. */
final class KspClass extends KspDeclaration implements TypeDeclaration {
  final KSClassDeclaration type;

  KspClass(KspTypes types, KSClassDeclaration type) {
    super(types, type);
    this.type = type;
  }

  static boolean isValueClass(KSDeclaration type) {
    return type.getModifiers().contains(Modifier.VALUE)
        || type.getModifiers().contains(Modifier.INLINE);
  }

  @Override
  public Kind kind() {
    return switch (type.getClassKind()) {
      case ENUM_CLASS -> Kind.ENUM;
      case ANNOTATION_CLASS -> Kind.ANNOTATION;
      case OBJECT -> Kind.PRODUCT;
      default -> {
        if (type.getModifiers().contains(Modifier.DATA) || isValueClass(type) || isJavaRecord()) {
          yield Kind.PRODUCT;
        }
        boolean isAbstract = UtilsKt.isAbstract(type);
        if ((isAbstract || language() == Language.KOTLIN) && !cases().isEmpty()) {
          yield Kind.SEALED;
        }
        yield isAbstract ? Kind.ABSTRACT : Kind.CLASS;
      }
    };
  }

  @Override
  public ClassName className() {
    return types.className(type);
  }

  @Override
  public boolean isGeneric() {
    return !type.getTypeParameters().isEmpty();
  }

  @Override
  public List<TypeDeclaration> nested() {
    return types.classesIn(type);
  }

  @Override
  public List<TypeDeclaration> supertypes() {
    return stream(type.getSuperTypes())
        .flatMap(parent -> Stream.ofNullable(types.use(parent.resolve()).declaration()))
        .toList();
  }

  @Override
  public List<Declaration> constants() {
    return stream(type.getDeclarations())
        .<Declaration>map(member -> new KspDeclaration(types, member))
        .filter(member -> member.kind() == Kind.ENUM_CONSTANT)
        .toList();
  }

  @Override
  public List<TypeDeclaration> cases() {
    KSFile file = sourceFile();
    if (file != null && language() == Language.JAVA) {
      return JavaSealedTypes.casesOf(this, file);
    }
    return stream(type.getSealedSubclasses())
        .<TypeDeclaration>map(each -> new KspClass(types, each))
        .toList();
  }

  @Override
  public Optional<Constructor> constructor() {
    KSType self = type.asStarProjectedType();
    if (type.getClassKind() == ClassKind.OBJECT) {
      Invocation instance =
          type.isCompanionObject()
              ? types.bridge(types.values(), name(), List.of(), self, types.kotlinName(type))
              : new JavaCall(JavaCall.Form.STATIC_FIELD, className(), "INSTANCE", null);
      return Optional.of(new Constructor(this, List.of(), instance));
    }
    return isJavaRecord() ? recordConstructor() : primaryConstructor(self);
  }

  @Override
  public Set<TypeDeclaration> ruleOwners() {
    Set<TypeDeclaration> owners = withSupertypes();
    nested().stream()
        .filter(each -> ((KspClass) each).type.isCompanionObject())
        .forEach(owners::add);
    KSFile file = sourceFile();
    if (file != null && new KspFile(types, file).models().equals(List.of(this))) {
      owners.add(new KspFile(types, file));
    }
    return owners;
  }

  @Override
  public List<Method> annotatedMethods() {
    Set<TypeDeclaration> inherited = withSupertypes();
    List<Method> methods = new ArrayList<>();
    for (TypeDeclaration owner : ruleOwners()) {
      methods.addAll(
          owner instanceof KspClass declaring
              ? KspMethod.in(
                  types, declaring.type, inherited.contains(owner) ? type : declaring.type)
              : owner.annotatedMethods());
    }
    return methods;
  }

  /** Unlike {@link #supertypes}, this does not wait for types that are unresolved. */
  boolean extendsDirectly(KspClass parent) {
    return stream(type.getSuperTypes())
        .anyMatch(
            each ->
                qualifiedName(each.resolve().getDeclaration()).equals(qualifiedName(parent.type)));
  }

  /** The property behind a parameter of the primary constructor, unless it is out of reach. */
  Optional<KSPropertyDeclaration> property(KSValueParameter parameter) {
    return stream(UtilsKt.getDeclaredProperties(type))
        .filter(property -> property.getSimpleName().asString().equals(nameOf(parameter)))
        .filter(property -> new KspDeclaration(types, property).visibility() != Visibility.NOWHERE)
        .findFirst();
  }

  private Optional<Constructor> primaryConstructor(KSType self) {
    KSFunctionDeclaration primary = Objects.requireNonNull(type.getPrimaryConstructor());
    boolean direct = isPlainDataClass(primary);
    List<Constructor.Component> components = new ArrayList<>();
    List<KSType> parts = new ArrayList<>();
    List<String> arguments = new ArrayList<>();
    for (KSValueParameter parameter : primary.getParameters()) {
      KSPropertyDeclaration property = property(parameter).orElse(null);
      if (property == null) {
        return Optional.empty();
      }
      String name = nameOf(parameter);
      KSType part = parameter.getType().resolve();
      String read = CallsFile.argument(0) + "." + CallsFile.quoted(name);
      components.add(
          new Constructor.Component(
              name,
              types.use(part),
              List.of(new KspDeclaration(types, parameter), new KspDeclaration(types, property)),
              direct
                  ? JavaCall.accessor(className(), "component" + (parts.size() + 1))
                  : types.bridge(types.values(), name() + " " + name, List.of(self), part, read)));
      arguments.add(CallsFile.argument(parts.size()));
      parts.add(part);
    }
    String make = types.kotlinName(type) + "(" + String.join(", ", arguments) + ")";
    Declaration declaration =
        new KspDeclaration(types, primary) {
          @Override
          public String name() {
            return "The constructor of " + KspClass.this.name();
          }
        };
    return Optional.of(
        new Constructor(
            declaration,
            components,
            direct
                ? JavaCall.constructor(className())
                : types.bridge(types.values(), name(), parts, self, make)));
  }

  /** Whether Java can call the constructor and the functions component1, component2 and so on. */
  private boolean isPlainDataClass(KSFunctionDeclaration primary) {
    return type.getModifiers().contains(Modifier.DATA)
        && !isGeneric()
        && primary.getParameters().stream()
            .allMatch(
                parameter ->
                    property(parameter).filter(UtilsKt::isPublic).isPresent()
                        && !types.isValueClass(parameter.getType().resolve()));
  }

  private boolean isJavaRecord() {
    return language() == Language.JAVA
        && supertypes().stream()
            .anyMatch(parent -> parent.className().equals(ClassName.get(Record.class)));
  }

  /** The canonical constructor is the longest whose parameters all have an accessor. */
  private Optional<Constructor> recordConstructor() {
    return stream(UtilsKt.getConstructors(type))
        .filter(each -> each.getParameters().stream().allMatch(p -> accessors(p).count() > 0))
        .max(Comparator.comparingInt(each -> each.getParameters().size()))
        .map(
            canonical ->
                new Constructor(
                    this,
                    canonical.getParameters().stream().map(this::recordComponent).toList(),
                    JavaCall.constructor(className())));
  }

  private Constructor.Component recordComponent(KSValueParameter parameter) {
    String name = nameOf(parameter);
    List<KspDeclaration> places =
        Stream.concat(Stream.of(parameter), accessors(parameter))
            .map(place -> new KspDeclaration(types, place))
            .toList();
    TypeUse use = types.use(parameter.getType().resolve());
    boolean nullable =
        use.nullable()
            || Stream.concat(
                    places.stream().flatMap(KspDeclaration::annotations),
                    stream(parameter.getType().getAnnotations()))
                .map(KSAnnotation::getShortName)
                .anyMatch(annotation -> annotation.asString().equals("Nullable"));
    return new Constructor.Component(
        name,
        new TypeUse(use.name(), use.declaration(), use.arguments(), nullable),
        places,
        JavaCall.accessor(className(), name));
  }

  private Stream<KSDeclaration> accessors(KSValueParameter parameter) {
    return stream(type.getDeclarations())
        .filter(member -> member.getSimpleName().asString().equals(nameOf(parameter)));
  }

  static String nameOf(KSValueParameter parameter) {
    return Objects.requireNonNull(parameter.getName()).asString();
  }
}
