package dev.bellman.pomdp;

import dev.bellman.Policy;
import dev.bellman.Progress;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.solve.EstimateNote;
import dev.bellman.impl.solve.ResultSheet;
import dev.bellman.impl.text.Digits;
import dev.bellman.internal.pomdp.Bounds;
import dev.bellman.internal.pomdp.Hsvi;
import dev.bellman.internal.pomdp.UnnormalizedBelief;
import java.util.List;

/** The one implementation of {@link BeliefSolution}. Bounds on gains swap sides to bound costs. */
final class AlphaSolution<S, A> implements BeliefSolution<S, A>, ResultSheet.Source<S, A> {
  private final TabularPomdp<S, A, ?> pomdp;
  private final IndexedModel<S, A> mdp;
  private final Bounds bounds;
  private final double attained;
  private final double unbeaten;
  private final double gap;
  private final boolean converged;
  private final List<Progress> history;
  private final int firstStep;

  AlphaSolution(TabularPomdp<S, A, ?> pomdp, Hsvi search, int firstStep, List<Progress> history) {
    this.pomdp = pomdp;
    this.mdp = pomdp.mdp;
    this.bounds = search.bounds();
    this.attained = search.lower();
    this.unbeaten = search.upper();
    this.gap = search.gap();
    this.converged = search.isClosed();
    this.history = history;
    this.firstStep = firstStep;
  }

  @Override
  public A action(Belief<S> belief) {
    int action = bounds.action(layer(belief), pomdp.goingOn(belief).live(pomdp.model));
    if (action == Bounds.NO_PLAN) {
      throw new IllegalArgumentException(
          "no plan is known that keeps to available actions from the belief "
              + belief
              + ": call solveFrom with it"
              + (pomdp.observesStart() ? ", or begin with initialBelief(firstObservation)" : ""));
    }
    return mdp.actions().get(action);
  }

  @Override
  public Policy<Belief<S>, A> policy() {
    return Policy.<Belief<S>, A>of(this::action).named("solved");
  }

  @Override
  public double lowerBound() {
    return mdp.signed(mdp.minimizes() ? unbeaten : attained);
  }

  @Override
  public double lowerBound(Belief<S> belief) {
    return bound(belief, mdp.minimizes());
  }

  @Override
  public double upperBound() {
    return mdp.signed(mdp.minimizes() ? attained : unbeaten);
  }

  @Override
  public double upperBound(Belief<S> belief) {
    return bound(belief, !mdp.minimizes());
  }

  @Override
  public double gap() {
    return gap;
  }

  @Override
  public boolean converged() {
    return converged;
  }

  @Override
  public Pomdp<S, A, ?> model() {
    return pomdp;
  }

  @Override
  public List<AlphaVector<S, A>> vectors() {
    return new AlphaVectorList<>(mdp, bounds.plans());
  }

  @Override
  public List<Progress> history() {
    return history;
  }

  @Override
  public ResultSheet<S, A> sheet() {
    return new CertaintySheet<>(new CertaintySheet.Midpoints<>(this, firstStep));
  }

  @Override
  public String toString() {
    return "the optimum between "
        + Digits.show(lowerBound())
        + " and "
        + Digits.show(upperBound())
        + ", a gap of "
        + Digits.bound(gap)
        + EstimateNote.after(mdp);
  }

  private double bound(Belief<S> belief, boolean aboveGains) {
    UnnormalizedBelief live = TabularBelief.filterOf(belief, mdp).live(pomdp.model);
    int t = layer(belief);
    return mdp.signed(aboveGains ? bounds.upper(t, live) : bounds.lower(t, live));
  }

  private int layer(Belief<S> belief) {
    return mdp.criterion().layer(belief.step());
  }
}
