package dev.bellman.benchmarks;

import static dev.bellman.benchmarks.Numbers.binomial;

import dev.bellman.Mdp;
import dev.bellman.Outcomes;
import java.util.ArrayList;
import java.util.List;

/**
 * Bridges that decay through four grades, and share a yearly budget for repairs. Rows are dense.
 */
final class Bridges {
  private static final int BRIDGES = 22;
  private static final int BUDGET = 4;

  record Grades(int good, int fair, int poor, int closed) {}

  record Works(int repaired, int rebuilt) {
    int cost() {
      return repaired + 2 * rebuilt;
    }
  }

  private Bridges() {}

  static Mdp<Grades, Works> model() {
    List<Works> plans = new ArrayList<>();
    for (int rebuilt = 0; 2 * rebuilt <= BUDGET; rebuilt++) {
      for (int repaired = 0; repaired + 2 * rebuilt <= BUDGET; repaired++) {
        plans.add(new Works(repaired, rebuilt));
      }
    }
    return Mdp.<Grades, Works>reachableBuilder(plans)
        .discount(0.95)
        .minimize()
        .initial(new Grades(BRIDGES, 0, 0, 0))
        .available(
            (now, works) -> works.repaired() <= now.poor() && works.rebuilt() <= now.closed())
        .transition(Bridges::year)
        .reward((now, works) -> 10 * works.cost() + now.fair() + 3 * now.poor() + 15 * now.closed())
        .build();
  }

  private static void year(Grades now, Works works, Outcomes<Grades> next) {
    int renewed = works.repaired() + works.rebuilt();
    int poor = now.poor() - works.repaired();
    double[] fromGood = binomial(now.good(), 0.1);
    double[] fromFair = binomial(now.fair(), 0.15);
    double[] fromPoor = binomial(poor, 0.2);
    for (int i = 0; i < fromGood.length; i++) {
      for (int j = 0; j < fromFair.length; j++) {
        for (int k = 0; k < fromPoor.length; k++) {
          next.to(
              new Grades(
                  now.good() + renewed - i,
                  now.fair() + i - j,
                  poor + j - k,
                  now.closed() - works.rebuilt() + k),
              fromGood[i] * fromFair[j] * fromPoor[k]);
        }
      }
    }
  }
}
