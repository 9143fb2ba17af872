package dev.bellman.export;

import dev.bellman.BellmanException;
import dev.bellman.analysis.PolicyTree;
import dev.bellman.impl.solve.EstimateNote;
import dev.bellman.impl.solve.ResultSheet;
import dev.bellman.impl.text.Column;
import dev.bellman.impl.text.Exhibit;
import dev.bellman.impl.text.Labels;
import java.util.Optional;
import java.util.function.Consumer;

/** The report's rule: a tree that the user added, or else a small one that is fitted here. */
record RuleSection(Exhibit added) implements Consumer<Page> {
  // These are guesses at what a reader wants.
  private static final int MAX_LEAVES = 6;

  /** The share of the optimum that is given up for a rule that asks one question. */
  private static final double ACCEPTED_LOSS = 0.005;

  /** A smaller model gives up nothing, since its exact rule is likely to be short. */
  private static final int MIN_STATES_TO_SHORTEN = 50;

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
      var fitter = PolicyTree.of(sheet.result);
      tree = oneQuestion(fitter, sheet).orElseGet(fitter.maxLeaves(MAX_LEAVES)::fit);
    } catch (IllegalArgumentException | BellmanException noTree) {
      page.leaveOut("The rule: " + Labels.visible(String.valueOf(noTree.getMessage())) + ".");
      return;
    }
    boolean poor = tree.lossBound() > ofTheOptimum(MAX_OPEN_LOSS, sheet);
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

  /** A tree of two leaves, which is quick to fit, if it loses little and keeps any limits. */
  private static <S, A> Optional<PolicyTree<S, A>> oneQuestion(
      PolicyTree.Fitter<S, A> fitter, ResultSheet<S, A> sheet) {
    if (sheet.model.states().size() < MIN_STATES_TO_SHORTEN) {
      return Optional.empty();
    }
    try {
      return Optional.of(fitter.maxLeaves(2).fit())
          .filter(tree -> tree.lossBound() <= ofTheOptimum(ACCEPTED_LOSS, sheet))
          .filter(tree -> tree.limits().stream().allMatch(PolicyTree.LimitFigure::isKept));
    } catch (IllegalArgumentException neverEnds) {
      return Optional.empty();
    }
  }

  private static <S, A> double ofTheOptimum(double share, ResultSheet<S, A> sheet) {
    Column<S> values = sheet.main();
    double size =
        sheet.hasStart()
            ? Math.abs(sheet.result.fromStart())
            : values.largest(new int[] {0}, sheet.model.states());
    // Where the optimum is 0, the error bounds alone must not make a rule look poor.
    return share * size + 4 * values.largestBound();
  }
}
