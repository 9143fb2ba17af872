package dev.bellman.processor.read;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.bellman.processor.source.Invocation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How source reads a feature from a state.
 *
 * @param path what leads from the state to the value; empty for the state itself
 * @param cases if the value is of a sealed type, its cases, of which the feature names one
 */
public record StateFeature(String name, Origin origin, List<Step> path, List<ClassName> cases) {
  /** What makes it a feature. */
  public enum Origin {
    /** The state is a plain value, which the runtime takes as a feature by itself. */
    PLAIN_STATE,
    /** A component, or the case of a sealed type. */
    COMPONENT,
    /** A {@code @Feature} of a type that states are made of. */
    STATE_METHOD,
    /** A {@code @Feature} of the model. */
    MODEL_METHOD
  }

  /**
   * One step of a path.
   *
   * @param call null for a cast to one case of a sealed type
   * @param type what the step leads to
   */
  public record Step(@Nullable Invocation call, TypeName type) {}

  /** Whether it is a method that the user marked. */
  public boolean isDeclared() {
    return origin == Origin.STATE_METHOD || origin == Origin.MODEL_METHOD;
  }

  /** The feature's value for one of its cases. */
  public String nameOf(ClassName of) {
    return nameAmong(cases, of);
  }

  public static String nameAmong(List<ClassName> cases, ClassName of) {
    long namesakes = cases.stream().filter(c -> c.simpleName().equals(of.simpleName())).count();
    return namesakes > 1 ? of.canonicalName() : of.simpleName();
  }
}
