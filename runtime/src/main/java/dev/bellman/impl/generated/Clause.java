package dev.bellman.impl.generated;

import dev.bellman.impl.text.Digits;
import java.util.ArrayList;
import java.util.List;

/**
 * One promise of a policy's contract.
 *
 * @param text the promise in a message, such as "maxCost = 10"
 * @param isFloor whether the figure must be at least the limit, rather than at most
 */
public record Clause(String text, Subject subject, boolean isFloor, double limit) {
  /** The figure that a promise limits. */
  sealed interface Subject {}

  /** What the model's own rewards come to. */
  enum Worth implements Subject {
    RETURN,
    GAIN,
    REGRET
  }

  /** A measure, a part of the reward or a hazard, with the other elements of its {@code @Limit}. */
  record Named(String name, int within, double withinTime, boolean longRun) implements Subject {
    boolean hasDeadline() {
      return withinTime != Double.POSITIVE_INFINITY;
    }
  }

  /** The promise of a number among the elements of {@code @NamedPolicy}. */
  public static Clause of(String element, double limit) {
    String text = element + " = " + Digits.show(limit);
    return switch (element) {
      case "minReturn" -> new Clause(text, Worth.RETURN, true, limit);
      case "maxCost" -> new Clause(text, Worth.RETURN, false, limit);
      case "minGain" -> new Clause(text, Worth.GAIN, true, limit);
      case "maxAverageCost" -> new Clause(text, Worth.GAIN, false, limit);
      case "maxRegret" -> new Clause(text, Worth.REGRET, false, limit);
      default -> throw new IllegalArgumentException("@NamedPolicy has no element " + element);
    };
  }

  /** The promises of a {@code @Limit}. One that limits nothing is kept, to be refused. */
  public static List<Clause> ofLimit(
      String name, double atLeast, double atMost, int within, double withinTime, boolean longRun) {
    Named subject = new Named(name, within, withinTime, longRun);
    List<Clause> clauses = new ArrayList<>();
    if (atLeast != Double.NEGATIVE_INFINITY) {
      clauses.add(new Clause(name + " at least " + Digits.show(atLeast), subject, true, atLeast));
    }
    if (atMost != Double.POSITIVE_INFINITY || clauses.isEmpty()) {
      clauses.add(new Clause(name + " at most " + Digits.show(atMost), subject, false, atMost));
    }
    return clauses;
  }
}
