package dev.bellman.internal.longrun;

import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.graph.EndComponents;
import dev.bellman.internal.graph.Groups;
import dev.bellman.internal.graph.ModelGraph;
import dev.bellman.internal.graph.Partition;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.numeric.WideVector;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Stopped;
import dev.bellman.internal.work.Team;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The optimal gain of any model. Play ends up in a terminal state or a maximal end component, and
 * within one of those the best gain is the same everywhere. So each is solved on its own, and
 * {@link ComponentChoice} finds where to end up. A policy's gain is the optimum of the model that
 * has no other choice.
 */
public final class LongRunSolver {
  /** The maximal end components, and how many of them and of terminal states there are. */
  private record Structure(Partition components, int closedSets) {}

  private final Tables tables;
  private final Budget graphBudget;
  private @Nullable ModelGraph graph;

  /** Serves any rewards on the same moves. The end components are found when first needed. */
  public LongRunSolver(Tables tables, Budget budget) {
    this.tables = tables;
    this.graphBudget = budget;
  }

  private Structure structure() {
    return tables.inMoves(Structure.class, own -> Optional.of(findStructure())).get();
  }

  private Structure findStructure() {
    Partition components = EndComponents.maximal(graph());
    Groups groups = components.groups();
    int count = tables.measures.terminals();
    for (int group = 0; group < groups.count; group++) {
      count += components.canStay().get(groups.member[groups.start[group]]) ? 1 : 0;
    }
    return new Structure(components, count);
  }

  /** The gains of a policy. The choice in the result is not about the given model. */
  public static Gains evaluate(
      SemiMarkovModel model,
      PolicyTable policy,
      double @Nullable [] guess,
      Tolerance tolerance,
      Budget budget) {
    SemiMarkovModel chain = model.under(policy);
    return new LongRunSolver(chain.tables, budget).solve(chain, guess, tolerance, budget);
  }

  /** Whether the optimal gain is the same from every state, whatever the rewards. */
  public boolean isWeaklyCommunicating() {
    return structure().closedSets == 1;
  }

  public ModelGraph graph() {
    graph = graph == null ? new ModelGraph(tables, graphBudget) : graph;
    return graph;
  }

  /** Marks the pairs that some policy can take again and again for ever. */
  public BitSet repeatablePairs() {
    return structure().components.internal();
  }

  /**
   * The optimum. Throws {@link Stopped} unless its bounds meet the tolerance.
   *
   * @param guess relative values to start from, if any are known
   */
  public Gains solve(
      SemiMarkovModel model, double @Nullable [] guess, Tolerance tolerance, Budget budget) {
    Gains found = search(model, guess, model.nearZero(tolerance), budget);
    // The loss is the distance between two gains, each of which has the tolerance.
    double bound = Math.max(found.reportedBound(), found.lossBound() / 2);
    budget.settle(bound);
    double size = Rounding.maxAbs(found.gain());
    if (!(bound <= tolerance.accepted(size)
        || bound <= model.accepted(tolerance, found.choice()))) {
      throw new Stopped(Stopped.Reason.STALL);
    }
    return found;
  }

  private Gains search(
      SemiMarkovModel model, double @Nullable [] guess, Tolerance tolerance, Budget budget) {
    try (Team team = new Team(budget.threads)) {
      if (tables.measures.terminals() == 0) {
        GainIteration whole = new GainIteration(model, wide(model, guess), tolerance, team, budget);
        // A bracket holds from every state, so a narrow one needs no knowledge of the components.
        if (!model.isSmall() && !hasAbsorbingState() && whole.solveQuickly()) {
          return whole.best().inEveryState();
        }
        if (isWeaklyCommunicating()) {
          return solveWhole(model, whole, tolerance, budget).inEveryState();
        }
      }
      Partition components = structure().components;
      double[] errors = new double[components.groups().count];
      Gains staying = solveEach(model, guess, errors, tolerance.share(0.25), team, budget);
      budget.advanced(Double.POSITIVE_INFINITY, 0.5);
      ComponentChoice choice = new ComponentChoice(model, graph(), components, staying, errors);
      Gains gains = choice.solve(tolerance.share(0.125));
      return TransientActions.improve(model, gains, choice.stays(), tolerance, budget);
    }
  }

  /**
   * What staying in its end component gains in each state, and 0 in the states of none.
   *
   * @param errors receives the bound of each group
   */
  private Gains solveEach(
      SemiMarkovModel model,
      double @Nullable [] guess,
      double[] errors,
      Tolerance tolerance,
      Team team,
      Budget budget) {
    Partition components = structure().components;
    Groups groups = components.groups();
    double[] gain = new double[tables.states];
    double[] values = new double[tables.states];
    int[] choice = model.firstPairs();
    int[] place = new int[tables.states];
    for (int group = 0; group < groups.count; group++) {
      if (!components.canStay().get(groups.member[groups.start[group]])) {
        continue;
      }
      int[] states = groups.members(group).toArray();
      IntStream.Builder internal = IntStream.builder();
      for (int i = 0; i < states.length; i++) {
        place[states[i]] = i;
        IntStream.range(tables.pairStart[states[i]], tables.pairStart[states[i] + 1])
            .filter(components.internal()::get)
            .forEach(internal);
      }
      int[] pairs = internal.build().toArray();
      GainBracket bracket;
      if (states.length == 1) {
        bracket = bestLoop(model, pairs);
      } else {
        SemiMarkovModel part = model.part(states, pairs, s -> place[s]);
        WideVector start = new WideVector(states.length);
        Arrays.setAll(start.high, i -> guess == null ? 0 : guess[states[i]]);
        Budget own = budget.inner(0);
        GainIteration iteration = new GainIteration(part, start, tolerance, team, own);
        bracket = solveWhole(part, iteration, tolerance, own);
      }
      errors[group] = bracket.error();
      for (int i = 0; i < states.length; i++) {
        gain[states[i]] = bracket.middle();
        choice[states[i]] = pairs[bracket.choice()[i]];
        values[states[i]] = bracket.values().high[i];
      }
    }
    double error = Rounding.maxAbs(errors);
    return new Gains(gain, error, choice, 2 * error, values);
  }

  /** An end component of one state. */
  private static GainBracket bestLoop(SemiMarkovModel model, int[] pairs) {
    int best = 0;
    double gain = Double.NEGATIVE_INFINITY;
    for (int i = 0; i < pairs.length; i++) {
      double rate = model.tables.reward[pairs[i]] / model.time(pairs[i]);
      best = rate > gain ? i : best;
      gain = Math.max(gain, rate);
    }
    // The reward, the time, the quotient and the bound are each rounded once.
    double error = Rounding.up(4 * Rounding.UNIT * Math.abs(gain) + model.rateError());
    return new GainBracket(gain - error, gain + error, new int[] {best}, new WideVector(1));
  }

  /** Such a state is the usual sign of several gains, on which a first turn would be wasted. */
  private boolean hasAbsorbingState() {
    for (int s = 0; s < tables.states; s++) {
      int pair = tables.pairStart[s];
      while (pair < tables.pairStart[s + 1]
          && tables.end(pair) == tables.first(pair) + 1
          && tables.target(pair, tables.first(pair)) == s) {
        pair++;
      }
      if (pair == tables.pairStart[s + 1]) {
        return true;
      }
    }
    return false;
  }

  private static WideVector wide(SemiMarkovModel model, double @Nullable [] guess) {
    WideVector values = new WideVector(model.tables.states);
    if (guess != null) {
      System.arraycopy(guess, 0, values.high, 0, guess.length);
    }
    return values;
  }

  private static GainBracket solveWhole(
      SemiMarkovModel model, GainIteration iteration, Tolerance tolerance, Budget budget) {
    GainBracket found = iteration.solve();
    boolean accepted =
        found.width() <= tolerance.accepted(found.leastSize())
            || found.width() <= model.accepted(tolerance, found.choice());
    // Elimination can take minutes in a large model, which a few more digits are not worth.
    if (found.meets(tolerance) || found.isAtRounding() || (accepted && !model.isSmall())) {
      return found;
    }
    try {
      GainBracket exact = ExactGainIteration.solve(model, found.choice(), budget);
      return exact.width() < found.width() ? exact : found;
    } catch (Stopped stopped) {
      budget.checkClock();
      if (!accepted) {
        throw stopped;
      }
      return found;
    }
  }
}
