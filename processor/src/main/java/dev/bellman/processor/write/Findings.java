package dev.bellman.processor.write;

import dev.bellman.analysis.PolicyTree;
import dev.bellman.processor.probe.SeenTree;
import dev.bellman.processor.probe.Snapshot;
import dev.bellman.processor.read.ModelOutline;
import dev.bellman.spi.Figures;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What running a model showed, with its states and actions put together again.
 *
 * @param obstacle why an evaluator can't hold the model's figures
 */
record Findings(Snapshot snapshot, Catalog states, Catalog actions, Optional<String> obstacle) {
  /** Each takes an expression of its own in the evaluator. */
  private static final int MAX_CHOSEN_ACTIONS = 50_000;

  /** Keeps a method of a tree below 64 KB. */
  private static final int MAX_VALUES_OF_QUESTION = 1_000;

  static @Nullable Findings of(ModelOutline model, @Nullable Snapshot snapshot) {
    if (snapshot == null) {
      return null;
    }
    Catalog states = new Catalog(model.states(), snapshot.states());
    Catalog actions = new Catalog(model.actions(), snapshot.actions());
    Figures figures = snapshot.figures();
    return new Findings(
        snapshot,
        states,
        actions,
        figures == null
            ? Optional.of("it was not solved")
            : obstacle(figures, snapshot.tree(), states, actions));
  }

  private static Optional<String> obstacle(
      Figures figures, @Nullable SeenTree tree, Catalog states, Catalog actions) {
    int[] named = tree == null ? figures.choices() : tree.menus();
    if (Arrays.stream(named).distinct().count() > MAX_CHOSEN_ACTIONS) {
      return Optional.of("it takes more than 50,000 different actions");
    }
    if (tree != null && widestQuestion(tree.root()) > MAX_VALUES_OF_QUESTION) {
      return Optional.of("one of its rules names more than 1,000 values");
    }
    return states
        .whyNotFound()
        .map(reason -> "its states can't be written out: " + reason)
        .or(
            () ->
                actions
                    .whyNotMade()
                    .or(actions::whyNotFound)
                    .map(reason -> "its actions can't be written out: " + reason));
  }

  private static int widestQuestion(PolicyTree.Node<Integer> node) {
    if (!(node instanceof PolicyTree.Split<Integer> split)) {
      return 0;
    }
    int own = split.condition() instanceof PolicyTree.OneOf among ? among.values().size() : 0;
    return Math.max(own, Math.max(widestQuestion(split.yes()), widestQuestion(split.no())));
  }
}
