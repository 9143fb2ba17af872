package dev.bellman.formats;

import static dev.bellman.formats.CassandraTokens.NOTE;

import dev.bellman.Mdp;
import dev.bellman.Outcome;
import dev.bellman.impl.text.Labels;
import dev.bellman.pomdp.Pomdp;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes a model in the part of Cassandra's format that every parser of it takes. */
final class CassandraWriter<S, A, O> {
  private static final Pattern NAME = Pattern.compile("[A-Za-z][-_A-Za-z0-9]{0,99}");
  private static final Set<String> RESERVED =
      Set.of(
          "discount values states actions observations T O R uniform identity reward cost start include exclude reset"
              .split(" ", -1));

  private final Mdp<S, A> mdp;
  private final @Nullable Pomdp<S, A, O> pomdp;
  private final Appendable out;
  private final List<S> states;
  private final IntFunction<String> stateWord;
  private final IntFunction<String> actionWord;
  private final IntFunction<String> observationWord;

  private CassandraWriter(Mdp<S, A> mdp, @Nullable Pomdp<S, A, O> pomdp, Appendable out)
      throws IOException {
    this.mdp = mdp;
    this.pomdp = pomdp;
    this.out = out;
    states = mdp.states();
    line("discount: " + number(mdp.discount()));
    // SARSOP takes "values: cost", and maximizes all the same.
    line("values: reward");
    if (mdp.minimizes()) {
      line(NOTE + "negated costs");
    }
    stateWord = declare("state", states);
    actionWord = declare("action", mdp.actions());
    observationWord =
        pomdp == null ? Integer::toString : declare("observation", pomdp.observations());
  }

  static <S, A, O> void write(Mdp<S, A> mdp, @Nullable Pomdp<S, A, O> pomdp, Appendable out)
      throws IOException {
    CassandraWriter<S, A, O> writer = new CassandraWriter<>(mdp, pomdp, out);
    writer.start();
    for (int a = 0; a < mdp.actions().size(); a++) {
      writer.action(a);
    }
  }

  /** Lists the names, or counts them and puts the names in notes if the format can't spell one. */
  private IntFunction<String> declare(String kind, List<?> items) throws IOException {
    Labels<?> labels = Labels.spelled(items, String::valueOf);
    if (IntStream.range(0, items.size())
        .mapToObj(labels::at)
        .allMatch(name -> NAME.matcher(name).matches() && !RESERVED.contains(name))) {
      out.append(kind + "s:");
      for (int i = 0; i < items.size(); i++) {
        out.append(i % 10 == 9 ? "\n" : " ").append(labels.at(i));
      }
      line("");
      return labels::at;
    }
    line(kind + "s: " + items.size());
    for (int i = 0; i < items.size(); i++) {
      if (!labels.at(i).equals(Integer.toString(i))) {
        String note = NOTE + kind + " " + i + " \"" + escaped(labels.at(i)) + '"';
        if (note.length() > CassandraTokens.MAX_NOTE) {
          throw new IllegalArgumentException(
              "the name " + Labels.readable(labels.at(i)) + " is too long to be written");
        }
        line(note);
      }
    }
    return Integer::toString;
  }

  private static String escaped(String name) {
    return name.codePoints()
        .mapToObj(
            c -> c < ' ' || c == '%' || c == '+' ? "%%%02X".formatted(c) : Character.toString(c))
        .collect(Collectors.joining());
  }

  private void start() throws IOException {
    Map<S, Double> start = mdp.initial();
    if (start.size() == 1 && pomdp == null) {
      line("start: " + stateWord.apply(states.indexOf(start.keySet().iterator().next())));
    } else if (!start.isEmpty()) {
      out.append("start:");
      for (S state : states) {
        out.append(' ').append(number(start.getOrDefault(state, 0.0)));
      }
      line("");
    }
  }

  private void action(int a) throws IOException {
    line("");
    A action = mdp.actions().get(a);
    BitSet reached = new BitSet();
    for (int s = 0; s < states.size(); s++) {
      S state = states.get(s);
      String pair = actionWord.apply(a) + " : " + stateWord.apply(s) + " : ";
      List<A> available = mdp.actions(state);
      if (available.isEmpty()) {
        if (a == 0) {
          line(NOTE + "terminal " + stateWord.apply(s));
        }
        line("T: " + pair + stateWord.apply(s) + " 1.0");
      } else if (available.contains(action)) {
        step(pair, state, action, reached);
      } else {
        // Doing what an available action does leaves the optimum as it is.
        line(NOTE + "unavailable " + actionWord.apply(a) + " " + stateWord.apply(s));
        step(pair, state, available.get(0), reached);
      }
    }
    for (int s = 0; pomdp != null && s < states.size(); s++) {
      Map<O, Double> chances =
          reached.get(s)
              ? pomdp.observationChances(action, states.get(s))
              : Map.of(pomdp.observations().get(0), 1.0);
      for (Map.Entry<O, Double> seen : chances.entrySet()) {
        line(
            "O: %s : %s : %s %s"
                .formatted(
                    actionWord.apply(a),
                    stateWord.apply(s),
                    observationWord.apply(pomdp.observations().indexOf(seen.getKey())),
                    number(seen.getValue())));
      }
    }
  }

  private void step(String pair, S state, A action, BitSet reached) throws IOException {
    List<Outcome<S>> outcomes = mdp.outcomes(state, action);
    Map<S, Outcome<S>> merged = new LinkedHashMap<>();
    outcomes.forEach(outcome -> merged.merge(outcome.next(), outcome, CassandraWriter::together));
    boolean oneReward = outcomes.stream().mapToDouble(Outcome::reward).distinct().count() == 1;
    String anyObservation = pomdp == null ? "" : " : *";
    if (oneReward) {
      reward(pair + "*" + anyObservation, outcomes.get(0).reward());
    }
    for (Outcome<S> outcome : merged.values()) {
      int next = states.indexOf(outcome.next());
      reached.set(next);
      String step = pair + stateWord.apply(next);
      line("T: " + step + " " + number(Math.min(outcome.probability(), 1)));
      if (!oneReward) {
        reward(step + anyObservation, outcome.reward());
      }
      rewardsByObservation(step, state, action, outcome);
    }
  }

  /** Writes the step's mean reward again for each observation, moved by that observation's own. */
  private void rewardsByObservation(String step, S state, A action, Outcome<S> outcome)
      throws IOException {
    if (pomdp == null) {
      return;
    }
    Map<O, Double> own = new LinkedHashMap<>();
    double mean = 0;
    for (Map.Entry<O, Double> seen : pomdp.observationChances(action, outcome.next()).entrySet()) {
      double reward = pomdp.observationReward(state, action, outcome.next(), seen.getKey());
      own.put(seen.getKey(), reward);
      mean += seen.getValue() * reward;
    }
    if (own.values().stream().distinct().count() > 1) {
      for (Map.Entry<O, Double> paid : own.entrySet()) {
        String word = observationWord.apply(pomdp.observations().indexOf(paid.getKey()));
        writeReward(step + " : " + word, outcome.reward() - mean + paid.getValue());
      }
    }
  }

  /** The format has one reward for each next state: the mean. */
  private static <S> Outcome<S> together(Outcome<S> one, Outcome<S> other) {
    double chance = one.probability() + other.probability();
    return new Outcome<>(
        one.next(),
        chance,
        one.reward() + other.probability() / chance * (other.reward() - one.reward()));
  }

  private void reward(String place, double reward) throws IOException {
    if (reward != 0) {
      writeReward(place, reward);
    }
  }

  private void writeReward(String place, double amount) throws IOException {
    line("R: " + place + " " + number(mdp.minimizes() ? -amount : amount));
  }

  /** Every digit, with one on each side of the point and no exponent, as the format asks. */
  private static String number(double number) {
    BigDecimal exact = BigDecimal.valueOf(number).stripTrailingZeros();
    return exact.setScale(Math.max(1, exact.scale())).toPlainString();
  }

  private void line(String text) throws IOException {
    out.append(text).append('\n');
  }
}
