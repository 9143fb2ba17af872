package dev.bellman.processor.read;

import com.palantir.javapoet.TypeName;
import java.util.List;

/**
 * All that it takes to run a model and to write what the run found. It holds none of a compiler's
 * declarations, so one compiler can hand it to the next.
 *
 * @param qualifiedName the canonical name of the model's class
 * @param states how a state is made of its parts, which may allow more values than the model has
 * @param features those that an evaluator can read for itself, if it is a tree
 * @param samples the methods that give instances; empty for a static model
 * @param mustPay whether only its outcomes could give its actions a purpose
 */
public record ModelOutline(
    String packageName,
    String name,
    String qualifiedName,
    boolean isPublic,
    Settings settings,
    TypeName stateType,
    Domain.OfType states,
    TypeName actionType,
    Domain.OfType actions,
    List<StateFeature> features,
    boolean needsInstance,
    List<String> samples,
    boolean mustPay) {

  /** Whether the model is a Markov chain, which has no actions. */
  public boolean isChain() {
    return actionType.equals(Values.NO_ACTION.type().boxed());
  }

  /** The simple name of the class that builds the model. */
  public String generatedName() {
    return name + "Mdp";
  }

  public String qualifiedGeneratedName() {
    return packageName.isEmpty() ? generatedName() : packageName + "." + generatedName();
  }

  /** The simple name of the class that holds the compiled policy. */
  public String evaluatorName() {
    return name + "Evaluator";
  }
}
