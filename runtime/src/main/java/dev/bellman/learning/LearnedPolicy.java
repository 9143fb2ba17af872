package dev.bellman.learning;

import dev.bellman.Evaluation;
import dev.bellman.Mdp;
import dev.bellman.Policy;
import dev.bellman.QFunction;
import dev.bellman.Solution;
import dev.bellman.UndefinedValueException;
import dev.bellman.analysis.Enclosure;
import dev.bellman.impl.model.TablePolicies;
import dev.bellman.impl.text.Labels;
import dev.bellman.internal.numeric.Rounding;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Action values that were estimated from experience, and the policy that is greedy for them. In a
 * state that was never met, it takes the first action. Immutable.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class LearnedPolicy<S, A> extends LearnedValues<S> implements QFunction<S, A> {
  private final Estimates<S, A> table;

  /** The greedy actions after so many episodes. */
  private final Map<Integer, int[]> checkpoints;

  LearnedPolicy(
      String name, Estimates<S, A> table, double[] returns, Map<Integer, int[]> checkpoints) {
    super(name, table, returns);
    this.table = table;
    this.checkpoints = checkpoints;
  }

  /** The action with the best estimate; of several, the first. */
  public A action(S state) {
    return action(table.anyStep(), state);
  }

  /** The same at step {@code t}. */
  public A action(int t, S state) {
    return choose(t, state, ActionValues::greedy);
  }

  /** The estimate of an action's value, or of its cost. */
  @Override
  public double q(S state, A action) {
    return q(table.anyStep(), state, action);
  }

  /** The same at step {@code t}. */
  public double q(int t, S state, A action) {
    ActionValues<A> values = table.read(t, state);
    int position = values.actions.indexOf(action);
    if (position < 0) {
      throw new IllegalArgumentException(action + " is not available in " + state);
    }
    return table.sign * values.q[position] + 0.0;
  }

  /** The policy that takes {@link #action}, and never explores. */
  public Policy<S, A> policy() {
    return policy(ActionValues::greedy).showing(table.states());
  }

  /**
   * What {@link #policy} loses against the optimum from the start of a model, between proved
   * bounds. Both are infinite if the policy goes on for ever where its return has no limit.
   */
  public Enclosure regret(Mdp<S, A> mdp) {
    Solution<S, A> best = mdp.solve();
    Evaluation<S, A> own = evaluate(mdp, policy());
    if (own == null) {
      return new Enclosure(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);
    }
    double loss = (mdp.minimizes() ? -1 : 1) * (best.expectedReturn() - own.expectedReturn());
    // The last term covers the rounding of the difference, and of adding the error to it.
    double error = Rounding.up(best.errorBound() + own.errorBound() + 2 * Math.ulp(loss));
    return new Enclosure(Math.max(0, loss - error), loss + error);
  }

  /** How the learner approached a model's optimum. It solves once, and evaluates up to 50 times. */
  public LearningCurve curve(Mdp<S, A> mdp) {
    double optimum = mdp.solve().expectedReturn();
    double worst = mdp.minimizes() ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
    List<LearningCurve.Point> points = new ArrayList<>();
    int before = 0;
    for (Map.Entry<Integer, int[]> checkpoint : checkpoints.entrySet()) {
      int played = checkpoint.getKey();
      int[] greedy = checkpoint.getValue();
      Evaluation<S, A> then =
          evaluate(mdp, policy(here -> here.index < greedy.length ? greedy[here.index] : 0));
      points.add(
          new LearningCurve.Point(
              played, meanReturn(before, played), then == null ? worst : then.expectedReturn()));
      before = played;
    }
    return new LearningCurve(name(), mdp.minimizes(), optimum, points);
  }

  @Override
  String describe(S state) {
    return super.describe(state) + " by " + Labels.readable(action(0, state));
  }

  /** Null if the policy has no finite value from the start. */
  private @Nullable Evaluation<S, A> evaluate(Mdp<S, A> mdp, Policy<S, A> policy) {
    try {
      Evaluation<S, A> values = mdp.evaluate(policy);
      return Double.isFinite(values.expectedReturn()) ? values : null;
    } catch (UndefinedValueException endless) {
      return null;
    }
  }

  private Policy<S, A> policy(ToIntFunction<ActionValues<A>> choice) {
    return TablePolicies.taking(name(), table.byStep, (t, state) -> choose(t, state, choice));
  }

  private A choose(int t, S state, ToIntFunction<ActionValues<A>> choice) {
    ActionValues<A> values = table.read(t, state);
    if (values.actions.isEmpty()) {
      throw TablePolicies.noAction(state);
    }
    return values.actions.get(choice.applyAsInt(values));
  }
}
