package dev.bellman.pomdp;

import dev.bellman.internal.pomdp.Sensor;
import dev.bellman.internal.tables.OutcomeSampler;
import dev.bellman.simulation.Environment;
import dev.bellman.simulation.Step;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Plays the hidden process, and draws what the agent sees of each step. */
final class HiddenEpisode<S, A, O> implements Environment<S, A> {
  private final TabularPomdp<S, A, O> pomdp;
  private final Environment<S, A> process;
  private final OutcomeSampler sampler;

  /** The start distribution; null if beliefs are not followed. */
  private final @Nullable Belief<S> prior;

  private @Nullable O observation;
  private @Nullable Belief<S> belief;
  private double observationReward;
  private int state;
  private boolean underWay;

  HiddenEpisode(
      TabularPomdp<S, A, O> pomdp,
      Environment<S, A> process,
      OutcomeSampler sampler,
      @Nullable Belief<S> prior) {
    this.pomdp = pomdp;
    this.process = process;
    this.sampler = sampler;
    this.prior = prior;
  }

  /** The last observation; empty at a start where nothing is seen. */
  Optional<O> seen() {
    return Optional.ofNullable(observation);
  }

  O observation() {
    return Objects.requireNonNull(observation);
  }

  Belief<S> belief() {
    return Objects.requireNonNull(belief);
  }

  /** The states in which the next action must be available. */
  int[] possibleStates() {
    return belief == null ? new int[] {state} : pomdp.goingOn(belief).stream().toArray();
  }

  @Override
  public S reset(RandomGenerator random) {
    S start = process.reset(random);
    state = pomdp.mdp.indexOf(start);
    underWay = !process.isOverAtStart(start);
    observation = pomdp.firstObservation().orElse(null);
    belief = prior;
    if (pomdp.observesStart()) {
      observe(pomdp.sensor, state, 0, random);
      belief = prior == null ? null : pomdp.initialBelief(observation());
    }
    return start;
  }

  @Override
  public Step<S> step(A action, RandomGenerator random) {
    if (belief != null && underWay) {
      // Before anything has changed, refuse an action that only happens to be available.
      pomdp.acting(belief, action);
    }
    Step<S> step = process.step(action, random);
    int from = state;
    state = pomdp.mdp.indexOf(step.next());
    underWay = !step.isLast();
    observe(pomdp.paying, from, pomdp.mdp.actions().find(action), random);
    belief = belief == null ? null : pomdp.update(belief, action, observation());
    return step.withReward(step.reward() + observationReward);
  }

  @Override
  public boolean isOverAtStart(S first) {
    return process.isOverAtStart(first);
  }

  /** This episode with something else handed out in place of each state. */
  <V> Environment<V, A> showing(Supplier<V> view) {
    return new Environment<>() {
      private boolean overAtStart;

      @Override
      public V reset(RandomGenerator random) {
        overAtStart = process.isOverAtStart(HiddenEpisode.this.reset(random));
        return view.get();
      }

      @Override
      public Step<V> step(A action, RandomGenerator random) {
        return HiddenEpisode.this.step(action, random).withNext(view.get());
      }

      @Override
      public boolean isOverAtStart(V first) {
        return overAtStart;
      }
    };
  }

  private void observe(Sensor sensor, int from, int action, RandomGenerator random) {
    sampler.draw(
        sensor.rows(),
        sensor.row(/* state= */ from, action, /* next= */ state),
        random,
        (seen, chance, reward) -> {
          observation = pomdp.observations.get(seen);
          observationReward = pomdp.mdp.signed(reward);
        });
  }
}
