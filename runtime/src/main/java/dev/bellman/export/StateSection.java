package dev.bellman.export;

import static java.util.stream.Collectors.toList;

import dev.bellman.ConstrainedOptimum;
import dev.bellman.Evaluation;
import dev.bellman.LongRunEvaluation;
import dev.bellman.Solution;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.Start;
import dev.bellman.impl.solve.ResultSheet;
import dev.bellman.impl.text.Column;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Labels;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The report's table of the states that matter most. */
final class StateSection<S, A> {
  private static final int MAX_ROWS = 200;

  /** A model of up to this many states is listed whole, so that any can be looked up. */
  private static final int MAX_WHOLE = 1_000;

  private static final int MAX_STEPS = 3;
  private static final int MAX_UNFILTERED = 12;

  private final ResultSheet<S, A> sheet;
  private final TimeSpent<S, A> time;
  private final Wording<S, A> words;
  private final List<S> states;

  private record Alternative<A>(A action, double loss, double bound) {}

  StateSection(ResultSheet<S, A> sheet, TimeSpent<S, A> time) {
    this.sheet = sheet;
    this.time = time;
    words = new Wording<>(sheet);
    states = sheet.model.states();
  }

  /**
   * The numbers of at most so many states: those where most time is spent or, if that is not known,
   * the likeliest first states and those with the highest and the lowest values.
   */
  int[] mostImportant(int most) {
    if (time.isKnown()) {
      return IntStream.of(Sampling.greatest(states.size(), time::share, most))
          .filter(s -> states.size() <= most || time.share(s) > 0)
          .toArray();
    }
    if (states.size() <= most) {
      return IntStream.range(0, states.size()).toArray();
    }
    Start start = IndexedModel.of(sheet.model).start();
    int[] first = Sampling.greatest(start.size(), start::probability, most / 10);
    Column<S> drawn = sheet.drawn();
    double[] values = states.stream().mapToDouble(state -> drawn.at(0, state)).toArray();
    int each = (most - first.length) / 2;
    return Stream.of(
            IntStream.of(first).map(start::state).toArray(),
            Sampling.greatest(values.length, s -> values[s], each),
            Sampling.greatest(values.length, s -> -values[s], each))
        .flatMapToInt(IntStream::of)
        .distinct()
        .toArray();
  }

  void addTo(Page page) {
    int[] shown = mostImportant(states.size() <= MAX_WHOLE ? MAX_WHOLE : MAX_ROWS);
    boolean whole = shown.length == states.size();
    Labels<S> names = Labels.among(states, IntStream.of(shown));
    Table<Integer> table = new Table<>(IntStream.of(shown).boxed().collect(toList()));
    table.text("state", names::at);
    table.shares(time, time::share, s -> 1);
    if (!sheet.isChain()) {
      for (int t : Sampling.evenly(sheet.horizon().orElse(1), MAX_STEPS)) {
        String when = sheet.horizon().isPresent() ? " at " + words.step(t) : "";
        table.text(((t == 0 ? "action" : "") + when).trim(), s -> words.choice(t, states.get(s)));
      }
    }
    List<Column<S>> columns = new ArrayList<>(sheet.columns());
    sheet.furtherColumns(why -> {}).stream().filter(Wording::isBias).forEach(columns::add);
    List<S> listed = IntStream.of(shown).mapToObj(states::get).collect(toList());
    for (Column<S> column : columns) {
      Function<S, String> cell = column.rounded(listed);
      table.numbers(words.name(column), s -> cell.apply(states.get(s)));
    }
    String alternatives = addAlternatives(table, shown, columns.stream().anyMatch(Wording::isBias));
    page.openSection(
        whole ? "The states" : "The states that matter most",
        Wording.sentences(whole ? "" : choiceOf(shown), words.valueMeaning(), alternatives));
    if (shown.length > MAX_UNFILTERED) {
      String hint = sheet.isChain() ? "Filter by state" : "Filter by state or action";
      page.body.open("input", "type", "search", "placeholder", hint, "aria-label", hint);
    }
    table.addTo(page);
    page.closeSection();
    if (!whole) {
      page.leaveOut(
          Digits.count(states.size() - shown.length, "state")
              + " are not listed. Csv.values(result) and Csv.policy(result) write them all.");
    }
  }

  private String choiceOf(int[] shown) {
    String count = Digits.count(shown.length) + " of " + Digits.count(states.size(), "state");
    if (time.isKnown()) {
      double share = IntStream.of(shown).mapToDouble(time::share).sum();
      return "These " + count + " take " + time.percent(share, shown.length) + " of the time.";
    }
    return "These are " + count + ": any start, and those with the highest and lowest figures.";
  }

  /** Adds the best action that the policy doesn't take, and returns what those columns mean. */
  private String addAlternatives(Table<Integer> table, int[] shown, boolean hasBias) {
    // Within limits, an action that gains may break one.
    if (!(sheet.result instanceof Evaluation<S, A> result)
        || sheet.model.actions().size() < 2
        || result instanceof ConstrainedOptimum
        || !sheet.isWholeReward()
        || (result instanceof LongRunEvaluation<S, A> && !hasBias)) {
      return "";
    }
    Map<Integer, Alternative<A>> others = new HashMap<>();
    for (int s : shown) {
      bestOther(result, states.get(s)).ifPresent(other -> others.put(s, other));
    }
    double[] sizes =
        others.values().stream()
            .filter(other -> Math.abs(other.loss) > other.bound && Double.isFinite(other.loss))
            .mapToDouble(other -> Math.abs(other.loss))
            .sorted()
            .toArray();
    // By the median, since one ruinous action would round all the others to 0.
    double usual = sizes.length == 0 ? 0 : sizes[sizes.length / 2];
    Function<Integer, Optional<Alternative<A>>> other = s -> Optional.ofNullable(others.get(s));
    table.text("next best", s -> other.apply(s).map(o -> words.action(o.action)).orElse(""));
    table.numbers(
        "worse by",
        s -> other.apply(s).map(o -> Digits.forReader(usual, o.bound).format(o.loss)).orElse(""));
    return "“Worse by” is what it costs to take the next best action once"
        + (sheet.horizon().isPresent() ? " at " + words.step(0) : "")
        + (IndexedModel.of(sheet.model).timing() != null && result instanceof LongRunEvaluation
            ? ", " + words.perTime() + " that it lasts"
            : "")
        + (result instanceof Solution<S, A> ? "." : ". Below 0, that action is the better one.");
  }

  private Optional<Alternative<A>> bestOther(Evaluation<S, A> result, S state) {
    Map<A, Double> taken = sheet.chances(0, state);
    double sign = sheet.model.minimizes() ? 1 : -1;
    return sheet.model.actions(0, state).stream()
        .filter(action -> !taken.containsKey(action))
        .map(
            a ->
                new Alternative<>(
                    a, sign * result.advantage(0, state, a), 2 * result.qErrorBound(0, state, a)))
        .min(Comparator.comparingDouble(Alternative::loss));
  }
}
