package dev.bellman.analysis;

import dev.bellman.PolicyResult;
import dev.bellman.analysis.StudyPoint.WarmStart;
import dev.bellman.impl.solve.ResultLog;
import dev.bellman.impl.text.Digits;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds where a decision changes. A scan finds neighbouring points that decide differently, and
 * bisection closes in on the place where the computed decision changes. The true one changes near
 * there, so each end then moves outwards, in doubling steps, until the {@link SolverDoubt} is gone.
 */
final class BreakEvenSearch<R> {
  static final int SCAN_POINTS = 33;
  static final String DECISION = "Decision";

  /** Bisection ends at this share of the range, or of the input if that is less. */
  private static final double RESOLUTION = 1e-7;

  /** And at this share of the range where the change is at 0. */
  private static final double FINEST = 1e-15;

  /** So many halvings in a row that each find a new decision mean that it has no plateaus. */
  private static final int MAX_SPLITS = 10;

  /** The decision where there is no result. */
  private static final Object NONE = new Object();

  private final StudyRun<R> run;
  private final StudyInput input;
  private final Function<? super R, ? extends @Nullable Object> decision;
  private final Trials<R> scan;
  private final Map<Double, Study.Failure> failures = new ConcurrentSkipListMap<>();

  /** Two values of the input, and the decisions there. */
  record Change(double low, double high, @Nullable Object below, @Nullable Object above) {}

  /** A decision, and the results that it may rest on. */
  private record Probe(@Nullable Object choice, List<PolicyResult<?, ?>> results) {}

  private BreakEvenSearch(StudyRun<R> run, StudyInput input, double[] values) {
    this.run = run;
    this.input = input;
    decision = run.study.columns.decisions().get(0).read();
    // Every point starts from the base case, so that running one again gives the same decision.
    double[][] points = run.study.space.along(input.name(), values);
    scan = new Trials<>(run, points, new long[values.length], -1, List.of());
  }

  /** The study's first decision is the one to follow. */
  static <R> BreakEven run(Study<R> study, StudyInput input, int points) {
    double[] values = input.evenly(points);
    return StudyRun.of(study, run -> new BreakEvenSearch<>(run, input, values).search(values));
  }

  private BreakEven search(double[] values) {
    List<@Nullable Object> choices = scan.choices(scan.decisionNames().get(0));
    List<Change> cells = new ArrayList<>();
    for (int p = 0; p < values.length; p++) {
      Study.Failure failure = scan.failure(p);
      if (failure != null) {
        failures.put(values[p], failure);
        choices.set(p, NONE);
      }
      if (p > 0 && !Objects.equals(choices.get(p - 1), choices.get(p))) {
        cells.add(new Change(values[p - 1], values[p], choices.get(p - 1), choices.get(p)));
      }
    }
    run.expect(Math.round(cells.size() * -Math.log(RESOLUTION) / Math.log(2)));
    List<List<Change>> narrowed = new ArrayList<>();
    cells.forEach(cell -> narrowed.add(new ArrayList<>()));
    run.forEach(cells.size(), c -> bisect(cells.get(c), 0, narrowed.get(c)));
    List<Change> computed = acrossFailures(narrowed);
    Change[] changes = new Change[computed.size()];
    if (changes.length > 0) {
      double[] answered =
          IntStream.range(0, values.length)
              .filter(p -> scan.failure(p) == null)
              .mapToDouble(p -> values[p])
              .toArray();
      Probe first = probe(answered[0]);
      Probe last = probe(answered[answered.length - 1]);
      run.forEach(changes.length, c -> changes[c] = widened(computed, c, first, last));
    }
    return new ChangePoints(input, scan, merged(changes), List.copyOf(failures.values()));
  }

  private void bisect(Change cell, int splits, List<Change> found) {
    double middle = cell.low + (cell.high - cell.low) / 2;
    middle = input.whole() ? Math.floor(middle) : middle;
    if (middle <= cell.low || middle >= cell.high || cell.high - cell.low <= resolution(cell)) {
      if (splits >= MAX_SPLITS) {
        throw new IllegalArgumentException(
            ("the decision changes at every point near " + input.name() + " = ")
                + (Digits.brief(middle, 6) + "; give one that equals can compare, such as an")
                + " action, a list of actions, or whether a figure exceeds a limit");
      }
      found.add(cell);
      return;
    }
    Object choice = probe(middle).choice;
    boolean left = !Objects.equals(cell.below, choice);
    boolean right = !Objects.equals(choice, cell.above);
    int inARow = left && right ? splits + 1 : 0;
    if (left) {
      bisect(new Change(cell.low, middle, cell.below, choice), inARow, found);
    }
    if (right) {
      bisect(new Change(middle, cell.high, choice, cell.above), inARow, found);
    }
  }

  private double resolution(Change near) {
    double range = input.high() - input.low();
    double size = Math.max(Math.abs(near.low), Math.abs(near.high));
    double step = Math.max(RESOLUTION * Math.min(range, size), FINEST * range);
    return input.whole() ? 0 : Math.max(step, Math.ulp(size));
  }

  /** A stretch without results is a change only if the decisions on its two sides differ. */
  private static List<Change> acrossFailures(List<List<Change>> cells) {
    List<Change> edges = new ArrayList<>();
    cells.forEach(edges::addAll);
    List<Change> changes = new ArrayList<>();
    for (int e = 0; e < edges.size(); e++) {
      Change to = edges.get(e);
      Change from = NONE.equals(to.below) && e > 0 ? edges.get(e - 1) : to;
      if (!NONE.equals(from.below)
          && !NONE.equals(to.above)
          && !Objects.equals(from.below, to.above)) {
        changes.add(new Change(from.low, to.high, from.below, to.above));
      }
    }
    return changes;
  }

  private Change widened(List<Change> changes, int c, Probe first, Probe last) {
    Change change = changes.get(c);
    SolverDoubt doubt =
        new SolverDoubt(
            first.results, probe(change.low).results, probe(change.high).results, last.results);
    double previous = c > 0 ? changes.get(c - 1).low : input.low();
    double next = c + 1 < changes.size() ? changes.get(c + 1).high : input.high();
    return new Change(
        outwards(change, false, previous, doubt),
        outwards(change, true, next, doubt),
        change.below,
        change.above);
  }

  /** The first place towards an end of the range at which the doubt is gone, or no result is. */
  private double outwards(Change change, boolean upwards, double neighbour, SolverDoubt doubt) {
    double from = upwards ? change.high : change.low;
    double end = upwards ? input.high() : input.low();
    for (double step = resolution(change);
        step < Math.abs(end - from);
        step = step > 0 ? 2 * step : 1) {
      double place = upwards ? from + step : from - step;
      Probe there = probe(place);
      if (NONE.equals(there.choice)
          || doubt.isGone(there.results, upwards, step >= Math.abs(neighbour - from))) {
        return place;
      }
    }
    return end;
  }

  /** Changes whose enclosures overlap can't be told apart. */
  private static List<Change> merged(Change[] changes) {
    List<Change> apart = new ArrayList<>();
    for (Change change : changes) {
      Change joined = change;
      while (!apart.isEmpty() && apart.get(apart.size() - 1).high > joined.low) {
        Change earlier = apart.remove(apart.size() - 1);
        double low = Math.min(earlier.low, joined.low);
        joined = new Change(low, Math.max(earlier.high, joined.high), earlier.below, joined.above);
      }
      apart.add(joined);
    }
    return apart;
  }

  private Probe probe(double value) {
    List<PolicyResult<?, ?>> log = new ArrayList<>();
    StudyRun.Attempt<Probe> attempt =
        ResultLog.during(
            log,
            () ->
                run.attempt(
                    run.study.space.moving(input.name(), value),
                    0,
                    WarmStart.from(scan.base.solved()),
                    (result, point) -> {
                      if (result instanceof PolicyResult<?, ?> own && !log.contains(own)) {
                        log.add(own);
                      }
                      return new Probe(decision.apply(result), log);
                    }));
    if (attempt.failure() != null) {
      failures.put(value, attempt.failure());
    }
    return attempt.reading() == null ? new Probe(NONE, List.of()) : attempt.reading();
  }
}
