package dev.bellman.benchmarks.questions.unseen;

import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import dev.bellman.benchmarks.questions.BuiltScenario;
import java.util.List;

/** A hospital ward, in rates, that may turn away two of its three kinds of patient. */
public final class Ward extends BuiltScenario<Ward.Beds, Ward.Open> {
  record Beds(int urgent, int planned, int minor) {
    int taken() {
      return urgent + planned + minor;
    }
  }

  enum Open {
    URGENT_ONLY,
    NOT_MINOR,
    ALL
  }

  private final int beds;

  public Ward(int states) {
    beds = (int) Math.cbrt(6.0 * states) - 1;
  }

  @Override
  protected MdpBuilder<Beds, Open> dynamics() {
    return Mdp.<Beds, Open>reachableBuilder(List.of(Open.values()))
        .initial(new Beds(beds / 3, beds / 3, 0))
        .rates(
            (s, open, next) -> {
              if (s.taken() < beds) {
                next.to(new Beds(s.urgent + 1, s.planned, s.minor), 0.08 * beds)
                    .to(new Beds(s.urgent, s.planned + 1, s.minor), admits(open, 1) * 0.1 * beds)
                    .to(new Beds(s.urgent, s.planned, s.minor + 1), admits(open, 2) * 0.2 * beds);
              }
              if (s.urgent > 0) {
                next.to(new Beds(s.urgent - 1, s.planned, s.minor), 0.2 * s.urgent);
              }
              if (s.planned > 0) {
                next.to(new Beds(s.urgent, s.planned - 1, s.minor), 0.25 * s.planned);
              }
              if (s.minor > 0) {
                next.to(new Beds(s.urgent, s.planned, s.minor - 1), 0.6 * s.minor);
              }
            });
  }

  private static int admits(Open open, int kind) {
    return open == Open.ALL || (open == Open.NOT_MINOR && kind == 1) ? 1 : 0;
  }

  @Override
  protected boolean hasRates() {
    return true;
  }

  @Override
  protected double cost(Beds s, Open open) {
    double turnedAway = 0.3 * (1 - admits(open, 1)) + 0.2 * (1 - admits(open, 2));
    return 0.05 * s.taken() + beds * (s.taken() == beds ? 1.3 : turnedAway);
  }

  @Override
  protected double discount() {
    return 0.02;
  }

  @Override
  public double[] measures(Beds s, Open open) {
    return new double[] {s.taken() == beds ? 1 : 0, s.taken(), s.minor};
  }

  @Override
  public Open rule(Beds s) {
    return s.taken() < 0.7 * beds ? Open.NOT_MINOR : Open.URGENT_ONLY;
  }

  @Override
  public boolean isGood(Beds s) {
    return s.taken() <= 0.4 * beds;
  }

  @Override
  public boolean isBad(Beds s) {
    return s.taken() >= 0.85 * beds;
  }
}
