package dev.bellman;

import dev.bellman.impl.solve.ComparisonText;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A policy held against a reference, which is the optimum or another policy. Immutable and
 * thread-safe; {@link #toString} gives a table.
 *
 * <p>Every figure says how much <em>worse</em> the policy does, for rewards and costs alike, and is
 * good to {@link #errorBound}. It is negative where the policy beats the reference. In the long run
 * a regret is gain lost, and a loss is for each step or unit of time spent in that state.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class PolicyComparison<S, A> {
  private final Evaluation<S, A> evaluation;
  private final Evaluation<S, A> reference;
  private final DifferenceScan<S, A> scan;

  /**
   * A place where the two policies choose differently. Where they draw their actions, the two named
   * are those that account for most of the loss.
   *
   * @param <S> the type of states
   * @param <A> the type of actions
   * @param step the step, in a model with a horizon
   * @param state the state
   * @param action what the policy does
   * @param referenceAction what the reference does: the better action, if the loss is positive
   * @param loss the cost of this one choice: of choosing as the policy does here, once, and
   *     following the reference afterwards
   * @param regret the cost of following the policy from here on, later choices included
   */
  public record Difference<S, A>(
      OptionalInt step, S state, A action, A referenceAction, double loss, double regret) {}

  private PolicyComparison(Evaluation<S, A> evaluation, Evaluation<S, A> reference) {
    this.evaluation = evaluation;
    this.reference = reference;
    scan = new DifferenceScan<>(evaluation, reference);
  }

  /** Evaluates a policy, solves the model and compares the two, with the default options. */
  public static <S, A> PolicyComparison<S, A> againstOptimum(Mdp<S, A> model, Policy<S, A> policy) {
    return againstOptimum(model, policy, Options.defaults());
  }

  /** Evaluates a policy, solves the model and compares the two. The options apply to each run. */
  public static <S, A> PolicyComparison<S, A> againstOptimum(
      Mdp<S, A> model, Policy<S, A> policy, Options options) {
    return of(model.evaluate(policy, options), model.solve(options));
  }

  /** Evaluates two policies with the default options, and compares the first with the second. */
  public static <S, A> PolicyComparison<S, A> between(
      Mdp<S, A> model, Policy<S, A> policy, Policy<S, A> reference) {
    return of(model.evaluate(policy), model.evaluate(reference));
  }

  /**
   * Compares two results that are already at hand. Either may be a {@link Solution}.
   *
   * @throws IllegalArgumentException if they come from different {@link Mdp} objects
   */
  public static <S, A> PolicyComparison<S, A> of(
      Evaluation<S, A> evaluation, Evaluation<S, A> reference) {
    if (!evaluation.model().equals(reference.model())) {
      throw new IllegalArgumentException(
          "the two results come from different models: evaluate both policies on one Mdp object. To see which decisions differ, call after.policy().changesFrom(before.policy())");
    }
    return new PolicyComparison<>(evaluation, reference);
  }

  /** The values of the policy. */
  public Evaluation<S, A> evaluation() {
    return evaluation;
  }

  /** The values of the reference. */
  public Evaluation<S, A> reference() {
    return reference;
  }

  /** The differences whose loss or gain exceeds the error bound, the largest loss first. */
  public List<Difference<S, A>> differences() {
    return scan.differences();
  }

  /** In how many more places the policies differ, at a loss that the bound can't tell from 0. */
  public int ties() {
    return scan.ties();
  }

  /**
   * The difference from which on the policy loses most. There is one whenever {@link #maxRegret}
   * exceeds the error bound.
   */
  public Optional<Difference<S, A>> worst() {
    return scan.worst();
  }

  /** How much worse the policy's value is than the reference's, in a state. */
  public double regret(S state) {
    return scan.shortfall(reference.value(state), evaluation.value(state));
  }

  /** The regret from step {@code t} on. */
  public double regret(int t, S state) {
    return scan.shortfall(reference.value(t, state), evaluation.value(t, state));
  }

  /** The largest regret over all non-terminal states and, with a horizon, all steps. */
  public double maxRegret() {
    return scan.maxRegret();
  }

  /**
   * The regret from the start distribution.
   *
   * @throws IllegalStateException if the model has no start
   */
  public double expectedRegret() {
    return scan.shortfall(reference.expectedReturn(), evaluation.expectedReturn());
  }

  /** A proved bound on |returned − true| for every loss and regret, rounding included. */
  public double errorBound() {
    return scan.errorBound();
  }

  /** A difference in words, with the digits that the bound supports. */
  public String describe(Difference<S, A> difference) {
    return new ComparisonText<>(this).sentence(difference);
  }

  /** The regrets and the costliest differences, as an aligned table. */
  @Override
  public String toString() {
    return new ComparisonText<>(this).toString();
  }
}
