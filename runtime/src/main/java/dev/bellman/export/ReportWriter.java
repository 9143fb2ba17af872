package dev.bellman.export;

import static java.util.stream.Collectors.toList;

import dev.bellman.ConstrainedOptimum;
import dev.bellman.Evaluation;
import dev.bellman.Mdp;
import dev.bellman.NotConvergedException;
import dev.bellman.PolicyComparison;
import dev.bellman.Solution;
import dev.bellman.UndefinedValueException;
import dev.bellman.impl.model.Feature;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.Legend;
import dev.bellman.impl.solve.ResultSheet;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Labels;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Decides which sections a report has, and puts them in order. */
final class ReportWriter<S, A> {
  private static final int MAX_MAPPED_STEPS = 3;
  private static final int MAX_MAPPED_STATES = 40;
  private static final int MAX_NAME_LENGTH = 22;

  /** Past these, solving for a comparison that nobody asked for would make a report slow. */
  private static final int MAX_STATES_SOLVED = 100_000;

  private static final long MAX_TRANSITIONS_SOLVED = 20_000_000;

  /** The same for fitting a rule, which takes as long as several solves. */
  private static final int MAX_STATES_FITTED = 20_000;

  private static final long MAX_TRANSITIONS_FITTED = 2_000_000;

  private final ResultSheet<S, A> sheet;
  private final Mdp<S, A> model;
  private final Wording<S, A> words;
  private final Page page;
  private final TimeSpent<S, A> time;

  ReportWriter(ResultSheet<S, A> sheet, String title) {
    this.sheet = sheet;
    model = sheet.model;
    words = new Wording<>(sheet);
    page = new Page(title);
    time = TimeSpent.of(sheet, page::leaveOut);
  }

  String write(
      @Nullable Coordinates places,
      List<PolicyComparison<S, A>> comparisons,
      List<Consumer<Page>> sections) {
    sheet.estimate().ifPresent(note -> page.warning(note.sentences()));
    page.body.element("p", words.answer(), "class", "answer");
    List<Consumer<Page>> rules =
        sections.stream().filter(RuleSection.class::isInstance).collect(toList());
    rules.forEach(rule -> rule.accept(page));
    if (rules.isEmpty()) {
      ruleUnasked();
    }
    PartsSection.addTo(page, sheet);
    comparisons.forEach(this::comparison);
    if (comparisons.isEmpty()
        && !sheet.isChain()
        && sheet.result instanceof Evaluation<S, A> values) {
      comparisonUnasked(values);
    }
    sections.stream()
        .filter(section -> !rules.contains(section))
        .forEach(section -> section.accept(page));
    List<FeatureProfile> profiles = FeatureProfile.ranked(sheet, time);
    List<Feature> features = profiles.stream().map(FeatureProfile::feature).collect(toList());
    // A map of the only two coordinates shows the whole policy, so it goes first.
    boolean mapFirst = features.size() + (sheet.horizon().orElse(1) > 1 ? 1 : 0) <= 2;
    if (mapFirst) {
      map(places, features);
    }
    new FeatureSection<>(page, sheet, time).add(profiles);
    if (!mapFirst) {
      map(places, features);
    }
    new StateSection<>(sheet, time).addTo(page);
    if (!TransitionGraph.addTo(page, sheet) && features.isEmpty()) {
      page.leaveOut(
          "The rule and the charts by feature. Declare features with feature(name, rule) or"
              + " @Feature.");
    }
    SolverSection.addTo(page, sheet);
    return page.finish();
  }

  /** Adds a map, if there can be one: on the given places, over time, or on two features. */
  private void map(@Nullable Coordinates places, List<Feature> features) {
    if (places != null) {
      maps(places);
    } else if (sheet.horizon().orElse(1) > 1 && !model.grid().isPresent()) {
      mapOverTime(features.isEmpty() ? statesAsAFeature() : features.get(0));
    } else {
      Coordinates.choose(model, features).ifPresent(this::maps);
    }
  }

  private void maps(Coordinates places) {
    int horizon = sheet.horizon().orElse(1);
    int[] steps = Sampling.evenly(horizon, MAX_MAPPED_STEPS);
    openMap(places.rows(), places.columns().name());
    for (int t : steps) {
      if (sheet.horizon().isPresent()) {
        page.body.element("h3", Labels.capitalized(words.step(t)));
      }
      Cells cells = Cells.onGrid(sheet, time, t, places, HeatMap.MAX_CELLS);
      HeatMap.addTo(page, sheet, cells);
      if (t == steps[steps.length - 1]) {
        page.note(cells.summary());
      }
    }
    page.closeSection();
    if (steps.length < horizon) {
      page.leaveOut("The map shows " + steps.length + " of " + Digits.count(horizon) + " steps.");
    }
  }

  private void mapOverTime(Feature rows) {
    openMap(rows, words.stepName());
    Cells cells = Cells.overTime(sheet, time, rows, HeatMap.MAX_CELLS);
    HeatMap.addTo(page, sheet, cells);
    page.note(cells.summary());
    page.closeSection();
  }

  private void openMap(Feature rows, String columns) {
    page.openSection(
        "Map by " + Labels.readable(rows.name()) + " and " + Labels.readable(columns),
        sheet.horizon().isPresent() ? sheet.statesMeaning() : words.valueMeaning());
  }

  /** The names of the states that matter most; it doesn't apply to the others. */
  private Feature statesAsAFeature() {
    int[] shown = new StateSection<>(sheet, time).mostImportant(MAX_MAPPED_STATES);
    Labels<S> labels = Labels.among(model.states(), IntStream.of(shown)).within(MAX_NAME_LENGTH);
    Map<S, String> names = new HashMap<>();
    IntStream.of(shown).forEach(s -> names.put(model.states().get(s), labels.at(s)));
    if (shown.length < model.states().size()) {
      page.leaveOut("The map shows the " + shown.length + " states that matter most.");
    }
    return Coordinates.feature(model, Legend.STATE, names::get);
  }

  private void ruleUnasked() {
    if (!isOptimum() || model.actions().size() < 2 || IndexedModel.of(model).features().isEmpty()) {
      return;
    }
    if (isWithin(MAX_STATES_FITTED, MAX_TRANSITIONS_FITTED)) {
      RuleSection.addFitted(page, sheet);
    } else {
      page.leaveOut(
          "The rule, since fitting one to this model may take long. Ask for it with"
              + " report.add(PolicyTree.of(result).maxLeaves(8).fit()).");
    }
  }

  private boolean isOptimum() {
    return sheet.result instanceof Solution<S, A> || sheet.result instanceof ConstrainedOptimum;
  }

  private void comparisonUnasked(Evaluation<S, A> result) {
    // The optimum without limits may break them, and a measure's is not what the model asks for.
    if (isOptimum() || !sheet.isWholeReward()) {
      return;
    }
    if (!isWithin(MAX_STATES_SOLVED, MAX_TRANSITIONS_SOLVED)) {
      page.leaveOut(
          "The comparison with the optimum, since solving this model may take long. Ask for it with"
              + " Report.of(evaluation).compare(PolicyComparison.of(evaluation, model.solve())).");
      return;
    }
    try {
      comparison(PolicyComparison.of(result, model.solve()));
    } catch (UndefinedValueException | NotConvergedException noOptimum) {
      page.leaveOut("The comparison with the optimum: " + noOptimum.getMessage());
    }
  }

  private void comparison(PolicyComparison<S, A> comparison) {
    ComparisonSection.addTo(page, comparison, sheet.result instanceof ConstrainedOptimum);
  }

  /** Whether the model has at most so many states and transitions, over all its steps. */
  private boolean isWithin(int states, long transitions) {
    int steps = sheet.horizon().orElse(1);
    return model.states().size() <= states / steps
        && IndexedModel.of(model).tables(0).measures.transitions() <= transitions / steps;
  }
}
