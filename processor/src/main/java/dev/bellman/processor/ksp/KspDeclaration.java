package dev.bellman.processor.ksp;

import com.google.devtools.ksp.UtilsKt;
import com.google.devtools.ksp.symbol.ClassKind;
import com.google.devtools.ksp.symbol.KSAnnotated;
import com.google.devtools.ksp.symbol.KSAnnotation;
import com.google.devtools.ksp.symbol.KSClassDeclaration;
import com.google.devtools.ksp.symbol.KSDeclaration;
import com.google.devtools.ksp.symbol.KSFile;
import com.google.devtools.ksp.symbol.KSName;
import com.google.devtools.ksp.symbol.KSPropertyDeclaration;
import com.google.devtools.ksp.symbol.KSPropertyGetter;
import com.google.devtools.ksp.symbol.KSType;
import com.google.devtools.ksp.symbol.KSValueArgument;
import com.google.devtools.ksp.symbol.KSValueParameter;
import com.google.devtools.ksp.symbol.Origin;
import dev.bellman.processor.source.Declaration;
import dev.bellman.processor.source.Language;
import dev.bellman.processor.source.TypeDeclaration;
import dev.bellman.processor.source.UnresolvedException;
import java.lang.annotation.Annotation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import kotlin.sequences.Sequence;
import kotlin.sequences.SequencesKt;
import org.jspecify.annotations.Nullable;

/**
 * One of KSP's symbols. A Kotlin property counts as a method, with the annotations of its getter.
 */
class KspDeclaration implements Declaration {
  final KspTypes types;
  final KSAnnotated symbol;

  KspDeclaration(KspTypes types, KSAnnotated symbol) {
    this.types = types;
    this.symbol = symbol;
  }

  static <T> Stream<T> stream(Sequence<T> sequence) {
    return SequencesKt.toList(sequence).stream();
  }

  static String qualifiedName(KSDeclaration declaration) {
    KSName name = declaration.getQualifiedName();
    return (name == null ? declaration.getSimpleName() : name).asString();
  }

  @Override
  public String name() {
    return symbol instanceof KSValueParameter parameter
        ? KspClass.nameOf(parameter)
        : ((KSDeclaration) symbol).getSimpleName().asString();
  }

  @Override
  public Kind kind() {
    if (symbol instanceof KSClassDeclaration type) {
      return type.getClassKind() == ClassKind.ENUM_ENTRY ? Kind.ENUM_CONSTANT : Kind.CLASS;
    }
    boolean isJavaField = symbol instanceof KSPropertyDeclaration && language() == Language.JAVA;
    return isJavaField ? Kind.FIELD : Kind.METHOD;
  }

  @Override
  public Visibility visibility() {
    if (!(symbol instanceof KSDeclaration declaration)) {
      return Visibility.EVERYWHERE;
    }
    return switch (UtilsKt.getVisibility(declaration)) {
      case PUBLIC, INTERNAL -> Visibility.EVERYWHERE;
      case JAVA_PACKAGE -> Visibility.PACKAGE;
      case PROTECTED -> language() == Language.JAVA ? Visibility.PACKAGE : Visibility.NOWHERE;
      default -> Visibility.NOWHERE;
    };
  }

  @Override
  public Language language() {
    return switch (symbol.getOrigin()) {
      case JAVA, JAVA_LIB -> Language.JAVA;
      default -> Language.KOTLIN;
    };
  }

  @Override
  public String packageName() {
    return symbol instanceof KSFile file
        ? file.getPackageName().asString()
        : ((KSDeclaration) symbol).getPackageName().asString();
  }

  @Override
  public @Nullable TypeDeclaration owner() {
    if (symbol instanceof KSValueParameter
        && symbol.getParent() instanceof KSDeclaration function) {
      return new KspDeclaration(types, function).owner();
    }
    if (!(symbol instanceof KSDeclaration declaration)) {
      return null;
    }
    if (declaration.getParentDeclaration() instanceof KSClassDeclaration outer) {
      return new KspClass(types, outer);
    }
    KSFile file = sourceFile();
    return file == null ? null : new KspFile(types, file);
  }

  @Override
  public final boolean has(Class<? extends Annotation> annotation) {
    return find(annotation.getName()).isPresent();
  }

  @Override
  public final Map<String, Object> elementsOf(Class<? extends Annotation> annotation) {
    return elementsOf(find(annotation.getName()).orElseThrow());
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof KspDeclaration that && identity().equals(that.identity());
  }

  @Override
  public final int hashCode() {
    return identity().hashCode();
  }

  /** KSP may give two objects for one class. */
  private Object identity() {
    if (symbol instanceof KSClassDeclaration type) {
      return qualifiedName(type);
    }
    return symbol instanceof KSFile file ? file.getFilePath() : symbol;
  }

  /** Null for what comes from a library. */
  final @Nullable KSFile sourceFile() {
    if (symbol.getOrigin() == Origin.JAVA_LIB || symbol.getOrigin() == Origin.KOTLIN_LIB) {
      return null;
    }
    return symbol instanceof KSFile file ? file : UtilsKt.getContainingFile(symbol);
  }

  final boolean isAnnotatedMethod() {
    return kind() == Kind.METHOD
        && annotations().anyMatch(each -> nameOf(each).startsWith(BELLMAN_ANNOTATIONS));
  }

  final Optional<KSAnnotation> find(String qualifiedName) {
    return annotations().filter(each -> nameOf(each).equals(qualifiedName)).findFirst();
  }

  final Stream<KSAnnotation> annotations() {
    KSPropertyGetter getter =
        symbol instanceof KSPropertyDeclaration property ? property.getGetter() : null;
    return Stream.of(symbol, getter)
        .filter(Objects::nonNull)
        .flatMap(annotated -> stream(annotated.getAnnotations()));
  }

  private String nameOf(KSAnnotation annotation) {
    return qualifiedName(types.expanded(annotation.getAnnotationType().resolve()).getDeclaration());
  }

  final Map<String, Object> elementsOf(KSAnnotation annotation) {
    Map<String, Object> elements = new HashMap<>();
    for (KSValueArgument argument : annotation.getArguments()) {
      KSName name = argument.getName();
      if (name != null && !UtilsKt.isDefault(argument)) {
        elements.put(name.asString(), plain(argument.getValue()));
      }
    }
    return elements;
  }

  private Object plain(@Nullable Object value) {
    if (value == null) {
      throw new UnresolvedException();
    }
    if (value instanceof List<?> array) {
      return array.stream().map(this::plain).toList();
    }
    if (value instanceof KSAnnotation nested) {
      return elementsOf(nested);
    }
    return value instanceof KSType type ? types.use(type) : value;
  }
}
