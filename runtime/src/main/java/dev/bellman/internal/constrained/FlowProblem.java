package dev.bellman.internal.constrained;

import dev.bellman.internal.bounds.Tolerance;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A criterion under which each total from the start is linear in the flows: how often each pair is
 * taken. A mixture of policies has the same mixture of their flows.
 */
public interface FlowProblem {
  /**
   * The best policy for a weighted sum of the objectives.
   *
   * @param choice its pair at each point of decision
   * @param value the best total of that sum
   * @param error a proved bound on that figure's error, with room for rounding their sum
   * @param upper a proved bound on the best total, which may be finer than those two give
   * @param cycle if that total is infinite, the visits of a cycle that makes it so
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Optimum(
      int[] choice, double value, double error, double upper, double @Nullable [] cycle) {
    Optimum(int[] choice, double value, double error) {
      this(choice, value, error, value + error, null);
    }
  }

  /** Q by objective and pair. */
  @FunctionalInterface
  interface ActionValues {
    double of(int k, int pair);
  }

  LinearObjectives objectives();

  /**
   * Solves to about the given tolerance, or as near as rounding allows. With a discount or in the
   * long run, it starts from what the call before found.
   *
   * @param weights by objective, and not negative
   */
  Optimum optimum(double[] weights, Tolerance tolerance);

  /** The same from values by state, which are overwritten. Only a discount makes use of them. */
  default Optimum optimumFrom(double[] weights, Tolerance tolerance, double @Nullable [] guess) {
    return optimum(weights, tolerance);
  }

  /** With a discount, the values by state of the last optimum. Nobody may write to them. */
  default double @Nullable [] lastValues() {
    return null;
  }

  /**
   * The same for a caller that can do without. It may throw {@code Stopped} where that takes long.
   */
  default Optimum optimumIfQuick(double[] weights, Tolerance tolerance) {
    return optimum(weights, tolerance);
  }

  /** What play can attain of a weighted sum whose {@link #optimum} is a cycle. */
  default Optimum attainable(double[] weights, Tolerance tolerance) {
    return optimum(weights, tolerance);
  }

  /** A policy's flow through each point of decision, as exactly as doubles allow. */
  double[] visits(PairFlows policy);

  /** The same for a deterministic policy, which is one of a search. */
  default double[] visits(int[] choice) {
    return visits(PairFlows.of(choice));
  }

  /**
   * Rough Q under the last policy whose visits were found. Null if the criterion has none to give.
   */
  default @Nullable ActionValues actionValues(int[] choice, double[] totals) {
    return null;
  }

  default Totals totals(PairFlows policy) {
    return objectives().totals(policy.times(visits(policy)));
  }

  /** Policies that may attain the mixture, the simplest first. */
  default List<Supplier<PairFlows>> policies(Mixture mixture) {
    return List.of(
        () ->
            mixture.policy(Purification.of(objectives(), Thinning.of(this, mixture), this::visits)),
        () -> mixture.policy(mixture.flows()));
  }
}
