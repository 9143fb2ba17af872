package dev.bellman.simulation;

import dev.bellman.impl.model.Play;
import java.util.random.RandomGenerator;

/** A play as an environment for the user's own loop. It refuses a step outside an episode. */
record PlayedEnvironment<S, A>(Play<S, A> play) implements Environment<S, A>, Play.Source<S, A> {
  @Override
  public S reset(RandomGenerator random) {
    play.reset(random);
    return play.state();
  }

  @Override
  public boolean isOverAtStart(S state) {
    return play.isOverAtStart(state);
  }

  @Override
  public Step<S> step(A action, RandomGenerator random) {
    if (!play.isUnderWay()) {
      throw new IllegalStateException(
          "no episode is under way: call reset first, and again after a last step or a start that"
              + " isOverAtStart");
    }
    play.take(action, random);
    Step<S> step =
        switch (play.status) {
          case UNDER_WAY -> Step.to(play.state(), play.reward);
          case TERMINAL -> Step.toTerminal(play.state(), play.reward);
          case HORIZON -> Step.toHorizon(play.state(), play.reward, play.finalValue);
          case CUT_SHORT -> Step.cutShort(play.state(), play.reward);
        };
    return step.withDuration(play.duration);
  }
}
