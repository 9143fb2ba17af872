package dev.bellman;

import static java.util.Objects.requireNonNull;

import dev.bellman.impl.build.ModelDefinition;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Function;

/**
 * A finite Markov decision process that has passed every check. Immutable and thread-safe; made by
 * {@link #builder} or by a generated class, and not for implementing.
 *
 * <pre>{@code
 * Mdp<Wear, Job> machine = MachineMdp.create();
 * Solution<Wear, Job> best = machine.solve();
 * Evaluation<Wear, Job> idle = machine.evaluate(Policy.of(wear -> Job.RUN));
 * double lost = best.value(Wear.NEW) - idle.value(Wear.NEW);
 * }</pre>
 *
 * <p>Steps count from {@code t = 0}. A query without {@code t} throws {@link IllegalStateException}
 * where its answer depends on the step. A state outside the model, or an action that is not
 * available, gives {@link IllegalArgumentException}.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public interface Mdp<S, A> {
  /** Starts a model over the given states and actions, which are told apart by {@code equals}. */
  static <S, A> MdpBuilder<S, A> builder(List<S> states, List<A> actions) {
    return new MdpBuilder<>(new ModelDefinition<>(requireNonNull(states), requireNonNull(actions)));
  }

  /** Starts a model in which each state lists its own actions. A terminal state is not asked. */
  static <S, A> MdpBuilder<S, A> builder(List<S> states, Function<S, List<A>> actions) {
    return new MdpBuilder<S, A>(new ModelDefinition<>(requireNonNull(states), null))
        .actions(actions);
  }

  /** Starts a model whose states are all those that can be reached from its initial states. */
  static <S, A> MdpBuilder<S, A> reachableBuilder(List<A> actions) {
    return new MdpBuilder<>(new ModelDefinition<>(null, requireNonNull(actions)));
  }

  /** Starts a model of the reachable states, each of which lists its own actions. */
  static <S, A> MdpBuilder<S, A> reachableBuilder(Function<S, List<A>> actions) {
    return new MdpBuilder<S, A>(new ModelDefinition<>(null, null)).actions(actions);
  }

  /** Starts a Markov chain over the given states: a model in which nothing is chosen. */
  static <S> ChainBuilder<S> chainBuilder(List<S> states) {
    return new ChainBuilder<>(builder(states, List.of(NoAction.STEP)));
  }

  /** Starts a Markov chain whose states are all those that can be reached from its initial ones. */
  static <S> ChainBuilder<S> reachableChainBuilder() {
    return new ChainBuilder<>(reachableBuilder(List.of(NoAction.STEP)));
  }

  /** Every state, in the order declared. */
  List<S> states();

  /** Every action, in the order declared, or first listed by a state. */
  List<A> actions();

  /** The actions available in a state, in the order declared; none in a terminal state. */
  List<A> actions(S state);

  /** The actions available in a state at step {@code t}. */
  List<A> actions(int t, S state);

  /** Whether the state ends the episode. */
  boolean isTerminal(S state);

  /** The chance of moving to {@code next}, whatever the reward. */
  double probability(S state, A action, S next);

  /** The chance of moving to {@code next} at step {@code t}. */
  double probability(int t, S state, A action, S next);

  /**
   * The expected reward of one step, or its cost in a model that {@link #minimizes}. Where steps
   * take time, it includes the reward rates over the mean {@link #duration}, and is not discounted.
   */
  double reward(S state, A action);

  /** The expected reward of step {@code t}. */
  double reward(int t, S state, A action);

  /** The joint law of next state and reward: one entry for each distinct pair of them. */
  List<Outcome<S>> outcomes(S state, A action);

  /** The joint law of next state and reward at step {@code t}. */
  List<Outcome<S>> outcomes(int t, S state, A action);

  /** The mean time that a step takes; 1 in a model without rates or durations. */
  double duration(S state, A action);

  /**
   * The names of the parts that add up to the reward; none if no reward has a name. Rewards without
   * a name, those of outcomes and the final values together are the part "other".
   */
  List<String> parts();

  /** The names of the measures, which are tracked but not optimised. */
  List<String> measures();

  /** What a state is worth when the horizon arrives; 0 for a terminal state. */
  double finalValue(S state);

  /** The chance of starting in each state that can be the first; empty if there is no start. */
  Map<S, Double> initial();

  /** The discount, from 0 to 1: of a step or, with a {@link #discountRate}, of a unit of time. */
  double discount();

  /** The rate at which time is discounted, if it is positive. */
  OptionalDouble discountRate();

  /** The number of steps, if it is limited. */
  OptionalInt horizon();

  /** Whether transitions, rewards or available actions differ between steps. */
  boolean dependsOnTime();

  /** Whether rewards and values are costs, so that lower is better. */
  boolean minimizes();

  /** Where the states lie on a map, for reports. */
  Optional<Grid<S>> grid();

  /** The names of the states' features, in which reports and trees speak. */
  List<String> features();

  /**
   * This model with another {@link #discount}, which is that of a unit of time if the model has a
   * discount rate. The tables are shared.
   */
  @CheckReturnValue
  Mdp<S, A> withDiscount(double discount);

  /** This model, which has rates or durations, with another discount rate; 0 for no discount. */
  @CheckReturnValue
  Mdp<S, A> withDiscountRate(double rate);

  /** This model cut off after so many steps. One that depends on time can only be shortened. */
  @CheckReturnValue
  Mdp<S, A> withHorizon(int steps);

  /** This model, always starting in the given state. */
  @CheckReturnValue
  Mdp<S, A> withInitial(S state);

  /**
   * This model with one of its {@link #parts} multiplied by a weight, which may be 0 or negative.
   * No rule is asked again, and the moves are shared. A second weight on a part multiplies the
   * first.
   *
   * @throws IllegalArgumentException if no part has that name, or the weight is not finite or makes
   *     an amount larger than 1e100
   */
  @CheckReturnValue
  Mdp<S, A> withWeight(String part, double weight);

  /** The model without a horizon in which every step is like step {@code t} of this one. */
  @CheckReturnValue
  Mdp<S, A> atStep(int t);

  /** The policy that gives every available action the same chance. */
  Policy<S, A> uniformPolicy();

  /**
   * The policy that is best for one step, if next states are worth {@code values}. In the long run
   * those are a bias, or a result.
   */
  Policy<S, A> greedyPolicy(ValueFunction<S> values);

  /** Evaluates a policy with the default options. */
  default Evaluation<S, A> evaluate(Policy<S, A> policy) {
    return evaluate(policy, Options.defaults());
  }

  /**
   * The values of a policy, with a proved bound on their error.
   *
   * @throws InvalidModelException if the policy breaks a rule
   * @throws UndefinedValueException if the start has no finite value
   * @throws NotConvergedException if the tolerance can't be proved within the options' limits
   */
  Evaluation<S, A> evaluate(Policy<S, A> policy, Options options);

  /** Solves the model with the default options. */
  default Solution<S, A> solve() {
    return solve(Options.defaults());
  }

  /**
   * The optimal values and a policy that attains them, with proved bounds.
   *
   * @throws UndefinedValueException if the start has no finite value
   * @throws NotConvergedException if the tolerance can't be proved within the options' limits
   */
  Solution<S, A> solve(Options options);

  /** Solves from a guess, with the default options. */
  default Solution<S, A> solveFrom(ValueFunction<S> guess) {
    return solveFrom(guess, Options.defaults());
  }

  /**
   * Solves from a guess, such as the solution of yesterday's model. A good guess saves time; the
   * bounds hold for any. A state that an earlier result doesn't know starts at 0. Models with a
   * horizon or without discount are solved from scratch.
   */
  Solution<S, A> solveFrom(ValueFunction<S> guess, Options options);

  /** The operator (T V)(s) = max over a of r(s, a) + γ E V(s'); the minimum for costs. */
  BellmanOperator<ValueFunction<S>> optimalityOperator();

  /** The operator (T Q)(s, a) = r(s, a) + γ E max over a' of Q(s', a'); the minimum for costs. */
  BellmanOperator<QFunction<S, A>> optimalityOperatorOnQ();

  /** The operator (T V)(s) = the policy's mean of r(s, a) + γ E V(s'). */
  BellmanOperator<ValueFunction<S>> expectationOperator(Policy<S, A> policy);

  /** The operator (T Q)(s, a) = r(s, a) + γ E of the policy's mean of Q(s', a'). */
  BellmanOperator<QFunction<S, A>> expectationOperatorOnQ(Policy<S, A> policy);
}
