package dev.bellman.impl.build;

import dev.bellman.impl.model.Faults;
import dev.bellman.impl.model.Rule;
import dev.bellman.impl.model.Space;
import dev.bellman.impl.text.Digits;
import dev.bellman.internal.tables.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;

/**
 * Asks the rules about each state of a step, and writes their answers for a {@link TableAssembler},
 * which describes the records. After a fault it hands over nothing more.
 */
final class StepTabulator<S, A> {
  static final String TIME_RANGE = ", not from 1e-50 to 1e50";

  /** Within these, neither a reward over a time nor its square overflows. */
  private static final double MIN_TIME = 1e-50;

  private static final double MAX_TIME = 1e50;

  private final ModelDefinition<S, A> model;
  private final RuleChecker<S, A> checker;
  private final Faults faults;
  private final AnswerPipe pipe;
  private final BuildProgress progress;
  private final double sign;

  /** The share of the job that one state is; 0 while their number is not known. */
  private final double share;

  /** The payments' rules: those of the state, then those of the pair, then those of arrivals. */
  private final Rule<Rule.Numeric<S, A>>[] rules;

  private final int stateRules;
  private final int arrivals;

  /** The current answers of the rules that don't look at the next state. */
  private final double[] amounts;

  StepTabulator(
      ModelDefinition<S, A> model,
      RuleChecker<S, A> checker,
      Faults faults,
      BuildProgress progress,
      AnswerPipe pipe) {
    this.model = model;
    this.checker = checker;
    this.faults = faults;
    this.pipe = pipe;
    this.progress = progress;
    this.share =
        checker.states.isGrowing() ? 0 : 1.0 / model.distinctSteps() / checker.states.size();
    this.sign = model.minimize ? -1 : 1;
    List<Rule<Rule.Numeric<S, A>>> paying = new ArrayList<>();
    for (Payment<S, A> payment : model.payments) {
      paying.add(payment.rule());
    }
    rules = Rule.toArray(paying);
    stateRules = model.countPayments(Payment.When.LEAVING);
    arrivals = model.countPayments(Payment.When.ARRIVING);
    amounts = new double[rules.length - arrivals];
  }

  void addStep(int t) {
    // This loop is entered once and so compiled late, which is why it holds nothing but a call.
    int s = 0;
    while (addState(t, s)) {
      s++;
    }
    mark(TableAssembler.END_OF_STEP);
  }

  private void mark(int end) {
    if (faults.isEmpty()) {
      int at = pipe.reserve(1);
      pipe.block()[at] = end;
    }
  }

  /** Tells whether there is such a state. */
  private boolean addState(int t, int s) {
    Space<S> states = checker.states;
    if (s == states.size()) {
      return false;
    }
    if (!(states.isGrowing() ? checker.markIfEnded(s) : checker.ended.get(s))) {
      S state = states.get(s);
      for (int i = 0; i < stateRules; i++) {
        amounts[i] = checker.ask(rules[i], t, state);
      }
      int count = checker.listActions(state);
      boolean deadEnd = count >= 0;
      for (int i = 0; i < count; i++) {
        int a = checker.listedAction(i);
        A action = checker.actions.get(a);
        double available = checker.available(t, state, action);
        deadEnd &= available == 0;
        if (available == 1) {
          addPair(t, s, state, a, action);
        }
      }
      if (deadEnd) {
        reportDeadEnd(t, state, count == 0);
      }
    }
    checker.checkUnchanged(s);
    mark(TableAssembler.END_OF_STATE);
    if (states.isGrowing()) {
      ReachableStates.checkCount(model, states);
    }
    progress.stateDone(share);
    return true;
  }

  /** At over 325 bytes of bytecode, this is compiled once and not again in each caller. */
  private void addPair(int t, int s, S state, int a, A action) {
    Row row = checker.outcomes(t, s, state, action);
    for (int i = stateRules; i < amounts.length; i++) {
      amounts[i] = checker.ask(rules[i], t, state, action, state);
    }
    if (row == null) {
      return;
    }
    boolean eventless = row.size() == 0;
    if (eventless) {
      // Where nothing can happen, an event that changes nothing and pays nothing stands in.
      checkPaysOnlyOverTime(state, action);
      row.add(s, 1, 0);
    }
    double duration = model.takesTime() ? time(state, action, row) : 0;
    int headLength = TableAssembler.HEAD_LENGTH + amounts.length;
    int at =
        pipe.reserve(
            Math.toIntExact(headLength + row.writtenLength() + (long) row.size() * arrivals));
    double[] block = pipe.block();
    block[at++] = a;
    block[at++] = duration;
    for (double amount : amounts) {
      block[at++] = signed(amount);
    }
    at = row.write(block, at);
    for (int i = 0; i < arrivals; i++) {
      if (eventless) {
        block[at++] = 0;
      } else {
        at = writeArrivals(rules[amounts.length + i], t, state, action, row, at);
      }
    }
    if (!faults.isEmpty()) {
      pipe.discard();
    }
  }

  private int writeArrivals(
      Rule<Rule.Numeric<S, A>> rule, int t, S state, A action, Row row, int at) {
    double[] block = pipe.block();
    for (int k = 0; k < row.size(); k++) {
      block[at + k] =
          signed(checker.ask(rule, t, state, action, checker.states.get(row.target(k))));
    }
    return at + row.size();
  }

  private double signed(double amount) {
    return sign * amount + 0.0;
  }

  /** Checks how long a pair takes, and returns its duration; 0 if it has rates. */
  private double time(S state, A action, Row row) {
    Rule<Rule.Numeric<S, A>> duration = model.duration;
    double time = duration == null ? row.total() : checker.ask(duration, 0, state, action, state);
    if (!(time >= MIN_TIME && time <= MAX_TIME) && (duration == null || !Double.isNaN(time))) {
      Rule<?> rule = duration != null ? duration : Objects.requireNonNull(model.transition);
      String verb = duration != null ? " is " : " has rates that add up to ";
      faults.add(
          "time-range",
          rule.name(),
          () -> rule.call(0, state, action, null) + verb + Digits.show(time) + TIME_RANGE);
    }
    return duration == null ? 0 : time;
  }

  private void checkPaysOnlyOverTime(S state, A action) {
    for (int i = 0; i < amounts.length; i++) {
      Rule<?> rule = rules[i];
      double amount = amounts[i];
      if (Math.abs(amount) > 0 && model.payments.get(i).when() != Payment.When.OVER_TIME) {
        faults.add(
            "time-range",
            rule.name(),
            () ->
                rule.call(0, state, action, null)
                    + " pays "
                    + Digits.show(amount)
                    + " for a step that never ends, as no event has a rate there: make "
                    + state
                    + " terminal, give it an event, or pay at a rate");
      }
    }
  }

  private void reportDeadEnd(int t, S state, boolean noneListed) {
    List<Rule<?>> blamed = new ArrayList<>(noneListed ? List.of() : model.availabilities);
    if (model.actionsByState != null) {
      blamed.add(0, model.actionsByState);
    }
    StringJoiner names = new StringJoiner(" with ");
    blamed.forEach(rule -> names.add(rule.name()));
    boolean timed = blamed.stream().anyMatch(Rule::timed);
    faults.add(
        "dead-end",
        blamed.get(0).name(),
        () ->
            names
                + " leaves no action in "
                + state
                + (timed ? " at t = " + t : "")
                + ", which is not terminal: allow an action there, or mark it terminal");
  }
}
