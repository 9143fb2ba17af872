package dev.bellman.internal.tree;

import dev.bellman.internal.tree.SplitFinder.Found;
import dev.bellman.internal.tree.Tree.Split;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Lowers the cost of a tree on a {@link Sample}, by iterated local search. A change puts another
 * question at a random node, and builds the trees below it anew. Each question and leaf is then
 * made the best one given all others, as in Carreira-Perpiñán and Tavallali's alternating
 * optimisation. A change is judged only after that, so the search looks ahead.
 */
final class TreeSearch {
  private final Sample sample;
  private final SplitFinder finder;
  private final Random random;
  private final int[] all;

  /** By point, its costs under the two sides of one split. */
  private final double[][] sides;

  TreeSearch(Axis[] axes, Sample sample, Random random) {
    this.sample = sample;
    this.random = random;
    finder = new SplitFinder(axes, sample.levels);
    all = IntStream.range(0, sample.costs.length).toArray();
    sides = new double[all.length][2];
  }

  /** A tree of at most so many leaves, after at most so many changes. */
  Tree improve(Tree start, int leaves, int changes) {
    Tree best = resize(start, all, leaves);
    double least = sample.cost(best, all);
    for (int k = 0; k < changes && least > 0 && finder.work < Tuning.SEARCH_WORK; k++) {
      Tree changed = change(best, all);
      if (!changed.equals(best)) {
        changed = changed.leaves() == leaves ? changed : resize(changed, all, leaves);
        double cost = sample.cost(changed, all);
        if (cost < least * (1 - SplitFinder.TIE)) {
          best = changed;
          least = cost;
        }
      }
    }
    return polish(best, all);
  }

  private Tree change(Tree tree, int[] points) {
    if (tree instanceof Split split && random.nextInt(tree.leaves()) >= Tuning.STOP_ODDS) {
      boolean answer = random.nextInt(tree.leaves()) < split.yes().leaves();
      int[] below = sample.where(split.question(), answer, points);
      return split.with(answer, change(split.side(answer), below));
    }
    Question question = anyQuestion(points);
    if (question == null) {
      return tree;
    }
    // The old tree under both answers keeps what it had right, and a leaf starts afresh.
    Tree side = random.nextBoolean() ? tree : sample.leaves.get(0);
    int leaves = tree.leaves() + (tree.leaves() < 3 ? 1 + random.nextInt(2) : random.nextInt(2));
    Tree fresh = new Split(question, side, side);
    fresh = side.leaves() > 1 ? polish(fresh, points) : fresh;
    fresh = resize(fresh, points, leaves);
    return sample.cost(fresh, points) < sample.cost(tree, points) ? fresh : tree;
  }

  /** The best question on a random axis, or a cut of it at a random point. */
  private @Nullable Question anyQuestion(int[] points) {
    if (points.length < 2) {
      return null;
    }
    int axis = random.nextInt(sample.levels.length);
    Found best = finder.best(axis, points, sample.costs);
    int level = sample.levels[axis][points[random.nextInt(points.length)]];
    if (best == null || best.question().members() != null || level < 0 || random.nextInt(3) == 0) {
      return best == null ? null : best.question();
    }
    return new Question(axis, level, null, best.question().orAbsent());
  }

  private Tree resize(Tree start, int[] points, int leaves) {
    Tree tree = start.leaves() < leaves ? grow(start, points, leaves) : start;
    tree = polish(tree, points);
    if (tree.leaves() <= leaves) {
      return tree;
    }
    while (tree instanceof Split split && tree.leaves() > leaves) {
      tree = cheapestCut(split, points).tree;
    }
    return polish(tree, points);
  }

  /** Makes each question and leaf the best for the rest, and drops splits that save nothing. */
  private Tree polish(Tree tree, int[] points) {
    if (!(tree instanceof Split split)) {
      finder.work += (long) points.length * sample.leaves.size();
      return points.length == 0 ? tree : sample.bestLeaf(points);
    }
    double allYes = sample.cost(split.yes(), points, sides, 0);
    double allNo = sample.cost(split.no(), points, sides, 1);
    Question question = split.question();
    Tree yes = split.yes();
    Tree no = split.no();
    double cost = sum(question, true, points, 0) + sum(question, false, points, 1);
    Found found = cost > 0 ? finder.best(points, sides) : null;
    if (found != null && found.cost() < cost * (1 - SplitFinder.TIE)) {
      question = found.question();
      if (sum(question, true, points, 0) > sum(question, true, points, 1)) {
        yes = split.no();
        no = split.yes();
      }
    }
    yes = polish(yes, sample.where(question, true, points));
    no = polish(no, sample.where(question, false, points));
    Split polished = new Split(question, yes, no);
    double toBeat = sample.cost(polished, points) * (1 + SplitFinder.TIE);
    if (Math.min(allYes, allNo) <= toBeat) {
      return allYes <= toBeat ? split.yes() : split.no();
    }
    return yes.equals(no) ? yes : polished;
  }

  private double sum(Question question, boolean answer, int[] points, int side) {
    int[] level = sample.levels[question.axis()];
    double sum = 0;
    for (int i : points) {
      sum += question.holds(level[i]) == answer ? sides[i][side] : 0;
    }
    return sum;
  }

  /** A tree with one leaf fewer, and what that adds to the cost. */
  private record Cut(Tree tree, double cost) {}

  private Cut cheapestCut(Split split, int[] points) {
    finder.work += 16L * points.length;
    if (split.leaves() == 2) {
      Tree leaf = sample.bestLeaf(points);
      return new Cut(leaf, sample.cost(leaf, points) - sample.cost(split, points));
    }
    Cut yes = cheapestCut(split, true, points);
    Cut no = cheapestCut(split, false, points);
    return yes.cost <= no.cost ? yes : no;
  }

  private Cut cheapestCut(Split split, boolean answer, int[] points) {
    int[] below = sample.where(split.question(), answer, points);
    if (split.side(answer) instanceof Split side) {
      Cut cut = cheapestCut(side, below);
      return new Cut(split.with(answer, cut.tree), cut.cost);
    }
    Tree other = split.side(!answer);
    return new Cut(other, sample.cost(other, below) - sample.cost(split.side(answer), below));
  }

  /** Splits the leaf that saves most, over and over. One that saves nothing may lead to more. */
  private Tree grow(Tree tree, int[] points, int leaves) {
    PriorityQueue<Bud> buds = new PriorityQueue<>(Comparator.comparingDouble(bud -> -bud.saving));
    Bud root = new Bud(tree, points, buds);
    for (int count = tree.leaves(); count < leaves && !buds.isEmpty(); count++) {
      buds.remove().open(buds);
    }
    return root.tree();
  }

  /** A node of a growing tree. */
  private final class Bud {
    private final int[] points;
    private final Tree leaf;
    private @Nullable Question question;
    private @Nullable Bud yes;
    private @Nullable Bud no;
    private double saving;

    Bud(Tree tree, int[] points, PriorityQueue<Bud> buds) {
      this.points = points;
      if (tree instanceof Split split) {
        leaf = tree;
        question = split.question();
        yes = new Bud(split.yes(), sample.where(question, true, points), buds);
        no = new Bud(split.no(), sample.where(question, false, points), buds);
        return;
      }
      leaf = sample.bestLeaf(points);
      double cost = sample.cost(leaf, points);
      Found found = cost > 0 ? finder.best(points, sample.costs) : null;
      if (found != null) {
        question = found.question();
        saving = Math.max(cost - found.cost(), Tuning.PROMISE * cost);
        buds.add(this);
      }
    }

    void open(PriorityQueue<Bud> buds) {
      if (question != null) {
        yes = new Bud(leaf, sample.where(question, true, points), buds);
        no = new Bud(leaf, sample.where(question, false, points), buds);
      }
    }

    Tree tree() {
      return question == null || yes == null || no == null
          ? leaf
          : new Split(question, yes.tree(), no.tree());
    }
  }
}
