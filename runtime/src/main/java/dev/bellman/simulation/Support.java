package dev.bellman.simulation;

import static java.util.stream.Collectors.toList;

import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import dev.bellman.Outcome;
import dev.bellman.impl.text.Digits;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;

/** Every step that the real process may take, beside what the logs show of it. */
final class Support<S, A> {
  /**
   * How large a support may grow.
   *
   * @param candidates how many triples of state, action and next state may be tried
   * @param steps how many of those may be possible
   * @param listed how many steps the user's own lists of successors may hold
   */
  record Limits(long candidates, long steps, long listed) {}

  /** A limit was passed. */
  static final class TooLarge extends IllegalStateException {
    private static final long serialVersionUID = 1;

    TooLarge(String message) {
      super(message);
    }
  }

  /** How often a pair led to one next state, and the range of what that paid. */
  record Seen(long count, Interval paid) {
    static final Seen NEVER = new Seen(0, Interval.EMPTY);

    Seen plus(Seen other) {
      return new Seen(count + other.count, paid.hull(other.paid));
    }
  }

  /** An available action of a state. */
  static final class Pair<S, A> {
    final S state;
    final A action;
    final List<S> possible;
    final long count;
    final List<Outcome<S>> law;
    final Map<S, Seen> seen = new LinkedHashMap<>();
    final Interval paid;
    final double meanReward;

    Pair(S state, A action, List<S> possible, StateCounts.Tally<S, A> tally) {
      this.state = state;
      this.action = action;
      this.possible = possible;
      count = tally.total();
      law = tally.law();
      for (Outcome<S> outcome : law) {
        Seen once = new Seen(countOf(outcome), Interval.of(outcome.reward()));
        seen.merge(outcome.next(), once, Seen::plus);
      }
      meanReward = law.stream().mapToDouble(o -> o.probability() * o.reward()).sum();
      paid = seen.values().stream().map(Seen::paid).reduce(Interval.EMPTY, Interval::hull);
    }

    Seen seen(S next) {
      return seen.getOrDefault(next, Seen.NEVER);
    }

    long countOf(Outcome<S> outcome) {
      return Math.round(outcome.probability() * count);
    }

    /** The Dirichlet prior gives each pair the weight of one step, spread evenly (Perks). */
    double priorWeight() {
      return 1.0 / possible.size();
    }
  }

  final ModelEstimate<S, A> estimate;
  final LogCounts<S, A> counts;
  final ModelEstimator.Declared<S, A> declared;

  /** The pairs of every state, declared or seen. A state without any is terminal. */
  final Map<S, Map<A, Pair<S, A>>> pairs = new LinkedHashMap<>();

  private final List<S> states;
  private long steps;

  Support(ModelEstimate<S, A> estimate, Limits limits) {
    this.estimate = estimate;
    counts = estimate.counts;
    declared = estimate.declared;
    states = List.copyOf(counts.states.keySet());
    long most = declared.successors() == null ? limits.steps : limits.listed;
    if (declared.successors() == null) {
      checkCandidates(declared.possible() == null ? limits.steps : limits.candidates);
    }
    for (StateCounts<S, A> here : counts.states.values()) {
      Map<A, Pair<S, A>> byAction = new LinkedHashMap<>();
      for (A action : available(here)) {
        List<S> possible = possible(here.state, action);
        steps += possible.size();
        if (steps > most) {
          throw new TooLarge(
              ("more than " + Digits.count(most) + " steps are possible: rule out more with")
                  + " possible(...), or list each pair's with successors(...)");
        }
        if (!possible.isEmpty()) {
          StateCounts.Tally<S, A> tally =
              here.tallies.getOrDefault(action, new StateCounts.Tally<>());
          byAction.put(action, new Pair<>(here.state, action, possible, tally));
        }
      }
      pairs.put(here.state, byAction);
    }
  }

  /** The number of possible triples of state, action and next state. */
  long steps() {
    return steps;
  }

  List<Pair<S, A>> allPairs() {
    return states.stream().flatMap(s -> pairsOf(s).values().stream()).collect(toList());
  }

  Map<A, Pair<S, A>> pairsOf(S state) {
    return Objects.requireNonNull(pairs.get(state));
  }

  StateCounts<S, A> countsOf(S state) {
    return Objects.requireNonNull(counts.states.get(state));
  }

  /** Whether the state has actions, and the logs take none. */
  boolean isNeverLeft(S state) {
    return !pairsOf(state).isEmpty() && countsOf(state).tallies.isEmpty();
  }

  List<S> neverLeft() {
    return states.stream().filter(this::isNeverLeft).collect(toList());
  }

  /** A model of all states with the logs' start and horizon, which lacks only its transitions. */
  MdpBuilder<S, A> builder(double discount, ToDoubleFunction<S> finalValue) {
    Map<S, Double> initial = estimate.initial();
    MdpBuilder<S, A> builder =
        Mdp.builder(states, declared.actions())
            .discount(discount)
            .initialChances(chances -> initial.forEach(chances::add))
            .terminal(s -> pairsOf(s).isEmpty())
            .available((s, a) -> pairsOf(s).containsKey(a));
    if (counts.horizon.isPresent()) {
      builder.horizon(counts.horizon.getAsInt()).finalValue(finalValue);
    }
    return counts.minimizes ? builder.minimize() : builder;
  }

  private List<A> available(StateCounts<S, A> here) {
    return here.terminal
        ? List.of()
        : declared.actions().stream()
            .filter(action -> declared.available().test(here.state, action))
            .collect(toList());
  }

  private void checkCandidates(long most) {
    long candidates = 0;
    for (StateCounts<S, A> here : counts.states.values()) {
      candidates += (long) available(here).size() * states.size();
      if (candidates > most) {
        throw new TooLarge(
            ("every action may lead to any of " + Digits.count(states.size(), "state"))
                + (", which makes more than " + Digits.count(most) + " steps: ")
                + (declared.possible() == null
                    ? "say which can happen with the estimator's possible(...) or successors(...)"
                    : "too many to ask possible(...) about, so list them with successors(...)"));
      }
    }
  }

  private List<S> possible(S state, A action) {
    BiFunction<? super S, ? super A, ? extends List<? extends S>> listed = declared.successors();
    ModelEstimator.Possible<S, A> rule = declared.possible();
    if (listed == null && rule == null) {
      return states;
    }
    List<S> possible = new ArrayList<>();
    for (S next : listed == null ? states : new LinkedHashSet<S>(listed.apply(state, action))) {
      if (listed != null && !counts.states.containsKey(next)) {
        throw new IllegalStateException(
            ("the successors of " + action + " in " + state + " include " + next)
                + ", which is not among the states: declare them all with over(states, actions)");
      }
      if (rule == null || rule.allows(state, action, next)) {
        possible.add(next);
      }
    }
    return possible;
  }
}
