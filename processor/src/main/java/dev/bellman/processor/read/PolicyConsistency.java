package dev.bellman.processor.read;

import java.util.Set;
import javax.lang.model.SourceVersion;

/** Checks that a named policy's name and promises suit its model. */
record PolicyConsistency(ModelDescription model, RuleMethod policy, Diagnostics diagnostics) {
  private static final Set<String> TAKEN_NAMES =
      Set.of(
          "create",
          "compiledPolicy",
          "clone",
          "finalize",
          "getClass",
          "hashCode",
          "notify",
          "notifyAll",
          "toString",
          "wait");

  private static final String ONLY_RETURN =
      "a policy that sees only observations can promise only minReturn or maxCost";

  void check() {
    boolean taken =
        TAKEN_NAMES.contains(policy.name())
            || (policy.name().equals("study") && !model.inputs().isEmpty());
    if (taken || !SourceVersion.isName(policy.name())) {
      diagnostics.error(
          policy.declaration(),
          Problem.RESERVED_NAME,
          policy.name(),
          model.generatedName(),
          taken ? "has a method of that name" : "is a Java class, and Java can't spell that");
    }
    Promise.of(policy).forEach(this::check);
    refuseIf(
        Promise.isForSamplesOnly(policy) && model.rules(Role.SAMPLE).isEmpty(),
        "it is for samples only, and the model has no @Sample");
    refuseIf(policy.isAboutObservations() && !Promise.limitsOf(policy).isEmpty(), ONLY_RETURN);
  }

  private void check(Promise promise) {
    boolean minimize = model.settings().minimize();
    if (!Double.isFinite(promise.limit())) {
      refuse("its limit is not a finite number");
    }
    switch (promise.element()) {
      case "minReturn" -> {
        refuseIf(minimize, "the model minimizes costs, so use maxCost in place of minReturn");
        checkStart();
      }
      case "maxCost" -> {
        refuseIf(!minimize, "the model maximizes rewards, so use minReturn in place of maxCost");
        checkStart();
      }
      case "minGain", "maxAverageCost" -> refuseIf(policy.isAboutObservations(), ONLY_RETURN);
      default -> {
        refuseIf(promise.limit() < 0, "maxRegret must be 0 or more, but is " + promise.limit());
        refuseIf(
            policy.isAboutObservations(),
            "maxRegret compares state by state, and this policy does not see the state. Use"
                + " minReturn or maxCost");
      }
    }
  }

  /** A policy that sees only observations has a value only from a start. */
  private void checkStart() {
    if (policy.isAboutObservations()) {
      refuseIf(model.starts(false).isEmpty(), "the model has no @Initial state");
      refuseIf(
          model.starts(true).isEmpty()
              && model.rules(Role.OBSERVE).stream()
                  .anyMatch(r -> r.shape().parameters().size() > 2),
          "nothing is seen before the first action. Mark an observation @Initial");
    }
  }

  private void refuseIf(boolean faulty, String fault) {
    if (faulty) {
      refuse(fault);
    }
  }

  private void refuse(String fault) {
    diagnostics.error(policy.declaration(), Problem.CONTRACT_SETTING, policy.name(), fault);
  }
}
