package dev.bellman.internal.constrained;

import dev.bellman.internal.numeric.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Deterministic policies, one of which is drawn at the start.
 *
 * @param upper a proved bound on the reward of every policy within the limits
 * @param weights the Lagrange multipliers that prove it, after a 1 for the reward
 * @param priced the best policy for those weights, which also acts well where no flow goes
 * @param totals its own, or those of the mixture that it was made from
 * @param slack by objective, how far the mixture's total may fall
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Mixture(
    List<Part> parts, double upper, double[] weights, int[] priced, Totals totals, double[] slack) {

  /**
   * One policy, with its flow through each point of decision.
   *
   * @param isCycle whether those flows only go round, and the chance is any multiple of them
   */
  public record Part(double chance, int[] choice, double[] visits, boolean isCycle, Totals totals) {
    /** A policy, or a cycle if its visits are given. */
    static Part of(FlowProblem problem, int[] choice, double @Nullable [] cycle) {
      double[] visits = cycle == null ? problem.visits(choice) : cycle;
      Totals totals = problem.objectives().totals(PairFlows.of(choice).times(visits));
      return new Part(1, choice, visits, cycle != null, totals);
    }
  }

  /** Those of some policies that a solution of the master program draws, with their chances. */
  static List<Part> drawn(List<Part> policies, MasterProgram.Mix mix) {
    List<Part> drawn = new ArrayList<>();
    for (int i = 0; i < policies.size(); i++) {
      Part part = policies.get(i);
      if (mix.chances()[i] > 0) {
        drawn.add(new Part(mix.chances()[i], part.choice, part.visits, part.isCycle, part.totals));
      }
    }
    return drawn;
  }

  /**
   * The best mixture of other policies, or null if it would fall by more than the slack.
   *
   * @param extra by objective, what is added to the total of every one of them
   */
  @Nullable Mixture remixed(List<Part> policies, double[] extra) {
    if (parts.stream().anyMatch(Part::isCycle)) {
      return null;
    }
    double[] least = new double[slack.length];
    Vectors.addScaled(least, -1, slack);
    for (Part part : parts) {
      Vectors.addScaled(least, part.chance, part.totals.value());
    }
    MasterProgram program = new MasterProgram(least);
    for (Part policy : policies) {
      double[] own = extra.clone();
      Vectors.addScaled(own, 1, policy.totals.value());
      program.add(own, false);
    }
    MasterProgram.Mix mix = program.solve();
    if (mix.fallsShort() || mix.totals()[0] < least[0]) {
      return null;
    }
    double[] left = new double[slack.length];
    Arrays.setAll(left, k -> Math.max(0, mix.totals()[k] - least[k]));
    return new Mixture(drawn(policies, mix), upper, weights, priced, totals, left);
  }

  PairFlows flows() {
    return flows(Part::visits);
  }

  /** The flows that follow from other visits of each policy. */
  PairFlows flows(Function<Part, double[]> visits) {
    PairFlows sum = PairFlows.of(priced).weighted(pair -> 0);
    for (Part part : parts) {
      sum = sum.plus(part.chance, PairFlows.of(part.choice).times(visits.apply(part)));
    }
    return sum;
  }

  /** The policy that has the given flows, and is the priced one where there are none. */
  PairFlows policy(PairFlows flows) {
    return flows.policy(PairFlows.of(priced));
  }
}
