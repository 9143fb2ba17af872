package dev.bellman.processor.read;

import dev.bellman.processor.source.Constructor;
import dev.bellman.processor.source.Declaration.Kind;
import dev.bellman.processor.source.Language;
import dev.bellman.processor.source.TypeDeclaration;
import dev.bellman.processor.source.TypeUse;
import dev.bellman.processor.source.UnresolvedException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** Finds the Java records that a model's states and actions can hold, also within collections. */
public final class RecordTypes {
  private final Access access;
  private final Set<TypeDeclaration> visited = new HashSet<>();
  private final Map<TypeDeclaration, Constructor> records = new LinkedHashMap<>();

  private RecordTypes(TypeDeclaration model) {
    this.access = Access.silent(model);
  }

  /** Those that generated code can name, with their components. */
  public static Map<TypeDeclaration, Constructor> of(ModelDescription model) {
    RecordTypes search = new RecordTypes(model.declaration());
    search.visit(model.states().type());
    search.visit(model.actions().type());
    return search.records;
  }

  private void visit(TypeUse use) {
    use.arguments().forEach(this::visit);
    TypeDeclaration type = use.declaration();
    if (type == null || !visited.add(type)) {
      return;
    }
    try {
      if (type.kind() == Kind.SEALED) {
        type.cases().forEach(each -> visit(each.use()));
      } else if (type.kind() == Kind.PRODUCT) {
        type.constructor().ifPresent(constructor -> visit(type, constructor));
      }
    } catch (UnresolvedException e) {
      // A listed value may hold a type that is not on the class path. It keeps its toString.
    }
  }

  private void visit(TypeDeclaration product, Constructor constructor) {
    // The toString that Kotlin writes is made of literals already.
    if (product.language() == Language.JAVA && access.reaches(product)) {
      records.put(product, constructor);
    }
    constructor.components().forEach(component -> visit(component.type()));
  }
}
