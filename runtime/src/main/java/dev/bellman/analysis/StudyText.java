package dev.bellman.analysis;

import dev.bellman.Mdp;
import dev.bellman.PolicyResult;
import dev.bellman.Solution;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.solve.EstimateNote;
import dev.bellman.impl.solve.ResultSheet;
import dev.bellman.impl.text.Chart;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Exhibit;
import dev.bellman.impl.text.Labels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** The words and the chart that several of a study's answers share. */
final class StudyText {
  private static final int MAX_FAILURES_TOLD = 3;
  private static final int MAX_COLOURS = 7;

  /** The first draws are a fair sample, which a chart that thinned each colour would not be. */
  private static final int MAX_DOTS = 300;

  private StudyText() {}

  /** An amount of a figure. Only the result's own figure is known to be in the model's unit. */
  static String withUnit(Trials<?> trials, String figure, String amount) {
    return trials.base.result() instanceof PolicyResult<?, ?> solved
            && ResultSheet.of(solved).isWholeReward()
            && Headline.of(solved).orElse(Headline.NONE).name().equals(figure)
        ? IndexedModel.of(ResultSheet.of(solved).model).legend().units().withUnit(amount)
        : amount;
  }

  /** For the end of the first sentence, so that nobody misses the failures. */
  static String lost(List<Study.Failure> failures) {
    return failures.isEmpty() ? "" : " " + Digits.count(failures.size(), "point") + " failed.";
  }

  /** Says which points failed, what the base case does, and whether the model is an estimate. */
  static Exhibit remark(Exhibit exhibit, Trials<?> trials, List<Study.Failure> failures) {
    StringJoiner lines = new StringJoiner("\n");
    failures.stream().limit(MAX_FAILURES_TOLD).forEach(one -> lines.add("No result " + one));
    if (failures.size() > MAX_FAILURES_TOLD) {
      lines.add("failures() lists all " + Digits.count(failures.size()) + ".");
    }
    exhibit.listing(lines.toString());
    if (trials.base.drew() && trials.base.result() instanceof Solution<?, ?>) {
      exhibit.say("The base case is itself one draw, which study.base() gives.");
    }
    if (trials.base.result() instanceof Solution<?, ?> best) {
      StudyColumns.wholePolicy(best)
          .ifPresent(all -> exhibit.say("The base case takes " + all + "."));
    }
    if (trials.base.result() instanceof PolicyResult<?, ?> solved) {
      Mdp<?, ?> model = ResultSheet.of(solved).model;
      if (trials.base.drew()) {
        // Draws from a posterior are themselves the range that the whole note says is missing.
        EstimateNote.of(model).ifPresent(note -> exhibit.note(List.of(note.source() + ".")));
      } else {
        EstimateNote.addTo(exhibit, model);
      }
    }
    return exhibit;
  }

  /**
   * The first figure against an input, with a colour for each choice of the first decision if those
   * are few. Without a figure, each choice has a level of its own.
   */
  static Chart chart(Trials<?> trials, String input, boolean joined, List<Chart.Mark> marks) {
    double[] x = trials.inputs(input);
    List<String> figures = trials.figureNames();
    List<String> decisions = trials.decisionNames();
    String name = figures.isEmpty() ? decisions.get(0) : figures.get(0);
    double[] y = figures.isEmpty() ? new double[x.length] : trials.values(name);
    List<?> choices = decisions.isEmpty() ? List.of() : trials.choices(decisions.get(0));
    List<Chart.Point> line = new ArrayList<>();
    Map<String, List<Chart.Point>> byChoice = new LinkedHashMap<>();
    Map<String, Integer> levels = new LinkedHashMap<>();
    int shown = joined ? x.length : Math.min(x.length, MAX_DOTS);
    Integer[] order = IntStream.range(0, shown).boxed().toArray(Integer[]::new);
    Arrays.sort(order, Comparator.comparingDouble(p -> x[p]));
    for (int p : order) {
      if (trials.failure(p) != null) {
        line.add(new Chart.Point(x[p], Double.NaN, ""));
        continue;
      }
      String choice = decisions.isEmpty() ? "" : Labels.readable(String.valueOf(choices.get(p)));
      levels.putIfAbsent(choice, levels.size() + 1);
      Chart.Point point =
          new Chart.Point(x[p], figures.isEmpty() ? levels.getOrDefault(choice, 0) : y[p], choice);
      line.add(point);
      byChoice.computeIfAbsent(choice, key -> new ArrayList<>()).add(point);
    }
    List<Chart.Series> series = new ArrayList<>();
    if (byChoice.size() < 2 || byChoice.size() > MAX_COLOURS) {
      series.add(new Chart.Series(name, line, joined));
    } else {
      byChoice.forEach(
          (choice, points) ->
              series.add(new Chart.Series(choice, joined ? only(line, choice) : points, joined)));
    }
    return new Chart.Lines(input, name, series, marks);
  }

  /** The line, with gaps where another choice is made. */
  private static List<Chart.Point> only(List<Chart.Point> line, String choice) {
    List<Chart.Point> part = new ArrayList<>(line);
    part.replaceAll(at -> at.note().equals(choice) ? at : new Chart.Point(at.x(), Double.NaN, ""));
    return part;
  }
}
