package dev.bellman.processor.write;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import dev.bellman.processor.read.Domain;
import java.util.List;
import java.util.Optional;

/**
 * Writes a method that names the component which keeps a value out of a domain, as in ": level is
 * 11, but its range is 0 to 10". The text is empty if there is no such component.
 *
 * @param range what the message calls a range
 */
record WhyOutsideWriter(String range) {

  /** The method, whose argument must not be null; empty if no component can be to blame. */
  Optional<MethodSpec> write(String name, TypeName type, Domain.OfType domain) {
    CodeBlock checks = checks(domain, CodeBlock.of("v"), "");
    return checks.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Classes.helper(name)
                .returns(String.class)
                .addParameter(type, "v")
                .addCode(checks)
                .addStatement("return $S", "")
                .build());
  }

  private CodeBlock checks(Domain.OfType domain, CodeBlock value, String path) {
    CodeBlock.Builder code = CodeBlock.builder();
    if (domain instanceof Domain.Interval bounds && !path.isEmpty()) {
      code.add(
          when(
              CodeBlock.of("$1L < $2L || $1L > $3L", value, bounds.min(), bounds.max()),
              CodeBlock.of(
                  "return $S + $L + $S;\n",
                  ": " + path + " is ",
                  value,
                  ", but its " + range + " is " + bounds.min() + " to " + bounds.max())));
    } else if (domain instanceof Domain.OrNull optional) {
      code.add(when(CodeBlock.of("$L != null", value), checks(optional.present(), value, path)));
    } else if (domain instanceof Domain.Product product) {
      for (Domain.Component component : product.components()) {
        CodeBlock part = component.accessor().with(List.of(value));
        String name = path.isEmpty() ? component.name() : path + "." + component.name();
        if (!component.primitive() && !(component.domain() instanceof Domain.OrNull)) {
          code.add(
              when(
                  CodeBlock.of("$L == null", part),
                  CodeBlock.of("return $S;\n", ": " + name + " is null")));
        }
        code.add(checks(component.domain(), part, name));
      }
    } else if (domain instanceof Domain.Union union) {
      for (Domain.Case each : union.cases()) {
        code.add(
            when(
                CodeBlock.of("$L instanceof $T", value, each.type()),
                checks(each.domain(), IndexArithmetic.cast(each, value), path)));
      }
    }
    return code.build();
  }

  private static CodeBlock when(CodeBlock condition, CodeBlock body) {
    return body.isEmpty() ? body : CodeBlock.of("if ($L) {\n$>$L$<}\n", condition, body);
  }
}
