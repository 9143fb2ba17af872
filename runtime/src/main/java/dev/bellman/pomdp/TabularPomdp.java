package dev.bellman.pomdp;

import static java.util.stream.Collectors.toList;

import dev.bellman.Mdp;
import dev.bellman.Options;
import dev.bellman.Policy;
import dev.bellman.impl.model.Distribution;
import dev.bellman.impl.model.Faults;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.Ledger;
import dev.bellman.impl.model.Space;
import dev.bellman.impl.model.Steps;
import dev.bellman.impl.solve.TabularMdp;
import dev.bellman.impl.text.Labels;
import dev.bellman.internal.kernels.StepTables;
import dev.bellman.internal.pomdp.BayesFilter;
import dev.bellman.internal.pomdp.HiddenModel;
import dev.bellman.internal.pomdp.ObservationRewards;
import dev.bellman.internal.pomdp.Sensor;
import dev.bellman.internal.tables.Tables;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link Pomdp}. */
final class TabularPomdp<S, A, O> implements Pomdp<S, A, O> {
  /** The hidden model as it was given, which leaves out the rewards of observations. */
  final IndexedModel<S, A> process;

  /** The hidden model with all rewards. */
  final IndexedModel<S, A> mdp;

  final Space<O> observations;
  final Sensor sensor;

  /** The same law with the rewards of observations, which need a row for each transition. */
  final Sensor paying;

  final HiddenModel model;
  private final @Nullable O first;

  TabularPomdp(
      IndexedModel<S, A> process,
      Space<O> observations,
      Sensor sensor,
      Sensor paying,
      @Nullable O first) {
    this.process = process;
    this.mdp = paying.equals(sensor) ? process : withMeanRewards(process, paying);
    this.paying = paying;
    this.observations = observations;
    this.sensor = sensor;
    this.first = first;
    model = hide(mdp, sensor);
  }

  static HiddenModel hide(IndexedModel<?, ?> mdp, Sensor sensor) {
    return new HiddenModel(
        mdp.steps(), mdp.actions().size(), sensor, mdp.discount(), mdp.criterion().horizon());
  }

  private static <S, A> IndexedModel<S, A> withMeanRewards(IndexedModel<S, A> mdp, Sensor paying) {
    StepTables steps = mdp.steps();
    List<Tables> paid =
        steps.all().stream().map(step -> ObservationRewards.addTo(step, paying)).collect(toList());
    return mdp.with(StepTables.of(paid, steps.timed(), steps.finalValues()), null, Ledger.EMPTY);
  }

  static <S, A, O> TabularPomdp<S, A, O> of(Pomdp<S, A, O> pomdp) {
    if (pomdp instanceof TabularPomdp<S, A, O> tabular) {
      return tabular;
    }
    throw new IllegalArgumentException("a model must come from Pomdp.builder or a generated class");
  }

  /** This model with a part or a measure of the hidden one as its only reward. */
  TabularPomdp<S, A, O> measure(String name) {
    return new TabularPomdp<>(process.measure(name), observations, sensor, sensor, first);
  }

  @Override
  public Mdp<S, A> fullyObservable() {
    return TabularMdp.of(mdp);
  }

  @Override
  public List<O> observations() {
    return observations;
  }

  @Override
  public Map<O, Double> observationChances(A action, S next) {
    if (sensor.dependsOnState()) {
      throw new IllegalStateException(
          "what is seen depends on the state left: pass it as the first argument");
    }
    return observationChances(next, action, next);
  }

  @Override
  public Map<O, Double> observationChances(S state, A action, S next) {
    Map<Integer, Double> chances = new LinkedHashMap<>();
    int row = row(sensor, state, action, next);
    sensor.rows().forEachOutcome(row, (seen, chance, reward) -> chances.put(seen, chance));
    return named(chances);
  }

  @Override
  public double observationReward(S state, A action, S next, O observation) {
    int index = indexOf(observation);
    Map<Integer, Double> rewards = new HashMap<>();
    int row = row(paying, state, action, next);
    paying.rows().forEachOutcome(row, (seen, chance, reward) -> rewards.put(seen, reward));
    return mdp.signed(rewards.getOrDefault(index, 0.0));
  }

  @Override
  public boolean observationDependsOnState() {
    return sensor.dependsOnState();
  }

  private int row(Sensor table, S state, A action, S next) {
    int row = table.row(mdp.indexOf(state), mdp.indexOfAction(action), mdp.indexOf(next));
    if (row < 0) {
      String from = table.dependsOnState() ? " from " + state : "";
      throw new IllegalArgumentException(action + " never leads" + from + " to " + next);
    }
    return row;
  }

  @Override
  public boolean observesStart() {
    return first == null && !sensor.dependsOnAction();
  }

  @Override
  public Optional<O> firstObservation() {
    return Optional.ofNullable(first);
  }

  @Override
  public Map<O, Double> firstObservationChances(S start) {
    requireFirstObservation();
    mdp.indexOf(start);
    return first == null ? observationChances(actions().get(0), start) : Map.of(first, 1.0);
  }

  @Override
  public Pomdp<S, A, O> withFirstObservation(O observation) {
    return new TabularPomdp<>(
        process, observations, sensor, paying, observations.get(indexOf(observation)));
  }

  @Override
  public Pomdp<S, A, O> withDiscount(double discount) {
    return new TabularPomdp<>(process.withDiscount(discount), observations, sensor, paying, first);
  }

  @Override
  public Pomdp<S, A, O> withHorizon(int steps) {
    return new TabularPomdp<>(process.withHorizon(steps), observations, sensor, paying, first);
  }

  @Override
  public Pomdp<S, A, O> withInitial(S state) {
    return new TabularPomdp<>(process.withInitial(state), observations, sensor, paying, first);
  }

  @Override
  public TabularBelief<S> initialBelief() {
    return new TabularBelief<>(mdp, BayesFilter.of(mdp.start().required().toRow()), 0);
  }

  @Override
  public Belief<S> initialBelief(O firstObservation) {
    requireFirstObservation();
    int seen = indexOf(firstObservation);
    TabularBelief<S> prior = initialBelief();
    BayesFilter after = observesStart() ? prior.filter.observe(sensor, seen) : prior.filter;
    if (after.size() == 0 || !(first == null || first.equals(firstObservation))) {
      throw new IllegalArgumentException(
          "no episode begins with the observation " + firstObservation + "; the start is " + prior);
    }
    return new TabularBelief<>(mdp, after, 0);
  }

  @Override
  public List<A> actions(Belief<S> belief) {
    BayesFilter live = TabularBelief.filterOf(belief, mdp).goingOn(model);
    if (live.size() == 0 || model.isOver(belief.step())) {
      return List.of();
    }
    Tables tables = model.tables(belief.step());
    return List.copyOf(
        IntStream.range(0, model.actions)
            .filter(a -> live.stream().allMatch(s -> tables.pair(s, a) >= 0))
            .mapToObj(mdp.actions()::get)
            .collect(toList()));
  }

  @Override
  public Belief<S> belief(int t, Map<S, Double> chances) {
    Steps.check(t, mdp.criterion().lastStep());
    Distribution<S> written = new Distribution<>(mdp.states(), "state");
    chances.forEach(written::add);
    if (!written.finish()) {
      Faults faults = new Faults();
      written.report(faults, "belief", () -> "the belief");
      faults.throwIfAny();
    }
    return new TabularBelief<>(mdp, BayesFilter.of(written.row()), t);
  }

  @Override
  public Belief<S> update(Belief<S> belief, A action, O observation) {
    int a = mdp.indexOfAction(action);
    BayesFilter after =
        acting(belief, action).update(model, belief.step(), a, indexOf(observation));
    if (after.size() == 0) {
      List<O> possible = List.copyOf(predict(belief, action).keySet());
      throw new IllegalArgumentException(
          observation
              + " can't be seen after "
              + action
              + " from the belief "
              + belief
              + ", only ["
              + Labels.firstFew(possible)
              + "]: the belief or the model is wrong. Give a sensor that can err a chance of erring");
    }
    int next = belief.step() == Integer.MAX_VALUE ? belief.step() : belief.step() + 1;
    return new TabularBelief<>(mdp, after, next);
  }

  @Override
  public Map<O, Double> predict(Belief<S> belief, A action) {
    int a = mdp.indexOfAction(action);
    return named(acting(belief, action).observationChances(model, belief.step(), a));
  }

  @Override
  public double reward(Belief<S> belief, A action) {
    int a = mdp.indexOfAction(action);
    BayesFilter live = acting(belief, action);
    Tables tables = model.tables(belief.step());
    return mdp.signed(
        live.stream().mapToDouble(s -> live.chanceOf(s) * tables.reward[tables.pair(s, a)]).sum());
  }

  /** The belief given that the episode goes on. Throws if it can't. */
  BayesFilter goingOn(Belief<S> belief) {
    BayesFilter live = TabularBelief.filterOf(belief, mdp).goingOn(model);
    if (live.size() == 0 || model.isOver(belief.step())) {
      String why = live.size() == 0 ? "holds only terminal states" : "is at the horizon";
      throw new IllegalArgumentException("the episode is over: the belief " + belief + " " + why);
    }
    return live;
  }

  /** The belief given that an action is taken. Throws if it can't be. */
  BayesFilter acting(Belief<S> belief, A action) {
    BayesFilter live = goingOn(belief);
    Tables tables = model.tables(belief.step());
    int a = mdp.indexOfAction(action);
    for (int s : live.stream().toArray()) {
      if (tables.pair(s, a) < 0) {
        throw new IllegalArgumentException(
            action + " is not available in " + states().get(s) + ", which the belief allows");
      }
    }
    return live;
  }

  @Override
  public void check(Policy<O, A> policy) {
    ObservationPolicies.tabulate(this, policy);
  }

  @Override
  public ObservationEvaluation<S, A, O> evaluate(Policy<O, A> policy, Options options) {
    requireFirstObservation();
    return new ProductEvaluation<>(this, policy, options);
  }

  @Override
  public BeliefSolution<S, A> solve(Options options) {
    return new BeliefSolving<>(this, initialBelief(), observesStart(), options).run(true);
  }

  @Override
  public BeliefSolution<S, A> solveFrom(Belief<S> belief, Options options) {
    return new BeliefSolving<>(this, belief, false, options).run(true);
  }

  @Override
  public BeliefSolution<S, A> approximate(Options options) {
    return new BeliefSolving<>(this, initialBelief(), observesStart(), options).run(false);
  }

  @Override
  public BeliefSolution<S, A> approximateFrom(Belief<S> belief, Options options) {
    return new BeliefSolving<>(this, belief, false, options).run(false);
  }

  @Override
  public BeliefSolution<S, A> solutionOf(List<AlphaVector<S, A>> vectors) {
    return new BeliefSolving<>(this, initialBelief(), observesStart(), Options.defaults())
        .adopt(vectors);
  }

  @Override
  public String toString() {
    return "Pomdp of " + observations.size() + " observations over an " + fullyObservable();
  }

  void requireFirstObservation() {
    if (first == null && sensor.dependsOnAction()) {
      throw new IllegalStateException(
          "observations depend on the action, so nothing is seen before the first one: say what"
              + " every episode begins with by withFirstObservation(observation)");
    }
  }

  private int indexOf(O observation) {
    return observations.require(observation, "an observation");
  }

  private Map<O, Double> named(Map<Integer, Double> byIndex) {
    Map<O, Double> chances = new LinkedHashMap<>();
    byIndex.forEach((seen, chance) -> chances.put(observations.get(seen), chance));
    return Collections.unmodifiableMap(chances);
  }
}
