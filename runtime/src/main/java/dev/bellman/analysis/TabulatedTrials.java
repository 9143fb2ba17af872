package dev.bellman.analysis;

import dev.bellman.impl.text.Exhibit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a sweep and a sample have in common. */
abstract class TabulatedTrials<R> implements StudyTable<R>, Exhibit.Source {
  final Trials<R> trials;

  TabulatedTrials(Trials<R> trials) {
    this.trials = trials;
  }

  @Override
  public int size() {
    return trials.points.length;
  }

  @Override
  public List<String> figures() {
    return trials.figureNames();
  }

  @Override
  public List<String> decisions() {
    return trials.decisionNames();
  }

  @Override
  public double[] inputs(String input) {
    return trials.inputs(input);
  }

  @Override
  public double[] values(String figure) {
    return trials.values(figure);
  }

  @Override
  public List<@Nullable Object> choices(String decision) {
    return trials.choices(decision);
  }

  @Override
  public R result(int point) {
    return trials.result(point);
  }

  @Override
  public List<Study.Failure> failures() {
    return trials.failures();
  }

  @Override
  public String toString() {
    return exhibit().toString();
  }
}
