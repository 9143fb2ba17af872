package dev.bellman;

import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Describes a Markov chain with rewards: an {@link MdpBuilder} whose rules take no action. The
 * result is a model with one policy, so {@link Mdp#solve} gives the chain's values.
 *
 * @param <S> the type of states
 */
public final class ChainBuilder<S> {
  private final MdpBuilder<S, NoAction> builder;

  ChainBuilder(MdpBuilder<S, NoAction> builder) {
    this.builder = builder;
  }

  /** Sets the discount, from 0 to 1. Required, unless there is a horizon or a discount rate. */
  public ChainBuilder<S> discount(double discount) {
    builder.discount(discount);
    return this;
  }

  /** Makes what is paid at time t count e^(−rate t), in a chain with rates or durations. */
  public ChainBuilder<S> discountRate(double rate) {
    builder.discountRate(rate);
    return this;
  }

  /** Ends every episode after so many steps. */
  public ChainBuilder<S> horizon(int steps) {
    builder.horizon(steps);
    return this;
  }

  /** Sets how many reachable states may be found before the search gives up. */
  public ChainBuilder<S> maxReachableStates(int limit) {
    builder.maxReachableStates(limit);
    return this;
  }

  /** Always starts in the given state. */
  public ChainBuilder<S> initial(S state) {
    builder.initial(state);
    return this;
  }

  /** Draws the first state from the given chances. */
  public ChainBuilder<S> initialChances(Consumer<Chances<S>> rule) {
    builder.initialChances(rule);
    return this;
  }

  /** Marks states that end the episode and are worth 0. */
  public ChainBuilder<S> terminal(Predicate<? super S> rule) {
    builder.terminal(rule);
    return this;
  }

  /** Sets the outcomes of a step from each state. */
  public ChainBuilder<S> transition(BiConsumer<? super S, Outcomes<S>> rule) {
    builder.transition((s, a, next) -> rule.accept(s, next));
    return this;
  }

  /** Gives, in place of a transition, the rates of the events that can happen in each state. */
  public ChainBuilder<S> rates(BiConsumer<? super S, Outcomes<S>> rule) {
    builder.rates((s, a, next) -> rule.accept(s, next));
    return this;
  }

  /** Sets the fixed, positive time that the step from each state takes. */
  public ChainBuilder<S> duration(ToDoubleFunction<? super S> rule) {
    builder.duration((s, a) -> rule.applyAsDouble(s));
    return this;
  }

  /** Adds a reward for each step that leaves a state. */
  public ChainBuilder<S> reward(ToDoubleFunction<? super S> rule) {
    builder.reward(rule);
    return this;
  }

  /** Adds a reward that depends on a state and the next. */
  public ChainBuilder<S> rewardOnArrival(ToDoubleBiFunction<? super S, ? super S> rule) {
    builder.rewardOnArrival((s, a, next) -> rule.applyAsDouble(s, next));
    return this;
  }

  /** Adds a reward for each unit of time in a state. */
  public ChainBuilder<S> rewardRate(ToDoubleFunction<? super S> rule) {
    builder.rewardRate(rule);
    return this;
  }

  /** Adds to a named part of the reward an amount for each step that leaves a state. */
  public ChainBuilder<S> reward(String part, ToDoubleFunction<? super S> rule) {
    builder.reward(part, rule);
    return this;
  }

  /** Adds to a named part of the reward an amount that depends on a state and the next. */
  public ChainBuilder<S> rewardOnArrival(
      String part, ToDoubleBiFunction<? super S, ? super S> rule) {
    builder.rewardOnArrival(part, (s, a, next) -> rule.applyAsDouble(s, next));
    return this;
  }

  /** Adds to a named part of the reward an amount for each unit of time in a state. */
  public ChainBuilder<S> rewardRate(String part, ToDoubleFunction<? super S> rule) {
    builder.rewardRate(part, rule);
    return this;
  }

  /** Adds to a measure an amount for each step that leaves a state. */
  public ChainBuilder<S> measure(String name, ToDoubleFunction<? super S> rule) {
    builder.measure(name, rule);
    return this;
  }

  /** Adds to a measure an amount that depends on a state and the next. */
  public ChainBuilder<S> measureOnArrival(
      String name, ToDoubleBiFunction<? super S, ? super S> rule) {
    builder.measureOnArrival(name, (s, a, next) -> rule.applyAsDouble(s, next));
    return this;
  }

  /** Adds to a measure an amount for each unit of time in a state. */
  public ChainBuilder<S> measureRate(String name, ToDoubleFunction<? super S> rule) {
    builder.measureRate(name, rule);
    return this;
  }

  /** Sets what a non-terminal state is worth when the horizon arrives. */
  public ChainBuilder<S> finalValue(ToDoubleFunction<? super S> rule) {
    builder.finalValue(rule);
    return this;
  }

  /** Places the states on a map, which reports then draw. */
  public ChainBuilder<S> grid(Grid<S> grid) {
    builder.grid(grid);
    return this;
  }

  /** Names a coordinate of the states; see {@link MdpBuilder#feature}. */
  public ChainBuilder<S> feature(
      String name, Function<? super S, ? extends @Nullable Object> rule) {
    builder.feature(name, rule);
    return this;
  }

  /** Names the unit of rewards and that of time; see {@link MdpBuilder#units}. */
  public ChainBuilder<S> units(String amount, String time) {
    builder.units(amount, time);
    return this;
  }

  /**
   * Checks the chain and fills its tables.
   *
   * @throws InvalidModelException with the faults found, if the chain breaks a rule
   */
  public Mdp<S, NoAction> build() {
    return builder.build();
  }

  /** The same for questions about the long run, which need no discount. */
  public LongRun<S, NoAction> buildLongRun() {
    return builder.buildLongRun();
  }
}
