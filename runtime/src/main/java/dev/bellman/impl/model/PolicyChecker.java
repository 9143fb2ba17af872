package dev.bellman.impl.model;

import dev.bellman.Policy;
import dev.bellman.impl.text.Labels;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Row;
import dev.bellman.internal.tables.Tables;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Asks a policy for its chances, and checks them. Evaluation, simulation and export all ask here,
 * so a faulty policy gets the same fault everywhere. Not thread-safe.
 *
 * @param <S> what the policy sees
 */
public final class PolicyChecker<S, A> {
  /** The states that the process may be in when the policy sees something. */
  @FunctionalInterface
  public interface PossibleStates<S> {
    int[] at(int t, S seen);
  }

  private final Policy<S, A> policy;
  private final @Nullable IndexedModel<?, A> mdp;
  private final PossibleStates<S> possible;
  private final Faults faults = new Faults();

  /** Without a model to number them, the actions of one answer are numbered as they are named. */
  private final List<A> named = new ArrayList<>();

  private final Space<A> actions;
  private final Distribution<A> answer;
  private @Nullable TwiceAsked<A> twice;

  /** For a policy whose actions must be available in all the {@code possible} states. */
  public PolicyChecker(
      @Nullable IndexedModel<?, A> mdp, Policy<S, A> policy, PossibleStates<S> possible) {
    this.policy = Objects.requireNonNull(policy, "policy");
    this.mdp = mdp;
    this.possible = possible;
    actions =
        mdp == null ? Space.indexed(Integer.MAX_VALUE, named::get, this::number) : mdp.actions();
    answer = new Distribution<>(actions, "action");
  }

  /** For a policy that sees the state. Without a model, any action is available. */
  public static <S, A> PolicyChecker<S, A> of(
      @Nullable IndexedModel<S, A> mdp, Policy<S, A> policy) {
    return new PolicyChecker<>(
        mdp, policy, (t, state) -> mdp == null ? new int[0] : new int[] {mdp.indexOf(state)});
  }

  /** A policy's chances by pair at one step, from all states that are not terminal. */
  public static <S, A> PolicyTable tabulate(IndexedModel<S, A> mdp, Policy<S, A> policy, int t) {
    requireHorizonIfTimed(mdp, policy);
    int[] current = new int[1];
    PolicyChecker<S, A> checker =
        new PolicyChecker<>(mdp, policy, (step, state) -> current).askingTwice();
    Tables tables = mdp.tables(t);
    if (policy.isDeterministic()) {
      int[] choice = new int[tables.states];
      Space<S> states = mdp.states();
      for (int s = 0; s < choice.length; s++) {
        current[0] = s;
        choice[s] = tables.isTerminal(s) ? -1 : checker.pairChosen(tables, t, s, states.get(s));
      }
      checker.throwIfFaulty();
      return PolicyTable.deterministic(tables, choice);
    }
    PolicyTable.Builder table = new PolicyTable.Builder(tables);
    Row byPair = new Row();
    for (int s = 0; s < tables.states; s++) {
      current[0] = s;
      Row byAction = tables.isTerminal(s) ? null : checker.tryAsk(t, mdp.states().get(s));
      if (byAction != null) {
        byPair.clear();
        for (int k = 0; k < byAction.size(); k++) {
          byPair.add(tables.pair(s, byAction.target(k)), byAction.chance(k), 0);
        }
        table.add(byPair);
      }
    }
    checker.throwIfFaulty();
    return table.build();
  }

  /** Refuses a policy that would have to be asked about endlessly many steps. */
  public static void requireHorizonIfTimed(IndexedModel<?, ?> mdp, Policy<?, ?> policy) {
    if (policy.dependsOnTime() && !mdp.criterion().hasHorizon()) {
      throw Faults.single(
          "definition", policy.name() + " takes the step t, so the model needs a horizon");
    }
  }

  /** Makes this checker, which needs a model, find answers that change. */
  public PolicyChecker<S, A> askingTwice() {
    twice = new TwiceAsked<>(actions, "action", faults);
    return this;
  }

  /**
   * The chances by number of action, valid until the next call. An action may repeat. Null after a
   * fault, which is kept for {@link #throwIfFaulty}.
   */
  public @Nullable Row tryAsk(int t, S seen) {
    Row row =
        twice == null
            ? askOnce(t, seen)
            : twice.ask(policy.name(), () -> call(t, seen), out -> policy.describe(t, seen, out));
    return row == null || mdp == null || isAvailable(mdp, row, t, seen) ? row : null;
  }

  public void throwIfFaulty() {
    faults.throwIfAny();
  }

  /** As {@link #tryAsk}, but a fault is thrown at once. */
  public Row ask(int t, S seen) {
    Row row = tryAsk(t, seen);
    throwIfFaulty();
    return Objects.requireNonNull(row);
  }

  /** Asks for a caller of the policy itself, to whom its own exceptions pass unchanged. */
  public Row askDirectly(int t, S seen) {
    describe(t, seen);
    isDistribution(t, seen);
    throwIfFaulty();
    return answer.row();
  }

  /** The checked chances, in the order first written. */
  public Map<A, Double> chances(int t, S seen) {
    return chances(ask(t, seen));
  }

  /** The chances of an answer of this checker. */
  public Map<A, Double> chances(Row row) {
    Map<A, Double> chances = new LinkedHashMap<>();
    for (int k = 0; k < row.size(); k++) {
      chances.merge(actions.get(row.target(k)), row.chance(k), Double::sum);
    }
    double total = row.total();
    chances.replaceAll((action, chance) -> chance / total);
    return Collections.unmodifiableMap(chances);
  }

  /** Draws an action by numbers from [0, 1). A certain action uses none. */
  public A draw(int t, S seen, DoubleSupplier uniform) {
    return draw(ask(t, seen), uniform);
  }

  /** Draws from an answer of this checker. */
  public A draw(Row row, DoubleSupplier uniform) {
    int last = row.size() - 1;
    double left = last == 0 ? 0 : uniform.getAsDouble() * row.total();
    int k = 0;
    while (k < last && left >= row.chance(k)) {
      left -= row.chance(k++);
    }
    return actions.get(row.target(k));
  }

  /** The pair that a deterministic policy takes, when asked twice; −1 after a fault. */
  private int pairChosen(Tables tables, int t, int s, S state) {
    A first;
    A again;
    try {
      first = policy.action(t, state);
      again = policy.action(t, state);
    } catch (Throwable thrown) {
      return threw(t, state, thrown);
    }
    int pair = tables.pair(s, actions.find(first));
    return pair >= 0 && Objects.equals(first, again)
        ? pair
        : erred(t, state, first, pair < 0 ? null : again);
  }

  /** A null answer throws too, and asking in full names that fault better. */
  private int threw(int t, S state, Throwable thrown) {
    if (tryAsk(t, state) != null) {
      faults.threw(policy.name(), () -> call(t, state), thrown);
    }
    return -1;
  }

  /** Records an answer that changed, or without a second one, an answer that is not available. */
  private int erred(int t, S state, A first, @Nullable A again) {
    if (again != null || tryAsk(t, state) != null) {
      Object other = again != null ? again : "an available action";
      faults.differs(policy.name(), () -> call(t, state), "" + first, "" + other);
    }
    return -1;
  }

  /** A call of the policy as text, such as "cautious(LOW)". */
  private String call(int t, S seen) {
    return policy.name() + "(" + (policy.dependsOnTime() ? "t = " + t + ", " : "") + seen + ")";
  }

  private @Nullable Row askOnce(int t, S seen) {
    try {
      describe(t, seen);
    } catch (Throwable thrown) {
      faults.threw(policy.name(), () -> call(t, seen), thrown);
      return null;
    }
    return isDistribution(t, seen) ? answer.row() : null;
  }

  private void describe(int t, S seen) {
    named.clear();
    answer.clear();
    policy.describe(t, seen, answer);
  }

  private boolean isDistribution(int t, S seen) {
    if (answer.finish()) {
      return true;
    }
    answer.report(faults, policy.name(), () -> call(t, seen));
    return false;
  }

  private <H> boolean isAvailable(IndexedModel<H, A> model, Row row, int t, S seen) {
    Tables tables = model.tables(t);
    for (int s : possible.at(t, seen)) {
      for (int k = 0; k < row.size(); k++) {
        if (tables.pair(s, row.target(k)) < 0) {
          A action = actions.get(row.target(k));
          H state = model.states().get(s);
          faults.add(
              "unavailable-action", policy.name(), () -> refusal(model, t, seen, state, action));
          return false;
        }
      }
    }
    return true;
  }

  private <H> String refusal(IndexedModel<H, A> model, int t, S seen, H state, A action) {
    return call(t, seen)
        + " picks "
        + action
        + ", which is not available "
        + (Objects.equals(state, seen) ? "there" : "in the hidden state " + state)
        + (model.dependsOnTime() ? " at t = " + t : "")
        + "; the choices are ["
        + Labels.firstFew(model.actions(t, state))
        + "]";
  }

  private int number(A action) {
    named.add(action);
    return named.size() - 1;
  }
}
