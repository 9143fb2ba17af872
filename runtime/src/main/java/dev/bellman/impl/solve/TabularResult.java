package dev.bellman.impl.solve;

import dev.bellman.Evaluation;
import dev.bellman.Mdp;
import dev.bellman.Policy;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.Steps;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** What the results of all criteria share: the queries by state and action, over numbered ones. */
public abstract class TabularResult<S, A> implements Evaluation<S, A> {
  final IndexedModel<S, A> mdp;
  private final Policy<S, A> policy;

  TabularResult(IndexedModel<S, A> mdp, Policy<S, A> policy) {
    this.mdp = mdp;
    this.policy = policy;
  }

  /** The values at a step by state, signed as the tables are. Nobody may write to them. */
  public abstract double[] values(int t);

  /** Q of a pair of state s, signed as the tables are. */
  abstract double pairValue(int t, int s, int pair);

  /** A proved bound on the error of {@link #pairValue}. */
  abstract double pairBound(int t, int pair);

  /** What arriving in a state is worth, as a guess or an operator takes it. */
  double worth(S state) {
    return value(0, state);
  }

  @Override
  public Mdp<S, A> model() {
    return TabularMdp.of(mdp);
  }

  @Override
  public Policy<S, A> policy() {
    return policy;
  }

  @Override
  public double value(S state) {
    return !mdp.criterion().hasHorizon()
        ? value(0, state)
        : Steps.common(mdp.criterion().lastStep() + 1, t -> value(t, state));
  }

  @Override
  public double value(int t, S state) {
    return mdp.signed(values(t)[mdp.indexOf(state)]);
  }

  @Override
  public double q(S state, A action) {
    return !mdp.criterion().hasHorizon()
        ? q(0, state, action)
        : Steps.common(mdp.criterion().lastStep(), t -> q(t, state, action));
  }

  @Override
  public double q(int t, S state, A action) {
    int s = mdp.indexOf(state);
    return mdp.signed(pairValue(t, s, mdp.pairAt(mdp.checkStep(t), s, action)));
  }

  @Override
  public double advantage(S state, A action) {
    return !mdp.criterion().hasHorizon()
        ? advantage(0, state, action)
        : Steps.common(mdp.criterion().lastStep(), t -> advantage(t, state, action));
  }

  @Override
  public double advantage(int t, S state, A action) {
    double q = q(t, state, action);
    // Equal infinities differ by nothing.
    return q == value(t, state) ? 0 : q - value(t, state);
  }

  @Override
  public double expectedReturn() {
    return mdp.signed(mdp.start().required().mean(values(0)));
  }

  @Override
  public double qErrorBound(S state, A action) {
    double bound = 0;
    for (int t = 0; t < mdp.steps().distinct(); t++) {
      bound = Math.max(bound, qErrorBound(t, state, action));
    }
    return bound;
  }

  @Override
  public double qErrorBound(int t, S state, A action) {
    return Math.max(errorBound(), pairBound(t, mdp.pairOf(mdp.checkStep(t), state, action)));
  }

  @Override
  public Map<String, Double> valueParts(S state) {
    return byPart(part -> part.value(state));
  }

  @Override
  public Map<String, Double> valueParts(int t, S state) {
    return byPart(part -> part.value(t, state));
  }

  @Override
  public Map<String, Double> qParts(S state, A action) {
    return byPart(part -> part.q(state, action));
  }

  @Override
  public Map<String, Double> qParts(int t, S state, A action) {
    return byPart(part -> part.q(t, state, action));
  }

  private Map<String, Double> byPart(ToDoubleFunction<Evaluation<S, A>> query) {
    if (mdp.partNames().isEmpty()) {
      throw new IllegalStateException("the reward has no parts: name them with reward(name, rule)");
    }
    Map<String, Double> parts = new LinkedHashMap<>();
    for (String name : mdp.partNames()) {
      parts.put(name, query.applyAsDouble(measure(name)));
    }
    return Collections.unmodifiableMap(parts);
  }
}
