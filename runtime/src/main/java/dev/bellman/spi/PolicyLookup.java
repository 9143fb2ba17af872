package dev.bellman.spi;

import dev.bellman.CompiledPolicy;
import dev.bellman.Policy;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.Space;
import dev.bellman.impl.model.Steps;
import dev.bellman.impl.model.TablePolicies;
import java.util.List;

/** A solution's {@link Figures}, in the types of its model. It does not keep the model. */
final class PolicyLookup<S, A> implements CompiledPolicy<S, A> {
  private final Space<S> states;
  private final Space<A> actions;

  /** Made once, since a space of records makes a new one each time. */
  private final List<A> actionValues;

  /** 0 for none. */
  private final int horizon;

  private final Figures figures;
  private final String name;

  PolicyLookup(IndexedModel<S, A> mdp, Figures figures, boolean isTree) {
    this.name = isTree ? "tree" : "optimal";
    this.states = mdp.states();
    this.actions = mdp.actions();
    this.actionValues = List.copyOf(actions);
    this.horizon = mdp.criterion().horizon().orElse(0);
    this.figures = figures;
  }

  @Override
  public A action(S state) {
    return horizon == 0 ? action(0, state) : Steps.common(horizon, t -> action(t, state));
  }

  @Override
  public A action(int t, S state) {
    int action = figures.choices()[entry(t, horizon - 1, state)];
    if (action < 0) {
      throw new IllegalArgumentException(state + " is terminal, so no action is taken there");
    }
    return actionValues.get(action);
  }

  @Override
  public double value(S state) {
    return horizon == 0 ? value(0, state) : Steps.common(horizon + 1, t -> value(t, state));
  }

  @Override
  public double value(int t, S state) {
    return figures.values()[entry(t, horizon, state)];
  }

  @Override
  public double q(S state, A action) {
    return horizon == 0 ? q(0, state, action) : Steps.common(horizon, t -> q(t, state, action));
  }

  @Override
  public double q(int t, S state, A action) {
    return figures.q()[cell(t, state, action)];
  }

  @Override
  public double qErrorBound(S state, A action) {
    double bound = 0;
    for (int t = 0; t < Math.max(1, horizon); t++) {
      bound = Math.max(bound, qErrorBound(t, state, action));
    }
    return bound;
  }

  @Override
  public double qErrorBound(int t, S state, A action) {
    int cell = cell(t, state, action);
    return figures.qErrorBounds().length == 0 ? errorBound() : figures.qErrorBounds()[cell];
  }

  @Override
  public boolean contains(S state) {
    return states.find(state) >= 0;
  }

  @Override
  public boolean isTerminal(S state) {
    return figures.choices()[entry(0, 0, state)] < 0;
  }

  @Override
  public double errorBound() {
    return figures.errorBound();
  }

  @Override
  public double policyLossBound() {
    return figures.policyLossBound();
  }

  @Override
  public Policy<S, A> policy() {
    return TablePolicies.taking(name, horizon > 0, this::action);
  }

  private int entry(int t, int lastStep, S state) {
    Steps.check(t, horizon == 0 ? Integer.MAX_VALUE : lastStep);
    return (horizon == 0 ? 0 : t) * states.size() + states.require(state, "a state");
  }

  private int cell(int t, S state, A action) {
    if (figures.q().length == 0) {
      throw new UnsupportedOperationException(Figures.NO_Q);
    }
    int column = actions.find(action);
    int cell = entry(t, horizon - 1, state) * actions.size() + column;
    if (column < 0 || Double.isNaN(figures.q()[cell])) {
      throw new IllegalArgumentException(action + " is not available in " + state);
    }
    return cell;
  }
}
