package dev.bellman.impl.model;

import dev.bellman.Policy;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.random.RandomGenerator;

/**
 * The episode under way in a model or a user's environment, and what its last step brought.
 * Simulation, Monte Carlo and the learners all play through this, so a step allocates nothing.
 * Amounts are signed as the user's are. Not thread-safe.
 */
public abstract class Play<S, A> {
  /** Whether the episode goes on, or why not. */
  public enum Status {
    UNDER_WAY,
    TERMINAL,
    HORIZON,
    CUT_SHORT
  }

  /** An environment that has a play behind it. */
  @FunctionalInterface
  public interface Source<S, A> {
    Play<S, A> play();
  }

  /** A policy that is bound to a play. */
  @FunctionalInterface
  public interface Agent<A> {
    /** Takes a step, and returns its action. */
    A step();
  }

  public final Discount discount;
  private final int stepLimit;

  public Status status = Status.CUT_SHORT;

  /** The steps taken. */
  public int t;

  public double reward;
  public double duration = 1;

  /** The discount over {@link #duration}. */
  public double decay;

  /** 0 unless the horizon has arrived. */
  public double finalValue;

  protected Play(Discount discount, int stepLimit) {
    this.discount = discount;
    this.stepLimit = stepLimit;
  }

  public final boolean isUnderWay() {
    return status == Status.UNDER_WAY;
  }

  public final boolean isAtLimit() {
    return t == stepLimit;
  }

  /** Starts a new episode. */
  public abstract void reset(RandomGenerator random);

  public abstract S state();

  /** The number of the state in its model, or −1 without a model. */
  public int stateNumber() {
    return -1;
  }

  /** Whether the amounts are known to be costs. */
  public boolean minimizes() {
    return false;
  }

  /** Whether an episode that starts in a state is over at once. */
  public abstract boolean isOverAtStart(S first);

  public abstract void take(A action, RandomGenerator random);

  /** Takes the action at a position in the list of those that the state offers. */
  public void take(int position, List<A> offered, RandomGenerator random) {
    take(offered.get(position), random);
  }

  /** An agent that checks the policy in each state that it meets. */
  public Agent<A> following(Policy<S, A> policy, RandomGenerator random) {
    PolicyChecker<S, A> checker = PolicyChecker.of(null, policy);
    DoubleSupplier uniform = random::nextDouble;
    return () -> {
      A action = checker.draw(t, state(), uniform);
      take(action, random);
      return action;
    };
  }

  protected final void begin(boolean isOver) {
    t = 0;
    finalValue = 0;
    status = isOver ? Status.TERMINAL : Status.UNDER_WAY;
  }

  /** Counts a step, and cuts the episode short at the limit. */
  protected final void arrive(Status reached) {
    status = ++t == stepLimit && reached == Status.UNDER_WAY ? Status.CUT_SHORT : reached;
  }
}
