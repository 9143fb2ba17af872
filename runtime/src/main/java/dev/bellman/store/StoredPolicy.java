package dev.bellman.store;

import dev.bellman.Chances;
import dev.bellman.Policy;
import dev.bellman.impl.model.PolicyDomain;
import dev.bellman.impl.model.Steps;
import dev.bellman.impl.model.TablePolicies;
import dev.bellman.impl.text.Digits;
import java.util.OptionalInt;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A policy from a file, for a service that builds no model. Deciding allocates nothing. Immutable
 * and thread-safe.
 *
 * <p>Its values and bounds are the file's word: they were proved for the model that was solved, and
 * {@link PolicyFile#read} proves them for today's.
 *
 * <p>A query without {@code t} throws {@link IllegalStateException} where its answer depends on the
 * step. A state that is unknown or terminal has no action, and gives {@link
 * IllegalArgumentException}, unless the policy was loaded with a fallback.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class StoredPolicy<S, A> {
  private final Keys<S> states;
  private final Keys<A> actions;
  private final Decisions decisions;
  private final @Nullable Function<? super S, ? extends A> fallback;
  private final double[] values;
  private final String name;
  private final int horizon;
  private final double errorBound;
  private final double lossBound;

  StoredPolicy(
      Contents stored,
      Keys<S> states,
      Keys<A> actions,
      @Nullable Function<? super S, ? extends A> fallback) {
    this.fallback = fallback;
    this.states = states;
    this.actions = actions;
    decisions = new Decisions(stored);
    values = stored.values;
    name = stored.name;
    horizon = stored.horizon;
    errorBound = stored.errorBound;
    lossBound = stored.lossBound;
  }

  /**
   * The action to take.
   *
   * @throws IllegalStateException if the policy draws its action there: call {@link #draw}
   */
  public A action(S state) {
    return action(anyStep(state), state);
  }

  /** The action to take at step {@code t}. */
  public A action(int t, S state) {
    if (fallback != null && !decides(t, state)) {
      return fallback.apply(state);
    }
    int s = deciding(t, state);
    int first = decisions.first(t, s);
    if (decisions.end(t, s) > first + 1) {
      throw new IllegalStateException(name + " draws its action in " + state + ": call draw");
    }
    return actions.value(decisions.action(first));
  }

  /** Draws an action, given a random number from 0 up to 1, such as {@code random.nextDouble()}. */
  public A draw(S state, double uniform) {
    return draw(anyStep(state), state, uniform);
  }

  /** Draws an action for step {@code t}. */
  public A draw(int t, S state, double uniform) {
    if (!(uniform >= 0 && uniform < 1)) {
      throw new IllegalArgumentException(
          "the random number must be from 0 up to 1, but is " + uniform);
    }
    if (fallback != null && !decides(t, state)) {
      return fallback.apply(state);
    }
    int s = deciding(t, state);
    int k = decisions.first(t, s);
    int last = decisions.end(t, s) - 1;
    for (double left = uniform; k < last && left >= decisions.chance(k); k++) {
      left -= decisions.chance(k);
    }
    return actions.value(decisions.action(k));
  }

  /** Whether the file has an action for the state, and the program still has that action. */
  public boolean decides(S state) {
    return decides(anyStep(state), state);
  }

  /** The same at step {@code t}. */
  public boolean decides(int t, S state) {
    checkStep(t);
    int s = states.position(state);
    if (s < 0 || decisions.isTerminal(s)) {
      return false;
    }
    for (int k = decisions.first(t, s), end = decisions.end(t, s); k < end; k++) {
      if (actions.inProgram(decisions.action(k)) < 0) {
        return false;
      }
    }
    return true;
  }

  /** Whether the state ends the episode. */
  public boolean isTerminal(S state) {
    return decisions.isTerminal(states.find(state));
  }

  /** The value of a state from step 0, or its gain if the policy is for the long run. */
  public double value(S state) {
    return values[states.find(state)];
  }

  /** The bound on the error of every {@link #value}. */
  public double errorBound() {
    return errorBound;
  }

  /** The most that the policy loses against the optimum; infinite if it was only evaluated. */
  public double policyLossBound() {
    return lossBound;
  }

  /** The number of steps, if it is limited. */
  public OptionalInt horizon() {
    return horizon > 0 ? OptionalInt.of(horizon) : OptionalInt.empty();
  }

  /** The same decisions as a policy, for evaluation or simulation on any model. */
  public Policy<S, A> policy() {
    Policy<S, A> policy =
        decisions.areCertain()
            ? TablePolicies.taking(name, horizon > 0, this::action)
            : TablePolicies.drawing(name, horizon > 0, this::describe);
    Iterable<S> known = () -> states.values.stream().filter(state -> decides(0, state)).iterator();
    return policy.showing(new PolicyDomain<>(known, Math.max(1, horizon)));
  }

  @Override
  public String toString() {
    return name
        + ", stored for "
        + Digits.count(values.length, "state")
        + (horizon > 0 ? " and " + Digits.count(horizon, "step") : "");
  }

  private void describe(int t, S state, Chances<A> chances) {
    if (fallback != null && !decides(t, state)) {
      chances.add(fallback.apply(state), 1);
      return;
    }
    int s = deciding(t, state);
    for (int k = decisions.first(t, s), end = decisions.end(t, s); k < end; k++) {
      chances.add(actions.value(decisions.action(k)), decisions.chance(k));
    }
  }

  private int anyStep(S state) {
    int s = horizon > 0 ? states.position(state) : -1;
    if (s >= 0 && !decisions.isSteady(s)) {
      throw new IllegalStateException(
          "the action in " + state + " depends on the step: pass t as the first argument");
    }
    return 0;
  }

  private void checkStep(int t) {
    Steps.check(t, horizon > 0 ? horizon - 1 : Integer.MAX_VALUE);
  }

  private int deciding(int t, S state) {
    checkStep(t);
    int s = states.find(state);
    if (decisions.isTerminal(s)) {
      throw TablePolicies.noAction(state);
    }
    return s;
  }
}
