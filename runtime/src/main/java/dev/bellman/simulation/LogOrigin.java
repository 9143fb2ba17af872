package dev.bellman.simulation;

import dev.bellman.Mdp;
import dev.bellman.Policy;
import dev.bellman.Rules;
import dev.bellman.analysis.Enclosure;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.Origin;
import dev.bellman.impl.solve.TabularMdp;
import dev.bellman.impl.text.Digits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Ties a model to its logs, so that its results can be printed with a range for the real process.
 */
final class LogOrigin<S, A> implements Origin {
  private static final double USUAL_CONFIDENCE = 0.95;

  /** Guesses at the most that printing can do and stay quick. */
  private static final Support.Limits QUICK = new Support.Limits(2_000_000, 50_000, 50_000);

  private static final long QUICK_STEPS_TIMES_HORIZON = 5_000_000;

  private final ModelEstimate<S, A> estimate;
  private final String how;
  private final double confidence;

  /**
   * Whether the model has only the states that the logs show, and no action where they have none.
   */
  private final boolean asLogged;

  private LogOrigin(ModelEstimate<S, A> estimate, String how, double confidence, boolean asLogged) {
    this.estimate = estimate;
    this.how = how;
    this.confidence = confidence;
    this.asLogged = asLogged;
  }

  static <S, A> LogOrigin<S, A> ofCounts(ModelEstimate<S, A> estimate) {
    return new LogOrigin<>(estimate, "Estimated from", USUAL_CONFIDENCE, true);
  }

  static <S, A> LogOrigin<S, A> ofSet(ModelEstimate<S, A> estimate, double confidence) {
    return new LogOrigin<>(estimate, "Estimated from", confidence, false);
  }

  static <S, A> LogOrigin<S, A> ofDraw(ModelEstimate<S, A> estimate) {
    return new LogOrigin<>(estimate, "Drawn at random, as estimated from", USUAL_CONFIDENCE, false);
  }

  Mdp<S, A> mark(Mdp<S, A> mdp) {
    IndexedModel<S, A> model = IndexedModel.of(mdp);
    return TabularMdp.of(model.withLegend(model.legend().withOrigin(this)));
  }

  @Override
  public String source() {
    return (how + " a log of " + Digits.count(estimate.steps(), "step"))
        + (" in " + Digits.count(estimate.episodes(), "episode"));
  }

  @Override
  public double confidence() {
    return confidence;
  }

  @Override
  @SuppressWarnings("unchecked") // Only variants of a marked model have this origin.
  public <T, B> Range range(IndexedModel<T, B> model, Policy<T, B> policy) {
    return rangeOf((IndexedModel<S, A>) model, (Policy<S, A>) policy);
  }

  private Range rangeOf(IndexedModel<S, A> model, Policy<S, A> policy) {
    int horizon = model.criterion().horizon().orElse(0);
    if (horizon == 0 && (model.criterion().isAverage() || model.discount() == 1)) {
      throw new IllegalStateException("that takes a discount below 1 or a horizon");
    }
    StepRewards<S, A> rewards = quickSteps(horizon);
    Support<S, A> support = rewards.support;
    ConfidenceSet<S, A> set = new ConfidenceSet<>(rewards, confidence, asLogged);
    Policy<S, A> everywhere = asLogged ? extended(policy, support) : policy;
    Enclosure ends = set.around(posedAs(model, set.centre(model.discount()))).range(everywhere);
    List<String> assumptions =
        new ArrayList<>(rewards.assumptions(!asLogged && takesUntried(policy, support, horizon)));
    assumptions.addAll(set.assumptions());
    return new Range(ends.lower(), ends.upper(), assumptions);
  }

  /** Another model with this one's criterion and start. A start of several states is the logs'. */
  private Mdp<S, A> posedAs(IndexedModel<S, A> model, Mdp<S, A> other) {
    IndexedModel<S, A> posed = IndexedModel.of(other).withCriterion(model.criterion());
    return TabularMdp.of(
        model.start().size() == 1
            ? posed.withInitial(model.states().get(model.start().state(0)))
            : posed);
  }

  private StepRewards<S, A> quickSteps(int horizon) {
    String tooLarge =
        "too many steps are possible to find it while printing; ask for"
            + " estimate.robust(discount, confidence).range(policy)";
    StepRewards<S, A> rewards;
    try {
      rewards = estimate.possibleSteps(QUICK);
    } catch (Support.TooLarge e) {
      throw new IllegalStateException(tooLarge, e);
    }
    long steps = rewards.support.steps();
    if (steps > QUICK.steps() || steps * horizon > QUICK_STEPS_TIMES_HORIZON) {
      throw new IllegalStateException(tooLarge);
    }
    return rewards;
  }

  /** In a state that the logs never leave, the set lets any one action stand for all. */
  private Policy<S, A> extended(Policy<S, A> policy, Support<S, A> support) {
    Map<S, A> any = new HashMap<>();
    support.neverLeft().forEach(s -> any.put(s, support.pairsOf(s).keySet().iterator().next()));
    Rules.TimedChances<S, A> rule =
        (t, s, chances) -> {
          A action = any.get(s);
          if (action == null) {
            policy.describe(t, s, chances);
          } else {
            chances.add(action, 1);
          }
        };
    return policy.dependsOnTime()
        ? Policy.timedStochastic(rule)
        : Policy.stochastic((s, chances) -> rule.describe(0, s, chances));
  }

  private boolean takesUntried(Policy<S, A> policy, Support<S, A> support, int horizon) {
    return support.allPairs().stream()
        .filter(pair -> pair.count == 0)
        .anyMatch(
            pair ->
                IntStream.range(0, policy.dependsOnTime() ? horizon : 1)
                    .anyMatch(t -> policy.probability(t, pair.state, pair.action) > 0));
  }
}
