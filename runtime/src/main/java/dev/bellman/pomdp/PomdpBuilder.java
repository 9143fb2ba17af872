package dev.bellman.pomdp;

import dev.bellman.Chances;
import dev.bellman.InvalidModelException;
import dev.bellman.Mdp;
import dev.bellman.impl.model.Faults;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.Space;
import dev.bellman.internal.pomdp.Sensor;
import dev.bellman.internal.pomdp.Sensor.Dependence;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Says what is seen of a model's state. {@link #build} asks the one observation rule twice, checks
 * the answers and keeps only the numbers. Terminal states are observed too. Not thread-safe.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 * @param <O> the type of observations
 */
public final class PomdpBuilder<S, A, O> {
  /** What is seen after an action. */
  @FunctionalInterface
  public interface AfterAction<S, A, O> {
    /** Adds each observation that may be made on arriving in {@code next} to {@code chances}. */
    void describe(A action, S next, Chances<O> chances);
  }

  /** What is seen of a whole transition, such as whether the state has changed. */
  @FunctionalInterface
  public interface AfterTransition<S, A, O> {
    /** Adds each observation that may be made of the transition to {@code chances}. */
    void describe(S state, A action, S next, Chances<O> chances);
  }

  /** A reward that depends on what is seen. */
  @FunctionalInterface
  public interface ObservationReward<S, A, O> {
    /** What a step pays, or costs, when it shows {@code seen}. */
    double reward(S state, A action, S next, O seen);
  }

  private final IndexedModel<S, A> mdp;
  private final Space<O> observations;
  private final List<SensorTabulator.Reward<S, A, O>> rewards = new ArrayList<>();
  private String name = "observe";
  private @Nullable AfterTransition<S, A, O> sensor;
  private Dependence dependence = Dependence.NONE;
  private @Nullable O first;

  PomdpBuilder(Mdp<S, A> hidden, List<O> observations) {
    this.mdp = IndexedModel.of(hidden);
    this.observations = Space.of("observation", observations).withoutHashes();
    if (mdp.timing() != null) {
      throw Faults.single(
          "definition",
          "a model with rates or durations can't be partially observed: give it steps of one length");
    }
    if (mdp.criterion().isAverage()) {
      throw Faults.single(
          "definition",
          "a model of the long run can't be partially observed: give it a discount or a horizon");
    }
  }

  /** Sets the one thing that is seen in each state. */
  public PomdpBuilder<S, A, O> observe(Function<? super S, ? extends O> rule) {
    return observe((state, chances) -> chances.add(rule.apply(state), 1));
  }

  /** Sets the chances of what is seen in each state. */
  public PomdpBuilder<S, A, O> observe(BiConsumer<? super S, Chances<O>> rule) {
    return observe(Dependence.NONE, (s, a, next, chances) -> rule.accept(next, chances));
  }

  /** Sets the chances of what is seen after an action, in each state that it can lead to. */
  public PomdpBuilder<S, A, O> observe(AfterAction<S, A, O> rule) {
    return observe(Dependence.ACTION, (s, a, next, chances) -> rule.describe(a, next, chances));
  }

  /** Sets the chances of what is seen of each transition that can happen. */
  public PomdpBuilder<S, A, O> observe(AfterTransition<S, A, O> rule) {
    return observe(Dependence.STATE_AND_ACTION, Objects.requireNonNull(rule));
  }

  private PomdpBuilder<S, A, O> observe(Dependence arguments, AfterTransition<S, A, O> rule) {
    if (sensor != null) {
      throw Faults.single("definition", "the observation rule is given twice; a model has one");
    }
    sensor = rule;
    dependence = arguments;
    return this;
  }

  /**
   * Adds a reward that depends on what is seen after the step. It comes on top of the hidden
   * model's, and is a cost if that model minimizes.
   */
  public PomdpBuilder<S, A, O> rewardOnObservation(ObservationReward<S, A, O> rule) {
    return rewardOnObservation("rewardOnObservation", rule);
  }

  /** The same, under the name that messages show. The name makes no part of the reward. */
  public PomdpBuilder<S, A, O> rewardOnObservation(
      String ruleName, ObservationReward<S, A, O> rule) {
    rewards.add(
        new SensorTabulator.Reward<>(
            Objects.requireNonNull(ruleName), Objects.requireNonNull(rule)));
    return this;
  }

  /** Sets the name that messages show for the observation rule. */
  public PomdpBuilder<S, A, O> named(String ruleName) {
    name = Objects.requireNonNull(ruleName);
    return this;
  }

  /** Begins every episode with the given observation, whatever its state. */
  public PomdpBuilder<S, A, O> firstObservation(O observation) {
    if (!observations.contains(observation)) {
      throw Faults.single(
          "unknown-observation",
          "the first observation, " + observation + ", is not among the model's observations");
    }
    first = observation;
    return this;
  }

  /**
   * Checks the observation rule and fills its table.
   *
   * @throws InvalidModelException with the faults found, if there are any
   */
  public Pomdp<S, A, O> build() {
    if (sensor == null) {
      throw Faults.single("definition", "the model has no observation rule");
    }
    SensorTabulator<S, A, O> tabulator =
        new SensorTabulator<>(
            mdp, observations, new SensorTabulator.Definition<>(name, dependence, sensor));
    Sensor seen = tabulator.tabulate(List.of());
    Sensor paying = rewards.isEmpty() ? seen : tabulator.tabulate(rewards);
    return new TabularPomdp<>(mdp, observations, seen, paying, first);
  }
}
