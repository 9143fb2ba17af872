package dev.bellman.benchmarks.questions;

import dev.bellman.Mdp;
import java.util.List;
import java.util.Optional;

/**
 * A model of costs with all that the questions need: a start, three measures, a rule of thumb, and
 * states to reach and to avoid.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public interface Scenario<S, A> {
  /** The names of the measures. */
  List<String> MEASURES = List.of("first", "second", "third");

  /** The discounted model, which has no terminal state. */
  Mdp<S, A> model();

  /** The model that ends in a good state and has no discount. */
  Optional<Mdp<S, A>> episodes();

  /** The amount of each measure, for a step or, with rates, for a unit of time. */
  double[] measures(S state, A action);

  /** A rule of thumb, which uses less of the first measure than the optimum does. */
  A rule(S state);

  boolean isGood(S state);

  boolean isBad(S state);
}
