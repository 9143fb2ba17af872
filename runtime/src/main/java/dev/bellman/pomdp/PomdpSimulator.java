package dev.bellman.pomdp;

import static java.util.stream.Collectors.toList;

import dev.bellman.CheckReturnValue;
import dev.bellman.Policy;
import dev.bellman.impl.model.PolicyChecker;
import dev.bellman.impl.solve.TabularMdp;
import dev.bellman.internal.tables.OutcomeSampler;
import dev.bellman.simulation.Environment;
import dev.bellman.simulation.Simulator;
import dev.bellman.simulation.Trajectory;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;

/**
 * Plays episodes of a {@link Pomdp}. Generators in the same state give the same episodes. A policy
 * that breaks a rule throws {@link dev.bellman.InvalidModelException}, as in {@link
 * Pomdp#evaluate}. Immutable and thread-safe; each environment serves one thread.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 * @param <O> the type of observations
 */
public final class PomdpSimulator<S, A, O> {
  private final TabularPomdp<S, A, O> pomdp;
  private final OutcomeSampler sampler = new OutcomeSampler();
  private final Simulator<S, A> process;
  private final Belief<S> prior;

  private PomdpSimulator(TabularPomdp<S, A, O> pomdp, Simulator<S, A> process) {
    this.pomdp = pomdp;
    this.process = process;
    this.prior = pomdp.initialBelief();
  }

  /**
   * Plays a model from its start, with the step limit of a {@link Simulator}.
   *
   * @throws IllegalStateException if the model has no start
   */
  public static <S, A, O> PomdpSimulator<S, A, O> of(Pomdp<S, A, O> pomdp) {
    TabularPomdp<S, A, O> tabular = TabularPomdp.of(pomdp);
    return new PomdpSimulator<>(tabular, Simulator.of(TabularMdp.of(tabular.process)));
  }

  /** Cuts an episode short if it is not over after so many steps. */
  @CheckReturnValue
  public PomdpSimulator<S, A, O> stepLimit(int steps) {
    return new PomdpSimulator<>(pomdp, process.stepLimit(steps));
  }

  /**
   * A new environment that hands out observations and never a state.
   *
   * @throws IllegalStateException if nothing is seen before the first action: see {@link
   *     Pomdp#withFirstObservation}
   */
  public Environment<O, A> environment() {
    HiddenEpisode<S, A, O> episode = observedEpisode();
    return episode.showing(episode::observation);
  }

  /** A new environment that hands out the belief that the observations lead to. */
  public Environment<Belief<S>, A> beliefEnvironment() {
    HiddenEpisode<S, A, O> episode =
        new HiddenEpisode<>(pomdp, process.environment(), sampler, prior);
    return episode.showing(episode::belief);
  }

  /**
   * Plays one episode with a policy that sees only the last observation.
   *
   * @throws IllegalStateException if nothing is seen before the first action
   */
  public ObservedTrajectory<S, A, O> run(Policy<O, A> policy, RandomGenerator random) {
    HiddenEpisode<S, A, O> episode = observedEpisode();
    return play(episode, episode::observation, policy, random);
  }

  /** Plays one episode with a policy on beliefs, such as {@link BeliefSolution#policy}. */
  public ObservedTrajectory<S, A, O> runOnBeliefs(
      Policy<Belief<S>, A> policy, RandomGenerator random) {
    HiddenEpisode<S, A, O> episode =
        new HiddenEpisode<>(pomdp, process.environment(), sampler, prior);
    return play(episode, episode::belief, policy, random);
  }

  private HiddenEpisode<S, A, O> observedEpisode() {
    pomdp.requireFirstObservation();
    return new HiddenEpisode<>(pomdp, process.environment(), sampler, null);
  }

  private <V> ObservedTrajectory<S, A, O> play(
      HiddenEpisode<S, A, O> episode,
      Supplier<V> view,
      Policy<V, A> policy,
      RandomGenerator random) {
    PolicyChecker<V, A> checker =
        new PolicyChecker<>(pomdp.mdp, policy, (t, seen) -> episode.possibleStates());
    List<Optional<O>> seen = new ArrayList<>();
    Trajectory<S, A> hidden =
        Simulator.of(episode, pomdp.discount())
            .stepLimit(Integer.MAX_VALUE)
            .play(
                (t, state) -> {
                  seen.add(episode.seen());
                  return checker.draw(t, view.get(), random::nextDouble);
                },
                random);
    seen.add(episode.seen());
    return new ObservedTrajectory<>(
        hidden, seen.get(0), seen.stream().skip(1).map(Optional::get).collect(toList()));
  }
}
