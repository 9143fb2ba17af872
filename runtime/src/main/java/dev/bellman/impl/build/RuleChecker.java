package dev.bellman.impl.build;

import dev.bellman.Chances;
import dev.bellman.InvalidModelException;
import dev.bellman.ModelFault;
import dev.bellman.Rules;
import dev.bellman.impl.model.Distribution;
import dev.bellman.impl.model.Faults;
import dev.bellman.impl.model.RewardLimit;
import dev.bellman.impl.model.Rule;
import dev.bellman.impl.model.Space;
import dev.bellman.impl.model.TwiceAsked;
import dev.bellman.impl.text.Digits;
import dev.bellman.internal.tables.Row;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Puts questions to a model's rules. Each is put twice in a row, and the first few once more at the
 * end, which exposes rules that sample or remember. A faulty answer is recorded, and comes back as
 * NaN or null.
 */
final class RuleChecker<S, A> {
  final Space<S> states;
  final Space<A> actions;

  /** The terminal states, and those of which a rule failed to say. */
  final BitSet ended = new BitSet();

  private final ModelDefinition<S, A> model;
  private final Faults faults;
  private final BuildProgress progress;
  private final Rule<Rules.TimedTransition<S, A>> transition;

  /** The same rule without its adapter, if it has one: each layer of calls is compiled anew. */
  private final Rules.@Nullable Transition<S, A> untimed;

  private final Rule<Rule.Numeric<S, A>>[] terminals;
  private final Rule<Rule.Numeric<S, A>>[] availabilities;
  private final TwiceAsked<S> nextStates;
  private final TwiceAsked<A> actionLists;
  private final List<NumberAnswer<S, A>> remembered = new ArrayList<>();
  private int roomToRemember = TwiceAsked.MAX_REMEMBERED;
  private boolean[] seenActions = {};
  private boolean flipped;

  /** The actions that the current state lists; null if it has them all. */
  private @Nullable Row listed;

  private record NumberAnswer<S, A>(
      Rule<Rule.Numeric<S, A>> rule, int t, S state, A action, S next, double answer) {}

  /** A call of the transition rule, and its text. */
  private record TransitionQuestion<S, A>(
      Rule<Rules.TimedTransition<S, A>> transition, int t, S state, A action)
      implements Consumer<Distribution<S>>, Supplier<String> {
    @Override
    public void accept(Distribution<S> next) {
      transition.body().describe(t, state, action, next);
    }

    @Override
    public String get() {
      return transition.call(t, state, action, null);
    }
  }

  RuleChecker(
      ModelDefinition<S, A> model,
      Space<S> states,
      Space<A> actions,
      Faults faults,
      BuildProgress progress) {
    this.model = model;
    this.states = states;
    this.actions = actions;
    this.faults = faults;
    this.progress = progress;
    this.transition = Objects.requireNonNull(model.transition);
    untimed =
        transition.body() instanceof ModelDefinition.Untimed<S, A> plain ? plain.rule() : null;
    terminals = Rule.toArray(model.terminals);
    availabilities = Rule.toArray(model.availabilities);
    Distribution.Form form = model.hasRates ? Distribution.Form.RATES : Distribution.Form.CHANCES;
    this.nextStates = new TwiceAsked<>(states, "state", form, faults);
    this.actionLists = new TwiceAsked<>(actions, "action", Distribution.Form.LIST, faults);
  }

  /** The start distribution; null too if there is none. */
  @Nullable Row initial() {
    Rule<Consumer<Chances<S>>> rule = model.initial;
    return rule == null
        ? null
        : new TwiceAsked<>(states, "state", faults)
            .ask(rule.name(), () -> rule.name() + "()", rule.body());
  }

  /** Asks whether a state is terminal, and tells whether it is now among the {@link #ended}. */
  boolean markIfEnded(int s) {
    for (Rule<Rule.Numeric<S, A>> rule : terminals) {
      if (ask(rule, 0, states.get(s)) != 0) {
        ended.set(s);
        return true;
      }
    }
    return false;
  }

  /** Begins a state, and returns how many actions it lists; −1 after a fault. */
  int listActions(S state) {
    var rule = model.actionsByState;
    if (rule == null) {
      return actions.size();
    }
    Supplier<String> call = () -> rule.call(0, state, null, null);
    Row row = actionLists.ask(rule.name(), call, out -> list(rule.body(), state, out));
    listed = row;
    return row != null && isDistinct(row, rule.name(), call) ? row.size() : -1;
  }

  /** The number of the current state's i-th listed action. */
  int listedAction(int i) {
    return listed == null ? i : listed.target(i);
  }

  /** 1 for an available action and 0 for another. */
  double available(int t, S state, A action) {
    progress.checkResources();
    double answer = 1;
    for (int i = 0; answer == 1 && i < availabilities.length; i++) {
      answer = ask(availabilities[i], t, state, action, state);
    }
    return answer;
  }

  @Nullable Row outcomes(int t, int s, S state, A action) {
    int sizeBefore = states.size();
    try {
      // One call site, so that the JIT compiles the rule into this method once and not twice.
      for (Distribution<S> next = nextStates.begin(); next != null; next = nextStates.after(next)) {
        if (untimed != null) {
          untimed.describe(state, action, next);
        } else {
          transition.body().describe(t, state, action, next);
        }
        // A rule that flips something has put it back by the end of its second answer.
        flipped |= nextStates.remembers() && states.hasChanged(s);
      }
    } catch (Throwable thrown) {
      TransitionQuestion<S, A> asked = new TransitionQuestion<>(transition, t, state, action);
      faults.threw(transition.name(), asked, thrown);
      lookForChangedState(s, sizeBefore, asked);
      return null;
    }
    Row row = nextStates.routineAnswer();
    if (row == null) {
      TransitionQuestion<S, A> asked = new TransitionQuestion<>(transition, t, state, action);
      row = nextStates.conclude(transition.name(), asked, asked);
      if (row == null || flipped) {
        lookForChangedState(s, sizeBefore, asked);
      }
    }
    return row;
  }

  /** Asks a rule that takes only the state. */
  double ask(Rule<Rule.Numeric<S, A>> rule, int t, S state) {
    return ask(rule, t, state, Rule.unusedAction(), state);
  }

  double ask(Rule<Rule.Numeric<S, A>> rule, int t, S state, A action, S next) {
    double answer;
    double again;
    try {
      answer = rule.body().ask(t, state, action, next);
      again = rule.body().ask(t, state, action, next);
    } catch (Throwable thrown) {
      faults.threw(rule.name(), () -> rule.call(t, state, action, next), thrown);
      return Double.NaN;
    }
    if (answer == again && RewardLimit.allows(answer)) {
      if (roomToRemember > 0) {
        roomToRemember--;
        remembered.add(new NumberAnswer<>(rule, t, state, action, next, answer));
      }
      return answer;
    }
    reject(new NumberAnswer<>(rule, t, state, action, next, answer), again);
    return Double.NaN;
  }

  void askAgain() {
    for (NumberAnswer<S, A> earlier : new ArrayList<>(remembered)) {
      double later = ask(earlier.rule, earlier.t, earlier.state, earlier.action, earlier.next);
      if (later != earlier.answer && !Double.isNaN(later)) {
        reject(earlier, later);
      }
    }
    actionLists.askAgain();
    nextStates.askAgain();
  }

  /** Throws at once if a state has changed, since every other fault may only follow from that. */
  void checkUnchanged(int s) {
    if (flipped || states.hasChanged(s)) {
      String message =
          "a state was changed after the model took it (it now reads "
              + states.get(s)
              + "): a rule must not change its arguments, nor a state that it has passed on."
              + " Change a copy";
      throw new InvalidModelException(
          List.of(new ModelFault("state-changed", transition.name(), message, null)));
    }
  }

  private void lookForChangedState(int s, int sizeBefore, TransitionQuestion<S, A> asked) {
    checkUnchanged(s);
    for (int added = sizeBefore; added < states.size(); added++) {
      checkUnchanged(added);
    }
    try {
      // A third answer shows a flip that the second one undid.
      asked.accept(new Distribution<>(states, "state"));
    } catch (Throwable alreadyRecorded) {
      return;
    }
    checkUnchanged(s);
  }

  private void list(
      Function<? super S, ? extends List<? extends A>> rule, S state, Distribution<A> out) {
    for (A action : Objects.requireNonNull(rule.apply(state), "the list of actions is null")) {
      out.add(action, 1);
    }
  }

  private boolean isDistinct(Row row, String rule, Supplier<String> call) {
    if (seenActions.length < actions.size()) {
      seenActions = new boolean[2 * actions.size()];
    }
    int count = 0;
    for (; count < row.size() && !seenActions[row.target(count)]; count++) {
      seenActions[row.target(count)] = true;
    }
    for (int k = 0; k < count; k++) {
      seenActions[row.target(k)] = false;
    }
    if (count < row.size()) {
      A repeated = actions.get(row.target(count));
      faults.add("definition", rule, () -> call.get() + " lists " + repeated + " twice");
    }
    return count == row.size();
  }

  private void reject(NumberAnswer<S, A> first, double again) {
    Rule<Rule.Numeric<S, A>> rule = first.rule;
    double answer = first.answer;
    Supplier<String> call = () -> rule.call(first.t, first.state, first.action, first.next);
    if (RewardLimit.allows(answer)) {
      boolean test = model.terminals.contains(rule) || model.availabilities.contains(rule);
      faults.differs(
          rule.name(),
          call,
          test ? String.valueOf(answer == 1) : String.valueOf(answer),
          test ? String.valueOf(again == 1) : String.valueOf(again));
    } else if (rule.equals(model.duration)) {
      faults.add(
          "time-range",
          rule.name(),
          () -> call.get() + " is " + Digits.show(answer) + StepTabulator.TIME_RANGE);
    } else {
      faults.add(
          "reward-value", rule.name(), () -> call.get() + " is " + RewardLimit.explain(answer));
    }
  }
}
