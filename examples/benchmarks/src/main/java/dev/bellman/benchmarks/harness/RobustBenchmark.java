package dev.bellman.benchmarks.harness;

import dev.bellman.Mdp;
import dev.bellman.Options;
import dev.bellman.Outcome;
import dev.bellman.analysis.Robust;
import dev.bellman.analysis.RobustSolution;
import dev.bellman.benchmarks.Workload;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Times a robust solve beside robust value iteration in numba. The arguments are a Python that has
 * numba, and then {@code tuning}, {@code held_out} or the names of {@link Workload}s.
 */
public final class RobustBenchmark {
  private static final double SHARE = 0.2;
  private static final double SECONDS_OF_BELLMAN = 2;
  private static final double SECONDS_OF_PEER = 8;

  private static final Map<String, List<Workload>> SETS =
      Map.of(
          "tuning",
          List.of(
              Workload.GARNET,
              Workload.GRID,
              Workload.TANDEM,
              Workload.RACETRACK,
              Workload.POLLING),
          "held_out",
          List.of(Workload.CROSSBAR, Workload.OIL_FIELD, Workload.LUDO, Workload.EPIDEMIC));

  private RobustBenchmark() {}

  /** Prints the table. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    MarkdownTable table =
        new MarkdownTable("Model", "States", "Outcomes", "Bellman", "numba", "Sweeps", "Ratio");
    try (PythonPeers peer = new PythonPeers(arguments[0])) {
      for (String name : Arrays.copyOfRange(arguments, 1, arguments.length)) {
        for (Workload model :
            SETS.containsKey(name) ? SETS.get(name) : List.of(Workload.valueOf(name))) {
          // The grid has a million cells, and the others about a tenth of that.
          Mdp<?, ?> mdp = model == Workload.GRID ? model.variant(0.1, 1).build() : model.build();
          table.add(model.toString(), measure(mdp, peer));
        }
      }
    }
    System.out.print(
        table.section(
            "Robust solves",
            "Each chance may be off by a fifth of itself, and both solve to 1e-6. Bellman's time is"
                + " the median of warm solves, and includes making the intervals. numba's is that"
                + " of robust value iteration, without compiling; \"over\" means it was stopped."));
  }

  private static <S, A> String[] measure(Mdp<S, A> mdp, PythonPeers peer)
      throws IOException, InterruptedException {
    Options options = Options.defaults().tolerance(Workload.TOLERANCE);
    RobustSolution<S, A> solution = Robust.of(mdp).within(SHARE).solve(options);
    List<Double> times = new ArrayList<>();
    for (long began = System.nanoTime(); Timing.secondsSince(began) < SECONDS_OF_BELLMAN; ) {
      long before = System.nanoTime();
      solution = Robust.of(mdp).within(SHARE).solve(options);
      times.add(Timing.secondsSince(before));
    }
    Collections.sort(times);
    double seconds = times.get((times.size() - 1) / 2);

    DoubleStream.Builder own = DoubleStream.builder();
    Matrices outcomes = byOutcome(mdp, own);
    double[] pay = own.build().toArray();
    int sign = Matrices.sign(mdp);
    peer.load(outcomes);
    String[] answer =
        peer.robust(
            Arrays.stream(pay).anyMatch(amount -> amount != 0) ? pay : new double[0],
            SHARE,
            mdp.states().stream().mapToDouble(solution::value).map(v -> sign * v).toArray(),
            SECONDS_OF_PEER);
    String over = Boolean.parseBoolean(answer[2]) ? "" : "over ";
    double ofPeer = Double.parseDouble(answer[0]);
    return new String[] {
      Units.count(mdp.states().size()),
      Units.millions((double) outcomes.transitions()),
      Units.time(seconds),
      over + Units.time(ofPeer),
      over + answer[1],
      over + Units.times(ofPeer / seconds)
    };
  }

  /** An entry for each outcome. What it pays beyond its pair's first is added to {@code own}. */
  private static <S, A> Matrices byOutcome(Mdp<S, A> mdp, DoubleStream.Builder own) {
    Map<S, Integer> numbers = new HashMap<>();
    mdp.states().forEach(state -> numbers.put(state, numbers.size()));
    boolean[] terminal = new boolean[numbers.size()];
    IntStream.Builder stateOfPair = IntStream.builder();
    DoubleStream.Builder reward = DoubleStream.builder();
    IntStream.Builder rowStart = IntStream.builder().add(0);
    IntStream.Builder target = IntStream.builder();
    DoubleStream.Builder chance = DoubleStream.builder();
    int entries = 0;
    for (int s = 0; s < terminal.length; s++) {
      S state = mdp.states().get(s);
      terminal[s] = mdp.isTerminal(state);
      List<List<Outcome<S>>> rows =
          terminal[s]
              ? List.of(List.of(new Outcome<>(state, 1, 0)))
              : mdp.actions(state).stream().map(action -> mdp.outcomes(state, action)).toList();
      for (List<Outcome<S>> row : rows) {
        stateOfPair.add(s);
        reward.add(Matrices.sign(mdp) * row.get(0).reward());
        for (Outcome<S> outcome : row) {
          target.add(Objects.requireNonNull(numbers.get(outcome.next())));
          chance.add(outcome.probability());
          own.add(Matrices.sign(mdp) * (outcome.reward() - row.get(0).reward()));
        }
        entries += row.size();
        rowStart.add(entries);
      }
    }
    return new Matrices(
        mdp.discount(),
        terminal,
        stateOfPair.build().toArray(),
        reward.build().toArray(),
        rowStart.build().toArray(),
        target.build().toArray(),
        chance.build().toArray());
  }
}
