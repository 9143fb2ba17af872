package dev.bellman.formats;

import static dev.bellman.formats.Amounts.DURATION;
import static dev.bellman.formats.Amounts.OBJECTIVE;
import static dev.bellman.formats.Amounts.ON_OUTCOME;
import static dev.bellman.formats.Amounts.ON_STEP;
import static dev.bellman.formats.Amounts.OVER_TIME;
import static dev.bellman.formats.Amounts.slot;
import static dev.bellman.formats.TextFile.quoted;

import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import dev.bellman.Outcomes;
import dev.bellman.formats.Entries.Range;
import dev.bellman.impl.model.Space;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;

/** Gives a builder the rules that a table's checked transitions stand for. */
final class TableRules<S, A> {
  private static final int OUTCOME_REWARD = slot(OBJECTIVE, ON_OUTCOME);
  private static final int STEP_REWARD = slot(OBJECTIVE, ON_STEP);

  private final Transitions<S, A> model;
  private final Entries entries;
  private final int[] numbers;
  private final Space<S> states;
  private final Space<A> actions;

  TableRules(Transitions<S, A> model) {
    this.model = model;
    entries = model.entries;
    numbers = model.order();
    states = Space.of("state", IntStream.of(numbers).mapToObj(model.states::get).toList());
    actions = Space.of("action", new ArrayList<>(model.actions.values()));
  }

  MdpBuilder<S, A> builder() {
    MdpBuilder<S, A> builder =
        Mdp.<S, A>builder(states, this::available)
            .terminal(state -> model.terminal.get(number(state)));
    Steps steps = model.steps;
    if (steps != null && model.takesTime()) {
      throw model.table.header().fault("a model by steps can't have rates or durations");
    }
    if (steps != null) {
      builder
          .horizon(steps.count())
          .availableAt((t, s, a) -> isAvailable(steps, t, s, a))
          .transitionAt((t, s, a, next) -> describe(choice(t, s, a), next));
    } else if (model.inRates) {
      builder.rates((s, a, next) -> describe(choice(0, s, a), next));
    } else {
      builder.transition((s, a, next) -> describe(choice(0, s, a), next));
    }
    if (entries.has(DURATION)) {
      builder.duration(constant(DURATION, "duration"));
    }
    if (entries.has(STEP_REWARD) && model.takesTime()) {
      builder.reward((s, a) -> mean(STEP_REWARD, choice(0, s, a)));
    }
    if (entries.has(slot(OBJECTIVE, OVER_TIME))) {
      builder.rewardRate(constant(slot(OBJECTIVE, OVER_TIME), "amount for a unit of time"));
    }
    List<String> measures = model.table.settings().measures;
    for (int k = 0; k < measures.size(); k++) {
      addMeasure(builder, measures.get(k), OBJECTIVE + 1 + k);
    }
    return builder;
  }

  private void addMeasure(MdpBuilder<S, A> builder, String name, int account) {
    int onOutcome = slot(account, ON_OUTCOME);
    int onStep = slot(account, ON_STEP);
    if (entries.has(slot(account, OVER_TIME))) {
      builder.measureRate(name, constant(slot(account, OVER_TIME), quoted(name)));
    } else if (model.steps != null) {
      builder.measureAt(
          name, (t, s, a) -> mean(onOutcome, choice(t, s, a)) + mean(onStep, choice(t, s, a)));
    } else if (model.takesTime()) {
      builder
          .measure(name, (s, a) -> mean(onStep, choice(0, s, a)))
          .measureOnArrival(
              name,
              (s, a, next) ->
                  mean(onOutcome, entries.find(number(s), actions.indexOf(a), 0, number(next))));
    } else {
      builder.measure(
          name, (s, a) -> mean(onOutcome, choice(0, s, a)) + mean(onStep, choice(0, s, a)));
    }
  }

  /** Asked by the builder, since only then is it known which states the caller made terminal. */
  private List<A> available(S state) {
    Range rows = entries.find(number(state));
    if (rows.isEmpty()) {
      throw lacksRow(state, "");
    }
    if (model.steps != null) {
      BitSet covered = new BitSet();
      rows.stream().forEach(entry -> covered.set(entries.step(entry)));
      if (covered.cardinality() < model.steps.count()) {
        throw lacksRow(state, " at step " + (model.steps.first() + covered.nextClearBit(0)));
      }
    }
    List<A> found = new ArrayList<>();
    entries.split(rows, Entries.ACTION, run -> found.add(actions.get(entries.action(run.from()))));
    return found;
  }

  private boolean isAvailable(Steps steps, int t, S state, A action) {
    if (t >= steps.count()) {
      throw model.table.header().fault("the horizon is longer than the table's steps, " + steps);
    }
    return !choice(t, state, action).isEmpty();
  }

  private ModelFileException lacksRow(S state, String when) {
    int line =
        IntStream.range(0, entries.size)
            .filter(entry -> entries.next(entry) == number(state))
            .map(entry -> entries.line[entry])
            .min()
            .orElse(model.table.header().line());
    String name = String.valueOf(state);
    return model
        .table
        .file()
        .fault(
            line,
            "the state %s has no row of transitions%s. Mend the name, add its row, or declare it with terminal(...) on the builder%s"
                .formatted(
                    quoted(name),
                    when,
                    model.table.column(name) < 0
                        ? ""
                        : ". If its column is no state's, " + Leftovers.dismissal(name)));
  }

  private void describe(Range choice, Outcomes<S> outcomes) {
    boolean stepIsApart = model.takesTime();
    for (int entry = choice.from(); entry < choice.to(); entry++) {
      outcomes.to(
          model.states.get(entries.next(entry)),
          entries.chance[entry],
          entries.amount(OUTCOME_REWARD, entry)
              + (stepIsApart ? 0 : entries.amount(STEP_REWARD, entry)));
    }
  }

  /** An amount that a model has once for each state and action, so that their rows must agree. */
  private ToDoubleBiFunction<S, A> constant(int slot, String what) {
    entries.forEachChoice(
        choice -> {
          for (int entry = choice.from(); entry < choice.to(); entry++) {
            if (entries.amount(slot, entry) != entries.amount(slot, choice.from())) {
              throw model.fault(
                  entry,
                  "the %s of %s is not that on line %d. It must be the same for all outcomes"
                      .formatted(what, model.name(entry), entries.line[choice.from()]));
            }
          }
        });
    return (s, a) -> entries.amount(slot, choice(0, s, a).from());
  }

  /**
   * Summed as differences from the first, so that an amount that is the same for all stays exact.
   */
  private double mean(int slot, Range outcomes) {
    double first = entries.amount(slot, outcomes.from());
    double excess = 0;
    double total = 0;
    for (int entry = outcomes.from(); entry < outcomes.to(); entry++) {
      excess += entries.chance[entry] * (entries.amount(slot, entry) - first);
      total += entries.chance[entry];
    }
    return excess == 0 ? first : first + excess / total;
  }

  private Range choice(int t, S state, A action) {
    return entries.find(number(state), actions.indexOf(action), t);
  }

  private int number(S state) {
    return numbers[states.indexOf(state)];
  }
}
