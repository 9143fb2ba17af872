package dev.bellman.processor.write;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import dev.bellman.processor.probe.SeenValues;
import dev.bellman.processor.probe.ValueDigits;
import dev.bellman.processor.read.Domain;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes the method of the probe that takes a value apart into the digits of {@link SeenValues}.
 */
final class DigitsWriter {
  private final CodeBlock.Builder body = CodeBlock.builder();
  private int places;

  private DigitsWriter() {}

  static MethodSpec write(String name, TypeName type, Domain.OfType shape) {
    DigitsWriter writer = new DigitsWriter();
    writer.add(shape, CodeBlock.of("v"));
    return Classes.helper(name)
        .addParameter(type, "v")
        .addParameter(ValueDigits.class, "digits")
        .addCode(writer.body.build())
        .build();
  }

  private void add(Domain.OfType shape, CodeBlock value) {
    if (shape instanceof Domain.OrNull optional) {
      body.beginControlFlow("if (digits.add($L != null))", value);
      add(optional.present(), value);
      body.endControlFlow();
    } else if (shape instanceof Domain.Product product) {
      List<CodeBlock> parts = new ArrayList<>();
      for (Domain.Component component : product.components()) {
        parts.add(component.accessor().with(List.of(value)));
        add(component.domain(), parts.get(parts.size() - 1));
      }
      body.add("digits.checkRemade($L, () -> $L);\n", value, product.constructor().with(parts));
    } else if (shape instanceof Domain.Union union) {
      for (int c = 0; c < union.cases().size(); c++) {
        Domain.Case each = union.cases().get(c);
        body.beginControlFlow("if ($L instanceof $T)", value, each.type());
        body.add("digits.add($L);\n", c);
        add(each.domain(), IndexArithmetic.cast(each, value));
        body.endControlFlow();
      }
    } else if (shape instanceof Domain.Unbounded other && !other.isInt()) {
      body.add("digits.addOther($L, $L);\n", places++, value);
    } else {
      body.add("digits.add($L$L);\n", value, shape instanceof Domain.Constants ? ".ordinal()" : "");
    }
  }
}
