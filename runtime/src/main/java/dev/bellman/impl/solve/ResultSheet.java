package dev.bellman.impl.solve;

import dev.bellman.ConstrainedOptimum;
import dev.bellman.Evaluation;
import dev.bellman.LongRunEvaluation;
import dev.bellman.Mdp;
import dev.bellman.NoAction;
import dev.bellman.PolicyResult;
import dev.bellman.Progress;
import dev.bellman.Solution;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.text.Column;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Labels;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What there is to show of a result: its words, its columns by state and its headline figures. Each
 * kind of result has a subclass, from which text, HTML, maps and CSV are all rendered.
 */
public abstract class ResultSheet<S, A> {
  public final PolicyResult<S, A> result;
  public final Mdp<S, A> model;
  private @Nullable EstimateNote estimate;

  /** A result or a solution that is no {@link Evaluation}, and so brings its own sheet. */
  public interface Source<S, A> {
    ResultSheet<S, A> sheet();
  }

  protected ResultSheet(PolicyResult<S, A> result, Mdp<S, A> model) {
    this.result = result;
    this.model = model;
  }

  public static <S, A> ResultSheet<S, A> of(PolicyResult<S, A> result) {
    if (result instanceof TabularLongRunEvaluation<S, A> gains) {
      return new GainSheet<>(gains);
    }
    return result instanceof Evaluation<S, A> values ? new ValueSheet<>(values) : brought(result);
  }

  /** The sheet of a {@link Source}. */
  @SuppressWarnings("unchecked") // A result is the source of its own sheet.
  public static <S, A> ResultSheet<S, A> brought(Object result) {
    if (result instanceof Source<?, ?> source) {
      return (ResultSheet<S, A>) source.sheet();
    }
    throw new IllegalArgumentException("a result must come from one of Bellman's own calls");
  }

  /** What the numbers are, such as "Optimal values". */
  public abstract String title();

  /** The title with all that the numbers depend on, and their bound. */
  public abstract String heading();

  /** The result's own numbers. */
  public abstract Column<S> main();

  /** What the number from the start is called, such as "Expected return". */
  public abstract String startName();

  /** The columns of a table that needs no further solve. */
  public List<Column<S>> columns() {
    return List.of(main());
  }

  /** The columns that each take a further solve. Of one that can't be had, says which and why. */
  public List<Column<S>> furtherColumns(Consumer<String> leftOut) {
    return List.of();
  }

  /** The numbers that best tell the states apart, for a map or a graph. */
  public Column<S> drawn() {
    return main();
  }

  /** The shares of time, if the result has them. */
  public Optional<Column<S>> shares() {
    return Optional.empty();
  }

  /** Whether the number from the start can be told. */
  public boolean hasStart() {
    return IndexedModel.of(model).start().size() > 0;
  }

  /** A proved bound on the error of the number from the start. */
  public double startBound() {
    return result instanceof TabularEvaluation<S, A> tabular
        ? tabular.certificate.errorBound(tabular.mdp.start())
        : result.errorBound();
  }

  /** The headline figures that follow the number from the start, by name. */
  public Map<String, String> figures() {
    Map<String, String> figures = new LinkedHashMap<>();
    estimate().ifPresent(note -> figures.putAll(note.figures()));
    figures.put(boundName("Proved error bound"), Digits.bound(result.errorBound()));
    String where = estimate().isPresent() ? "On that model, " : "";
    if (result instanceof ConstrainedOptimum optimum) {
      figures.put(
          Labels.capitalized(where + "short of the best within limits by at most"),
          Digits.bound(optimum.policyLossBound()));
    } else if (result instanceof Solution<S, A> solution && !isChain()) {
      figures.put(
          Labels.capitalized(where + "policy loses at most"),
          Digits.bound(solution.policyLossBound()));
    }
    substitution().ifPresent(which -> figures.put("Solved by", which));
    return figures;
  }

  /** What the result says of the log that its model was estimated from, if it was. */
  public final Optional<EstimateNote> estimate() {
    if (estimate == null) {
      estimate =
          (isOfReturn() ? EstimateNote.of(model, result.policy()) : EstimateNote.of(model))
              .orElse(null);
    }
    return Optional.ofNullable(estimate);
  }

  /** Whether the numbers are a policy's expected total, which a log can give a range for. */
  protected boolean isOfReturn() {
    return isWholeReward();
  }

  /** The usual name of the bound, unless the model is only an estimate. */
  protected final String boundName(String usual) {
    return EstimateNote.concerns(model) ? EstimateNote.BOUND_NAME : usual;
  }

  /** The bound as the iterations went by; empty if the result keeps none. */
  public List<Progress> history() {
    return result instanceof Evaluation<S, A> values ? values.history() : List.of();
  }

  /** What is proved at the end of the {@link #history}, as the end of a sentence. */
  public String claim() {
    return ("no " + (result instanceof LongRunEvaluation<S, A> ? "long-run average" : "value"))
        + (" is further than " + Digits.bound(result.errorBound()) + " from ")
        + (EstimateNote.concerns(model) ? "that of the estimated model." : "the truth.");
  }

  /** The number of steps, if the numbers differ between them. */
  public OptionalInt horizon() {
    return OptionalInt.empty();
  }

  /** The model, cut off where the policy's steps end if it looks at them. */
  public Mdp<S, A> modelOfPolicy() {
    return model;
  }

  /** Whose result it is, such as "the best policy". */
  public String subject() {
    if (isChain()) {
      return "the process";
    }
    if (result instanceof ConstrainedOptimum optimum) {
      return "the best policy within the limit" + (optimum.limits().size() == 1 ? "" : "s");
    }
    return result instanceof Evaluation<S, A> && !(result instanceof Solution<S, A>)
        ? "the policy “" + Labels.readable(result.policy().name()) + "”"
        : "the best policy";
  }

  /** When the numbers hold, to open a sentence, such as "in the worst case, "; often nothing. */
  public String proviso() {
    return "";
  }

  /** What a reader must know of the numbers and actions by state, as sentences; often nothing. */
  public String statesMeaning() {
    return "";
  }

  /** Why nothing is chosen in a state, such as "terminal"; empty if something is. */
  public Optional<String> ending(S state) {
    return model.isTerminal(state) ? Optional.of("terminal") : Optional.empty();
  }

  /** The {@link #ending}s that there can be, for a key. */
  public String endings() {
    return "terminal";
  }

  /** The policy's chances in a state; none where nothing is chosen. */
  public final Map<A, Double> chances(int t, S state) {
    return ending(state).isPresent() ? Map.of() : result.policy().chances(t, state);
  }

  /** What the policy does in a state, or why it does nothing. */
  public final String choice(Labels<A> actions, int t, S state) {
    return ending(state)
        .map(why -> "(" + why + ")")
        .orElseGet(() -> isChain() ? "" : actions.mix(chances(t, state)));
  }

  /** The number from the start, with the digits that its bound supports. */
  public final String start() {
    return Column.text(result.fromStart(), startBound());
  }

  /** The parts of the reward that are worth showing: none, unless there are several. */
  public final List<String> parts() {
    return isWholeReward() && model.parts().size() > 1 ? model.parts() : List.of();
  }

  public final List<String> measures() {
    return isWholeReward() ? model.measures() : List.of();
  }

  /** Evaluates the first few parts and measures together, since all are about to be shown. */
  public final void measureFirst(int most) {
    if (result instanceof TabularEvaluation<S, A> tabular) {
      tabular.measureTogether(
          Stream.concat(parts().stream().limit(most), measures().stream().limit(most))
              .collect(Collectors.toList()));
    }
  }

  /** The sheet of a part or a measure under the same policy. */
  public final ResultSheet<S, A> measure(String name) {
    return of(((Evaluation<S, A>) result).measure(name));
  }

  /** Whether nothing is chosen in the model, so that its one action need not be shown. */
  public final boolean isChain() {
    return model.actions().equals(List.of(NoAction.STEP));
  }

  /** Whether the numbers are costs, so that lower is better. */
  public boolean showsCosts() {
    return result instanceof Evaluation<S, A> && model.minimizes();
  }

  /** The algorithm that ran and why, if another was asked for. */
  final Optional<String> substitution() {
    return result instanceof TabularSolution<S, A> solution
        ? solution.substitution()
        : Optional.empty();
  }

  /** The name of the part or measure that the numbers are of, if they are of one. */
  final Optional<String> measureName() {
    return result instanceof TabularEvaluation<S, A> tabular
        ? Optional.ofNullable(tabular.measureName).map(Labels::readable)
        : Optional.empty();
  }

  /** Whether the numbers are those of the reward itself. */
  public final boolean isWholeReward() {
    return result instanceof Evaluation<S, A> && !measureName().isPresent();
  }
}
