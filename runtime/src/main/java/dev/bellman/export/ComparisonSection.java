package dev.bellman.export;

import dev.bellman.PolicyComparison;
import dev.bellman.impl.solve.ComparisonText;
import dev.bellman.impl.solve.EstimateNote;
import dev.bellman.impl.solve.ResultSheet;
import dev.bellman.impl.text.Digits;

/** The report's section on what a policy loses against another. */
final class ComparisonSection {
  private static final int MAX_DIFFERENCES = 200;
  private static final int MAX_OPEN_ROWS = 12;

  private ComparisonSection() {}

  static <S, A> void addTo(Page page, PolicyComparison<S, A> comparison, boolean withinLimits) {
    ComparisonText<S, A> text = new ComparisonText<>(comparison, Digits::forReader);
    page.openSection("Policy comparison: " + text.title(), "");
    page.verdict(verdict(comparison));
    page.note(
        Wording.sentences(
            comparison
                .worst()
                .map(worst -> "At its worst, " + text.sentence(worst) + ".")
                .orElse("It does no worse in any state, as far as the bound can tell."),
            withinLimits
                ? "This leaves the limits aside: a policy that gains may break one."
                : ""));
    int count = comparison.differences().size();
    if (count > 0) {
      page.foldedIf(
          count > MAX_OPEN_ROWS,
          text.tally(),
          () -> {
            page.note(
                "The loss is the cost of one choice alone; the regret is all that is lost from"
                    + " there on.");
            page.table(text.rows(MAX_DIFFERENCES), text.alignment());
          });
    }
    page.closeSection();
    if (count > MAX_DIFFERENCES) {
      page.leaveOut(
          String.format(
              "The comparison of %s lists the %s costliest of %s.",
              text.title(), MAX_DIFFERENCES, Digits.count(count, "difference")));
    }
  }

  private static <S, A> String verdict(PolicyComparison<S, A> comparison) {
    ResultSheet<S, A> sheet = ResultSheet.of(comparison.evaluation());
    Wording<S, A> words = new Wording<>(sheet);
    boolean fromStart = !sheet.model.initial().isEmpty();
    double regret = fromStart ? comparison.expectedRegret() : comparison.maxRegret();
    String other = ResultSheet.of(comparison.reference()).subject();
    String size = words.difference(Math.abs(regret), comparison.errorBound());
    String finding =
        Math.abs(regret) > comparison.errorBound()
            ? (regret > 0 ? " loses " : " gains ") + size + " against "
            : " does as well as ";
    return (EstimateNote.concerns(sheet.model) ? "In the estimated model and from" : "From")
        + (fromStart ? " the start, " : " the worst first state, ")
        + (sheet.subject() + finding + other + ".");
  }
}
