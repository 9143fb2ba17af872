package dev.bellman.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.bellman.LongRunSolution;
import dev.bellman.Solution;
import dev.bellman.analysis.Study;
import dev.bellman.processor.probe.ProbeSubject;
import dev.bellman.processor.read.ModelDescription;
import dev.bellman.processor.read.VariedInput;
import dev.bellman.processor.source.Constructor;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import javax.lang.model.element.Modifier;

/** Writes what comes of {@code @Vary}: the study, and the instances that the probe checks. */
record StudyWriter(ModelDescription model, GeneratedNames names) {
  /** The name of the variable that holds the instance to vary. */
  static final String BASE = "base";

  MethodSpec study() {
    CodeBlock.Builder study =
        CodeBlock.builder()
            .add(
                "return $T.of(in -> in.solve(create($L)))$>$>",
                Study.class,
                varying(StudyWriter::read));
    for (VariedInput input : model.inputs()) {
      study.add(
          "\n.$L($S, $L, $L, $L)",
          input.isWhole() ? "wholeInput" : "input",
          input.name(),
          ofBase(input.component()),
          literal(input, input.min()),
          literal(input, input.max()));
    }
    TypeName result =
        names.ofModelTypes(model.settings().longRun() ? LongRunSolution.class : Solution.class);
    return MethodSpec.methodBuilder("study")
        .addJavadoc(
            """
            A study that builds and solves the model, with an input for each varied component.

            @param base gives each input its base, and every other component its value
            @return the study, which has run nothing yet
            @throws IllegalArgumentException if a component of the base is outside its range
            """)
        .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
        .returns(ParameterizedTypeName.get(ClassName.get(Study.class), result))
        .addParameter(names.user(), BASE)
        .addCode(study.add(";$<$<\n").build())
        .build();
  }

  /** The instance of a model whose components all vary, with each in the middle of its range. */
  CodeBlock middle() {
    return varying(input -> literal(input, input.min() / 2 + input.max() / 2));
  }

  /** The list of the probe's subjects that have one input of the base at one end of its range. */
  CodeBlock ends() {
    List<CodeBlock> ends = new ArrayList<>();
    for (VariedInput input : model.inputs()) {
      ends.add(end(input, "min", input.min()));
      ends.add(end(input, "max", input.max()));
    }
    return CodeBlock.of("$T.of($L)", List.class, CodeBlock.join(ends, ",\n"));
  }

  private CodeBlock end(VariedInput input, String end, double value) {
    String shown = BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    return CodeBlock.of(
        "new $T<>($S, () -> $T.describe($L).inspectVariant())",
        ProbeSubject.Variant.class,
        input.name() + " at its " + end + " of " + shown,
        names.rules(),
        baseWith(Map.of(input.name(), literal(input, value))));
  }

  private CodeBlock varying(Function<VariedInput, CodeBlock> value) {
    return baseWith(model.inputs().stream().collect(Collectors.toMap(VariedInput::name, value)));
  }

  private CodeBlock baseWith(Map<String, CodeBlock> changes) {
    Constructor made = model.constructor();
    return made.invocation()
        .with(
            made.components().stream()
                .map(part -> changes.getOrDefault(part.name(), ofBase(part)))
                .toList());
  }

  private static CodeBlock ofBase(Constructor.Component component) {
    return component.accessor().with(List.of(CodeBlock.of(BASE)));
  }

  private static CodeBlock read(VariedInput input) {
    if (input.type().equals(TypeName.INT)) {
      return CodeBlock.of("in.getInt($S)", input.name());
    }
    CodeBlock number = CodeBlock.of("in.get($S)", input.name());
    return input.type().equals(TypeName.DOUBLE)
        ? number
        : CodeBlock.of("($T) $L", input.type(), number);
  }

  /** In the input's own type, so that no other constructor is chosen. */
  private static CodeBlock literal(VariedInput input, double value) {
    if (input.isWhole()) {
      return CodeBlock.of(input.type().equals(TypeName.LONG) ? "$LL" : "$L", (long) value);
    }
    return input.type().equals(TypeName.FLOAT)
        ? CodeBlock.of("$Lf", (float) value)
        : CodeBlock.of("$L", value);
  }
}
