package dev.bellman.analysis;

import static dev.bellman.impl.text.Digits.marked;

import dev.bellman.impl.text.Chart;
import dev.bellman.impl.text.Exhibit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** The one implementation of {@link Tornado}. Points 2i and 2i + 1 are the ends of input i. */
final class RankedSwings implements Tornado, Exhibit.Source {
  static final String UNNAMED = "The figure";

  private final Trials<?> trials;
  private final String figure;
  private final List<Bar> bars = new ArrayList<>();

  RankedSwings(Study<?> study) {
    InputSpace space = study.space;
    if (space.inputs.isEmpty()) {
      throw new IllegalStateException("a tornado chart needs at least one input");
    }
    double[][] ends =
        space.inputs.stream()
            .flatMap(in -> Arrays.stream(space.along(in.name(), in.low(), in.high())))
            .toArray(double[][]::new);
    trials = Trials.at(study, ends, new long[ends.length]);
    List<String> names = trials.figureNames();
    if (names.isEmpty()) {
      throw new IllegalStateException("the result is no number; use tornado(result -> ...)");
    }
    double[] values = trials.values(names.get(0));
    // A figure without a name is most often the result's own, whose name tells a reader more.
    String own = names.get(names.size() - 1);
    boolean isOwn = names.get(0).equals(UNNAMED) && Arrays.equals(values, trials.values(own));
    figure = isOwn ? own : names.get(0);
    double base = trials.base.reading().figures()[0];
    for (int i = 0; i < space.inputs.size(); i++) {
      StudyInput in = space.inputs.get(i);
      bars.add(new Bar(in.name(), in.low(), in.high(), values[2 * i], base, values[2 * i + 1]));
    }
    bars.sort(Comparator.comparingDouble(Bar::swing).reversed());
  }

  @Override
  public List<Bar> bars() {
    return List.copyOf(bars);
  }

  @Override
  public List<Study.Failure> failures() {
    return trials.failures();
  }

  @Override
  public Exhibit exhibit() {
    Bar top = bars.get(0);
    Exhibit exhibit = new Exhibit("Which inputs matter");
    exhibit.say(
        (figure
                + " is "
                + StudyText.withUnit(trials, figure, marked(top.atBase()))
                + " in the base case. ")
            + (top.swing() > 0
                ? "It moves most with "
                    + top.input()
                    + ", by "
                    + StudyText.withUnit(trials, figure, marked(top.swing()))
                    + "."
                : "No input moves it.")
            + StudyText.lost(failures()));
    exhibit.columns(List.of("Input", "Low", "High", "At low", "At high", "Swing"));
    List<String> decisions = trials.decisionNames();
    decisions.forEach(name -> exhibit.columns(List.of(name + " changes at")));
    List<Chart.Range> ranges = new ArrayList<>();
    for (Bar bar : bars) {
      List<Object> row = new ArrayList<>(List.of(bar.input(), bar.low(), bar.high()));
      row.addAll(List.of(cell(bar.atLow()), cell(bar.atHigh()), bar.swing()));
      for (int d = 0; d < decisions.size(); d++) {
        row.add(changes(d, 2 * trials.study.space.indexOf(bar.input())));
      }
      exhibit.row(row);
      ranges.add(
          new Chart.Range(
              bar.input(),
              bar.atLow(),
              end(bar.low(), bar.atLow()),
              bar.atHigh(),
              end(bar.high(), bar.atHigh())));
    }
    exhibit.chart(new Chart.Ranges(figure, top.atBase(), "Input low", "Input high", ranges));
    return StudyText.remark(exhibit, trials, failures());
  }

  @Override
  public String toString() {
    return exhibit().toString();
  }

  /** At which ends a decision is not that of the base case. */
  private String changes(int decision, int lowEnd) {
    List<?> choices = trials.choices(trials.decisionNames().get(decision));
    Object base = trials.base.reading().decisions().get(decision);
    List<String> ends = new ArrayList<>();
    for (int p = lowEnd; p <= lowEnd + 1; p++) {
      if (trials.failure(p) == null && !Objects.equals(choices.get(p), base)) {
        ends.add(p == lowEnd ? "low" : "high");
      }
    }
    return String.join(" and ", ends);
  }

  private static Object cell(double value) {
    return Double.isNaN(value) ? "failed" : value;
  }

  private static String end(double input, double value) {
    return "at " + marked(input) + ": " + (Double.isNaN(value) ? "failed" : marked(value));
  }
}
