package dev.bellman.spi;

import dev.bellman.Mdp;
import dev.bellman.Policy;
import dev.bellman.analysis.PolicyTree;
import dev.bellman.impl.generated.AnnotatedModel;
import dev.bellman.impl.generated.Contract;
import dev.bellman.impl.model.Distribution;
import dev.bellman.impl.model.Feature;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.solve.TabularMdp;
import dev.bellman.impl.text.Digits;
import dev.bellman.internal.tables.Tables;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The processor's one way into the runtime: what a model came to, once it has passed every check.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class Inspection<S, A> {
  private final AnnotatedModel<S, A> model;
  private final IndexedModel<S, A> mdp;
  private final boolean hidden;

  /**
   * An available action.
   *
   * @param action its number
   * @param reward the expected reward, which is a negated cost in a model that minimizes
   * @param row where it leads
   */
  public record Pair(int action, double reward, List<Transition> row) {}

  /**
   * One possible next state.
   *
   * @param next its number
   * @param probability its chance
   */
  public record Transition(int next, double probability) {}

  Inspection(AnnotatedModel<S, A> model, Mdp<S, A> checked, boolean hidden) {
    this.model = model;
    this.mdp = IndexedModel.of(checked);
    this.hidden = hidden;
  }

  /** Loads what messages need. A class that fails to initialise in a full heap stays broken. */
  public static void prepareMessages() {
    Digits.count(1, "state");
  }

  /** How many outcomes a rule has put into its {@code Outcomes}. */
  public static int sizeOf(Object outcomes) {
    return outcomes instanceof Distribution<?> given ? given.row().size() : 1;
  }

  /**
   * The available actions of each state. Empty if the steps of the model differ, or if it has more
   * states or transitions than the limit.
   */
  public static List<List<Pair>> tablesOf(Mdp<?, ?> model, int limit) {
    IndexedModel<?, ?> indexed = IndexedModel.of(model);
    Tables tables = indexed.tables(0);
    List<List<Pair>> states = new ArrayList<>();
    if (indexed.dependsOnTime() || Math.max(tables.measures.transitions(), tables.states) > limit) {
      return states;
    }
    for (int s = 0; s < tables.states; s++) {
      List<Pair> pairs = new ArrayList<>();
      for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
        List<Transition> row = new ArrayList<>();
        for (int k = tables.first(pair); k < tables.end(pair); k++) {
          row.add(new Transition(tables.target(pair, k), tables.probability(k)));
        }
        pairs.add(new Pair(tables.action[pair], tables.reward[pair], row));
      }
      states.add(pairs);
    }
    return states;
  }

  /** The model, as it would be if its state could be seen. */
  public Mdp<S, A> mdp() {
    return TabularMdp.of(mdp);
  }

  /** Whether the agent sees only observations. */
  public boolean isHidden() {
    return hidden;
  }

  /** The named policies that see the state. */
  public List<Policy<S, A>> policies() {
    List<Policy<S, A>> policies = new ArrayList<>();
    for (Contract<S, A> contract : model.contracts()) {
      policies.add(contract.policy());
    }
    return policies;
  }

  /** A hash of all the model's answers. */
  public String fingerprint() {
    return model.fingerprint(mdp);
  }

  /** Whether any action has an expected reward other than 0. */
  public boolean paysAnything() {
    return mdp.steps().all().stream()
        .anyMatch(tables -> Arrays.stream(tables.reward).anyMatch(reward -> reward != 0));
  }

  /** Solves the model. */
  public Figures figures() {
    return Figures.solve(mdp);
  }

  /** The actions and values of the model's {@link #tree}. */
  public Figures figures(PolicyTree<S, A> tree) {
    return Figures.of(mdp, tree);
  }

  /**
   * Fits the tree that is to be compiled, if there is one.
   *
   * @throws IllegalArgumentException with the figures, if none meets the settings
   */
  public Optional<PolicyTree<S, A>> tree() {
    return model.hasTree() ? Optional.of(model.fitTree(mdp)) : Optional.empty();
  }

  /** A feature in each state: a Double, a Boolean, a category, or null where it doesn't apply. */
  public List<@Nullable Object> valuesOf(String featureName) {
    Feature feature =
        mdp.features().stream().filter(each -> each.name().equals(featureName)).findFirst().get();
    List<@Nullable Object> values = new ArrayList<>();
    for (int s = 0; s < mdp.states().size(); s++) {
      int level = feature.levelOf(s);
      values.add(level == Feature.ABSENT ? null : feature.value(level));
    }
    return values;
  }

  /** The numbers of the actions that the state with a number offers at a step, in its own order. */
  public int[] offered(int t, int state) {
    Tables tables = mdp.tables(t);
    return Arrays.copyOfRange(tables.action, tables.pairStart[state], tables.pairStart[state + 1]);
  }
}
