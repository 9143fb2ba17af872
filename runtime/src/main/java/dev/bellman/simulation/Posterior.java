package dev.bellman.simulation;

import dev.bellman.Mdp;
import dev.bellman.Outcome;
import dev.bellman.simulation.Support.Pair;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.random.RandomGenerator;

/**
 * Draws a model from the Dirichlet posterior. Each logged outcome of a pair, and each possible next
 * state, gets a weight from the gamma distribution whose shape is its count or its prior weight.
 */
final class Posterior<S, A> {
  /** A share below this is lost in the rounding of its row, and only makes a model stiff. */
  private static final double NEGLIGIBLE = 1e-17;

  private final Support<S, A> support;
  private final StepRewards<S, A> rewards;
  private final RandomGenerator random;

  Posterior(StepRewards<S, A> rewards, RandomGenerator random) {
    this.support = rewards.support;
    this.rewards = rewards;
    this.random = Objects.requireNonNull(random, "random");
  }

  Mdp<S, A> draw(double discount) {
    // The builder asks a rule more than once, so all is drawn beforehand.
    Map<StateAction<S, A>, List<Outcome<S>>> rows = new HashMap<>();
    for (Pair<S, A> pair : support.allPairs()) {
      // A solver would seize on an untried action whose reward was made up.
      if (pair.count > 0 || rewards.areDeclared() || support.isNeverLeft(pair.state)) {
        rows.put(new StateAction<>(pair.state, pair.action), weights(pair));
      }
    }
    Map<S, Double> finalValues = new HashMap<>();
    support.pairs.keySet().forEach(state -> finalValues.put(state, finalValue(state)));
    return support
        .builder(discount, s -> finalValues.getOrDefault(s, 0.0))
        .available((s, a) -> rows.containsKey(new StateAction<>(s, a)))
        .transition(
            (s, a, next) -> {
              for (Outcome<S> outcome : rows.getOrDefault(new StateAction<>(s, a), List.of())) {
                next.to(outcome.next(), outcome.probability(), outcome.reward());
              }
              next.normalize();
            })
        .build();
  }

  private List<Outcome<S>> weights(Pair<S, A> pair) {
    List<Outcome<S>> row = new ArrayList<>();
    for (Outcome<S> seen : pair.law) {
      row.add(new Outcome<>(seen.next(), gamma((double) pair.countOf(seen)), seen.reward()));
    }
    for (S next : pair.possible) {
      Interval paid = rewards.isUnknown(pair, next) ? rewards.logged : rewards.of(pair, next);
      row.add(new Outcome<>(next, gamma(pair.priorWeight()), uniform(paid)));
    }
    double total = row.stream().mapToDouble(Outcome::probability).sum();
    row.removeIf(outcome -> outcome.probability() < NEGLIGIBLE * total);
    return row;
  }

  private double finalValue(S state) {
    StateCounts<S, A> here = support.countsOf(state);
    boolean unseen = here.horizons == 0 && !support.pairsOf(state).isEmpty();
    return unseen && support.counts.horizon.isPresent()
        ? uniform(support.counts.finalValues)
        : here.meanFinalValue;
  }

  private double uniform(Interval range) {
    return range.low() + random.nextDouble() * range.width();
  }

  /** Marsaglia and Tsang's method: a cubed normal number, accepted by its density. */
  private double gamma(double shape) {
    if (shape < 1) {
      return gamma(shape + 1) * StrictMath.pow(1 - random.nextDouble(), 1 / shape);
    }
    double d = shape - 1.0 / 3;
    while (true) {
      double normal = random.nextGaussian();
      double root = 1 + normal / Math.sqrt(9 * d);
      double cube = root * root * root;
      if (cube > 0
          && StrictMath.log(random.nextDouble())
              < normal * normal / 2 + d * (1 - cube + StrictMath.log(cube))) {
        return d * cube;
      }
    }
  }
}
