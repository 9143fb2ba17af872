package dev.bellman.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.bellman.analysis.PolicyTree.Amount;
import dev.bellman.analysis.PolicyTree.AtMost;
import dev.bellman.analysis.PolicyTree.Node;
import dev.bellman.analysis.PolicyTree.OneOf;
import dev.bellman.analysis.PolicyTree.Split;
import dev.bellman.analysis.PolicyTree.StepAtMost;
import dev.bellman.analysis.PolicyTree.Take;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Writes a tree as statements that return an action. They read the variables {@code state} and
 * {@code t}. A leaf whose action some state lacks also reads {@code row}, to look up what that
 * state offers.
 */
final class TreeWriter {
  /** Rules that weigh more get a method of their own, which limits both size and depth. */
  private static final int MAX_WEIGHT = ArrayWriter.MAX_CHARACTERS / 3;

  /** The methods that look at what a state offers. */
  private enum Lookup {
    OFFERS,
    FIRST,
    NEAREST
  }

  private final EvaluatorApi api;
  private final Catalog actions;
  private final Map<String, FeatureQuestions> features;
  private final Set<Lookup> lookups = EnumSet.noneOf(Lookup.class);
  private final List<MethodSpec> branches = new ArrayList<>();
  private final CodeBlock rules;

  /** The array of the lists of actions that states offer, each ended by null. */
  private final CodeBlock menus;

  /** The array that says where the list of each row starts. */
  private final CodeBlock menuStarts;

  TreeWriter(
      EvaluatorApi api,
      Catalog actions,
      Map<String, FeatureQuestions> features,
      Node<Integer> root,
      CodeBlock menus,
      CodeBlock menuStarts) {
    this.menus = menus;
    this.menuStarts = menuStarts;
    this.api = api;
    this.actions = actions;
    this.features = features;
    this.rules = write(root);
  }

  CodeBlock rules() {
    return rules;
  }

  boolean needsRow() {
    return !lookups.isEmpty();
  }

  void addHelpersTo(TypeSpec.Builder type) {
    type.addMethods(branches);
    lookups.forEach(lookup -> type.addMethod(method(lookup).build()));
  }

  private CodeBlock write(Node<Integer> node) {
    if (node instanceof Split<Integer> split) {
      CodeBlock code = split(split, write(split.yes()), write(split.no()));
      return ArrayWriter.weight(code) > MAX_WEIGHT ? branch(code) : code;
    }
    return node instanceof Take<Integer> take ? take(take) : amount((Amount<Integer>) node);
  }

  private CodeBlock split(Split<Integer> split, CodeBlock yes, CodeBlock no) {
    if (split.condition() instanceof StepAtMost step) {
      return when(CodeBlock.of("t <= $L", step.step()), "", yes, no);
    }
    if (split.condition() instanceof AtMost limit) {
      FeatureQuestions feature = feature(limit.feature());
      return when(feature.ask(limit), feature.remark(), yes, no);
    }
    OneOf among = (OneOf) split.condition();
    FeatureQuestions feature = feature(among.feature());
    List<CodeBlock> labels = among.values().size() > 1 ? feature.labels(among) : List.of();
    if (labels.isEmpty()) {
      return when(feature.ask(among), feature.remark(), yes, no);
    }
    return CodeBlock.of(
        "switch ($L) {$L\n$>case $>$>$L$<$< -> {\n$>$L$<}\ndefault -> {\n$>$L$<}\n$<}\n",
        feature.value(),
        feature.remark(),
        CodeBlock.join(labels, ",$W"),
        yes,
        no);
  }

  private static CodeBlock when(CodeBlock test, String remark, CodeBlock yes, CodeBlock no) {
    return CodeBlock.of("if ($L) {$L\n$>$L$<}\n$L", test, remark, yes, no);
  }

  private CodeBlock take(Take<Integer> take) {
    List<CodeBlock> wanted = take.actions().stream().map(actions::expression).toList();
    int unsure = wanted.size() - (take.orFirst() ? 0 : 1);
    CodeBlock.Builder code = CodeBlock.builder();
    for (CodeBlock action : wanted.subList(0, unsure)) {
      lookups.add(Lookup.OFFERS);
      code.add("if (offers(row, $1L)) {\n$>return $1L;\n$<}\n", action);
    }
    if (take.orFirst()) {
      lookups.add(Lookup.FIRST);
      return code.add("return firstOffered(row);\n").build();
    }
    return code.add("return $L;\n", wanted.get(unsure)).build();
  }

  private CodeBlock amount(Amount<Integer> amount) {
    FeatureQuestions less = amount.less().map(this::feature).orElse(null);
    boolean isInt = api.actionType().equals(TypeName.INT);
    boolean direct =
        !amount.orNearest() && (isInt || api.actionType().equals(ClassName.get(Long.class)));
    boolean inInts =
        direct
            && isInt
            && amount.constant() == (int) amount.constant()
            && (less == null || less.fitsInt());
    CodeBlock number = CodeBlock.of(inInts ? "$L" : "$LL", amount.constant());
    if (less != null) {
      number = CodeBlock.of("$L - $L", number, less.whole());
    }
    if (!direct) {
      lookups.add(Lookup.NEAREST);
      number = CodeBlock.of("nearestOffered(row, $L)", number);
    } else if (isInt && !inInts) {
      number = CodeBlock.of("(int) ($L)", number);
    }
    return CodeBlock.of("return $L;$L\n", number, less == null ? "" : less.remark());
  }

  /** Moves rules into a method, and gives the statement that calls it. */
  private CodeBlock branch(CodeBlock code) {
    MethodSpec.Builder method =
        Classes.helper("branch" + branches.size()).returns(api.actionType());
    if (api.model().settings().hasHorizon()) {
      method.addParameter(int.class, "t");
    }
    method.addParameter(api.stateType(), "state");
    if (needsRow()) {
      method.addParameter(int.class, "row");
    }
    MethodSpec branch = method.addCode(code).build();
    branches.add(branch);
    return CodeBlock.of(
        "return $N($L$L);\n",
        branch,
        api.arguments(EvaluatorApi.Query.ACTION),
        needsRow() ? ", row" : "");
  }

  private MethodSpec.Builder method(Lookup lookup) {
    CodeBlock overMenu =
        CodeBlock.of("for (int i = (int) $L[row]; $L[i] != null; i++)", menuStarts, menus);
    return switch (lookup) {
      case OFFERS ->
          lookup("offers", TypeName.BOOLEAN)
              .addParameter(Object.class, "action")
              .beginControlFlow("$L", overMenu)
              .addCode("if (action.equals($L[i])) {\n$>return true;\n$<}\n", menus)
              .endControlFlow()
              .addStatement("return false");
      case FIRST ->
          lookup("firstOffered", api.actionType())
              .addCode(
                  api.takeAction("first", CodeBlock.of("$L[(int) $L[row]]", menus, menuStarts)))
              .addStatement("return first");
      case NEAREST ->
          lookup("nearestOffered", api.actionType())
              .addJavadoc("Of two actions that are equally near, the smaller.\n")
              .addParameter(long.class, "wanted")
              .addStatement("int nearest = 0")
              .addStatement("double least = $T.POSITIVE_INFINITY", Double.class)
              .beginControlFlow("$L", overMenu)
              .addStatement("$T offered = $L", Number.class, asNumber())
              .addStatement("double gap = $T.abs(offered.longValue() - wanted + 0.25)", Math.class)
              .addCode("if (gap < least) {\n$>least = gap;\nnearest = i;\n$<}\n")
              .endControlFlow()
              .addCode(api.takeAction("action", CodeBlock.of("$L[nearest]", menus)))
              .addStatement("return action");
    };
  }

  /** The actions are numbers, but their declared type may be a wider one. */
  private CodeBlock asNumber() {
    TypeName stored = api.storedActionType();
    return stored.isBoxedPrimitive() || stored.equals(ClassName.get(Number.class))
        ? CodeBlock.of("$L[i]", menus)
        : CodeBlock.of("($T) $L[i]", Number.class, menus);
  }

  private static MethodSpec.Builder lookup(String name, TypeName result) {
    return Classes.helper(name).returns(result).addParameter(int.class, "row");
  }

  private FeatureQuestions feature(String name) {
    return Objects.requireNonNull(features.get(name));
  }
}
