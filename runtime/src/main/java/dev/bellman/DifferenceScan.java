package dev.bellman;

import dev.bellman.PolicyComparison.Difference;
import dev.bellman.internal.numeric.Rounding;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Walks every step and state of two results for one model, and finds where their policies differ.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
final class DifferenceScan<S, A> {
  /** Chances this close are one chance rounded in two ways. */
  private static final double SAME_CHANCE = 0x1p-50;

  private final Evaluation<S, A> subject;
  private final Evaluation<S, A> reference;
  private final Mdp<S, A> model;

  // The places that differ, in primitive arrays because there may be millions.
  private final int[] stepOf;
  private final int[] stateOf;
  private final double[] loss;

  private final int[] ranked;
  private final double errorBound;
  private double maxRegret = Double.NEGATIVE_INFINITY;

  /** The largest sum of magnitudes that was rounded here, times the number of its terms. */
  private double roundedSize;

  /** The largest error of a Q that a loss holds. */
  private double qError;

  DifferenceScan(Evaluation<S, A> subject, Evaluation<S, A> reference) {
    this.subject = subject;
    this.reference = reference;
    model = subject.model();
    IntStream.Builder steps = IntStream.builder();
    IntStream.Builder states = IntStream.builder();
    DoubleStream.Builder losses = DoubleStream.builder();
    for (int t = 0; t < model.horizon().orElse(1); t++) {
      for (int s = 0; s < model.states().size(); s++) {
        if (scan(t, model.states().get(s), losses)) {
          steps.add(t);
          states.add(s);
        }
      }
    }
    stepOf = steps.build().toArray();
    stateOf = states.build().toArray();
    loss = losses.build().toArray();
    // A regret holds one value of each result; a loss holds a V and a mean Q of the reference.
    double inherited = reference.errorBound() + Math.max(subject.errorBound(), qError);
    errorBound = Rounding.up(inherited + 4 * Rounding.UNIT * roundedSize);
    ranked = rank();
  }

  /** Tells whether the policies differ in a place, and if so adds the loss. */
  private boolean scan(int t, S state, DoubleStream.Builder losses) {
    if (model.isTerminal(state)) {
      return false;
    }
    double aim = reference.value(t, state);
    double achieved = subject.value(t, state);
    maxRegret = Math.max(maxRegret, shortfall(aim, achieved));
    roundedSize = Math.max(roundedSize, rounded(aim) + rounded(achieved));
    Map<A, Double> chances = subject.policy().chances(t, state);
    Map<A, Double> others = reference.policy().chances(t, state);
    if (!differ(chances, others)) {
      return false;
    }
    double mean = 0;
    double size = rounded(aim);
    for (Map.Entry<A, Double> choice : weights(state, chances).entrySet()) {
      double term = choice.getValue() * reference.q(t, state, choice.getKey());
      mean += term;
      if (Double.isFinite(term)) {
        qError = Math.max(qError, reference.qErrorBound(t, state, choice.getKey()));
      }
      size += rounded(term);
    }
    roundedSize = Math.max(roundedSize, size * 3 * chances.size());
    losses.add(shortfall(aim, mean));
    return true;
  }

  /** The places whose loss or gain exceeds the bound: the largest loss first, equals as found. */
  private int[] rank() {
    double[] ascending = DoubleStream.of(loss).sorted().toArray();
    return IntStream.range(0, loss.length)
        .filter(i -> Math.abs(loss[i]) > errorBound)
        .mapToLong(i -> ((long) (loss.length - Arrays.binarySearch(ascending, loss[i])) << 32) | i)
        .sorted()
        .mapToInt(key -> (int) key)
        .toArray();
  }

  /** In the long run Q is a rate, so each action counts by its share of the time in the state. */
  private Map<A, Double> weights(S state, Map<A, Double> chances) {
    if (!(model instanceof LongRun)) {
      return chances;
    }
    Map<A, Double> times = new LinkedHashMap<>(chances);
    times.replaceAll((action, chance) -> chance * model.duration(state, action));
    double total = times.values().stream().mapToDouble(time -> time).sum();
    times.replaceAll((action, time) -> time / total);
    return times;
  }

  /** The magnitude that a sum rounds by. An infinite value is exact. */
  private static double rounded(double value) {
    return Double.isFinite(value) ? Math.abs(value) : 0;
  }

  /** By how much a value is worse than the reference's. Nothing is better than the optimum. */
  double shortfall(double aim, double achieved) {
    double worse = worseBy(aim, achieved);
    return reference instanceof Solution<S, A> ? Math.max(worse, 0) : worse;
  }

  /** Nothing is lost in a trap that neither policy can leave. */
  private double worseBy(double aim, double achieved) {
    double worse = model.minimizes() ? achieved - aim : aim - achieved;
    return Double.isNaN(worse) ? 0 : worse;
  }

  double errorBound() {
    return errorBound;
  }

  double maxRegret() {
    return maxRegret == Double.NEGATIVE_INFINITY ? 0 : maxRegret;
  }

  int ties() {
    return loss.length - ranked.length;
  }

  /** A view, so that only the differences that are read become objects. */
  List<Difference<S, A>> differences() {
    return new AbstractList<>() {
      @Override
      public Difference<S, A> get(int rank) {
        return difference(ranked[rank]);
      }

      @Override
      public int size() {
        return ranked.length;
      }
    };
  }

  /**
   * Without a discount, every state on the way to a mistake has its regret, and standing still can
   * have no loss. So among equal regrets the larger loss counts, and then what a change would gain.
   */
  Optional<Difference<S, A>> worst() {
    if (maxRegret <= errorBound) {
      return Optional.empty();
    }
    double most = IntStream.range(0, loss.length).mapToDouble(this::regret).max().orElse(0);
    return IntStream.range(0, loss.length)
        .filter(i -> regret(i) >= most - 2 * errorBound)
        .boxed()
        .max(
            Comparator.<Integer>comparingDouble(i -> loss[i] > errorBound ? loss[i] : 0)
                .thenComparingDouble(this::gainOfChanging))
        .map(this::difference);
  }

  private double regret(int place) {
    int t = stepOf[place];
    S state = model.states().get(stateOf[place]);
    return shortfall(reference.value(t, state), subject.value(t, state));
  }

  private double gainOfChanging(int place) {
    int t = stepOf[place];
    S state = model.states().get(stateOf[place]);
    A other = difference(place).referenceAction();
    return worseBy(subject.q(t, state, other), subject.value(t, state));
  }

  private Difference<S, A> difference(int place) {
    int t = stepOf[place];
    S state = model.states().get(stateOf[place]);
    Map<A, Double> chances = subject.policy().chances(t, state);
    Map<A, Double> others = reference.policy().chances(t, state);
    double aim = reference.value(t, state);
    double direction = loss[place] < 0 ? -1 : 1;
    // The reference's own chances cost nothing on the whole, so the loss is the sum of these.
    Comparator<A> byShareOfLoss =
        Comparator.comparingDouble(
            action ->
                direction
                    * excess(action, chances, others)
                    * worseBy(aim, reference.q(t, state, action)));
    return new Difference<>(
        model.horizon().isPresent() ? OptionalInt.of(t) : OptionalInt.empty(),
        state,
        favourite(chances, others, byShareOfLoss),
        favourite(others, chances, byShareOfLoss),
        loss[place],
        regret(place));
  }

  /** Of the actions to which one policy gives more chance than the other does, the foremost. */
  private A favourite(Map<A, Double> chances, Map<A, Double> others, Comparator<A> order) {
    // A chance too small to show in the other chances leaves no such action; then any will do.
    Comparator<A> favouredFirst = Comparator.comparing(a -> excess(a, chances, others) > 0);
    return Collections.max(chances.keySet(), favouredFirst.thenComparing(order));
  }

  static <A> boolean differ(Map<A, Double> chances, Map<A, Double> others) {
    if (chances.size() != others.size()) {
      return true;
    }
    for (A action : chances.keySet()) {
      if (excess(action, chances, others) != 0) {
        return true;
      }
    }
    return false;
  }

  private static <A> double excess(A action, Map<A, Double> chances, Map<A, Double> others) {
    double mine = chances.getOrDefault(action, 0.0);
    double theirs = others.getOrDefault(action, 0.0);
    return Math.abs(mine - theirs) > SAME_CHANCE * mine ? mine - theirs : 0;
  }
}
