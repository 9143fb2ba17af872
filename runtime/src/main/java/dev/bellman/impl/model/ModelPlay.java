package dev.bellman.impl.model;

import dev.bellman.Policy;
import dev.bellman.internal.tables.OutcomeSampler;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.tables.Timing;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Plays a model from its tables, by the numbers of its states and pairs. */
public final class ModelPlay<S, A> extends Play<S, A> {
  /** An agent remembers its choices once it has taken a step for every so many states. */
  private static final int STATES_PER_STEP = 64;

  private final IndexedModel<S, A> mdp;
  private final @Nullable Timing timing;
  private final boolean varies;
  private final int horizon;
  private final double[] startSums;
  private final OutcomeSampler sampler;
  private final Tables.OutcomeVisitor arrival = (next, chance, pay) -> reach(next, pay);

  /** Of the present step. */
  private Tables tables;

  private int state;

  private ModelPlay(
      IndexedModel<S, A> mdp, int stepLimit, double[] startSums, OutcomeSampler sampler) {
    super(Discount.of(mdp.criterion()), stepLimit);
    this.mdp = mdp;
    this.startSums = startSums;
    this.sampler = sampler;
    timing = mdp.timing();
    varies = mdp.dependsOnTime();
    horizon = mdp.criterion().horizon().orElse(-1);
    tables = mdp.tables(0);
    decay = discount.factor();
  }

  /** Makes a play for each step limit. They share what has been prepared for drawing. */
  public static <S, A> IntFunction<Play<S, A>> factory(IndexedModel<S, A> mdp) {
    Start start = mdp.start().required();
    double[] chances = new double[start.size()];
    Arrays.setAll(chances, start::probability);
    double[] startSums = OutcomeSampler.accumulate(chances);
    OutcomeSampler sampler = new OutcomeSampler();
    return stepLimit -> new ModelPlay<>(mdp, stepLimit, startSums, sampler);
  }

  @Override
  public void reset(RandomGenerator random) {
    state = mdp.start().state(OutcomeSampler.bisect(startSums, random));
    tables = mdp.tables(0);
    begin(tables.isTerminal(state));
  }

  @Override
  public S state() {
    return mdp.states().get(state);
  }

  @Override
  public int stateNumber() {
    return state;
  }

  @Override
  public boolean minimizes() {
    return mdp.minimizes();
  }

  @Override
  public boolean isOverAtStart(S first) {
    return mdp.isTerminal(first);
  }

  @Override
  public void take(A action, RandomGenerator random) {
    takePair(mdp.pairAt(t, state, action), random);
  }

  @Override
  public void take(int position, List<A> offered, RandomGenerator random) {
    takePair(tables.pairStart[state] + position, random);
  }

  @Override
  public Agent<A> following(Policy<S, A> policy, RandomGenerator random) {
    Clocks.requireUntimed(mdp, policy);
    return new Follower(policy, random);
  }

  private void takePair(int pair, RandomGenerator random) {
    sampler.draw(tables, pair, random, arrival);
    if (timing != null) {
      drawTime(timing, pair, random);
    }
    if (tables.isTerminal(state)) {
      arrive(Status.TERMINAL);
    } else if (t + 1 == horizon) {
      finalValue = mdp.signed(mdp.steps().finalValue(state));
      arrive(Status.HORIZON);
    } else {
      arrive(Status.UNDER_WAY);
      if (varies) {
        tables = mdp.tables(t);
      }
    }
  }

  private void reach(int next, double pay) {
    state = next;
    reward = mdp.signed(pay);
  }

  /** The reward so far is that of the mean time, not discounted. */
  private void drawTime(Timing times, int pair, RandomGenerator random) {
    double mean = times.time(pair);
    double rate = mdp.signed(times.rate(pair));
    duration = times.isExponential() ? mean * random.nextExponential() : mean;
    if (discount.rate() == 0) {
      reward += rate * (duration - mean);
      return;
    }
    double lump = mdp.signed(times.lump(pair));
    double onArrival = reward - lump - rate * mean;
    double lost = discount.lostOver(duration);
    decay = 1 - lost;
    reward = lump + rate * lost / discount.rate() + onArrival * decay;
  }

  /** Follows a policy. Where that always answers alike, it is asked once in each state. */
  private final class Follower implements Agent<A> {
    private final int[] present = new int[1];
    private final PolicyChecker<S, A> checker;
    private final RandomGenerator random;
    private final DoubleSupplier uniform;
    private final boolean repeats;
    private long asked;

    /** By state, one more than the pair chosen; 0 before the policy is asked. */
    private int[] chosen = {};

    Follower(Policy<S, A> policy, RandomGenerator random) {
      this.random = random;
      uniform = random::nextDouble;
      checker = new PolicyChecker<>(mdp, policy, (step, seen) -> present);
      repeats = policy.isDeterministic() && !policy.dependsOnTime() && !varies;
    }

    @Override
    public A step() {
      int pair = state < chosen.length && chosen[state] > 0 ? chosen[state] - 1 : ask();
      A action = mdp.actions().get(tables.action[pair]);
      takePair(pair, random);
      return action;
    }

    private int ask() {
      present[0] = state;
      int pair = mdp.pairAt(t, state, checker.draw(t, state(), uniform));
      if (repeats && ++asked > tables.states / STATES_PER_STEP) {
        chosen = chosen.length == 0 ? new int[tables.states] : chosen;
        chosen[state] = pair + 1;
      }
      return pair;
    }
  }
}
