package dev.bellman.analysis;

import dev.bellman.Mdp;
import dev.bellman.Options;
import dev.bellman.Policy;
import dev.bellman.Progress;
import dev.bellman.impl.model.Faults;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.solve.EstimateNote;
import dev.bellman.impl.solve.ReturnMoments;
import dev.bellman.impl.solve.SolverRun;
import dev.bellman.impl.solve.TabularMdp;
import dev.bellman.impl.text.Labels;
import dev.bellman.impl.text.TextTable;
import dev.bellman.internal.risk.MomentBounds;
import dev.bellman.internal.risk.ReturnLaws;
import dev.bellman.internal.risk.RiskFigures;
import dev.bellman.internal.tables.Timing;
import dev.bellman.internal.work.Budget;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The distribution of a policy's discounted return from the start, or of its cost in a model that
 * minimizes. Every figure lies between proved bounds. Immutable and thread-safe.
 */
public final class ReturnDistribution {
  private final String policyName;
  private final boolean minimizes;
  private final RiskFigures figures;
  private final List<String> notes;

  private ReturnDistribution(String policyName, IndexedModel<?, ?> model, RiskFigures figures) {
    this.policyName = policyName;
    minimizes = model.minimizes();
    notes = EstimateNote.of(TabularMdp.of(model)).map(EstimateNote::sentences).orElse(List.of());
    this.figures = figures;
  }

  /** The distribution under the default options. */
  public static <S, A> ReturnDistribution of(Mdp<S, A> mdp, Policy<S, A> policy) {
    return of(mdp, policy, Options.defaults());
  }

  /**
   * The distribution. A tolerance is the most that the bounds on a quantile may lie apart on
   * average. Without one, they are as close as a few seconds' arithmetic allows: see {@link
   * #isWide}.
   *
   * @throws IllegalStateException if the model has no start
   * @throws dev.bellman.InvalidModelException if the policy breaks a rule, or the model is a
   *     long-run one
   * @throws dev.bellman.UndefinedValueException if the return has no finite mean
   * @throws dev.bellman.NotConvergedException if a limit comes before the tolerance is met
   */
  public static <S, A> ReturnDistribution of(Mdp<S, A> mdp, Policy<S, A> policy, Options options) {
    IndexedModel<S, A> model = IndexedModel.of(mdp);
    if (model.criterion().isAverage()) {
      throw Faults.single(
          "definition",
          "a long-run model has no return to give the distribution of: give it a horizon, a"
              + " discount or a discount rate");
    }
    boolean fitsGrid = dependsOnlyOnSteps(model);
    if (!fitsGrid && options.tolerance().isPresent()) {
      throw Faults.single(
          "definition",
          "where the return depends on how long steps take, only its range, mean and variance are"
              + " proved, so no tolerance can be asked for: use MonteCarlo.distribution");
    }
    Function<Budget, RiskFigures> solver =
        budget -> {
          ReturnMoments<S, A> moments = new ReturnMoments<>(model, policy, options, budget);
          MomentBounds known = moments.bounds();
          ReturnLaws laws =
              fitsGrid
                  ? ReturnLaws.of(moments.outcomes, options.tolerance().orElse(0), budget)
                  : ReturnLaws.between(known.least(), known.most());
          return new RiskFigures(laws, known, model.minimizes());
        };
    return new ReturnDistribution(
        policy.name(),
        model,
        new SolverRun(Progress.Stage.EVALUATING, options)
            .bounding("the mean gap between the bounds on a quantile")
            .run(solver));
  }

  /** The chance that the return is at most x. */
  public Enclosure probabilityAtMost(double x) {
    return enclose(figures.probabilityAtMost(x));
  }

  /** The chance that the return is more than x, such as that a cost overruns its budget. */
  public Enclosure probabilityAbove(double x) {
    return enclose(figures.probabilityAbove(x));
  }

  /** The chance that the return is below 0; in a model that minimizes, that the cost is above 0. */
  public Enclosure probabilityOfLoss() {
    return enclose(figures.probabilityOfLoss());
  }

  /** The least x for which the return is at most x with a chance of at least p. */
  public Enclosure quantile(double p) {
    return enclose(figures.quantile(p));
  }

  /**
   * The mean of the worst share p of outcomes: the lowest returns, or the highest costs. So 0.05
   * gives what is also called the expected shortfall at 95%.
   */
  public Enclosure conditionalValueAtRisk(double p) {
    return enclose(figures.tailMean(p));
  }

  /** The expected return. */
  public Enclosure mean() {
    return conditionalValueAtRisk(1);
  }

  /**
   * Whether the bounds are too far apart to show the distribution's shape. They still hold, but
   * {@code MonteCarlo.distribution} then tells more, with a stated confidence in place of a proof.
   */
  public boolean isWide() {
    return figures.areWide();
  }

  /** Whether the returns are costs. */
  public boolean minimizes() {
    return minimizes;
  }

  /** The name of the policy. */
  public String policyName() {
    return policyName;
  }

  /** What a reader must be told: that the model is only estimated from a log. Usually nothing. */
  public List<String> notes() {
    return List.copyOf(notes);
  }

  /** A table of the usual figures. */
  @Override
  public String toString() {
    TextTable table = new TextTable("<>>");
    table.line((minimizes ? "Cost of " : "Return of ") + Labels.readable(policyName));
    table.row("", "at least", "at most");
    figures
        .usualFigures()
        .forEach(
            (name, figure) -> {
              Enclosure ends = enclose(figure.apply(figures));
              table.row(name, ends.lowerText(), ends.upperText());
            });
    if (isWide()) {
      table.line(
          "These bounds are wide. MonteCarlo.distribution estimates the figures more closely.");
    }
    notes.forEach(table::line);
    return table.toString();
  }

  /** Whether the return is a sum of the tables' rewards, whatever time the steps take. */
  private static boolean dependsOnlyOnSteps(IndexedModel<?, ?> model) {
    Timing timing = model.timing();
    return timing == null
        || (!model.criterion().discountRate().isPresent()
            && (!timing.isExponential()
                || IntStream.range(0, model.tables(0).pairs())
                    .allMatch(pair -> timing.rate(pair) == 0)));
  }

  private static Enclosure enclose(RiskFigures.Bounds bounds) {
    return new Enclosure(bounds.lower(), bounds.upper());
  }
}
