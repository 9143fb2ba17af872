package dev.bellman.benchmarks.questions;

import dev.bellman.Mdp;
import dev.bellman.Outcome;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes a scenario as the three files that baselines.py describes and reads. */
public final class Dump {
  private Dump() {}

  /** Writes the files "states", "pairs" and "entries" into a folder. */
  public static <S, A> void write(Asker<S, A> asker, Path folder) throws IOException {
    Mdp<S, A> mdp = asker.model();
    Scenario<S, A> scenario = asker.scenario();
    Map<S, Integer> index = new HashMap<>();
    mdp.states().forEach(state -> index.put(state, index.size()));
    try (DataOutputStream states = open(folder, "states");
        DataOutputStream pairs = open(folder, "pairs");
        DataOutputStream entries = open(folder, "entries")) {
      int start = mdp.states().indexOf(asker.start());
      write(states, mdp.discount(), mdp.discountRate().orElse(0), start);
      write(states, Asker.STEPS, Asker.EPISODES);
      write(states, asker.limits());
      write(states, asker.longRunLimits());
      for (S s : mdp.states()) {
        List<A> actions = mdp.actions(s);
        write(states, actions.size(), actions.indexOf(scenario.rule(s)));
        write(states, scenario.isGood(s) ? 1 : 0, scenario.isBad(s) ? 1 : 0);
        for (A a : actions) {
          List<Outcome<S>> outcomes = mdp.outcomes(s, a);
          write(pairs, outcomes.size(), mdp.duration(s, a), mdp.reward(s, a));
          for (double amount : scenario.measures(s, a)) {
            write(pairs, amount * mdp.duration(s, a));
          }
          for (Outcome<S> outcome : outcomes) {
            entries.writeInt(index.getOrDefault(outcome.next(), -1));
            entries.writeDouble(outcome.probability());
          }
        }
      }
    }
  }

  private static DataOutputStream open(Path folder, String name) throws IOException {
    return new DataOutputStream(
        new BufferedOutputStream(Files.newOutputStream(folder.resolve(name))));
  }

  private static void write(DataOutputStream out, double... numbers) throws IOException {
    for (double number : numbers) {
      out.writeDouble(number);
    }
  }
}
