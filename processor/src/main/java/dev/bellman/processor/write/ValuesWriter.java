package dev.bellman.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeSpec;
import dev.bellman.processor.read.Domain;
import dev.bellman.processor.read.ModelDescription;
import dev.bellman.processor.read.Role;
import dev.bellman.processor.read.RuleMethod;
import dev.bellman.processor.read.Values;
import dev.bellman.processor.source.Declaration;
import dev.bellman.processor.source.TypeDeclaration;
import dev.bellman.spi.ValueSets;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Modifier;

/**
 * Writes lists of states, actions and observations, and mentions of single ones.
 *
 * @param type the class that gets a method for each list
 */
record ValuesWriter(GeneratedNames names, Calls calls, TypeSpec.Builder type) {

  /** Adds the method that lists some values, and gives a call of it. */
  CodeBlock list(Values values, Role role) {
    ModelDescription model = names.model();
    String noun = role.annotationName().toLowerCase(Locale.ROOT);
    RuleMethod listing = model.rule(role).orElse(null);
    CodeBlock list;
    if (listing != null) {
      list =
          CodeBlock.of(
              "$T.listed($S, $L)", ValueSets.class, listing.name(), calls.returning("()", listing));
    } else if (values.domain() instanceof Domain.Constants constants) {
      list = CodeBlock.of("$T.of($T.values())", ValueSets.class, constants.type());
    } else {
      IndexArithmetic arithmetic = new IndexArithmetic((Domain.OfType) values.domain(), noun);
      list = arithmetic.indexed(whyOutside(values, role));
      if (role != Role.STATES || !model.settings().reachableOnly()) {
        list = CodeBlock.of("$T.constructible($L)", ValueSets.class, list);
      }
      type.addFields(arithmetic.fields());
    }
    boolean needsInstance = listing != null && listing.needsInstance();
    type.addMethod(
        MethodSpec.methodBuilder(noun)
            .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
            .returns(
                ParameterizedTypeName.get(ClassName.get(List.class), GeneratedNames.of(values)))
            .addParameters(needsInstance ? names.instanceParameter() : List.of())
            .addCode("return $L;\n", list)
            .build());
    return CodeBlock.of("$L($L)", noun, needsInstance ? Calls.INSTANCE : "");
  }

  /** Adds a method that names the component which is out of range, and gives it as a function. */
  CodeBlock whyOutside(Values values, Role role) {
    Optional<MethodSpec> method =
        new WhyOutsideWriter("@Range")
            .write(
                "whyOutside" + role.annotationName(),
                GeneratedNames.of(values),
                (Domain.OfType) values.domain());
    method.ifPresent(type::addMethod);
    return method.map(m -> CodeBlock.of("v -> $N(v)", m)).orElse(CodeBlock.of("v -> $S", ""));
  }

  /** An enum constant, or the only value of a case of a sealed type. */
  static CodeBlock only(Declaration marked) {
    if (marked instanceof TypeDeclaration type) {
      return type.constructor().orElseThrow().invocation().with(List.of());
    }
    return constant(Objects.requireNonNull(marked.owner()).className(), marked.name());
  }

  /** Kotlin allows names that Java can't spell. */
  static CodeBlock constant(ClassName type, String name) {
    return CodeBlock.of(SourceVersion.isName(name) ? "$T.$L" : "$T.valueOf($S)", type, name);
  }

  /** A lambda that tells whether a state is one of some constants and cases. */
  static CodeBlock isAmong(List<Declaration> marked) {
    return CodeBlock.of(
        "s -> $L",
        marked.stream()
            .map(
                each ->
                    each instanceof TypeDeclaration type
                        ? CodeBlock.of("s instanceof $T", type.className())
                        : CodeBlock.of("s == $L", only(each)))
            .collect(CodeBlock.joining("$W|| ")));
  }
}
