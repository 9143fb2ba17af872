package dev.bellman;

import dev.bellman.impl.model.PolicyChecker;
import dev.bellman.impl.model.PolicyDomain;
import dev.bellman.impl.text.Labels;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A rule for choosing actions. It is as immutable and thread-safe as the lambda inside it, and is
 * never asked about a terminal state.
 *
 * <pre>{@code
 * Policy<Stock, Integer> topUp = Policy.of(stock -> 10 - stock.level());
 * double cost = mdp.evaluate(topUp).expectedReturn();
 * Map<Stock, Integer> best = mdp.solve().policy().toMap();
 * }</pre>
 *
 * <p>The policy of a result knows its model's states. So it can list its decisions, and it equals
 * that of another result if they decide alike everywhere. Any other policy equals only itself.
 *
 * @param <S> what the policy sees: a state, or an observation
 * @param <A> the type of actions
 */
public final class Policy<S, A> {
  private static final int MAX_SHOWN = 12;

  private final String name;
  private final boolean timed;
  private final Rules.TimedChances<S, A> rule;

  /** The same rule in its first form, if it never draws. */
  private final Rules.@Nullable TimedChoice<S, A> choice;

  /** The states whose choices {@link #toString} shows. */
  private final Iterable<S> shown;

  /**
   * A place where two policies decide differently.
   *
   * @param <S> the type of states
   * @param <A> the type of actions
   * @param step the step, if either policy depends on it
   * @param state the state
   * @param before the earlier policy's actions with their chances; empty if it lacks the place
   * @param after the later policy's
   */
  public record Change<S, A>(
      OptionalInt step, S state, Map<A, Double> before, Map<A, Double> after) {
    @Override
    public String toString() {
      String when = step.isPresent() ? " at step " + step.getAsInt() : "";
      return Labels.readable(state) + when + ": " + words(before) + " -> " + words(after);
    }
  }

  private Policy(
      String name,
      boolean timed,
      Rules.TimedChances<S, A> rule,
      Rules.@Nullable TimedChoice<S, A> choice,
      Iterable<S> shown) {
    this.name = name;
    this.timed = timed;
    this.rule = rule;
    this.choice = choice;
    this.shown = shown;
  }

  private static <S, A> Policy<S, A> choosing(boolean timed, Rules.TimedChoice<S, A> choice) {
    Rules.TimedChances<S, A> rule = (t, s, chances) -> chances.add(choice.choose(t, s), 1);
    return new Policy<>("policy", timed, rule, choice, Collections.emptyList());
  }

  private static <S, A> Policy<S, A> drawing(boolean timed, Rules.TimedChances<S, A> rule) {
    return new Policy<>("policy", timed, rule, null, Collections.emptyList());
  }

  /** The policy that takes one action in each state. */
  public static <S, A> Policy<S, A> of(Function<? super S, ? extends A> choice) {
    Objects.requireNonNull(choice);
    return choosing(false, (t, s) -> choice.apply(s));
  }

  /** The policy that draws its action from the chances given for each state. */
  public static <S, A> Policy<S, A> stochastic(BiConsumer<? super S, Chances<A>> rule) {
    Objects.requireNonNull(rule);
    return drawing(false, (t, s, chances) -> rule.accept(s, chances));
  }

  /** The policy that takes one action for each step and state. */
  public static <S, A> Policy<S, A> timed(Rules.TimedChoice<S, A> choice) {
    return choosing(true, Objects.requireNonNull(choice));
  }

  /** The policy that draws its action from the chances given for each step and state. */
  public static <S, A> Policy<S, A> timedStochastic(Rules.TimedChances<S, A> rule) {
    return drawing(true, Objects.requireNonNull(rule));
  }

  /** This policy under the name that messages and reports show. */
  @CheckReturnValue
  public Policy<S, A> named(String newName) {
    return new Policy<>(Objects.requireNonNull(newName), timed, rule, choice, shown);
  }

  /**
   * This policy, printing its choices in the first few of the given states. The policies of results
   * do so already.
   */
  @CheckReturnValue
  public Policy<S, A> showing(Iterable<S> states) {
    return new Policy<>(name, timed, rule, choice, Objects.requireNonNull(states));
  }

  /** The name that messages and reports show. */
  public String name() {
    return name;
  }

  /** Whether the policy looks at the step. If so, only the queries that take one can be used. */
  public boolean dependsOnTime() {
    return timed;
  }

  /** Whether the policy is known never to draw, as one from {@link #of} or a plain solution is. */
  public boolean isDeterministic() {
    return choice != null;
  }

  /**
   * The action taken in a state. For a deterministic policy this allocates nothing.
   *
   * @throws IllegalStateException if the policy draws among several actions there
   */
  public A action(S state) {
    return action(anyStep(), state);
  }

  /** The action taken at step {@code t}. */
  public A action(int t, S state) {
    A chosen = choice == null ? null : choice.choose(t, state);
    if (chosen != null) {
      return chosen;
    }
    Map<A, Double> chances = chances(t, state);
    if (chances.size() > 1) {
      throw new IllegalStateException(name + " draws its action in " + state + ": call draw");
    }
    return chances.keySet().iterator().next();
  }

  /**
   * The action in each state, in the model's order. For a policy that is no result's, name the
   * states by {@link #showing}.
   *
   * @throws IllegalStateException if the policy draws somewhere, or knows no states
   */
  public Map<S, A> toMap() {
    return toMap(anyStep());
  }

  /** The action in each state at step {@code t}. */
  public Map<S, A> toMap(int t) {
    Map<S, A> actions = new LinkedHashMap<>();
    for (S state : states()) {
      actions.put(state, action(t, state));
    }
    return Collections.unmodifiableMap(actions);
  }

  /**
   * Where this policy decides otherwise than an earlier one, such as the optimum before a change of
   * price. The two may come from different models, even with different states.
   *
   * @throws IllegalStateException if either knows no states, or depends on the step and is no
   *     result's
   */
  public List<Change<S, A>> changesFrom(Policy<S, A> earlier) {
    return new PolicyChanges<>(earlier, this).first(Integer.MAX_VALUE);
  }

  /** How many steps to compare. */
  int steps() {
    if (timed && !(shown instanceof PolicyDomain)) {
      throw new IllegalStateException(
          name + " knows no horizon: take the policy of its evaluation");
    }
    return shown instanceof PolicyDomain<S> whole ? whole.steps() : 1;
  }

  Iterable<S> states() {
    if (!(shown instanceof PolicyDomain) && !shown.iterator().hasNext()) {
      throw new IllegalStateException(
          name
              + " knows no states: name them by showing(states), or take the policy of its evaluation");
    }
    return shown;
  }

  /** Hands the policy's chances to {@code chances} just as they were written, unchecked. */
  public void describe(int t, S state, Chances<A> chances) {
    rule.describe(t, state, chances);
  }

  /** The actions that may be taken in a state, with their probabilities. */
  public Map<A, Double> chances(S state) {
    return chances(anyStep(), state);
  }

  /** The actions that may be taken at step {@code t}, with their probabilities. */
  public Map<A, Double> chances(int t, S state) {
    A chosen = choice == null ? null : choice.choose(t, state);
    if (chosen != null) {
      return Collections.singletonMap(chosen, 1.0);
    }
    PolicyChecker<S, A> checker = PolicyChecker.of(null, this);
    return checker.chances(checker.askDirectly(t, state));
  }

  /** The chance of taking an action in a state. */
  public double probability(S state, A action) {
    return probability(anyStep(), state, action);
  }

  /** The chance of taking an action at step {@code t}. */
  public double probability(int t, S state, A action) {
    return chances(t, state).getOrDefault(action, 0.0);
  }

  /** Draws an action. */
  public A sample(S state, RandomGenerator random) {
    return sample(anyStep(), state, random);
  }

  /** Draws an action for step {@code t}. */
  public A sample(int t, S state, RandomGenerator random) {
    return choice != null ? action(t, state) : draw(t, state, random::nextDouble);
  }

  /**
   * Draws an action by a number from [0, 1), such as {@code random::nextDouble} gives. Unlike
   * {@link #sample}, it works on Android, which has no {@code RandomGenerator}.
   */
  public A draw(S state, DoubleSupplier uniform) {
    return draw(anyStep(), state, uniform);
  }

  /** Draws an action for step {@code t} by a number from [0, 1). */
  public A draw(int t, S state, DoubleSupplier uniform) {
    if (choice != null) {
      return action(t, state);
    }
    PolicyChecker<S, A> checker = PolicyChecker.of(null, this);
    return checker.draw(checker.askDirectly(t, state), uniform);
  }

  /** The name, and the choices in the states that the policy is {@link #showing}. */
  @Override
  public String toString() {
    StringJoiner text = new StringJoiner("; ", name + (timed ? " at t = 0: " : ": "), "");
    Iterator<S> states = shown.iterator();
    for (int count = 0; count < MAX_SHOWN && states.hasNext(); count++) {
      S state = states.next();
      text.add(Labels.readable(state) + " -> " + words(chances(0, state)));
    }
    return (states.hasNext() ? text.add("...") : text).setEmptyValue(name).toString();
  }

  /** Whether both are the policies of results, and decide alike in the same states and steps. */
  @Override
  @SuppressWarnings("unchecked") // Each policy is asked only about its own states.
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof Policy<?, ?> that
            && shown instanceof PolicyDomain
            && that.shown instanceof PolicyDomain
            && new PolicyChanges<>((Policy<S, A>) that, this).first(1).isEmpty());
  }

  @Override
  public int hashCode() {
    if (!(shown instanceof PolicyDomain)) {
      return System.identityHashCode(this);
    }
    int sum = 0;
    for (S state : shown) {
      sum += Objects.hash(state, chances(0, state).keySet());
    }
    return sum;
  }

  private static <A> String words(Map<A, Double> chances) {
    return chances.isEmpty()
        ? "nothing"
        : Labels.of(new ArrayList<>(chances.keySet())).mix(chances);
  }

  private int anyStep() {
    if (timed) {
      throw new IllegalStateException(name + " depends on the step: pass t as the first argument");
    }
    return 0;
  }
}
