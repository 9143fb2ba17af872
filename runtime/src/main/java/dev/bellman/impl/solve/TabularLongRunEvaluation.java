package dev.bellman.impl.solve;

import dev.bellman.LongRun;
import dev.bellman.LongRunEvaluation;
import dev.bellman.Progress;
import dev.bellman.impl.model.Steps;
import dev.bellman.impl.solve.LongRunSolving.CertifiedGains;
import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.kernels.PreciseBackup;
import dev.bellman.internal.longrun.Gains;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.tables.Timing;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link LongRunEvaluation}. */
class TabularLongRunEvaluation<S, A> extends TabularResult<S, A>
    implements LongRunEvaluation<S, A> {
  final PolicyLongRun<S, A> behaviour;
  final CertifiedGains certified;
  final Gains gains;

  /** The part or measure that the gains are of; null for the reward. */
  final @Nullable String measureName;

  private final boolean isConstant;
  private final double errorBound;
  private @Nullable CertifiedValues bias;

  TabularLongRunEvaluation(
      PolicyLongRun<S, A> behaviour, @Nullable String measureName, CertifiedGains certified) {
    super(
        (measureName == null ? behaviour.mdp : behaviour.mdp.measure(measureName)).inTheLongRun(),
        behaviour.policy);
    this.behaviour = behaviour;
    this.measureName = measureName;
    this.certified = certified;
    this.gains = certified.gains();
    isConstant = gains.isConstant();
    errorBound = gains.reportedBound();
  }

  /** Whether {@link #gain()} can be told. */
  final boolean hasGain() {
    return mdp.start().size() > 0 || isConstant;
  }

  @Override
  public LongRun<S, A> model() {
    return new TabularLongRun<>(mdp);
  }

  @Override
  public double[] values(int t) {
    Steps.check(t, mdp.criterion().lastStep());
    return gains.gain();
  }

  @Override
  public double expectedReturn() {
    return isConstant ? mdp.signed(gains.gain()[0]) : super.expectedReturn();
  }

  /** The rate (r + P h − h) / τ, where h is the bias; infinite if the pair changes the gain. */
  @Override
  double pairValue(int t, int s, int pair) {
    PreciseBackup backup = new PreciseBackup(mdp.tables(0), 1);
    if (!isConstant) {
      double[] gain = gains.gain();
      double change = backup.mean(pair, gain).add(-gain[s], 0).high();
      if (Math.abs(change) > Rounding.up(2 * errorBound + backup.error(Math.abs(gain[s])))) {
        return Math.copySign(Double.POSITIVE_INFINITY, change);
      }
    }
    double[] h = bias().values;
    return backup.q(pair, h).add(-h[s], 0).high() / mdp.duration(pair);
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
  public double errorBound() {
    return errorBound;
  }

  @Override
  public LongRunEvaluation<S, A> measure(String name) {
    return behaviour.measure(name);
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

  @Override
  public List<Progress> history() {
    return certified.history();
  }

  @Override
  public String toString() {
    return LongRunText.of(this);
  }

  private synchronized CertifiedValues bias() {
    if (bias == null) {
      bias = behaviour.bias(mdp);
    }
    return bias;
  }
}
