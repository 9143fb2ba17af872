package dev.bellman.fuzz;

import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import dev.bellman.Policy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * A small model. It can be blown up into many equivalent copies, which have the same values but
 * take the paths that solvers keep for large models.
 */
final class AwkwardModel {
  /** Where the copies of a state lead: to the same copy of the next state, a near one, or any. */
  enum Wiring {
    RING,
    NEIGHBOURS,
    SCATTERED
  }

  /** The reward is to be maximised. */
  record Outcome(int next, double probability, double reward) {}

  /** The states below this are not terminal. */
  final int live;

  final int states;

  /** By state and action. */
  final Outcome[][][] outcomes;

  /** A random policy's chances, by state and action. */
  final double[][] policy;

  /** −1 if the built model minimises the negated rewards. */
  final int sign;

  final int copies;

  private final Wiring wiring;
  private final boolean interleaved;
  private final long wiringSeed;

  /**
   * Reads a model. Each {@code action} line has its state, its chance under the random policy, and
   * then the next state, probability and reward of each outcome.
   *
   * @param unit multiplies every reward
   */
  AwkwardModel(ModelText text, double unit) {
    states = (int) text.number("states", 1);
    sign = (int) text.number("sign", 1);
    copies = (int) text.number("copies", 1);
    wiring = Wiring.valueOf(text.word("wiring", Wiring.RING));
    interleaved = Boolean.parseBoolean(text.word("interleaved", false));
    wiringSeed = Long.parseLong(text.word("scatter", 0));
    List<double[]> lines = text.numbers("action");
    live = (int) lines.get(lines.size() - 1)[0] + 1;
    outcomes = new Outcome[live][][];
    policy = new double[live][];
    for (int s : range(live)) {
      List<double[]> own = lines.stream().filter(line -> line[0] == s).toList();
      outcomes[s] = own.stream().map(line -> row(line, unit)).toArray(Outcome[][]::new);
      policy[s] = own.stream().mapToDouble(line -> line[1]).toArray();
    }
  }

  private static Outcome[] row(double[] line, double unit) {
    return IntStream.iterate(2, i -> i < line.length, i -> i + 3)
        .mapToObj(i -> new Outcome((int) line[i], line[i + 1], unit * line[i + 2]))
        .toArray(Outcome[]::new);
  }

  /** The state of the small model that a state of the built one is a copy of. */
  int original(int state) {
    return interleaved ? state % states : state / copies;
  }

  private int copyOf(int original, int copy) {
    int wrapped = Math.floorMod(copy, copies);
    return interleaved ? wrapped * states + original : original * copies + wrapped;
  }

  MdpBuilder<Integer, Integer> builder() {
    MdpBuilder<Integer, Integer> builder =
        Mdp.builder(range(states * copies), range(3))
            .initial(0)
            .terminal(s -> original(s) >= live)
            .available((s, a) -> a < outcomes[original(s)].length)
            .transition(
                (s, a, next) -> {
                  for (Outcome outcome : copiedRow(s, a)) {
                    next.to(outcome.next, outcome.probability, sign * outcome.reward);
                  }
                });
    return sign < 0 ? builder.minimize() : builder;
  }

  private List<Outcome> copiedRow(int state, int action) {
    int copy = interleaved ? state / states : state % copies;
    SplittableRandom scatter = new SplittableRandom(wiringSeed + 3L * state + action);
    List<Outcome> row = new ArrayList<>();
    for (Outcome outcome : outcomes[original(state)][action]) {
      int[] targets =
          switch (wiring) {
            case RING -> new int[] {copy + action};
            case NEIGHBOURS -> new int[] {copy - 1, copy + 1};
            case SCATTERED -> new int[] {scatter.nextInt(copies)};
          };
      // Halving is exact, so the copies have exactly the original's probabilities.
      for (int target : targets) {
        double share = outcome.probability / targets.length;
        row.add(new Outcome(copyOf(outcome.next, target), share, outcome.reward));
      }
    }
    return row;
  }

  Policy<Integer, Integer> randomPolicy() {
    return Policy.stochastic(
        (s, chances) -> {
          double[] weights = policy[original(s)];
          range(weights.length).forEach(a -> chances.add(a, weights[a]));
        });
  }

  /** The chances of the policy that takes the given action in each state. */
  double[][] deterministic(int[] actions) {
    double[][] weights = new double[live][];
    for (int s = 0; s < live; s++) {
      weights[s] = new double[outcomes[s].length];
      weights[s][actions[s]] = 1;
    }
    return weights;
  }

  /** 1 for each action that a policy takes in some copy of a state. */
  double[][] taken(Policy<Integer, Integer> played) {
    double[][] taken = new double[live][];
    Arrays.setAll(taken, s -> new double[outcomes[s].length]);
    for (int state = 0; state < states * copies; state++) {
      int s = original(state);
      for (int a = 0; s < live && a < taken[s].length; a++) {
        taken[s][a] = played.probability(state, a) > 0 ? 1 : taken[s][a];
      }
    }
    return taken;
  }

  /** The mean |reward| of an action's outcomes. */
  double grossReward(int s, int a) {
    return Arrays.stream(outcomes[s][a]).mapToDouble(o -> o.probability * Math.abs(o.reward)).sum();
  }

  private static List<Integer> range(int count) {
    return IntStream.range(0, count).boxed().toList();
  }
}
