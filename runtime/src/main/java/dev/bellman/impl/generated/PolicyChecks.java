package dev.bellman.impl.generated;

import dev.bellman.InvalidModelException;
import dev.bellman.Mdp;
import dev.bellman.ModelFault;
import dev.bellman.NotConvergedException;
import dev.bellman.Options;
import dev.bellman.Policy;
import dev.bellman.UndefinedValueException;
import dev.bellman.impl.model.Criterion;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.solve.TabularMdp;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.pomdp.ObservationEvaluation;
import dev.bellman.pomdp.Pomdp;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The checks that an annotated model gets beyond its tables: on its policies and its return. */
public final class PolicyChecks {
  /** Above this, looking for divergence may cost one iteration, and not a whole second solve. */
  private static final int MAX_TRANSITIONS_TO_SOLVE = 100_000;

  private final List<ModelFault> faults = new ArrayList<>();

  private PolicyChecks() {}

  /** Checks a model's return, and the policies that see its state. */
  static <S, A> void run(
      IndexedModel<S, A> model, Map<String, Predicate<S>> hazards, List<Contract<S, A>> contracts) {
    Mdp<S, A> mdp = TabularMdp.of(model);
    PolicyChecks checks = new PolicyChecks();
    checks.attempt("", () -> seekDivergence(model, mdp::solve));
    checks.throwIfAny();
    ClauseFit fit = new ClauseFit(mdp, hazards.keySet());
    PolicyFigures<S, A> figures = new PolicyFigures<>(mdp, hazards);
    for (Contract<S, A> contract : contracts) {
      Policy<S, A> policy = contract.policy();
      checks.attempt(
          policy.name(),
          () -> {
            fit.require(contract);
            askEverywhere(model, policy, table -> {});
            seekDivergence(model, effort -> mdp.evaluate(policy, effort));
            contract.enforce((clause, options) -> figures.of(policy, clause, options));
          });
    }
    checks.throwIfAny();
  }

  /** Checks the policies that see only observations. */
  public static <S, A, O> void run(Pomdp<S, A, O> pomdp, List<Contract<O, A>> contracts) {
    PolicyChecks checks = new PolicyChecks();
    contracts.forEach(each -> checks.attempt(each.policy().name(), () -> check(pomdp, each)));
    checks.throwIfAny();
  }

  /** Hands over a policy's checked chances at each step where they or the model can differ. */
  static <S, A> void askEverywhere(
      IndexedModel<S, A> model, Policy<S, A> policy, Consumer<PolicyTable> answers) {
    int steps =
        policy.dependsOnTime() ? model.criterion().decisionSteps() : model.steps().distinct();
    for (int t = 0; t < steps; t++) {
      answers.accept(model.tabulate(policy, t));
    }
  }

  private static <S, A, O> void check(Pomdp<S, A, O> pomdp, Contract<O, A> contract) {
    Policy<O, A> policy = contract.policy();
    Mdp<S, A> hidden = pomdp.fullyObservable();
    pomdp.check(policy);
    if (pomdp.observesStart() || pomdp.firstObservation().isPresent()) {
      seekDivergence(IndexedModel.of(hidden), effort -> pomdp.evaluate(policy, effort));
    }
    contract.enforce(
        (clause, options) -> {
          ObservationEvaluation<S, A, O> values = pomdp.evaluate(policy, options);
          return new Contract.Figure(
              PolicyFigures.returnName(hidden), values.expectedReturn(), values.errorBound());
        });
  }

  private static void seekDivergence(IndexedModel<?, ?> model, Consumer<Options> solver) {
    if (!(model.criterion() instanceof Criterion.TotalReward)) {
      return;
    }
    boolean large = model.tables(0).measures.transitions() > MAX_TRANSITIONS_TO_SOLVE;
    try {
      solver.accept(large ? Options.defaults().maxIterations(1) : Options.defaults());
    } catch (NotConvergedException slow) {
      // A slow model is not a broken one, and the user's own call says if it has no answer.
    } catch (InvalidModelException e) {
      // Nor is one that this heap can't solve, which may yet be evaluated or given a discount.
      if (!e.faults().get(0).code().equals("too-large")) {
        throw e;
      }
    }
  }

  /** Runs one check, and keeps what it finds as faults of the named rule. */
  private void attempt(String rule, Runnable check) {
    try {
      check.run();
    } catch (InvalidModelException e) {
      faults.addAll(e.faults());
    } catch (UndefinedValueException e) {
      faults.add(new ModelFault("divergence", rule, String.valueOf(e.getMessage()), null));
    } catch (NotConvergedException e) {
      String message = "the promise of " + rule + " could not be decided: " + e.getMessage();
      faults.add(new ModelFault("contract-undecided", rule, message, null));
    }
  }

  private void throwIfAny() {
    if (!faults.isEmpty()) {
      throw new InvalidModelException(faults);
    }
  }
}
