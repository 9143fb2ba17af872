package dev.bellman.internal.tree;

import dev.bellman.internal.tree.Tree.Amount;
import dev.bellman.internal.tree.Tree.Split;
import java.util.ArrayList;
import java.util.List;

/** The trees that differ from one by a single notch of a threshold or of a constant. */
final class Neighbours {
  private Neighbours() {}

  static List<Tree> of(Tree tree) {
    List<Tree> near = new ArrayList<>();
    for (int notch = -1; notch <= 1; notch += 2) {
      if (tree instanceof Amount amount) {
        near.add(new Amount(amount.constant() + notch, amount.axis()));
      } else if (tree instanceof Split split && split.question().members() == null) {
        Question old = split.question();
        Question moved = new Question(old.axis(), old.atMost() + notch, null, old.orAbsent());
        near.add(new Split(moved, split.yes(), split.no()));
      }
    }
    if (tree instanceof Split split) {
      of(split.yes()).forEach(side -> near.add(split.with(true, side)));
      of(split.no()).forEach(side -> near.add(split.with(false, side)));
    }
    return near;
  }
}
