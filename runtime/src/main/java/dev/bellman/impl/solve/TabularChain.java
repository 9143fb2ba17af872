package dev.bellman.impl.solve;

import dev.bellman.MarkovChain;
import dev.bellman.Options;
import dev.bellman.Policy;
import dev.bellman.Progress;
import dev.bellman.impl.model.Clocks;
import dev.bellman.impl.model.Faults;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.Start;
import dev.bellman.impl.model.Steps;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Labels;
import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.bounds.ValuesByStep;
import dev.bellman.internal.chain.Absorption;
import dev.bellman.internal.chain.ChancesByTime;
import dev.bellman.internal.chain.InducedChain;
import dev.bellman.internal.chain.OccupancyIndex;
import dev.bellman.internal.chain.OccupancyMeasure;
import dev.bellman.internal.chain.PlainDistribution;
import dev.bellman.internal.chain.TransientDistribution;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Timing;
import dev.bellman.internal.work.Budget;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link MarkovChain}. */
public final class TabularChain<S, A> implements MarkovChain<S, A> {
  private final IndexedModel<S, A> mdp;
  private final InducedChain chain;
  private final Options options;
  private final Tolerance tolerance;

  /** The step last asked for. Carrying on from it gives the same bits as starting again. */
  private volatile @Nullable TransientDistribution latest;

  private volatile @Nullable PlainDistribution plain;

  private TabularChain(IndexedModel<S, A> mdp, InducedChain chain, Options options) {
    this.mdp = mdp;
    this.chain = chain;
    this.options = options;
    tolerance = forSizesFrom(1);
  }

  /** Checks the policy's first step. */
  public static <S, A> MarkovChain<S, A> of(
      IndexedModel<S, A> mdp, Policy<S, A> policy, Options options) {
    PolicyTable first = mdp.tabulate(policy, 0);
    boolean varies = policy.dependsOnTime() || mdp.dependsOnTime();
    InducedChain chain =
        new InducedChain(
            mdp::tables,
            t -> varies && t > 0 ? mdp.tabulate(policy, t) : first,
            mdp.criterion().horizon().orElse(0),
            varies);
    return new TabularChain<>(mdp, chain, options);
  }

  @Override
  public MarkovChain<S, A> startingIn(S state) {
    return new TabularChain<>(mdp.withInitial(state), chain, options);
  }

  @Override
  public ByStart<S> endingProbability() {
    return new ByFirstState(
        certify(tolerance, budget -> new Absorption(chain, tolerance, budget).probability()),
        tolerance);
  }

  @Override
  public ByStart<S> episodeLength() {
    if (mdp.timing() != null) {
      throw Faults.single(
          "definition",
          "episodeLength counts steps, but in a model with rates or durations they differ in"
              + " length: use episodeDuration, or for the chance of ending by some time"
              + " Reachability.withinTime");
    }
    return episodeDuration();
  }

  @Override
  public ByStart<S> episodeDuration() {
    Tolerance ofTime = forSizesFrom(chain.times(mdp::duration).getMin());
    return new ByFirstState(
        certify(ofTime, budget -> new Absorption(chain, ofTime, budget).duration(mdp.timing())),
        ofTime);
  }

  @Override
  public StateDistribution<S> distributionAt(int t) {
    Clocks.requirePlainSteps(mdp, "distributionAt", "distributionAtTime");
    Steps.check(t, mdp.criterion().lastStep());
    return new Chances(certify(tolerance, budget -> chancesAt(t, budget)));
  }

  /** In plain doubles where that meets the tolerance, and otherwise in double-double. */
  private CertifiedValues chancesAt(int t, Budget budget) {
    if (!chain.varies()) {
      PlainDistribution steps = plain;
      if (steps == null) {
        steps = plain = new PlainDistribution(mdp.tables(0), chain.policy().apply(0), first());
      }
      if (willDo(steps.error(t, 0))) {
        return steps.at(t, this::willDo, budget);
      }
    }
    TransientDistribution known = latest;
    known = (known != null && known.step <= t ? known : first()).at(t, chain, budget);
    latest = known;
    return known.certified();
  }

  private boolean willDo(double boundOnChances) {
    return tolerance.accepts(boundOnChances, 1);
  }

  @Override
  public StateDistribution<S> distributionAtTime(double time) {
    Timing timing = Clocks.requireRates(mdp, "distributionAtTime", "distributionAt");
    Clocks.checkTime(time);
    TransientDistribution start = first();
    return new Chances(
        certify(
            tolerance,
            budget ->
                new ChancesByTime(
                        mdp.tables(0), timing, chain.policy().apply(0), time, this::willDo, budget)
                    .distribution(start)));
  }

  @Override
  public Occupancy<S, A> occupancy() {
    if (mdp.criterion().isAverage()) {
      throw Faults.single(
          "definition",
          "a long-run model never ends, so it has shares of time in place of an occupancy: use"
              + " evaluate(policy).share(state)");
    }
    if (!mdp.criterion().discountRate().isPresent()) {
      return occupancy(chain, mdp.discount(), mdp::duration);
    }
    // A reward rate of 1 pays (1 − γ) / r in each step of the uniformised model.
    IndexedModel<S, A> plain = mdp.uniformized().model();
    PolicyTable policy = mdp.uniformized().policy(chain.policy().apply(0));
    double time = (1 - plain.discount()) / mdp.criterion().discountRate().getAsDouble();
    return occupancy(
        new InducedChain(plain::tables, t -> policy, 0, false), plain.discount(), pair -> time);
  }

  private Counts occupancy(InducedChain steps, double discount, IntToDoubleFunction time) {
    TransientDistribution start = first();
    OccupancyIndex index = new OccupancyIndex(mdp.steps().all(), mdp.actions().size());
    Tolerance ofTime = forSizesFrom(steps.times(time).getMin());
    Function<Budget, CertifiedValues> solver =
        budget -> new OccupancyMeasure(steps, discount, time, start, index, budget).count(ofTime);
    return new Counts(certify(ofTime, solver), ofTime, index);
  }

  private Tolerance forSizesFrom(double least) {
    return Tolerance.ofMeans(options.tolerance().orElse(0), mdp.states().size()).atLeast(least);
  }

  private TransientDistribution first() {
    Start start = mdp.start().required();
    double[] high = new double[mdp.states().size()];
    double[] low = new double[high.length];
    for (int k = 0; k < start.size(); k++) {
      high[start.state(k)] = start.probability(k);
      low[start.state(k)] = start.low(k);
    }
    return TransientDistribution.first(high, low);
  }

  private ValuesByStep certify(Tolerance goal, Function<Budget, CertifiedValues> solver) {
    return certify(Progress.Stage.EVALUATING, options, goal, solver);
  }

  /** Runs a solver of chances or counts, and lets none out that miss the tolerance. */
  public static ValuesByStep certify(
      Progress.Stage stage,
      Options options,
      Tolerance tolerance,
      Function<Budget, CertifiedValues> solver) {
    return SolverRun.certify(stage, options, tolerance, solver.andThen(ValuesByStep::of)).layers();
  }

  /** Numbers that begin with one for each state. */
  private abstract class Result {
    final ValuesByStep numbers;
    private final double bound;

    Result(ValuesByStep numbers, Tolerance met) {
      this.numbers = numbers;
      bound = met.reported(numbers.bound, numbers.maxValue);
    }

    final double at(S state) {
      return numbers.values(0)[mdp.indexOf(state)];
    }

    @SuppressWarnings("EffectivelyPrivate") // It implements the subclasses' interfaces.
    public final double errorBound() {
      return bound;
    }

    @Override
    public String toString() {
      String first =
          Labels.firstFew(
              mdp.states().size(),
              s -> mdp.states().get(s) + "=" + Digits.show(numbers.values(0)[s]));
      return "{" + first + "} within " + Digits.bound(errorBound()) + EstimateNote.after(mdp);
    }
  }

  private final class ByFirstState extends Result implements ByStart<S> {
    ByFirstState(ValuesByStep numbers, Tolerance met) {
      super(numbers, met);
    }

    @Override
    public double from(S state) {
      return at(state);
    }

    @Override
    public double fromStart() {
      return mdp.start().required().mean(numbers.values(0));
    }
  }

  private final class Chances extends Result implements StateDistribution<S> {
    Chances(ValuesByStep numbers) {
      super(numbers, tolerance);
    }

    @Override
    public double probability(S state) {
      return at(state);
    }

    @Override
    public Map<S, Double> toMap() {
      Map<S, Double> chances = new LinkedHashMap<>();
      for (int s = 0; s < numbers.values(0).length; s++) {
        if (numbers.values(0)[s] > 0) {
          chances.put(mdp.states().get(s), numbers.values(0)[s]);
        }
      }
      return Collections.unmodifiableMap(chances);
    }
  }

  private final class Counts extends Result implements Occupancy<S, A> {
    private final OccupancyIndex index;

    Counts(ValuesByStep numbers, Tolerance met, OccupancyIndex index) {
      super(numbers, met);
      this.index = index;
    }

    @Override
    public double of(S state) {
      return at(state);
    }

    @Override
    public double of(S state, A action) {
      int place = index.of(mdp.indexOf(state), mdp.actions().find(action));
      if (place < 0) {
        throw new IllegalArgumentException(action + " is never available in " + state);
      }
      return numbers.values(0)[place];
    }

    @Override
    public double ofAction(A action) {
      int number = mdp.actions().find(action);
      if (number < 0) {
        throw new IllegalArgumentException(action + " is not an action of this model");
      }
      return numbers.values(0)[index.ofAction(number)];
    }
  }
}
