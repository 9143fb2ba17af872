package dev.bellman.export;

import static java.util.stream.Collectors.toList;

import dev.bellman.Analysis;
import dev.bellman.Evaluation;
import dev.bellman.Grid;
import dev.bellman.Policy;
import dev.bellman.PolicyComparison;
import dev.bellman.PolicyResult;
import dev.bellman.analysis.PolicyTree;
import dev.bellman.analysis.ReturnDistribution;
import dev.bellman.impl.solve.ResultSheet;
import dev.bellman.impl.text.Exhibit;
import dev.bellman.impl.text.Labels;
import dev.bellman.learning.LearningCurve;
import dev.bellman.pomdp.BeliefSolution;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A self-contained HTML page about a result. It opens with the answer and a short rule, and goes on
 * to the parts of the reward, comparisons, the policy by feature, a heat map, the states that
 * matter most, and the proved bounds. A large model is summarised, and the page lists what it left
 * out. Immutable: each setting returns a copy.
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
  private final @Nullable ResultSheet<S, A> sheet;

  private final String title;
  private final @Nullable Coordinates places;
  private final List<PolicyComparison<S, A>> comparisons;
  private final List<Consumer<Page>> sections;

  private Report(
      @Nullable ResultSheet<S, A> sheet,
      String title,
      @Nullable Coordinates places,
      List<PolicyComparison<S, A>> comparisons,
      List<Consumer<Page>> sections) {
    super(
        out ->
            out.append(
                sheet == null
                    ? pageOf(title, sections)
                    : new ReportWriter<>(sheet, title).write(places, comparisons, sections)));
    this.sheet = sheet;
    this.title = title;
    this.places = places;
    this.comparisons = comparisons;
    this.sections = sections;
  }

  /** Writes the report of a result in one call; see {@link #writeTo}. */
  public static <S, A> Path write(PolicyResult<S, A> result, Path file) throws IOException {
    return of(result).writeTo(file);
  }

  /** The report of values, of a long run or of chances. */
  public static <S, A> Report<S, A> of(PolicyResult<S, A> result) {
    return of(ResultSheet.of(result));
  }

  /**
   * The report of a POMDP's solution: its bounds and how their gap closed, and for each hidden
   * state the bounds and the action of an agent that is certain of it.
   */
  public static <S, A> Report<S, A> of(BeliefSolution<S, A> solution) {
    return of(ResultSheet.<S, A>brought(solution));
  }

  private static <S, A> Report<S, A> of(ResultSheet<S, A> sheet) {
    return new Report<>(sheet, sheet.title(), null, List.of(), List.of());
  }

  /** The report of a result, under the given heading. */
  public static <S, A> Report<S, A> of(PolicyResult<S, A> result, String heading) {
    return of(result).title(heading);
  }

  /** A page that shows only the distribution of a return. */
  public static Report<?, ?> of(ReturnDistribution distribution) {
    return blank(RiskSection.title(distribution)).risk(distribution);
  }

  /** A page that shows only an analysis, such as a frontier or a sweep. */
  public static Report<?, ?> of(Analysis analysis) {
    return blank(Exhibit.of(analysis).title()).add(analysis);
  }

  /** A page that shows only learning curves; see {@link #learning}. */
  public static Report<?, ?> ofLearning(LearningCurve... curves) {
    return blank(LearningSection.TITLE).learning(curves);
  }

  private static Report<?, ?> blank(String title) {
    return new Report<>(null, title, null, List.of(), List.of());
  }

  private static String pageOf(String title, List<Consumer<Page>> sections) {
    Page page = new Page(title);
    sections.forEach(section -> section.accept(page));
    return page.finish();
  }

  /** This report under another heading. */
  public Report<S, A> title(String heading) {
    return new Report<>(sheet, Labels.visible(heading), places, comparisons, sections);
  }

  /**
   * This report with its heat map on two of the model's features.
   *
   * @throws IllegalArgumentException if the model has no such feature
   * @throws IllegalStateException if the page shows no result
   */
  public Report<S, A> map(String rows, String columns) {
    if (sheet == null) {
      throw new IllegalStateException("only the report of a result has a map");
    }
    return mapped(Coordinates.named(sheet.model, rows, columns));
  }

  /** This report with its heat map on two coordinates that the model need not declare. */
  public Report<S, A> grid(Grid<S> coordinates) {
    Objects.requireNonNull(coordinates, "grid");
    return sheet == null ? this : mapped(Coordinates.of(sheet.model, coordinates));
  }

  private Report<S, A> mapped(Coordinates newPlaces) {
    return new Report<>(sheet, title, newPlaces, comparisons, sections);
  }

  /**
   * Evaluates a policy now, with the default options, and adds it as held against the result.
   *
   * @throws IllegalStateException unless the result holds values or gains
   */
  public Report<S, A> compare(Policy<S, A> policy) {
    if (sheet == null || !(sheet.result instanceof Evaluation<S, A> values)) {
      throw new IllegalStateException(
          "only values and gains of a model whose state is seen can be compared: for a policy's"
              + " chances, report under(policy)");
    }
    return compare(PolicyComparison.of(values.model().evaluate(policy), values));
  }

  /** Adds a comparison that is already at hand. */
  public Report<S, A> compare(PolicyComparison<S, A> comparison) {
    Objects.requireNonNull(comparison, "comparison");
    return new Report<>(sheet, title, places, plus(comparisons, comparison), sections);
  }

  /**
   * Adds an analysis, with its chart and its table. A {@link PolicyTree} goes to the top, in place
   * of the rule that the report would fit.
   */
  public Report<S, A> add(Analysis analysis) {
    Exhibit exhibit = Exhibit.of(analysis);
    return with(
        analysis instanceof PolicyTree<?, ?>
            ? new RuleSection(exhibit)
            : page -> ExhibitSection.addTo(page, exhibit));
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
    return new Report<>(sheet, title, places, comparisons, plus(sections, section));
  }

  private static <T> List<T> plus(List<T> list, T item) {
    return Stream.concat(list.stream(), Stream.of(item)).collect(toList());
  }
}
