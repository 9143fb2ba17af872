package dev.bellman.impl.generated;

import dev.bellman.Evaluation;
import dev.bellman.LongRun;
import dev.bellman.LongRunEvaluation;
import dev.bellman.LongRunSolution;
import dev.bellman.Mdp;
import dev.bellman.Options;
import dev.bellman.Policy;
import dev.bellman.PolicyComparison;
import dev.bellman.Solution;
import dev.bellman.analysis.Reachability;
import dev.bellman.impl.generated.Clause.Named;
import dev.bellman.impl.generated.Clause.Worth;
import dev.bellman.impl.generated.Contract.Figure;
import dev.bellman.impl.text.Digits;
import dev.bellman.internal.numeric.Rounding;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Computes the figures that the promises of policies on one model limit. */
final class PolicyFigures<S, A> {
  private static final String TOO_MUCH = ". No policy does better, so the promise asks too much";

  /** The relative tolerance of a second look at a chance. */
  private static final double FINE_CHANCE = 1e-11;

  private final Mdp<S, A> mdp;
  private final boolean longRun;
  private final Map<String, Predicate<S>> hazards;
  private @Nullable Solution<S, A> optimum;

  PolicyFigures(Mdp<S, A> mdp, Map<String, Predicate<S>> hazards) {
    this.mdp = mdp;
    this.longRun = mdp instanceof LongRun;
    this.hazards = hazards;
  }

  Figure of(Policy<S, A> policy, Clause clause, Options options) {
    if (clause.subject() instanceof Named named) {
      Predicate<S> hazard = hazards.get(named.name());
      return hazard == null
          ? measure(policy, named, clause, options)
          : chance(policy, named, hazard, clause, options);
    }
    return switch ((Worth) clause.subject()) {
      case RETURN -> expectedReturn(policy, clause, options);
      case GAIN -> gain(policy, clause, options);
      case REGRET -> longRun ? regretOfGain(policy, options) : regret(policy, options);
    };
  }

  static String returnName(Mdp<?, ?> mdp) {
    return mdp.minimizes() ? "expected cost" : "expected return";
  }

  /** The question that a limit on a hazard asks. */
  static <S, A> Reachability<S, A> question(Mdp<S, A> mdp, Predicate<S> hazard, Named limit) {
    Reachability<S, A> ever = Reachability.of(mdp, hazard);
    Reachability<S, A> bySteps = limit.within() == 0 ? ever : ever.within(limit.within());
    return limit.hasDeadline() ? bySteps.withinTime(limit.withinTime()) : bySteps;
  }

  private Figure expectedReturn(Policy<S, A> policy, Clause clause, Options options) {
    Evaluation<S, A> values = mdp.evaluate(policy, options);
    return figure(returnName(mdp), values, clause)
        .advising(() -> advice(PolicyComparison.of(values, optimum())));
  }

  private Figure gain(Policy<S, A> policy, Clause clause, Options options) {
    LongRun<S, A> model = LongRun.of(mdp);
    String what = mdp.minimizes() ? "average cost" : "gain";
    Figure own = figure(what, model.evaluate(policy, options), clause);
    return own.advising(() -> againstBest(own, figure(what, model.solve(), clause)));
  }

  private Figure measure(Policy<S, A> policy, Named named, Clause clause, Options options) {
    String name = named.name();
    return longRun || named.longRun()
        ? figure(
            "average of " + name, LongRun.of(mdp).evaluate(policy, options).measure(name), clause)
        : figure("expected total of " + name, mdp.evaluate(policy, options).measure(name), clause);
  }

  private Figure chance(
      Policy<S, A> policy, Named named, Predicate<S> hazard, Clause clause, Options options) {
    Reachability<S, A> question = question(mdp, hazard, named);
    String what =
        "chance of reaching "
            + named.name()
            + (named.within() == 0 ? "" : " within " + Digits.count(named.within(), "step"))
            + (named.hasDeadline() ? " by time " + Digits.show(named.withinTime()) : "");
    // The tolerance of a chance is relative to it.
    Options relative = options.tolerance().isPresent() ? options.tolerance(FINE_CHANCE) : options;
    Figure own = chance(what, question.under(policy, relative));
    return own.advising(
        () -> againstBest(own, chance(what, clause.isFloor() ? question.max() : question.min())));
  }

  private Figure chance(String what, Reachability.Result<S, A> result) {
    double chance = result.fromStart();
    double bound = Rounding.up(result.relativeErrorBound() * Math.max(chance, Double.MIN_NORMAL));
    return new Figure(what, chance, chance == 0 || chance == 1 ? 0 : bound);
  }

  private Figure regret(Policy<S, A> policy, Options options) {
    PolicyComparison<S, A> comparison =
        PolicyComparison.of(
            mdp.evaluate(policy, options),
            options.tolerance().isPresent() ? mdp.solve(options) : optimum());
    return new Figure("largest regret", comparison.maxRegret(), comparison.errorBound())
        .advising(() -> advice(comparison));
  }

  private Figure regretOfGain(Policy<S, A> policy, Options options) {
    LongRunEvaluation<S, A> own = LongRun.of(mdp).evaluate(policy, options);
    LongRunSolution<S, A> best = LongRun.of(mdp).solve(options);
    double regret = 0;
    for (S state : mdp.states()) {
      regret = Math.max(regret, (best.gain(state) - own.gain(state)) * (mdp.minimizes() ? -1 : 1));
    }
    double bound = Rounding.up(own.errorBound() + best.errorBound() + Rounding.UNIT * regret);
    return new Figure("largest long-run regret", regret, bound);
  }

  /** A total or a gain from the start or, in a model without one, from where it is worst. */
  private Figure figure(String what, Evaluation<S, A> values, Clause clause) {
    double bound = values.errorBound();
    if (!mdp.initial().isEmpty()) {
      return new Figure(what, values.fromStart(), bound);
    }
    Comparator<S> ascending = Comparator.comparingDouble(values::from);
    Optional<S> worst =
        mdp.states().stream()
            .filter(state -> !mdp.isTerminal(state))
            .min(clause.isFloor() ? ascending : ascending.reversed());
    return worst
        .map(state -> new Figure(what + " from " + state, values.from(state), bound))
        .orElse(new Figure(what, 0, bound));
  }

  private static String againstBest(Figure own, Figure best) {
    double gap = Math.abs(own.value() - best.value());
    return gap <= own.bound() + best.bound()
        ? TOO_MUCH
        : ". The best policy's is " + best.show(best.value(), gap);
  }

  private String advice(PolicyComparison<S, A> comparison) {
    return comparison
        .worst()
        .map(worst -> ". At its worst, " + comparison.describe(worst))
        .orElse(TOO_MUCH);
  }

  private Solution<S, A> optimum() {
    if (optimum == null) {
      optimum = mdp.solve();
    }
    return optimum;
  }
}
