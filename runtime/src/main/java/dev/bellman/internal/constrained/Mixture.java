package dev.bellman.internal.constrained;

import dev.bellman.internal.numeric.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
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
  private static final double RARE = 0x1p-26;

  /**
   * One policy, with its flow through each point of decision.
   *
   * @param isCycle whether those flows only go round, and the chance is any multiple of them
   */
  public record Part(double chance, int[] choice, double[] visits, boolean isCycle) {
    Part(double chance, int[] choice, double[] visits) {
      this(chance, choice, visits, false);
    }

    PairFlows flows() {
      return PairFlows.of(choice).times(visits);
    }
  }

  /**
   * The best mixture of other policies, or null if it would fall by more than the slack.
   *
   * @param extra by objective, what is added to the total of every one of them
   */
  @Nullable Mixture remixed(LinearObjectives objectives, List<Part> policies, double[] extra) {
    if (parts.stream().anyMatch(Part::isCycle)) {
      return null;
    }
    double[] least = new double[slack.length];
    Vectors.addScaled(least, -1, slack);
    for (Part part : parts) {
      Vectors.addScaled(least, part.chance, objectives.totals(part.flows()).value());
    }
    List<double[]> own = new ArrayList<>();
    policies.forEach(policy -> own.add(objectives.totals(policy.flows()).value()));
    own.forEach(figures -> Vectors.addScaled(figures, 1, extra));
    MasterProgram.Mix mix = MasterProgram.best(own, least);
    if (mix.fallsShort() || mix.totals()[0] < least[0]) {
      return null;
    }
    List<Part> drawn = new ArrayList<>();
    for (int i = 0; i < policies.size(); i++) {
      if (mix.chances()[i] > 0) {
        drawn.add(new Part(mix.chances()[i], policies.get(i).choice, policies.get(i).visits));
      }
    }
    double[] left = new double[slack.length];
    Arrays.setAll(left, k -> Math.max(0, mix.totals()[k] - least[k]));
    return new Mixture(drawn, upper, weights, priced, totals, left);
  }

  /** Leaves out the policies that are hardly ever drawn, if the others can make up for them. */
  Mixture withoutRareParts(LinearObjectives objectives) {
    List<Part> usual = new ArrayList<>(parts);
    usual.removeIf(part -> part.chance < RARE);
    Mixture simpler =
        usual.size() < parts.size() ? remixed(objectives, usual, new double[slack.length]) : null;
    return simpler == null ? this : simpler;
  }

  PairFlows flows() {
    return flows(parts);
  }

  static PairFlows flows(List<Part> parts) {
    PairFlows sum = parts.get(0).flows().weighted(pair -> 0);
    for (Part part : parts) {
      sum = sum.plus(part.chance, part.flows());
    }
    return sum;
  }

  /** The policy that has the given flows, and is the priced one where there are none. */
  PairFlows policy(PairFlows flows) {
    return flows.policy(PairFlows.of(priced));
  }
}
