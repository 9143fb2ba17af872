package dev.bellman.analysis;

import dev.bellman.InfeasibleLimitsException;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.TablePolicies;
import dev.bellman.impl.solve.EstimateNote;
import dev.bellman.impl.solve.TabularMdp;
import dev.bellman.impl.text.Chart;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Exhibit;
import dev.bellman.impl.text.Labels;
import dev.bellman.internal.constrained.Sandwich;
import java.util.ArrayList;
import java.util.List;

/** A {@link Sandwich} in the user's signs and words. */
final class FoundFrontier<S, A> implements Frontier<S, A>, Exhibit.Source {
  private final IndexedModel<S, A> model;
  private final String name;
  private final boolean lowering;
  private final Sandwich curve;
  private final List<Corner<S, A>> corners;

  FoundFrontier(IndexedModel<S, A> model, String name, boolean lowering, Sandwich curve) {
    this.model = model;
    this.name = name;
    this.lowering = lowering;
    this.curve = curve;
    List<Corner<S, A>> all = new ArrayList<>();
    while (all.size() < curve.corners().size()) {
      all.add(corner(all.size()));
    }
    corners = List.copyOf(all);
  }

  private Corner<S, A> corner(int i) {
    Sandwich.Point point = curve.corners().get(i);
    int[] choice = point.choice();
    boolean timed = model.criterion().hasHorizon();
    int perStep = timed ? model.states().size() : 0;
    return new Corner<>(
        oriented(point.measure().value()),
        model.signed(point.reward().value()),
        TablePolicies.choosing(model, "corner " + i, timed, (t, s) -> choice[t * perStep + s]),
        curve.price(i),
        curve.price(i + 1),
        point.measure().error(),
        point.reward().error());
  }

  @Override
  public List<Corner<S, A>> corners() {
    return corners;
  }

  @Override
  public Enclosure at(double limit) {
    if (Double.isNaN(limit)) {
      throw new IllegalArgumentException("the limit on " + name + " is not a number");
    }
    double x = oriented(limit);
    if (curve.isBeyondReach(x)) {
      Sandwich.Total end = curve.end().measure();
      double[] attainable = {oriented(end.value())};
      throw new InfeasibleLimitsException(
          ("no policy keeps " + name + (lowering ? " at most " : " at least "))
              + (Digits.exact(limit) + (lowering ? ": the least" : ": the greatest"))
              + (" attainable is " + Digits.show(attainable[0], end.error())),
          attainable,
          attainable);
    }
    double attained = model.signed(curve.lower(x));
    double unbeaten = model.signed(curve.upper(x));
    return new Enclosure(Math.min(attained, unbeaten), Math.max(attained, unbeaten));
  }

  @Override
  public boolean isExact() {
    return curve.isComplete();
  }

  @Override
  public double errorBound() {
    return curve.rewardGap();
  }

  @Override
  public double measureErrorBound() {
    return curve.measureGap();
  }

  @Override
  public Exhibit exhibit() {
    String objective = objectiveName();
    Exhibit exhibit =
        new Exhibit(Labels.capitalized(objective) + " against " + name)
            .say(headline(objective))
            .say(
                "A corner's policy is the best when each unit of "
                    + (name + (lowering ? " is charged" : " is credited"))
                    + " a price in its range.")
            .columns(List.of("corner", name, objective, "price from", "price to"))
            .figure("Corners", Digits.count(corners.size()) + (isExact() ? "" : ", a selection"))
            .figure(
                "Proved to within",
                (Digits.bound(errorBound()) + " in " + objective + ", ")
                    + (Digits.bound(measureErrorBound()) + " in " + name));
    EstimateNote.addTo(exhibit, TabularMdp.of(model));
    List<Chart.Point> points = new ArrayList<>();
    for (Corner<S, A> corner : corners) {
      boolean last = points.size() == corners.size() - 1;
      exhibit.row(
          List.of(
              points.size(),
              new Exhibit.Proved(corner.measure(), corner.measureErrorBound()),
              new Exhibit.Proved(corner.objective(), corner.errorBound()),
              corner.minPrice(),
              last ? "" : corner.maxPrice()));
      String prices =
          Digits.brief(corner.minPrice(), 4)
              + (last ? " on" : " to " + Digits.brief(corner.maxPrice(), 4));
      String note = "corner " + points.size() + ", best at prices from " + prices;
      points.add(new Chart.Point(corner.measure(), corner.objective(), note));
    }
    List<Chart.Series> line = List.of(new Chart.Series("best " + objective, points, true));
    return exhibit.chart(new Chart.Lines(name, objective, line, List.of()));
  }

  private String headline(String objective) {
    Corner<S, A> first = corners.get(0);
    Corner<S, A> last = corners.get(corners.size() - 1);
    if (corners.size() == 1) {
      return ("There is no trade-off: one policy has both the best " + objective + ", ")
          + (objectiveOf(first) + ", and the " + (lowering ? "least " : "most "))
          + (name + ", " + measureOf(first) + ".");
    }
    return ((lowering ? "Lowering " : "Raising ") + name)
        + (" from " + measureOf(first) + " to " + measureOf(last))
        + ((model.minimizes() ? " raises the " : " lowers the ") + objective)
        + (" from " + objectiveOf(first) + " to " + objectiveOf(last) + ".");
  }

  /** Such as "cost per week (€)". */
  private String objectiveName() {
    String amount = model.minimizes() ? "cost" : "reward";
    String time = model.legend().units().time();
    String per = !time.isEmpty() ? time : model.timing() == null ? "step" : "unit of time";
    String unit = model.legend().units().amount();
    return (model.criterion().isAverage() ? amount + " per " + per : "expected " + amount)
        + (unit.isEmpty() ? "" : " (" + unit + ")");
  }

  private static String measureOf(Corner<?, ?> corner) {
    return shown(corner.measure(), corner.measureErrorBound());
  }

  private static String objectiveOf(Corner<?, ?> corner) {
    return shown(corner.objective(), corner.errorBound());
  }

  private static String shown(double number, double bound) {
    return Digits.rounded(number, bound);
  }

  /** Converts between the measure and the curve's, of which more is better. */
  private double oriented(double figure) {
    return (lowering ? -figure : figure) + 0.0;
  }

  @Override
  public String toString() {
    return exhibit().toString();
  }
}
