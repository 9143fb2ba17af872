package dev.bellman.internal.total;

import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.graph.EndComponents;
import dev.bellman.internal.graph.Groups;
import dev.bellman.internal.graph.ModelGraph;
import dev.bellman.internal.graph.Partition;
import dev.bellman.internal.numeric.WideVector;
import dev.bellman.internal.work.Team;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Regions of nearly equal value in which steps are free. A policy can stay in one for so long that
 * no bonus for each step is small enough, even where chance forces it out in the end. With one
 * value for the whole region, the steps inside it change nothing, exactly, and need no bonus.
 */
final class Plateaus {
  /** Keeps round values, where plateaus tend to lie, away from the edges of the bands. */
  private static final double OFFSET = 0.381966;

  private Plateaus() {}

  /**
   * The model's partition with plateaus merged too; null if there are none. A plateau keeps to one
   * band of the given width.
   */
  static @Nullable Partition merge(
      Quotient model, BitSet usable, double[] values, double width, boolean relative) {
    ModelGraph graph = model.moves.graph;
    double[] band = new double[model.nodes];
    Arrays.setAll(
        band,
        node -> {
          double height =
              relative
                  ? Math.log(Math.abs(values[node]) + Tolerance.relativeUnit(0))
                  : values[node];
          return Math.floor(height / width + OFFSET);
        });
    BitSet free = model.moves.freeAmong(usable);
    BitSet flat = new BitSet();
    for (int move = free.nextSetBit(0); move >= 0; move = free.nextSetBit(move + 1)) {
      boolean level = true;
      for (int k = graph.rowStart[move]; level && k < graph.rowStart[move + 1]; k++) {
        level = band[model.nodeOf[graph.target[k]]] == band[model.nodeOf[graph.stateOf[move]]];
      }
      flat.set(move, level);
    }
    Groups groups = graph.components(flat);
    if (groups.count == model.partition.groups().count) {
      return null;
    }
    Partition closed = EndComponents.among(graph, free, groups);
    return new Partition(closed.groups(), closed.internal(), model.partition.canStay());
  }

  /** Values U above x, by the model's nodes, that are equal within each group; null for none. */
  static @Nullable WideVector raise(
      Quotient model,
      BitSet usable,
      Partition coarser,
      WideVector x,
      double bonus,
      double ceiling,
      boolean relative,
      Team team) {
    model.rows.budget.record("Plateaus");
    try {
      Quotient merged = new Quotient(model.moves, usable, coarser);
      WideVector start = mapped(x, model, merged);
      double[] scale = relative ? start.high.clone() : new double[0];
      TopologicalSolver solver = new TopologicalSolver(merged, team);
      Iterate upper = new Iterate(solver, start, merged.firstChoice.clone(), scale);
      boolean found = upper.raise(bonus, ceiling);
      return found ? mapped(upper.values, merged, model) : null;
    } catch (NonLosingCycles cycles) {
      // The merging may have made them. If not, the search without it meets them too.
      return null;
    }
  }

  private static WideVector mapped(WideVector values, Quotient from, Quotient to) {
    WideVector copy = new WideVector(to.nodes);
    for (int s = 0; s < to.nodeOf.length; s++) {
      copy.set(to.nodeOf[s], values.high[from.nodeOf[s]], values.low[from.nodeOf[s]]);
    }
    return copy;
  }
}
