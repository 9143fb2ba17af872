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
import java.util.function.UnaryOperator;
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

  /** With a split class, whose flows are dear, no more coins than these are purified. */
  private static final int FEW_COINS = 8;

  /** All that leaves a hub must come to one, or the chain mixes too slowly for doubles. */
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
  private boolean metSplitClass;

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
    if (isBlurred(best, tolerance) && weights[0] > 0 && !objectives.isSmall()) {
      best = withMildPenalties(weighted, best, tolerance);
    }
    Optimum found = fromStart(best);
    double upper =
        isBlurred(best, tolerance)
            ? Math.min(found.upper(), sharpened(weighted, best, tolerance).upper())
            : found.upper();
    return new Optimum(found.choice(), found.value(), found.error(), upper, null);
  }

  private boolean isBlurred(Gains best, Tolerance tolerance) {
    Optimum found = fromStart(best);
    return found.error() > 4 * tolerance.goal(Math.abs(found.value()));
  }

  /**
   * The rounding of a huge penalty blurs a large model's gain, even where play avoids it. A milder
   * penalty can only raise the optimum, so that is a bound too.
   */
  private Gains withMildPenalties(Tables weighted, Gains best, Tolerance tolerance) {
    int[] choice = best.choice();
    double usual = 0;
    for (int s : new RecurrentClasses(Chain.of(tables, choice)).groups.member) {
      usual = choice[s] < 0 ? usual : Math.max(usual, Math.abs(weighted.reward[choice[s]]));
    }
    if (usual == 0) {
      // Play that earns nothing gives no scale, and a penalty must still outweigh every prize.
      usual = Math.max(0, Arrays.stream(weighted.reward).max().orElse(0));
    }
    Optimum found = fromStart(best);
    WideVector mild = new WideVector(tables.pairs());
    for (int pair = 0; pair < tables.pairs(); pair++) {
      double least = -DEAR * (usual + Math.abs(found.value()) * model.time(pair));
      boolean harsh = weighted.reward[pair] < least;
      mild.set(
          pair,
          harsh ? least : weighted.reward[pair],
          harsh ? 0 : weighted.remainders.reward(pair));
    }
    if (Arrays.equals(mild.high, weighted.reward)) {
      return best;
    }
    Tables paying = weighted.withRewards(mild.high, mild.low, weighted.measures.rewardError());
    Gains finer = solver.solve(model.paying(paying), null, tolerance, budget.inner(0));
    return fromStart(finer).upper() < found.upper() ? finer : best;
  }

  /**
   * A bound that no rarely reached gain blurs. Staying in an end component gains no more than its
   * greatest rate (r + P h − h) / τ, for any h (Odoni). Where to end up is then a question of total
   * reward, which is asked about the {@link Advantages} under the gains that were found.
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

  @Override
  public double[] visits(int[] choice) {
    Hubs hubs = new Hubs(tables, Chain.of(tables, choice));
    double[] visits = null;
    if (hubs.states.length == 1) {
      trail.follow(choice, hubs.chain.stoppedAt(hubs::contain));
      visits =
          byTrips(
              hubs, new double[] {1}, trail::visits, s -> model.time(choice[s]), start.chances());
    }
    return visits == null ? visits(PairFlows.of(choice)) : visits;
  }

  @Override
  public @Nullable ActionValues actionValues(int[] choice, double[] totals) {
    return trail.actionValues(choice, totals, totals);
  }

  @Override
  public double[] visits(PairFlows policy) {
    return visits(policy, start.mass());
  }

  private double[] visits(PairFlows policy, WideVector from) {
    PolicyTable table = policy.table(tables, 0);
    IntToDoubleFunction time = policy.weighted(model::time)::through;
    Hubs hubs = objectives.isSmall() ? null : new Hubs(tables, Chain.of(tables, table));
    if (hubs != null && hubs.states.length <= Hubs.MAX_HUBS) {
      metSplitClass |= hubs.splitAClass();
      double[] weights = hubs.weights(objectives.steps(0), table, budget).values;
      FlowBalance trips = new FlowBalance(hubs.chain.stoppedAt(hubs::contain), 1, team, budget);
      double[] visits = byTrips(hubs, weights, mass -> trips.visits(mass, null), time, from.high);
      if (visits != null) {
        return visits;
      }
    }
    double[] visits = new LimitingBehaviour(model.under(table)).shares(from, budget).values;
    Arrays.setAll(visits, s -> tables.isTerminal(s) ? 0 : visits[s] / time.applyAsDouble(s));
    return visits;
  }

  /**
   * The flows as a weighted sum of the trips between the hubs; null if doubles don't resolve those.
   *
   * @param trip gives the visits that follow from some mass, until it comes to a hub
   */
  private double @Nullable [] byTrips(
      Hubs hubs,
      double[] weights,
      UnaryOperator<double[]> trip,
      IntToDoubleFunction time,
      double[] from) {
    double[] visits = new double[tables.states];
    for (int i = 0; i < weights.length; i++) {
      if (!tables.isTerminal(hubs.states[i])) {
        double[] own = trip.apply(hubs.stepFrom(hubs.states[i]));
        if (!(Math.abs(IntStream.of(hubs.states).mapToDouble(s -> own[s]).sum() - 1)
            < MAX_LOST_RETURNS)) {
          return null;
        }
        Vectors.addScaled(visits, weights[i], own);
      }
    }
    double[] chance = new double[hubs.home.length];
    double[] arrivals = chance.length > 1 ? trip.apply(from) : null;
    IntStream.of(hubs.states)
        .forEach(s -> chance[hubs.classOf(s)] += arrivals == null ? 1 : arrivals[s]);
    if (arrivals != null
        && !(Math.abs(Vectors.sum(chance) / Vectors.sum(from) - 1) < MAX_LOST_RETURNS)) {
      return null;
    }
    double[] duration = new double[chance.length];
    for (int s : hubs.classes.groups.member) {
      duration[hubs.classOf(s)] += visits[s] > 0 ? visits[s] * time.applyAsDouble(s) : 0;
    }
    double total = Vectors.sum(chance);
    for (int s = 0; s < visits.length; s++) {
      int c = hubs.classOf(s);
      visits[s] = c < 0 || visits[s] == 0 ? 0 : visits[s] * (chance[c] / total / duration[c]);
    }
    return visits;
  }

  @Override
  public List<Supplier<PairFlows>> policies(Mixture mixture) {
    PairFlows flows = mixture.flows();
    List<Supplier<PairFlows>> policies = new ArrayList<>();
    if (!metSplitClass
        || IntStream.range(0, tables.states).filter(s -> flows.count(s) > 1).count() <= FEW_COINS) {
      policies.add(() -> purified(Thinning.of(this, mixture)));
    }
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

  private PairFlows purified(Mixture mixture) {
    // From where the mixture spends its time, each class keeps its share.
    WideVector from = times(mixture.flows());
    return policy(Purification.of(objectives, mixture, policy -> visits(policy, from)), mixture);
  }

  /** A policy's visits on the way to its recurrent classes. */
  private double[] approach(Mixture.Part part) {
    Chain chain = Chain.of(tables, part.choice());
    int[] classOf = new RecurrentClasses(chain).groups.groupOf;
    double[] visits =
        new FlowBalance(chain.stoppedAt(s -> classOf[s] >= 0), 1, team, budget)
            .visits(start.chances(), null);
    Arrays.setAll(visits, s -> classOf[s] < 0 ? visits[s] : 0);
    return visits;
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
      return flows.policy(mixture.policy(mixture.flows(this::approach)));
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
    // Some policy must then have room in that limit, to make up for the moves.
    List<Mixture.@Nullable Part> roomy = new ArrayList<>();
    for (int k = 0; k < objectives.count(); k++) {
      roomy.add(isStrict.test(k) ? withRoomIn(k) : null);
      boolean forbids = isStrict.test(k) && roomy.get(k) == null;
      double usual = objectives.leastReward(k);
      for (int pair : flows.pair) {
        usual = Math.max(usual, Math.abs(objectives.reward(k, pair)));
      }
      for (int pair = 0; pair < allowed.length; pair++) {
        double paid = objectives.reward(k, pair);
        allowed[pair] *= Math.abs(paid) > dear * usual || (forbids && paid < 0) ? 0 : 1;
      }
    }
    PairFlows uniform =
        PairFlows.of(List.of(tables), t -> allowed).policy(PairFlows.of(mixture.priced()));
    PairFlows wandering = uniform.times(visits(uniform, from)).weighted(pair -> share * time);
    for (int k = 1; k < roomy.size(); k++) {
      Mixture.Part part = roomy.get(k);
      if (part != null) {
        double factor = 2 * objectives.totals(wandering).size()[k] / part.totals().value()[k];
        wandering = wandering.plus(factor, PairFlows.of(part.choice()).times(part.visits()));
      }
    }
    double[] extra = objectives.totals(wandering).value();
    if (IntStream.range(0, extra.length).anyMatch(k -> isStrict.test(k) && extra[k] < 0)) {
      return flows;
    }
    // The policies are mixed anew, to make up for what that does to the limits.
    Vectors.addScaled(extra, -share, mixture.totals().value());
    Mixture remixed = mixture.remixed(mixture.parts(), extra);
    return wandering.plus(1 - share, remixed == null ? flows : remixed.flows());
  }

  /** A policy whose total of an objective is above 0, if there is one. */
  private Mixture.@Nullable Part withRoomIn(int k) {
    double[] weights = new double[objectives.count()];
    weights[k] = 1;
    Mixture.Part best = Mixture.Part.of(this, optimum(weights, Tolerance.of(0)).choice(), null);
    return best.totals().value()[k] > Totals.NOISE * best.totals().size()[k] ? best : null;
  }
}
