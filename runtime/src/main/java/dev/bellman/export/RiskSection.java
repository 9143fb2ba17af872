package dev.bellman.export;

import dev.bellman.analysis.Enclosure;
import dev.bellman.analysis.ReturnDistribution;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Labels;

/** The report's distribution of the return: its usual figures, and its curve as a band. */
final class RiskSection {
  private static final int INTERVALS = 350;

  /** The chance on each side that the axis need not reach. */
  private static final double TAIL = 0.001;

  private RiskSection() {}

  static String title(ReturnDistribution risk) {
    return "Distribution of the "
        + word(risk)
        + " under the policy “"
        + Labels.readable(risk.policyName())
        + "”";
  }

  static void addTo(Page page, ReturnDistribution risk) {
    String what = risk.notes().isEmpty() ? "The truth" : "The estimated model's curve";
    page.openSection(
        title(risk), what + " is proved to lie in the band, and each figure in its range.");
    page.warning(risk.notes());
    page.openFigures();
    page.figure("Mean", text(risk.mean(), 1));
    if (!risk.minimizes()) {
      page.figure("Chance of a loss", text(risk.probabilityOfLoss(), 100) + "%");
    }
    page.figure("Median", text(risk.quantile(0.5), 1));
    int percent = risk.minimizes() ? 95 : 5;
    page.figure(percent + "% quantile", text(risk.quantile(percent / 100.0), 1));
    page.figure("Mean of the worst 5%", text(risk.conditionalValueAtRisk(0.05), 1));
    page.closeFigures();
    draw(page.body, risk);
    page.closeSection();
  }

  private static void draw(Markup out, ReturnDistribution risk) {
    Plot.Axis x = Plot.Axis.around(risk.quantile(TAIL).lower(), risk.quantile(1 - TAIL).upper(), 0);
    if (!Double.isFinite(x.high() - x.low())) {
      return;
    }
    Plot.Axis y = new Plot.Axis(0, 1, 0.25, chance -> Digits.brief(100 * chance, 3) + "%");
    Plot plot = new Plot(out, "Chance of this " + word(risk) + " or less", word(risk), x, y);
    // The curve only rises, so over an interval it is above its left end and below its right.
    double[] xs = new double[2 * INTERVALS];
    double[] lower = new double[xs.length];
    double[] upper = new double[xs.length];
    for (int i = 0; i < xs.length; i += 2) {
      xs[i] = x.low() + (x.high() - x.low()) * i / xs.length;
      xs[i + 1] = x.low() + (x.high() - x.low()) * (i + 2) / xs.length;
      lower[i] = lower[i + 1] = risk.probabilityAtMost(xs[i]).lower();
      upper[i] = upper[i + 1] = risk.probabilityAtMost(xs[i + 1]).upper();
    }
    plot.band(xs, lower, upper);
    plot.close();
  }

  private static String text(Enclosure range, double scale) {
    return Digits.range(scale * range.lower(), scale * range.upper());
  }

  private static String word(ReturnDistribution risk) {
    return risk.minimizes() ? "cost" : "return";
  }
}
