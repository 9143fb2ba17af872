package dev.bellman.export;

import static java.util.stream.Collectors.toList;

import dev.bellman.export.FeatureProfile.Band;
import dev.bellman.impl.model.Legend;
import dev.bellman.impl.solve.ResultSheet;
import dev.bellman.impl.text.Chart;
import dev.bellman.impl.text.Chart.Point;
import dev.bellman.impl.text.Chart.Series;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Labels;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** The report's action, share of time and value by feature. */
final class FeatureSection<S, A> {
  private static final int MAX_FEATURES = 10;

  /** A number of fewer levels gets a table in place of charts. */
  private static final int MIN_CHARTED = 5;

  /** An action with a smaller share of its band gets no dot. */
  private static final double MIN_DOTTED = 0.05;

  private final Page page;
  private final ResultSheet<S, A> sheet;
  private final TimeSpent<S, A> time;
  private final Wording<S, A> words;

  FeatureSection(Page page, ResultSheet<S, A> sheet, TimeSpent<S, A> time) {
    this.page = page;
    this.sheet = sheet;
    this.time = time;
    words = new Wording<>(sheet);
  }

  /** Shows the first feature, and folds the others away. */
  void add(List<FeatureProfile> ranked) {
    List<FeatureProfile> profiles = ranked.stream().filter(this::addsToTheStates).collect(toList());
    if (profiles.isEmpty()) {
      return;
    }
    boolean merges =
        profiles.stream().flatMap(p -> p.bands().stream()).anyMatch(b -> b.cell().states() > 1);
    String merging =
        time.isKnown()
            ? "States that share a level count by the time spent in them, or alike if none is."
            : "States that share a level count alike.";
    page.openSection(
        sheet.isChain() ? "What happens, by feature" : "What the policy does",
        Wording.sentences(time.meaning(), merges ? merging : "", words.valueMeaning(), steps()));
    for (int i = 0; i < Math.min(profiles.size(), MAX_FEATURES); i++) {
      FeatureProfile profile = profiles.get(i);
      String heading = "By " + Labels.readable(profile.feature().name());
      if (i == 0) {
        page.body.element("h3", heading);
      }
      page.foldedIf(i > 0, heading, () -> draw(profile));
    }
    page.closeSection();
    if (profiles.size() > MAX_FEATURES) {
      page.leaveOut(
          "The features that explain least: "
              + Labels.firstFew(
                  profiles.size() - MAX_FEATURES,
                  i -> Labels.readable(profiles.get(MAX_FEATURES + i).feature().name()))
              + ".");
    }
  }

  /** Whether it would show more than the table of states does. */
  private boolean addsToTheStates(FeatureProfile profile) {
    return !profile.feature().name().equals(Legend.STATE)
        || scale(profile).size() >= MIN_CHARTED
        || sheet.horizon().isPresent();
  }

  private static List<Band> scale(FeatureProfile profile) {
    return profile.bands().stream().filter(band -> !Double.isNaN(band.place())).collect(toList());
  }

  private String steps() {
    if (!sheet.horizon().isPresent() || sheet.isChain()) {
      return "";
    }
    return "The actions are those of " + (time.isKnown() ? "all steps together." : "step 0.");
  }

  private void draw(FeatureProfile profile) {
    List<Band> scale = scale(profile);
    boolean charted = scale.size() >= MIN_CHARTED;
    if (charted) {
      String name = Labels.readable(profile.feature().name());
      page.body.open("div", "class", "panels");
      if (!sheet.isChain()) {
        drawActions(name, scale, profile.width());
      }
      if (time.isKnown()) {
        List<Series> shares = List.of(series("", scale, Cell::share, Band::label));
        ExhibitChart.draw(
            page.body, new Chart.Shares(name, "share of time", profile.width(), shares, List.of()));
      }
      Digits digits = digits(scale);
      // Rounded, so that the chart shows nothing finer than the bound.
      Series values = series("", scale, cell -> digits.round(cell.value()), Band::label);
      ExhibitChart.draw(
          page.body, new Chart.Lines(name, words.valueName(), List.of(values), List.of()));
      page.body.close("div");
    }
    page.foldedIf(charted, "The figures", () -> table(profile));
  }

  /** Actions that are numbers go on a scale, where an order-up-to level shows as a slope. */
  private void drawActions(String name, List<Band> scale, double width) {
    List<A> actions = sheet.model.actions();
    int[] taken =
        scale.stream()
            .flatMap(band -> band.cell().mix().keySet().stream())
            .mapToInt(a -> a)
            .sorted()
            .distinct()
            .toArray();
    ActionKey key = new ActionKey(actions, IntStream.of(taken));
    if (taken.length < 2) {
      return;
    }
    if (!key.areNumbers()) {
      List<Series> parts = new ArrayList<>();
      for (int a : taken) {
        String action = key.names.at(a);
        Function<Band, String> note = band -> action + " at " + band.label();
        parts.add(
            series(key.isListed() ? action : "", scale, c -> c.mix().getOrDefault(a, 0.0), note));
      }
      page.body.open("div");
      Chart.Shares chart = new Chart.Shares(name, "action", width, parts, List.of());
      ExhibitChart.shares(page.body, chart, i -> key.colour(taken[i]));
      if (!key.isListed()) {
        key.list(page.body.open("p", "class", "key"), Arrows.NONE);
        page.body.close("p");
      }
      page.body.close("div");
      return;
    }
    List<Point> usual = new ArrayList<>();
    List<Point> rarer = new ArrayList<>();
    for (Band band : scale) {
      List<Point> points = usual;
      for (var part : band.cell().mix().entrySet()) {
        if (points == usual || part.getValue() >= MIN_DOTTED) {
          double action = ((Number) actions.get(part.getKey())).doubleValue();
          points.add(new Point(band.place(), action, words.mix(band.cell().mix())));
        }
        points = rarer;
      }
    }
    List<Series> series = new ArrayList<>(List.of(new Series("most often", usual, true)));
    if (!rarer.isEmpty()) {
      series.add(new Series("at times", rarer, false));
    }
    ExhibitChart.draw(page.body, new Chart.Lines(name, "action", series, List.of()));
  }

  private static Series series(
      String name, List<Band> bands, ToDoubleFunction<Cell> height, Function<Band, String> note) {
    List<Point> points = new ArrayList<>();
    for (Band band : bands) {
      points.add(new Point(band.place(), height.applyAsDouble(band.cell()), note.apply(band)));
    }
    return new Series(name, points, true);
  }

  private void table(FeatureProfile profile) {
    List<Band> bands = profile.bands();
    Table<Band> table = new Table<>(bands);
    table.text(Labels.readable(profile.feature().name()), Band::label);
    table.shares(time, band -> band.cell().share(), band -> band.cell().states());
    if (!sheet.isChain()) {
      table.text("action", band -> words.mix(band.cell().mix()));
    }
    Digits digits = digits(bands);
    table.numbers(words.valueName(), band -> digits.format(band.cell().value()));
    table.addTo(page);
  }

  private Digits digits(List<Band> bands) {
    double bound = sheet.drawn().largestBound();
    return Digits.forReader(bands.stream().mapToDouble(band -> band.cell().value()), bound);
  }
}
