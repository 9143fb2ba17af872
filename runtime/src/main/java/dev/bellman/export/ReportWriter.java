package dev.bellman.export;

import static java.util.stream.Collectors.joining;

import dev.bellman.ConstrainedOptimum;
import dev.bellman.Evaluation;
import dev.bellman.Grid;
import dev.bellman.Mdp;
import dev.bellman.NotConvergedException;
import dev.bellman.PolicyComparison;
import dev.bellman.Solution;
import dev.bellman.UndefinedValueException;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.solve.ComparisonText;
import dev.bellman.impl.solve.ResultSheet;
import dev.bellman.impl.text.Column;
import dev.bellman.impl.text.Digits;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Decides which sections a report has, and puts them in order. */
final class ReportWriter<S, A> {
  private static final int MAX_BARS = 40;
  private static final int MAX_MAPPED_STEPS = 3;
  private static final int MAX_DIFFERENCES = 200;

  /** Past these, solving for a comparison that nobody asked for would make a report slow. */
  private static final int MAX_STATES_SOLVED = 100_000;

  private static final long MAX_TRANSITIONS_SOLVED = 20_000_000;

  private final ResultSheet<S, A> sheet;
  private final Mdp<S, A> model;
  private final Page page = new Page();

  ReportWriter(ResultSheet<S, A> sheet) {
    this.sheet = sheet;
    model = sheet.model;
  }

  String write(
      String title,
      @Nullable Grid<S> grid,
      List<PolicyComparison<S, A>> comparisons,
      List<Consumer<Page>> sections) {
    summary(title);
    PartsSection.addTo(page, sheet);
    sections.forEach(section -> section.accept(page));
    pictures(grid);
    comparisons.forEach(this::comparison);
    if (comparisons.isEmpty()
        && !sheet.isChain()
        && sheet.result instanceof Evaluation<S, A> values) {
      comparisonUnasked(values);
    }
    ValueTable.addTo(page, sheet);
    if (!sheet.history().isEmpty()) {
      Charts.errorBound(
          sheet.history(),
          sheet.claim()
              + " This is proved, rounding included."
              + (sheet.horizon().isPresent()
                  ? " Each iteration is one step back from the horizon, so only the last proves a bound."
                  : ""),
          page);
    }
    return page.finish(title);
  }

  private void summary(String title) {
    page.heading(title, sheet);
    page.openFigures();
    if (sheet.hasStart()) {
      page.figure(sheet.startName(), sheet.start());
    }
    sheet.figures().forEach(page::figure);
    page.closeFigures();
  }

  private void pictures(@Nullable Grid<S> grid) {
    int states = model.states().size();
    Optional<Column<S>> shares = sheet.shares();
    if (grid != null) {
      maps(grid);
    } else if (sheet.horizon().isPresent()) {
      page.openSection("Heat map", "Each state at each step.");
      Cells cells = Cells.overTime(sheet, sheet.drawn(), HeatMap.MAX_CELLS);
      HeatMap.addTo(page, sheet, List.of(cells), true);
      page.closeSection();
    } else if (shares.isPresent() && states <= MAX_BARS) {
      Charts.shares(sheet, shares.get(), page);
    } else if (shares.isPresent()) {
      Charts.byState(sheet, shares.get(), page);
    }
    boolean graph = TransitionGraph.addTo(page, sheet);
    if (grid == null && !sheet.horizon().isPresent() && !graph && states > 1) {
      Charts.byState(sheet, sheet.drawn(), page);
      page.leaveOut("The heat map, which needs two coordinates for each state: pass a Grid.");
    }
  }

  private void maps(Grid<S> grid) {
    Coordinates places = Coordinates.of(model.states(), grid);
    int horizon = sheet.horizon().orElse(1);
    int[] steps = Sampling.evenly(horizon, MAX_MAPPED_STEPS);
    List<Column<S>> columns = new ArrayList<>();
    sheet.shares().ifPresent(columns::add);
    columns.add(sheet.drawn());
    page.openSection(
        "Heat map",
        "The "
            + columns.stream().map(Column::name).collect(joining(" and the "))
            + " of each state"
            + (sheet.isChain() ? "." : ", and what the policy does there."));
    for (int t : steps) {
      if (sheet.horizon().isPresent()) {
        page.body.element("h3", "Step " + Digits.count(t));
      }
      List<Cells> maps = new ArrayList<>();
      columns.forEach(
          column -> maps.add(Cells.onGrid(sheet, column, t, places, HeatMap.MAX_CELLS)));
      HeatMap.addTo(page, sheet, maps, t == steps[steps.length - 1]);
    }
    page.closeSection();
    if (steps.length < horizon) {
      page.leaveOut(
          "The heat map shows " + steps.length + " of " + Digits.count(horizon) + " steps.");
    }
  }

  private void comparisonUnasked(Evaluation<S, A> result) {
    int steps = sheet.horizon().orElse(1);
    long transitions = IndexedModel.of(model).tables(0).measures.transitions();
    // The optimum without limits may break them, and a measure's is not what the model asks for.
    if (result instanceof Solution<S, A>
        || result instanceof ConstrainedOptimum
        || !sheet.isWholeReward()) {
      page.leaveOut("A policy comparison: name a policy with Report.of(result).compare(policy).");
    } else if (model.states().size() > MAX_STATES_SOLVED / steps
        || transitions > MAX_TRANSITIONS_SOLVED / steps) {
      page.leaveOut(
          "The comparison with the optimum, since solving this model may take long. Ask for it with"
              + " Report.of(evaluation).compare(PolicyComparison.of(evaluation, model.solve())).");
    } else {
      try {
        comparison(PolicyComparison.of(result, model.solve()));
      } catch (UndefinedValueException | NotConvergedException noOptimum) {
        page.leaveOut("The comparison with the optimum: " + noOptimum.getMessage());
      }
    }
  }

  private void comparison(PolicyComparison<S, A> comparison) {
    ComparisonText<S, A> text = new ComparisonText<>(comparison);
    page.openSection(
        "Policy comparison: " + text.title(),
        text.tally()
            + ". The loss is the cost of one choice alone; the regret is all that is lost from"
            + " there on."
            + (sheet.result instanceof ConstrainedOptimum
                ? " Both leave the limits aside: a policy that gains here may break one."
                : ""));
    page.openFigures();
    if (!comparison.evaluation().model().initial().isEmpty()) {
      page.figure("Regret from the start", text.number(comparison.expectedRegret()));
    }
    page.figure("Largest regret", text.number(comparison.maxRegret()));
    page.figure("Proved error bound", Digits.bound(comparison.errorBound()));
    page.closeFigures();
    page.body.element(
        "p",
        comparison
            .worst()
            .map(worst -> "At its worst, " + text.sentence(worst) + ".")
            .orElse("It does no worse in any state, as far as the bound can tell."),
        "class",
        "verdict");
    int count = comparison.differences().size();
    if (count > 0) {
      page.table(text.rows(MAX_DIFFERENCES), text.alignment());
    }
    page.closeSection();
    if (count > MAX_DIFFERENCES) {
      page.leaveOut(
          String.format(
              "The comparison of %s lists the %s costliest of %s.",
              text.title(), MAX_DIFFERENCES, Digits.count(count, "difference")));
    }
  }
}
