package dev.bellman.analysis;

import static dev.bellman.impl.text.Digits.marked;

import dev.bellman.Analysis;
import dev.bellman.impl.text.Chart;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Exhibit;
import dev.bellman.impl.text.Labels;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoublePredicate;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link Draws}. */
final class SampledInputs<R> extends TabulatedTrials<R> implements Draws<R> {
  private static final int MAX_CHOICES_SHOWN = 8;

  private final boolean givenValid;
  private final int valid;

  private record EveryDraw(Exhibit exhibit) implements Analysis, Exhibit.Source {
    @Override
    public String toString() {
      return exhibit.toString();
    }
  }

  SampledInputs(Trials<R> trials, boolean givenValid) {
    super(trials);
    this.givenValid = givenValid;
    valid = trials.points.length - trials.failures().size();
  }

  @Override
  public ConfidenceInterval mean(String figure) {
    return SamplingError.mean(sorted(figure));
  }

  @Override
  public ConfidenceInterval quantile(String figure, double level) {
    if (!(level > 0 && level < 1)) {
      throw new IllegalArgumentException("a level must be between 0 and 1, but is " + level);
    }
    return SamplingError.quantile(sorted(figure), level);
  }

  @Override
  public ConfidenceInterval chanceAtMost(String figure, double value) {
    return chance(figure, value, drawn -> drawn <= value);
  }

  @Override
  public ConfidenceInterval chanceAtLeast(String figure, double value) {
    return chance(figure, value, drawn -> drawn >= value);
  }

  @Override
  public Map<@Nullable Object, ConfidenceInterval> shares(String decision) {
    List<@Nullable Object> choices = choices(decision);
    requireFair();
    Map<@Nullable Object, Integer> counts = new LinkedHashMap<>();
    for (int p = 0; p < size(); p++) {
      if (trials.failure(p) == null) {
        counts.merge(choices.get(p), 1, Integer::sum);
      }
    }
    Map<Integer, ConfidenceInterval> byCount = new LinkedHashMap<>();
    Map<@Nullable Object, ConfidenceInterval> shares = new LinkedHashMap<>();
    counts.entrySet().stream()
        .sorted((a, b) -> b.getValue().compareTo(a.getValue()))
        .forEachOrdered(
            choice ->
                shares.put(
                    choice.getKey(),
                    byCount.computeIfAbsent(
                        choice.getValue(), k -> SamplingError.share(k, valid))));
    return Collections.unmodifiableMap(shares);
  }

  @Override
  public Draws<R> givenValid() {
    return new SampledInputs<>(trials, true);
  }

  @Override
  public Draws<R> figure(String name, ToDoubleFunction<? super R> figure) {
    return new SampledInputs<>(trials.again(trials.study.figure(name, figure)), givenValid);
  }

  @Override
  public Draws<R> decision(String name, Function<? super R, ? extends @Nullable Object> decision) {
    return new SampledInputs<>(trials.again(trials.study.decision(name, decision)), givenValid);
  }

  @Override
  public Analysis everyDraw() {
    List<String> inputs = trials.study.space.names;
    Exhibit exhibit = new Exhibit("Every draw");
    exhibit.say(Digits.count(size(), "draw") + "." + StudyText.lost(failures()));
    if (!inputs.isEmpty()) {
      exhibit.chart(StudyText.chart(trials, inputs.get(0), false, List.of()));
    }
    return new EveryDraw(StudyText.remark(trials.tabulate(exhibit, inputs), trials, failures()));
  }

  @Override
  public Exhibit exhibit() {
    Exhibit exhibit = new Exhibit("Uncertainty over " + Digits.count(size(), "draw"));
    if (valid == 0) {
      exhibit.say("Every draw failed.");
    } else {
      new SampledInputs<>(trials, true).summarize(exhibit);
    }
    return StudyText.remark(exhibit, trials, failures());
  }

  private void summarize(Exhibit exhibit) {
    String condition =
        valid == size()
            ? ""
            : (Digits.count(size() - valid, "draw") + " failed, so all of this holds only for the")
                + (" other " + Digits.count(valid) + ". ");
    exhibit.say(condition + (figures().isEmpty() ? commonest() : spread(exhibit)));
    exhibit.say("At least and at most allow for the sampling error, each row with 95% confidence.");
    exhibit.columns(List.of("Of", "Statistic", "Estimate", "At least", "At most"));
    for (String figure : figures()) {
      addRow(exhibit, figure, "mean", mean(figure));
      addRow(exhibit, figure, "5% quantile", quantile(figure, 0.05));
      addRow(exhibit, figure, "median", quantile(figure, 0.5));
      addRow(exhibit, figure, "95% quantile", quantile(figure, 0.95));
    }
    for (String decision : decisions()) {
      Map<@Nullable Object, ConfidenceInterval> shares = shares(decision);
      shares.entrySet().stream()
          .limit(MAX_CHOICES_SHOWN)
          .forEachOrdered(
              one -> addRow(exhibit, decision, "chance: " + name(one.getKey()), one.getValue()));
      if (shares.size() > MAX_CHOICES_SHOWN) {
        double rest =
            shares.values().stream().skip(MAX_CHOICES_SHOWN).mapToDouble(s -> s.estimate()).sum();
        String others =
            "chance: one of " + Digits.count(shares.size() - MAX_CHOICES_SHOWN, "other");
        addRow(exhibit, decision, others, SamplingError.share(Math.round(rest * valid), valid));
      }
    }
  }

  /** Charts the first figure, and gives the sentences on it and on the first decision. */
  private String spread(Exhibit exhibit) {
    String figure = figures().get(0);
    double mean = mean(figure).estimate();
    double low = quantile(figure, 0.05).estimate();
    double high = quantile(figure, 0.95).estimate();
    exhibit.chart(
        new Chart.Histogram(
            figure,
            Arrays.stream(sorted(figure)).boxed().collect(Collectors.toList()),
            List.of(
                new Chart.Mark(low, "5%"),
                new Chart.Mark(mean, "Mean"),
                new Chart.Mark(high, "95%"))));
    return (figure
            + " averages "
            + StudyText.withUnit(trials, figure, marked(mean))
            + ", and nine draws in ten lie between ")
        + (marked(low) + " and " + marked(high) + ".")
        + (decisions().isEmpty() ? "" : " " + commonest());
  }

  private String commonest() {
    String decision = decisions().get(0);
    Map.Entry<@Nullable Object, ConfidenceInterval> top =
        shares(decision).entrySet().iterator().next();
    String percent = Digits.percent(top.getValue().estimate(), 0);
    return StudyColumns.UNCHANGED.equals(top.getKey())
        ? "The base case's policy stays best in " + percent + " of draws."
        : decision + " is “" + name(top.getKey()) + "” in " + percent + " of draws.";
  }

  private static String name(@Nullable Object choice) {
    return Labels.readable(String.valueOf(choice));
  }

  private static void addRow(Exhibit exhibit, String of, String what, ConfidenceInterval found) {
    exhibit.row(List.of(of, what, found.estimate(), found.lower(), found.upper()));
  }

  private ConfidenceInterval chance(String figure, double value, DoublePredicate event) {
    if (Double.isNaN(value)) {
      throw new IllegalArgumentException("a figure can't be compared with NaN");
    }
    return SamplingError.share(Arrays.stream(sorted(figure)).filter(event).count(), valid);
  }

  private double[] sorted(String figure) {
    double[] values = values(figure);
    requireFair();
    return Arrays.stream(values).filter(value -> !Double.isNaN(value)).sorted().toArray();
  }

  private void requireFair() {
    if (valid == 0 || (valid < size() && !givenValid)) {
      Study.Failure first = failures().get(0);
      throw new IllegalStateException(
          (Digits.count(size() - valid) + " of " + Digits.count(size(), "draw") + " failed")
              + (valid == 0 ? "" : ", which would bias this unless you ask for givenValid()")
              + ("; the first " + first),
          first.cause());
    }
  }
}
