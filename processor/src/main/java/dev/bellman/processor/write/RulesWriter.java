package dev.bellman.processor.write;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.bellman.Grid;
import dev.bellman.Mdp;
import dev.bellman.pomdp.Pomdp;
import dev.bellman.processor.read.Domain;
import dev.bellman.processor.read.ModelDescription;
import dev.bellman.processor.read.Promise;
import dev.bellman.processor.read.RecordTypes;
import dev.bellman.processor.read.Role;
import dev.bellman.processor.read.RuleMethod;
import dev.bellman.processor.read.Settings;
import dev.bellman.processor.read.Shape;
import dev.bellman.processor.read.Slot;
import dev.bellman.processor.read.StateFeature;
import dev.bellman.processor.read.Values;
import dev.bellman.processor.source.AnnotationValues;
import dev.bellman.processor.source.Declaration;
import dev.bellman.spi.GeneratedModel;
import dev.bellman.spi.GeneratedPomdp;
import dev.bellman.spi.RecordNames;
import dev.bellman.spi.ValueSets;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Modifier;

/**
 * Writes the nested class that fills an ordinary builder with direct calls of a model's methods.
 */
final class RulesWriter {
  private static final Set<String> COLUMN_NAMES = Set.of("x", "col", "column");

  private final ModelDescription model;
  private final GeneratedNames names;
  private final Calls calls;
  private final TypeSpec.Builder type;
  private final ValuesWriter values;
  private final CodeBlock.Builder chain = CodeBlock.builder();

  private RulesWriter(ModelDescription model, Calls calls) {
    this.model = model;
    this.names = new GeneratedNames(model);
    this.calls = calls;
    this.type =
        Classes.nested(names.rules(), "The model as direct calls of its annotated methods.");
    this.values = new ValuesWriter(names, calls, type);
  }

  /** The class, whose {@code describe} passes on what the compiler {@code found}. */
  static TypeSpec write(ModelDescription model, Calls calls, CodeBlock found) {
    return new RulesWriter(model, calls).write(found);
  }

  private TypeSpec write(CodeBlock found) {
    chain.add("return $T.of($>$>\n", GeneratedModel.class);
    addBuilder();
    addSettings(model.settings());
    addGrid();
    model.features().forEach(this::addFeature);
    addMarkedStates();
    model.rules().stream().filter(rule -> !rule.isAboutObservations()).forEach(this::addRule);
    chain.add(model.settings().longRun() ? ")\n.longRun()" : ")");
    chain.add("\n.names(names())");
    type.addMethod(recordNames());
    addTree(model.settings());
    addHazards();
    addPolicies(Slot.STATE);
    chain.add(found);
    Values observations = model.observations();
    if (observations != null) {
      addObservations(observations);
    }
    Class<?> described = observations == null ? GeneratedModel.class : GeneratedPomdp.class;
    return type.addMethod(
            MethodSpec.methodBuilder("describe")
                .addModifiers(Modifier.STATIC)
                .returns(names.ofModelTypes(described))
                .addParameters(names.instanceParameter())
                .addCode(chain.add(";$<$<\n").build())
                .build())
        .build();
  }

  /** The names of the records, as literals that an obfuscator leaves alone. */
  private MethodSpec recordNames() {
    CodeBlock.Builder all = CodeBlock.builder().add("return new $T()$>$>", RecordNames.class);
    RecordTypes.of(model)
        .forEach(
            (record, constructor) ->
                all.add(
                    "\n.add($T.class, $S, $T.of($L),$Wv -> new $T[] {$L})",
                    record.className(),
                    record.name(),
                    List.class,
                    constructor.components().stream()
                        .map(component -> CodeBlock.of("$S", component.name()))
                        .collect(CodeBlock.joining(", ")),
                    Object.class,
                    constructor.components().stream()
                        .map(component -> component.accessor().with(List.of(CodeBlock.of("v"))))
                        .collect(CodeBlock.joining(", "))));
    return Classes.helper("names")
        .returns(RecordNames.class)
        .addCode(all.add(";$<$<\n").build())
        .build();
  }

  private void addBuilder() {
    chain.add(
        "$T.<$T, $T>",
        Mdp.class,
        GeneratedNames.of(model.states()),
        GeneratedNames.of(model.actions()));
    if (model.states().domain() instanceof Domain.OfType domain && !domain.canBeNumbered()) {
      chain.add("reachableBuilder($L)", actions());
      new IndexArithmetic(domain, "states")
          .contains()
          .ifPresent(
              test ->
                  chain.add(
                      "\n.within($T.<$T>within(v -> $L,$W$L))",
                      ValueSets.class,
                      GeneratedNames.of(model.states()),
                      test,
                      values.whyOutside(model.states(), Role.STATES)));
    } else {
      chain.add("builder($L, $L)", values.list(model.states(), Role.STATES), actions());
    }
  }

  /** Actions that go by state are given later, so that the rule has its name. */
  private CodeBlock actions() {
    return model.hasActionsByState()
        ? CodeBlock.of("s -> $T.of()", List.class)
        : values.list(model.actions(), Role.ACTIONS);
  }

  private void addSettings(Settings settings) {
    if (settings.hasDiscount()) {
      chain.add("\n.discount($L)", settings.discount());
    }
    if (settings.hasDiscountRate()) {
      chain.add("\n.discountRate($L)", settings.discountRate());
    }
    if (settings.hasHorizon()) {
      chain.add("\n.horizon($L)", settings.horizon());
    }
    if (settings.minimize()) {
      chain.add("\n.minimize()");
    }
    if (settings.reachableOnly()) {
      chain.add("\n.reachableOnly().maxReachableStates($L)", settings.maxReachableStates());
    }
    if (!settings.unit().isEmpty() || !settings.timeUnit().isEmpty()) {
      chain.add("\n.units($S, $S)", settings.unit(), settings.timeUnit());
    }
  }

  private void addTree(Settings settings) {
    if (settings.hasTree()) {
      chain.add(
          "\n.tree(fitter -> fitter$L$L$L)",
          settings.maxLeaves() > 0 ? ".maxLeaves(" + settings.maxLeaves() + ")" : "",
          settings.hasMaxLoss() ? ".maxLoss(" + settings.maxLoss() + ")" : "",
          settings.lossFromEveryState() ? ".fromEveryState()" : "");
    }
  }

  /** A state of two ints can be drawn as a map. */
  private void addGrid() {
    if (model.states().domain() instanceof Domain.Product product
        && product.components().size() == 2
        && product.components().stream().allMatch(c -> c.domain() instanceof Domain.Interval)) {
      int rowAt = COLUMN_NAMES.contains(product.components().get(0).name()) ? 1 : 0;
      chain.add(
          "\n.grid(new $T<>($L, $L))",
          Grid.class,
          axis(product.components().get(rowAt)),
          axis(product.components().get(1 - rowAt)));
    }
  }

  private static CodeBlock axis(Domain.Component component) {
    CodeBlock coordinate = component.accessor().with(List.of(CodeBlock.of("s")));
    return CodeBlock.of("$S, s -> $L", component.name(), coordinate);
  }

  private void addFeature(StateFeature feature) {
    CodeBlock rule = CodeBlock.of("s -> $L", FeatureCode.of(feature, "s").orNull());
    switch (feature.origin()) {
      case COMPONENT ->
          chain.add(
              "\n.feature($S,$W$T.component($L))", feature.name(), GeneratedModel.class, rule);
      case STATE_METHOD -> chain.add("\n.feature($S,$W$L)", feature.name(), rule);
      case PLAIN_STATE, MODEL_METHOD -> {}
    }
  }

  private void addMarkedStates() {
    for (Declaration start : model.markedStates(Role.INITIAL)) {
      add("@Initial", "initial", ValuesWriter.only(start));
    }
    List<Declaration> ends = model.markedStates(Role.TERMINAL);
    if (!ends.isEmpty()) {
      add("@Terminal", "terminal", ValuesWriter.isAmong(ends));
    }
  }

  private void addRule(RuleMethod rule) {
    switch (rule.role()) {
      case ACTIONS -> {
        if (rule.shape().takes(Slot.STATE)) {
          add(rule, "actions", "s");
        }
      }
      case INITIAL -> add(rule.name(), "initialChances", calls.filling("chances", rule));
      case TERMINAL -> add(rule, "terminal", "s");
      case FINAL_VALUE -> add(rule, "finalValue", "s");
      case AVAILABLE -> add(rule, "available", "s, a");
      case TRANSITION -> addOutcomes(rule, "transition");
      case RATES -> addOutcomes(rule, "rates");
      case DURATION -> add(rule, "duration", "s, a");
      case REWARD -> addPayment(rule, "reward");
      case REWARD_RATE -> addPayment(rule, "rewardRate");
      case MEASURE -> addPayment(rule, "measure");
      case MEASURE_RATE -> addPayment(rule, "measureRate");
      case FEATURE -> chain.add("\n.feature($S,$W$L)", rule.name(), calls.returning("s", rule));
      case STATES, OBSERVATIONS, OBSERVE, HAZARD, POLICY, SAMPLE -> {}
    }
  }

  private void addOutcomes(RuleMethod rule, String method) {
    add(rule.name(), timed(rule, method), calls.filling(afterStep(rule, "s, a, next"), rule));
  }

  private void addPayment(RuleMethod rule, String method) {
    boolean onArrival = rule.shape().takes(Slot.NEXT);
    String parameters = onArrival ? "s, a, next" : rule.shape().takes(Slot.ACTION) ? "s, a" : "s";
    add(
        rule.name(),
        timed(rule, onArrival ? method + "OnArrival" : method),
        CodeBlock.of("$S,$W$L", rule.name(), calls.returning(afterStep(rule, parameters), rule)));
  }

  private void addObservations(Values observations) {
    CodeBlock all = values.list(observations, Role.OBSERVATIONS);
    chain.add("\n.observe(hidden -> $T.builder(hidden, $L)$>$>", Pomdp.class, all);
    RuleMethod observe = model.rule(Role.OBSERVE).orElseThrow();
    Shape shape = observe.shape();
    String before = shape.takes(Slot.STATE) ? "s, a, " : shape.takes(Slot.ACTION) ? "a, " : "";
    add(observe.name(), "observe", calls.filling("(" + before + "next, chances)", observe));
    for (RuleMethod reward : model.rules(Role.REWARD)) {
      if (reward.isAboutObservations()) {
        CodeBlock lambda = calls.returning("(s, a, next, o)", reward);
        chain.add("\n.rewardOnObservation($S,$W$L)", reward.name(), lambda);
      }
    }
    for (Declaration first : model.firstObservations()) {
      addFirst(all, "@Initial", CodeBlock.of("() -> $L", ValuesWriter.only(first)));
    }
    model.rules(Role.INITIAL).stream()
        .filter(RuleMethod::isAboutObservations)
        .forEach(rule -> addFirst(all, rule.name(), calls.returning("()", rule)));
    chain.add(")$<$<");
    addPolicies(Slot.OBSERVATION);
  }

  private void addFirst(CodeBlock observations, String name, CodeBlock supplier) {
    chain.add(
        "\n.firstObservation($T.member($L, $S, $S,$W$L))",
        ValueSets.class,
        observations,
        name,
        "observation",
        supplier);
  }

  private void addHazards() {
    for (Declaration marked : model.markedStates(Role.HAZARD)) {
      chain.add("\n.hazard($S, $L)", marked.name(), ValuesWriter.isAmong(List.of(marked)));
    }
    for (RuleMethod rule : model.rules(Role.HAZARD)) {
      chain.add("\n.hazard($S,$W$L)", rule.name(), calls.returning("s", rule));
    }
  }

  private void addPolicies(Slot seen) {
    for (RuleMethod policy : model.rules(Role.POLICY)) {
      if (policy.shape().takes(seen)) {
        chain.add(
            "\n.policy($T.$L($L))",
            names.generated(),
            policy.name(),
            policy.needsInstance() ? Calls.INSTANCE : "");
        if (Promise.isForSamplesOnly(policy) && !calls.watched()) {
          continue;
        }
        Promise.of(policy)
            .forEach(promise -> chain.add(".promise($S, $L)", promise.element(), promise.limit()));
        Promise.limitsOf(policy).forEach(this::addLimit);
        if (Promise.isForSamplesOnly(policy) && !model.inputs().isEmpty()) {
          chain.add(".samplesOnly()");
        }
      }
    }
  }

  private void addLimit(AnnotationValues limit) {
    chain.add(
        "\n.limit($S, $L, $L, /* within= */ $L, /* withinTime= */ $L, /* longRun= */ $L)",
        limit.text("of"),
        ArrayWriter.literal(limit.number("atLeast")),
        ArrayWriter.literal(limit.number("atMost")),
        (int) limit.number("within"),
        ArrayWriter.literal(limit.number("withinTime")),
        limit.flag("longRun"));
  }

  private void add(RuleMethod rule, String method, String parameters) {
    add(rule.name(), timed(rule, method), calls.returning(afterStep(rule, parameters), rule));
  }

  private void add(String ruleName, String method, CodeBlock arguments) {
    chain.add("\n.named($S).$L($Z$L)", ruleName, method, arguments);
  }

  /** The builder's method for a rule that takes the step ends in At. */
  private static String timed(RuleMethod rule, String method) {
    return rule.timed() ? method + "At" : method;
  }

  private static String afterStep(RuleMethod rule, String parameters) {
    return (rule.timed() ? "(t, " : "(") + parameters + ")";
  }
}
