package dev.bellman.processor.write;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.bellman.processor.probe.SeenTree;
import dev.bellman.processor.write.EvaluatorApi.Query;
import dev.bellman.spi.Figures;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * Writes an evaluator that holds a model's figures. Each table has a row for each state, step after
 * step. A decision must start as quickly as a hand-written array, so its path has no lambda, no
 * string concatenation and no record's hashCode, each of which makes the JVM spin classes. Values
 * and Q are in nested classes, which load only when asked for and which a shrinker can drop.
 */
final class EvaluatorWriter {
  private final EvaluatorApi api;
  private final ClassName name;
  private final Findings found;
  private final Figures figures;
  private final int horizon;
  private final TypeSpec.Builder type;
  private final ArrayWriter arrays;
  private final RowFinder states;
  private final List<MethodSpec> featureLookups = new ArrayList<>();

  /** Null if the actions are a table. */
  private final @Nullable TreeWriter tree;

  EvaluatorWriter(EvaluatorApi api, ClassName name, Findings found) {
    this.api = api;
    this.name = name;
    this.found = found;
    this.figures = Objects.requireNonNull(found.snapshot().figures());
    this.horizon = api.model().settings().horizon();
    this.type = api.start(name, "It needs nothing but the JDK.");
    this.arrays = new ArrayWriter(name);
    this.states = new RowFinder("State", api.stateType(), found.states(), arrays);
    SeenTree seen = found.snapshot().tree();
    this.tree = seen == null ? null : treeWriter(seen);
  }

  private TreeWriter treeWriter(SeenTree seen) {
    Map<String, FeatureQuestions> features = new LinkedHashMap<>();
    for (SeenTree.SeenFeature feature : seen.features()) {
      features.put(
          feature.name(),
          FeatureQuestions.direct(api.model(), feature, seen.canCallFeatures())
              .orElseGet(() -> tabulated(feature, features.size())));
    }
    return new TreeWriter(
        api, found.actions(), features, seen.root(), table("Menus"), table("MenuStarts"));
  }

  /** Adds a method that looks a feature up, for one that the evaluator can't ask. */
  private FeatureQuestions tabulated(SeenTree.SeenFeature feature, int number) {
    int[] levels = Arrays.stream(states.order()).map(s -> feature.levelOfState()[s]).toArray();
    TypeName element = FeatureQuestions.elementType(feature);
    CodeBlock values =
        arrays.objects(
            element,
            levels,
            level -> CodeBlock.of("$L", feature.levels().get(level).literal()),
            row -> found.states().label(states.order()[row]));
    String job = "Feature" + number;
    addTable(job, "A feature of each state.", element, values);
    String method = feature.name().replaceAll("\\W+|^(?=\\d)", "_") + "Of";
    boolean taken = featureLookups.stream().anyMatch(other -> other.name().equals(method));
    MethodSpec lookup =
        Classes.helper(taken ? method + number : method)
            .returns(element)
            .addParameter(api.stateType(), "state")
            .addStatement("return $L[row(state)]", table(job))
            .build();
    featureLookups.add(lookup);
    return FeatureQuestions.tabulated(feature, CodeBlock.of("$N(state)", lookup));
  }

  TypeSpec.Builder write() {
    api.queries().forEach(query -> type.addMethod(answer(query).build()));
    if (tree != null) {
      tree.addHelpersTo(type.addMethods(featureLookups));
      if (tree.needsRow()) {
        addMenus(Objects.requireNonNull(found.snapshot().tree()));
      }
    } else if (!api.model().isChain()) {
      addBestActions();
    }
    addTable("Values", "The value of each state.", values());
    addRow();
    states.addTo(type);
    EnumGuard guard = new EnumGuard(api.model().name());
    guard.watch(found.states().domain());
    if (figures.q().length > 0) {
      addQ();
      guard.watch(found.actions().domain());
    }
    CodeBlock bounds =
        EvaluatorApi.bounds(
            ArrayWriter.literal(figures.errorBound()),
            ArrayWriter.literal(figures.policyLossBound()));
    type.addStaticBlock(bounds.toBuilder().add(guard.checks()).build());
    guard.addHelperTo(type);
    arrays.addHelpersTo(type);
    return type;
  }

  private MethodSpec.Builder answer(Query query) {
    MethodSpec.Builder method = api.signature(query);
    if (query.takesAction() && figures.q().length == 0) {
      return method
          .addJavadoc("@deprecated $L.\n", Figures.NO_Q)
          .addAnnotation(Deprecated.class)
          .addStatement("throw new $T($S)", UnsupportedOperationException.class, Figures.NO_Q);
    }
    String cell = "cell(" + api.arguments(query) + ")";
    return switch (query) {
      case ACTION -> action(method);
      case VALUE -> method.addStatement("return $L[$L]", table("Values"), entry(horizon));
      case Q -> method.addStatement("return $L[$L]", table("Q"), cell);
      case Q_ERROR_BOUND ->
          figures.qErrorBounds().length == 0
              ? method.addStatement("$L", cell).addStatement("return ERROR_BOUND")
              : method.addStatement("return $L[$L]", table("QErrorBounds"), cell);
      case IS_TERMINAL -> isTerminal(method);
      case CONTAINS -> method.addStatement("return findState(state) >= 0");
    };
  }

  private MethodSpec.Builder action(MethodSpec.Builder method) {
    boolean canEnd = Arrays.stream(figures.choices()).anyMatch(choice -> choice < 0);
    CodeBlock ended = CodeBlock.of("state + $S", " is terminal, so no action is taken there");
    if (tree != null) {
      method.addCode(
          tree.needsRow() ? "int row = $L;\n" : "$L; // refuses what is outside the model\n",
          entry(horizon - 1));
      if (canEnd) {
        method.addCode(refuseIf(CodeBlock.of("isTerminal(state)"), ended));
      }
      return method.addCode(tree.rules());
    }
    method.addCode(api.takeAction("best", CodeBlock.of("BEST_ACTIONS[$L]", entry(horizon - 1))));
    if (canEnd) {
      method.addCode(refuseIf(CodeBlock.of("best == null"), ended));
    }
    return method.addStatement("return best");
  }

  private MethodSpec.Builder isTerminal(MethodSpec.Builder method) {
    if (tree == null) {
      return method.addStatement("return BEST_ACTIONS[row(state)] == null");
    }
    int[] order = states.order();
    long[] ends =
        IntStream.range(0, order.length)
            .filter(row -> figures.choices()[order[row]] < 0)
            .asLongStream()
            .toArray();
    if (ends.length == 0) {
      return method.addStatement("row(state)").addStatement("return false");
    }
    CodeBlock listed = arrays.longs(ends, i -> found.states().label(order[(int) ends[i]]));
    addTable("Ends", "The rows of the terminal states.", TypeName.LONG, listed);
    return method.addStatement(
        "return $T.binarySearch($L, row(state)) >= 0", Arrays.class, table("Ends"));
  }

  private String entry(int lastStep) {
    return horizon == 0 ? "row(state)" : "row(t, " + lastStep + ", state)";
  }

  private void addRow() {
    CodeBlock.Builder outside =
        CodeBlock.builder().add("state + $S", " is not a state of " + api.model().name());
    List<MethodSpec> why =
        new WhyOutsideWriter("range")
            .write("whyOutside", api.stateType(), found.states().domain()).stream().toList();
    why.forEach(method -> outside.add(" + (state == null ? $S : $N(state))", "", method));
    type.addMethod(
        Classes.helper("row")
            .returns(int.class)
            .addParameter(api.stateType(), "state")
            .addStatement("int row = findState(state)")
            .addCode(refuseIf(CodeBlock.of("row < 0"), outside.build()))
            .addStatement("return row")
            .build());
    if (horizon > 0) {
      type.addMethod(
          Classes.helper("row")
              .returns(int.class)
              .addParameter(int.class, "t")
              .addParameter(int.class, "lastStep")
              .addParameter(api.stateType(), "state")
              .addCode(
                  refuseIf(
                      CodeBlock.of("t < 0 || t > lastStep"),
                      CodeBlock.of(
                          "$S + lastStep + $S + t", "the step t must be from 0 to ", ", but is ")))
              .addStatement("return t * $L + row(state)", found.states().count())
              .build());
    }
    type.addMethods(why);
  }

  private void addBestActions() {
    TypeName stored = api.storedActionType();
    int[] choices = rows(figures.choices().length).map(entry -> figures.choices()[entry]).toArray();
    type.addField(
        FieldSpec.builder(
                ArrayTypeName.of(stored),
                "BEST_ACTIONS",
                Modifier.PRIVATE,
                Modifier.STATIC,
                Modifier.FINAL)
            .initializer(arrays.objects(stored, choices, found.actions()::expression, labels()))
            .addJavadoc("The best action in each state; null where the episode has ended.\n")
            .build());
  }

  private void addMenus(SeenTree seen) {
    TypeName stored = api.storedActionType();
    int[] menus = seen.menus();
    long[] starts = rows(seen.menuStarts().length).mapToLong(e -> seen.menuStarts()[e]).toArray();
    CodeBlock listed = arrays.objects(stored, menus, found.actions()::expression, String::valueOf);
    addTable(
        "Menus", "Each list of actions that some state offers, ended by null.", stored, listed);
    addTable(
        "MenuStarts",
        "Where the list of each state starts.",
        TypeName.LONG,
        arrays.longs(starts, labels()));
  }

  private CodeBlock values() {
    double[] values = figures.values();
    return arrays.doubles(rows(values.length).mapToDouble(e -> values[e]).toArray(), 1, labels());
  }

  private void addQ() {
    RowFinder actions = new RowFinder("Action", api.actionType(), found.actions(), arrays);
    int width = found.actions().count();
    addTable(
        "Q", "Q of each state and action; NaN if not available.", byAction(figures.q(), actions));
    if (figures.qErrorBounds().length > 0) {
      addTable("QErrorBounds", "The bound on each Q.", byAction(figures.qErrorBounds(), actions));
    }
    MethodSpec.Builder cell = Classes.helper("cell").returns(int.class);
    if (horizon > 0) {
      cell.addParameter(int.class, "t");
    }
    type.addMethod(
        cell.addParameter(api.stateType(), "state")
            .addParameter(api.actionType(), "action")
            .addStatement("int column = findAction(action)")
            .addStatement("int cell = $L * $L + column", entry(horizon - 1), width)
            .addCode(
                refuseIf(
                    CodeBlock.of("column < 0 || $T.isNaN($L[cell])", Double.class, table("Q")),
                    CodeBlock.of("action + $S + state", " is not available in ")))
            .addStatement("return cell")
            .build());
    actions.addTo(type);
  }

  private CodeBlock byAction(double[] numbers, RowFinder actions) {
    int[] columns = actions.order();
    double[] cells =
        rows(figures.choices().length)
            .flatMap(entry -> Arrays.stream(columns).map(action -> entry * columns.length + action))
            .mapToDouble(cell -> numbers[cell])
            .toArray();
    return arrays.doubles(
        cells,
        columns.length,
        labels(),
        () ->
            Arrays.stream(columns)
                .mapToObj(found.actions()::label)
                .collect(Collectors.joining(", ")));
  }

  /** For each row of a table, the position of its step and state in the figures. */
  private IntStream rows(int count) {
    int[] order = states.order();
    return IntStream.range(0, count)
        .map(row -> row - row % order.length + order[row % order.length]);
  }

  private IntFunction<String> labels() {
    int[] order = states.order();
    return row ->
        (horizon == 0 ? "" : "t = " + row / order.length + ", ")
            + found.states().label(order[row % order.length]);
  }

  private void addTable(String job, String javadoc, CodeBlock numbers) {
    addTable(job, javadoc, TypeName.DOUBLE, numbers);
  }

  private void addTable(String job, String javadoc, TypeName element, CodeBlock rows) {
    type.addType(
        Classes.nested(Classes.nestedName(name, job), javadoc)
            .addField(
                FieldSpec.builder(
                        ArrayTypeName.of(element), "BY_ROW", Modifier.STATIC, Modifier.FINAL)
                    .initializer(rows)
                    .build())
            .build());
  }

  private CodeBlock table(String job) {
    return CodeBlock.of("$T.BY_ROW", Classes.nestedName(name, job));
  }

  private static CodeBlock refuseIf(CodeBlock condition, CodeBlock message) {
    return CodeBlock.of(
        "if ($L) {\n$>throw new $T($>$>$Z$L$<$<);\n$<}\n",
        condition,
        IllegalArgumentException.class,
        message);
  }
}
