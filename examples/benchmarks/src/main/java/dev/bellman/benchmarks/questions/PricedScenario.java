package dev.bellman.benchmarks.questions;

import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;

/** A scenario in which the first measure has a price, and so is a part of the cost. */
public final class PricedScenario {
  public static final String PART = "priced";

  private PricedScenario() {}

  /** The discounted model of a family that {@link Family#grows}, at a price of 1. */
  public static Mdp<?, ?> model(Family family, int states) {
    return model((BuiltScenario<?, ?>) family.scenario(states));
  }

  private static <S, A> Mdp<S, A> model(BuiltScenario<S, A> scenario) {
    MdpBuilder<S, A> builder = scenario.dynamics().minimize();
    return scenario.hasRates()
        ? builder
            .rewardRate(scenario::cost)
            .rewardRate(PART, (s, a) -> scenario.measures(s, a)[0])
            .discountRate(scenario.discount())
            .build()
        : builder
            .reward(scenario::cost)
            .reward(PART, (s, a) -> scenario.measures(s, a)[0])
            .discount(scenario.discount())
            .build();
  }
}
