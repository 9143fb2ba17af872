package dev.bellman.internal.tree;

import dev.bellman.internal.kernels.StepTables;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.tree.Tree.Amount;
import dev.bellman.internal.tree.Tree.Leaf;
import dev.bellman.internal.tree.Tree.Preference;
import dev.bellman.internal.tree.Tree.Split;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a tree means in a model. A <em>point</em> is a state at a step, numbered {@code t * states +
 * state}. Without a horizon there is one step.
 */
public final class Decisions {
  public final int states;
  public final int steps;
  final StepTables tables;
  final Axis[] axes;
  final int actions;

  /** The whole number that each action is; null unless all are. */
  final long @Nullable [] amounts;

  public Decisions(
      StepTables tables, int steps, List<Axis> axes, int actions, long @Nullable [] amounts) {
    this.states = tables.tables(0).states;
    this.steps = steps;
    this.tables = tables;
    this.axes = axes.toArray(new Axis[0]);
    this.actions = actions;
    this.amounts = amounts;
  }

  public int points() {
    return steps * states;
  }

  public Tables tablesAt(int point) {
    return tables.tables(point / states);
  }

  public int level(int axis, int point) {
    return axes[axis].level(point / states, point % states);
  }

  /** The levels of some points, by axis. */
  int[][] levels(int[] points) {
    int[][] levels = new int[axes.length][points.length];
    for (int axis = 0; axis < axes.length; axis++) {
      for (int i = 0; i < points.length; i++) {
        levels[axis][i] = level(axis, points[i]);
      }
    }
    return levels;
  }

  Leaf leaf(Tree tree, int t, int state) {
    Tree node = tree;
    while (node instanceof Split split) {
      Question question = split.question();
      node = split.side(question.holds(axes[question.axis()].level(t, state)));
    }
    return (Leaf) node;
  }

  /** The pair that a tree takes; −1 in a terminal state. */
  public int pair(Tree tree, int t, int state) {
    Tables step = tables.tables(t);
    if (step.isTerminal(state)) {
      return -1;
    }
    Leaf leaf = leaf(tree, t, state);
    if (leaf instanceof Amount amount) {
      return nearest(step, state, wanted(amount, state));
    }
    List<Integer> preferred = ((Preference) leaf).actions();
    for (int k = 0; k < preferred.size(); k++) {
      int pair = step.pair(state, preferred.get(k));
      if (pair >= 0) {
        return pair;
      }
    }
    return step.pairStart[state];
  }

  /** The action that a tree takes at a point that is not terminal. */
  public int action(Tree tree, int point) {
    return tablesAt(point).action[pair(tree, point / states, point % states)];
  }

  public boolean offers(int point, int action) {
    return tablesAt(point).pair(point % states, action) >= 0;
  }

  /** The number that a leaf asks for, whether it is available or not. */
  public long wanted(Amount leaf, int state) {
    return leaf.constant() - (leaf.axis() < 0 ? 0 : number(leaf.axis(), state));
  }

  long number(int axis, int state) {
    return Objects.requireNonNull(axes[axis].amounts)[axes[axis].level(0, state)];
  }

  public long amount(int action) {
    return Objects.requireNonNull(amounts)[action];
  }

  private int nearest(Tables step, int state, long wanted) {
    int first = step.pairStart[state];
    int end = step.pairStart[state + 1];
    // Most states offer a run of numbers in their order.
    long place = wanted - amount(step.action[first]);
    if (place >= 0 && place < end - first && amount(step.action[first + (int) place]) == wanted) {
      return first + (int) place;
    }
    int best = first;
    long least = Long.MAX_VALUE;
    for (int pair = first; pair < end; pair++) {
      long beyond = amount(step.action[pair]) - wanted;
      long distance = beyond > 0 ? 2 * beyond + 1 : -2 * beyond;
      if (distance < least) {
        least = distance;
        best = pair;
      }
    }
    return best;
  }
}
