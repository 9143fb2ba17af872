package dev.bellman.export;

import static java.util.stream.Collectors.toList;

import dev.bellman.Evaluation;
import dev.bellman.Mdp;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.solve.ResultSheet;
import dev.bellman.impl.text.Column;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Labels;
import dev.bellman.internal.tables.Tables;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The report's table: a row for each state or, where there is Q, for each action. It is whole if it
 * is short, and otherwise a sample.
 */
final class ValueTable<S, A> {
  private static final int MAX_ROWS = 2_500;
  private static final int MAX_ACTIONS = 5;
  private static final int MAX_STEPS = 5;

  private final ResultSheet<S, A> sheet;
  private final Mdp<S, A> model;
  private final Page page;

  /** Null if a row stands for a state. */
  private final @Nullable Evaluation<S, A> withQ;

  private final List<Column<S>> columns;
  private final List<Column.Cells<S>> cells = new ArrayList<>();
  private final int[] steps;
  private final int[] states;
  private final int actionsEach;
  private final Labels<S> stateNames;
  private final Labels<A> actionNames;
  private final double largest;
  private boolean actionsLeftOut;

  private ValueTable(ResultSheet<S, A> sheet, Page page) {
    this.sheet = sheet;
    this.page = page;
    model = sheet.model;
    boolean hasQ = !sheet.isChain() && sheet.qMeaning().isPresent();
    withQ = hasQ ? (Evaluation<S, A>) sheet.result : null;
    columns = new ArrayList<>(sheet.columns());
    columns.addAll(sheet.furtherColumns(page::leaveOut));
    int horizon = sheet.horizon().orElse(1);
    boolean whole = fits(horizon);
    steps = Sampling.evenly(horizon, whole ? horizon : MAX_STEPS);
    actionsEach =
        whole ? Integer.MAX_VALUE : hasQ ? Math.min(model.actions().size(), MAX_ACTIONS) : 1;
    int most = whole ? Integer.MAX_VALUE : MAX_ROWS / steps.length / actionsEach;
    states = Sampling.states(sheet, sheet.drawn(), most);
    stateNames = Labels.among(model.states(), IntStream.of(states));
    actionNames = Labels.of(model.actions());
    List<S> shown = IntStream.of(states).mapToObj(model.states()::get).collect(toList());
    columns.forEach(column -> cells.add(column.cells(steps, shown)));
    largest = sheet.main().largest(steps, shown);
  }

  static <S, A> void addTo(Page page, ResultSheet<S, A> sheet) {
    new ValueTable<>(sheet, page).write();
  }

  private boolean fits(int horizon) {
    IndexedModel<S, A> indexed = IndexedModel.of(model);
    long rows = 0;
    for (int t = 0; t < horizon && rows <= MAX_ROWS; t++) {
      Tables tables = indexed.tables(t);
      rows += withQ == null ? tables.states : tables.pairs() + tables.measures.terminals();
    }
    return rows <= MAX_ROWS;
  }

  private void write() {
    boolean ofValues = sheet.main().symbol().equals("V");
    page.openSection(
        !ofValues ? "By state" : withQ == null ? "Values" : "V, Q and advantage",
        (withQ == null ? "" : sheet.qMeaning().get() + " Shaded rows are the policy's actions. ")
            + "Click a heading to sort.");
    String hint = sheet.isChain() ? "Filter by state" : "Filter by state or action";
    page.body.open("input", "type", "search", "placeholder", hint, "aria-label", hint);
    List<String> symbols = columns.stream().map(Column::symbol).collect(toList());
    page.openTable(
        row("step", "state", "action", symbols, "Q", "advantage", "chance"), alignment());
    for (int t : steps) {
      for (int s : states) {
        writeState(t, s);
      }
    }
    page.closeTable();
    String omitted = omitted();
    if (!omitted.isEmpty()) {
      page.body.element("p", omitted, "class", "key");
      page.leaveOut(
          omitted
              + (withQ == null ? " Csv.values" : " Csv.qValues")
              + "(result) writes every row.");
    }
    page.closeSection();
  }

  private void writeState(int t, int s) {
    S state = model.states().get(s);
    String step = Integer.toString(t);
    String name = stateNames.at(s);
    List<String> numbers = cells.stream().map(column -> column.at(t, state)).collect(toList());
    if (withQ == null || model.isTerminal(state)) {
      String choice = sheet.choice(actionNames, t, state);
      page.row(row(step, name, choice, numbers, "", "", ""), alignment(), false);
      return;
    }
    Map<A, Double> chances = sheet.chances(t, state);
    for (A action : pickActions(withQ, t, state, chances)) {
      double advantage = withQ.advantage(t, state, action);
      double q = withQ.q(t, state, action);
      double qBound = withQ.qErrorBound(t, state, action);
      boolean taken = chances.containsKey(action);
      List<String> row =
          row(
              step,
              name,
              actionNames.name(action),
              numbers,
              likeValues(q, qBound),
              likeValues(advantage, 2 * qBound),
              taken ? Digits.chance(chances.getOrDefault(action, 0.0)) : "");
      page.row(row, alignment(), taken);
    }
  }

  /** A number to the decimal place of the values, unless it dwarfs them or its bound forbids. */
  private String likeValues(double number, double bound) {
    return Math.abs(number) <= 1000 * largest
        ? Digits.of(largest, bound).format(number)
        : Digits.within(number, bound);
  }

  /** All of a state's actions, or the policy's likeliest and then the best of the rest. */
  private List<A> pickActions(Evaluation<S, A> result, int t, S state, Map<A, Double> chances) {
    List<A> available = model.actions(t, state);
    if (available.size() <= actionsEach) {
      return available;
    }
    actionsLeftOut = true;
    record Candidate<T>(T action, double chance, double merit) {}
    double sign = model.minimizes() ? -1 : 1;
    return available.stream()
        .map(a -> new Candidate<>(a, chances.getOrDefault(a, 0.0), sign * result.q(t, state, a)))
        .sorted(
            Comparator.<Candidate<A>>comparingDouble(candidate -> -candidate.chance)
                .thenComparingDouble(candidate -> -candidate.merit))
        .limit(actionsEach)
        .map(Candidate::action)
        .collect(toList());
  }

  private String omitted() {
    int horizon = sheet.horizon().orElse(1);
    List<String> parts =
        Stream.of(
                states.length < model.states().size()
                    ? String.format(
                        "%s of %s (%s)",
                        Digits.count(states.length),
                        Digits.count(model.states().size(), "state"),
                        Sampling.rule(sheet))
                    : "",
                steps.length < horizon ? steps.length + " of " + Digits.count(horizon, "step") : "",
                actionsLeftOut
                    ? actionsEach + " actions a state (the policy's, then the best)"
                    : "")
            .filter(part -> !part.isEmpty())
            .collect(toList());
    return parts.isEmpty() ? "" : "The table shows " + String.join(", and ", parts) + ".";
  }

  private String alignment() {
    List<String> numbers = Collections.nCopies(columns.size(), ">");
    return String.join("", row(">", "<", "<", numbers, ">", ">", ">"));
  }

  /**
   * The cells that apply: the step only with a horizon, and the action only where one is chosen.
   */
  private List<String> row(
      String step, String state, String action, List<String> numbers, String... ofAction) {
    List<String> row = new ArrayList<>();
    sheet.horizon().ifPresent(count -> row.add(step));
    row.add(state);
    if (!sheet.isChain()) {
      row.add(action);
    }
    row.addAll(numbers);
    if (withQ != null) {
      Collections.addAll(row, ofAction);
    }
    return row;
  }
}
