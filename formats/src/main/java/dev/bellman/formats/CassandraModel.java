package dev.bellman.formats;

import static dev.bellman.formats.ChanceTable.ANY;
import static dev.bellman.formats.TextFile.quoted;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import dev.bellman.formats.CassandraPreamble.Declared;
import dev.bellman.formats.CassandraTokens.Token;
import dev.bellman.impl.model.Space;
import dev.bellman.impl.text.Digits;
import dev.bellman.pomdp.Pomdp;
import dev.bellman.pomdp.PomdpBuilder;
import java.net.URLDecoder;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Checks a parsed file's rows by line, weighs its wildcards before expanding any, and builds it.
 */
final class CassandraModel {
  /** How far from 1 a row may add up, as in the reference parser. */
  static final double MAX_GAP = 1.000001e-5;

  private static final long MAX_WORK = 200_000_000;

  private final CassandraParser parsed;
  private final CassandraPreamble preamble;
  private final TextFile file;
  private final Map<String, Map<Integer, String>> renamed = new HashMap<>();
  private final BitSet terminal = new BitSet();
  private final BitSet unavailable = new BitSet();
  private final Space<String> states;
  private final Space<String> actions;
  private boolean negatedCosts;
  private long items;
  private long work;

  CassandraModel(CassandraParser parsed) {
    this.parsed = parsed;
    preamble = parsed.preamble;
    file = parsed.in.file;
    items = parsed.items();
    if (parsed.start.select(0, 0).line() > 0) {
      check(parsed.start, "start", ANY, ANY);
    }
    forEachPair((a, s) -> check(parsed.transitions.select(a, s), "T", a, s));
    parsed.in.notes.forEach(this::readNote);
    states = names(preamble.states);
    actions = names(preamble.actions);
  }

  boolean hasObservations() {
    return preamble.hasObservations();
  }

  Mdp<String, String> mdp() {
    boolean paidHere = !parsed.rewards.dependOnObservation();
    MdpBuilder<String, String> builder =
        Mdp.builder(states, actions)
            .discount(preamble.discount)
            .terminal(state -> terminal.get(states.indexOf(state)))
            .available(
                (state, action) ->
                    !unavailable.get(pair(actions.indexOf(action), states.indexOf(state))))
            .transition(
                (state, action, outcomes) -> {
                  int a = actions.indexOf(action);
                  int s = states.indexOf(state);
                  parsed
                      .transitions
                      .select(a, s)
                      .forEach(
                          (next, chance) ->
                              outcomes.to(
                                  states.get(next),
                                  chance,
                                  paidHere ? amount(a, s, next, ANY) : 0));
                });
    if (parsed.start.select(0, 0).line() > 0) {
      builder.initialChances(
          chances ->
              parsed.start.forEach((state, chance) -> chances.add(states.get(state), chance)));
    }
    return (preamble.costs || negatedCosts ? builder.minimize() : builder).build();
  }

  Pomdp<String, String, String> pomdp() {
    checkObservations();
    Space<String> seen = names(preamble.observations);
    PomdpBuilder<String, String, String> builder =
        Pomdp.<String, String, String>builder(mdp(), seen)
            .observe(
                (action, next, chances) ->
                    parsed
                        .observations
                        .select(actions.indexOf(action), states.indexOf(next))
                        .forEach((o, chance) -> chances.add(seen.get(o), chance)));
    if (parsed.rewards.dependOnObservation()) {
      builder.rewardOnObservation(
          (s, a, next, o) ->
              amount(actions.indexOf(a), states.indexOf(s), states.indexOf(next), seen.indexOf(o)));
    }
    return builder.build();
  }

  /** The reward, or the cost if the model minimizes. */
  private double amount(int action, int state, int next, int observation) {
    double written = parsed.rewards.get(action, state, next, observation);
    return negatedCosts ? 0 - written : written;
  }

  /** Only the rows of states that an action can lead to are needed. */
  private void checkObservations() {
    BitSet checked = new BitSet();
    forEachPair(
        (a, s) ->
            parsed
                .transitions
                .select(a, s)
                .forEach(
                    (next, chance) -> {
                      // A reward for each observation makes an outcome of each.
                      if (!checked.get(pair(a, next)) || parsed.rewards.dependOnObservation()) {
                        checked.set(pair(a, next));
                        check(parsed.observations.select(a, next), "O", a, next);
                      }
                    }));
  }

  private void check(ChanceTable row, String keyword, int action, int state) {
    int line = row.line() > 0 ? row.line() : parsed.in.line();
    // A model keeps a row only once, however many states have it.
    items += row.isUniform() && !parsed.rewards.dependOnOutcome() ? 0 : row.work();
    file.requireRoom(line, items);
    work += row.work();
    if (work > MAX_WORK) {
      throw file.fault(
          line,
          "the model is too large: its entries stand for more than the limit of "
              + Digits.count(MAX_WORK)
              + " probabilities");
    }
    if (Math.abs(row.total() - 1) > MAX_GAP) {
      String name =
          keyword
              + (action == ANY
                  ? ""
                  : ": " + preamble.actions.name(action) + " : " + preamble.states.name(state));
      throw row.line() == 0
          ? parsed.in.fault("the file ends without an entry for " + quoted(name))
          : file.fault(row.line(), Rounded.wrongTotal(quoted(name), row.total()));
    }
  }

  private void readNote(Token note) {
    String[] words = note.text().split(" ", 3);
    int line = note.line();
    switch (words[0] + "/" + words.length) {
      case "state/3" -> rename(preamble.states, words, line);
      case "action/3" -> rename(preamble.actions, words, line);
      case "observation/3" -> rename(preamble.observations, words, line);
      // If an edit has made the values costs, the note no longer applies.
      case "negated/2" -> negatedCosts = !preamble.costs;
      case "terminal/2" -> markTerminal(preamble.states.number(words[1], line), line);
      case "unavailable/3" ->
          unavailable.set(
              pair(
                  preamble.actions.number(words[1], line), preamble.states.number(words[2], line)));
      default -> throw file.fault(line, "the note " + quoted(note.text()) + " is not known");
    }
  }

  /** A note that an edit has made untrue must not overrule the entries. */
  private void markTerminal(int state, int line) {
    for (int a = 0; a < preamble.actions.size && !terminal.get(state); a++) {
      boolean[] leaves = {false};
      parsed.transitions.select(a, state).forEach((next, chance) -> leaves[0] |= next != state);
      if (leaves[0] || parsed.rewards.get(a, state, state, ANY) != 0) {
        throw file.fault(
            line,
            "this note calls a state terminal, but the state is left or pays. Remove the note");
      }
    }
    terminal.set(state);
  }

  private void rename(Declared declared, String[] words, int line) {
    int number = declared.number(words[1], line);
    try {
      String name = URLDecoder.decode(words[2].replaceAll("^\"|\"$", ""), UTF_8);
      renamed.computeIfAbsent(declared.kind, unused -> new HashMap<>()).put(number, name);
    } catch (IllegalArgumentException malformed) {
      throw file.fault(line, "a % in the name " + quoted(words[2]) + " is not followed by a code");
    }
  }

  private Space<String> names(Declared declared) {
    Map<Integer, String> noted = renamed.getOrDefault(declared.kind, Map.of());
    List<String> names =
        IntStream.range(0, declared.size)
            .mapToObj(i -> noted.getOrDefault(i, declared.name(i)))
            .toList();
    return Space.of(declared.kind, names);
  }

  private interface PairVisitor {
    void visit(int action, int state);
  }

  private void forEachPair(PairVisitor visitor) {
    for (int a = 0; a < preamble.actions.size; a++) {
      for (int s = 0; s < preamble.states.size; s++) {
        visitor.visit(a, s);
      }
    }
  }

  private int pair(int action, int state) {
    return action * preamble.states.size + state;
  }
}
