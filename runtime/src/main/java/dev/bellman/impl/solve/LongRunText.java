package dev.bellman.impl.solve;

import dev.bellman.LongRun;
import dev.bellman.LongRunSolution;
import dev.bellman.NotConvergedException;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Labels;
import dev.bellman.impl.text.TextTable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A long-run result as a table of states, followed by the averages from the start. */
final class LongRunText<S, A> {
  private final TabularLongRunEvaluation<S, A> result;
  private final LongRun<S, A> model;
  private final int[] shown;
  private final List<List<String>> columns = new ArrayList<>();
  private final List<String> averages = new ArrayList<>();

  private LongRunText(TabularLongRunEvaluation<S, A> result) {
    this.result = result;
    model = result.model();
    shown = ResultText.shownStates(model.states().size());
  }

  static <S, A> String of(TabularLongRunEvaluation<S, A> result) {
    return new LongRunText<>(result).text();
  }

  private String text() {
    String reward = model.minimizes() ? "cost" : "gain";
    String word = result.measureName == null ? reward : Labels.visible(result.measureName);
    Labels<S> names = Labels.among(model.states(), IntStream.of(shown));
    addColumn("state", names::at);
    if (!result.isConstant) {
      addColumn(word, result::gain, result.errorBound());
    }
    addAverage("Long-run " + word, result);
    // These take further solves, which printing a large result should not wait for.
    if (shown.length == model.states().size()) {
      addDetails();
    }
    String alignment = "<>>>".substring(0, columns.size()) + "<";
    if (!ResultText.isChain(new TabularMdp<>(result.mdp))) {
      Labels<A> actions = Labels.of(model.actions());
      addColumn("action", s -> action(actions, model.states().get(s)));
    }
    TextTable table = new TextTable(alignment).line(heading(word)).row(row(0));
    for (int i = 0; i < shown.length; i++) {
      table.row(row(i + 1));
      ResultText.markGap(table, shown[i], model.states().size());
    }
    averages.forEach(table::line);
    return table.toString();
  }

  private void addDetails() {
    try {
      if (result.behaviour.hasShares()) {
        addColumn("share", result::share, result.shareErrorBound());
      }
      for (List<String> names : List.of(model.parts(), model.measures())) {
        for (String name : result.measureName == null ? names : List.<String>of()) {
          addAverage(
              "  " + Labels.visible(name), (TabularLongRunEvaluation<S, A>) result.measure(name));
        }
      }
      addColumn("bias", result::bias, result.biasErrorBound());
    } catch (NotConvergedException unproved) {
      // Printing must not fail. The figure is left out, and asking for it says why.
    }
  }

  private String action(Labels<A> actions, S state) {
    return model.isTerminal(state) ? "(terminal)" : actions.mix(result.policy().chances(state));
  }

  private String heading(String word) {
    return (result instanceof LongRunSolution<?, ?>
            ? "Optimal long-run " + word
            : "Long-run " + word + " of " + Labels.visible(result.policy().name()))
        + (result.mdp.timing() == null ? " per step" : " per unit of time")
        + ", error bound "
        + Digits.bound(result.errorBound());
  }

  private void addAverage(String title, TabularLongRunEvaluation<S, A> average) {
    if (average.hasGain()) {
      averages.add(title + " " + Digits.within(average.gain(), average.errorBound()));
    }
  }

  private void addColumn(String title, ToDoubleFunction<S> figure, double bound) {
    IntToDoubleFunction at = s -> figure.applyAsDouble(model.states().get(s));
    Digits digits = Digits.of(IntStream.of(shown).mapToDouble(at), bound);
    addColumn(title, s -> digits.format(at.applyAsDouble(s)));
  }

  private void addColumn(String title, IntFunction<String> cell) {
    List<String> column = new ArrayList<>(List.of(title));
    IntStream.of(shown).mapToObj(cell).forEach(column::add);
    columns.add(column);
  }

  private List<String> row(int line) {
    return columns.stream().map(column -> column.get(line)).collect(Collectors.toList());
  }
}
