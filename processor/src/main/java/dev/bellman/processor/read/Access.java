package dev.bellman.processor.read;

import dev.bellman.processor.source.Declaration;
import dev.bellman.processor.source.Declaration.Visibility;
import dev.bellman.processor.source.TypeDeclaration;
import dev.bellman.processor.source.TypeUse;
import java.util.Optional;
import javax.lang.model.SourceVersion;

/** Checks that the class generated for a model can reach a declaration. */
record Access(TypeDeclaration model, Diagnostics diagnostics) {

  /** For questions whose answer is no fault of the model. */
  static Access silent(TypeDeclaration model) {
    return new Access(model, new Diagnostics((kind, message, at) -> {}));
  }

  boolean reaches(Declaration declaration) {
    return obstacle(declaration).isEmpty();
  }

  /** Reports a declaration that is out of reach, ending the message with {@code advice}. */
  boolean check(Declaration declaration, String advice) {
    Declaration obstacle = obstacle(declaration).orElse(null);
    if (obstacle != null) {
      boolean near = isInModelsPackage(obstacle);
      String fault =
          obstacle.visibility() == Visibility.NOWHERE
              ? "{private|private or protected}"
              : "not public";
      String fix = near ? "Make it {package-private|internal} or public" : "Make it public";
      if (!hasJavaName(obstacle)) {
        fault = "in a package or under a name that Java can't spell";
        fix = "Rename it";
      }
      diagnostics.error(
          near ? obstacle : model,
          Problem.INACCESSIBLE,
          obstacle.name(),
          fault,
          ModelDescription.generatedName(model),
          fix + advice);
    }
    return obstacle == null;
  }

  /** The generated class spells a type out, with its arguments. */
  boolean check(TypeUse type) {
    TypeDeclaration declaration = type.declaration();
    return (declaration == null || check(declaration, ""))
        && type.arguments().stream().allMatch(this::check);
  }

  private Optional<Declaration> obstacle(Declaration declaration) {
    for (Declaration each = declaration; each != null; each = each.owner()) {
      if (!hasJavaName(each)
          || each.visibility() == Visibility.NOWHERE
          || (each.visibility() == Visibility.PACKAGE && !isInModelsPackage(each))) {
        return Optional.of(each);
      }
    }
    return Optional.empty();
  }

  private static boolean hasJavaName(Declaration declaration) {
    String inPackage = declaration.packageName().isEmpty() ? "" : declaration.packageName() + ".";
    return !(declaration instanceof TypeDeclaration)
        || SourceVersion.isName(inPackage + declaration.name());
  }

  private boolean isInModelsPackage(Declaration declaration) {
    return declaration.packageName().equals(model.packageName());
  }
}
