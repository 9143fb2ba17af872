package dev.bellman.processor.javac;

import com.palantir.javapoet.TypeName;
import dev.bellman.processor.source.Declaration;
import dev.bellman.processor.source.Language;
import dev.bellman.processor.source.TypeDeclaration;
import dev.bellman.processor.source.TypeUse;
import dev.bellman.processor.source.UnresolvedException;
import java.lang.annotation.Annotation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.AnnotatedConstruct;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import org.jspecify.annotations.Nullable;

/** An element of a Java compiler. Types go by kind, as they may implement any of the mirrors. */
class JavacDeclaration implements Declaration {
  static final String METADATA = "kotlin.Metadata";

  final JavacFrontEnd javac;
  final Element element;

  JavacDeclaration(JavacFrontEnd javac, Element element) {
    this.javac = javac;
    this.element = element;
  }

  /** Kotlin adds its module to the name of an internal function. */
  @Override
  public String name() {
    String name = element.getSimpleName().toString();
    int suffix = language() == Language.KOTLIN ? name.indexOf('$') : -1;
    return suffix > 0 ? name.substring(0, suffix) : name;
  }

  @Override
  public Kind kind() {
    return switch (element.getKind()) {
      case ENUM_CONSTANT -> Kind.ENUM_CONSTANT;
      case METHOD, CONSTRUCTOR -> Kind.METHOD;
      default -> Kind.FIELD;
    };
  }

  @Override
  public Visibility visibility() {
    if (element.getModifiers().contains(Modifier.PRIVATE)) {
      return Visibility.NOWHERE;
    }
    return element.getModifiers().contains(Modifier.PUBLIC)
        ? Visibility.EVERYWHERE
        : Visibility.PACKAGE;
  }

  @Override
  public Language language() {
    TypeDeclaration owner = owner();
    if (mirror(element, METADATA).isPresent()) {
      return Language.KOTLIN;
    }
    return owner == null ? Language.JAVA : owner.language();
  }

  @Override
  public String packageName() {
    return javac.elements().getPackageOf(element).getQualifiedName().toString();
  }

  @Override
  public @Nullable TypeDeclaration owner() {
    Element enclosing = element.getEnclosingElement();
    if (enclosing != null && element.getKind() == ElementKind.PARAMETER) {
      return member(enclosing).owner();
    }
    return enclosing instanceof TypeElement outer ? type(outer) : null;
  }

  @Override
  public boolean has(Class<? extends Annotation> annotation) {
    return mirror(element, annotation.getName()).isPresent();
  }

  @Override
  public Map<String, Object> elementsOf(Class<? extends Annotation> annotation) {
    return elementsOf(mirror(element, annotation.getName()).orElseThrow());
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof JavacDeclaration that && element.equals(that.element);
  }

  @Override
  public final int hashCode() {
    return element.hashCode();
  }

  final JavacType type(TypeElement type) {
    return new JavacType(javac, type);
  }

  final JavacDeclaration member(Element member) {
    return new JavacDeclaration(javac, member);
  }

  /** Annotations are read as mirrors, which, unlike proxies, show a value that is unresolved. */
  static Optional<? extends AnnotationMirror> mirror(Element element, String qualifiedName) {
    return annotationsOf(element)
        .filter(mirror -> nameOf(mirror).equals(qualifiedName))
        .findFirst();
  }

  static Stream<? extends AnnotationMirror> annotationsOf(AnnotatedConstruct annotated) {
    return annotated.getAnnotationMirrors().stream();
  }

  static String nameOf(AnnotationMirror mirror) {
    return mirror.getAnnotationType().asElement() instanceof TypeElement type
        ? type.getQualifiedName().toString()
        : "";
  }

  final Map<String, Object> elementsOf(AnnotationMirror mirror) {
    Map<String, Object> elements = new HashMap<>();
    mirror
        .getElementValues()
        .forEach((key, value) -> elements.put(key.getSimpleName().toString(), plain(value)));
    return elements;
  }

  private Object plain(AnnotationValue given) {
    Object value = given.getValue();
    if (value instanceof List<?> array) {
      return array.stream().map(each -> plain((AnnotationValue) each)).toList();
    }
    if (value instanceof AnnotationMirror nested) {
      return elementsOf(nested);
    }
    return value instanceof TypeMirror type ? use(type, false) : value;
  }

  final TypeUse use(TypeMirror type, boolean nullable) {
    return switch (type.getKind()) {
      case ERROR -> throw new UnresolvedException();
      case ARRAY ->
          TypeUse.of(TypeName.get(type), use(((ArrayType) type).getComponentType(), false));
      case DECLARED -> {
        DeclaredType declared = (DeclaredType) type;
        List<TypeUse> arguments = declared.getTypeArguments().stream().map(this::bound).toList();
        JavacType declaration = type((TypeElement) declared.asElement());
        yield new TypeUse(TypeName.get(type), declaration, arguments, nullable);
      }
      default -> TypeUse.of(TypeName.get(type));
    };
  }

  private TypeUse bound(TypeMirror argument) {
    TypeMirror upper =
        argument.getKind() == TypeKind.WILDCARD
            ? ((WildcardType) argument).getExtendsBound()
            : null;
    return use(upper != null ? upper : argument, false);
  }
}
