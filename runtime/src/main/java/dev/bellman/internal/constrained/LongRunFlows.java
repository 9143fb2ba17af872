package dev.bellman.internal.constrained;

import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.graph.CommunicatingClasses;
import dev.bellman.internal.longrun.Gains;
import dev.bellman.internal.longrun.LimitingBehaviour;
import dev.bellman.internal.longrun.LongRunSolver;
import dev.bellman.internal.longrun.RecurrentClasses;
import dev.bellman.internal.longrun.SemiMarkovModel;
import dev.bellman.internal.longrun.Unichain;
import dev.bellman.internal.numeric.Vectors;
import dev.bellman.internal.numeric.WideVector;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Team;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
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
    Tables weighted = objectives.weighted(weights);
    Gains best =
        solver.solve(model.paying(weighted), trail.guess(weights), tolerance, budget.inner(0));
    trail.priced(weights, best.values());
    Optimum found = fromStart(best);
    boolean blurred = found.error() > 4 * tolerance.goal(Math.abs(found.value()));
    return blurred && weights[0] > 0 && !objectives.isSmall()
        ? withMildPenalties(weighted, found, tolerance)
        : found;
  }

  /**
   * The rounding of a huge penalty blurs a large model's gain, even where play avoids it. A milder
   * penalty can only raise the optimum, so that is a bound too.
   */
  private Optimum withMildPenalties(Tables weighted, Optimum found, Tolerance tolerance) {
    int[] choice = found.choice();
    double usual = 0;
    for (int s : new RecurrentClasses(Chain.of(tables, choice)).groups.member) {
      usual = choice[s] < 0 ? usual : Math.max(usual, Math.abs(weighted.reward[choice[s]]));
    }
    if (usual == 0) {
      // Play that earns nothing gives no scale, and a penalty must still outweigh every prize.
      usual = Math.max(0, Arrays.stream(weighted.reward).max().orElse(0));
    }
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
      return found;
    }
    Tables paying = weighted.withRewards(mild.high, mild.low, weighted.measures.rewardError());
    Optimum finer = fromStart(solver.solve(model.paying(paying), null, tolerance, budget.inner(0)));
    return finer.upper() < found.upper() ? finer : found;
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
      double[] mass = new double[tables.states];
      for (int k = chain.start[reference]; k < chain.start[reference + 1]; k++) {
        mass[chain.target[k]] += chain.probability[k];
      }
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
    SemiMarkovModel chain = model.under(policy.table(tables, 0));
    double[] visits = new LimitingBehaviour(chain).shares(from, budget).values;
    Arrays.setAll(
        visits, s -> tables.isTerminal(s) ? 0 : visits[s] / chain.time(chain.tables.pairStart[s]));
    return visits;
  }

  @Override
  public List<Supplier<PairFlows>> policies(Mixture mixture) {
    PairFlows flows = mixture.flows();
    List<Supplier<PairFlows>> policies = new ArrayList<>();
    policies.add(
        () -> {
          PairFlows pure = Purification.of(objectives, mixture, policy -> response(policy, flows));
          return policy(pure, mixture);
        });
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

  /**
   * A change runs on until it meets its class's reference state. Then the multiple of the class's
   * flows is taken off that leaves the class's time as it is.
   */
  private Function<PairFlows, double[]> response(PairFlows policy, PairFlows flows) {
    Chain chain = policy.chain(tables);
    RecurrentClasses classes = new RecurrentClasses(chain);
    FlowBalance balance = new FlowBalance(chain.stoppedAt(classes::isReference), 1, team, budget);
    int[] classOf = classes.groups.groupOf;
    PairFlows times = flows.weighted(model::time);
    PairFlows meanTimes = policy.weighted(model::time);
    return change -> {
      double[] visits = balance.response(tables, change);
      PairFlows changedTimes = change.weighted(model::time);
      double[] added = new double[classes.groups.count];
      double[] time = new double[added.length];
      for (int s = 0; s < tables.states; s++) {
        if (classOf[s] >= 0) {
          added[classOf[s]] += changedTimes.through(s) + visits[s] * meanTimes.through(s);
          time[classOf[s]] += times.through(s);
        }
      }
      for (int s = 0; s < tables.states; s++) {
        if (classOf[s] >= 0 && flows.through(s) > 0) {
          visits[s] -= flows.through(s) * added[classOf[s]] / time[classOf[s]];
        }
      }
      return visits;
    };
  }

  /** The flows with a small share of those that wander through each of their end components. */
  private PairFlows joined(Mixture mixture, double share, double dear) {
    PairFlows flows = mixture.flows();
    PairFlows times = flows.weighted(model::time);
    WideVector from = new WideVector(tables.states);
    Arrays.setAll(from.high, times::through);
    double time = Arrays.stream(from.high).sum();
    if (time == 0) {
      return flows;
    }
    double[] repeatable = new double[tables.pairs()];
    solver.repeatablePairs().stream().forEach(pair -> repeatable[pair] = 1);
    for (int k = 0; k < objectives.count(); k++) {
      double usual = objectives.leastReward(k);
      for (int pair : flows.pair) {
        usual = Math.max(usual, Math.abs(objectives.reward(k, pair)));
      }
      for (int pair = 0; pair < repeatable.length; pair++) {
        repeatable[pair] *= Math.abs(objectives.reward(k, pair)) > dear * usual ? 0 : 1;
      }
    }
    PairFlows uniform =
        PairFlows.of(List.of(tables), t -> repeatable).policy(PairFlows.of(mixture.priced()));
    PairFlows wandering = uniform.times(visits(uniform, from)).weighted(pair -> share * time);
    // The policies are mixed anew, to make up for what that does to the limits.
    double[] extra = objectives.totals(wandering).value();
    Vectors.addScaled(extra, -share, mixture.totals().value());
    Mixture remixed = mixture.remixed(objectives, mixture.parts(), extra);
    return wandering.plus(1 - share, remixed == null ? flows : remixed.flows());
  }
}
