package dev.bellman.analysis;

import static java.util.Objects.requireNonNull;

import dev.bellman.Analysis;
import dev.bellman.CheckReturnValue;
import dev.bellman.InfeasibleLimitsException;
import dev.bellman.Mdp;
import dev.bellman.Options;
import dev.bellman.Policy;
import dev.bellman.UndefinedValueException;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.solve.FrontierRun;
import java.util.List;

/**
 * The trade-off between a model's objective and one measure or part, from the start. Both count as
 * the model's rewards do: as expected totals or, in the long run, as averages. The curve is made of
 * straight lines between its {@link #corners}. Immutable, thread-safe, and not for implementing.
 *
 * <pre>{@code
 * Frontier<Stock, Integer> curve = Frontier.of(shop).lowering("lost");
 * Enclosure cost = curve.at(0.1);
 * }</pre>
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public interface Frontier<S, A> extends Analysis {
  /** Starts the question. The model may be a {@code LongRun}. */
  static <S, A> Question<S, A> of(Mdp<S, A> model) {
    return new Question<>(IndexedModel.of(model), -1, Options.defaults());
  }

  /** By rising price: from the model's own optimum to the best that the measure can be. */
  List<Corner<S, A>> corners();

  /**
   * The best objective of any play that holds the measure to a limit: at most that for {@code
   * lowering}, and at least that for {@code raising}. At the far end, the limit is met to rounding.
   *
   * @throws InfeasibleLimitsException if no policy is within the limit
   */
  Enclosure at(double limit);

  /** Whether the corners are all that there are, and not a selection to within the tolerance. */
  boolean isExact();

  /**
   * The proved bound for the whole curve: no play beats it both by more than this in the objective
   * and by more than {@link #measureErrorBound} in the measure.
   */
  double errorBound();

  /** The other half of {@link #errorBound}, which covers a curve that ends ever more steeply. */
  double measureErrorBound();

  /**
   * A policy that needs no chance, and what it comes to. A price is what the objective is charged
   * for each unit of a measure that is lowered, or credited for one that is raised.
   *
   * @param measure the policy's measure from the start
   * @param objective its expected return or gain, without any price
   * @param minPrice from this price on it is the best corner; 0 for the first
   * @param maxPrice the next corner's {@code minPrice}; infinite for the last
   * @param measureErrorBound a proved bound on the error of {@code measure}
   * @param errorBound a proved bound on the error of {@code objective}
   */
  record Corner<S, A>(
      double measure,
      double objective,
      Policy<S, A> policy,
      double minPrice,
      double maxPrice,
      double measureErrorBound,
      double errorBound) {}

  /** A model whose frontier is yet to be found. Immutable. */
  final class Question<S, A> {
    private final IndexedModel<S, A> model;
    private final double tolerance;
    private final Options options;

    private Question(IndexedModel<S, A> model, double tolerance, Options options) {
      this.model = model;
      this.tolerance = tolerance;
      this.options = options;
    }

    /**
     * Stops once the curve is known to within this share of the objective, and within four times
     * this share of the objective's span. 0 asks for every corner. The default gives every corner
     * unless there are very many, and is otherwise 0.001.
     */
    @CheckReturnValue
    public Question<S, A> tolerance(double share) {
      if (!(share >= 0 && share < 1)) {
        throw new IllegalArgumentException(
            "the tolerance is a share, at least 0 and below 1, such as 0.001, but is " + share);
      }
      return new Question<>(model, share, options);
    }

    /**
     * Sets the threads, timeout and progress. An iteration is one solve. A tolerance here is in the
     * objective's own unit, and must be met as well.
     */
    @CheckReturnValue
    public Question<S, A> options(Options newOptions) {
      return new Question<>(model, tolerance, requireNonNull(newOptions));
    }

    /**
     * What it takes to bring a measure or part down.
     *
     * @throws IllegalArgumentException if the model has none of that name
     * @throws IllegalStateException if it needs a start and has none
     * @throws UndefinedValueException if, without a discount, a total has no best value
     */
    public Frontier<S, A> lowering(String measure) {
      return find(measure, true);
    }

    /** The same, to bring it up. */
    public Frontier<S, A> raising(String measure) {
      return find(measure, false);
    }

    private Frontier<S, A> find(String measure, boolean lowering) {
      return new FoundFrontier<>(
          model, measure, lowering, FrontierRun.of(model, measure, lowering, tolerance, options));
    }
  }
}
