package dev.bellman.impl.generated;

import dev.bellman.MdpBuilder;
import dev.bellman.ProgressListener;
import dev.bellman.analysis.PolicyTree;
import dev.bellman.impl.generated.Clause.Named;
import dev.bellman.impl.model.Criterion;
import dev.bellman.impl.model.Faults;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.solve.TabularMdp;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A model's rules, hazards and named policies, which have not been asked yet. */
public final class AnnotatedModel<S, A> {
  private final MdpBuilder<S, A> rules;
  private final List<Contract<S, A>> contracts = new ArrayList<>();
  private final Map<String, Predicate<S>> hazards = new LinkedHashMap<>();
  private boolean longRun;
  private UnaryOperator<IndexedModel<S, A>> naming = mdp -> mdp;
  private @Nullable UnaryOperator<PolicyTree.Fitter<S, A>> treeSettings;

  public AnnotatedModel(MdpBuilder<S, A> rules) {
    this.rules = rules;
  }

  /** Judges the model by its gain. */
  public void longRun() {
    longRun = true;
  }

  /** Sets how the states and actions get their names, once they are known. */
  public void rename(UnaryOperator<IndexedModel<S, A>> withNames) {
    naming = withNames;
  }

  /** Makes the compiled policy a tree. */
  public void tree(UnaryOperator<PolicyTree.Fitter<S, A>> settings) {
    treeSettings = settings;
  }

  public boolean hasTree() {
    return treeSettings != null;
  }

  /** Solves a model that {@link #hasTree}, and fits that. */
  public PolicyTree<S, A> fitTree(IndexedModel<S, A> mdp) {
    return Objects.requireNonNull(treeSettings)
        .apply(PolicyTree.of(TabularMdp.of(mdp).solve()))
        .fit();
  }

  public void hazard(String name, Predicate<S> rule) {
    hazards.merge(name, rule, Predicate::or);
  }

  /** The policies that see the state, to which more may be added. */
  public List<Contract<S, A>> contracts() {
    return contracts;
  }

  /** Asks every rule, and checks the answers. */
  public IndexedModel<S, A> tabulate(ProgressListener progress) {
    MdpBuilder<S, A> heard = rules.progress(progress);
    return naming.apply(IndexedModel.of(longRun ? heard.buildLongRun() : heard.build()));
  }

  /** Checks the policies, their promises and that the return is defined. */
  public void check(IndexedModel<S, A> mdp) {
    PolicyChecks.run(mdp, askHazards(mdp), contracts);
  }

  /** Whether {@link #check} solves anything, and so costs more than a fingerprint. */
  public boolean checkSolves(IndexedModel<S, A> mdp) {
    return mdp.criterion() instanceof Criterion.TotalReward
        || contracts.stream().anyMatch(contract -> !contract.clauses().isEmpty());
  }

  /** A hash of all that {@link #check} and the optimum depend on. It asks every policy. */
  public String fingerprint(IndexedModel<S, A> mdp) {
    Fingerprint fingerprint = new Fingerprint();
    fingerprint.add(mdp);
    for (Predicate<S> hazard : askHazards(mdp).values()) {
      mdp.states().forEach(state -> fingerprint.add(hazard.test(state) ? 1 : 0));
    }
    for (Contract<S, A> contract : contracts) {
      PolicyChecks.askEverywhere(mdp, contract.policy(), fingerprint::add);
      for (Clause clause : contract.clauses()) {
        if (clause.subject() instanceof Named named && !hazards.containsKey(named.name())) {
          fingerprint.add(mdp.measure(named.name()));
        }
      }
    }
    return fingerprint.toString();
  }

  /** The checked answers of each hazard, which no longer call the user's code. */
  private Map<String, Predicate<S>> askHazards(IndexedModel<S, A> mdp) {
    Faults faults = new Faults();
    Map<String, Predicate<S>> answers = new LinkedHashMap<>();
    hazards.forEach(
        (name, rule) -> {
          BitSet members = new BitSet();
          for (int s = 0; s < mdp.states().size(); s++) {
            S state = mdp.states().get(s);
            Boolean answer =
                faults.agreed(name, () -> name + "(" + state + ")", () -> rule.test(state));
            members.set(s, answer != null && answer);
          }
          answers.put(name, state -> members.get(mdp.indexOf(state)));
        });
    faults.throwIfAny();
    return answers;
  }
}
