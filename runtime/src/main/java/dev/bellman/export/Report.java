package dev.bellman.export;

import static java.util.stream.Collectors.toList;

import dev.bellman.Evaluation;
import dev.bellman.Grid;
import dev.bellman.LongRunEvaluation;
import dev.bellman.Mdp;
import dev.bellman.Policy;
import dev.bellman.PolicyComparison;
import dev.bellman.analysis.ReturnDistribution;
import dev.bellman.impl.solve.ResultText;
import dev.bellman.impl.text.Labels;
import dev.bellman.learning.LearningCurve;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A self-contained HTML page about a solution or an evaluation: the parts of the reward, a heat
 * map, the transition graph of a small model, policy comparisons, a sortable table of V, Q and
 * advantage, and the error bound by iteration. A large model is summarised, and the page lists what
 * it left out. Immutable: each setting returns a copy.
 *
 * <pre>{@code
 * Report.of(machine.solve())
 *     .title("When to service")
 *     .compare(Policy.of(wear -> Job.RUN))
 *     .writeTo(Path.of("machine.html"));
 * }</pre>
 *
 * <p>Given no comparison, the report of an evaluation solves the model to compare the policy with
 * the optimum, for up to 100,000 states and 20,000,000 transitions over all steps.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class Report<S, A> extends Document {
  private final Evaluation<S, A> result;
  private final String title;
  private final @Nullable Grid<S> grid;
  private final List<PolicyComparison<S, A>> comparisons;
  private final List<Consumer<Page>> sections;

  private Report(
      Evaluation<S, A> result,
      String title,
      @Nullable Grid<S> grid,
      List<PolicyComparison<S, A>> comparisons,
      List<Consumer<Page>> sections) {
    super(out -> out.append(new ReportWriter<>(result).write(title, grid, comparisons, sections)));
    this.result = result;
    this.title = title;
    this.grid = grid;
    this.comparisons = comparisons;
    this.sections = sections;
  }

  /** Writes the report of a result in one call; see {@link #writeTo}. */
  public static <S, A> Path write(Evaluation<S, A> result, Path file) throws IOException {
    return of(result).writeTo(file);
  }

  /** Writes the report of a long-run result in one call. */
  public static <S, A> Path write(LongRunEvaluation<S, A> result, Path file) throws IOException {
    return of(result).writeTo(file);
  }

  /** The report of a result, with its heat map on the model's own {@link Mdp#grid}, if any. */
  public static <S, A> Report<S, A> of(Evaluation<S, A> result) {
    return new Report<>(
        result, ResultText.title(result), result.model().grid().orElse(null), List.of(), List.of());
  }

  /**
   * The report of a long-run result: its average, the parts of the reward, the measures and any
   * limits, the shares of time, and a table by state.
   */
  public static <S, A> Document of(LongRunEvaluation<S, A> result) {
    return of(result, LongRunReport.title(result));
  }

  /** The report of a long-run result, under the given heading. */
  public static Document of(LongRunEvaluation<?, ?> result, String heading) {
    return new Document(
        out -> out.append(new LongRunReport<>(result).write(Labels.visible(heading))));
  }

  /** A page that shows only the distribution of a return. */
  public static Document of(ReturnDistribution distribution) {
    return pageOf(RiskSection.title(distribution), page -> RiskSection.addTo(page, distribution));
  }

  /** A page that shows only learning curves; see {@link #learning}. */
  public static Document ofLearning(LearningCurve... curves) {
    return pageOf(LearningSection.TITLE, new LearningSection(curves)::addTo);
  }

  private static Document pageOf(String title, Consumer<Page> section) {
    Page page = new Page();
    section.accept(page);
    return Document.of(page.finish(title));
  }

  /** This report under another heading. */
  public Report<S, A> title(String heading) {
    return new Report<>(result, Labels.visible(heading), grid, comparisons, sections);
  }

  /** This report with its heat map on the given coordinates. */
  public Report<S, A> grid(Grid<S> coordinates) {
    return new Report<>(
        result, title, Objects.requireNonNull(coordinates, "grid"), comparisons, sections);
  }

  /** Evaluates a policy now, with the default options, and adds it as held against the result. */
  public Report<S, A> compare(Policy<S, A> policy) {
    return compare(PolicyComparison.of(result.model().evaluate(policy), result));
  }

  /** Adds a comparison that is already at hand. */
  public Report<S, A> compare(PolicyComparison<S, A> comparison) {
    Objects.requireNonNull(comparison, "comparison");
    return new Report<>(result, title, grid, plus(comparisons, comparison), sections);
  }

  /** Adds a chart of a return's distribution. */
  public Report<S, A> risk(ReturnDistribution distribution) {
    Objects.requireNonNull(distribution, "distribution");
    return new Report<>(
        result,
        title,
        grid,
        comparisons,
        plus(sections, page -> RiskSection.addTo(page, distribution)));
  }

  /**
   * Adds a chart of learning curves on one model, against its optimum.
   *
   * @throws IllegalArgumentException if there is none, or their optima differ
   */
  public Report<S, A> learning(LearningCurve... curves) {
    return new Report<>(
        result, title, grid, comparisons, plus(sections, new LearningSection(curves)::addTo));
  }

  /** The page's source. */
  public String html() {
    return toString();
  }

  private static <T> List<T> plus(List<T> list, T item) {
    return Stream.concat(list.stream(), Stream.of(item)).collect(toList());
  }
}
