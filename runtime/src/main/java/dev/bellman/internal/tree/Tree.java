package dev.bellman.internal.tree;

import java.util.List;

/** A decision tree over numbered axes and actions. Equal trees decide alike. */
public sealed interface Tree {
  default int leaves() {
    return 1;
  }

  /** A question and the trees for its answers. */
  record Split(Question question, Tree yes, Tree no, int leaves) implements Tree {
    public Split(Question question, Tree yes, Tree no) {
      this(question, yes, no, yes.leaves() + no.leaves());
    }

    Tree side(boolean answer) {
      return answer ? yes : no;
    }

    Split with(boolean answer, Tree side) {
      return answer ? new Split(question, side, no) : new Split(question, yes, side);
    }
  }

  /** What to do. It names an available action in every state. */
  sealed interface Leaf extends Tree {}

  /** The first of these actions that is available, and failing that the state's first. */
  record Preference(List<Integer> actions) implements Leaf {}

  /** The available action nearest to a constant less the number on an axis; −1 for no axis. */
  record Amount(long constant, int axis) implements Leaf {}
}
