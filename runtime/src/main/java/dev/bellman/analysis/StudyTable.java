package dev.bellman.analysis;

import dev.bellman.Analysis;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Study} recorded at each of its points. Immutable, and not for implementing.
 *
 * <p>After the figures and decisions that were named come those that a result has by itself: its
 * number from the start, such as "Expected cost", and for a solution "Policy", which tells how it
 * differs from the base case's. An unknown name gives {@link IllegalArgumentException}.
 *
 * @param <R> the type of results
 */
public interface StudyTable<R> extends Analysis {
  /** The number of points, with those that failed. */
  int size();

  /** The names of the figures. */
  List<String> figures();

  /** The names of the decisions. */
  List<String> decisions();

  /** An input's value at each point. */
  double[] inputs(String input);

  /** A figure at each point; NaN where the point failed. */
  double[] values(String figure);

  /** A decision at each point; null where the point failed. */
  List<@Nullable Object> choices(String decision);

  /**
   * The result at a point, which runs again unless the study {@linkplain Study#keepResults keeps
   * results}.
   *
   * @throws IllegalStateException if the point failed
   */
  R result(int point);

  /** The points without a result, in order. */
  List<Study.Failure> failures();

  /** With one more figure. The points run again unless the study keeps results. */
  StudyTable<R> figure(String name, ToDoubleFunction<? super R> figure);

  /** With one more decision. The points run again unless the study keeps results. */
  StudyTable<R> decision(String name, Function<? super R, ? extends @Nullable Object> decision);
}
