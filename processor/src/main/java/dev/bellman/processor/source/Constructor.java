package dev.bellman.processor.source;

import java.lang.annotation.Annotation;
import java.util.List;
import java.util.Optional;

/** How a value is made from its components, and how they are read again. */
public record Constructor(
    Declaration declaration, List<Component> components, Invocation invocation) {

  /**
   * One component.
   *
   * @param places where its annotations may be, which depends on the language and the compiler
   */
  public record Component(
      String name, TypeUse type, List<? extends Declaration> places, Invocation accessor) {
    public Optional<AnnotationValues> annotation(Class<? extends Annotation> annotation) {
      return places.stream().flatMap(place -> place.annotation(annotation).stream()).findFirst();
    }
  }
}
