package dev.bellman.processor.read;

import dev.bellman.analysis.PolicyTree;
import dev.bellman.processor.source.Declaration;
import dev.bellman.spi.ValueSets;
import java.util.List;
import java.util.Optional;

/** Checks that the settings, types and methods of a model make sense together. */
record Consistency(ModelDescription model, Diagnostics diagnostics) {

  void check() {
    checkSettings();
    checkTree();
    checkCriterion();
    checkTime();
    checkStart();
    checkSize(model.states(), Role.STATES);
    checkSize(model.actions(), Role.ACTIONS);
    if (model.observations() != null) {
      checkSize(model.observations(), Role.OBSERVATIONS);
    }
    checkInputs();
    Marks.check(model, diagnostics);
    if (!model.settings().hasHorizon()) {
      model.rules(Role.FINAL_VALUE).forEach(rule -> misplaced(rule, "the model has no horizon"));
    }
    if (!model.needsInstance()) {
      model
          .rules(Role.SAMPLE)
          .forEach(
              rule -> misplaced(rule, "{every method is static|no function needs an instance}"));
    }
    model
        .rules(Role.POLICY)
        .forEach(policy -> new PolicyConsistency(model, policy, diagnostics).check());
  }

  private void checkSettings() {
    Settings settings = model.settings();
    if (settings.discount() < 0 || settings.discount() > 1) {
      setting("discount must be from 0 to 1, but is " + settings.discount());
    }
    if (settings.discountRate() < 0 || Double.isInfinite(settings.discountRate())) {
      setting("discountRate must be a finite number, 0 or more, but is " + settings.discountRate());
    }
    if (settings.horizon() < 0) {
      setting("horizon must be a number of steps, or 0 for none, but is " + settings.horizon());
    }
    if (settings.maxReachableStates() < 1) {
      setting("maxReachableStates must be at least 1, but is " + settings.maxReachableStates());
    }
    if (settings.compilePolicy() && model.needsInstance()) {
      setting(
          "compilePolicy needs {a model of static methods|an object or top-level functions}. Call create(model).solve() instead");
    }
    if (settings.compilePolicy() && model.observations() != null) {
      setting("compilePolicy needs a model without @Observe, whose agent sees the state");
    }
  }

  private void checkTree() {
    Settings settings = model.settings();
    if (settings.maxLeaves() < 0 || settings.maxLeaves() > PolicyTree.MAX_LEAVES) {
      setting(
          "maxLeaves must be from 1 to "
              + PolicyTree.MAX_LEAVES
              + ", but is "
              + settings.maxLeaves());
    }
    if (settings.maxLoss() < 0 || Double.isInfinite(settings.maxLoss())) {
      setting("maxLoss must be a finite number, 0 or more, but is " + settings.maxLoss());
    }
    if (settings.hasTree() && !settings.compilePolicy()) {
      setting(
          "maxLeaves and maxLoss shape the generated evaluator, so they need compilePolicy = true");
    }
    if (settings.hasTree() && model.actions().equals(Values.NO_ACTION)) {
      setting("maxLeaves and maxLoss need a model with actions");
    }
    if (settings.lossFromEveryState() && !settings.hasTree()) {
      setting("lossFromEveryState needs maxLeaves or maxLoss");
    }
  }

  private void checkCriterion() {
    Settings settings = model.settings();
    boolean counted =
        settings.hasDiscount() || settings.hasDiscountRate() || settings.horizon() != 0;
    if (!settings.longRun() && !counted) {
      setting(
          takesTime()
              ? "The model needs a discountRate, discount = 1 for none, or longRun = true"
              : "The model needs a discount from 0 to 1, a horizon, or longRun = true");
    }
    if (settings.longRun() && counted) {
      setting("longRun averages over all time, so it takes no discount, discountRate or horizon");
    }
    if (settings.longRun() && model.observations() != null) {
      setting("longRun needs a model without @Observe, whose agent sees the state");
    }
    if (settings.hasDiscount() && settings.hasDiscountRate()) {
      setting("The model has both a discount and a discountRate. Keep one");
    }
  }

  private void checkTime() {
    Settings settings = model.settings();
    if (model.rule(Role.RATES).isPresent()) {
      model.rules(Role.TRANSITION).forEach(rule -> misplaced(rule, "@Rates takes its place"));
      model.rules(Role.DURATION).forEach(rule -> misplaced(rule, "@Rates sets the time"));
    }
    if (!takesTime()) {
      String reason = "the model has neither @Rates nor a @StepDuration";
      model.rules(Role.REWARD_RATE).forEach(rule -> misplaced(rule, reason));
      model.rules(Role.MEASURE_RATE).forEach(rule -> misplaced(rule, reason));
      if (settings.hasDiscountRate()) {
        setting("discountRate is for each unit of time, but " + reason + ". Use discount");
      }
    } else if (settings.hasHorizon() || model.observations() != null) {
      setting("A model with @Rates or a @StepDuration can have neither a horizon nor @Observe");
    } else if (settings.discount() < 1) {
      setting("discount is for each step, but the steps of this model take time. Use discountRate");
    }
  }

  private boolean takesTime() {
    return model.rule(Role.RATES).isPresent() || model.rule(Role.DURATION).isPresent();
  }

  private void checkStart() {
    checkOne(
        model.starts(false),
        ", or give their chances in a {method void m(Chances<S>)|function that takes Chances<S>}");
    checkOne(model.starts(true), "");
    if (model.starts(false).isEmpty() && model.settings().reachableOnly()) {
      setting("reachableOnly needs a start. Mark a constant or a {method|function} with @Initial");
    }
  }

  private void checkInputs() {
    for (VariedInput input : model.inputs()) {
      input
          .fault()
          .or(this::whyNoStudy)
          .ifPresent(
              fault ->
                  diagnostics.error(
                      model.declaration(), Problem.VARY, model.name(), input.name(), fault));
    }
    if (!model.inputs().isEmpty()) {
      new Access(model.declaration(), diagnostics).check(model.constructor().declaration(), "");
    }
  }

  private Optional<String> whyNoStudy() {
    if (model.observations() != null) {
      return Optional.of("a study solves the model, so it needs one without @Observe");
    }
    return model.needsInstance()
        ? Optional.empty()
        : Optional.of("{every method is static|no function needs an instance}, so none reads it");
  }

  private void checkOne(List<Declaration> starts, String advice) {
    if (starts.size() > 1) {
      diagnostics.error(
          starts.get(1),
          Problem.DUPLICATE,
          model.name(),
          Role.INITIAL.annotationName(),
          starts.get(0).name(),
          starts.get(1).name(),
          advice);
    }
  }

  private void checkSize(Values values, Role role) {
    boolean explored = role == Role.STATES && model.settings().reachableOnly();
    if (values.domain() instanceof Domain.OfType domain && !explored && !domain.canBeNumbered()) {
      diagnostics.error(
          ValuesReader.placeOf(values.type(), model.declaration()),
          Problem.TOO_MANY_VALUES,
          model.declaration().language().show(values.type()),
          domain.size(),
          ValuesReader.noun(role),
          ValueSets.MAX_VALUES,
          role == Role.STATES
              ? "Narrow its ranges, or keep only the states that occur with"
                  + " @MdpModel(reachableOnly = true)"
              : "Narrow its ranges");
    }
  }

  private void setting(String fault) {
    diagnostics.error(model.declaration(), Problem.SETTING, fault);
  }

  private void misplaced(RuleMethod rule, String reason) {
    diagnostics.error(
        rule.declaration(), Problem.MISPLACED, rule.role().annotationName(), rule.name(), reason);
  }
}
