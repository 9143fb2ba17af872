package dev.bellman.processor.write;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.WildcardTypeName;
import dev.bellman.processor.read.Domain;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Writes the check that an evaluator makes as it loads. It finds rows by ordinals, so an enum from
 * another jar that has changed since would make it answer for the wrong state.
 */
final class EnumGuard {
  private static final TypeName ANY_ENUM =
      ParameterizedTypeName.get(
          ClassName.get(Enum.class), WildcardTypeName.subtypeOf(Object.class));

  private final String modelName;
  private final Set<Domain.Constants> enums = new LinkedHashSet<>();

  EnumGuard(String modelName) {
    this.modelName = modelName;
  }

  /** Adds the enums of a domain. */
  void watch(Domain.OfType domain) {
    if (domain instanceof Domain.Constants constants) {
      enums.add(constants);
    } else if (domain instanceof Domain.OrNull optional) {
      watch(optional.present());
    } else if (domain instanceof Domain.Product product) {
      product.components().forEach(component -> watch(component.domain()));
    } else if (domain instanceof Domain.Union union) {
      union.cases().forEach(each -> watch(each.domain()));
    }
  }

  /** The statements for the static block. */
  CodeBlock checks() {
    CodeBlock.Builder checks = CodeBlock.builder();
    for (Domain.Constants each : enums) {
      checks.addStatement(
          "requireUnchanged($S, $T.values(), $L)",
          each.type().simpleName(),
          each.type(),
          each.names().hashCode());
    }
    return checks.build();
  }

  void addHelperTo(TypeSpec.Builder type) {
    if (enums.isEmpty()) {
      return;
    }
    type.addMethod(
        Classes.helper("requireUnchanged")
            .addJavadoc("The tables go by ordinals, so an enum must still have the same names.\n")
            .addParameter(String.class, "name")
            .addParameter(ArrayTypeName.of(ANY_ENUM), "constants")
            .addParameter(int.class, "hashOfNames")
            // The formula of List.hashCode, which its contract fixes.
            .addStatement("int hash = 1")
            .beginControlFlow("for ($T constant : constants)", ANY_ENUM)
            .addStatement("hash = 31 * hash + constant.name().hashCode()")
            .endControlFlow()
            .beginControlFlow("if (hash != hashOfNames)")
            .addStatement(
                "throw new $T(name + $S)",
                IllegalStateException.class,
                " has changed: compile " + modelName + " again")
            .endControlFlow()
            .build());
  }
}
