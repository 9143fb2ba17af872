package dev.bellman.impl.text;

import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * A proved number for each step and state.
 *
 * @param name what the numbers are, in lower case, such as "value"
 * @param symbol the same as short as a formula has it, such as "V"
 * @param bound a proved bound on the error of one state's numbers
 * @param largestBound one on the error of any
 */
public record Column<S>(
    String name, String symbol, ByStep<S> numbers, ToDoubleFunction<S> bound, double largestBound) {
  /** Bounds within this factor of the largest are too like it to be worth a ragged column. */
  private static final double ALIKE = 1024;

  /** A number for each step and state. */
  @FunctionalInterface
  public interface ByStep<S> {
    double at(int t, S state);
  }

  /** A text for each step and state. */
  @FunctionalInterface
  public interface Cells<S> {
    String at(int t, S state);
  }

  /** Numbers that are the same at every step, and have one bound. */
  public static <S> Column<S> of(String name, ToDoubleFunction<S> numbers, double bound) {
    return new Column<>(name, name, (t, state) -> numbers.applyAsDouble(state), s -> bound, bound);
  }

  /** A number on its own, without decimals if it is exact. */
  public static String text(double number, double bound) {
    return bound == 0 ? Digits.show(number) : Digits.within(number, bound);
  }

  public double at(int t, S state) {
    return numbers.at(t, state);
  }

  /** The name at the start of a sentence. */
  public String caption() {
    return Labels.capitalized(name);
  }

  /** The largest of some numbers that the bound can tell from 0. */
  public double largest(int[] steps, List<S> states) {
    return Digits.largest(
        IntStream.of(steps)
            .boxed()
            .flatMapToDouble(t -> states.stream().mapToDouble(state -> at(t, state))),
        largestBound);
  }

  /**
   * Prints the given places to one decimal place if their bounds are alike, and else each by its
   * own.
   */
  public Cells<S> cells(int[] steps, List<S> states) {
    if (boundsAreAlike(states)) {
      Digits digits = Digits.of(largest(steps, states), largestBound);
      return (t, state) -> digits.format(at(t, state));
    }
    return (t, state) -> text(at(t, state), bound.applyAsDouble(state));
  }

  /** The same at step 0, rounded for a reader. */
  public Function<S, String> rounded(List<S> states) {
    if (boundsAreAlike(states)) {
      Digits digits = Digits.forReader(largest(new int[] {0}, states), largestBound);
      return state -> digits.format(at(0, state));
    }
    return state -> Digits.rounded(at(0, state), bound.applyAsDouble(state));
  }

  private boolean boundsAreAlike(List<S> states) {
    return largestBound > 0
        && states.stream().allMatch(s -> ALIKE * bound.applyAsDouble(s) >= largestBound);
  }
}
