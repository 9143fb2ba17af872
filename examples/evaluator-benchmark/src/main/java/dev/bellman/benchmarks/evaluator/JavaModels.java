package dev.bellman.benchmarks.evaluator;

import dev.bellman.annotation.MdpModel;
import dev.bellman.annotation.Range;
import dev.bellman.annotation.Reward;
import dev.bellman.annotation.Transition;
import java.time.Month;

/**
 * Three models of twelve states, one for each kind of type. Each pays for the action that a
 * hand-written array gives, so that its evaluator makes the same decisions.
 */
final class JavaModels {
  private JavaModels() {}

  enum Step {
    RETRY,
    WAIT,
    QUIT
  }

  enum Status {
    SLOW,
    BUSY,
    DOWN
  }

  record Call(@Range(min = 1, max = 4) int attempts, Status status) {}

  sealed interface Link {}

  record Idle() implements Link {}

  record Sending(@Range(max = 7) int queued) implements Link {}

  record Failed(Status status) implements Link {}

  /** The look-ups that a programmer would write, with no check but the array's own. */
  static final class ByHand {
    private static final Step[] BEST = {
      Step.RETRY, Step.WAIT, Step.WAIT, Step.RETRY, Step.WAIT, Step.QUIT,
      Step.RETRY, Step.QUIT, Step.QUIT, Step.WAIT, Step.QUIT, Step.QUIT
    };

    private ByHand() {}

    @SuppressWarnings("EnumOrdinal")
    static Step action(Month month) {
      return BEST[month.ordinal()];
    }

    @SuppressWarnings("EnumOrdinal")
    static Step action(Call call) {
      return BEST[(call.attempts() - 1) * 3 + call.status().ordinal()];
    }

    @SuppressWarnings("EnumOrdinal")
    static Step action(Link link) {
      if (link instanceof Sending sending) {
        return BEST[1 + sending.queued()];
      }
      return link instanceof Failed failed ? BEST[9 + failed.status().ordinal()] : BEST[0];
    }
  }

  @MdpModel(discount = 0.9, compilePolicy = true, states = Month.class, actions = Step.class)
  static final class JavaEnum {
    @Transition
    static Month step(Month s, Step a) {
      return s;
    }

    @Reward
    static int pay(Month s, Step a) {
      return a == ByHand.action(s) ? 1 : 0;
    }
  }

  @MdpModel(discount = 0.9, compilePolicy = true, states = Call.class, actions = Step.class)
  static final class JavaRecord {
    @Transition
    static Call step(Call s, Step a) {
      return s;
    }

    @Reward
    static int pay(Call s, Step a) {
      return a == ByHand.action(s) ? 1 : 0;
    }
  }

  @MdpModel(discount = 0.9, compilePolicy = true, states = Link.class, actions = Step.class)
  static final class JavaSealed {
    @Transition
    static Link step(Link s, Step a) {
      return s;
    }

    @Reward
    static int pay(Link s, Step a) {
      return a == ByHand.action(s) ? 1 : 0;
    }
  }
}
