package dev.bellman.simulation;

import static java.util.stream.Collectors.toList;

import dev.bellman.Outcome;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that logs show of one state. */
final class StateCounts<S, A> {
  /** How often each pair of next state and reward followed one action, in the order first seen. */
  static final class Tally<S, A> {
    /** So few are found sooner by a scan than by their hash. */
    private static final int MOST_SCANNED = 8;

    private record Key<S>(S next, double reward) {}

    private static final class Result<S, A> {
      final S next;
      final StateCounts<S, A> counts;
      final double reward;
      long count = 1;

      Result(StateCounts<S, A> counts, double reward) {
        this.next = counts.state;
        this.counts = counts;
        this.reward = reward;
      }
    }

    private final List<Result<S, A>> results = new ArrayList<>(4);

    /** The results past those that are scanned. */
    private @Nullable Map<Key<S>, Result<S, A>> rest;

    private long total;

    /** Counts a result that was seen before, and gives its state's counts; otherwise null. */
    @Nullable StateCounts<S, A> countAgain(S next, double reward) {
      Result<S, A> result = find(next, reward);
      if (result == null) {
        return null;
      }
      result.count++;
      total++;
      return result.counts;
    }

    void countFirst(StateCounts<S, A> next, double reward) {
      Result<S, A> result = new Result<>(next, reward);
      if (results.size() >= MOST_SCANNED) {
        rest = rest == null ? new HashMap<>() : rest;
        rest.put(new Key<>(next.state, reward), result);
      }
      results.add(result);
      total++;
    }

    long total() {
      return total;
    }

    long count(S next) {
      return results.stream().filter(r -> r.next.equals(next)).mapToLong(r -> r.count).sum();
    }

    List<Outcome<S>> law() {
      return List.copyOf(
          results.stream()
              .map(r -> new Outcome<>(r.next, (double) r.count / total, r.reward))
              .collect(toList()));
    }

    private @Nullable Result<S, A> find(S next, double reward) {
      for (int k = 0; k < Math.min(results.size(), MOST_SCANNED); k++) {
        Result<S, A> result = results.get(k);
        if (result.reward == reward && result.next.equals(next)) {
          return result;
        }
      }
      return rest == null ? null : rest.get(new Key<>(next, reward));
    }
  }

  final S state;
  final Map<A, Tally<S, A>> tallies = new LinkedHashMap<>(4);
  boolean seen;
  long starts;
  long horizons;
  double meanFinalValue;
  boolean terminal;

  /** The first trajectory that showed whether the state is terminal, or −1. */
  long witness = -1;

  StateCounts(S state) {
    this.state = state;
  }

  boolean isUnexplored() {
    return seen && !terminal && tallies.isEmpty();
  }
}
