package dev.bellman.pomdp;

import static java.util.stream.Collectors.toList;

import dev.bellman.impl.model.Distribution;
import dev.bellman.impl.model.Faults;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.Steps;
import dev.bellman.impl.text.Labels;
import dev.bellman.internal.pomdp.BayesFilter;
import dev.bellman.internal.pomdp.HiddenModel;
import dev.bellman.internal.tables.Tables;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Answers the questions about one step from a belief, and refuses a step that can't be taken. */
final class BeliefUpdates<S, A, O> {
  private final TabularPomdp<S, A, O> pomdp;
  private final IndexedModel<S, A> mdp;
  private final HiddenModel model;

  BeliefUpdates(TabularPomdp<S, A, O> pomdp) {
    this.pomdp = pomdp;
    mdp = pomdp.mdp;
    model = pomdp.model;
  }

  List<A> actions(Belief<S> belief) {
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

  Belief<S> belief(int t, Map<S, Double> chances) {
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

  Belief<S> update(Belief<S> belief, A action, O observation) {
    int a = mdp.indexOfAction(action);
    BayesFilter after =
        acting(belief, action).update(model, belief.step(), a, pomdp.indexOf(observation));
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

  Map<O, Double> predict(Belief<S> belief, A action) {
    int a = mdp.indexOfAction(action);
    return pomdp.named(acting(belief, action).observationChances(model, belief.step(), a));
  }

  double reward(Belief<S> belief, A action) {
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
            action + " is not available in " + pomdp.states().get(s) + ", which the belief allows");
      }
    }
    return live;
  }
}
