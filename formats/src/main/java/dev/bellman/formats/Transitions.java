package dev.bellman.formats;

import static dev.bellman.formats.TextFile.quoted;

import dev.bellman.formats.Entries.Range;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Labels;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The transitions of a table with their names, and the checks of each choice's chances. */
final class Transitions<S, A> {
  /** In place of a chance: what the other outcomes leave. */
  static final double REST = Double.NaN;

  final Names<S> states;
  final Names<A> actions;
  final Entries entries;
  final Amounts amounts;
  final CsvTable table;
  final boolean inRates;
  final BitSet terminal = new BitSet();

  /** The steps that the tables cover; null if they name none. Entries count them from 0. */
  @Nullable Steps steps;

  private final boolean hasActions;
  private final BitSet withRow = new BitSet();
  private final IntStream.Builder byFirstRow = IntStream.builder();

  Transitions(
      Amounts amounts, Names<S> states, Names<A> actions, boolean hasActions, boolean inRates) {
    this.amounts = amounts;
    this.states = states;
    this.actions = actions;
    this.hasActions = hasActions;
    this.inRates = inRates;
    table = amounts.table;
    entries = new Entries(Amounts.slots(table.settings()));
  }

  /** Takes note that a state is left in this row or column, which fixes the order of states. */
  int origin(int state) {
    if (!withRow.get(state)) {
      withRow.set(state);
      byFirstRow.add(state);
    }
    return state;
  }

  /** The states' numbers as listed, or else in the order of their rows. To be asked once. */
  int[] order() {
    IntStream all = IntStream.range(0, states.size());
    return states.areListed()
        ? all.toArray()
        : IntStream.concat(byFirstRow.build(), all.filter(s -> !withRow.get(s))).toArray();
  }

  boolean takesTime() {
    return inRates || entries.has(Amounts.DURATION);
  }

  /** Refuses so many entries if the heap can't be expected to hold them. */
  void requireRoom(int line, long count) {
    long items = count * (1 + amounts.columns.size() / 8L) + states.items() + actions.items();
    table.file().requireRoom(line, items);
  }

  /**
   * Checks each choice, and brings its chances to a total of 1.
   *
   * @param hint what the layout may have to do with chances that don't add up
   */
  Transitions<S, A> checked(Supplier<String> hint) {
    if (entries.size == 0) {
      throw table.header().fault("the table has no transitions");
    }
    if (inRates || table.settings().weights) {
      new Margins(this).refuseAny();
    } else {
      readPercentages();
    }
    entries.forEachChoice(
        choice -> {
          if (terminal.get(entries.state(choice.from()))) {
            throw fault(
                choice.from(),
                name(choice.from()) + " has a transition, but is also marked terminal");
          }
          if (inRates) {
            dropDiagonal(choice);
          } else {
            fillRest(choice);
            check(choice, hint);
          }
        });
    if (!inRates) {
      entries.forEachChoice(choice -> divide(choice, Rounded.divisor(sum(choice).total())));
    }
    new Misspellings(this).refuseAny();
    return this;
  }

  /**
   * Choices that all add up to 100 are in percent, unless they could be 100 actions run together.
   */
  private void readPercentages() {
    boolean[] percent = {Arrays.stream(entries.chance).anyMatch(chance -> chance > 1)};
    entries.forEachChoice(
        choice -> percent[0] &= Math.abs(sum(choice).total() / 100 - 1) <= 5 * Rounded.MAX_GAP);
    for (int entry = 0; percent[0] && entry < entries.size; entry++) {
      entries.chance[entry] /= 100;
      entries.decimals[entry] += (byte) 2;
    }
  }

  /** A generator matrix has minus the total of the other rates on its diagonal. */
  private void dropDiagonal(Range choice) {
    double diagonal = choice.stream().mapToDouble(e -> Math.min(0, entries.chance[e])).sum();
    double total = sum(choice).total();
    if (diagonal < 0 && Math.abs(total) > -diagonal * Rounded.MAX_GAP) {
      throw fault(
          choice.from(),
          "the rates of %s add up to %s, but its diagonal has %s"
              .formatted(
                  name(choice.from()), Digits.show(total - diagonal), Digits.show(diagonal)));
    }
    choice.stream().forEach(entry -> entries.chance[entry] = Math.max(0, entries.chance[entry]));
  }

  private void fillRest(Range choice) {
    int rest = -1;
    double others = 0;
    for (int entry = choice.from(); entry < choice.to(); entry++) {
      if (!Double.isNaN(entries.chance[entry])) {
        others += entries.chance[entry];
      } else if (rest < 0) {
        rest = entry;
      } else {
        throw fault(entry, "two outcomes of " + name(entry) + " take the rest. Give one a number");
      }
    }
    if (rest >= 0) {
      entries.chance[rest] = Math.max(0, 1 - others);
    }
  }

  private void check(Range choice, Supplier<String> hint) {
    Rounded sum = sum(choice);
    if (table.settings().weights ? sum.total() > 0 : sum.explainsGap()) {
      return;
    }
    new Margins(this).refuseAny();
    int[] lines = choice.stream().map(entry -> entries.line[entry]).sorted().distinct().toArray();
    String advice = hint.get().isEmpty() ? advice(choice.from(), sum.total()) : hint.get();
    throw table
        .file()
        .fault(
            lines[0],
            Rounded.wrongTotal(name(choice.from()), sum.total())
                + (lines.length == 1
                    ? ""
                    : " (lines " + Labels.firstFew(lines.length, i -> lines[i]) + ")")
                + (advice.isEmpty() ? "" : ". " + advice));
  }

  private String advice(int entry, double total) {
    if (total < 1.5) {
      return new Misspellings(this).hint(entry);
    }
    return "If these are counts, call weights(); if rates, rates()"
        + (hasActions
            ? ""
            : ". If a column holds actions, name it with column(CsvColumn.ACTION, heading)");
  }

  /** Whether the chances of reaching each state add up to 1, as if the matrix were transposed. */
  boolean addsUpTheOtherWay() {
    Entries turned = new Entries(0);
    for (int e = 0; e < entries.size; e++) {
      turned.add(entries.next(e), entries.action(e), entries.step(e), 0, entries.chance[e], 0);
    }
    boolean[] all = {true};
    turned.forEachChoice(
        choice -> {
          double total = Arrays.stream(turned.chance, choice.from(), choice.to()).sum();
          all[0] &= Math.abs((total > 2 ? total / 100 : total) - 1) <= Rounded.MAX_GAP;
        });
    return all[0];
  }

  private Rounded sum(Range choice) {
    Rounded sum = new Rounded();
    for (int entry = choice.from(); entry < choice.to(); entry++) {
      sum.add(entries.chance[entry], entries.decimals[entry]);
    }
    return sum;
  }

  private void divide(Range choice, double divisor) {
    for (int entry = choice.from(); entry < choice.to(); entry++) {
      entries.chance[entry] /= divisor;
    }
  }

  ModelFileException fault(int entry, String cause) {
    return table.file().fault(entries.line[entry], cause);
  }

  /** An entry's state, action and step, for a message. */
  String name(int entry) {
    return quoted(states.get(entries.state(entry)))
        + (hasActions ? " with " + quoted(actions.get(entries.action(entry))) : "")
        + (steps == null ? "" : " at step " + (steps.first() + entries.step(entry)));
  }
}
