package dev.bellman.export;

import dev.bellman.BellmanException;
import dev.bellman.Evaluation;
import dev.bellman.LongRunEvaluation;
import dev.bellman.MarkovChain;
import dev.bellman.impl.model.Feature;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.solve.ResultSheet;
import dev.bellman.impl.text.Digits;
import dev.bellman.internal.tables.Tables;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * How a result's policy divides its time among the states, and in each among the actions. Outside
 * the long run these are its discounted visits from the start, scaled to add up to 1.
 */
final class TimeSpent<S, A> {
  /** Following a horizon step by step takes too long past this many transitions. A guess. */
  private static final long MAX_TRANSITIONS_FOLLOWED = 50_000_000;

  private final ResultSheet<S, A> sheet;
  private final IndexedModel<S, A> model;
  private final Map<Integer, Map<Integer, Double>> certainChoices = new HashMap<>();
  private final List<@Nullable Map<Integer, Double>> choices;

  /** All 0 unless they are known. */
  private final double[] shares;

  private double bound;
  private boolean known;
  private MarkovChain.@Nullable Occupancy<S, A> overTheHorizon;

  /** Shares that are not known, so that all states count alike. */
  TimeSpent(ResultSheet<S, A> sheet) {
    this.sheet = sheet;
    model = IndexedModel.of(sheet.model);
    shares = new double[model.states().size()];
    choices = new ArrayList<>(Collections.nCopies(shares.length, null));
  }

  /** Finds the shares if it can, and otherwise may say why not. */
  static <S, A> TimeSpent<S, A> of(ResultSheet<S, A> sheet, Consumer<String> leftOut) {
    TimeSpent<S, A> time = new TimeSpent<>(sheet);
    if (sheet.result instanceof LongRunEvaluation<S, A>) {
      sheet.furtherColumns(leftOut);
      sheet
          .shares()
          .ifPresent(share -> time.set(state -> share.at(0, state), share.largestBound()));
    } else if (sheet.result instanceof Evaluation<S, A>) {
      time.countVisits(why -> leftOut.accept("The shares of time, " + why));
    }
    return time;
  }

  private void countVisits(Consumer<String> leftOut) {
    if (!sheet.hasStart()) {
      leftOut.accept("which are counted from the start: give the model one.");
      return;
    }
    Tables tables = model.tables(0);
    long ofAPolicy = tables.measures.transitions() / Math.max(1, tables.pairs() / tables.states);
    if (sheet.horizon().orElse(0) * (ofAPolicy + tables.pairs()) > MAX_TRANSITIONS_FOLLOWED) {
      leftOut.accept("which take long over this horizon. MarkovChain.occupancy() counts them.");
      return;
    }
    try {
      var visits = MarkovChain.of(sheet.model, sheet.result.policy()).occupancy();
      double total = sheet.model.states().stream().mapToDouble(visits::of).sum();
      if (total > 0 && Double.isFinite(total)) {
        // The errors of the counts are bounded in sum, so the total has the same bound.
        set(state -> visits.of(state) / total, 2 * visits.errorBound() / total);
        overTheHorizon = sheet.horizon().isPresent() ? visits : null;
      } else {
        leftOut.accept("since an episode " + (total > 0 ? "may never end." : "ends at once."));
      }
    } catch (BellmanException noVisits) {
      leftOut.accept("which were not found: " + noVisits.getMessage());
    }
  }

  private void set(ToDoubleFunction<S> share, double newBound) {
    Arrays.setAll(shares, s -> Math.max(0, share.applyAsDouble(model.states().get(s))));
    bound = newBound;
    known = true;
  }

  boolean isKnown() {
    return known;
  }

  /** The share of the state with this number; 0 if the shares are not known. */
  double share(int s) {
    return shares[s];
  }

  /** The share of each level of a feature. */
  double[] byLevel(Feature feature) {
    double[] sums = new double[feature.levelCount()];
    for (int s = 0; s < shares.length; s++) {
      if (shares[s] > 0 && feature.levelOf(s) != Feature.ABSENT) {
        sums[feature.levelOf(s)] += shares[s];
      }
    }
    return sums;
  }

  /** The joint share of so many states, for a reader. */
  String percent(double share, int states) {
    return Digits.percent(share, states * bound);
  }

  /** What the shares are, as a sentence. */
  String meaning() {
    if (!known) {
      return "";
    }
    if (sheet.result instanceof LongRunEvaluation<S, A>) {
      return "The shares of time are those of the long run.";
    }
    boolean discounted = new Wording<>(sheet).isDiscounted();
    return "The shares of time are counted from the start"
        + (discounted ? ", and later times count for less, as in the total." : ".");
  }

  /** The chance of each action, by number, in a state at a step. */
  Map<Integer, Double> choices(int t, int s) {
    Map<Integer, Double> chances = new TreeMap<>();
    sheet
        .chances(t, model.states().get(s))
        .forEach((action, chance) -> chances.put(model.indexOfAction(action), chance));
    return chances;
  }

  /** The same over all the steps that are spent in the state, or else at step 0. */
  Map<Integer, Double> choices(int s) {
    Map<Integer, Double> chances = choices.get(s);
    if (chances == null) {
      chances =
          overTheHorizon != null && shares[s] > 0 ? overAllSteps(overTheHorizon, s) : choices(0, s);
      if (chances.size() == 1) {
        // Most states have a single action, and so can share one map.
        chances =
            certainChoices.computeIfAbsent(chances.keySet().iterator().next(), a -> Map.of(a, 1.0));
      }
      choices.set(s, chances);
    }
    return chances;
  }

  private Map<Integer, Double> overAllSteps(MarkovChain.Occupancy<S, A> visits, int s) {
    S state = model.states().get(s);
    Map<Integer, Double> chances = new TreeMap<>();
    for (Tables tables : model.steps().all()) {
      for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
        chances.computeIfAbsent(
            tables.action[pair], a -> visits.of(state, model.actions().get(a)) / visits.of(state));
      }
    }
    chances.values().removeIf(chance -> chance <= 0);
    return chances;
  }
}
