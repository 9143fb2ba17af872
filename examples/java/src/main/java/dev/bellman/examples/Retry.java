package dev.bellman.examples;

import dev.bellman.Outcomes;
import dev.bellman.annotation.Actions;
import dev.bellman.annotation.Available;
import dev.bellman.annotation.MdpModel;
import dev.bellman.annotation.Range;
import dev.bellman.annotation.Reward;
import dev.bellman.annotation.States;
import dev.bellman.annotation.Terminal;
import dev.bellman.annotation.Transition;

/** What a client should do when a call has failed, to lose the fewest seconds. */
@MdpModel(discount = 1, minimize = true, compilePolicy = true)
final class Retry {
  enum Status {
    TIMED_OUT,
    BUSY,
    OVER
  }

  @States
  record Call(@Range(min = 1, max = 4) int attempts, Status status) {}

  @Actions
  enum Step {
    RETRY_NOW,
    BACK_OFF,
    GIVE_UP
  }

  @Terminal
  static boolean over(Call call) {
    return call.status() == Status.OVER;
  }

  @Available
  static boolean allowed(Call call, Step step) {
    return call.attempts() < 4 || step == Step.GIVE_UP;
  }

  @Transition
  static void attempt(Call call, Step step, Outcomes<Call> next) {
    Call ended = new Call(call.attempts(), Status.OVER);
    if (step == Step.GIVE_UP) {
      next.to(ended, 1);
    } else {
      double success = firstChance(call.status(), step) / call.attempts();
      next.to(ended, success);
      next.to(new Call(call.attempts() + 1, call.status()), 1 - success);
    }
  }

  @Reward
  static double seconds(Call call, Step step) {
    return switch (step) {
      case RETRY_NOW -> 1;
      case BACK_OFF -> 3;
      case GIVE_UP -> 10;
    };
  }

  /** The chance that a first retry works. Waiting helps most when the server is busy. */
  private static double firstChance(Status status, Step step) {
    if (status == Status.BUSY) {
      return step == Step.BACK_OFF ? 0.8 : 0.1;
    }
    return step == Step.BACK_OFF ? 0.7 : 0.6;
  }
}
