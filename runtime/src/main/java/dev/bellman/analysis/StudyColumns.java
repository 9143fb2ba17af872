package dev.bellman.analysis;

import static java.util.Objects.requireNonNull;

import dev.bellman.Solution;
import dev.bellman.impl.solve.SimilarModels;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Labels;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a study records of each result. */
record StudyColumns<R>(List<Figure<R>> figures, List<Decision<R>> decisions, boolean keepsResults) {
  static final String UNCHANGED = "as in the base case";

  private static final String RESULT = "Result";
  private static final int MAX_NAMED_STATES = 4;

  /** A number, with a bound on its error that is 0 if none is known. */
  record Figure<R>(
      String name, ToDoubleFunction<? super R> read, ToDoubleFunction<? super R> bound) {}

  record Decision<R>(String name, Function<? super R, ? extends @Nullable Object> read) {}

  StudyColumns<R> withFigure(String name, ToDoubleFunction<? super R> read) {
    return with(new Figure<R>(unused(name), requireNonNull(read, "figure"), result -> 0));
  }

  StudyColumns<R> withDecision(String name, Function<? super R, ? extends @Nullable Object> read) {
    List<Decision<R>> more = new ArrayList<>(decisions);
    more.add(new Decision<>(unused(name), requireNonNull(read, "decision")));
    return new StudyColumns<>(figures, more, keepsResults);
  }

  StudyColumns<R> withoutFigures() {
    return new StudyColumns<>(List.of(), decisions, false);
  }

  StudyColumns<R> withoutDecisions() {
    return new StudyColumns<>(figures, List.of(), false);
  }

  StudyColumns<R> keeping() {
    return new StudyColumns<>(figures, decisions, true);
  }

  List<String> figureNames() {
    return figures.stream().map(Figure::name).collect(Collectors.toList());
  }

  List<String> decisionNames() {
    return decisions.stream().map(Decision::name).collect(Collectors.toList());
  }

  /** These columns, followed by those that the base case's kind of result has by itself. */
  StudyColumns<R> withThoseOf(R base) {
    StudyColumns<R> all = this;
    Optional<Headline> headline = Headline.of(base);
    if (headline.isPresent() && !has(headline.get().name())) {
      Function<R, Headline> read = result -> Headline.of(result).orElse(Headline.NONE);
      all =
          with(
              new Figure<R>(
                  headline.get().name(), r -> read.apply(r).number(), r -> read.apply(r).bound()));
    }
    if (base instanceof Solution<?, ?> best && best.model().actions().size() > 1) {
      String name = best.model().horizon().isPresent() ? "Policy at step 0" : "Policy";
      return has(name) ? all : all.withDecision(name, r -> changes((Solution<?, ?>) r, best));
    }
    if (base instanceof Enum<?> || base instanceof Boolean || base instanceof String) {
      return has(RESULT) ? all : all.withDecision(RESULT, result -> result);
    }
    // Only the text, since the result may hold a model.
    boolean nothing = all.figures.isEmpty() && decisions.isEmpty();
    return nothing ? all.withDecision(RESULT, r -> Labels.readable(String.valueOf(r))) : all;
  }

  private StudyColumns<R> with(Figure<R> figure) {
    List<Figure<R>> more = new ArrayList<>(figures);
    more.add(figure);
    return new StudyColumns<>(more, decisions, keepsResults);
  }

  private boolean has(String name) {
    return figureNames().contains(name) || decisionNames().contains(name);
  }

  private String unused(String name) {
    if (requireNonNull(name, "name").trim().isEmpty()) {
      throw new IllegalArgumentException("a figure or a decision needs a name");
    }
    if (has(name)) {
      throw new IllegalArgumentException(
          "the study already has a figure or a decision \"" + name + "\"");
    }
    return name;
  }

  /** How a policy differs from the base case's, such as "SERVICE in state WORN". */
  private static <S, A> String changes(Solution<S, A> solution, Solution<?, ?> base) {
    int[] changed = SimilarModels.changedStates(solution, base, 0).toArray();
    if (changed.length > MAX_NAMED_STATES) {
      return "differs in " + Digits.count(changed.length, "state");
    }
    return changed.length == 0
        ? UNCHANGED
        : actionsIn(solution, IntStream.of(changed).mapToObj(solution.model().states()::get));
  }

  /** The first action in every state that has a choice, if those are few. */
  static <S, A> Optional<String> wholePolicy(Solution<S, A> solution) {
    List<S> choosing =
        solution.model().states().stream()
            .filter(state -> solution.model().actions(0, state).size() > 1)
            .limit(MAX_NAMED_STATES + 1)
            .collect(Collectors.toList());
    return choosing.isEmpty() || choosing.size() > MAX_NAMED_STATES
        ? Optional.empty()
        : Optional.of(actionsIn(solution, choosing.stream()));
  }

  private static <S, A> String actionsIn(Solution<S, A> solution, Stream<S> states) {
    return states
        .map(s -> Labels.readable(solution.action(0, s)) + " in state " + Labels.readable(s))
        .collect(Collectors.joining("; "));
  }
}
