package dev.bellman.internal.total;

import dev.bellman.internal.graph.CommunicatingClasses;
import dev.bellman.internal.graph.Dijkstra;
import dev.bellman.internal.graph.ModelGraph;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Keeps the choice within a {@link Region} proper: sure to leave the region in the end. */
final class ProperChoice {
  /** Passes that look for a way out before the classes of the chain are computed instead. */
  private static final int MAX_EXIT_PASSES = 3;

  private final Region region;
  private final int[] choice;
  private final @Nullable NonLosingCycles cycles;

  /** The last proper choice, from the region's first position on; −1 while none is known. */
  private final int[] proper;

  private boolean metClosedClass;

  /** The cycles are given in a quotient, whose choice must be proper now. */
  ProperChoice(Region region, int[] choice, @Nullable NonLosingCycles cycles) {
    this.region = region;
    this.choice = choice;
    this.cycles = cycles;
    proper = new int[region.size()];
    Arrays.setAll(proper, i -> cycles == null ? -1 : choice[state(i)]);
  }

  private int state(int i) {
    return region.order[region.from + i];
  }

  /**
   * Puts back the last proper moves wherever the new ones never leave. False if there are none, or
   * it added to the cycles that don't lose.
   */
  boolean restore() {
    if (changed() == 0 || plainlyLeaves()) {
      return true;
    }
    CommunicatingClasses classes =
        new CommunicatingClasses(region.chain(choice, i -> 0, new double[0]));
    int[] closed = classes.recurrent();
    boolean found = false;
    // Rough values can make a losing cycle look good once. One that does not lose comes back.
    for (int i = 0;
        i < closed.length && metClosedClass && region.quotient != null && cycles != null;
        i++) {
      int[] members = classes.groups.members(closed[i]).map(this::state).toArray();
      found |= CycleCheck.record(region.quotient, choice, members, cycles);
    }
    metClosedClass |= closed.length > 0;
    boolean[] leaves = classes.reaching(i -> i == proper.length);
    int[] route = null;
    for (int i = 0; i < proper.length; i++) {
      if (!leaves[i] && proper[i] < 0) {
        route = route == null ? routesTo(leaves) : route;
        proper[i] = route[state(i)];
        if (proper[i] < 0) {
          return false;
        }
      }
      choice[state(i)] = leaves[i] ? choice[state(i)] : proper[i];
    }
    return !found;
  }

  private int[] routesTo(boolean[] leaves) {
    int[] position = region.position;
    return Dijkstra.toward(
        region.graph,
        s -> position[s] < region.from || leaves[position[s] - region.from],
        move -> true);
  }

  /** Remembers the present choice as proper, and returns the share of its moves that are new. */
  double accept() {
    double share = (double) changed() / proper.length;
    for (int i = 0; i < proper.length; i++) {
      proper[i] = choice[state(i)];
    }
    return region.hasChoices ? share : 0;
  }

  private int changed() {
    int changed = 0;
    for (int i = 0; i < proper.length; i++) {
      changed += proper[i] == choice[state(i)] ? 0 : 1;
    }
    return changed;
  }

  int fingerprint() {
    return Arrays.hashCode(proper);
  }

  /** Most moves lead one way, so a few passes tend to show that all can leave. */
  private boolean plainlyLeaves() {
    ModelGraph graph = region.graph;
    boolean[] leaves = new boolean[proper.length];
    int open = leaves.length;
    for (int pass = 0; pass < MAX_EXIT_PASSES && open > 0; pass++) {
      for (int n = 0; n < leaves.length; n++) {
        int i = pass % 2 == 0 ? n : leaves.length - 1 - n;
        int move = choice[state(i)];
        for (int k = graph.rowStart[move]; !leaves[i] && k < graph.rowStart[move + 1]; k++) {
          int next = region.position[graph.target[k]] - region.from;
          leaves[i] = next < 0 || leaves[next];
          open -= leaves[i] ? 1 : 0;
        }
      }
    }
    return open == 0;
  }
}
