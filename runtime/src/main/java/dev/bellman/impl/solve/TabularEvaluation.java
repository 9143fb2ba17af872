package dev.bellman.impl.solve;

import dev.bellman.Evaluation;
import dev.bellman.Policy;
import dev.bellman.Progress;
import dev.bellman.impl.model.Criterion;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.Steps;
import dev.bellman.internal.bounds.ValuesByStep;
import dev.bellman.internal.kernels.PreciseBackup;
import dev.bellman.internal.tables.PolicyTable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The values of a policy for a sum of rewards. It stores V, and computes Q when asked. */
public class TabularEvaluation<S, A> extends TabularResult<S, A> {
  final ValuesByStep layers;
  final Certified certified;
  private final Map<String, Evaluation<S, A>> measured = new ConcurrentHashMap<>();

  TabularEvaluation(IndexedModel<S, A> mdp, Certified certified, Policy<S, A> policy) {
    super(mdp, policy);
    this.layers = certified.layers();
    this.certified = certified;
  }

  @Override
  public double[] values(int t) {
    return layers.values(Steps.check(t, mdp.criterion().lastStep()));
  }

  @Override
  double pairValue(int t, int s, int pair) {
    double[] next = layers.values(mdp.criterion().layer(t + 1));
    if (isDiscountedByTime()) {
      return mdp.uniformized().q(pair, next);
    }
    double mean = mdp.tables(t).mean(pair, next);
    return Double.isFinite(mean)
        ? new PreciseBackup(mdp.tables(t), mdp.discount()).q(pair, next).high()
        : mean;
  }

  /** The reward that a pair's Q includes, signed as the tables are. */
  double pairReward(int t, int pair) {
    return isDiscountedByTime() ? mdp.uniformized().reward(pair) : mdp.tables(t).reward[pair];
  }

  /** The policy's chances at a step. */
  PolicyTable policyTable(int t) {
    return mdp.tabulate(policy(), t);
  }

  @Override
  public double errorBound() {
    return certified.accuracy().reported(layers.bound, layers.maxValue);
  }

  @Override
  double pairBound(int t, int pair) {
    return certified.accuracy().qBound(layers.bound, layers.maxValue, pairReward(t, pair));
  }

  @Override
  public Evaluation<S, A> measure(String name) {
    return measured.computeIfAbsent(name, this::evaluateMeasure);
  }

  @Override
  public List<Progress> history() {
    return certified.history();
  }

  @Override
  public String toString() {
    return ResultText.of(this);
  }

  private Evaluation<S, A> evaluateMeasure(String name) {
    if (isDiscountedByTime()) {
      return DiscountRateSolving.measure(this, name);
    }
    boolean varies = policy().dependsOnTime() || mdp.dependsOnTime();
    return Solving.evaluate(
        mdp.measure(name), policy(), this::policyTable, varies, certified.options());
  }

  private boolean isDiscountedByTime() {
    return mdp.criterion() instanceof Criterion.DiscountRate;
  }
}
