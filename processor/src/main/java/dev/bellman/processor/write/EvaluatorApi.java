package dev.bellman.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.bellman.processor.read.ModelOutline;
import dev.bellman.processor.read.Settings;
import java.util.List;
import javax.lang.model.element.Modifier;

/** What callers see of an evaluator, which is the same wherever its answers come from. */
record EvaluatorApi(Classes classes) {

  /** The public methods, which are named as in {@code CompiledPolicy}. */
  enum Query {
    ACTION("action"),
    VALUE("value"),
    Q("q"),
    Q_ERROR_BOUND("qErrorBound"),
    IS_TERMINAL("isTerminal"),
    CONTAINS("contains");

    final String method;

    Query(String method) {
      this.method = method;
    }

    boolean takesAction() {
      return this == Q || this == Q_ERROR_BOUND;
    }

    boolean canTakeStep() {
      return this != IS_TERMINAL && this != CONTAINS;
    }
  }

  ModelOutline model() {
    return classes.model();
  }

  List<Query> queries() {
    return model().isChain() ? List.of(Query.VALUE, Query.CONTAINS) : List.of(Query.values());
  }

  TypeName stateType() {
    return unboxed(model().stateType());
  }

  TypeName actionType() {
    return unboxed(model().actionType());
  }

  /** The evaluator of a first pass, whose answers are those of the second pass's class. */
  TypeSpec.Builder callingFigures() {
    ClassName figures = classes.figures();
    TypeSpec.Builder type =
        start(
                classes.evaluator(),
                "The compiler writes its figures to {@code " + figures.simpleName() + "}.")
            .addStaticBlock(
                bounds(
                    CodeBlock.of("$T.ERROR_BOUND", figures),
                    CodeBlock.of("$T.POLICY_LOSS_BOUND", figures)));
    return addCalls(type, CodeBlock.of("$T", figures));
  }

  /** The evaluator of a model whose figures could not be written. */
  TypeSpec.Builder callingRuntime(ClassName name) {
    CodeBlock lookup = CodeBlock.of("$T.compiledPolicy()", classes.mdp());
    TypeSpec.Builder type =
        start(name, "The compiler could not write its figures here, so it needs Bellman's runtime.")
            .addStaticBlock(
                bounds(
                    CodeBlock.of("$L.errorBound()", lookup),
                    CodeBlock.of("$L.policyLossBound()", lookup)));
    return addCalls(type, lookup);
  }

  /** The class, whose static block must set the {@link #bounds}. */
  TypeSpec.Builder start(ClassName name, String remark) {
    return (name.equals(classes.evaluator()) ? classes.visible(name) : Classes.topLevel(name))
        .addJavadoc(
            "The $L of {@code $L}. $L\n\n",
            model().isChain()
                ? "values"
                : settings().hasTree() ? "decision tree" : "optimal policy",
            model().name(),
            remark)
        .addJavadoc(
            "<p>Thread-safe. A $Lstate outside the model gives an {@link $T}.\n",
            settings().hasHorizon() ? "step or a " : "",
            IllegalArgumentException.class)
        .addField(bound("ERROR_BOUND", "A proved bound on the error of every value."))
        .addField(
            bound(
                "POLICY_LOSS_BOUND",
                "A proved bound on what the policy loses to the optimum"
                    + (settings().hasTree() && !settings().lossFromEveryState()
                        ? ": from the start or, without one, from any state."
                        : ".")));
  }

  /** Sets the bounds. They are no constants, of which a caller's class would keep a stale copy. */
  static CodeBlock bounds(CodeBlock error, CodeBlock loss) {
    return CodeBlock.of("ERROR_BOUND = $L;\nPOLICY_LOSS_BOUND = $L;\n", error, loss);
  }

  MethodSpec.Builder signature(Query query) {
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(query.method)
            .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
            .returns(
                query == Query.ACTION
                    ? actionType()
                    : query.canTakeStep() ? TypeName.DOUBLE : TypeName.BOOLEAN)
            .addJavadoc("{@return $L}\n\n", meaning(query));
    if (takesStep(query)) {
      int last = settings().horizon() - (query == Query.VALUE ? 0 : 1);
      method.addParameter(int.class, "t").addJavadoc("@param t the step, from 0 to $L\n", last);
    }
    boolean decides = query == Query.ACTION || query.takesAction();
    method
        .addParameter(stateType(), "state")
        .addJavadoc("@param state the state$L\n", decides ? ", which must not be terminal" : "");
    if (query.takesAction()) {
      method
          .addParameter(actionType(), "action")
          .addJavadoc("@param action one that is available\n");
    }
    return method;
  }

  /** The arguments that pass a query on. */
  String arguments(Query query) {
    return (takesStep(query) ? "t, state" : "state") + (query.takesAction() ? ", action" : "");
  }

  /** Java has no arrays of a generic type. */
  TypeName storedActionType() {
    TypeName action = model().actionType();
    return action instanceof ParameterizedTypeName ? ClassName.OBJECT : action;
  }

  /** The statement that declares a variable, and sets it to an element of an array of actions. */
  CodeBlock takeAction(String variable, CodeBlock element) {
    TypeName action = model().actionType();
    return storedActionType().equals(action)
        ? CodeBlock.of("$T $L = $L;\n", action, variable, element)
        : CodeBlock.of(
            "@$1T($2S)\n$3T $4L = ($3T) $5L;\n",
            SuppressWarnings.class,
            "unchecked",
            action,
            variable,
            element);
  }

  private TypeSpec.Builder addCalls(TypeSpec.Builder type, CodeBlock receiver) {
    for (Query query : queries()) {
      type.addMethod(
          signature(query)
              .addStatement("return $L.$L($L)", receiver, query.method, arguments(query))
              .build());
    }
    return type;
  }

  private String meaning(Query query) {
    String amount = settings().minimize() ? "cost" : "reward";
    String chosen = settings().hasTree() ? "the tree's" : "the best";
    return switch (query) {
      case ACTION -> chosen + " action";
      case VALUE ->
          (settings().longRun() ? "the long-run average " : "the expected total ")
              + amount
              + (settings().hasTree() ? " of the tree" : "")
              + " from a state on, to within {@link #ERROR_BOUND}";
      case Q ->
          settings().longRun()
              ? "the rate of " + amount + " of an action, counting its effect on later steps"
              : "the value of taking an action, and " + chosen + " ones afterwards";
      case Q_ERROR_BOUND -> "a proved bound on the error of one {@link #q}";
      case IS_TERMINAL -> "whether a state ends the episode, and so has no action";
      case CONTAINS -> "whether a value is a state of the model";
    };
  }

  private boolean takesStep(Query query) {
    return settings().hasHorizon() && query.canTakeStep();
  }

  private Settings settings() {
    return model().settings();
  }

  private static FieldSpec bound(String name, String javadoc) {
    return FieldSpec.builder(double.class, name, Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
        .addJavadoc("$L\n", javadoc)
        .build();
  }

  /** Boxing a large int would allocate. */
  private static TypeName unboxed(TypeName type) {
    return type.equals(ClassName.get(Integer.class)) ? TypeName.INT : type;
  }
}
