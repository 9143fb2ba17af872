package dev.bellman.impl.model;

import dev.bellman.NoAction;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A user's rule with what messages need to know about it.
 *
 * @param name the name of the method
 * @param timed whether it looks at the step
 * @param arity how many of state, action and next state it takes
 * @param body the code
 */
public record Rule<B>(String name, boolean timed, int arity, B body) {
  /** The one form in which all rules that give a number, or yes (1) or no (0), are asked. */
  @FunctionalInterface
  public interface Numeric<S, A> {
    double ask(int t, S state, A action, S next);
  }

  /** Something to pass as the action to a rule that takes only the state. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // Such a rule never reads it.
  public static <A> A unusedAction() {
    return (A) "no action";
  }

  /** For loops that run for each pair, where a list is slow until it is compiled. */
  @SuppressWarnings("unchecked") // It holds only the list's elements.
  public static <B> Rule<B>[] toArray(List<Rule<B>> rules) {
    return (Rule<B>[]) rules.toArray(new Rule<?>[0]);
  }

  /** A call as text, such as "step(HIGH, WAIT)". */
  public String call(
      int t, @Nullable Object state, @Nullable Object action, @Nullable Object next) {
    StringJoiner text = new StringJoiner(", ", name + "(", ")");
    if (timed) {
      text.add("t = " + t);
    }
    @Nullable Object[] arguments = {state, action, next};
    for (int i = 0; i < arity; i++) {
      if (!(arguments[i] instanceof NoAction)) {
        text.add(String.valueOf(arguments[i]));
      }
    }
    return text.toString();
  }
}
