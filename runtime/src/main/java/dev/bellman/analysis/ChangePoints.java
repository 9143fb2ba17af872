package dev.bellman.analysis;

import dev.bellman.analysis.BreakEvenSearch.Change;
import dev.bellman.impl.text.Chart;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Exhibit;
import dev.bellman.impl.text.Labels;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link BreakEven}. */
final class ChangePoints extends AbstractList<Enclosure> implements BreakEven, Exhibit.Source {
  private final StudyInput input;
  private final Trials<?> scan;
  private final List<Change> changes;
  private final List<Study.Failure> failures;

  ChangePoints(
      StudyInput input, Trials<?> scan, List<Change> changes, List<Study.Failure> failures) {
    this.input = input;
    this.scan = scan;
    this.changes = changes;
    this.failures = failures;
  }

  @Override
  public Enclosure get(int change) {
    return new Enclosure(changes.get(change).low(), changes.get(change).high());
  }

  @Override
  public int size() {
    return changes.size();
  }

  @Override
  public @Nullable Object below(int change) {
    return changes.get(change).below();
  }

  @Override
  public @Nullable Object above(int change) {
    return changes.get(change).above();
  }

  @Override
  public List<Study.Failure> failures() {
    return failures;
  }

  @Override
  public Exhibit exhibit() {
    Exhibit exhibit = new Exhibit("Break-even points of " + input.name());
    exhibit.say(answer() + StudyText.lost(failures));
    exhibit.say(
        ("The scan tried " + Digits.count(scan.points.length, "point") + " " + input.range())
            + ". A decision that changes and changes back between two of them is missed.");
    exhibit.columns(List.of(input.name(), "Give or take", "Below", "Above"));
    List<Chart.Mark> marks = new ArrayList<>();
    for (int c = 0; c < size(); c++) {
      double half = get(c).width() / 2;
      double middle = get(c).lower() + half;
      exhibit.row(List.of(middle, half, name(below(c)), name(above(c))));
      marks.add(new Chart.Mark(middle, "To " + name(above(c))));
    }
    exhibit.chart(StudyText.chart(scan, input.name(), true, marks));
    return StudyText.remark(exhibit, scan, failures);
  }

  @Override
  public String toString() {
    return exhibit().toString();
  }

  private String answer() {
    if (isEmpty()) {
      return "No change of decision was found for " + input.name() + " " + input.range() + ".";
    }
    Enclosure first = get(0);

    return (size() == 1 ? "The decision changes" : "There are " + size() + " changes. The first is")
        + (" from " + name(below(0)) + " to " + name(above(0)) + " where " + input.name() + " is ")
        + Digits.range(first.lower(), first.upper())
        + ".";
  }

  private static String name(@Nullable Object choice) {
    return Labels.readable(String.valueOf(choice));
  }
}
