package dev.bellman.learning;

import dev.bellman.CheckReturnValue;
import dev.bellman.Mdp;
import dev.bellman.NotConvergedException;
import dev.bellman.Policy;
import dev.bellman.impl.model.Faults;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.Play;
import dev.bellman.simulation.Environment;
import dev.bellman.simulation.Simulator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Learns from experience, with one estimate for each state or pair. Generators in the same state
 * give the same result. Immutable: setters return a copy, and every run starts afresh.
 *
 * @param <S> what the learner sees: a state, or an observation
 * @param <A> the type of actions
 */
public final class Learner<S, A> {

  private static final int MAX_CHECKPOINTS = 50;

  private final @Nullable IndexedModel<S, A> model;
  private final Function<? super S, List<A>> actions;

  // Set only on a new copy.
  private Simulator<S, A> simulator;
  private Schedule stepSize = Schedule.polynomial(0.6);
  private Schedule exploration = Schedule.constant(0.1);
  private double initialValue;
  private boolean minimize;
  private boolean byStep;

  private Learner(
      @Nullable IndexedModel<S, A> model,
      Simulator<S, A> simulator,
      Function<? super S, List<A>> actions) {
    this.model = model;
    this.simulator = simulator;
    this.actions = actions;
  }

  /**
   * Learns by playing a model from its start, knowing only its actions.
   *
   * @throws IllegalStateException if the model has no start
   * @throws dev.bellman.InvalidModelException if it is a long-run model
   */
  public static <S, A> Learner<S, A> of(Mdp<S, A> mdp) {
    IndexedModel<S, A> model = IndexedModel.of(mdp);
    if (model.criterion().isAverage()) {
      throw Faults.single(
          "definition",
          "the learners estimate a total, which a long-run model lacks: give it a discount or a"
              + " discount rate to learn, and judge the result by regret(longRunModel)");
    }
    Learner<S, A> learner = new Learner<>(model, Simulator.of(mdp), mdp::actions);
    learner.minimize = mdp.minimizes();
    return mdp.horizon().isPresent() ? learner.byStep() : learner;
  }

  /** Learns from an environment in which every state has the same actions. */
  public static <S, A> Learner<S, A> of(
      Environment<S, A> environment, List<A> actions, double discount) {
    List<A> all = List.copyOf(actions);
    return of(environment, state -> all, discount);
  }

  /** Learns from an environment in which each state lists its actions. */
  public static <S, A> Learner<S, A> of(
      Environment<S, A> environment, Function<? super S, List<A>> actions, double discount) {
    Objects.requireNonNull(actions, "actions");
    return new Learner<S, A>(null, Simulator.of(environment, discount), actions);
  }

  /** Sets α for the nth update of each estimate; 1 / n^0.6 if unset. */
  @CheckReturnValue
  public Learner<S, A> stepSize(Schedule schedule) {
    return with(copy -> copy.stepSize = Objects.requireNonNull(schedule));
  }

  /** Sets ε, the chance of a random action, for the nth episode; 0.1 if unset. */
  @CheckReturnValue
  public Learner<S, A> exploration(Schedule schedule) {
    return with(copy -> copy.exploration = Objects.requireNonNull(schedule));
  }

  /** Sets what every estimate starts from; 0 if unset. A hopeful one makes a learner explore. */
  @CheckReturnValue
  public Learner<S, A> initialValue(double value) {
    if (!Double.isFinite(value)) {
      throw new IllegalArgumentException("initialValue must be finite, but is " + value);
    }
    return with(copy -> copy.initialValue = value);
  }

  /**
   * Cuts an episode short after so many steps; the estimates then stand in for the rest. It is
   * 100,000 if unset. After 100 steps, an episode is also cut short once γ^t is below 1e-6.
   */
  @CheckReturnValue
  public Learner<S, A> stepLimit(int steps) {
    return with(copy -> copy.simulator = simulator.stepLimit(steps));
  }

  /** Reads an environment's rewards as costs. */
  @CheckReturnValue
  public Learner<S, A> minimize() {
    if (model != null && !minimize) {
      throw new IllegalStateException("the model maximizes: call minimize() on its builder");
    }
    return with(copy -> copy.minimize = true);
  }

  /** Keeps separate estimates for each step, which an environment with a horizon needs. */
  @CheckReturnValue
  public Learner<S, A> byStep() {
    return with(copy -> copy.byStep = true);
  }

  /**
   * Estimates a policy's values by TD(0).
   *
   * @throws dev.bellman.InvalidModelException if the policy breaks a rule in a state that is
   *     visited
   */
  public LearnedValues<S> temporalDifference(
      Policy<S, A> policy, int episodes, RandomGenerator random) {
    Estimates<S, A> table = table(false, byStep || policy.dependsOnTime());
    Play<S, A> play = open();
    Play.Agent<A> agent = play.following(policy, random);
    double[] returns =
        run(
            play,
            table,
            e -> Algorithms.temporalDifference(e, agent),
            episodes,
            random,
            played -> {});
    return new LearnedValues<>("TD(0)", table, returns);
  }

  /** Learns the values of its own ε-greedy policy, from the action that it takes next. */
  public LearnedPolicy<S, A> sarsa(int episodes, RandomGenerator random) {
    return control("SARSA", Algorithms::sarsa, episodes, random);
  }

  /** As {@link #sarsa}, from the mean over the next action, which has less variance. */
  public LearnedPolicy<S, A> expectedSarsa(int episodes, RandomGenerator random) {
    return control("Expected SARSA", Algorithms::expectedSarsa, episodes, random);
  }

  /** Learns the optimal values while it explores. */
  public LearnedPolicy<S, A> qLearning(int episodes, RandomGenerator random) {
    return control("Q-learning", Algorithms::qLearning, episodes, random);
  }

  /** Learns the values of its own ε-greedy policy from whole returns, at first visits. */
  public LearnedPolicy<S, A> monteCarloControl(int episodes, RandomGenerator random) {
    return control("Monte Carlo control", Algorithms::monteCarloControl, episodes, random);
  }

  private LearnedPolicy<S, A> control(
      String name, Consumer<Episode<S, A>> algorithm, int episodes, RandomGenerator random) {
    Estimates<S, A> table = table(true, byStep);
    Map<Integer, int[]> checkpoints = new LinkedHashMap<>();
    int stride = (episodes - 1) / MAX_CHECKPOINTS + 1;
    IntConsumer afterEach =
        played -> {
          if (played % stride == 0 || played == episodes) {
            checkpoints.put(played, table.greedy());
          }
        };
    double[] returns = run(open(), table, algorithm, episodes, random, afterEach);
    return new LearnedPolicy<>(name, table, returns, checkpoints);
  }

  private double[] run(
      Play<S, A> play,
      Estimates<S, A> table,
      Consumer<Episode<S, A>> algorithm,
      int episodes,
      RandomGenerator random,
      IntConsumer afterEach) {
    if (episodes < 1) {
      throw new IllegalArgumentException("episodes must be positive, but is " + episodes);
    }
    Episode<S, A> episode = new Episode<>(play, table, stepSize, random);
    double[] returns = new double[episodes];
    for (int n = 0; n < episodes; n++) {
      if (Thread.currentThread().isInterrupted()) {
        throw new NotConvergedException(
            "learning was interrupted in episode " + n, Double.POSITIVE_INFINITY, n);
      }
      episode.begin(exploration.at(n + 1L));
      algorithm.accept(episode);
      returns[n] = episode.earned;
      afterEach.accept(n + 1);
    }
    return returns;
  }

  @SuppressWarnings("unchecked") // A simulator's environments all have a play behind them.
  private Play<S, A> open() {
    return ((Play.Source<S, A>) simulator.environment()).play();
  }

  private Estimates<S, A> table(boolean forEachAction, boolean forEachStep) {
    return new Estimates<>(
        model, actions, forEachAction, forEachStep, minimize ? -1 : 1, initialValue);
  }

  private Learner<S, A> with(Consumer<Learner<S, A>> change) {
    Learner<S, A> copy = new Learner<>(model, simulator, actions);
    copy.stepSize = stepSize;
    copy.exploration = exploration;
    copy.initialValue = initialValue;
    copy.minimize = minimize;
    copy.byStep = byStep;
    change.accept(copy);
    return copy;
  }
}
