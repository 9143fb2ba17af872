package dev.bellman.simulation;

import dev.bellman.internal.risk.DiscreteLaw;
import dev.bellman.internal.risk.MomentBounds;
import dev.bellman.internal.risk.ReturnLaws;
import dev.bellman.internal.risk.RiskFigures;
import java.util.Arrays;

/**
 * Keeps every return, and turns them into a confidence band round their distribution function F.
 *
 * <p>Each side of the band is the closer of two, which each take a quarter of the risk. The
 * Dvoretzky–Kiefer–Wolfowitz inequality with Massart's constant is the closer in the middle. In the
 * tails it is Chernoff's bound n KL(F̂ ‖ F) ≤ L at each of the n order statistics, relaxed by KL(a
 * ‖ b) ≥ (a − b)² / (2 max(a, b)), for the chances and for their complements.
 */
final class ReturnList implements Rollouts.Returns {
  private final int sign;

  // What each episode's return is at least, and what its negative is. Lower is worse in the first.
  private final double[] gains;
  private final double[] losses;
  private int size;

  ReturnList(int episodes, boolean minimizes) {
    sign = minimizes ? -1 : 1;
    gains = new double[episodes];
    losses = new double[episodes];
  }

  @Override
  public void add(Interval possible, double earned) {
    gains[size] = sign > 0 ? possible.low() : 0 - possible.high();
    losses[size++] = sign > 0 ? 0 - possible.high() : possible.low();
  }

  /** Whether the mean width of what episodes could have come to exceeds the standard error. */
  boolean areBlurred() {
    Moments middles = new Moments();
    double width = 0;
    for (int i = 0; i < size; i++) {
      middles.add(gains[i] / 2 - losses[i] / 2);
      width -= (gains[i] + losses[i]) / size;
    }
    return width > middles.standardError();
  }

  /** The moments are signed so that lower is worse. */
  SampledReturns summary(MomentBounds known, double confidence, String note) {
    Arrays.sort(gains);
    Arrays.sort(losses);
    double[] shares = new double[size];
    Arrays.setAll(shares, i -> (i + 1.0) / size);
    double[] middle = new double[size];
    Arrays.setAll(middle, i -> gains[i] / 2 - losses[size - 1 - i] / 2);
    DiscreteLaw seen = new DiscreteLaw(middle, shares);
    double risk = (1 - confidence) / 4;
    ReturnLaws band = new ReturnLaws(lowerLaw(gains, risk), lowerLaw(losses, risk).negated());
    return new SampledReturns(
        new RiskFigures(new ReturnLaws(seen, seen), MomentBounds.NONE, sign < 0),
        new RiskFigures(band, known, sign < 0),
        size,
        confidence,
        note);
  }

  private DiscreteLaw lowerLaw(double[] sorted, double risk) {
    double even = Math.sqrt(StrictMath.log(1 / risk) / (2.0 * size));
    double level = 2 * StrictMath.log(size / risk) / size;
    double[] value = new double[size + 1];
    double[] cumulative = new double[size + 1];
    for (int i = 0; i <= size; i++) {
      double share = (double) i / size;
      double inTails = Math.min(Math.sqrt(level * share) + level, Math.sqrt(level * (1 - share)));
      value[i] = i == 0 ? Double.NEGATIVE_INFINITY : sorted[i - 1];
      cumulative[i] = Math.min(1, share + Math.min(even, inTails));
    }
    return new DiscreteLaw(value, cumulative);
  }
}
