package dev.bellman.processor.read;

import dev.bellman.annotation.Limit;
import dev.bellman.annotation.NamedPolicy;
import dev.bellman.processor.source.AnnotationValues;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One numeric element of {@code @NamedPolicy} that promises something. */
public record Promise(String element, double limit) {
  private static final AnnotationValues NOTHING = new AnnotationValues(NamedPolicy.class, Map.of());

  public static List<Promise> of(RuleMethod policy) {
    AnnotationValues given = policy.annotation();
    return Stream.of("minReturn", "maxCost", "minGain", "maxAverageCost", "maxRegret")
        .filter(element -> given.number(element) != NOTHING.number(element))
        .map(element -> new Promise(element, given.number(element)))
        .toList();
  }

  /** Whether only the compiler holds the policy to its promises. */
  public static boolean isForSamplesOnly(RuleMethod policy) {
    return policy.annotation().flag("samplesOnly");
  }

  /** The {@code @Limit}s of a policy. The runtime checks that they suit the model. */
  public static List<AnnotationValues> limitsOf(RuleMethod policy) {
    return policy.annotation().annotations("limits", Limit.class);
  }
}
