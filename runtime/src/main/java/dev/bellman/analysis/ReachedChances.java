package dev.bellman.analysis;

import dev.bellman.Options;
import dev.bellman.Policy;
import dev.bellman.Progress.Stage;
import dev.bellman.impl.model.Faults;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.Start;
import dev.bellman.impl.model.TablePolicies;
import dev.bellman.impl.solve.ResultSheet;
import dev.bellman.impl.solve.ResultText;
import dev.bellman.impl.solve.TabularChain;
import dev.bellman.impl.solve.WorkingMemory;
import dev.bellman.impl.text.Labels;
import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.bounds.Tolerance;
import dev.bellman.internal.bounds.ValuesByStep;
import dev.bellman.internal.chain.ChancesByTime;
import dev.bellman.internal.horizon.StepBoundedReachability;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.total.ReachabilitySolver;
import dev.bellman.internal.work.Budget;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.DoublePredicate;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link Reachability.Result}. */
final class ReachedChances<S, A> implements Reachability.Result<S, A>, ResultSheet.Source<S, A> {
  private static final double DEFAULT_TOLERANCE = 1e-7;

  final Reachability<S, A> question;

  /** 1 for the greatest chance, −1 for the least, and 0 where no policy was chosen. */
  final int sign;

  private final IndexedModel<S, A> mdp;
  private final String title;
  private final double[] chances;
  private final double relativeBound;

  /** A policy that looks at the step may be large, so it is found when it is first wanted. */
  private final Supplier<Policy<S, A>> finder;

  private @Nullable Policy<S, A> policy;

  private ReachedChances(
      Reachability<S, A> question,
      int sign,
      String title,
      ValuesByStep found,
      Options options,
      Supplier<Policy<S, A>> finder) {
    this.question = question;
    this.sign = sign;
    this.mdp = question.mdp;
    this.title = title;
    this.finder = finder;
    chances = found.values(0);
    relativeBound = tolerance(mdp, options).reported(found.bound, 1);
  }

  static <S, A> ReachedChances<S, A> optimal(
      Reachability<S, A> question, boolean greatest, Options options) {
    IndexedModel<S, A> mdp = question.mdp;
    String title = greatest ? "Greatest chance" : "Least chance";
    String name = greatest ? "most likely to reach" : "least likely to reach";
    int sign = greatest ? 1 : -1;
    if (question.time.isPresent()) {
      requireNoChoice(question, greatest ? "max()" : "min()");
      Policy<S, A> only = Policy.of(state -> firstAction(mdp, 0, state));
      ValuesByStep found = byTime(question, PolicyTable.uniform(mdp.tables(0)), options);
      return new ReachedChances<>(question, 0, title, found, options, () -> only.named(name));
    }
    if (question.steps.isPresent()) {
      StepBoundedReachability solver = stepBounded(question, options);
      ValuesByStep found =
          certify(mdp, Stage.SOLVING, options, budget -> solver.optimize(greatest, budget));
      Budget budget = new Budget(options.threads(), 0, Long.MAX_VALUE, (count, bound, share) -> {});
      return new ReachedChances<>(
          question,
          sign,
          title,
          found,
          options,
          () -> timed(mdp, solver.choices(greatest, budget)).named(name));
    }
    ValuesByStep found =
        WorkingMemory.forPairs(
            mdp.tables(0),
            () ->
                certify(
                    mdp,
                    Stage.SOLVING,
                    options,
                    budget ->
                        ReachabilitySolver.optimize(
                            mdp.tables(0),
                            question.target,
                            question.avoided,
                            greatest,
                            relative(mdp, options),
                            budget)));
    Supplier<Policy<S, A>> finder =
        () -> {
          int[] choice =
              ReachabilitySolver.completed(
                  mdp.tables(0),
                  question.target,
                  question.avoided,
                  greatest,
                  found.values(0),
                  found.choice(0));
          Policy<S, A> policy = Policy.of(s -> TablePolicies.chosen(mdp, 0, choice, s));
          return TablePolicies.printable(mdp, policy.named(name));
        };
    return new ReachedChances<>(question, sign, title, found, options, finder);
  }

  static <S, A> ReachedChances<S, A> under(
      Reachability<S, A> question, Policy<S, A> policy, Options options) {
    IndexedModel<S, A> mdp = question.mdp;
    ValuesByStep found;
    if (question.time.isPresent()) {
      found = byTime(question, mdp.tabulate(policy, 0), options);
    } else if (question.steps.isPresent()) {
      boolean timed = policy.dependsOnTime();
      IndexedModel<S, A> limited =
          timed && !mdp.criterion().hasHorizon()
              ? mdp.withTables(mdp.tables(0))
                  .withDiscount(1)
                  .withHorizon(Math.max(1, question.steps.getAsInt()))
              : mdp;
      PolicyTable first = limited.tabulate(policy, 0);
      boolean varies = timed || mdp.dependsOnTime();
      found =
          certify(
              mdp,
              Stage.EVALUATING,
              options,
              budget ->
                  stepBounded(question, options)
                      .evaluate(
                          t -> varies && t > 0 ? limited.tabulate(policy, t) : first,
                          timed,
                          budget));
    } else {
      PolicyTable table = mdp.tabulate(policy, 0);
      found =
          WorkingMemory.forChain(
              mdp.tables(0),
              () ->
                  certify(
                      mdp,
                      Stage.EVALUATING,
                      options,
                      budget ->
                          ReachabilitySolver.evaluate(
                              mdp.tables(0),
                              table,
                              question.target,
                              question.avoided,
                              relative(mdp, options),
                              budget)));
    }
    String title = "Under " + Labels.readable(policy.name()) + ": chance";
    return new ReachedChances<>(question, 0, title, found, options, () -> policy);
  }

  private static Tolerance relative(IndexedModel<?, ?> mdp, Options options) {
    return tolerance(mdp, options).polishing(mdp.tables(0)).relativeToEach();
  }

  private static ValuesByStep byTime(
      Reachability<?, ?> question, PolicyTable policy, Options options) {
    IndexedModel<?, ?> mdp = question.mdp;
    return certify(
        mdp,
        Stage.EVALUATING,
        options,
        budget ->
            new ChancesByTime(
                    mdp.tables(0),
                    Objects.requireNonNull(mdp.timing()),
                    policy,
                    question.time.getAsDouble(),
                    willDo(mdp, options),
                    budget)
                .ofReaching(question.target, question.avoided));
  }

  /** The best choice before a deadline depends on the time left, which no policy here can see. */
  private static void requireNoChoice(Reachability<?, ?> question, String call) {
    int[] pairStart = question.mdp.tables(0).pairStart;
    for (int s = 0; s < pairStart.length - 1; s++) {
      if (pairStart[s + 1] - pairStart[s] > 1
          && !question.target.get(s)
          && !question.avoided.get(s)) {
        throw Faults.single(
            "definition",
            call
                + " after withinTime needs a model without a choice, since the best action depends"
                + " on the time left, but "
                + question.mdp.states().get(s)
                + " has several actions: use under(policy)");
      }
    }
  }

  private static StepBoundedReachability stepBounded(Reachability<?, ?> question, Options options) {
    return new StepBoundedReachability(
        question.mdp.steps(),
        question.steps.getAsInt(),
        question.target,
        question.avoided,
        willDo(question.mdp, options));
  }

  private static DoublePredicate willDo(IndexedModel<?, ?> mdp, Options options) {
    return bound -> tolerance(mdp, options).accepts(bound, 1);
  }

  private static ValuesByStep certify(
      IndexedModel<?, ?> mdp,
      Stage stage,
      Options options,
      Function<Budget, CertifiedValues> solver) {
    return TabularChain.certify(stage, options, tolerance(mdp, options).relativeToEach(), solver);
  }

  private static Tolerance tolerance(IndexedModel<?, ?> mdp, Options options) {
    return Tolerance.ofMeans(options.tolerance().orElse(DEFAULT_TOLERANCE), mdp.states().size());
  }

  private static <S, A> Policy<S, A> timed(IndexedModel<S, A> mdp, ValuesByStep.Choices choices) {
    return Policy.timed(
        (t, state) -> {
          A first = firstAction(mdp, mdp.checkStep(t), state);
          int pair = choices.pair(t, mdp.indexOf(state));
          return pair < 0 ? first : mdp.actionOf(t, pair);
        });
  }

  private static <S, A> A firstAction(IndexedModel<S, A> mdp, int t, S state) {
    if (mdp.isTerminal(state)) {
      throw TablePolicies.noAction(state);
    }
    return mdp.actionOf(t, mdp.tables(t).pairStart[mdp.indexOf(state)]);
  }

  @Override
  public double from(S state) {
    return chances[mdp.indexOf(state)];
  }

  @Override
  public double fromStart() {
    Start start = mdp.start().required();
    double first = chances[start.state(0)];
    return IntStream.range(0, start.size()).allMatch(k -> chances[start.state(k)] == first)
        ? first
        : ReachabilitySolver.strictlyInside(start.mean(chances));
  }

  @Override
  public double errorBound() {
    double largest = Arrays.stream(chances).filter(chance -> chance < 1).max().orElse(0);
    return Math.max(boundOf(largest), mdp.start().size() > 1 ? boundOf(fromStart()) : 0);
  }

  @Override
  public double relativeErrorBound() {
    return relativeBound;
  }

  @Override
  public synchronized Policy<S, A> policy() {
    if (policy == null) {
      policy = finder.get();
    }
    return policy;
  }

  @Override
  public double errorBound(S state) {
    return boundOf(from(state));
  }

  /** The bound on the error of one of the chances. Those of 0 and 1 are exact. */
  double boundOf(double chance) {
    return chance == 0 || chance == 1
        ? 0
        : Rounding.up(relativeBound * Math.max(chance, Double.MIN_NORMAL));
  }

  @Override
  public ResultSheet<S, A> sheet() {
    return new ChanceSheet<>(this, question, title);
  }

  @Override
  public String toString() {
    return ResultText.of(this);
  }
}
