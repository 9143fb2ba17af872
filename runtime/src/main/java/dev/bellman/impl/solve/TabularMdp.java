package dev.bellman.impl.solve;

import dev.bellman.BellmanOperator;
import dev.bellman.Evaluation;
import dev.bellman.Grid;
import dev.bellman.Mdp;
import dev.bellman.Options;
import dev.bellman.Outcome;
import dev.bellman.Policy;
import dev.bellman.QFunction;
import dev.bellman.Solution;
import dev.bellman.ValueFunction;
import dev.bellman.impl.model.Criterion;
import dev.bellman.impl.model.Faults;
import dev.bellman.impl.model.Feature;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.Steps;
import dev.bellman.impl.text.Digits;
import dev.bellman.internal.tables.Tables;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link Mdp}: the typed face of an {@link IndexedModel}. */
public sealed class TabularMdp<S, A> implements IndexedModel.Face<S, A> permits TabularLongRun {
  final IndexedModel<S, A> model;

  TabularMdp(IndexedModel<S, A> model) {
    this.model = model;
  }

  /** The face that suits a model's criterion. */
  public static <S, A> TabularMdp<S, A> of(IndexedModel<S, A> model) {
    return model.criterion().isAverage() ? new TabularLongRun<>(model) : new TabularMdp<>(model);
  }

  @Override
  public IndexedModel<S, A> indexed() {
    return model;
  }

  @Override
  public List<S> states() {
    return model.states();
  }

  @Override
  public List<A> actions() {
    return model.actions();
  }

  @Override
  public List<A> actions(S state) {
    return Steps.common(model.steps().distinct(), t -> actions(t, state));
  }

  @Override
  public List<A> actions(int t, S state) {
    return model.actions(t, state);
  }

  @Override
  public boolean isTerminal(S state) {
    return model.isTerminal(state);
  }

  @Override
  public double probability(S state, A action, S next) {
    return Steps.common(model.steps().distinct(), t -> probability(t, state, action, next));
  }

  @Override
  public double probability(int t, S state, A action, S next) {
    int pair = model.pairOf(model.checkStep(t), state, action);
    return model.tables(t).probabilityOf(pair, model.indexOf(next));
  }

  @Override
  public double reward(S state, A action) {
    return Steps.common(model.steps().distinct(), t -> reward(t, state, action));
  }

  @Override
  public double reward(int t, S state, A action) {
    int pair = model.pairOf(model.checkStep(t), state, action);
    return model.signed(model.tables(t).reward[pair]);
  }

  @Override
  public List<Outcome<S>> outcomes(S state, A action) {
    return Steps.common(model.steps().distinct(), t -> outcomes(t, state, action));
  }

  @Override
  public List<Outcome<S>> outcomes(int t, S state, A action) {
    record Key(int next, double reward) {}
    int pair = model.pairOf(model.checkStep(t), state, action);
    Map<Key, Double> law = new LinkedHashMap<>();
    Tables.OutcomeVisitor merge =
        (next, p, reward) -> law.merge(new Key(next, model.signed(reward)), p, Double::sum);
    model.tables(t).forEachOutcome(pair, merge);
    List<Outcome<S>> outcomes = new ArrayList<>();
    law.forEach((key, p) -> outcomes.add(new Outcome<>(states().get(key.next()), p, key.reward())));
    return List.copyOf(outcomes);
  }

  @Override
  public double duration(S state, A action) {
    return model.duration(model.pairOf(0, state, action));
  }

  @Override
  public List<String> parts() {
    return model.partNames();
  }

  @Override
  public List<String> measures() {
    return model.measureNames();
  }

  @Override
  public double finalValue(S state) {
    return model.signed(model.steps().finalValue(model.indexOf(state)));
  }

  @Override
  public Map<S, Double> initial() {
    Map<S, Double> chances = new LinkedHashMap<>();
    for (int k = 0; k < model.start().size(); k++) {
      chances.put(states().get(model.start().state(k)), model.start().probability(k));
    }
    return Collections.unmodifiableMap(chances);
  }

  @Override
  public double discount() {
    OptionalDouble rate = discountRate();
    return rate.isPresent() ? Math.exp(-rate.getAsDouble()) : model.discount();
  }

  @Override
  public OptionalDouble discountRate() {
    return model.criterion().discountRate();
  }

  @Override
  public OptionalInt horizon() {
    return model.criterion().horizon();
  }

  @Override
  public boolean dependsOnTime() {
    return model.dependsOnTime();
  }

  @Override
  public Optional<Grid<S>> grid() {
    return Optional.ofNullable(model.legend().grid());
  }

  @Override
  public List<String> features() {
    return List.of(model.features().stream().map(Feature::name).toArray(String[]::new));
  }

  @Override
  public boolean minimizes() {
    return model.minimizes();
  }

  @Override
  public TabularMdp<S, A> withDiscount(double newDiscount) {
    return of(model.withDiscount(newDiscount));
  }

  @Override
  public TabularMdp<S, A> withDiscountRate(double rate) {
    if (model.timing() == null) {
      throw Faults.single(
          "definition", "a discount rate needs a model with rates or durations: use withDiscount");
    }
    return of(model.withCriterion(Criterion.atRate(rate)));
  }

  @Override
  public TabularMdp<S, A> withHorizon(int steps) {
    return of(model.withHorizon(steps));
  }

  @Override
  public TabularMdp<S, A> withInitial(S state) {
    return of(model.withInitial(state));
  }

  @Override
  public TabularMdp<S, A> withWeight(String part, double weight) {
    return of(model.withWeight(part, weight));
  }

  @Override
  public TabularMdp<S, A> atStep(int t) {
    return of(model.atStep(t));
  }

  @Override
  public Policy<S, A> uniformPolicy() {
    return model.uniformPolicy();
  }

  @Override
  public Policy<S, A> greedyPolicy(ValueFunction<S> values) {
    return TypedOperators.greedyPolicy(model, values);
  }

  @Override
  public Evaluation<S, A> evaluate(Policy<S, A> policy, Options options) {
    return Solving.evaluate(model, policy, options);
  }

  @Override
  public Solution<S, A> solve(Options options) {
    return Solving.solve(model, null, options);
  }

  @Override
  public Solution<S, A> solveFrom(ValueFunction<S> guess, Options options) {
    return Solving.solve(model, guess, options);
  }

  @Override
  public BellmanOperator<ValueFunction<S>> optimalityOperator() {
    return TypedOperators.onValues(model, null);
  }

  @Override
  public BellmanOperator<QFunction<S, A>> optimalityOperatorOnQ() {
    return TypedOperators.onQ(model, null);
  }

  @Override
  public BellmanOperator<ValueFunction<S>> expectationOperator(Policy<S, A> policy) {
    return TypedOperators.onValues(model, policy);
  }

  @Override
  public BellmanOperator<QFunction<S, A>> expectationOperatorOnQ(Policy<S, A> policy) {
    return TypedOperators.onQ(model, policy);
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof TabularMdp<?, ?> that && model.equals(that.model);
  }

  @Override
  public final int hashCode() {
    return model.hashCode();
  }

  @Override
  public String toString() {
    boolean average = model.criterion().isAverage();
    return (average ? "LongRun of " : "Mdp of ")
        + Digits.count(states().size(), "state")
        + ", "
        + Digits.count(actions().size(), "action")
        + " and "
        + Digits.count(model.tables(0).measures.transitions(), "transition")
        + (average ? "" : ", " + model.criterion().describe())
        + (minimizes() ? ", minimizing" : "")
        + (model.legend().origin() == null ? "" : ", estimated from a log");
  }
}
