package dev.bellman.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.bellman.analysis.PolicyTree.AtMost;
import dev.bellman.analysis.PolicyTree.OneOf;
import dev.bellman.processor.probe.SeenTree.Level;
import dev.bellman.processor.probe.SeenTree.SeenFeature;
import dev.bellman.processor.read.ModelOutline;
import dev.bellman.processor.read.StateFeature;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;

/**
 * Writes what a tree asks of one feature, as expressions in the variable {@code state}.
 *
 * @param type that of the value, boxed
 * @param cases if the feature names the value's case, those of its sealed type
 * @param present what holds where the feature applies; empty if it always does
 */
record FeatureQuestions(
    SeenFeature seen,
    CodeBlock value,
    TypeName type,
    List<ClassName> cases,
    List<CodeBlock> present) {

  /** With the user's own accessors and methods; empty if an evaluator can't call them. */
  static Optional<FeatureQuestions> direct(
      ModelOutline model, SeenFeature seen, boolean canCallFeatures) {
    return model.features().stream()
        .filter(feature -> feature.name().equals(seen.name()))
        .filter(feature -> canCallFeatures || !feature.isDeclared())
        .findFirst()
        .map(feature -> direct(feature, model.stateType(), seen))
        .filter(questions -> !isEverAbsent(seen) || !questions.present.isEmpty());
  }

  private static FeatureQuestions direct(StateFeature feature, TypeName state, SeenFeature seen) {
    FeatureCode code = FeatureCode.of(feature, "state");
    List<StateFeature.Step> path = feature.path();
    TypeName type = path.isEmpty() ? state : path.get(path.size() - 1).type();
    List<CodeBlock> present = new ArrayList<>(code.guards());
    if (!feature.cases().isEmpty()) {
      present.add(bracketed(feature.cases().stream().map(each -> isCase(code.value(), each))));
    } else if (!type.isPrimitive() && !path.isEmpty() && path.get(path.size() - 1).call() != null) {
      present.add(CodeBlock.of("$L != null", code.value()));
    }
    if (is(type.box(), Double.class, Float.class)) {
      present.add(CodeBlock.of("!$T.isNaN($L)", Double.class, code.value()));
    }
    return new FeatureQuestions(
        seen, code.value(), type.box(), feature.cases(), isEverAbsent(seen) ? present : List.of());
  }

  /** With an element of an array of {@link #elementType}. */
  static FeatureQuestions tabulated(SeenFeature seen, CodeBlock element) {
    List<CodeBlock> present =
        isEverAbsent(seen) ? List.of(CodeBlock.of("$L != null", element)) : List.of();
    return new FeatureQuestions(seen, element, elementType(seen), List.of(), present);
  }

  static TypeName elementType(SeenFeature seen) {
    String literal = seen.levels().get(0).literal();
    if (literal.startsWith("\"") || literal.startsWith("'")) {
      return ClassName.OBJECT;
    }
    if (literal.matches("true|false")) {
      return ClassName.get(Boolean.class);
    }
    boolean ints = seen.levels().stream().allMatch(level -> level.literal().matches("-?\\d+"));
    return ClassName.get(ints ? Integer.class : Double.class);
  }

  CodeBlock ask(AtMost limit) {
    double threshold = limit.threshold();
    // Java compares a float with an int as floats, and the tree compares doubles.
    boolean whole = threshold == (int) threshold && !is(type, Float.class);
    CodeBlock literal =
        whole ? CodeBlock.of("$L", (int) threshold) : ArrayWriter.literal(threshold);
    return where(CodeBlock.of("$L <= $L", number(), literal), limit.orAbsent());
  }

  CodeBlock ask(OneOf among) {
    if (among.values().isEmpty()) {
      return among.orAbsent() && !present.isEmpty() ? absent() : CodeBlock.of("false");
    }
    Stream<CodeBlock> tests = levels(among).map(this::isLevel);
    return where(
        present.isEmpty() ? tests.collect(CodeBlock.joining("$W|| ")) : bracketed(tests),
        among.orAbsent());
  }

  /** The labels that stand for a question in a switch on the {@link #value}; empty if none can. */
  List<CodeBlock> labels(OneOf among) {
    if (!present.isEmpty() || !cases.isEmpty() || is(type, Boolean.class, Object.class)) {
      return List.of();
    }
    if (is(type, String.class, Character.class)) {
      return levels(among).map(level -> CodeBlock.of("$L", level.literal())).toList();
    }
    return levels(among).map(Level::name).allMatch(SourceVersion::isName)
        ? levels(among).map(level -> CodeBlock.of("$L", level.name())).toList()
        : List.of();
  }

  /** Whether the {@link #whole} number is an int. */
  boolean fitsInt() {
    return is(type, Integer.class, Short.class, Byte.class);
  }

  /** The value as an int or a long. */
  CodeBlock whole() {
    if (fitsInt() || is(type, Long.class)) {
      return value;
    }
    return CodeBlock.of(
        is(type, Float.class) ? "$T.round((double) $L)" : "$T.round($L)", Math.class, number());
  }

  /** A comment that names the feature, unless the source that reads it does. */
  String remark() {
    String name = seen.name();
    return value
            .toString()
            .toLowerCase(Locale.ROOT)
            .contains(name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT))
        ? ""
        : " // " + Catalog.harmless(name);
  }

  private CodeBlock number() {
    return type.isBoxedPrimitive() ? value : CodeBlock.of("$L.doubleValue()", value);
  }

  private Stream<Level> levels(OneOf among) {
    return among.values().stream().map(level -> seen.levels().get((Integer) level));
  }

  private CodeBlock isLevel(Level level) {
    for (ClassName each : cases) {
      if (StateFeature.nameAmong(cases, each).equals(level.name())) {
        return isCase(value, each);
      }
    }
    if (is(type, Boolean.class)) {
      return CodeBlock.of(Boolean.parseBoolean(level.literal()) ? "$L" : "!$L", value);
    }
    if (is(type, String.class, Object.class)) {
      return CodeBlock.of("$L.equals($L)", value, level.literal());
    }
    return CodeBlock.of(
        "$L == $L",
        value,
        is(type, Character.class)
            ? level.literal()
            : ValuesWriter.constant((ClassName) type, level.name()));
  }

  private CodeBlock where(CodeBlock test, boolean orAbsent) {
    if (present.isEmpty()) {
      return test;
    }
    return orAbsent
        ? CodeBlock.of("$L$W|| $L", absent(), test)
        : CodeBlock.of("$L$W&& $L", CodeBlock.join(present, "$W&& "), test);
  }

  private CodeBlock absent() {
    if (present.equals(List.of(CodeBlock.of("$L != null", value)))) {
      return CodeBlock.of("$L == null", value);
    }
    return CodeBlock.of("!($L)", CodeBlock.join(present, "$W&& "));
  }

  private static CodeBlock isCase(CodeBlock value, ClassName type) {
    return CodeBlock.of("$L instanceof $T", value, type);
  }

  private static CodeBlock bracketed(Stream<CodeBlock> alternatives) {
    List<CodeBlock> all = alternatives.toList();
    return CodeBlock.of(all.size() == 1 ? "$L" : "($L)", CodeBlock.join(all, "$W|| "));
  }

  private static boolean isEverAbsent(SeenFeature seen) {
    return Arrays.stream(seen.levelOfState()).anyMatch(level -> level < 0);
  }

  private static boolean is(TypeName type, Class<?>... any) {
    return Stream.of(any).map(ClassName::get).anyMatch(type::equals);
  }
}
