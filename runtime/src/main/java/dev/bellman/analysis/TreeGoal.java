package dev.bellman.analysis;

import dev.bellman.ConstrainedSolution;
import dev.bellman.Evaluation;
import dev.bellman.Policy;
import dev.bellman.PolicyResult;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.Start;
import dev.bellman.impl.solve.TabularSolution;
import dev.bellman.impl.text.Digits;
import dev.bellman.internal.kernels.StepTables;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tree.Optimum;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The optimum that a tree is fitted to, and the proof of a policy's loss against it.
 *
 * @param steps the steps at which a tree decides; 1 without a horizon
 * @param sign 1 if more is better, and otherwise −1
 * @param start empty if the loss is that of the worst state
 */
record TreeGoal<S, A>(
    IndexedModel<S, A> mdp,
    PolicyResult<S, A> best,
    int steps,
    double sign,
    Start start,
    Supplier<Optimum> optimum,
    Function<Policy<S, A>, PolicyResult<S, A>> evaluator) {
  /** A search keeps about ten numbers for each state and step. */
  private static final long MAX_POINTS = 10_000_000;

  TreeGoal {
    if (mdp.features().isEmpty()) {
      throw new IllegalArgumentException(
          "a tree asks about the features of the states, and this model has none: name some with"
              + " feature(name, rule) or @Feature");
    }
    if (steps > 1 && (long) steps * mdp.states().size() > MAX_POINTS) {
      throw new IllegalArgumentException(
          ("a tree can be fitted to " + Digits.count(MAX_POINTS) + " states times steps, but here")
              + (" are " + Digits.count(mdp.states().size(), "state") + " and ")
              + Digits.count(steps, "step"));
    }
  }

  static <S, A> TreeGoal<S, A> of(PolicyResult<S, A> result) {
    if (result instanceof ReachedChances<S, A> chances && chances.sign != 0) {
      Reachability<S, A> question = chances.question;
      return new TreeGoal<>(
          question.mdp,
          result,
          Math.max(1, question.steps.orElse(1)),
          chances.sign,
          question.mdp.start(),
          () -> Optima.ofChances(chances),
          question::under);
    }
    if (!(result instanceof TabularSolution<S, A> || result instanceof ConstrainedSolution<S, A>)) {
      throw new IllegalArgumentException(
          "a tree's loss is measured against an optimum, so it needs the result of a model's"
              + " solve(), or of max() or min() of a chance without withinTime");
    }
    Evaluation<S, A> solved = (Evaluation<S, A>) result;
    IndexedModel<S, A> mdp = IndexedModel.of(solved.model());
    return new TreeGoal<>(
        mdp,
        result,
        mdp.criterion().decisionSteps(),
        mdp.signed(1),
        mdp.start(),
        () -> Optima.ofValues(solved),
        solved.model()::evaluate);
  }

  TreeGoal<S, A> fromEveryState() {
    if (hasLimits()) {
      throw new IllegalArgumentException(
          "a result within limits is the best only from its start, so fromEveryState can't apply");
    }
    return new TreeGoal<>(mdp, best, steps, sign, Start.NONE, optimum, evaluator);
  }

  /** The moves that the optimum's values belong to: with a discount rate, the uniformised ones. */
  StepTables moves() {
    return (best instanceof Evaluation ? mdp.inEqualSteps() : mdp).steps();
  }

  boolean hasLimits() {
    return best instanceof ConstrainedSolution;
  }

  boolean hasStart() {
    return start.size() > 0;
  }

  double @Nullable [] startChances() {
    double[] chances = new double[mdp.states().size()];
    for (int k = 0; k < start.size(); k++) {
      chances[start.state(k)] = start.probability(k);
    }
    return hasStart() ? chances : null;
  }

  /** A proved bound on how far a policy's true values lie below the true optimum. */
  double lossBound(PolicyResult<S, A> own) {
    return gap(best, own);
  }

  /** The most that the error bounds alone can make of a loss of 0. */
  double blur(PolicyResult<S, A> own) {
    return gap(best, best) + gap(own, own);
  }

  private double gap(PolicyResult<S, A> above, PolicyResult<S, A> below) {
    if (best instanceof ConstrainedSolution<S, A> within) {
      double errors = above.errorBound() + within.policyLossBound() + below.errorBound();
      return gap(above.fromStart(), below.fromStart(), errors);
    }
    double[] gaps = new double[mdp.states().size()];
    for (int s : (hasStart() ? start.states() : IntStream.range(0, gaps.length)).toArray()) {
      S state = mdp.states().get(s);
      double errors = above.errorBound(state) + below.errorBound(state);
      gaps[s] = gap(above.from(state), below.from(state), errors);
    }
    return hasStart() ? Rounding.up(start.mean(gaps)) : Rounding.maxAbs(gaps);
  }

  private double gap(double optimal, double attained, double errors) {
    // Equal infinities leave no gap.
    double seen = sign * optimal > sign * attained ? sign * (optimal - attained) : 0;
    return Rounding.up(seen + errors);
  }
}
