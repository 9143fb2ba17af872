package dev.bellman.spi;

import dev.bellman.Mdp;
import dev.bellman.Policy;
import dev.bellman.ProgressListener;
import dev.bellman.impl.generated.AnnotatedModel;
import dev.bellman.impl.generated.Clause;
import dev.bellman.impl.generated.Contract;
import dev.bellman.impl.generated.PolicyChecks;
import dev.bellman.impl.solve.TabularMdp;
import dev.bellman.pomdp.Pomdp;
import dev.bellman.pomdp.PomdpBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * An annotated model whose state is hidden, as its generated class describes it, for one use.
 * Nothing that the compiler found about observations is kept, so nothing of it can be stale.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 * @param <O> the type of observations
 */
public final class GeneratedPomdp<S, A, O> {
  private final AnnotatedModel<S, A> model;
  private final CompiledModel<S, A> compiled;
  private final Function<Mdp<S, A>, PomdpBuilder<S, A, O>> sensor;
  private final List<Contract<O, A>> contracts = new ArrayList<>();

  GeneratedPomdp(
      AnnotatedModel<S, A> model,
      CompiledModel<S, A> compiled,
      Function<Mdp<S, A>, PomdpBuilder<S, A, O>> sensor) {
    this.model = model;
    this.compiled = compiled;
    this.sensor = sensor;
  }

  /** Adds a policy that sees only observations, to check with the model. */
  public GeneratedPomdp<S, A, O> policy(Policy<O, A> policy) {
    contracts.add(new Contract<>(policy));
    return this;
  }

  /** Holds the last policy to an element of its {@code @NamedPolicy}. */
  public GeneratedPomdp<S, A, O> promise(String element, double limit) {
    contracts.get(contracts.size() - 1).clauses().add(Clause.of(element, limit));
    return this;
  }

  /** Builds and checks the model. */
  public Pomdp<S, A, O> build(ProgressListener progress) {
    Pomdp<S, A, O> pomdp = sensor.apply(TabularMdp.of(compiled.build(model, progress))).build();
    PolicyChecks.run(pomdp, contracts);
    return pomdp;
  }

  /** Builds the model to find its states and actions, and does not check its policies. */
  public Mdp<S, A> explore() {
    return TabularMdp.of(model.tabulate(ProgressListener.NONE));
  }

  /** Builds and checks the model for the compiler. */
  public Inspection<S, A> inspect() {
    Mdp<S, A> seen = build(ProgressListener.NONE).fullyObservable();
    return new Inspection<>(model, seen, /* hidden= */ true);
  }
}
