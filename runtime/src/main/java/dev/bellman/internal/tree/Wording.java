package dev.bellman.internal.tree;

import dev.bellman.internal.tree.SplitFinder.Found;
import dev.bellman.internal.tree.Tree.Amount;
import dev.bellman.internal.tree.Tree.Preference;
import dev.bellman.internal.tree.Tree.Split;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Rewrites a tree in its plainest form, and changes none of its decisions. */
public final class Wording {
  private static final int MAX_FLATTENED = 8;
  private static final double[] AVAILABLE = {0, 1};
  private static final double[] UNAVAILABLE = {1, 0};

  private final Decisions decisions;
  private int spareLeaves;

  private Wording(Decisions decisions, int spareLeaves) {
    this.decisions = decisions;
    this.spareLeaves = spareLeaves;
  }

  /** A fallback that one question can replace gets a leaf of its own, up to so many leaves. */
  public static Tree plainest(Decisions decisions, Tree tree, int mostLeaves) {
    return new Wording(decisions, mostLeaves - tree.leaves()).of(tree, deciding(decisions));
  }

  /** The points that are not terminal. */
  public static int[] deciding(Decisions decisions) {
    return IntStream.range(0, decisions.points())
        .filter(point -> !decisions.tablesAt(0).isTerminal(point % decisions.states))
        .toArray();
  }

  /** Those of some points for which a question has the given answer. */
  public static int[] where(Decisions decisions, Question question, boolean answer, int[] points) {
    return Arrays.stream(points)
        .filter(point -> question.holds(decisions.level(question.axis(), point)) == answer)
        .toArray();
  }

  private Tree of(Tree tree, int[] points) {
    if (points.length == 0) {
      return new Preference(List.of(0));
    }
    if (tree instanceof Split split) {
      return flattened(ofSplit(split, points), points);
    }
    int taken = decisions.action(tree, points[0]);
    if (Arrays.stream(points).allMatch(point -> decisions.action(tree, point) == taken)) {
      return new Preference(List.of(taken));
    }
    return tree instanceof Amount ? tree : ofLeaf((Preference) tree, points);
  }

  /** In a small tree, two nested questions on one axis become an if and an else-if. */
  private Tree flattened(Tree tree, int[] points) {
    if (tree instanceof Split outer
        && outer.leaves() <= MAX_FLATTENED
        && outer.yes() instanceof Split inner
        && inner.question().axis() == outer.question().axis()) {
      // The inner question names only levels that reach it, so it implies the outer one.
      Tree rest = new Split(outer.question(), inner.no(), outer.no());
      int[] others = where(decisions, inner.question(), false, points);
      return new Split(inner.question(), inner.yes(), of(rest, others));
    }
    return tree;
  }

  private Tree ofSplit(Split split, int[] points) {
    Question question = split.question();
    int[] yes = where(decisions, question, true, points);
    int[] no = where(decisions, question, false, points);
    if (yes.length == 0 || no.length == 0) {
      return of(split.side(no.length == 0), points);
    }
    Tree ifYes = of(split.yes(), yes);
    Tree ifNo = of(split.no(), no);
    if (ifYes.equals(ifNo)) {
      return ifYes;
    }
    int axis = question.axis();
    BitSet inYes = levels(axis, yes);
    BitSet inNo = levels(axis, no);
    boolean absentYes = inYes.get(0);
    BitSet first = inYes.get(1, inYes.length());
    BitSet second = inNo.get(1, inNo.length());
    if (question.members() == null && !first.isEmpty()) {
      return new Split(new Question(axis, first.length() - 1, null, absentYes), ifYes, ifNo);
    }
    // The shorter list is named, and of a flag the level true.
    boolean turned =
        second.cardinality() < first.cardinality()
            || (second.cardinality() == first.cardinality() && second.length() > first.length());
    return turned
        ? new Split(new Question(axis, 0, second, inNo.get(0)), ifNo, ifYes)
        : new Split(new Question(axis, 0, first, absentYes), ifYes, ifNo);
  }

  /** The levels that occur, each plus 1, so that 0 stands for absence. */
  private BitSet levels(int axis, int[] points) {
    BitSet occurring = new BitSet();
    Arrays.stream(points).forEach(point -> occurring.set(decisions.level(axis, point) + 1));
    return occurring;
  }

  private Tree ofLeaf(Preference leaf, int[] points) {
    List<Integer> used = new ArrayList<>();
    int[] rest = points;
    for (int action : leaf.actions()) {
      int[] lacking = Arrays.stream(rest).filter(p -> !decisions.offers(p, action)).toArray();
      if (lacking.length < rest.length) {
        used.add(action);
      }
      rest = lacking;
    }
    // Where the states' first actions are few, they are named.
    while (rest.length > 0 && (used.isEmpty() || used.size() < Tuning.MAX_PREFERENCES)) {
      int action = decisions.action(leaf, rest[0]);
      if (Arrays.stream(rest)
          .anyMatch(p -> decisions.offers(p, action) && decisions.action(leaf, p) != action)) {
        break;
      }
      used.add(action);
      rest = Arrays.stream(rest).filter(p -> !decisions.offers(p, action)).toArray();
    }
    Preference plain = new Preference(List.copyOf(used));
    return spareLeaves > 0 && used.size() > 1 ? spelledOut(plain, points) : plain;
  }

  private Tree spelledOut(Preference leaf, int[] points) {
    int first = leaf.actions().get(0);
    double[][] costs = new double[points.length][];
    Arrays.setAll(costs, i -> decisions.offers(points[i], first) ? AVAILABLE : UNAVAILABLE);
    Found found =
        new SplitFinder(decisions.axes, decisions.levels(points))
            .best(IntStream.range(0, points.length).toArray(), costs);
    if (found == null || found.cost() > 0) {
      return leaf;
    }
    spareLeaves--;
    return of(new Split(found.question(), leaf, leaf), points);
  }
}
