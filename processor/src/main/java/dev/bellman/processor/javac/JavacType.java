package dev.bellman.processor.javac;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.bellman.processor.source.Constructor;
import dev.bellman.processor.source.Declaration;
import dev.bellman.processor.source.Invocation;
import dev.bellman.processor.source.Language;
import dev.bellman.processor.source.Method;
import dev.bellman.processor.source.TypeDeclaration;
import dev.bellman.processor.source.UnresolvedException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.AnnotatedConstruct;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Types;

/** A Java type, or a Kotlin one in the Java shape that its stub and its class share. */
final class JavacType extends JavacDeclaration implements TypeDeclaration {
  final TypeElement type;

  JavacType(JavacFrontEnd javac, TypeElement type) {
    super(javac, type);
    this.type = type;
  }

  /** The class of Kotlin's Robot.kt is RobotKt. */
  @Override
  public String name() {
    String name = type.getSimpleName().toString();
    return isFile() ? name.replaceFirst("(?<=.)Kt$", "") : name;
  }

  @Override
  public Kind kind() {
    return switch (type.getKind()) {
      case ENUM -> Kind.ENUM;
      case RECORD -> Kind.PRODUCT;
      case ANNOTATION_TYPE -> Kind.ANNOTATION;
      default -> {
        if (type.getModifiers().contains(Modifier.ABSTRACT)) {
          yield cases().isEmpty() ? Kind.ABSTRACT : Kind.SEALED;
        }
        if (KotlinObjects.instance(this).isPresent()
            || !accessors().isEmpty()
            || kotlinComponents() > 0) {
          yield Kind.PRODUCT;
        }
        yield isFile() ? Kind.FILE : Kind.CLASS;
      }
    };
  }

  @Override
  public ClassName className() {
    return ClassName.get(type);
  }

  @Override
  public boolean isGeneric() {
    return !type.getTypeParameters().isEmpty();
  }

  @Override
  public List<TypeDeclaration> nested() {
    return declarations(
        ElementFilter.typesIn(type.getEnclosedElements()).stream().map(Element::asType));
  }

  @Override
  public List<TypeDeclaration> supertypes() {
    return declarations(
        Stream.concat(Stream.of(type.getSuperclass()), type.getInterfaces().stream()));
  }

  @Override
  public List<Declaration> constants() {
    return type.getEnclosedElements().stream()
        .filter(member -> member.getKind() == ElementKind.ENUM_CONSTANT)
        .<Declaration>map(this::member)
        .toList();
  }

  /** Kapt's stubs are never sealed, so Kotlin's cases come from its metadata. */
  @Override
  public List<TypeDeclaration> cases() {
    return metadata()
        .map(kotlin -> declarations(kotlin.sealedCases().stream().map(this::named)))
        .orElseGet(() -> declarations(type.getPermittedSubclasses().stream()));
  }

  @Override
  public Optional<Constructor> constructor() {
    Optional<CodeBlock> singleton = KotlinObjects.instance(this);
    if (singleton.isPresent()) {
      return Optional.of(new Constructor(this, List.of(), none -> singleton.get()));
    }
    List<ExecutableElement> accessors = accessors();
    if (accessors.size() < kotlinComponents()
        || accessors.stream().anyMatch(each -> each.getModifiers().contains(Modifier.PRIVATE))) {
      return Optional.empty();
    }
    accessors.forEach(accessor -> use(accessor.getReturnType(), false));
    Invocation make = Invocation.ofConstructor(className());
    return ElementFilter.constructorsIn(type.getEnclosedElements()).stream()
        .filter(constructor -> takesResultsOf(accessors, constructor))
        .findFirst()
        .map(found -> new Constructor(member(found), components(found, accessors), make));
  }

  @Override
  public Set<TypeDeclaration> ruleOwners() {
    Set<TypeDeclaration> owners = withSupertypes();
    KotlinObjects.companionOf(this).ifPresent(owners::add);
    return owners;
  }

  @Override
  public List<Method> annotatedMethods() {
    List<Method> methods = new ArrayList<>();
    Set<TypeDeclaration> inherited = withSupertypes();
    for (TypeDeclaration each : ruleOwners()) {
      JavacType owner = (JavacType) each;
      for (ExecutableElement method : owner.methods()) {
        if (annotationsOf(method).anyMatch(a -> nameOf(a).startsWith(BELLMAN_ANNOTATIONS))) {
          methods.add((inherited.contains(owner) ? this : owner).describe(method, owner));
        }
      }
    }
    return methods;
  }

  @Override
  public List<String> hiddenMembers() {
    List<String> shown =
        type.getEnclosedElements().stream()
            .map(member -> member.getSimpleName().toString())
            .toList();
    return metadata().map(kotlin -> kotlin.annotatedMembersBesides(shown)).orElse(List.of());
  }

  /** A method of {@code owner}, as a member of this type. */
  private Method describe(ExecutableElement method, JavacType owner) {
    boolean isStatic = method.getModifiers().contains(Modifier.STATIC);
    boolean inherited =
        !equals(owner) && !isStatic && !method.getModifiers().contains(Modifier.PRIVATE);
    ExecutableType signature =
        (ExecutableType)
            (inherited
                ? javac.types().asMemberOf((DeclaredType) type.asType(), method)
                : method.asType());
    List<Method.Parameter> parameters = new ArrayList<>();
    for (int i = 0; i < method.getParameters().size(); i++) {
      parameters.add(
          new Method.Parameter(
              method.getParameters().get(i).getSimpleName().toString(),
              use(signature.getParameterTypes().get(i), false)));
    }
    Optional<CodeBlock> receiver =
        isStatic
            ? Optional.of(CodeBlock.of("$T", owner.className()))
            : KotlinObjects.instance(this);
    Set<Method.Trait> traits = EnumSet.noneOf(Method.Trait.class);
    if (receiver.isEmpty()) {
      traits.add(Method.Trait.NEEDS_INSTANCE);
    }
    if (!method.getTypeParameters().isEmpty()) {
      traits.add(Method.Trait.GENERIC);
    }
    if (owner.methodsNamed(method.getSimpleName()).count() > 1) {
      traits.add(Method.Trait.OVERLOADED);
    }
    if (!signature.getThrownTypes().isEmpty()) {
      traits.add(Method.Trait.DECLARES_EXCEPTIONS);
    }
    Method.Signature only =
        new Method.Signature(
            use(signature.getReturnType(), false),
            parameters,
            Invocation.ofMethod(receiver, method.getSimpleName()));
    return new Method(
        member(method),
        List.of(
            owner.language() == Language.KOTLIN
                ? KotlinIdioms.inJavaForm(only, member(method))
                : only),
        traits);
  }

  /** Those of a record, or the methods component1, component2 and so on of a data class. */
  private List<ExecutableElement> accessors() {
    List<ExecutableElement> accessors = new ArrayList<>();
    if (type.getKind() == ElementKind.RECORD) {
      for (Element component : type.getRecordComponents()) {
        accessors.add(getter(component.getSimpleName()).orElseThrow(UnresolvedException::new));
      }
    } else if (language() == Language.KOTLIN) {
      for (int n = 1; getter("component" + n).isPresent(); n++) {
        accessors.add(getter("component" + n).orElseThrow());
      }
    }
    return accessors;
  }

  private boolean takesResultsOf(List<ExecutableElement> accessors, ExecutableElement constructor) {
    List<? extends VariableElement> parameters = constructor.getParameters();
    Types types = javac.types();
    // Erased, because Kotlin gives a parameter the wildcards that it leaves out of a result.
    return parameters.size() == accessors.size()
        && IntStream.range(0, parameters.size())
            .allMatch(
                i ->
                    types.isSameType(
                        types.erasure(parameters.get(i).asType()),
                        types.erasure(accessors.get(i).getReturnType())));
  }

  private List<Constructor.Component> components(
      ExecutableElement constructor, List<ExecutableElement> accessors) {
    List<? extends Element> declared = type.getRecordComponents();
    List<Constructor.Component> components = new ArrayList<>();
    for (int i = 0; i < accessors.size(); i++) {
      ExecutableElement accessor = accessors.get(i);
      VariableElement parameter = constructor.getParameters().get(i);
      Element component = declared.isEmpty() ? parameter : declared.get(i);
      List<Element> places = List.of(component, accessor, parameter);
      boolean nullable =
          places.stream()
              .<AnnotatedConstruct>flatMap(place -> Stream.of(place, place.asType()))
              .flatMap(JavacDeclaration::annotationsOf)
              .anyMatch(annotation -> ("." + nameOf(annotation)).endsWith(".Nullable"));
      components.add(
          new Constructor.Component(
              component.getSimpleName().toString(),
              use(accessor.getReturnType(), nullable),
              places.stream().map(this::member).toList(),
              Invocation.ofMethod(Optional.empty(), accessor.getSimpleName())));
    }
    return components;
  }

  private long kotlinComponents() {
    return metadata().map(KotlinMetadata::componentCount).orElse(0L);
  }

  private boolean isFile() {
    return metadata().filter(KotlinMetadata::isFile).isPresent();
  }

  private Optional<KotlinMetadata> metadata() {
    return mirror(type, METADATA).map(mirror -> new KotlinMetadata(elementsOf(mirror)));
  }

  private List<ExecutableElement> methods() {
    return ElementFilter.methodsIn(type.getEnclosedElements());
  }

  private Stream<ExecutableElement> methodsNamed(CharSequence name) {
    return methods().stream().filter(method -> method.getSimpleName().contentEquals(name));
  }

  private Optional<ExecutableElement> getter(CharSequence name) {
    return methodsNamed(name).filter(method -> method.getParameters().isEmpty()).findFirst();
  }

  private TypeMirror named(String canonicalName) {
    return Optional.ofNullable(javac.elements().getTypeElement(canonicalName))
        .orElseThrow(UnresolvedException::new)
        .asType();
  }

  private List<TypeDeclaration> declarations(Stream<? extends TypeMirror> mirrors) {
    return mirrors
        .filter(mirror -> mirror.getKind() != TypeKind.NONE)
        .flatMap(mirror -> Stream.ofNullable(use(mirror, false).declaration()))
        .toList();
  }
}
