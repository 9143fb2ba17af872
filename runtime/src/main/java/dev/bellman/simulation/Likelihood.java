package dev.bellman.simulation;

import dev.bellman.Policy;
import dev.bellman.impl.model.Faults;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.PolicyChecker;
import dev.bellman.internal.numeric.WideExponent;
import dev.bellman.internal.tables.Row;
import dev.bellman.internal.tables.Tables;
import java.util.DoubleSummaryStatistics;

/** The probability of a trajectory, as a product that cannot underflow. */
final class Likelihood<S, A> {
  /** Rounding may move a reward by this share of itself... */
  private static final double OWN_ROUNDING = 1e-12;

  /** ...and by this share of the model's largest, which stands in for terms that have cancelled. */
  private static final double CANCELLATION = 1e-15;

  private final IndexedModel<S, A> mdp;
  private final double tolerance;
  private WideExponent product = WideExponent.ONE;
  private boolean possible = true;

  Likelihood(
      Trajectory<S, A> trajectory, IndexedModel<S, A> mdp, Policy<S, A> policy, double tolerance) {
    if (mdp.timing() != null) {
      throw Faults.single(
          "definition",
          "a trajectory has a probability only in a model without rates or durations");
    }
    this.mdp = mdp;
    this.tolerance = tolerance;
    int[] states = trajectory.states().stream().mapToInt(mdp::indexOf).toArray();
    int[] actions = trajectory.actions().stream().mapToInt(mdp::indexOfAction).toArray();
    PolicyChecker<S, A> checker = PolicyChecker.of(mdp, policy);
    multiply(mdp.start().required().probabilityOf(states[0]));
    multiply(canFinish(trajectory, states[actions.length]) ? 1 : 0);
    for (int t = 0; t < actions.length && possible; t++) {
      Tables tables = mdp.tables(t);
      int pair = tables.pair(states[t], actions[t]);
      if (pair < 0) {
        multiply(0);
      } else {
        multiply(chanceOfAction(checker.ask(t, trajectory.state(t)), actions[t]));
        multiply(chanceOfOutcome(tables, pair, states[t + 1], trajectory.reward(t)));
      }
    }
  }

  double probability() {
    return possible ? product.rounded() : 0;
  }

  double logarithm() {
    double plain = probability();
    return plain >= Double.MIN_NORMAL || !possible
        ? Math.log(plain)
        : Math.log(product.high()) + (double) product.exponent() * Math.log(2);
  }

  private void multiply(double chance) {
    possible &= chance > 0;
    if (possible) {
      // Chances that were rounded one by one can add up to just over 1.
      product = product.times(WideExponent.of(Math.min(chance, 1), 0));
    }
  }

  private boolean canFinish(Trajectory<S, A> trajectory, int last) {
    if (mdp.criterion().hasHorizon() && trajectory.length() > mdp.criterion().lastStep()) {
      return false;
    }
    return switch (trajectory.ending()) {
      case CUT_SHORT -> true;
      case TERMINAL -> mdp.tables(0).isTerminal(last);
      case HORIZON -> {
        double miss = Math.abs(mdp.signed(mdp.steps().finalValue(last)) - trajectory.finalValue());
        yield mdp.criterion().hasHorizon()
            && trajectory.length() == mdp.criterion().lastStep()
            && miss <= tolerance + rounding(trajectory.finalValue(), mdp.tables(0), 0);
      }
    };
  }

  private static double chanceOfAction(Row chances, int action) {
    double sum = 0;
    for (int k = 0; k < chances.size(); k++) {
      sum += chances.target(k) == action ? chances.chance(k) : 0;
    }
    return sum / chances.total();
  }

  private double chanceOfOutcome(Tables tables, int pair, int next, double reward) {
    double paid = mdp.signed(reward);
    DoubleSummaryStatistics sizes = new DoubleSummaryStatistics();
    DoubleSummaryStatistics misses = new DoubleSummaryStatistics();
    tables.forEachOutcome(
        pair,
        (to, chance, amount) -> {
          sizes.accept(Math.abs(amount));
          misses.accept(to == next ? Math.abs(amount - paid) : Double.POSITIVE_INFINITY);
        });
    double slack = tolerance + rounding(reward, tables, sizes.getMax());
    // Without a tolerance only the nearest reward counts, so that outcomes stay distinct.
    double reach = tolerance > 0 ? slack : Math.min(slack, misses.getMin());
    double[] sum = {0};
    tables.forEachOutcome(
        pair,
        (to, chance, amount) ->
            sum[0] += to == next && Math.abs(amount - paid) <= reach ? chance : 0);
    return sum[0];
  }

  private static double rounding(double amount, Tables tables, double largestOfPair) {
    return OWN_ROUNDING * Math.abs(amount)
        + CANCELLATION * Math.max(tables.measures.maxReward(), largestOfPair);
  }
}
