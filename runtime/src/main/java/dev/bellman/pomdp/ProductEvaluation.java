package dev.bellman.pomdp;

import dev.bellman.Chances;
import dev.bellman.Evaluation;
import dev.bellman.Options;
import dev.bellman.Policy;
import dev.bellman.Progress;
import dev.bellman.impl.model.Faults;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.Ledger;
import dev.bellman.impl.model.Legend;
import dev.bellman.impl.model.Space;
import dev.bellman.impl.model.TablePolicies;
import dev.bellman.impl.solve.EstimateNote;
import dev.bellman.impl.solve.Solving;
import dev.bellman.impl.text.Digits;
import dev.bellman.internal.kernels.StepTables;
import dev.bellman.internal.pomdp.ProductChain;
import dev.bellman.internal.tables.Row;
import java.util.List;

/** Evaluates an observation policy as an ordinary policy on the model's {@link ProductChain}. */
final class ProductEvaluation<S, A, O> implements ObservationEvaluation<S, A, O> {
  private final TabularPomdp<S, A, O> pomdp;
  private final Options options;
  private final IndexedModel<S, A> mdp;
  private final Policy<O, A> policy;
  private final ProductChain chain;
  private final Evaluation<Node, A> values;

  /** A node of the chain, which messages show as its state. */
  private record Node(int index, Object state) {
    @Override
    public String toString() {
      return state.toString();
    }
  }

  ProductEvaluation(TabularPomdp<S, A, O> pomdp, Policy<O, A> policy, Options options) {
    this.pomdp = pomdp;
    this.options = options;
    this.mdp = pomdp.mdp;
    this.policy = policy;
    if ((mdp.actions().size() + 1L) * mdp.states().size() > Integer.MAX_VALUE - 16
        && pomdp.sensor.dependsOnAction()) {
      throw Faults.single("too-large", "states times actions must be below 2^31 for evaluate");
    }
    chain = new ProductChain(pomdp.model, ObservationPolicies.tabulate(pomdp, policy));
    Space<Node> nodes = Space.indexed(chain.nodes(), this::node, Node::index);
    IndexedModel<Node, A> product =
        new IndexedModel<>(
            nodes,
            mdp.actions(),
            StepTables.of(chain.steps(), mdp.steps().timed(), chain.finalValues()),
            mdp.minimizes(),
            mdp.start(),
            mdp.criterion(),
            Legend.none(),
            /* timing= */ null,
            Ledger.EMPTY);
    boolean timed = policy.dependsOnTime() || mdp.dependsOnTime();
    values =
        Solving.evaluate(
            product, TablePolicies.drawing(policy.name(), timed, this::describe), options);
  }

  private Node node(int index) {
    return new Node(index, mdp.states().get(chain.state(index)));
  }

  private void describe(int t, Node node, Chances<A> chances) {
    Row row = chain.choice(t, node.index);
    for (int k = 0; k < row.size(); k++) {
      chances.add(mdp.actions().get(row.target(k)), row.chance(k));
    }
  }

  @Override
  public Pomdp<S, A, O> model() {
    return pomdp;
  }

  @Override
  public boolean canStartIn(S start) {
    return chain.canStartIn(mdp.indexOf(start));
  }

  @Override
  public Policy<O, A> policy() {
    return policy;
  }

  @Override
  public double expectedReturn() {
    return values.expectedReturn();
  }

  @Override
  public double value(S start) {
    if (!canStartIn(start)) {
      throw new IllegalArgumentException(
          policy.name() + " may begin with an action that is not available in " + start);
    }
    return values.value(0, node(mdp.indexOf(start)));
  }

  @Override
  public double q(S state, A action) {
    return values.q(node(mdp.indexOf(state)), action);
  }

  @Override
  public double q(int t, S state, A action) {
    return values.q(t, node(mdp.indexOf(state)), action);
  }

  @Override
  public double errorBound() {
    return values.errorBound();
  }

  @Override
  public ObservationEvaluation<S, A, O> measure(String name) {
    return new ProductEvaluation<>(pomdp.measure(name), policy, options);
  }

  @Override
  public List<Progress> history() {
    return values.history();
  }

  @Override
  public String toString() {
    String value = mdp.start().size() == 0 ? "values" : Digits.show(expectedReturn(), errorBound());
    return policy.name()
        + ": "
        + value
        + " ± "
        + Digits.bound(errorBound())
        + EstimateNote.after(mdp);
  }
}
