package dev.bellman.analysis;

import dev.bellman.PolicyResult;
import dev.bellman.Solution;
import dev.bellman.impl.solve.SimilarModels;
import java.util.ArrayList;
import java.util.List;

/**
 * What a solver's error could explain of a change of decision between two close points. The
 * decision is the user's function, so its cause is read off the results behind it.
 *
 * <p>If a best action differs between the points, the doubt lasts until the bounds rule out the
 * action of the other side. Otherwise a number has crossed a threshold, which lies between its two
 * computed values. Then the doubt lasts until the number has moved outwards by more than its
 * bounds. The numbers watched are each result's {@link Headline}, and the differences of those.
 */
final class SolverDoubt {
  /** Differences are taken among so many results at most. */
  private static final int MAX_COMPARED = 8;

  /** A number that moves by this share of its span, and far beyond its bounds, has jumped. */
  private static final double JUMP = 1e-3;

  /** Once a number has moved by so many bounds, another that stands still is taken to be flat. */
  private static final double FAR = 1e4;

  private final List<Tie> ties = new ArrayList<>();
  private final List<Bounded> first;
  private final List<Bounded> below;
  private final List<Bounded> above;
  private final List<Bounded> last;

  /** A state's actions below and above, in the solution at a position among a point's results. */
  private record Tie(int position, int t, Object state, Object below, Object above) {
    /** Whether the bounds rule out neither action. */
    boolean holds(List<PolicyResult<?, ?>> results) {
      return candidates(results).containsAll(List.of(below, above));
    }

    List<?> candidates(List<PolicyResult<?, ?>> results) {
      return position < results.size() && results.get(position) instanceof Solution<?, ?> solution
          ? candidatesIn(solution)
          : List.of();
    }

    private <S> List<?> candidatesIn(Solution<S, ?> solution) {
      List<S> states = solution.model().states();
      int s = states.indexOf(state);
      return s >= 0 && t < solution.model().horizon().orElse(1)
          ? solution.optimalActions(t, states.get(s))
          : List.of();
    }
  }

  private record Bounded(double number, double bound) {
    double distance(Bounded other) {
      return number == other.number ? 0 : Math.abs(number - other.number);
    }

    boolean differs(Bounded other, double bounds) {
      return distance(other) > bounds * (bound + other.bound);
    }
  }

  /** From the results at the two points, and at the first and the last of the scan. */
  SolverDoubt(
      List<PolicyResult<?, ?>> first,
      List<PolicyResult<?, ?>> below,
      List<PolicyResult<?, ?>> above,
      List<PolicyResult<?, ?>> last) {
    for (int k = 0; k < Math.min(below.size(), above.size()); k++) {
      if (below.get(k) instanceof Solution<?, ?> one
          && above.get(k) instanceof Solution<?, ?> other) {
        addTies(k, one, other);
      }
    }
    // Actions that tie over the whole range may swap anywhere, so they explain a change only if
    // nothing else does.
    if (!ties.stream().allMatch(tie -> tie.holds(first) && tie.holds(last))) {
      ties.removeIf(tie -> tie.holds(first) && tie.holds(last));
    }
    this.first = numbers(first);
    this.below = numbers(below);
    this.above = numbers(above);
    this.last = numbers(last);
  }

  /**
   * Whether a point's results are clear of the doubt.
   *
   * @param upwards whether the point lies above the change
   * @param pastAnother whether another change lies on the way, after which any action may be best
   */
  boolean isGone(List<PolicyResult<?, ?>> results, boolean upwards, boolean pastAnother) {
    if (ties.isEmpty()) {
      return hasMoved(results, upwards ? above : below, upwards ? last : first);
    }
    return ties.stream()
        .noneMatch(
            tie ->
                pastAnother
                    ? tie.holds(results)
                    : tie.candidates(results).contains(upwards ? tie.below : tie.above));
  }

  private boolean hasMoved(
      List<PolicyResult<?, ?>> results, List<Bounded> near, List<Bounded> far) {
    List<Bounded> here = numbers(results);
    if (!List.of(first, below, above, last).stream().allMatch(at -> at.size() == here.size())) {
      // The function itself took another path, which no rounding explains.
      return true;
    }
    boolean anyVaries = false;
    boolean anyMoved = false;
    boolean anyLags = false;
    boolean anyIsFar = false;
    for (int k = 0; k < here.size(); k++) {
      Bounded one = below.get(k);
      Bounded other = above.get(k);
      double span = first.get(k).distance(last.get(k));
      if (one.distance(other) > JUMP * span + (one.bound + other.bound) / JUMP) {
        return true;
      }
      boolean moved = here.get(k).differs(near.get(k), 1);
      anyLags |= !moved && far.get(k).differs(near.get(k), 1);
      anyIsFar |= here.get(k).differs(near.get(k), FAR);
      anyVaries |= first.get(k).differs(last.get(k), 1);
      anyMoved |= moved;
    }
    return anyLags ? anyIsFar : anyMoved || !anyVaries;
  }

  @SuppressWarnings("unchecked") // A state that changed is in both models.
  private <S> void addTies(int position, Solution<S, ?> one, Solution<?, ?> other) {
    for (int step = 0; step < one.model().horizon().orElse(1); step++) {
      for (int s : SimilarModels.changedStates(one, other, step).toArray()) {
        S state = one.model().states().get(s);
        Object action = ((Solution<S, ?>) other).action(step, state);
        ties.add(new Tie(position, step, state, one.action(step, state), action));
      }
    }
  }

  private static List<Bounded> numbers(List<PolicyResult<?, ?>> results) {
    List<Bounded> numbers = new ArrayList<>();
    for (PolicyResult<?, ?> result : results) {
      Headline.of(result).ifPresent(own -> numbers.add(new Bounded(own.number(), own.bound())));
    }
    int compared = Math.min(numbers.size(), MAX_COMPARED);
    for (int i = 0; i < compared; i++) {
      for (int j = 0; j < i; j++) {
        Bounded one = numbers.get(i);
        Bounded other = numbers.get(j);
        numbers.add(new Bounded(one.number - other.number, one.bound + other.bound));
      }
    }
    return numbers;
  }
}
