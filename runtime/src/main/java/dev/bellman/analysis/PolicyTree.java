package dev.bellman.analysis;

import dev.bellman.Analysis;
import dev.bellman.CheckReturnValue;
import dev.bellman.Evaluation;
import dev.bellman.MeasureLimit;
import dev.bellman.Policy;
import dev.bellman.PolicyResult;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * A policy as a few nested rules over the {@linkplain dev.bellman.Mdp#features features} of the
 * states, with a proved bound on what it loses. Immutable, thread-safe, and not for implementing.
 * The same result and settings always give the same tree.
 *
 * <pre>{@code
 * PolicyTree<Stock, Integer> tree = PolicyTree.of(mdp.solve()).maxLeaves(8).fit();
 * System.out.println(tree); // the rules, and the loss by number of leaves
 * int order = tree.policy().action(stock);
 * }</pre>
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public interface PolicyTree<S, A> extends Analysis {
  /** The most leaves that a tree can have. */
  int MAX_LEAVES = 1000;

  /**
   * Begins a tree for a solution, a solution within limits, or a greatest or least chance.
   *
   * @throws IllegalArgumentException if the result is none of these, or its model has no features
   */
  static <S, A> Fitter<S, A> of(PolicyResult<S, A> result) {
    return new Fitter<>(TreeGoal.of(Objects.requireNonNull(result, "result")), 0, -1);
  }

  /** The tree's decisions. It takes an available action in every state of the model. */
  Policy<S, A> policy();

  /** The number of leaves, each of which says what to do. */
  int leaves();

  /**
   * A proved bound on how much worse the tree is than the optimum: from the start or, without one,
   * from the worst state. In the long run it is a loss for each step or unit of time.
   */
  double lossBound();

  /**
   * The values of the tree's own policy.
   *
   * @throws IllegalStateException if the tree is for a chance: ask {@link Reachability#under}
   */
  Evaluation<S, A> evaluation();

  /** What the tree makes of each limit of the result; empty if that has none. */
  List<LimitFigure> limits();

  /** The rules alone, as indented lines. */
  String rules();

  /** The loss in a sentence, and one more for each limit. */
  String summary();

  /** The rules as data. */
  Node<A> root();

  /**
   * A tree's own figure for a limit, from the start.
   *
   * @param limit the limit
   * @param figure the measure under the tree
   * @param errorBound a proved bound on the error of the figure
   */
  record LimitFigure(MeasureLimit limit, double figure, double errorBound) {
    /** Whether the figure is within the limit, or no further beyond it than its error bound. */
    public boolean isKept() {
      return (limit.isAtMost() ? figure - limit.limit() : limit.limit() - figure) <= errorBound;
    }
  }

  /**
   * A split or a leaf.
   *
   * @param <A> the type of actions
   */
  sealed interface Node<A> {}

  /**
   * A question, and the rules for its two answers.
   *
   * @param <A> the type of actions
   * @param condition the question
   * @param yes the rules where it holds
   * @param no the rules elsewhere
   */
  record Split<A>(Condition condition, Node<A> yes, Node<A> no) implements Node<A> {}

  /**
   * A leaf that takes the first of its actions that is available.
   *
   * @param <A> the type of actions
   * @param actions in order of preference; each is taken in some state
   * @param orFirst whether some state has none of them, and takes the first action that it offers
   */
  record Take<A>(List<A> actions, boolean orFirst) implements Node<A> {}

  /**
   * A leaf for actions that are whole numbers. It takes a constant less a feature, as in "order up
   * to 11".
   *
   * @param <A> the type of actions
   * @param constant the number to subtract from
   * @param less a feature that is a whole number in every state with actions; empty for none
   * @param orNearest whether some state doesn't offer that number, and takes the nearest that it
   *     does: of two, the smaller
   */
  record Amount<A>(long constant, Optional<String> less, boolean orNearest) implements Node<A> {}

  /** What a split asks. */
  sealed interface Condition {}

  /**
   * Whether a numeric feature, as a double, is at most a threshold.
   *
   * @param feature its name
   * @param threshold a value that it has in some state
   * @param orAbsent the answer where the feature doesn't apply; false if it always does
   */
  record AtMost(String feature, double threshold, boolean orAbsent) implements Condition {}

  /**
   * Whether a feature has one of some values.
   *
   * @param feature its name
   * @param values enum constants or text, or one Boolean for a flag. With none, the question is
   *     only whether the feature is absent, and it may be of any kind.
   * @param orAbsent the answer where the feature doesn't apply; false if it always does
   */
  record OneOf(String feature, List<Object> values, boolean orAbsent) implements Condition {}

  /**
   * Whether the step, counted from 0, is at most some number.
   *
   * @param step the last step at which it holds
   */
  record StepAtMost(int step) implements Condition {}

  /**
   * What a tree must meet. Immutable: setters return a copy.
   *
   * @param <S> the type of states
   * @param <A> the type of actions
   */
  @CheckReturnValue
  final class Fitter<S, A> {
    private final TreeGoal<S, A> goal;

    /** 0 if it was not set. */
    private final int maxLeaves;

    /** Negative if it was not set. */
    private final double maxLoss;

    private Fitter(TreeGoal<S, A> goal, int maxLeaves, double maxLoss) {
      this.goal = goal;
      this.maxLeaves = maxLeaves;
      this.maxLoss = maxLoss;
    }

    /** Allows at most so many leaves. On its own, it asks for the least loss with them. */
    public Fitter<S, A> maxLeaves(int count) {
      if (count < 1 || count > MAX_LEAVES) {
        throw new IllegalArgumentException(
            "maxLeaves must be from 1 to " + MAX_LEAVES + ", but is " + count);
      }
      return new Fitter<>(goal, count, maxLoss);
    }

    /** Asks for the fewest leaves that lose at most so much, in the unit of the result's values. */
    public Fitter<S, A> maxLoss(double loss) {
      if (!(loss >= 0 && loss < Double.POSITIVE_INFINITY)) {
        throw new IllegalArgumentException(
            "maxLoss must be finite and not negative, but is " + loss);
      }
      return new Fitter<>(goal, maxLeaves, loss);
    }

    /**
     * Counts the loss from the worst state, as if the model had no start.
     *
     * @throws IllegalArgumentException for a result within limits, which holds only from its start
     */
    public Fitter<S, A> fromEveryState() {
      return new Fitter<>(goal.fromEveryState(), maxLeaves, maxLoss);
    }

    /**
     * Fits the tree. With neither {@link #maxLeaves} nor {@link #maxLoss}, no loss is allowed.
     *
     * @throws IllegalArgumentException with the figures, if no tree is found that meets the
     *     settings and has a finite loss
     */
    public PolicyTree<S, A> fit() {
      return FittedTree.fit(goal, maxLeaves, maxLoss);
    }
  }
}
