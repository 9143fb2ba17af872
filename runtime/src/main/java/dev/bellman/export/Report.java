package dev.bellman.export;

import static java.util.stream.Collectors.toList;

import dev.bellman.Evaluation;
import dev.bellman.Grid;
import dev.bellman.Mdp;
import dev.bellman.Policy;
import dev.bellman.PolicyComparison;
import dev.bellman.PolicyResult;
import dev.bellman.analysis.ReturnDistribution;
import dev.bellman.impl.solve.ResultSheet;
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
 * A self-contained HTML page about a result: the parts of the reward, a heat map, the transition
 * graph of a small model, policy comparisons, a sortable table by state, and the error bound by
 * iteration. A large model is summarised, and the page lists what it left out. Immutable: each
 * setting returns a copy.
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
  /** Null for a page that holds only its sections. */
  private final @Nullable PolicyResult<S, A> result;

  private final String title;
  private final @Nullable Grid<S> grid;
  private final List<PolicyComparison<S, A>> comparisons;
  private final List<Consumer<Page>> sections;

  private Report(
      @Nullable PolicyResult<S, A> result,
      String title,
      @Nullable Grid<S> grid,
      List<PolicyComparison<S, A>> comparisons,
      List<Consumer<Page>> sections) {
    super(
        out ->
            out.append(
                result == null
                    ? pageOf(title, sections)
                    : new ReportWriter<>(ResultSheet.of(result))
                        .write(title, grid, comparisons, sections)));
    this.result = result;
    this.title = title;
    this.grid = grid;
    this.comparisons = comparisons;
    this.sections = sections;
  }

  /** Writes the report of a result in one call; see {@link #writeTo}. */
  public static <S, A> Path write(PolicyResult<S, A> result, Path file) throws IOException {
    return of(result).writeTo(file);
  }

  /**
   * The report of values, of a long run or of chances, with its heat map on the model's own {@link
   * Mdp#grid}, if any.
   */
  public static <S, A> Report<S, A> of(PolicyResult<S, A> result) {
    ResultSheet<S, A> sheet = ResultSheet.of(result);
    return new Report<>(
        result, sheet.title(), sheet.model.grid().orElse(null), List.of(), List.of());
  }

  /** The report of a result, under the given heading. */
  public static <S, A> Report<S, A> of(PolicyResult<S, A> result, String heading) {
    return of(result).title(heading);
  }

  /** A page that shows only the distribution of a return. */
  public static Report<?, ?> of(ReturnDistribution distribution) {
    return blank(RiskSection.title(distribution)).risk(distribution);
  }

  /** A page that shows only learning curves; see {@link #learning}. */
  public static Report<?, ?> ofLearning(LearningCurve... curves) {
    return blank(LearningSection.TITLE).learning(curves);
  }

  private static Report<?, ?> blank(String title) {
    return new Report<>(null, title, null, List.of(), List.of());
  }

  private static String pageOf(String title, List<Consumer<Page>> sections) {
    Page page = new Page();
    page.body.element("h1", title);
    sections.forEach(section -> section.accept(page));
    return page.finish(title);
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

  /**
   * Evaluates a policy now, with the default options, and adds it as held against the result.
   *
   * @throws IllegalStateException if the result holds chances, and not values or gains
   */
  public Report<S, A> compare(Policy<S, A> policy) {
    if (!(result instanceof Evaluation<S, A> values)) {
      throw new IllegalStateException(
          "only values and gains can be compared: for a policy's chances, report under(policy)");
    }
    return compare(PolicyComparison.of(values.model().evaluate(policy), values));
  }

  /** Adds a comparison that is already at hand. */
  public Report<S, A> compare(PolicyComparison<S, A> comparison) {
    Objects.requireNonNull(comparison, "comparison");
    return new Report<>(result, title, grid, plus(comparisons, comparison), sections);
  }

  /** Adds a chart of a return's distribution. */
  public Report<S, A> risk(ReturnDistribution distribution) {
    Objects.requireNonNull(distribution, "distribution");
    return with(page -> RiskSection.addTo(page, distribution));
  }

  /**
   * Adds a chart of learning curves on one model, against its optimum.
   *
   * @throws IllegalArgumentException if there is none, or their optima differ
   */
  public Report<S, A> learning(LearningCurve... curves) {
    return with(new LearningSection(curves)::addTo);
  }

  /** The page's source. */
  public String html() {
    return toString();
  }

  private Report<S, A> with(Consumer<Page> section) {
    return new Report<>(result, title, grid, comparisons, plus(sections, section));
  }

  private static <T> List<T> plus(List<T> list, T item) {
    return Stream.concat(list.stream(), Stream.of(item)).collect(toList());
  }
}
