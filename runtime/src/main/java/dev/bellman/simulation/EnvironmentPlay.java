package dev.bellman.simulation;

import dev.bellman.impl.model.Discount;
import dev.bellman.impl.model.Play;
import java.util.Objects;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Plays a user's environment. */
final class EnvironmentPlay<S, A> extends Play<S, A> {
  private final Environment<S, A> environment;
  private @Nullable S state;

  EnvironmentPlay(Environment<S, A> environment, Discount discount, int stepLimit) {
    super(discount, stepLimit);
    this.environment = environment;
  }

  @Override
  public void reset(RandomGenerator random) {
    state =
        Objects.requireNonNull(environment.reset(random), "the environment's reset returned null");
    begin(environment.isOverAtStart(state));
  }

  @Override
  public S state() {
    return Objects.requireNonNull(state);
  }

  @Override
  public boolean isOverAtStart(S first) {
    return environment.isOverAtStart(first);
  }

  @Override
  public void take(A action, RandomGenerator random) {
    Step<S> step =
        Objects.requireNonNull(
            environment.step(action, random), "the environment's step returned null");
    state = step.next();
    reward = step.reward();
    duration = step.duration();
    decay = discount.over(duration);
    finalValue = step.finalValue();
    arrive(
        !step.isLast()
            ? Status.UNDER_WAY
            : switch (step.ending().get()) {
              case TERMINAL -> Status.TERMINAL;
              case HORIZON -> Status.HORIZON;
              case CUT_SHORT -> Status.CUT_SHORT;
            });
  }
}
