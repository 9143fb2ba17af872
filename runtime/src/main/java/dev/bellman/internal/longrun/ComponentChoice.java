package dev.bellman.internal.longrun;

import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.bounds.Focus;
import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.graph.Groups;
import dev.bellman.internal.graph.ModelGraph;
import dev.bellman.internal.graph.Partition;
import dev.bellman.internal.numeric.DoubleDouble;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tables.Row;
import dev.bellman.internal.tables.TableBuilder;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.total.TotalRewardSolver;
import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;

/**
 * Where to end up, as a question of total reward. Each end component becomes one state, which can
 * take any pair that leaves it, or stop and be paid its gain. Nothing else pays.
 */
final class ComponentChoice {
  private static final int STAY = -1;

  private final SemiMarkovModel model;
  private final Tables tables;
  private final ModelGraph graph;
  private final Groups groups;
  private final BitSet internal;
  private final Gains staying;
  private final BitSet stays;

  /** By group, a bound on the error of what staying gains. */
  private final double[] errors;

  ComponentChoice(
      SemiMarkovModel model,
      ModelGraph graph,
      Partition components,
      Gains staying,
      double[] errors) {
    this.errors = errors;
    this.model = model;
    this.tables = model.tables;
    this.graph = graph;
    this.groups = components.groups();
    this.internal = components.internal();
    this.staying = staying;
    stays = (BitSet) components.canStay().clone();
    IntStream.range(0, tables.states).filter(tables::isTerminal).forEach(stays::set);
  }

  /** After {@link #solve}, the states that are terminal or whose component the policy stays in. */
  BitSet stays() {
    return stays;
  }

  Gains solve(Tolerance tolerance) {
    DoubleSummaryStatistics offered =
        stays.stream().mapToDouble(s -> staying.gain()[s]).summaryStatistics();
    double spread = offered.getMax() - offered.getMin();
    double largest = Math.max(offered.getMax(), -offered.getMin());
    double[] gain = new double[tables.states];
    int[] choice = staying.choice().clone();
    if (spread <= 2 * staying.bound() && spread <= tolerance.goal(largest)) {
      // Every state's gain is a mean of those offered.
      boolean ends = tables.measures.terminals() > 0;
      Arrays.fill(gain, ends ? 0 : offered.getMax());
      double bound = Rounding.up(staying.bound() + spread);
      return new Gains(gain, bound, choice, 2 * bound, staying.values());
    }
    IntStream.Builder options = IntStream.builder();
    SemiMarkovModel quotient = model.derived(quotient(options));
    int[] pairOf = options.build().toArray();
    CertifiedValues coarse = solve(quotient.tables, quotient.sensitivity(), tolerance);
    CertifiedValues best =
        new Focus(quotient.tables, 1, null, coarse, graph.budget)
            .aimingFor(4 * tolerance.goal(largest))
            .sharpen(
                IntStream.range(0, groups.count).toArray(),
                rewards -> solve(rewards, quotient.sensitivity(), tolerance));
    BitSet exits = new BitSet();
    for (int group = 0; group < groups.count; group++) {
      int pair = pairOf[best.choice[group]];
      if (pair != STAY) {
        groups.members(group).forEach(stays::clear);
        choice[graph.stateOf[pair]] = pair;
        exits.set(graph.stateOf[pair]);
      }
    }
    Unichain.steer(graph, exits::get, internal::get, choice);
    Arrays.setAll(gain, s -> tables.isTerminal(s) ? 0 : best.values[groups.groupOf[s]]);
    double[] bounds = new double[best.boundByState.length > 0 ? tables.states : 0];
    Arrays.setAll(bounds, s -> best.bound(groups.groupOf[s]));
    return new Gains(
        new CertifiedValues(gain, best.bound, choice, best.lossBound, bounds), staying.values());
  }

  private CertifiedValues solve(Tables quotient, double sensitivity, Tolerance tolerance) {
    CertifiedValues best = TotalRewardSolver.solve(quotient, tolerance, graph.budget.inner(0));
    double ofData = errorOfOffers(quotient, best, sensitivity);
    return new CertifiedValues(
        best.values,
        Rounding.up(best.bound + ofData),
        best.choice,
        Rounding.up(best.lossBound + 2 * ofData));
  }

  /**
   * How far the errors of the offered gains and of the probabilities can move the optimum. An offer
   * that is provably worse than leaving is never taken, so its error doesn't count. Nor does that
   * of one which {@link Focus} has withdrawn.
   */
  private double errorOfOffers(Tables quotient, CertifiedValues best, double sensitivity) {
    double error = Double.POSITIVE_INFINITY;
    while (true) {
      double doubt = Rounding.up(best.bound + best.lossBound + 2 * error);
      double next = 0;
      double largest = 0;
      for (int group = 0; group < groups.count; group++) {
        double offer = staying.gain()[groups.member[groups.start[group]]];
        if (quotient.reward[quotient.pairStart[group]] == offer
            && !(best.values[group] - offer > doubt)) {
          next = Math.max(next, errors[group]);
          largest = Math.max(largest, Math.abs(offer));
        }
      }
      next += sensitivity * largest;
      if (!(next < error / 2)) {
        return next;
      }
      error = next;
    }
  }

  /** The tables of the groups and one terminal state; the pair behind each of theirs is listed. */
  private Tables quotient(IntStream.Builder options) {
    TableBuilder builder = new TableBuilder(groups.count + 1);
    DoubleDouble one = new DoubleDouble().set(1, 0);
    Row row = new Row();
    for (int group = 0; group < groups.count; group++) {
      int home = group;
      int first = groups.member[groups.start[group]];
      int count = 0;
      if (stays.get(first)) {
        row.clear();
        row.add(groups.count, 1, staying.gain()[first]);
        builder.addPair(count++, row);
        options.add(STAY);
      }
      for (int m = groups.start[group]; m < groups.start[group + 1]; m++) {
        int s = groups.member[m];
        for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
          if (!internal.get(pair)) {
            // A pair can be repeated until it leaves, so only where it leads then matters.
            row.clear();
            model.addOutcomes(
                row, pair, one, next -> groups.groupOf[next] == home ? -1 : groups.groupOf[next]);
            builder.addPair(count++, row);
            options.add(pair);
          }
        }
      }
      builder.endState();
    }
    builder.endState();
    return builder.build();
  }
}
