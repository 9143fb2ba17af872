package dev.bellman.analysis;

import dev.bellman.Policy;
import dev.bellman.analysis.PolicyTree.Condition;
import dev.bellman.analysis.PolicyTree.Node;
import dev.bellman.impl.model.Feature;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.TablePolicies;
import dev.bellman.internal.tree.Axis;
import dev.bellman.internal.tree.Decisions;
import dev.bellman.internal.tree.Question;
import dev.bellman.internal.tree.Tree;
import dev.bellman.internal.tree.Wording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Translates between a model's features and actions and the numbers that a search uses. */
final class TreeVocabulary<S, A> {
  /** Up to this size, whole numbers and their differences are exact as doubles and as longs. */
  private static final double MAX_AMOUNT = 1e15;

  final Decisions decisions;
  private final IndexedModel<S, A> mdp;

  /** By axis. The step comes after them. */
  private final List<Feature> features;

  TreeVocabulary(TreeGoal<S, A> goal) {
    mdp = goal.mdp();
    features = mdp.features();
    long[] amounts =
        mdp.actions().stream().allMatch(TreeVocabulary::isAmount)
            ? mdp.actions().stream().mapToLong(action -> ((Number) action).longValue()).toArray()
            : null;
    List<Axis> axes = new ArrayList<>();
    for (Feature feature : features) {
      int[] levels = IntStream.range(0, mdp.states().size()).map(feature::levelOf).toArray();
      boolean ordered = feature.kind() == Feature.Kind.NUMBER;
      axes.add(new Axis(levels, ordered, amounts == null ? null : amounts(feature, levels)));
    }
    if (goal.steps() > 1) {
      axes.add(Axis.ofSteps());
    }
    decisions = new Decisions(goal.moves(), goal.steps(), axes, mdp.actions().size(), amounts);
  }

  private static boolean isAmount(Object action) {
    return action instanceof Integer
        || action instanceof Short
        || action instanceof Byte
        || (action instanceof Long number && Math.abs((double) number) <= MAX_AMOUNT);
  }

  private long @Nullable [] amounts(Feature feature, int[] levels) {
    double[] numbers =
        IntStream.range(0, feature.levelCount()).mapToDouble(feature::number).toArray();
    boolean usable =
        feature.isWhole()
            && Arrays.stream(numbers).allMatch(number -> Math.abs(number) <= MAX_AMOUNT)
            && IntStream.range(0, levels.length)
                .allMatch(s -> levels[s] != Feature.ABSENT || mdp.tables(0).isTerminal(s));
    return usable ? Arrays.stream(numbers).mapToLong(number -> (long) number).toArray() : null;
  }

  Policy<S, A> policy(Tree tree) {
    boolean timed = mdp.dependsOnTime() || asksTheStep(tree);
    return TablePolicies.choosing(mdp, "tree", timed, (t, s) -> decisions.pair(tree, t, s));
  }

  private boolean asksTheStep(Tree tree) {
    return tree instanceof Tree.Split split
        && (split.question().axis() == features.size()
            || asksTheStep(split.yes())
            || asksTheStep(split.no()));
  }

  Node<A> node(Tree tree) {
    return node(tree, Wording.deciding(decisions));
  }

  private Node<A> node(Tree tree, int[] points) {
    if (tree instanceof Tree.Split split) {
      Question question = split.question();
      return new PolicyTree.Split<>(
          condition(question),
          node(split.yes(), Wording.where(decisions, question, true, points)),
          node(split.no(), Wording.where(decisions, question, false, points)));
    }
    if (tree instanceof Tree.Amount amount) {
      return new PolicyTree.Amount<>(
          amount.constant(),
          amount.axis() < 0 ? Optional.empty() : Optional.of(features.get(amount.axis()).name()),
          Arrays.stream(points)
              .anyMatch(
                  point ->
                      decisions.amount(decisions.action(tree, point))
                          != decisions.wanted(amount, point % decisions.states)));
    }
    List<Integer> actions = ((Tree.Preference) tree).actions();
    return new PolicyTree.Take<>(
        List.copyOf(actions.stream().map(mdp.actions()::get).collect(Collectors.toList())),
        Arrays.stream(points).anyMatch(point -> !actions.contains(decisions.action(tree, point))));
  }

  private Condition condition(Question question) {
    if (question.axis() == features.size()) {
      return new PolicyTree.StepAtMost(question.atMost());
    }
    Feature feature = features.get(question.axis());
    BitSet members = question.members();
    return members == null
        ? new PolicyTree.AtMost(
            feature.name(), feature.number(question.atMost()), question.orAbsent())
        : new PolicyTree.OneOf(
            feature.name(),
            List.of(members.stream().mapToObj(feature::value).toArray()),
            question.orAbsent());
  }
}
