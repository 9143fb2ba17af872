package dev.bellman.analysis;

import dev.bellman.Solution;
import dev.bellman.analysis.StudyPoint.WarmStart;
import dev.bellman.analysis.StudyRun.Attempt;
import dev.bellman.impl.text.Exhibit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A study's figures and decisions at a list of points. */
final class Trials<R> {
  // Guesses. Points that start from each other form a chain, which one thread runs. Chains are cut
  // by the number of points alone, so that results don't depend on the number of threads.
  private static final int MIN_CHAINS = 4;
  private static final int MAX_CHAIN = 32;

  /** Much further ahead than the last step, a straight line is no better a guess than none. */
  private static final double MAX_REACH = 3;

  final Study<R> study;
  final double[][] points;
  final Base<R> base;
  private final long[] seeds;

  /** The input along which the points lie; −1 if they lie anywhere. */
  private final int axis;

  private final List<Attempt<Reading<R>>> attempts;

  /** The figures with their bounds, the decisions, and the result if it is to be kept. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and there may be a million.
  record Reading<R>(
      double[] figures, double[] bounds, List<@Nullable Object> decisions, @Nullable R result) {}

  /** The base case: it settles the columns, and other points start from its solutions. */
  record Base<R>(
      R result,
      StudyColumns<R> columns,
      Reading<R> reading,
      List<Solution<?, ?>> solved,
      boolean drew) {}

  /** Runs the points. The list holds results that are known already, or is empty. */
  Trials(StudyRun<R> run, double[][] points, long[] seeds, int axis, List<@Nullable R> kept) {
    this.study = run.study;
    this.points = points;
    this.seeds = seeds;
    this.axis = axis;
    run.expect(points.length + 1L);
    base = run.base((result, point) -> baseOf(study, result, point));
    attempts = new ArrayList<>(Collections.nCopies(points.length, new Attempt<>(null, null)));
    boolean chained = axis >= 0 && !base.solved.isEmpty();
    int length = chained ? Math.min(MAX_CHAIN, (points.length - 1) / MIN_CHAINS + 1) : 1;
    run.forEach(
        (points.length - 1) / length + 1,
        chain ->
            runChain(run, chain * length, Math.min(points.length, (chain + 1) * length), kept));
  }

  static <R> Trials<R> at(Study<R> study, double[][] points, long[] seeds) {
    return StudyRun.of(study, run -> new Trials<>(run, points, seeds, -1, List.of()));
  }

  static <R> Trials<R> along(Study<R> study, String input, double[] values) {
    double[][] points = study.space.along(input, values);
    int axis = study.space.indexOf(input);
    return StudyRun.of(
        study, run -> new Trials<>(run, points, new long[values.length], axis, List.of()));
  }

  /** The same points with more columns. Those whose results weren't kept are run again. */
  Trials<R> again(Study<R> wider) {
    List<@Nullable R> kept = new ArrayList<>();
    attempts.forEach(tried -> kept.add(tried.reading() == null ? null : tried.reading().result));
    return StudyRun.of(wider, run -> new Trials<>(run, points, seeds, axis, kept));
  }

  /** The result at a point, which is run again unless it was kept. */
  R result(int point) {
    Study.Failure failure = failure(point);
    if (failure != null) {
      throw new IllegalStateException("there is no result " + failure, failure.cause());
    }
    R kept = Objects.requireNonNull(attempts.get(point).reading()).result;
    WarmStart start = WarmStart.from(base.solved);
    return kept != null
        ? kept
        : study.function.apply(new StudyPoint(study, points[point], seeds[point], start));
  }

  Study.@Nullable Failure failure(int point) {
    return attempts.get(point).failure();
  }

  List<Study.Failure> failures() {
    List<Study.Failure> failures = new ArrayList<>();
    attempts.stream().map(Attempt::failure).filter(Objects::nonNull).forEach(failures::add);
    return Collections.unmodifiableList(failures);
  }

  List<String> figureNames() {
    return base.columns.figureNames();
  }

  List<String> decisionNames() {
    return base.columns.decisionNames();
  }

  double[] inputs(String input) {
    int index = study.space.indexOf(input);
    return Arrays.stream(points).mapToDouble(point -> point[index]).toArray();
  }

  /** By point; NaN where it failed. */
  double[] values(String figure) {
    int index = InputSpace.find("figure", figureNames(), figure);
    return attempts.stream()
        .map(Attempt::reading)
        .mapToDouble(reading -> reading == null ? Double.NaN : reading.figures[index])
        .toArray();
  }

  /** By point; null where it failed. */
  List<@Nullable Object> choices(String decision) {
    int index = InputSpace.find("decision", decisionNames(), decision);
    return attempts.stream()
        .map(Attempt::reading)
        .<@Nullable Object>map(reading -> reading == null ? null : reading.decisions.get(index))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  /** Adds a row for each point: the given inputs, every figure and decision, and any failure. */
  Exhibit tabulate(Exhibit exhibit, List<String> inputs) {
    boolean failed = !failures().isEmpty();
    exhibit.columns(inputs).columns(figureNames()).columns(decisionNames());
    exhibit.columns(failed ? List.of("Failure") : List.of());
    int width = figureNames().size() + decisionNames().size();
    for (int p = 0; p < points.length; p++) {
      List<Object> row = new ArrayList<>();
      for (String input : inputs) {
        row.add(points[p][study.space.indexOf(input)]);
      }
      Reading<R> reading = attempts.get(p).reading();
      row.addAll(reading == null ? Collections.nCopies(width, "") : cells(reading));
      Study.Failure failure = failure(p);
      row.addAll(failed ? List.of(failure == null ? "" : failure.reason()) : List.of());
      exhibit.row(row);
    }
    return exhibit;
  }

  private void runChain(StudyRun<R> run, int from, int to, List<@Nullable R> kept) {
    // Of the last two points with a result: their solutions, and their places along the axis.
    List<Solution<?, ?>> last = base.solved;
    List<Solution<?, ?>> before = List.of();
    double lastPlace = Double.NaN;
    double step = Double.NaN;
    for (int p = from; p < to; p++) {
      double place = axis < 0 ? Double.NaN : points[p][axis];
      double reach = (place - lastPlace) / step;
      WarmStart start =
          Math.abs(reach) <= MAX_REACH ? new WarmStart(last, before, reach) : WarmStart.from(last);
      R known = kept.isEmpty() ? null : kept.get(p);
      List<Solution<?, ?>> solved = new ArrayList<>();
      BiFunction<R, StudyPoint, Reading<R>> read =
          (result, point) -> {
            solved.addAll(point.solved());
            return read(base.columns, result);
          };
      Function<Study.Inputs, R> function = known == null ? study.function : inputs -> known;
      attempts.set(p, run.attempt(points[p], seeds[p], start, function, read));
      if (!solved.isEmpty()) {
        before = last;
        last = solved;
        step = place - lastPlace;
        lastPlace = place;
      }
    }
  }

  private static <R> Base<R> baseOf(Study<R> study, R result, StudyPoint point) {
    StudyColumns<R> columns = study.columns.withThoseOf(result);
    return new Base<>(result, columns, read(columns, result), point.solved(), point.drew());
  }

  private static <R> Reading<R> read(StudyColumns<R> columns, R result) {
    double[] figures = new double[columns.figures().size()];
    double[] bounds = new double[figures.length];
    for (int i = 0; i < figures.length; i++) {
      StudyColumns.Figure<R> figure = columns.figures().get(i);
      figures[i] = figure.read().applyAsDouble(result);
      bounds[i] = figure.bound().applyAsDouble(result);
      if (Double.isNaN(figures[i])) {
        throw new IllegalStateException("the figure \"" + figure.name() + "\" is NaN");
      }
    }
    List<@Nullable Object> decisions = new ArrayList<>(columns.decisions().size());
    columns.decisions().forEach(decision -> decisions.add(decision.read().apply(result)));
    return new Reading<>(figures, bounds, decisions, columns.keepsResults() ? result : null);
  }

  private static List<Object> cells(Reading<?> reading) {
    List<Object> cells = new ArrayList<>();
    for (int i = 0; i < reading.figures.length; i++) {
      double bound = reading.bounds[i];
      cells.add(bound > 0 ? new Exhibit.Proved(reading.figures[i], bound) : reading.figures[i]);
    }
    reading.decisions.forEach(choice -> cells.add(choice == null ? "null" : choice));
    return cells;
  }
}
