package dev.bellman.impl.model;

import dev.bellman.Chances;
import dev.bellman.Policy;
import dev.bellman.Rules;
import dev.bellman.internal.bounds.ValuesByStep.Choices;
import java.util.stream.IntStream;

/** Policies that are read from a model's own tables. */
public final class TablePolicies {
  private TablePolicies() {}

  /** The chances of the actions at a step, in a state that is not terminal. */
  @FunctionalInterface
  public interface Mixtures<A> {
    void describe(int t, int state, Chances<A> chances);
  }

  /** The policy of a rule by step. Unless it is timed, step 0 serves for all. */
  public static <S, A> Policy<S, A> taking(
      String name, boolean timed, Rules.TimedChoice<S, A> rule) {
    Policy<S, A> policy = timed ? Policy.timed(rule) : Policy.of(state -> rule.choose(0, state));
    return policy.named(name);
  }

  /** The same for a rule that gives chances. */
  public static <S, A> Policy<S, A> drawing(
      String name, boolean timed, Rules.TimedChances<S, A> rule) {
    Policy<S, A> policy =
        timed
            ? Policy.timedStochastic(rule)
            : Policy.stochastic((state, chances) -> rule.describe(0, state, chances));
    return policy.named(name);
  }

  /** The policy that takes the chosen pairs. */
  public static <S, A> Policy<S, A> choosing(
      IndexedModel<S, A> mdp, String name, boolean timed, Choices choices) {
    return printable(mdp, taking(name, timed, (t, state) -> chosen(mdp, choices, t, state)));
  }

  /** The same for a policy that draws its action. */
  public static <S, A> Policy<S, A> mixing(
      IndexedModel<S, A> mdp, String name, boolean timed, Mixtures<A> mixtures) {
    Rules.TimedChances<S, A> rule =
        (t, state, chances) -> {
          int s = mdp.indexOf(state);
          if (mdp.tables(mdp.checkStep(t)).isTerminal(s)) {
            throw noAction(state);
          }
          mixtures.describe(t, s, chances);
        };
    return printable(mdp, drawing(name, timed, rule));
  }

  static <S, A> Policy<S, A> uniform(IndexedModel<S, A> mdp) {
    return mixing(
        mdp,
        "uniform",
        mdp.dependsOnTime(),
        (t, s, chances) -> {
          int[] pairStart = mdp.tables(t).pairStart;
          for (int pair = pairStart[s]; pair < pairStart[s + 1]; pair++) {
            chances.add(mdp.actionOf(t, pair), 1.0 / (pairStart[s + 1] - pairStart[s]));
          }
        });
  }

  /** The policy, knowing the model's states and steps, so that it can be printed and compared. */
  public static <S, A> Policy<S, A> printable(IndexedModel<S, A> mdp, Policy<S, A> policy) {
    Iterable<S> deciding =
        () ->
            IntStream.range(0, mdp.states().size())
                .filter(s -> !mdp.tables(0).isTerminal(s))
                .mapToObj(mdp.states()::get)
                .iterator();
    return policy.showing(new PolicyDomain<>(deciding, mdp.criterion().decisionSteps()));
  }

  /** The action of the pair chosen for a state. */
  public static <S, A> A chosen(IndexedModel<S, A> mdp, Choices choices, int t, S state) {
    int pair = choices.pair(mdp.checkStep(t), mdp.indexOf(state));
    if (pair < 0) {
      throw noAction(state);
    }
    return mdp.actionOf(t, pair);
  }

  /** The same, given the pair of each state. */
  public static <S, A> A chosen(IndexedModel<S, A> mdp, int t, int[] choice, S state) {
    return chosen(mdp, (step, s) -> choice[s], t, state);
  }

  public static IllegalArgumentException noAction(Object state) {
    return new IllegalArgumentException(state + " is terminal, so it has no action");
  }
}
