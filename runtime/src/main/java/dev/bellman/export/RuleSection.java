package dev.bellman.export;

import dev.bellman.BellmanException;
import dev.bellman.analysis.PolicyTree;
import dev.bellman.impl.solve.EstimateNote;
import dev.bellman.impl.solve.ResultSheet;
import dev.bellman.impl.text.Column;
import dev.bellman.impl.text.Exhibit;
import dev.bellman.impl.text.Labels;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The report's rule: a tree that the user added, or else a small one that is fitted here. */
record RuleSection(Exhibit added) implements Consumer<Page> {
  // These are guesses at what a reader wants.
  private static final List<Integer> FEW_LEAVES = List.of(2, 3);
  private static final int MAX_LEAVES = 6;

  /** A smaller model skips the few leaves, since its exact rule is likely to be short. */
  private static final int MIN_STATES_FOR_FEW = 50;

  /** The share of the optimum that a rule of few leaves may lose. */
  private static final double MAX_LOSS_OF_FEW = 0.005;

  /** A rule that loses more than this share of the optimum is no summary of it. */
  private static final double MAX_OPEN_LOSS = 0.1;

  @Override
  public void accept(Page page) {
    ExhibitSection.addTo(page, added);
  }

  /** Adds a small tree for an optimum, or says why there is none. */
  static <S, A> void addFitted(Page page, ResultSheet<S, A> sheet) {
    PolicyTree<S, A> tree;
    try {
      tree =
          FEW_LEAVES.stream()
              .map(few -> ifGood(sheet, few))
              .filter(Optional::isPresent)
              .map(Optional::get)
              .findFirst()
              .orElseGet(() -> fit(sheet, MAX_LEAVES));
    } catch (IllegalArgumentException | BellmanException noTree) {
      page.leaveOut("The rule: " + Labels.visible(String.valueOf(noTree.getMessage())) + ".");
      return;
    }
    boolean poor = !losesAtMost(MAX_OPEN_LOSS, tree, sheet);
    page.openSection(
        EstimateNote.concerns(sheet.model) ? "The rule for the estimated model" : "The rule", "");
    if (poor) {
      page.note("No short rule was found that comes near the best policy. " + tree.summary());
    } else {
      page.verdict(tree.summary());
    }
    page.foldedIf(poor, "The best that was found", () -> page.body.element("pre", tree.rules()));
    page.closeSection();
  }

  private static <S, A> Optional<PolicyTree<S, A>> ifGood(ResultSheet<S, A> sheet, int leaves) {
    if (sheet.model.states().size() < MIN_STATES_FOR_FEW) {
      return Optional.empty();
    }
    try {
      return Optional.of(fit(sheet, leaves))
          .filter(tree -> losesAtMost(MAX_LOSS_OF_FEW, tree, sheet))
          .filter(tree -> tree.limits().stream().allMatch(PolicyTree.LimitFigure::isKept));
    } catch (IllegalArgumentException tooFew) {
      return Optional.empty();
    }
  }

  private static <S, A> PolicyTree<S, A> fit(ResultSheet<S, A> sheet, int leaves) {
    return PolicyTree.of(sheet.result).maxLeaves(leaves).fit();
  }

  private static <S, A> boolean losesAtMost(
      double share, PolicyTree<S, A> tree, ResultSheet<S, A> sheet) {
    Column<S> values = sheet.main();
    double size =
        sheet.hasStart()
            ? Math.abs(sheet.result.fromStart())
            : values.largest(new int[] {0}, sheet.model.states());
    // Where the optimum is 0, the error bounds alone must not make a rule look poor.
    double noise = 100 * values.largestBound();
    return tree.lossBound() <= share * size + noise;
  }
}
