package dev.bellman.pomdp;

import static java.util.stream.Collectors.toList;

import dev.bellman.impl.model.Faults;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.RewardLimit;
import dev.bellman.impl.model.Space;
import dev.bellman.impl.model.TwiceAsked;
import dev.bellman.internal.pomdp.Sensor;
import dev.bellman.internal.pomdp.Sensor.Dependence;
import dev.bellman.internal.tables.Row;
import dev.bellman.internal.tables.TableBuilder;
import dev.bellman.internal.tables.Tables;
import dev.bellman.pomdp.PomdpBuilder.AfterTransition;
import dev.bellman.pomdp.PomdpBuilder.ObservationReward;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Asks an observation rule, and the rewards of what it shows, and checks the answers. */
final class SensorTabulator<S, A, O> {

  private final IndexedModel<S, A> mdp;
  private final Space<O> observations;
  private final Definition<S, A, O> rule;
  private final Faults faults = new Faults();
  private final TwiceAsked<O> chances;

  /** An observation rule in its most general form, and the arguments that it looks at. */
  record Definition<S, A, O>(String name, Dependence dependence, AfterTransition<S, A, O> body) {}

  /** A reward rule, under the name that messages show. */
  record Reward<S, A, O>(String name, ObservationReward<S, A, O> body) {}

  SensorTabulator(IndexedModel<S, A> mdp, Space<O> observations, Definition<S, A, O> rule) {
    this.mdp = mdp;
    this.observations = observations;
    this.rule = rule;
    chances = new TwiceAsked<>(observations, "observation", faults);
  }

  /** The table of the rule. With rewards, it has a row for each transition. */
  Sensor tabulate(List<Reward<S, A, O>> rewards) {
    Dependence dependence = rewards.isEmpty() ? rule.dependence : Dependence.STATE_AND_ACTION;
    int actions = mdp.actions().size();
    TableBuilder rows = new TableBuilder(mdp.states().size());

    List<Set<Integer>> causes = causes(dependence);
    for (int next = 0; next < causes.size(); next++) {
      for (int cause : causes.get(next)) {
        S from = mdp.states().get(cause / actions);
        A taken = mdp.actions().get(cause % actions);
        S to = mdp.states().get(next);
        Row row =
            chances.ask(
                rule.name,
                () -> call(from, taken, to),
                out -> rule.body.describe(from, taken, to, out));
        if (row != null) {

          rewards.forEach(reward -> pay(reward, from, taken, to, row));
          rows.addPair(cause, row);
        }
      }
      rows.endState();
    }
    faults.throwIfAny();
    chances.askAgain();
    faults.throwIfAny();
    return new Sensor(rows.build(), observations.size(), actions, dependence);
  }

  /** For each state, the ascending causes of arriving there. */
  private List<Set<Integer>> causes(Dependence dependence) {
    int states = mdp.states().size();
    int actions = mdp.actions().size();
    if (dependence == Dependence.NONE) {
      return Collections.nCopies(states, Collections.singleton(0));
    }
    if (dependence == Dependence.STATE_AND_ACTION && (long) states * actions > Integer.MAX_VALUE) {
      throw Faults.single(
          "too-large",
          "states times actions must be below 2^31 where a whole transition decides what is seen");
    }
    List<Set<Integer>> causes =
        Stream.<Set<Integer>>generate(TreeSet::new).limit(states).collect(toList());
    for (Tables tables : new LinkedHashSet<>(mdp.steps().all())) {
      for (int s = 0; s < states; s++) {
        for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
          Integer cause = dependence.cause(s, tables.action[pair], actions);
          for (int k = tables.first(pair); k < tables.end(pair); k++) {
            causes.get(tables.target(pair, k)).add(cause);
          }
        }
      }
    }
    return causes;
  }

  private void pay(Reward<S, A, O> reward, S from, A taken, S to, Row row) {
    for (int k = 0; k < row.size(); k++) {
      O seen = observations.get(row.target(k));
      Supplier<String> call =
          () -> reward.name + "(" + from + ", " + taken + ", " + to + ", " + seen + ")";
      Double amount =
          faults.agreed(reward.name, call, () -> reward.body.reward(from, taken, to, seen));
      if (amount != null && RewardLimit.allows(amount)) {
        row.addReward(k, mdp.signed(amount));
      } else if (amount != null) {
        faults.add(
            "reward-value", reward.name, () -> call.get() + " is " + RewardLimit.explain(amount));
      }
    }
  }

  private String call(S from, A taken, S to) {
    return rule.name
        + "("
        + (rule.dependence == Dependence.STATE_AND_ACTION ? from + ", " : "")
        + (rule.dependence == Dependence.NONE ? "" : taken + ", ")
        + to
        + ")";
  }
}
