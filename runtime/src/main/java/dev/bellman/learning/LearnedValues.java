package dev.bellman.learning;

import static java.util.stream.Collectors.toList;

import dev.bellman.ValueFunction;
import dev.bellman.impl.solve.EstimateNote;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Labels;
import java.util.Arrays;
import java.util.List;

/**
 * Values that were estimated from experience, with no bound on their error. A state that was never
 * met has the initial value. Immutable.
 *
 * @param <S> the type of states
 */
public sealed class LearnedValues<S> implements ValueFunction<S> permits LearnedPolicy {
  private final String name;
  private final Estimates<S, ?> table;
  private final double[] returns;

  LearnedValues(String name, Estimates<S, ?> table, double[] returns) {
    this.name = name;
    this.table = table;
    this.returns = returns;
  }

  /** The name of the learner, such as "SARSA". */
  public String name() {
    return name;
  }

  /** The estimate of a state's value, or of its cost; for a learned policy, of its best action. */
  @Override
  public double value(S state) {
    return value(table.anyStep(), state);
  }

  /** The estimate at step {@code t}, at which an action is still to be taken. */
  public double value(int t, S state) {
    return table.value(t, state);
  }

  /** The discounted return of each episode as it was played, exploration included. */
  public List<Double> returns() {
    return List.copyOf(Arrays.stream(returns).boxed().collect(toList()));
  }

  /** The first states met, with their estimates. */
  @Override
  public String toString() {
    List<S> states = table.states();
    return name
        + " after "
        + Digits.count(returns.length, "episode")
        + (table.byStep ? ", estimates at t = 0: " : ", estimates: ")
        + Labels.firstFew(states.size(), i -> describe(states.get(i)))
        + EstimateNote.after(table.model);
  }

  String describe(S state) {
    return Labels.readable(state) + " " + Digits.brief(value(0, state), 4);
  }

  double meanReturn(int from, int to) {
    return Arrays.stream(returns, from, to).sum() / (to - from);
  }
}
