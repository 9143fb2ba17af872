package dev.bellman.formats;

import static dev.bellman.formats.TextFile.quoted;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Finds one name that was typed in two ways, such as {@code Repair} and {@code repair}, where that
 * would pass for two names. Names that the table uses side by side, such as the genotypes {@code
 * Aa} and {@code AA}, are meant to differ.
 */
final class Misspellings {
  /** A table with more names than this was not typed. */
  private static final int MAX_NAMES = 100_000;

  private final Transitions<?, ?> model;
  private final Entries entries;

  Misspellings(Transitions<?, ?> model) {
    this.model = model;
    entries = model.entries;
  }

  /** A remark on an entry whose state or action has a twin; empty if neither has. */
  String hint(int entry) {
    int state = entries.state(entry);
    int action = entries.action(entry);
    int twin = twins(model.states)[state];
    if (twin >= 0) {
      return sameName(model.states, state, twin);
    }
    twin = twins(model.actions)[action];
    return twin < 0 ? "" : sameName(model.actions, action, twin);
  }

  void refuseAny() {
    int[] stateTwins = twins(model.states);
    int[] actionTwins = twins(model.actions);
    BitSet reached = new BitSet();
    BitSet statesApart = new BitSet();
    BitSet actionsApart = new BitSet();
    for (int entry = 0; entry < entries.size; entry++) {
      int state = entries.state(entry);
      int action = entries.action(entry);
      reached.set(entries.next(entry));
      if (stateTwins[state] >= 0 && offers(stateTwins[state], action)) {
        statesApart.set(state);
      }
      if (actionTwins[action] >= 0 && offers(state, actionTwins[action])) {
        actionsApart.set(action);
      }
    }
    for (int entry = 0; entry < entries.size; entry++) {
      int state = entries.state(entry);
      int action = entries.action(entry);
      if (stateTwins[state] >= 0 && !statesApart.get(state) && !reached.get(state)) {
        throw model.fault(
            entry,
            sameName(model.states, state, stateTwins[state])
                + " If not, list both with states(...)");
      }
      if (actionTwins[action] >= 0 && !actionsApart.get(action)) {
        throw model.fault(
            entry,
            sameName(model.actions, action, actionTwins[action])
                + " If not, list both with actions(...)");
      }
    }
  }

  private boolean offers(int state, int action) {
    return !entries.find(state, action).isEmpty();
  }

  /** For each name, another that differs only in case or spacing; or −1. */
  static int[] twins(Names<?> names) {
    int[] twins = IntStream.range(0, names.size()).map(i -> -1).toArray();
    Map<String, Integer> first = new HashMap<>();
    for (int i = 0; i < twins.length && !names.areListed() && twins.length <= MAX_NAMES; i++) {
      Integer earlier = first.putIfAbsent(Names.loose(String.valueOf(names.get(i))), i);
      if (earlier != null) {
        twins[i] = earlier;
        twins[earlier] = i;
      }
    }
    return twins;
  }

  static String sameName(Names<?> names, int one, int other) {
    return "Are %s and %s one name, spelled in two ways?"
        .formatted(quoted(names.get(one)), quoted(names.get(other)));
  }
}
