package dev.bellman.internal.constrained;

import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.graph.CommunicatingClasses;
import dev.bellman.internal.graph.EndComponents;
import dev.bellman.internal.graph.Partition;
import dev.bellman.internal.longrun.Gains;
import dev.bellman.internal.longrun.LimitingBehaviour;
import dev.bellman.internal.longrun.LongRunSolver;
import dev.bellman.internal.longrun.RecurrentClasses;
import dev.bellman.internal.longrun.SemiMarkovModel;
import dev.bellman.internal.longrun.Unichain;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.numeric.Vectors;
import dev.bellman.internal.numeric.WideVector;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.total.TotalRewardSolver;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Team;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Long-run averages. The flows are the steps for each unit of time. Where a mixture's flows form
 * several recurrent classes, a stationary policy must also end up in each with the right chance,
 * and there may be none that does (Hordijk and Kallenberg).
 */
public final class LongRunFlows implements FlowProblem {
  /** The shares of the flows that may join classes. Dearer moves need a smaller one. */
  private static final double[] JOINING_SHARES = {0x1p-34, 0x1p-46, 0x1p-70, 0x1p-100, 0x1p-140};

  /** So many of them are first tried without the pairs that pay far more than any in use. */
  private static final int SHARES_WITHOUT_DEAR_PAIRS = 2;

  private static final double DEAR = 0x1p10;

  /** A solve is quick if it takes no more than so many iterations beyond the longest before it. */
  private static final int QUICK_ITERATIONS = 100;

  /**
   * All that leaves a reference state must come back, or the chain mixes too slowly for doubles.
   */
  private static final double MAX_LOST_RETURNS = 1e-9;

  private final LinearObjectives objectives;
  private final Tables tables;
  private final SemiMarkovModel model;
  private final LongRunSolver solver;
  private final StartVector start;
  private final Team team;
  private final Budget budget;
  private final PolicyTrail trail;
  private long mostIterations;

  public LongRunFlows(
      LinearObjectives objectives,
      SemiMarkovModel model,
      LongRunSolver solver,
      StartVector start,
      Team team,
      Budget budget) {
    this.objectives = objectives;
    this.tables = model.tables;
    this.model = model;
    this.solver = solver;
    this.start = start;
    this.team = team;
    this.budget = budget;
    trail = new PolicyTrail(objectives, team, budget);
  }

  @Override
  public LinearObjectives objectives() {
    return objectives;
  }

  @Override
  public Optimum optimum(double[] weights, Tolerance tolerance) {
    return optimum(weights, tolerance, budget.inner(0));
  }

  /** Where classes tie and durations lie far apart, each of the last digits can take minutes. */
  @Override
  public Optimum optimumIfQuick(double[] weights, Tolerance tolerance) {
    return optimum(weights, tolerance, budget.inner(QUICK_ITERATIONS + mostIterations));
  }

  private Optimum optimum(double[] weights, Tolerance tolerance, Budget own) {
    Tables weighted = objectives.weighted(weights);
    Gains best = solver.solve(model.paying(weighted), trail.guess(weights), tolerance, own);
    mostIterations = Math.max(mostIterations, own.iterations());
    trail.priced(weights, best.values());
    Optimum found = fromStart(best);
    boolean blurred = found.error() > 4 * tolerance.goal(Math.abs(found.value()));
    double upper =
        blurred
            ? Math.min(found.upper(), sharpened(weighted, best, tolerance).upper())
            : found.upper();
    return new Optimum(found.choice(), found.value(), found.error(), upper, null);
  }

  /**
   * A bound that no huge penalty and no rarely reached gain blurs. Staying in an end component
   * gains no more than its greatest rate (r + P h − h) / τ, for any h (Odoni). Where to end up is
   * then a question of total reward, which is asked about the {@link Advantages} under the gains
   * that were found.
   */
  private Optimum sharpened(Tables weighted, Gains best, Tolerance tolerance) {
    Partition components = EndComponents.maximal(solver.graph());
    int[] groupOf = components.groups().groupOf;
    double[] h = best.values().clone();
    Tables advantages = Advantages.of(weighted, 1, h, h);
    double[] staying = new double[components.groups().count];
    Arrays.fill(staying, Double.NEGATIVE_INFINITY);
    for (int pair : components.internal().stream().toArray()) {
      int s = tables.stateOf(pair);
      double rate =
          (advantages.reward[pair] + (weighted.paysNothing(pair) ? 0 : weighted.leastRewardError()))
              / model.time(pair);
      // The advantage, the time, the sum, the quotient and this bound are each rounded once.
      rate +=
          6
              * Rounding.UNIT
              * (Math.abs(rate) + Math.abs(advantages.reward[pair]) / model.time(pair));
      double known = Math.nextUp(best.gain()[s] + best.certified().bound(s));
      staying[groupOf[s]] =
          Math.max(staying[groupOf[s]], Math.max(best.gain()[s], rate < known ? rate : known));
    }
    double[] values = new double[tables.states];
    Arrays.setAll(values, s -> Math.max(best.gain()[s], staying[groupOf[s]]));
    return Advantages.sharpen(
        fromStart(best),
        Double.POSITIVE_INFINITY,
        tolerance,
        budget,
        finer -> {
          Tables moving =
              Advantages.of(LinearObjectives.payingOnly(weighted, new BitSet()), 1, values, values);
          CertifiedValues rest = TotalRewardSolver.solve(moving, finer, budget.inner(0));
          return Advantages.restored(
              start.optimum(best.choice(), rest.values, rest::bound), start, values);
        });
  }

  private Optimum fromStart(Gains best) {
    return start.optimum(best.choice(), best.gain(), best.certified()::bound);
  }

  /** With one recurrent class, the flows are those between two visits to its reference state. */
  @Override
  public double[] visits(int[] choice) {
    Chain chain = Chain.of(tables, choice);
    RecurrentClasses classes = new RecurrentClasses(chain);
    int reference = classes.reference(0);
    if (classes.groups.count == 1 && !tables.isTerminal(reference)) {
      double[] mass = stepFrom(reference, chain);
      double[] visits = trail.visits(choice, chain.stoppedAt(s -> s == reference), mass);
      double time = 0;
      for (int s = 0; s < visits.length; s++) {
        visits[s] = classes.groups.groupOf[s] < 0 ? 0 : visits[s];
        time += visits[s] * model.time(choice[s]);
      }
      if (trail.isSettled() && Math.abs(visits[reference] - 1) < MAX_LOST_RETURNS) {
        double perTime = 1 / time;
        Arrays.setAll(visits, s -> perTime * visits[s]);
        return visits;
      }
    }
    return visits(PairFlows.of(choice));
  }

  @Override
  public double @Nullable [][] actionValues(int[] choice, double[] totals) {
    return trail.actionValues(choice, totals, totals);
  }

  @Override
  public double[] visits(PairFlows policy) {
    return visits(policy, start.mass());
  }

  private double[] visits(PairFlows policy, WideVector from) {
    PolicyTable table = policy.table(tables, 0);
    SemiMarkovModel chain = model.under(table);
    IntToDoubleFunction time = s -> chain.time(chain.tables.pairStart[s]);
    Hubs hubs = objectives.isSmall() ? null : new Hubs(tables, table);
    double[] shares =
        hubs != null && hubs.splitAClass()
            ? sharesByTrips(hubs, table, time, from.high)
            : new LimitingBehaviour(chain).shares(from, budget).values;
    Arrays.setAll(shares, s -> tables.isTerminal(s) ? 0 : shares[s] / time.applyAsDouble(s));
    return shares;
  }

  /** Each state's share of the time, from the trips between the hubs. */
  private double[] sharesByTrips(
      Hubs hubs, PolicyTable policy, IntToDoubleFunction time, double[] from) {
    BitSet all = new BitSet();
    all.set(0, tables.states);
    double[] weights =
        new RelativeEvaluation(objectives.steps(0), t -> policy, all, budget).weights(hubs).values;
    FlowBalance trips = new FlowBalance(hubs.chain.stoppedAt(hubs::contain), 1, team, budget);
    double[] shares = new double[tables.states];
    for (int i = 0; i < weights.length; i++) {
      Vectors.addScaled(
          shares, weights[i], trips.visits(stepFrom(hubs.states[i], hubs.chain), null));
    }
    double[] arrivals = trips.visits(from, null);
    double[] chance = new double[hubs.home.length];
    IntStream.of(hubs.states).forEach(s -> chance[hubs.classOf(s)] += arrivals[s]);
    double[] ofClass = new double[chance.length];
    Arrays.setAll(
        shares, s -> hubs.classOf(s) < 0 || shares[s] == 0 ? 0 : shares[s] * time.applyAsDouble(s));
    IntStream.of(hubs.classes.groups.member).forEach(s -> ofClass[hubs.classOf(s)] += shares[s]);
    double total = Vectors.sum(chance);
    Arrays.setAll(
        shares,
        s ->
            shares[s] == 0
                ? 0
                : chance[hubs.classOf(s)] / total * shares[s] / ofClass[hubs.classOf(s)]);
    return shares;
  }

  private static double[] stepFrom(int state, Chain chain) {
    double[] mass = new double[chain.states];
    for (int k = chain.start[state]; k < chain.start[state + 1]; k++) {
      mass[chain.target[k]] += chain.probability[k];
    }
    return mass;
  }

  @Override
  public List<Supplier<PairFlows>> policies(Mixture mixture) {
    PairFlows flows = mixture.flows();
    List<Supplier<PairFlows>> policies = new ArrayList<>();
    // From where the mixture spends its time, each class keeps its share.
    policies.add(
        () ->
            policy(
                Purification.of(objectives, mixture, policy -> visits(policy, times(flows))),
                mixture));
    policies.add(() -> policy(flows, mixture));
    for (int i = 0; i < SHARES_WITHOUT_DEAR_PAIRS; i++) {
      double share = JOINING_SHARES[i];
      policies.add(() -> policy(joined(mixture, share, DEAR), mixture));
    }
    for (double share : JOINING_SHARES) {
      policies.add(() -> policy(joined(mixture, share, Double.MAX_VALUE), mixture));
    }
    return policies;
  }

  /** The policy by which the mixture comes to its recurrent classes. */
  private PairFlows approach(Mixture mixture) {
    List<Mixture.Part> onTheWay = new ArrayList<>();
    for (Mixture.Part part : mixture.parts()) {
      Chain chain = Chain.of(tables, part.choice());
      int[] classOf = new RecurrentClasses(chain).groups.groupOf;
      double[] visits =
          new FlowBalance(chain.stoppedAt(s -> classOf[s] >= 0), 1, team, budget)
              .visits(start.chances(), null);
      Arrays.setAll(visits, s -> classOf[s] < 0 ? visits[s] : 0);
      onTheWay.add(new Mixture.Part(part.chance(), part.choice(), visits));
    }
    return mixture.policy(Mixture.flows(onTheWay));
  }

  /** The policy that has the given flows where there are any, and leads to them from elsewhere. */
  private PairFlows policy(PairFlows flows, Mixture mixture) {
    PairFlows plain = mixture.policy(flows);
    CommunicatingClasses classes = new CommunicatingClasses(plain.chain(tables));
    boolean[] arrives = classes.reaching(s -> flows.through(s) > 0);
    boolean oneClass =
        IntStream.range(0, classes.groups.count).filter(classes::isRecurrent).count() == 1;
    if (oneClass
        && tables.measures.terminals() == 0
        && IntStream.range(0, tables.states).allMatch(s -> arrives[s])) {
      return plain;
    }
    if (!solver.isWeaklyCommunicating()) {
      return flows.policy(approach(mixture));
    }
    boolean[] astray = classes.reaching(s -> !arrives[s]);
    int[] choice = mixture.priced().clone();
    Unichain.steer(solver.graph(), s -> flows.through(s) > 0 || !astray[s], pair -> true, choice);
    return flows.policy(PairFlows.of(choice));
  }

  /** The share of the time in each state. */
  private WideVector times(PairFlows flows) {
    WideVector shares = new WideVector(tables.states);
    Arrays.setAll(shares.high, flows.weighted(model::time)::through);
    return shares;
  }

  /** The flows with a small share of those that wander through each of their end components. */
  private PairFlows joined(Mixture mixture, double share, double dear) {
    PairFlows flows = mixture.flows();
    WideVector from = times(flows);
    double time = Vectors.sum(from.high);
    if (time == 0) {
      return flows;
    }
    double[] allowed = new double[tables.pairs()];
    solver.repeatablePairs().stream().forEach(pair -> allowed[pair] = 1);
    // No move is rare enough for a limit of 0 on a measure that play is never paid.
    IntPredicate isStrict =
        k -> k > 0 && objectives.floor(k) == 0 && mixture.totals().size()[k] == 0;
    for (int k = 0; k < objectives.count(); k++) {
      double usual = objectives.leastReward(k);
      for (int pair : flows.pair) {
        usual = Math.max(usual, Math.abs(objectives.reward(k, pair)));
      }
      for (int pair = 0; pair < allowed.length; pair++) {
        double paid = objectives.reward(k, pair);
        allowed[pair] *= Math.abs(paid) > dear * usual || (isStrict.test(k) && paid < 0) ? 0 : 1;
      }
    }
    PairFlows uniform =
        PairFlows.of(List.of(tables), t -> allowed).policy(PairFlows.of(mixture.priced()));
    PairFlows wandering = uniform.times(visits(uniform, from)).weighted(pair -> share * time);
    double[] extra = objectives.totals(wandering).value();
    if (IntStream.range(0, extra.length).anyMatch(k -> isStrict.test(k) && extra[k] < 0)) {
      return flows;
    }
    // The policies are mixed anew, to make up for what that does to the limits.
    Vectors.addScaled(extra, -share, mixture.totals().value());
    Mixture remixed = mixture.remixed(objectives, mixture.parts(), extra);
    return wandering.plus(1 - share, remixed == null ? flows : remixed.flows());
  }
}
