package dev.bellman.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.bellman.processor.read.StateFeature;
import dev.bellman.processor.source.Invocation;
import java.util.ArrayList;
import java.util.List;

/**
 * The source that reads a feature from a state.
 *
 * @param guards what must hold before the value can be read
 * @param value the end of the feature's path, which may be null
 */
record FeatureCode(StateFeature feature, List<CodeBlock> guards, CodeBlock value) {
  static FeatureCode of(StateFeature feature, String state) {
    List<CodeBlock> guards = new ArrayList<>();
    CodeBlock value = CodeBlock.of("$L", state);
    boolean mayBeNull = false;
    for (StateFeature.Step step : feature.path()) {
      Invocation call = step.call();
      if (call == null) {
        guards.add(CodeBlock.of("$L instanceof $T", value, step.type()));
        value = CodeBlock.of("(($T) $L)", step.type(), value);
      } else {
        if (mayBeNull) {
          guards.add(CodeBlock.of("$L != null", value));
        }
        value = call.with(List.of(value));
      }
      mayBeNull = call != null;
    }
    return new FeatureCode(feature, guards, value);
  }

  /** The feature's value as an object, which is null where it doesn't apply. */
  CodeBlock orNull() {
    CodeBlock.Builder code = CodeBlock.builder();
    if (!guards.isEmpty()) {
      code.add("!($L) ? null$W: ", CodeBlock.join(guards, "$W&& "));
    }
    for (ClassName each : feature.cases()) {
      code.add("$L instanceof $T ? $S$W: ", value, each, feature.nameOf(each));
    }
    return code.add(feature.cases().isEmpty() ? value : CodeBlock.of("null")).build();
  }
}
