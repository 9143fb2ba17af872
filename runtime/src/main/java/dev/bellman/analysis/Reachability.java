package dev.bellman.analysis;

import dev.bellman.InvalidModelException;
import dev.bellman.Mdp;
import dev.bellman.NotConvergedException;
import dev.bellman.Options;
import dev.bellman.Policy;
import dev.bellman.PolicyResult;
import dev.bellman.impl.model.Clocks;
import dev.bellman.impl.model.IndexedModel;
import java.util.BitSet;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Predicate;

/**
 * The chance of reaching a set of states: the greatest, the least, or that of a policy. Immutable
 * and thread-safe. It reads the model's tables, and ignores rewards and the discount.
 *
 * <pre>{@code
 * Reachability.of(mdp, s -> s.isGoal()).avoiding(s -> s.isHazard()).within(12).max().fromStart()
 * }</pre>
 *
 * <p>A target counts as reached at the first step that play is in it, step 0 included. The
 * tolerance of the {@link Options} is <em>relative</em> to each chance here, and 1e-7 by default.
 * Each query proves its bound, or throws {@link NotConvergedException}.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class Reachability<S, A> {
  final IndexedModel<S, A> mdp;
  final BitSet target;
  final BitSet avoided;
  final OptionalInt steps;
  final OptionalDouble time;

  private Reachability(
      IndexedModel<S, A> mdp,
      BitSet target,
      BitSet avoided,
      OptionalInt steps,
      OptionalDouble time) {
    this.mdp = mdp;
    this.target = target;
    this.avoided = avoided;
    this.steps = steps;
    this.time = time;
  }

  /** Reaching a state that passes the test: ever, or by the model's horizon if it has one. */
  public static <S, A> Reachability<S, A> of(Mdp<S, A> mdp, Predicate<? super S> target) {
    IndexedModel<S, A> model = IndexedModel.of(mdp);
    BitSet states = select(model, Objects.requireNonNull(target, "target"));
    return new Reachability<>(
        model, states, new BitSet(), model.criterion().horizon(), OptionalDouble.empty());
  }

  /**
   * The same without first being in a state that passes the test. Calls add up. A state that is
   * both avoided and a target counts as a target.
   */
  public Reachability<S, A> avoiding(Predicate<? super S> hazard) {
    BitSet states = select(mdp, Objects.requireNonNull(hazard, "hazard"));
    states.or(avoided);
    return new Reachability<>(mdp, target, states, steps, time);
  }

  /**
   * The same within so many steps, or by the model's horizon if that comes first.
   *
   * @throws InvalidModelException if the model has rates or durations; see {@link #withinTime}
   */
  public Reachability<S, A> within(int count) {
    Clocks.requirePlainSteps(mdp, "within", "withinTime");
    if (count < 0) {
      throw new IllegalArgumentException(
          "the number of steps must not be negative, but is " + count);
    }
    int limit = Math.min(count, mdp.criterion().lastStep());
    return new Reachability<>(mdp, target, avoided, OptionalInt.of(limit), time);
  }

  /**
   * The same within so much time, in the unit of the model's rates. Ask it {@link #under} a policy:
   * {@link #max} and {@link #min} answer only where the attempt offers no choice.
   *
   * @throws InvalidModelException if the model has no rates
   */
  public Reachability<S, A> withinTime(double limit) {
    Clocks.requireRates(mdp, "withinTime", "within");
    OptionalDouble checked = OptionalDouble.of(Clocks.checkTime(limit));
    return new Reachability<>(mdp, target, avoided, steps, checked);
  }

  /** The greatest chance that any policy has. */
  public Result<S, A> max() {
    return max(Options.defaults());
  }

  /** The greatest chance, with the given tolerance and limits. */
  public Result<S, A> max(Options options) {
    return ReachedChances.optimal(this, true, options);
  }

  /** The least chance that any policy has. */
  public Result<S, A> min() {
    return min(Options.defaults());
  }

  /** The least chance, with the given tolerance and limits. */
  public Result<S, A> min(Options options) {
    return ReachedChances.optimal(this, false, options);
  }

  /** The chance under a policy, which may look at the step if the steps are limited. */
  public Result<S, A> under(Policy<S, A> policy) {
    return under(policy, Options.defaults());
  }

  /** The chance under a policy, with the given tolerance and limits. */
  public Result<S, A> under(Policy<S, A> policy, Options options) {
    return ReachedChances.under(this, Objects.requireNonNull(policy, "policy"), options);
  }

  private static <S> BitSet select(IndexedModel<S, ?> mdp, Predicate<? super S> test) {
    BitSet chosen = new BitSet();
    for (int s = 0; s < mdp.states().size(); s++) {
      chosen.set(s, test.test(mdp.states().get(s)));
    }
    return chosen;
  }

  /**
   * The chance from each state at step 0. It is 0 or 1 only where that is exact. Immutable and
   * thread-safe, and not for implementing; {@code toString} gives a table.
   *
   * @param <S> the type of states
   * @param <A> the type of actions
   */
  public interface Result<S, A> extends PolicyResult<S, A> {
    /**
     * A proved bound on |returned − true| over the returned chance, for every chance from 2.3e-308
     * up. A smaller chance is within this share of 2.3e-308.
     */
    double relativeErrorBound();

    /**
     * A policy that attains these chances, to within twice their bound; or the one that was asked
     * about. Where the steps are limited, an optimal one looks at the step. It takes the first
     * available action once the attempt is over.
     */
    @Override
    Policy<S, A> policy();
  }
}
