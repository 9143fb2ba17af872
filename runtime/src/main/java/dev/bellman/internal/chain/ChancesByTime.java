package dev.bellman.internal.chain;

import static dev.bellman.internal.chain.NonNegativeMatrix.ONE;

import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.graph.CommunicatingClasses;
import dev.bellman.internal.numeric.DoubleDouble;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.numeric.WideVector;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.tables.Timing;
import dev.bellman.internal.work.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.function.IntPredicate;

/**
 * Chances at a moment of time, in a model with rates under a policy. They solve Kolmogorov's
 * equations, backwards for reaching a goal and forwards for the distribution. The graph decides
 * which are exactly 0, and its other states are left out, so their rates cost nothing.
 *
 * @param willDo accepts the bounds that meet the tolerance. Each is relative to the chance.
 */
public record ChancesByTime(
    Tables tables,
    Timing timing,
    PolicyTable policy,
    double time,
    DoublePredicate willDo,
    Budget budget) {

  /** From each state, the chance of being in a goal by then, and in no avoided state before. */
  public CertifiedValues ofReaching(BitSet goal, BitSet avoided) {
    Chain jumps =
        Chain.of(tables, policy).stoppedAt(s -> time == 0 || goal.get(s) || avoided.get(s));
    CommunicatingClasses classes = new CommunicatingClasses(jumps);
    boolean[] reaches = classes.reaching(goal::get);
    IntPredicate open = s -> reaches[s] && !goal.get(s);
    boolean[] met = classes.reachedFrom(open);
    UniformizedChain chain =
        new UniformizedChain(tables, timing, policy, s -> reaches[s] && met[s], open);
    double[] chances = new double[tables.states];
    goal.stream().forEach(s -> chances[s] = 1);
    if (chain.nodes == 0) {
      return new CertifiedValues(chances, 0, new int[0], 0);
    }
    WideVector inGoal = new WideVector(chain.nodes);
    goal.stream().filter(s -> met[s]).forEach(s -> inGoal.high[chain.firstNode[s]] = ONE);
    MatrixExponential exponential = exponential(chain, chain.factors);
    double[] found = chain.draw().times(exponential.times(inGoal)).high;
    for (int s = 0; s < tables.states; s++) {
      if (open.test(s)) {
        chances[s] = Math.max(Double.MIN_VALUE, Math.min(found[s] / ONE, Math.nextDown(1.0)));
      }
    }
    return new CertifiedValues(chances, exponential.error, new int[0], 0);
  }

  /** The chance of each state then. The bound is absolute too, since no chance is above 1. */
  public CertifiedValues distribution(TransientDistribution start) {
    Chain jumps = Chain.of(tables, policy).stoppedAt(s -> time == 0);
    boolean[] met = new CommunicatingClasses(jumps).reachedFrom(s -> start.mass.high[s] > 0);
    UniformizedChain chain =
        new UniformizedChain(
            tables, timing, policy, s -> met[s], s -> met[s] && !jumps.isTerminal(s));
    List<NonNegativeMatrix> forwards = new ArrayList<>();
    chain.factors.forEach(factor -> forwards.add(0, factor.transposed()));
    MatrixExponential exponential = exponential(chain, forwards);
    WideVector first = new WideVector(tables.states);
    Arrays.setAll(first.high, s -> start.mass.high[s] * ONE);
    Arrays.setAll(first.low, s -> start.mass.low[s] * ONE);
    WideVector byNode = exponential.times(chain.draw().transposed().times(first));
    double[] chances = new double[tables.states];
    DoubleDouble sum = new DoubleDouble();
    for (int s = 0; s < tables.states; s++) {
      sum.set(0, 0);
      for (int node = chain.firstNode[s]; node < chain.firstNode[s + 1]; node++) {
        sum.add(byNode.high[node], byNode.low[node]);
      }
      chances[s] = Math.min(1, sum.high() / ONE);
    }
    return new CertifiedValues(
        chances, Rounding.up(exponential.error + start.error), new int[0], 0);
  }

  private MatrixExponential exponential(UniformizedChain chain, List<NonNegativeMatrix> factors) {
    // Far less than this many ticks are refused already, and more would overflow.
    DoubleDouble ticks = new DoubleDouble().set(chain.rate, 0).multiply(Math.min(time, 1e200));
    return new MatrixExponential(factors, chain.entryError(), ticks, willDo, budget);
  }
}
