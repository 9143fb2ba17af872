package dev.bellman.analysis;

import static java.util.Objects.requireNonNull;

import dev.bellman.CheckReturnValue;
import dev.bellman.LongRun;
import dev.bellman.LongRunSolution;
import dev.bellman.Mdp;
import dev.bellman.NotConvergedException;
import dev.bellman.Options;
import dev.bellman.ProgressListener;
import dev.bellman.Solution;
import dev.bellman.analysis.StudyPoint.WarmStart;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Labels;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Asks how a result depends on inputs that are uncertain. Immutable: setters return a copy.
 *
 * <pre>{@code
 * Study<Solution<Pump, Job>> study =
 *     Study.of(in -> pump(in.get("failure"), in.get("repair")).solve())
 *         .input("failure", 0.1, 0.05, 0.2)
 *         .input("repair", 100, gamma::inverseCumulativeProbability);
 * System.out.println(study.sweep("failure", 16));
 * List<Enclosure> flips = study.breakEven("failure", r -> r.action(Pump.UP));
 * }</pre>
 *
 * <p>Each question runs the base case first. If that has no result, it throws {@link
 * IllegalArgumentException}. Any other point at which the function throws becomes a {@link
 * Failure}, and the study goes on. An interrupt ends it with {@link NotConvergedException}.
 *
 * @param <R> the type of results
 */
@CheckReturnValue
public final class Study<R> {
  private static final int MAX_POINTS = 1_000_000;

  final Function<Inputs, R> function;
  final InputSpace space;
  final StudyColumns<R> columns;
  final Options options;

  /** One point of a study: a value for each input. It serves one call of the study's function. */
  public interface Inputs {
    /** The value of an input. An unknown name ends the study. */
    double get(String name);

    /** The value of a {@linkplain Study#wholeInput whole-number input}. */
    int getInt(String name);

    /**
     * This point's own random numbers, such as for a model drawn from a posterior. In a sample they
     * follow from its seed. In the other questions they are the same at every point.
     */
    SplittableRandom random();

    /**
     * Solves a model, starting from the solutions of nearby points. The bounds are those of {@link
     * Mdp#solve}.
     */
    default <S, A> Solution<S, A> solve(Mdp<S, A> model) {
      return solve(model, Options.defaults());
    }

    /** The same with options. Where points run side by side, each solve takes one thread. */
    <S, A> Solution<S, A> solve(Mdp<S, A> model, Options options);

    /** The same for the long run. */
    default <S, A> LongRunSolution<S, A> solve(LongRun<S, A> model) {
      return solve(model, Options.defaults());
    }

    /** The same for the long run, with options. */
    default <S, A> LongRunSolution<S, A> solve(LongRun<S, A> model, Options options) {
      return (LongRunSolution<S, A>) solve(model.mdp(), options);
    }
  }

  /**
   * A point without a result.
   *
   * @param inputs the value of every input there
   * @param cause what was thrown, such as an {@code InvalidModelException}
   */
  public record Failure(Map<String, Double> inputs, RuntimeException cause) {
    /** The inputs, and the first line of the cause's message. */
    @Override
    public String toString() {
      String point =
          inputs.entrySet().stream()
              .map(input -> Labels.visible(input.getKey()) + " = " + Digits.show(input.getValue()))
              .collect(Collectors.joining(", "));
      return point.isEmpty() ? reason() : "at " + point + ": " + reason();
    }

    String reason() {
      String message = cause.getMessage();
      return Labels.visible(message == null ? cause.toString() : message.split("\n", 2)[0]);
    }
  }

  private Study(
      Function<Inputs, R> function, InputSpace space, StudyColumns<R> columns, Options options) {
    this.function = function;
    this.space = space;
    this.columns = columns;
    this.options = options;
  }

  /** A study of any function, which must give the same result for the same inputs. */
  public static <R> Study<R> of(Function<Inputs, R> function) {
    return new Study<>(
        requireNonNull(function, "function"),
        InputSpace.EMPTY,
        new StudyColumns<>(List.of(), List.of(), false),
        Options.defaults().threads(1));
  }

  /** Adds an input with a range. A sample draws it evenly from that range. */
  public Study<R> input(String name, double base, double low, double high) {
    return with(space.plus(StudyInput.between(name, base, low, high, false)));
  }

  /**
   * Adds an input with a distribution. Its range is the middle 95% of that distribution.
   *
   * @param quantile the inverse of the distribution function
   */
  public Study<R> input(String name, double base, DoubleUnaryOperator quantile) {
    return with(space.plus(StudyInput.distributed(name, base, quantile, false)));
  }

  /** Adds an input that takes only whole numbers, both ends included. */
  public Study<R> wholeInput(String name, long base, long low, long high) {
    return with(
        space.plus(StudyInput.between(name, (double) base, (double) low, (double) high, true)));
  }

  /** Gives an input a distribution in place of its range. Whole numbers are rounded. */
  public Study<R> distribution(String name, DoubleUnaryOperator quantile) {
    StudyInput old = space.input(name);
    return with(space.replacing(StudyInput.distributed(name, old.base(), quantile, old.whole())));
  }

  /** Adds a number to record at each point. The first is the one that charts show. */
  public Study<R> figure(String name, ToDoubleFunction<? super R> figure) {
    return with(columns.withFigure(name, figure));
  }

  /** Adds a choice to record at each point. Choices are told apart by {@code equals}. */
  public Study<R> decision(String name, Function<? super R, ? extends @Nullable Object> decision) {
    return with(columns.withDecision(name, decision));
  }

  /**
   * Keeps every result of a sweep or a sample, with its model. A figure that is added afterwards
   * then runs no point again.
   */
  public Study<R> keepResults() {
    return with(columns.keeping());
  }

  /** Runs points on all cores. The function, figures and decisions must be thread-safe. */
  public Study<R> parallel() {
    return threads(Options.defaults().threads());
  }

  /** Runs so many points at once; 1 if unset. Results don't depend on the number. */
  public Study<R> threads(int count) {
    return new Study<>(function, space, columns, options.threads(count));
  }

  /** Reports each finished point to the listener, on the thread that asked the question. */
  public Study<R> progress(ProgressListener listener) {
    return new Study<>(function, space, columns, options.progress(listener));
  }

  /** The result with every input at its base. */
  public R base() {
    return function.apply(new StudyPoint(this, space.base(), 0, WarmStart.NONE));
  }

  /**
   * Moves one input over its range in even steps, both ends included, with the others at their
   * bases. An input of whole numbers takes each at most once.
   */
  public Sweep<R> sweep(String input, int points) {
    requireCount("a sweep", points, "points");
    return sweepAt(input, space.input(input).evenly(points));
  }

  /** Moves one input through the given values, which may lie outside its range. */
  public Sweep<R> sweepAt(String input, double... values) {
    if (values.length == 0) {
      throw new IllegalArgumentException("a sweep needs at least one value");
    }
    Arrays.stream(values).forEach(space.input(input)::check);
    return new SweptInput<>(input, Trials.along(this, input, values));
  }

  /** Moves each input in turn to both ends of its range, and ranks them by the study's figure. */
  public Tornado tornado() {
    return new RankedSwings(this);
  }

  /** The same for any figure. */
  public Tornado tornado(ToDoubleFunction<? super R> figure) {
    return new RankedSwings(
        with(columns.withoutFigures().withFigure(RankedSwings.UNNAMED, figure)));
  }

  /** Finds where a decision changes as one input moves, from a scan of 33 points. */
  public BreakEven breakEven(
      String input, Function<? super R, ? extends @Nullable Object> decision) {
    return breakEven(input, decision, BreakEvenSearch.SCAN_POINTS);
  }

  /**
   * The same from a scan of so many points. A decision that changes and changes back between two of
   * them is missed.
   */
  public BreakEven breakEven(
      String input, Function<? super R, ? extends @Nullable Object> decision, int points) {
    requireCount("a scan", points, "points");
    StudyColumns<R> followed =
        columns.withoutDecisions().withDecision(BreakEvenSearch.DECISION, decision);
    return BreakEvenSearch.run(with(followed), space.input(input), points);
  }

  /**
   * Draws all inputs independently, so many times. Of each result it keeps only the figures and
   * decisions, unless asked to {@link #keepResults}.
   */
  public Draws<R> sample(int draws, RandomGenerator random) {
    requireCount("a sample", draws, "draws");
    double[][] points = new double[draws][];
    long[] seeds = new long[draws];
    for (int i = 0; i < draws; i++) {
      points[i] = space.draw(random::nextLong);
      seeds[i] = random.nextLong();
    }
    return new SampledInputs<>(Trials.at(this, points, seeds), false);
  }

  /** The inputs, with their bases and ranges. */
  @Override
  public String toString() {
    return "A study of " + space;
  }

  private Study<R> with(InputSpace inputs) {
    return new Study<>(function, inputs, columns, options);
  }

  private Study<R> with(StudyColumns<R> recorded) {
    return new Study<>(function, space, recorded, options);
  }

  private static void requireCount(String what, int count, String noun) {
    if (count < 2 || count > MAX_POINTS) {
      throw new IllegalArgumentException(
          what + " takes from 2 to " + Digits.count(MAX_POINTS) + " " + noun + ", not " + count);
    }
  }
}
