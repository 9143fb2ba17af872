package dev.bellman.analysis;

import static dev.bellman.impl.text.Digits.marked;

import dev.bellman.impl.text.Chart;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Exhibit;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link Sweep}. */
final class SweptInput<R> extends TabulatedTrials<R> implements Sweep<R> {
  private final String input;

  SweptInput(String input, Trials<R> trials) {
    super(trials);
    this.input = input;
  }

  @Override
  public Sweep<R> figure(String name, ToDoubleFunction<? super R> figure) {
    return new SweptInput<>(input, trials.again(trials.study.figure(name, figure)));
  }

  @Override
  public Sweep<R> decision(String name, Function<? super R, ? extends @Nullable Object> decision) {
    return new SweptInput<>(input, trials.again(trials.study.decision(name, decision)));
  }

  @Override
  public Exhibit exhibit() {
    Exhibit exhibit = new Exhibit("Sweep of " + input);
    String answer = Digits.count(size(), "point") + (size() == 1 ? " was" : " were") + " tried";
    if (!figures().isEmpty() && failures().size() < size()) {
      String figure = figures().get(0);
      answer = figure + " is " + StudyText.withUnit(trials, figure, span(values(figure)));
    }
    exhibit.say(
        answer + " for " + input + " " + span(inputs(input)) + "." + StudyText.lost(failures()));
    Chart.Mark base = new Chart.Mark(trials.study.space.input(input).base(), "Base case");
    exhibit.chart(StudyText.chart(trials, input, true, List.of(base)));
    return StudyText.remark(trials.tabulate(exhibit, List.of(input)), trials, failures());
  }

  private static String span(double[] numbers) {
    DoubleSummaryStatistics all =
        Arrays.stream(numbers).filter(x -> !Double.isNaN(x)).summaryStatistics();
    String least = marked(all.getMin());
    String most = marked(all.getMax());
    return least.equals(most) ? "at " + least : "between " + least + " and " + most;
  }
}
