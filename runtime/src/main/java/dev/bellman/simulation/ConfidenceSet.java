package dev.bellman.simulation;

import dev.bellman.Mdp;
import dev.bellman.analysis.Robust;
import dev.bellman.simulation.Support.Pair;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/**
 * Intervals for all chances and mean rewards, which hold together with a stated confidence.
 *
 * <p>By the Markov property, the outcomes of one pair are independent draws, in whatever order a
 * policy asks for them. So each chance has a {@link ConfidenceSequence}, and a union bound shares
 * the risk equally among them. A pair whose rewards vary gets one more for their mean, which is all
 * that a policy's value depends on.
 */
final class ConfidenceSet<S, A> {
  /** What is known of a pair, by next state. */
  private record Row<S>(
      List<S> possible,
      ToDoubleFunction<S> weight,
      Function<S, Interval> chance,
      Function<S, Interval> paid) {
    boolean paysExactly() {
      return possible.stream().allMatch(next -> paid.apply(next).width() == 0);
    }
  }

  private static final Interval ANY_CHANCE = new Interval(0, 1);

  private final Support<S, A> support;
  private final StepRewards<S, A> rewards;
  private final double riskOfEach;
  private final Map<StateAction<S, A>, Row<S>> rows = new HashMap<>();

  /**
   * @param anyActionWhereNeverLeft whether each action of a state that the logs never leave stands
   *     for all of them, for a policy that says nothing there
   */
  ConfidenceSet(StepRewards<S, A> rewards, double confidence, boolean anyActionWhereNeverLeft) {
    this.support = rewards.support;
    this.rewards = rewards;
    riskOfEach = (1 - confidence) / Math.max(1, intervals());
    for (Pair<S, A> pair : support.allPairs()) {
      rows.put(new StateAction<>(pair.state, pair.action), row(pair));
    }
    if (anyActionWhereNeverLeft) {
      support.neverLeft().forEach(this::mergeActions);
    }
  }

  /** The mean of the posterior, in which every possible step has some chance. */
  Mdp<S, A> centre(double discount) {
    return support
        .builder(discount, s -> finalValue(s).clamp(support.countsOf(s).meanFinalValue))
        .transition(
            (s, a, out) -> {
              Row<S> row = row(s, a);
              double typical = rewards.typical(Objects.requireNonNull(support.pairsOf(s).get(a)));
              for (S next : row.possible) {
                out.to(next, row.weight.applyAsDouble(next), row.paid.apply(next).clamp(typical));
              }
              out.normalize();
            })
        .build();
  }

  /** The set, for the {@link #centre} or a variant of it. */
  Robust<S, A> around(Mdp<S, A> centre) {
    Robust<S, A> chances =
        Robust.of(centre)
            .between(
                (s, a, next, p) -> row(s, a).chance.apply(next).low(),
                (s, a, next, p) -> row(s, a).chance.apply(next).high());
    Robust<S, A> steps =
        rows.values().stream().allMatch(Row::paysExactly)
            ? chances
            : chances.paying(
                (s, a, next, r) -> row(s, a).paid.apply(next).low(),
                (s, a, next, r) -> row(s, a).paid.apply(next).high());
    return support.counts.finalValues.width() > 0
        ? steps.finalValues(s -> finalValue(s).low(), s -> finalValue(s).high())
        : steps;
  }

  /** What the set rests on besides the rewards and what the user declared, as clauses. */
  List<String> assumptions() {
    List<String> clauses = new ArrayList<>();
    if (support.declared.states() == null) {
      clauses.add("the log shows every state");
    }
    if (support.declared.terminal() == null && !support.neverLeft().isEmpty()) {
      clauses.add("episodes end only where the log's do");
    }
    if (support.counts.horizon.isPresent()) {
      clauses.add(
          support.counts.finalValuesVary
              ? "final values lie within the log's"
              : "a final value is the log's for its state, or else within the log's others");
    }
    return clauses;
  }

  /** How many intervals can fail. Of two next states, the interval of one is that of the other. */
  private long intervals() {
    long count = support.counts.finalValuesVary ? support.pairs.size() : 0;
    for (Pair<S, A> pair : support.allPairs()) {
      int ways = pair.possible.size();
      count += (ways > 2 ? ways : ways - 1) + (rewards.vary(pair) ? 1 : 0);
    }
    return count;
  }

  private Row<S> row(S state, A action) {
    return Objects.requireNonNull(rows.get(new StateAction<>(state, action)));
  }

  private Row<S> row(Pair<S, A> pair) {
    Map<Long, Interval> byCount = new HashMap<>();
    byCount.put(0L, ConfidenceSequence.chance(0, pair.count, riskOfEach));
    for (Support.Seen seen : pair.seen.values()) {
      byCount.computeIfAbsent(
          seen.count(), k -> ConfidenceSequence.chance(k, pair.count, riskOfEach));
    }
    return new Row<>(
        pair.possible,
        next -> pair.seen(next).count() + pair.priorWeight(),
        next -> Objects.requireNonNull(byCount.get(pair.seen(next).count())),
        paid(pair));
  }

  private Function<S, Interval> paid(Pair<S, A> pair) {
    if (!rewards.vary(pair)
        || pair.seen.keySet().stream().allMatch(next -> rewards.of(pair, next).width() == 0)) {
      return next -> rewards.of(pair, next);
    }
    Interval range =
        pair.possible.stream()
            .map(next -> rewards.of(pair, next))
            .reduce(Interval.EMPTY, Interval::hull);
    double variance =
        pair.law.stream()
            .mapToDouble(o -> o.probability() * Math.pow(o.reward() - pair.meanReward, 2))
            .sum();
    Interval mean =
        ConfidenceSequence.mean(pair.meanReward, variance, pair.count, range, riskOfEach);
    return next -> mean;
  }

  private void mergeActions(S state) {
    Map<S, Interval> paid = new LinkedHashMap<>();
    for (Pair<S, A> pair : support.pairsOf(state).values()) {
      pair.possible.forEach(next -> paid.merge(next, rewards.of(pair, next), Interval::hull));
    }
    Row<S> any =
        new Row<>(
            List.copyOf(paid.keySet()),
            next -> 1,
            next -> ANY_CHANCE,
            next -> Objects.requireNonNull(paid.get(next)));
    support.pairsOf(state).keySet().forEach(a -> rows.put(new StateAction<>(state, a), any));
  }

  private Interval finalValue(S state) {
    StateCounts<S, A> here = support.countsOf(state);
    LogCounts<S, A> counts = support.counts;
    if (!counts.horizon.isPresent() || support.pairsOf(state).isEmpty()) {
      return Interval.ZERO;
    }
    double mostVariance = Math.pow(counts.finalValues.width() / 2, 2);
    return counts.finalValuesVary || here.horizons == 0
        ? ConfidenceSequence.mean(
            here.meanFinalValue, mostVariance, here.horizons, counts.finalValues, riskOfEach)
        : Interval.of(here.meanFinalValue);
  }
}
