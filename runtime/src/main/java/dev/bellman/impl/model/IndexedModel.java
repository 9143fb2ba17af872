package dev.bellman.impl.model;

import dev.bellman.Mdp;
import dev.bellman.Policy;
import dev.bellman.internal.kernels.StepTables;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Rewards;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.tables.Timing;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The data of a checked model: numbered states and actions, their tables, a start and a criterion.
 * Immutable. A variant shares the tables.
 */
public final class IndexedModel<S, A> {
  private final Space<S> states;
  private final Space<A> actions;
  private final StepTables steps;
  private final boolean minimize;
  private final Start start;
  private final Criterion criterion;
  private final Legend<S> legend;
  private final @Nullable Timing timing;
  private final Ledger ledger;
  private volatile @Nullable Policy<S, A> uniform;
  private @Nullable Uniformization<S, A> uniformization;

  /** A public model that is the typed face of one of these. */
  public interface Face<S, A> extends Mdp<S, A> {
    IndexedModel<S, A> indexed();
  }

  /** The data behind a model, which is how every subject of the API reads it. */
  public static <S, A> IndexedModel<S, A> of(Mdp<S, A> mdp) {
    if (mdp instanceof Face<S, A> face) {
      return face.indexed();
    }
    throw new IllegalArgumentException("a model must come from Mdp.builder or a generated class");
  }

  /** With {@code minimize}, the tables hold negated costs. */
  public IndexedModel(
      Space<S> states,
      Space<A> actions,
      StepTables steps,
      boolean minimize,
      Start start,
      Criterion criterion,
      Legend<S> legend,
      @Nullable Timing timing,
      Ledger ledger) {
    this.states = states;
    this.actions = actions;
    this.steps = steps;
    this.minimize = minimize;
    this.start = start;
    this.criterion = criterion;
    this.legend = legend;
    this.timing = timing;
    this.ledger = ledger;
  }

  /** The same model with other tables, and the times and the ledger that go with them. */
  public IndexedModel<S, A> with(StepTables newSteps, @Nullable Timing times, Ledger newLedger) {
    return new IndexedModel<>(
        states, actions, newSteps, minimize, start, criterion, legend, times, newLedger);
  }

  /** The same model in another form; for other numbers, see {@link #withTables}. */
  public IndexedModel<S, A> withSteps(StepTables newSteps) {
    return with(newSteps, timing, ledger);
  }

  /** A derived model of plain steps that are all alike, without parts or measures. */
  public IndexedModel<S, A> withTables(Tables tables) {
    return with(StepTables.of(List.of(tables), false, new double[0]), null, Ledger.EMPTY);
  }

  public IndexedModel<S, A> withCriterion(Criterion newCriterion) {
    if (timing != null) {
      checkSuitsTime(newCriterion);
    }
    return new IndexedModel<>(
        states, actions, steps, minimize, start, newCriterion, legend, timing, ledger);
  }

  /** The same model over other spaces, which hold the same values in the same order. */
  public IndexedModel<S, A> withSpaces(Space<S> sameStates, Space<A> sameActions) {
    return new IndexedModel<>(
        sameStates, sameActions, steps, minimize, start, criterion, legend, timing, ledger);
  }

  public IndexedModel<S, A> withLegend(Legend<S> newLegend) {
    return new IndexedModel<>(
        states, actions, steps, minimize, start, criterion, newLegend, timing, ledger);
  }

  public IndexedModel<S, A> withInitial(S state) {
    Start certain = Start.at(indexOf(state));
    return new IndexedModel<>(
        states, actions, steps, minimize, certain, criterion, legend, timing, ledger);
  }

  public IndexedModel<S, A> withDiscount(double discount) {
    return withCriterion(criterion.withDiscount(discount));
  }

  public IndexedModel<S, A> withHorizon(int count) {
    Criterion shorter = new Criterion.FiniteHorizon(count, timing == null ? discount() : 1);
    if (steps.timed() && count > criterion.lastStep()) {
      throw Faults.single(
          "definition",
          "the model's rules look at the step and were asked about only "
              + criterion.lastStep()
              + " steps: build it again for a horizon of "
              + count);
    }
    return withSteps(steps.first(count)).withCriterion(shorter);
  }

  /** This model judged by its long-run average, whatever its discount. */
  public IndexedModel<S, A> inTheLongRun() {
    if (criterion.hasHorizon()) {
      throw Faults.single(
          "definition", "a model with a horizon has no long run: build it without the horizon");
    }
    return criterion.isAverage() ? this : withCriterion(new Criterion.Average());
  }

  /** The model without a horizon in which every step is like step t. */
  public IndexedModel<S, A> atStep(int t) {
    StepTables alike = steps.only(checkStep(t));
    if (!criterion.hasHorizon()) {
      return this;
    }
    Ledger ofStep =
        ledger.map(all -> new Ledger.Entry(List.of(all.step(t)), all.hasFinalValues(), null));
    return with(alike, null, ofStep).withCriterion(Criterion.endless(discount()));
  }

  /** Refuses a criterion that counts steps, for a model whose steps take time. */
  public static void checkSuitsTime(Criterion criterion) {
    if (criterion.hasHorizon()) {
      throw Faults.single(
          "definition",
          "a model with rates or durations can't have a horizon: use discountRate, or make the"
              + " time or the number of steps part of the state");
    }
    if (criterion instanceof Criterion.Discounted) {
      throw Faults.single(
          "definition",
          "a model with rates or durations is discounted by time, not by step: use"
              + " discountRate(r) or withDiscountRate(r) for e^(-r t), or discount(1) for none");
    }
  }

  /** The names of the parts that add up to the reward; none if no reward has a name. */
  public List<String> partNames() {
    return ledger.parts;
  }

  public List<String> measureNames() {
    return ledger.measures;
  }

  /** This model with a part or a measure as its reward, signed as this model's is. */
  public IndexedModel<S, A> measure(String name) {
    if (ledger.isWholeReward(name)) {
      return this;
    }
    Ledger.Entry entry = ledger.entry(name);
    double[] finalValues = entry.hasFinalValues() ? steps.finalValues() : new double[0];
    return paying(entry, finalValues, ledger.withoutParts());
  }

  /** This model with a part of its reward multiplied by a weight. */
  public IndexedModel<S, A> withWeight(String part, double weight) {
    Ledger scaled = ledger.scaled(part, weight, this);
    if (weight == 1) {
      return this;
    }
    double[] finalValues = steps.finalValues();
    if (scaled.hasFinalValues(part)) {
      Arrays.setAll(finalValues, s -> weight * finalValues[s] + 0.0);
      Weights.checkAmount(part, weight, Rounding.maxAbs(finalValues));
    }
    return paying(scaled.sumOfParts(), finalValues, scaled);
  }

  /** The reward, as the entry of a part that is the only one. */
  Ledger.Entry wholeReward() {
    Map<Tables, Rewards> distinct = new HashMap<>();
    List<Rewards> paid = new ArrayList<>();
    steps.all().forEach(step -> paid.add(distinct.computeIfAbsent(step, Tables::rewards)));
    return new Ledger.Entry(paid, true, timing);
  }

  /** The same moves and times, with another reward. */
  private IndexedModel<S, A> paying(Ledger.Entry entry, double[] finalValues, Ledger newLedger) {
    record Step(Tables moves, Rewards rewards) {}
    Map<Step, Tables> distinct = new HashMap<>();
    List<Tables> paid = new ArrayList<>();
    for (int t = 0; t < (steps.timed() ? criterion.lastStep() : 1); t++) {
      paid.add(
          distinct.computeIfAbsent(
              new Step(tables(t), entry.step(t)), step -> step.moves.withRewards(step.rewards)));
    }
    return with(StepTables.of(paid, steps.timed(), finalValues), entry.timing(), newLedger);
  }

  /** How long the pairs take; null for plain steps. */
  public @Nullable Timing timing() {
    return timing;
  }

  /** The mean time of a pair; 1 for plain steps. */
  public double duration(int pair) {
    return timing == null ? 1 : timing.time(pair);
  }

  /** The plain discounted form of a model with a {@link Criterion.DiscountRate}. */
  public synchronized Uniformization<S, A> uniformized() {
    if (uniformization == null) {
      uniformization = new Uniformization<>(this, ledger);
    }
    return uniformization;
  }

  /** This model with one discount for every step: itself, unless it has a discount rate. */
  public IndexedModel<S, A> inEqualSteps() {
    return criterion instanceof Criterion.DiscountRate ? uniformized().model() : this;
  }

  public Space<S> states() {
    return states;
  }

  public Space<A> actions() {
    return actions;
  }

  /** The actions available in a state at a step. */
  public List<A> actions(int t, S state) {
    return List.copyOf(actionsAt(t, indexOf(state)));
  }

  /** The same for the state with the given number. It is a view, since many are never read. */
  public List<A> actionsAt(int t, int s) {
    int[] pairStart = tables(checkStep(t)).pairStart;
    return new AbstractList<>() {
      @Override
      public A get(int position) {
        return actionOf(t, pairStart[s] + Objects.checkIndex(position, size()));
      }

      @Override
      public int size() {
        return pairStart[s + 1] - pairStart[s];
      }
    };
  }

  public StepTables steps() {
    return steps;
  }

  public Tables tables(int t) {
    return steps.tables(t);
  }

  public boolean dependsOnTime() {
    return steps.distinct() > 1;
  }

  public Start start() {
    return start;
  }

  public Criterion criterion() {
    return criterion;
  }

  public double discount() {
    return criterion.discount();
  }

  public Legend<S> legend() {
    return legend;
  }

  public List<Feature> features() {
    return legend.features(states);
  }

  public boolean minimizes() {
    return minimize;
  }

  public synchronized Policy<S, A> uniformPolicy() {
    if (uniform == null) {
      uniform = TablePolicies.uniform(this);
    }
    return uniform;
  }

  /** Converts between the tables' numbers and the user's, in either direction. */
  public double signed(double number) {
    return (minimize ? -number : number) + 0.0;
  }

  /** Checks that a step is taken at t. */
  public int checkStep(int t) {
    return Steps.check(t, criterion.lastDecision());
  }

  public boolean isTerminal(S state) {
    return tables(0).isTerminal(indexOf(state));
  }

  /** The number of a state, which must be in the model. */
  public int indexOf(S state) {
    return states.require(state, "a state");
  }

  public int indexOfAction(A action) {
    return actions.require(action, "an action");
  }

  /** The pair of a state and an action, which must be available there. */
  public int pairOf(int t, S state, A action) {
    return pairAt(t, indexOf(state), action);
  }

  /** The same for the state with the given number. */
  public int pairAt(int t, int s, A action) {
    int pair = tables(t).pair(s, actions.find(action));
    if (pair < 0) {
      String when = dependsOnTime() ? " at t = " + t : "";
      String why = tables(t).isTerminal(s) ? ", which is terminal" : when;
      throw new IllegalArgumentException(action + " is not available in " + states.get(s) + why);
    }
    return pair;
  }

  public A actionOf(int t, int pair) {
    return actions.get(tables(t).action[pair]);
  }

  /** Whether this is the very object that {@link #uniformPolicy} gave, which needs no checks. */
  @SuppressWarnings("ReferenceEquality") // Equality would compare the decisions in every state.
  public boolean isUniform(Policy<S, A> policy) {
    return policy == uniform;
  }

  /** Checks a policy at one step, and gives its chances by pair. */
  public PolicyTable tabulate(Policy<S, A> policy, int t) {
    return isUniform(policy)
        ? PolicyTable.uniform(tables(t))
        : PolicyChecker.tabulate(this, policy, t);
  }
}
