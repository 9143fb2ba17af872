package dev.bellman.analysis;

import dev.bellman.ConstrainedOptimum;
import dev.bellman.Evaluation;
import dev.bellman.MeasureLimit;
import dev.bellman.Options;
import dev.bellman.Policy;
import dev.bellman.PolicyResult;
import dev.bellman.Progress;
import dev.bellman.UndefinedValueException;
import dev.bellman.impl.solve.SolverRun;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Exhibit;
import dev.bellman.internal.tree.Tree;
import dev.bellman.internal.tree.TreeFitting;
import dev.bellman.internal.tree.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link PolicyTree}: a tree that a search found, with its proof. */
final class FittedTree<S, A> implements PolicyTree<S, A>, Exhibit.Source {
  /** The search aims this much below the loss allowed, since its own figures are rough. */
  private static final double MARGIN = 1e-4;

  final TreeGoal<S, A> goal;
  private final TreeVocabulary<S, A> vocabulary;
  private final Tree tree;
  private final Node<A> root;
  private final Policy<S, A> policy;

  /** Null if the tree's return is undefined. Such a tree is never handed out. */
  private final @Nullable PolicyResult<S, A> own;

  private final double lossBound;
  private final List<LimitFigure> limits;
  private @Nullable Exhibit exhibit;

  private FittedTree(TreeGoal<S, A> goal, TreeVocabulary<S, A> vocabulary, Tree found, int most) {
    this.goal = goal;
    this.vocabulary = vocabulary;
    tree = Wording.plainest(vocabulary.decisions, found, most);
    root = vocabulary.node(tree);
    policy = vocabulary.policy(tree);
    own = evaluate(goal, policy);
    lossBound = own == null ? Double.POSITIVE_INFINITY : goal.lossBound(own);
    List<LimitFigure> figures = new ArrayList<>();
    if (goal.best() instanceof ConstrainedOptimum within && lossBound < Double.POSITIVE_INFINITY) {
      for (MeasureLimit limit : within.limits()) {
        Evaluation<S, A> measured = evaluation().measure(limit.measure());
        figures.add(new LimitFigure(limit, measured.fromStart(), measured.errorBound()));
      }
    }
    limits = List.copyOf(figures);
  }

  private static <S, A> @Nullable PolicyResult<S, A> evaluate(
      TreeGoal<S, A> goal, Policy<S, A> policy) {
    try {
      return goal.evaluator().apply(policy);
    } catch (UndefinedValueException neverEnds) {
      return null;
    }
  }

  /** A {@code maxLeaves} of 0 and a negative {@code maxLoss} stand for none. */
  static <S, A> PolicyTree<S, A> fit(TreeGoal<S, A> goal, int maxLeaves, double maxLoss) {
    TreeVocabulary<S, A> vocabulary = new TreeVocabulary<>(goal);
    int most = maxLeaves > 0 ? maxLeaves : MAX_LEAVES;
    if (maxLeaves > 0 && maxLoss < 0) {
      Tree found = search(goal, vocabulary, fitting -> fitting.leastLoss(most));
      return new FittedTree<>(goal, vocabulary, found, most).ending(most);
    }
    double aim = Math.max(0, maxLoss * (1 - MARGIN));
    return search(
        goal,
        vocabulary,
        fitting -> {
          FittedTree<S, A> fitted =
              new FittedTree<>(goal, vocabulary, fitting.fewestLeaves(aim, most), most);
          double beyond = fitted.lossBound - maxLoss;
          if (beyond > 0 && aim > 0 && fitted.leaves() < most) {
            Tree safer = fitting.fewestLeaves(Math.max(0, aim - 2 * beyond), most);
            FittedTree<S, A> second = new FittedTree<>(goal, vocabulary, safer, most);
            fitted = second.lossBound < fitted.lossBound ? second : fitted;
          }
          // The optimum within limits may have to draw lots, which no tree does.
          boolean met =
              fitted.lossBound <= maxLoss
                  || (maxLoss < 0 && goal.hasLimits())
                  || (maxLoss <= 0
                      && (fitted.isLossless() || fitting.isExact(fitted.tree, fitted.lossBound)));
          if (!met) {
            throw fitted.ending(most).shortOf(maxLoss, maxLeaves);
          }
          return fitted.ending(most);
        });
  }

  private static <S, A, T> T search(
      TreeGoal<S, A> goal, TreeVocabulary<S, A> vocabulary, Function<TreeFitting, T> job) {
    return new SolverRun(Progress.Stage.SOLVING, Options.defaults())
        .run(
            budget ->
                job.apply(
                    new TreeFitting(
                        vocabulary.decisions, goal.optimum().get(), goal.startChances(), budget)),
            budget -> "a search for a tree");
  }

  private FittedTree<S, A> ending(int most) {
    if (lossBound == Double.POSITIVE_INFINITY) {
      throw new IllegalArgumentException(
          ("no tree of at most " + TreeText.leaves(most) + " was found whose loss is finite: under")
              + " the best one, play may never end. Allow more leaves, or name another feature");
    }
    return this;
  }

  private IllegalArgumentException shortOf(double maxLoss, int maxLeaves) {
    String wanted = maxLoss > 0 ? "loses at most " + Digits.show(maxLoss) : "loses nothing";
    return new IllegalArgumentException(
        ("no tree of at most " + TreeText.leaves(maxLeaves > 0 ? maxLeaves : MAX_LEAVES))
            + (" was found that " + wanted + ": the best has " + TreeText.leaves(leaves()))
            + (" and loses up to " + TreeText.loss(lossBound) + ". Raise maxLoss")
            + (maxLeaves > 0 ? " or maxLeaves" : "")
            + ", or name a further feature that tells the states apart");
  }

  /** Whether the error bounds can't tell the tree from the optimum. */
  boolean isLossless() {
    return own != null && lossBound <= goal.blur(own);
  }

  PolicyResult<S, A> own() {
    return Objects.requireNonNull(own);
  }

  @Override
  public Policy<S, A> policy() {
    return policy;
  }

  @Override
  public int leaves() {
    return tree.leaves();
  }

  @Override
  public double lossBound() {
    return lossBound;
  }

  @Override
  public Evaluation<S, A> evaluation() {
    if (own instanceof Evaluation<S, A> values) {
      return values;
    }
    throw new IllegalStateException(
        "this tree is for a chance, which has no rewards: ask Reachability's under(tree.policy())");
  }

  @Override
  public List<LimitFigure> limits() {
    return limits;
  }

  @Override
  public String rules() {
    return TreeText.rules(root, goal.mdp().actions());
  }

  @Override
  public String summary() {
    return TreeText.summary(this);
  }

  @Override
  public Node<A> root() {
    return root;
  }

  @Override
  public synchronized Exhibit exhibit() {
    if (exhibit == null) {
      exhibit = TreeText.exhibit(this, search(goal, vocabulary, this::withSmaller));
    }
    return exhibit;
  }

  /** Quick fits of 1, 2, 3, 4, 6, 8, 12, ... leaves, and last this tree. */
  private List<FittedTree<S, A>> withSmaller(TreeFitting fitting) {
    List<FittedTree<S, A>> trees = new ArrayList<>(List.of(this));
    for (int size = leaves() - 1; size > 0; size--) {
      Tree larger = trees.get(0).tree;
      if (size >> Integer.numberOfTrailingZeros(size) <= 3 && size < larger.leaves()) {
        trees.add(0, new FittedTree<>(goal, vocabulary, fitting.pruned(larger, size), 0));
      }
    }
    return trees;
  }

  @Override
  public String toString() {
    return exhibit().toString();
  }
}
