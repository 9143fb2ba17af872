package dev.bellman.export;

import static java.util.stream.Collectors.toList;

import dev.bellman.Mdp;
import dev.bellman.Progress;
import dev.bellman.impl.solve.ResultSheet;
import dev.bellman.impl.text.Column;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Labels;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The report's charts: the bound by iteration, and a number by state. */
final class Charts {
  private static final int MAX_POINTS = 300;

  private Charts() {}

  /** The claim is the end of a sentence that starts with the number of iterations. */
  static void errorBound(List<Progress> history, String claim, Page page) {
    List<Progress> points =
        history.stream()
            .filter(p -> p.errorBound() > 0 && Double.isFinite(p.errorBound()))
            .collect(toList());
    long last = history.isEmpty() ? 0 : history.get(history.size() - 1).iteration();
    page.openSection(
        "Error bound by iteration", "After " + Digits.count(last, "iteration") + ", " + claim);
    if (points.size() > 1) {
      drawBounds(points, last, page.body);
    }
    page.closeSection();
    if (history.size() < last) {
      page.leaveOut(
          String.format(
              "The error bound is charted at %s of %s.",
              history.size(), Digits.count(last, "iteration")));
    }
  }

  private static void drawBounds(List<Progress> points, long last, Markup out) {
    DoubleSummaryStatistics logs =
        points.stream().mapToDouble(p -> Math.log10(p.errorBound())).summaryStatistics();
    double low = Math.floor(logs.getMin());
    double high = Math.floor(logs.getMax()) + 1;
    Plot plot = new Plot(out, "Error bound by iteration", 0, (double) last, low, high);
    plot.yTicks(Math.max(1, Plot.roundStep(high - low)), y -> "1e" + Math.round(y));
    plot.xTicks(
        "iteration", Math.max(1, Plot.roundStep((double) last)), x -> Digits.count((long) x));
    plot.curve(
        "var(--accent)",
        points.stream().mapToDouble(p -> (double) p.iteration()).toArray(),
        points.stream().mapToDouble(p -> Math.log10(p.errorBound())).toArray());
    if (points.size() <= 60) {
      for (Progress point : points) {
        String tip = "iteration " + point.iteration() + ": " + Digits.bound(point.errorBound());
        plot.dot((double) point.iteration(), Math.log10(point.errorBound()), "var(--accent)", tip);
      }
    }
    plot.close();
  }

  /** For a model that has neither coordinates nor a horizon to spread it over a map. */
  static <S, A> void byState(ResultSheet<S, A> sheet, Column<S> numbers, Page page) {
    Mdp<S, A> model = sheet.model;
    List<S> states = model.states();
    int[] sample = Sampling.states(sheet, numbers, MAX_POINTS);
    int[] shown =
        IntStream.of(sample).filter(s -> Double.isFinite(numbers.at(0, states.get(s)))).toArray();
    if (shown.length < sample.length) {
      page.leaveOut("The chart by state leaves out the states without a finite value.");
    }
    if (shown.length == 0) {
      return;
    }
    Labels<S> names = Labels.among(states, IntStream.of(sample));
    double[] values = IntStream.of(shown).mapToDouble(s -> numbers.at(0, states.get(s))).toArray();
    int[] actions = IntStream.of(shown).map(s -> likeliestAction(sheet, states.get(s))).toArray();
    ActionKey key = new ActionKey(model.actions(), IntStream.of(actions).filter(a -> a >= 0));
    DoubleSummaryStatistics range = Arrays.stream(values).summaryStatistics();
    Plot.Axis y = Plot.Axis.around(range.getMin(), range.getMax(), numbers.largestBound());
    Digits digits = Digits.of(Arrays.stream(values), numbers.largestBound());
    boolean chain = sheet.isChain();
    String title = numbers.caption() + " by state";

    page.openSection(
        title,
        "States in the order declared" + (chain ? "." : ", coloured by their likeliest action."));
    Plot plot = new Plot(page.body, title, 0, states.size() - 1, y.low(), y.high());
    plot.yTicks(y.step(), tick -> Digits.brief(tick, 6));

    int room = names.at(states.size() - 1).length() > 9 ? 2 : 1;
    plot.xTicks(
        "state",
        room * Math.max(1, Plot.roundStep(states.size() - 1)),
        x -> Labels.shortened(names.at((int) x), 10 * room));
    for (int i = 0; i < shown.length; i++) {
      String action = actions[i] < 0 ? sheet.endings() : key.names.at(actions[i]);
      String tip = names.at(shown[i]) + "\n" + digits.format(values[i]) + "\n" + action;
      plot.dot(
          shown[i], values[i], actions[i] < 0 ? Palette.TERMINAL : key.colour(actions[i]), tip);
    }
    plot.close();
    page.body.open("p", "class", "key");
    if (!chain) {
      key.list(page.body, Arrows.NONE);
    }
    if (IntStream.of(actions).anyMatch(a -> a < 0)) {
      ActionKey.swatch(page.body, Palette.TERMINAL, sheet.endings());
    }
    page.body.close("p");
    page.closeSection();
    if (sample.length < states.size()) {
      page.leaveOut(
          String.format(
              "The chart of the %s by state shows %s of %s: %s.",
              numbers.name(),
              sample.length,
              Digits.count(states.size(), "state"),
              Sampling.rule(sheet)));
    }
  }

  /** The shares of time of a few states, as bars. */
  static <S, A> void shares(ResultSheet<S, A> sheet, Column<S> shares, Page page) {
    List<S> states = sheet.model.states();
    int[] actions = states.stream().mapToInt(state -> likeliestAction(sheet, state)).toArray();
    ActionKey key = new ActionKey(sheet.model.actions(), IntStream.of(actions).filter(a -> a >= 0));
    Labels<S> names = Labels.of(states);
    Digits percent = Digits.decimals(2, 100 * shares.largestBound());
    Bars bars = new Bars();
    for (int s = 0; s < states.size(); s++) {
      double share = shares.at(0, states.get(s));
      String colour = actions[s] < 0 ? Palette.TERMINAL : key.colour(actions[s]);
      bars.add(names.at(s), share, percent.format(100 * share) + "%", colour);
    }
    page.openSection(
        "Shares of time",
        "Where the process spends its time in the long run, and what the policy does there.");
    bars.draw(page.body);
    if (!sheet.isChain()) {
      page.body.open("p", "class", "key").element("span", "Likeliest action:");
      key.list(page.body, Arrows.NONE);
      page.body.close("p");
    }
    page.closeSection();
  }

  /** −1 where nothing is chosen. */
  private static <S, A> int likeliestAction(ResultSheet<S, A> sheet, S state) {
    return sheet.chances(0, state).entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(choice -> sheet.model.actions().indexOf(choice.getKey()))
        .orElse(-1);
  }
}
