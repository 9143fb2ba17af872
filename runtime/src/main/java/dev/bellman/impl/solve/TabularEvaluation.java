package dev.bellman.impl.solve;

import dev.bellman.BellmanException;
import dev.bellman.Evaluation;
import dev.bellman.Mdp;
import dev.bellman.Options;
import dev.bellman.Policy;
import dev.bellman.Progress;
import dev.bellman.impl.model.Criterion;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.Ledger;
import dev.bellman.impl.model.Steps;
import dev.bellman.internal.bounds.ValuesByStep;
import dev.bellman.internal.tables.Tables;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link Evaluation}. It stores V, and computes Q when asked. */
public class TabularEvaluation<S, A> implements Evaluation<S, A> {
  final IndexedModel<S, A> mdp;
  final TabulatedPolicy<S, A> tabulated;
  final Certificate certificate;
  final ValuesByStep layers;

  /** The result for the whole reward, which keeps those of the parts and measures. */
  final TabularEvaluation<S, A> whole;

  /** The part or measure that the values are of; null for the whole reward. */
  final @Nullable String measureName;

  private final Map<String, Certificate> measures = new ConcurrentHashMap<>();
  private final Map<String, TabularEvaluation<S, A>> measured = new ConcurrentHashMap<>();

  /**
   * Q by pair, with a discount rate. Each takes an exponential, so all are kept once one is asked.
   */
  private volatile double @Nullable [] timedPairValues;

  TabularEvaluation(IndexedModel<S, A> mdp, TabulatedPolicy<S, A> policy, Certificate certificate) {
    this(mdp, policy, certificate, null, null);
  }

  /**
   * A copy for a subclass to add to.
   *
   * @param options those with which further measures are evaluated
   * @param known the same policy's results for some measures, by name
   */
  TabularEvaluation(
      TabularEvaluation<S, A> reward, Options options, Map<String, TabularEvaluation<S, A>> known) {
    this(reward.mdp, reward.tabulated, reward.certificate.with(options));
    known.forEach((name, result) -> measures.put(name, result.certificate));
  }

  /** The result for a part or a measure. */
  TabularEvaluation(TabularEvaluation<S, A> whole, String name, Certificate certificate) {
    this(whole.mdp.measure(name), whole.tabulated, certificate, whole, name);
  }

  private TabularEvaluation(
      IndexedModel<S, A> mdp,
      TabulatedPolicy<S, A> policy,
      Certificate certificate,
      @Nullable TabularEvaluation<S, A> whole,
      @Nullable String measureName) {
    this.mdp = mdp;
    this.tabulated = policy;
    this.certificate = certificate;
    this.layers = certificate.layers();
    this.whole = whole == null ? this : whole;
    this.measureName = measureName;
  }

  /** The values at a step by state, signed as the tables are. Nobody may write to them. */
  public final double[] values(int t) {
    return layers.values(Steps.check(t, mdp.criterion().lastStep()));
  }

  /** Q of a pair of state s, signed as the tables are. */
  double pairValue(int t, int s, int pair) {
    if (isDiscountedByTime()) {
      return timedPairValues()[pair];
    }
    double[] next = layers.values(mdp.criterion().layer(t + 1));
    return PairBackup.of(mdp.tables(t), pair, mdp.discount(), next, 0);
  }

  private double[] timedPairValues() {
    double[] known = timedPairValues;
    if (known == null) {
      known = mdp.uniformized().q(values(0));
      timedPairValues = known;
    }
    return known;
  }

  /** A proved bound on the error of {@link #pairValue}. One huge penalty blurs no other pair. */
  double pairBound(int t, int pair) {
    Tables tables = mdp.tables(t);
    double reward = isDiscountedByTime() ? mdp.uniformized().reward(pair) : tables.reward[pair];
    if (!layers.hasBoundsByState()) {
      return certificate.tolerance().qBound(layers.bound, layers.maxValue, reward);
    }
    double[] next = layers.values(mdp.criterion().layer(t + 1));
    double bound = 0;
    double size = 0;
    for (int k = tables.first(pair); k < tables.end(pair); k++) {
      double value = next[tables.target(pair, k)];
      bound = Math.max(bound, layers.bound(tables.target(pair, k)));
      size = Double.isFinite(value) ? Math.max(size, Math.abs(value)) : size;
    }
    return certificate.tolerance().qBound(bound, size, reward);
  }

  /** What arriving in a state is worth, as a guess or an operator takes it. */
  double worth(S state) {
    return value(0, state);
  }

  /** The result of this class for a part or a measure. */
  TabularEvaluation<S, A> measured(String name, Certificate found) {
    return new TabularEvaluation<>(this, name, found);
  }

  @Override
  public Mdp<S, A> model() {
    return TabularMdp.of(mdp);
  }

  @Override
  public Policy<S, A> policy() {
    return tabulated.policy();
  }

  @Override
  public double value(S state) {
    return !mdp.criterion().hasHorizon()
        ? value(0, state)
        : Steps.common(mdp.criterion().lastStep() + 1, t -> value(t, state));
  }

  @Override
  public double value(int t, S state) {
    return mdp.signed(values(t)[mdp.indexOf(state)]);
  }

  @Override
  public double q(S state, A action) {
    return !mdp.criterion().hasHorizon()
        ? q(0, state, action)
        : Steps.common(mdp.criterion().lastStep(), t -> q(t, state, action));
  }

  @Override
  public double q(int t, S state, A action) {
    int s = mdp.indexOf(state);
    return mdp.signed(pairValue(t, s, mdp.pairAt(mdp.checkStep(t), s, action)));
  }

  @Override
  public double advantage(S state, A action) {
    return !mdp.criterion().hasHorizon()
        ? advantage(0, state, action)
        : Steps.common(mdp.criterion().lastStep(), t -> advantage(t, state, action));
  }

  @Override
  public double advantage(int t, S state, A action) {
    double q = q(t, state, action);
    // Equal infinities differ by nothing.
    return q == value(t, state) ? 0 : q - value(t, state);
  }

  @Override
  public double expectedReturn() {
    return mdp.signed(mdp.start().required().mean(values(0)));
  }

  @Override
  public double errorBound() {
    return certificate.errorBound();
  }

  @Override
  public double errorBound(S state) {
    return certificate.errorBound(mdp.indexOf(state));
  }

  @Override
  public Evaluation<S, A> measure(String name) {
    return ResultLog.noted(
        whole.measured.computeIfAbsent(
            name, key -> whole.measured(key, whole.measures.computeIfAbsent(key, whole::prove))));
  }

  @Override
  public double qErrorBound(S state, A action) {
    double bound = 0;
    for (int t = 0; t < mdp.steps().distinct(); t++) {
      bound = Math.max(bound, qErrorBound(t, state, action));
    }
    return bound;
  }

  @Override
  public double qErrorBound(int t, S state, A action) {
    return Math.max(errorBound(), pairBound(t, mdp.pairOf(mdp.checkStep(t), state, action)));
  }

  @Override
  public Map<String, Double> valueParts(S state) {
    return byPart(part -> part.value(state));
  }

  @Override
  public Map<String, Double> valueParts(int t, S state) {
    return byPart(part -> part.value(t, state));
  }

  @Override
  public Map<String, Double> qParts(S state, A action) {
    return byPart(part -> part.q(state, action));
  }

  @Override
  public Map<String, Double> qParts(int t, S state, A action) {
    return byPart(part -> part.q(t, state, action));
  }

  @Override
  public List<Progress> history() {
    return certificate.history();
  }

  @Override
  public String toString() {
    return ResultText.of(this);
  }

  /** Evaluates several parts or measures ahead of their use, which is quicker than one by one. */
  final void measureTogether(List<String> names) {
    List<String> missing = new ArrayList<>(names);
    missing.removeAll(whole.measures.keySet());
    try {
      if (!missing.isEmpty()) {
        whole.measures.putAll(
            CriterionSolver.of(mdp)
                .measureTogether(whole.mdp, missing, tabulated, whole.certificate.options()));
      }
    } catch (BellmanException oneFailed) {
      // The others are then evaluated when they are asked for, and that one says why it failed.
    }
  }

  /** Evaluates a part or a measure on its own. */
  Certificate prove(String name) {
    return CriterionSolver.of(mdp).measure(mdp, name, tabulated, certificate.options());
  }

  private boolean isDiscountedByTime() {
    return mdp.criterion() instanceof Criterion.DiscountRate;
  }

  private Map<String, Double> byPart(ToDoubleFunction<Evaluation<S, A>> query) {
    if (mdp.partNames().isEmpty()) {
      throw new IllegalStateException("the reward has no parts. " + Ledger.HOW_TO_NAME);
    }
    measureTogether(mdp.partNames());
    Map<String, Double> parts = new LinkedHashMap<>();
    for (String name : mdp.partNames()) {
      parts.put(name, query.applyAsDouble(measure(name)));
    }
    return Collections.unmodifiableMap(parts);
  }
}
