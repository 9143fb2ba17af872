package dev.bellman.benchmarks.questions;

import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import java.util.Optional;

/**
 * A scenario whose models come from the builder.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public abstract class BuiltScenario<S, A> implements Scenario<S, A> {
  /** The states, actions, start and transitions. */
  protected abstract MdpBuilder<S, A> dynamics();

  /** The cost of a step or, with rates, of a unit of time. */
  protected abstract double cost(S state, A action);

  /** The discount or, with rates, the discount rate. */
  protected abstract double discount();

  protected boolean hasRates() {
    return false;
  }

  @Override
  public Mdp<S, A> model() {
    MdpBuilder<S, A> builder = priced();
    for (int k = 0; k < MEASURES.size(); k++) {
      int which = k;
      if (hasRates()) {
        builder.measureRate(MEASURES.get(k), (s, a) -> measures(s, a)[which]);
      } else {
        builder.measure(MEASURES.get(k), (s, a) -> measures(s, a)[which]);
      }
    }
    return (hasRates() ? builder.discountRate(discount()) : builder.discount(discount())).build();
  }

  @Override
  public Optional<Mdp<S, A>> episodes() {
    return Optional.of(priced().terminal(this::isGood).discount(1).build());
  }

  private MdpBuilder<S, A> priced() {
    MdpBuilder<S, A> builder = dynamics().minimize();
    return hasRates() ? builder.rewardRate(this::cost) : builder.reward(this::cost);
  }
}
