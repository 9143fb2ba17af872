package dev.bellman.analysis;

import dev.bellman.Analysis;
import dev.bellman.CheckReturnValue;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * A study's results at inputs drawn at random. Its table is a summary, and its chart is a histogram
 * of the first figure.
 *
 * <p>Each interval is for the sampling error alone, and has 95% confidence on its own. If draws
 * failed, the others are no fair sample, so a statistic throws {@link IllegalStateException} unless
 * it is asked of {@link #givenValid}.
 *
 * @param <R> the type of results
 */
@CheckReturnValue
public interface Draws<R> extends StudyTable<R> {
  /**
   * A figure's mean. The interval rests on the central limit theorem, so it can miss where a very
   * large value is too rare to have been drawn. It is unbounded for fewer than 30 draws.
   */
  ConfidenceInterval mean(String figure);

  /** The least value that a figure stays at or below with this chance. The interval is exact. */
  ConfidenceInterval quantile(String figure, double level);

  /** The chance that a figure is at most this. The interval is exact. */
  ConfidenceInterval chanceAtMost(String figure, double value);

  /** The chance that a figure is at least this. The interval is exact. */
  ConfidenceInterval chanceAtLeast(String figure, double value);

  /** How often each choice of a decision is made, the commonest first. The intervals are exact. */
  Map<@Nullable Object, ConfidenceInterval> shares(String decision);

  /** The same draws, with statistics that hold on condition that a draw has a result. */
  Draws<R> givenValid();

  /**
   * A table with a row for each draw. Its chart plots the first figure against the first input, for
   * the first 300 draws.
   */
  Analysis everyDraw();

  @Override
  Draws<R> figure(String name, ToDoubleFunction<? super R> figure);

  @Override
  Draws<R> decision(String name, Function<? super R, ? extends @Nullable Object> decision);
}
