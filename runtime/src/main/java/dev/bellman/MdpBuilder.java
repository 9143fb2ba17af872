package dev.bellman;

import static dev.bellman.impl.build.Payment.When.ACTING;
import static dev.bellman.impl.build.Payment.When.ARRIVING;
import static dev.bellman.impl.build.Payment.When.LEAVING;
import static dev.bellman.impl.build.Payment.When.OVER_TIME;
import static dev.bellman.impl.model.Account.UNNAMED;

import dev.bellman.impl.build.ModelDefinition;
import dev.bellman.impl.build.Payment;
import dev.bellman.impl.model.Account;
import dev.bellman.impl.model.Criterion;
import dev.bellman.impl.model.FeatureRule;
import dev.bellman.impl.model.Rule;
import dev.bellman.impl.model.Units;
import dev.bellman.impl.solve.TabularLongRun;
import dev.bellman.impl.solve.TabularMdp;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Describes a model in code. {@link #build} asks every rule twice, on the calling thread, checks
 * the answers and keeps only the numbers. Methods that end in {@code At} take the step t first and
 * need a horizon. Not thread-safe.
 *
 * <pre>{@code
 * Mdp<Wear, Job> machine =
 *     Mdp.builder(List.of(Wear.values()), List.of(Job.values()))
 *         .transition((wear, job, next) -> {
 *           if (job == Job.SERVICE) {
 *             next.to(Wear.NEW, 1);
 *           } else {
 *             next.to(wear, 0.8);
 *             next.to(wear.worse(), 0.2);
 *           }
 *         })
 *         .reward((wear, job) -> job == Job.SERVICE ? -5 : wear.output())
 *         .discount(0.95)
 *         .build();
 * }</pre>
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class MdpBuilder<S, A> {
  private final ModelDefinition<S, A> definition;
  private @Nullable String nextName;

  MdpBuilder(ModelDefinition<S, A> definition) {
    this.definition = definition;
  }

  /**
   * Sets the discount, from 0 to 1. {@link #build} needs it, unless there is a discount rate, or a
   * horizon: then it defaults to 1.
   */
  public MdpBuilder<S, A> discount(double discount) {
    definition.discount = Criterion.checkDiscount(discount);
    return this;
  }

  /**
   * Makes what is paid at time t count e^(−rate t), in a model with {@link #rates} or a {@link
   * #duration}. It takes the place of the discount; with 0, everything counts in full.
   */
  public MdpBuilder<S, A> discountRate(double rate) {
    definition.discountRate = Criterion.atRate(rate);
    return this;
  }

  /** Ends every episode after so many steps. */
  public MdpBuilder<S, A> horizon(int steps) {
    definition.horizon = Criterion.checkHorizon(steps);
    return this;
  }

  /** Reads every reward as a cost, to be made as small as possible. */
  public MdpBuilder<S, A> minimize() {
    definition.minimize = true;
    return this;
  }

  /** Keeps only the states that can be reached from the initial ones. */
  public MdpBuilder<S, A> reachableOnly() {
    definition.reachableOnly = true;
    return this;
  }

  /** Sets how many reachable states may be found before the search gives up; 5,000,000 if unset. */
  public MdpBuilder<S, A> maxReachableStates(int limit) {
    definition.maxReachableStates = limit;
    return this;
  }

  /** Makes it a fault to reach a state that fails the test. Only for reachable states. */
  public MdpBuilder<S, A> within(Predicate<? super S> allowed) {
    definition.within(allowed);
    return this;
  }

  /**
   * Sets what messages and {@link ModelFault#rule} call the next rule that is added. To name a part
   * of the reward, pass the name to {@code reward} instead.
   */
  public MdpBuilder<S, A> named(String ruleName) {
    nextName = ruleName;
    return this;
  }

  /** Always starts in the given state. */
  public MdpBuilder<S, A> initial(S state) {
    return initialChances(chances -> chances.add(state, 1));
  }

  /** Draws the first state from the given chances. */
  public MdpBuilder<S, A> initialChances(Consumer<Chances<S>> rule) {
    definition.initial(name("initial"), rule);
    return this;
  }

  /** Marks states that end the episode and are worth 0. Several calls each add their states. */
  public MdpBuilder<S, A> terminal(Predicate<? super S> rule) {
    definition.terminal(name("terminal"), (t, s, a, next) -> rule.test(s) ? 1 : 0);
    return this;
  }

  /**
   * Lets each state list its own actions, in place of any earlier such rule. If the model was
   * started with a list of actions, they must come from that list.
   */
  public MdpBuilder<S, A> actions(Function<? super S, ? extends List<? extends A>> rule) {
    definition.actionsByState(name("actions"), rule);
    return this;
  }

  /** Limits the actions of each state. With several calls, an action must pass all. */
  public MdpBuilder<S, A> available(BiPredicate<? super S, ? super A> rule) {
    definition.available(name("available"), false, (t, s, a, next) -> rule.test(s, a) ? 1 : 0);
    return this;
  }

  /** Limits the actions of each step and state. */
  public MdpBuilder<S, A> availableAt(Rules.TimedAvailability<S, A> rule) {
    definition.available(
        name("availableAt"), true, (t, s, a, next) -> rule.allows(t, s, a) ? 1 : 0);
    return this;
  }

  /** Sets the outcomes of each action. A model has one transition rule. */
  public MdpBuilder<S, A> transition(Rules.Transition<S, A> rule) {
    definition.transition(name("transition"), false, new ModelDefinition.Untimed<>(rule));
    return this;
  }

  /** Sets the one state that each action leads to. */
  public MdpBuilder<S, A> transition(BiFunction<? super S, ? super A, ? extends S> rule) {
    definition.transition(
        name("transition"), false, (t, s, a, next) -> next.to(rule.apply(s, a), 1));
    return this;
  }

  /** Sets the outcomes of each action at each step. */
  public MdpBuilder<S, A> transitionAt(Rules.TimedTransition<S, A> rule) {
    definition.transition(name("transitionAt"), true, rule);
    return this;
  }

  /** Sets the one state that each action leads to at each step. */
  public MdpBuilder<S, A> transitionAt(Rules.TimedMove<S, A> rule) {
    return transitionAt((t, s, a, next) -> next.to(rule.next(t, s, a), 1));
  }

  /**
   * Describes a model in continuous time, in place of a transition: {@code next.to(state, rate)}
   * adds an event. A step lasts until the first event, which may lead back to the same state.
   */
  public MdpBuilder<S, A> rates(Rules.Transition<S, A> rule) {
    definition.rates(name("rates"), new ModelDefinition.Untimed<>(rule));
    return this;
  }

  /**
   * Sets the fixed, positive time that each step takes. A reward for a state or an action is then
   * paid as the step begins, and that of an outcome or an arrival as it ends.
   */
  public MdpBuilder<S, A> duration(ToDoubleBiFunction<? super S, ? super A> rule) {
    definition.duration(name("duration"), (t, s, a, next) -> rule.applyAsDouble(s, a));
    return this;
  }

  /** Adds a reward for taking an action. All rewards add up. */
  public MdpBuilder<S, A> reward(ToDoubleBiFunction<? super S, ? super A> rule) {
    return pay(UNNAMED, ACTING, "reward", (t, s, a, next) -> rule.applyAsDouble(s, a));
  }

  /** Adds a reward for each step that leaves a state. No step leaves a terminal state. */
  public MdpBuilder<S, A> reward(ToDoubleFunction<? super S> rule) {
    return pay(UNNAMED, LEAVING, "reward", (t, s, a, next) -> rule.applyAsDouble(s));
  }

  /** Adds a reward that depends on the next state. */
  public MdpBuilder<S, A> rewardOnArrival(Rules.ArrivalReward<S, A> rule) {
    return pay(UNNAMED, ARRIVING, "rewardOnArrival", (t, s, a, next) -> rule.pay(s, a, next));
  }

  /** Adds a reward for each unit of time under an action. */
  public MdpBuilder<S, A> rewardRate(ToDoubleBiFunction<? super S, ? super A> rule) {
    return pay(UNNAMED, OVER_TIME, "rewardRate", (t, s, a, next) -> rule.applyAsDouble(s, a));
  }

  /** Adds a reward for each unit of time in a state. */
  public MdpBuilder<S, A> rewardRate(ToDoubleFunction<? super S> rule) {
    return pay(UNNAMED, OVER_TIME, "rewardRate", (t, s, a, next) -> rule.applyAsDouble(s));
  }

  /** Adds a reward for taking an action at a step. */
  public MdpBuilder<S, A> rewardAt(Rules.TimedReward<S, A> rule) {
    return pay(UNNAMED, ACTING, "rewardAt", (t, s, a, next) -> rule.pay(t, s, a));
  }

  /** Adds a reward for leaving a state at a step. */
  public MdpBuilder<S, A> rewardAt(Rules.TimedStateReward<S> rule) {
    return pay(UNNAMED, LEAVING, "rewardAt", (t, s, a, next) -> rule.pay(t, s));
  }

  /** Adds a reward that depends on the step and the next state. */
  public MdpBuilder<S, A> rewardOnArrivalAt(Rules.TimedArrivalReward<S, A> rule) {
    return pay(UNNAMED, ARRIVING, "rewardOnArrivalAt", rule::pay);
  }

  /**
   * Adds to a named part of the reward an amount for taking an action. See {@link
   * Evaluation#measure}.
   */
  public MdpBuilder<S, A> reward(String part, ToDoubleBiFunction<? super S, ? super A> rule) {
    return pay(Account.part(part), ACTING, "reward", (t, s, a, next) -> rule.applyAsDouble(s, a));
  }

  /** Adds to a named part of the reward an amount for each step that leaves a state. */
  public MdpBuilder<S, A> reward(String part, ToDoubleFunction<? super S> rule) {
    return pay(Account.part(part), LEAVING, "reward", (t, s, a, next) -> rule.applyAsDouble(s));
  }

  /** Adds to a named part of the reward an amount that depends on the next state. */
  public MdpBuilder<S, A> rewardOnArrival(String part, Rules.ArrivalReward<S, A> rule) {
    return pay(
        Account.part(part), ARRIVING, "rewardOnArrival", (t, s, a, next) -> rule.pay(s, a, next));
  }

  /** Adds to a named part of the reward an amount for each unit of time under an action. */
  public MdpBuilder<S, A> rewardRate(String part, ToDoubleBiFunction<? super S, ? super A> rule) {
    return pay(
        Account.part(part), OVER_TIME, "rewardRate", (t, s, a, next) -> rule.applyAsDouble(s, a));
  }

  /** Adds to a named part of the reward an amount for each unit of time in a state. */
  public MdpBuilder<S, A> rewardRate(String part, ToDoubleFunction<? super S> rule) {
    return pay(
        Account.part(part), OVER_TIME, "rewardRate", (t, s, a, next) -> rule.applyAsDouble(s));
  }

  /** Adds to a named part of the reward an amount for taking an action at a step. */
  public MdpBuilder<S, A> rewardAt(String part, Rules.TimedReward<S, A> rule) {
    return pay(Account.part(part), ACTING, "rewardAt", (t, s, a, next) -> rule.pay(t, s, a));
  }

  /** Adds to a named part of the reward an amount for leaving a state at a step. */
  public MdpBuilder<S, A> rewardAt(String part, Rules.TimedStateReward<S> rule) {
    return pay(Account.part(part), LEAVING, "rewardAt", (t, s, a, next) -> rule.pay(t, s));
  }

  /** Adds to a named part of the reward an amount that depends on the step and the next state. */
  public MdpBuilder<S, A> rewardOnArrivalAt(String part, Rules.TimedArrivalReward<S, A> rule) {
    return pay(Account.part(part), ARRIVING, "rewardOnArrivalAt", rule::pay);
  }

  /** Adds to a measure an amount for taking an action. A measure is tracked, but not optimised. */
  public MdpBuilder<S, A> measure(String name, ToDoubleBiFunction<? super S, ? super A> rule) {
    return pay(
        Account.measure(name), ACTING, "measure", (t, s, a, next) -> rule.applyAsDouble(s, a));
  }

  /** Adds to a measure an amount for each step that leaves a state. */
  public MdpBuilder<S, A> measure(String name, ToDoubleFunction<? super S> rule) {
    return pay(Account.measure(name), LEAVING, "measure", (t, s, a, next) -> rule.applyAsDouble(s));
  }

  /** Adds to a measure an amount that depends on the next state. */
  public MdpBuilder<S, A> measureOnArrival(String name, Rules.ArrivalReward<S, A> rule) {
    return pay(
        Account.measure(name),
        ARRIVING,
        "measureOnArrival",
        (t, s, a, next) -> rule.pay(s, a, next));
  }

  /** Adds to a measure an amount for each unit of time under an action. */
  public MdpBuilder<S, A> measureRate(String name, ToDoubleBiFunction<? super S, ? super A> rule) {
    return pay(
        Account.measure(name),
        OVER_TIME,
        "measureRate",
        (t, s, a, next) -> rule.applyAsDouble(s, a));
  }

  /** Adds to a measure an amount for each unit of time in a state. */
  public MdpBuilder<S, A> measureRate(String name, ToDoubleFunction<? super S> rule) {
    return pay(
        Account.measure(name), OVER_TIME, "measureRate", (t, s, a, next) -> rule.applyAsDouble(s));
  }

  /** Adds to a measure an amount for taking an action at a step. */
  public MdpBuilder<S, A> measureAt(String name, Rules.TimedReward<S, A> rule) {
    return pay(Account.measure(name), ACTING, "measureAt", (t, s, a, next) -> rule.pay(t, s, a));
  }

  /** Adds to a measure an amount for leaving a state at a step. */
  public MdpBuilder<S, A> measureAt(String name, Rules.TimedStateReward<S> rule) {
    return pay(Account.measure(name), LEAVING, "measureAt", (t, s, a, next) -> rule.pay(t, s));
  }

  /** Adds to a measure an amount that depends on the step and the next state. */
  public MdpBuilder<S, A> measureOnArrivalAt(String name, Rules.TimedArrivalReward<S, A> rule) {
    return pay(Account.measure(name), ARRIVING, "measureOnArrivalAt", rule::pay);
  }

  /** Sets what a non-terminal state is worth when the horizon arrives; 0 if unset. */
  public MdpBuilder<S, A> finalValue(ToDoubleFunction<? super S> rule) {
    definition.finalValue(name("finalValue"), (t, s, a, next) -> rule.applyAsDouble(s));
    return this;
  }

  /** Places the states on a map, which reports then draw. */
  public MdpBuilder<S, A> grid(Grid<S> grid) {
    definition.grid = grid;
    return this;
  }

  /**
   * Names a coordinate of the states, in which reports and trees speak. The rule gives a number, a
   * flag, an enum or text, or null for a state that it doesn't apply to. It affects no value.
   */
  public MdpBuilder<S, A> feature(
      String name, Function<? super S, ? extends @Nullable Object> rule) {
    definition.feature(new FeatureRule<S>(name, name(name), rule));
    return this;
  }

  /**
   * Names the unit of rewards and that of time, such as "€" and "week", for reports. Time is one
   * step, unless the model has rates or durations. Either name may be empty.
   */
  public MdpBuilder<S, A> units(String amount, String time) {
    definition.units = new Units(Objects.requireNonNull(amount), Objects.requireNonNull(time));
    return this;
  }

  /** Reports the progress of {@link #build} to the given listener. */
  public MdpBuilder<S, A> progress(ProgressListener listener) {
    definition.listener = Objects.requireNonNull(listener);
    return this;
  }

  /**
   * Checks the model and fills its tables.
   *
   * @throws InvalidModelException with the faults found, if the model breaks a rule
   * @throws NotConvergedException if the thread is interrupted
   */
  public Mdp<S, A> build() {
    return TabularMdp.of(definition.build());
  }

  /**
   * Checks the model and fills its tables, for questions about the long run. It needs no discount,
   * and must have no horizon.
   *
   * @throws InvalidModelException with the faults found, if the model breaks a rule
   */
  public LongRun<S, A> buildLongRun() {
    return new TabularLongRun<>(definition.buildLongRun());
  }

  private MdpBuilder<S, A> pay(
      Account account, Payment.When when, String method, Rule.Numeric<S, A> rule) {
    String usual = account.name().isEmpty() ? method : account.name();
    definition.pay(account, when, name(usual), method.endsWith("At"), rule);
    return this;
  }

  private String name(String usual) {
    String name = nextName == null ? usual : nextName;
    nextName = null;
    return name;
  }
}
