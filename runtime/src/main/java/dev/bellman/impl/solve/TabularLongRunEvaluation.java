package dev.bellman.impl.solve;

import dev.bellman.LongRun;
import dev.bellman.LongRunEvaluation;
import dev.bellman.Options;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.kernels.PreciseBackup;
import dev.bellman.internal.longrun.Gains;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.tables.Timing;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An evaluation whose values are gains, with the shares of time and the bias. */
class TabularLongRunEvaluation<S, A> extends TabularEvaluation<S, A>
    implements LongRunEvaluation<S, A> {
  /** Whether every state has the same gain. */
  final boolean isConstant = Gains.isConstant(values(0));

  /** Shared with the results of the parts and measures. */
  final PolicyLongRun behaviour;

  private @Nullable CertifiedValues bias;

  TabularLongRunEvaluation(
      IndexedModel<S, A> mdp, TabulatedPolicy<S, A> policy, Certificate certificate) {
    this(mdp, policy, certificate, new PolicyLongRun(mdp, policy, certificate.options()));
  }

  TabularLongRunEvaluation(
      IndexedModel<S, A> mdp,
      TabulatedPolicy<S, A> policy,
      Certificate certificate,
      PolicyLongRun behaviour) {
    super(mdp, policy, certificate);
    this.behaviour = behaviour;
  }

  TabularLongRunEvaluation(
      TabularEvaluation<S, A> reward, Options options, Map<String, TabularEvaluation<S, A>> known) {
    super(reward, options, known);
    behaviour = new PolicyLongRun(mdp, tabulated, certificate.options());
  }

  private TabularLongRunEvaluation(
      TabularLongRunEvaluation<S, A> whole, String name, Certificate found) {
    super(whole, name, found);
    behaviour = whole.behaviour;
  }

  @Override
  Certificate prove(String name) {
    return behaviour.gains(mdp.measure(name));
  }

  @Override
  public LongRun<S, A> model() {
    return new TabularLongRun<>(mdp);
  }

  @Override
  public double expectedReturn() {
    return isConstant ? mdp.signed(values(0)[0]) : super.expectedReturn();
  }

  /** The rate (r + P h − h) / τ, where h is the bias; infinite if the pair changes the gain. */
  @Override
  double pairValue(int t, int s, int pair) {
    if (!isConstant) {
      double change = PairBackup.change(mdp.tables(0), pair, values(0), values(0)[s]);
      double rounding = PreciseBackup.relativeError(mdp.tables(0)) * layers.maxValue;
      if (Math.abs(change) > Rounding.up(2 * errorBound() + rounding)) {
        return Math.copySign(Double.POSITIVE_INFINITY, change);
      }
    }
    double[] h = bias().values;
    return PairBackup.of(mdp.tables(0), pair, 1, h, h[s]) / mdp.duration(pair);
  }

  @Override
  double pairBound(int t, int pair) {
    Tables tables = mdp.tables(0);
    Timing timing = mdp.timing();
    double size = Math.abs(tables.reward[pair]) + 2 * bias().maxValue;
    // The sum, the time and their quotient are each rounded once.
    double rounding = (4 * Rounding.UNIT + (timing == null ? 0 : 2 * timing.error())) * size;
    double ofSum = 2 * bias().bound + new PreciseBackup(tables, 1).error(size);
    return Rounding.up((ofSum + rounding) / mdp.duration(pair));
  }

  @Override
  double worth(S state) {
    return bias(state);
  }

  @Override
  TabularEvaluation<S, A> measured(String name, Certificate found) {
    return new TabularLongRunEvaluation<>(this, name, found);
  }

  @Override
  public LongRunEvaluation<S, A> measure(String name) {
    return (LongRunEvaluation<S, A>) super.measure(name);
  }

  @Override
  public double share(S state) {
    int s = mdp.indexOf(state);
    return behaviour.shares().values[s];
  }

  @Override
  public double shareErrorBound() {
    return behaviour.shares().bound;
  }

  @Override
  public double bias(S state) {
    int s = mdp.indexOf(state);
    return mdp.signed(bias().values[s]);
  }

  @Override
  public double biasErrorBound() {
    return bias().bound;
  }

  private synchronized CertifiedValues bias() {
    if (bias == null) {
      bias = behaviour.bias(mdp);
    }
    return bias;
  }
}
