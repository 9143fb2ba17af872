package dev.bellman.simulation;

import static java.util.stream.Collectors.toList;

import dev.bellman.Mdp;
import dev.bellman.Outcome;
import dev.bellman.analysis.Robust;
import dev.bellman.impl.model.Criterion;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What logs show of a process, and what they leave open. Probabilities are relative frequencies.
 * Immutable; made by {@link ModelEstimator}.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class ModelEstimate<S, A> {
  private static final Support.Limits LIMITS =
      new Support.Limits(100_000_000, 2_000_000, Long.MAX_VALUE);

  final LogCounts<S, A> counts;
  final ModelEstimator.Declared<S, A> declared;
  private @Nullable StepRewards<S, A> possibleSteps;

  ModelEstimate(LogCounts<S, A> counts, ModelEstimator.Declared<S, A> declared) {
    this.counts = counts;
    this.declared = declared;
  }

  /** The number of trajectories counted. */
  public long episodes() {
    return counts.episodes;
  }

  /** The number of steps counted. */
  public long steps() {
    return counts.steps;
  }

  /** The states that the logs show, in the order declared, or else first seen. */
  public List<S> states() {
    return statesWhere(here -> here.seen);
  }

  /** Those of the {@link #states} that end an episode. */
  public List<S> terminalStates() {
    return statesWhere(here -> here.seen && here.terminal);
  }

  /** How often the action was taken in the state. */
  public long count(S state, A action) {
    return tally(state, action).total();
  }

  /** How often the action led from the state to {@code next}, whatever the reward. */
  public long count(S state, A action, S next) {
    return tally(state, action).count(next);
  }

  /**
   * The joint law of next state and reward, in the order first seen.
   *
   * @throws IllegalArgumentException if the action was never taken in the state
   */
  public List<Outcome<S>> outcomes(S state, A action) {
    List<Outcome<S>> law = tally(state, action).law();
    if (law.isEmpty()) {
      throw new IllegalArgumentException("the logs never take " + action + " in " + state);
    }
    return law;
  }

  /** The share of trajectories that start in each state, for the states in which one does. */
  public Map<S, Double> initial() {
    return numbersWhere(here -> here.starts > 0, here -> (double) here.starts / episodes());
  }

  /** The length of the trajectories that reached a horizon, if any did. */
  public OptionalInt horizon() {
    return counts.horizon;
  }

  /** The mean final value of each state in which the horizon arrived. */
  public Map<S, Double> finalValues() {
    return numbersWhere(here -> here.horizons > 0, here -> here.meanFinalValue);
  }

  /**
   * The available actions that were never taken, for every state declared or seen. The list can be
   * far longer than the logs, so it is made anew by each call and not kept.
   */
  public List<StateAction<S, A>> unseenPairs() {
    return List.copyOf(unseen().collect(toList()));
  }

  /**
   * The states that were reached but never left, and are not known to be terminal: each is only the
   * last state of trajectories that were cut short or reached the horizon.
   */
  public List<S> unexploredStates() {
    return statesWhere(StateCounts::isUnexplored);
  }

  /**
   * The states in which the estimated model can be when the horizon arrives, although no trajectory
   * was. Empty if every logged final value is 0: the process is then taken to have none.
   */
  public List<S> unseenFinalValues() {
    return new MaximumLikelihood<>(this).unseenFinalValues();
  }

  /**
   * The model that makes the logs most likely, with their horizon if they show one. It has only the
   * {@link #states} and the pairs that were seen. Its error bounds are about this model, so its
   * results are printed with a range for the real process, as {@link #robust} gives it at 0.95.
   *
   * @throws IllegalStateException if there are {@link #unexploredStates} or {@link
   *     #unseenFinalValues}
   */
  public Mdp<S, A> toMdp(double discount) {
    return LogOrigin.ofCounts(this).mark(new MaximumLikelihood<>(this).build(discount));
  }

  /**
   * As {@link #toMdp(double)}, with the caller's word on what the logs leave open. Each of the
   * {@link #unexploredStates} becomes terminal, and the step into it also pays {@code discount}
   * times its {@code worth}. For the {@link #unseenFinalValues}, {@code worth} is the final value.
   */
  public Mdp<S, A> toMdp(double discount, ToDoubleFunction<? super S> worth) {
    Objects.requireNonNull(worth);
    return LogOrigin.ofCounts(this).mark(new MaximumLikelihood<>(this).build(discount, worth));
  }

  /**
   * All the models that the logs leave open, among which is the real process with the given
   * confidence. So the ranges of all policies hold together, also for one chosen from these logs.
   * That is so whatever policy made the logs, and whenever they were stopped. The start is taken as
   * logged. Rewards that were not {@linkplain ModelEstimator#rewards declared} are assumed to be
   * like those logged, and a printed result says how.
   *
   * @param confidence above 0 and below 1, such as 0.95
   * @throws IllegalStateException if too many steps are {@linkplain ModelEstimator#possible
   *     possible}
   */
  public Robust<S, A> robust(double discount, double confidence) {
    Criterion.checkDiscount(discount);
    Arguments.require(
        discount < 1 || horizon().isPresent(),
        "without a horizon in the logs, the discount must be below 1",
        discount);
    Arguments.require(
        confidence > 0 && confidence < 1, "the confidence must be above 0 and below 1", confidence);
    ConfidenceSet<S, A> set = new ConfidenceSet<>(possibleSteps(LIMITS), confidence, false);
    return set.around(LogOrigin.ofSet(this, confidence).mark(set.centre(discount)));
  }

  /**
   * One model from the Dirichlet posterior. Its prior spreads the weight of one step over each
   * pair's {@linkplain ModelEstimator#possible possible} next states. All draws have the same
   * states and actions, and the same seed gives the same model. Threads may draw at once, each with
   * its own generator.
   *
   * @throws IllegalStateException if too many steps are possible
   */
  public Mdp<S, A> draw(double discount, RandomGenerator random) {
    Criterion.checkDiscount(discount);
    return LogOrigin.ofDraw(this)
        .mark(new Posterior<>(possibleSteps(LIMITS), random).draw(discount));
  }

  @Override
  public String toString() {
    return "ModelEstimate[trajectories="
        + episodes()
        + ", steps="
        + steps()
        + ", states="
        + states().size()
        + ", unseen pairs="
        + unseen().count()
        + ", unexplored states="
        + unexploredStates().size()
        + "]";
  }

  /** The possible steps with their rewards. They are found once, and only if they are needed. */
  synchronized StepRewards<S, A> possibleSteps(Support.Limits limits) {
    if (possibleSteps == null) {
      possibleSteps = new StepRewards<>(new Support<>(this, limits));
    }
    return possibleSteps;
  }

  List<A> actions() {
    return declared.actions();
  }

  boolean minimizes() {
    return counts.minimizes;
  }

  private Stream<StateAction<S, A>> unseen() {
    return counts.states.values().stream()
        .filter(here -> !here.terminal)
        .flatMap(
            here ->
                actions().stream()
                    .filter(
                        a ->
                            !here.tallies.containsKey(a)
                                && declared.available().test(here.state, a))
                    .map(a -> new StateAction<>(here.state, a)));
  }

  private StateCounts.Tally<S, A> tally(S state, A action) {
    Objects.requireNonNull(state, "state");
    if (!counts.actions.contains(action)) {
      throw new IllegalArgumentException(action + " is not a declared action");
    }
    StateCounts<S, A> here = counts.states.get(state);
    StateCounts.Tally<S, A> tally = here == null ? null : here.tallies.get(action);
    return tally == null ? new StateCounts.Tally<>() : tally;
  }

  private List<S> statesWhere(Predicate<StateCounts<S, A>> test) {
    return List.copyOf(
        counts.states.values().stream().filter(test).map(here -> here.state).collect(toList()));
  }

  private Map<S, Double> numbersWhere(
      Predicate<StateCounts<S, A>> test, ToDoubleFunction<StateCounts<S, A>> number) {
    Map<S, Double> numbers = new LinkedHashMap<>();
    counts.states.values().stream()
        .filter(test)
        .forEachOrdered(here -> numbers.put(here.state, number.applyAsDouble(here)));
    return Collections.unmodifiableMap(numbers);
  }
}
