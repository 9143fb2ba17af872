package dev.bellman.export;

import static java.util.stream.Collectors.toList;

import dev.bellman.impl.model.Feature;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.solve.ResultSheet;
import dev.bellman.impl.text.Column;
import dev.bellman.impl.text.Digits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A result by one feature: its states in a limited number of bands. A band is one level, or a range
 * of a number that has many.
 *
 * @param width how far apart the bands of a number are
 */
record FeatureProfile(Feature feature, List<FeatureProfile.Band> bands, double width) {
  private static final int MAX_BANDS = 60;

  /** How much telling values apart counts, beside telling actions apart. A guess. */
  private static final double WEIGHT_OF_VALUES = 0.1;

  /** The place is NaN for a band that is not on the scale. */
  record Band(String label, double place, Cell cell) {}

  /** The profiles of the features that vary, those that explain most first. */
  static <S, A> List<FeatureProfile> ranked(ResultSheet<S, A> sheet, TimeSpent<S, A> time) {
    Column<S> drawn = sheet.drawn();
    double[] values = sheet.model.states().stream().mapToDouble(s -> drawn.at(0, s)).toArray();
    List<FeatureProfile> profiles = new ArrayList<>();
    for (Feature feature : IndexedModel.of(sheet.model).features()) {
      if (feature.levelCount() > 1) {
        profiles.add(of(feature, values, time));
      }
    }
    ToDoubleFunction<Cell> weight = time.isKnown() ? Cell::share : Cell::states;
    double most = profiles.stream().mapToDouble(p -> p.spread(weight)).max().orElse(0);
    double scale = most > 0 && Double.isFinite(most) ? WEIGHT_OF_VALUES / most : 0;
    // Rounded, so that features that explain the same keep their declared order.
    profiles.sort(
        Comparator.comparingLong(
            p -> -Math.round(1e6 * (p.agreement(weight) + scale * p.spread(weight)))));
    return profiles;
  }

  private static FeatureProfile of(Feature feature, double[] values, TimeSpent<?, ?> time) {
    Band[] ofLevel = new Band[feature.levelCount()];
    double width = 0;
    if (feature.kind() == Feature.Kind.NUMBER) {
      width = bandNumbers(feature, Levels.busy(feature, time, MAX_BANDS), ofLevel);
    } else {
      double[] weights = time.byLevel(feature);
      for (int level : Sampling.greatest(weights.length, l -> weights[l], MAX_BANDS)) {
        ofLevel[level] = new Band(feature.label(level), Double.NaN, new Cell());
      }
    }
    Band others = new Band("(others)", Double.NaN, new Cell());
    Band absent = new Band("(doesn't apply)", Double.NaN, new Cell());
    Arrays.setAll(ofLevel, level -> ofLevel[level] == null ? others : ofLevel[level]);
    for (int s = 0; s < values.length; s++) {
      int level = feature.levelOf(s);
      Band band = level == Feature.ABSENT ? absent : ofLevel[level];
      band.cell.add(time.share(s), values[s], time.choices(s));
    }
    Stream<Band> onScale = Arrays.stream(ofLevel).distinct().filter(band -> !band.equals(others));
    Stream<Band> rest = Stream.of(others, absent).filter(band -> !band.cell.isEmpty());
    return new FeatureProfile(feature, Stream.concat(onScale, rest).collect(toList()), width);
  }

  /** Gives bands to some levels of a number, and returns their width. */
  private static double bandNumbers(Feature feature, Levels shown, Band[] ofLevel) {
    int[] levels =
        IntStream.rangeClosed(shown.first(), shown.last())
            .filter(l -> Double.isFinite(feature.number(l)))
            .toArray();
    if (levels.length <= MAX_BANDS) {
      for (int level : levels) {
        ofLevel[level] = new Band(feature.label(level), feature.number(level), new Cell());
      }
      return IntStream.range(1, levels.length)
          .mapToDouble(i -> feature.number(levels[i]) - feature.number(levels[i - 1]))
          .min()
          .orElse(1);
    }
    double span = feature.number(levels[levels.length - 1]) - feature.number(levels[0]);
    boolean whole = feature.isWhole();
    double width = Math.max(whole ? 1 : 0, Plot.roundStep(7 * span / MAX_BANDS));
    double reach = whole ? width - 1 : width;
    Map<Double, Band> byStart = new HashMap<>();
    for (int level : levels) {
      double start = Math.floor(feature.number(level) / width + 1e-9) * width;
      ofLevel[level] =
          byStart.computeIfAbsent(
              start,
              from -> {
                String end = reach > 0 ? " to " + Digits.show(from + reach) : "";
                return new Band(Digits.show(from) + end, from + reach / 2, new Cell());
              });
    }
    return width;
  }

  /** The chance that two decisions in the same band are the same: 1 less the Gini impurity. */
  private double agreement(ToDoubleFunction<Cell> weight) {
    return mean(weight, cell -> cell.mix().values().stream().mapToDouble(p -> p * p).sum());
  }

  /** The variance of the values between the bands. */
  private double spread(ToDoubleFunction<Cell> weight) {
    ToDoubleFunction<Cell> ifFinite = cell -> cell.isInfinite() ? 0 : weight.applyAsDouble(cell);
    double mean = mean(ifFinite, Cell::value);
    return mean(ifFinite, cell -> Math.pow(cell.value() - mean, 2));
  }

  private double mean(ToDoubleFunction<Cell> weight, ToDoubleFunction<Cell> number) {
    double sum = 0;
    double total = 0;
    for (Band band : bands) {
      double added = band.cell.isTerminal() ? 0 : weight.applyAsDouble(band.cell);
      sum += added > 0 ? added * number.applyAsDouble(band.cell) : 0;
      total += added;
    }
    return total > 0 ? sum / total : 0;
  }
}
