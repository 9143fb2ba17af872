package dev.bellman.store;

import static java.util.stream.Collectors.toList;

import dev.bellman.ConstrainedOptimum;
import dev.bellman.Evaluation;
import dev.bellman.LongRunEvaluation;
import dev.bellman.MeasureLimit;
import dev.bellman.NotConvergedException;
import dev.bellman.Policy;
import dev.bellman.Solution;
import dev.bellman.impl.model.Criterion;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.internal.tables.Tables;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Turns a result into the contents of a file. */
final class Storing {
  private Storing() {}

  static <S, A> Contents of(Evaluation<S, A> result) {
    IndexedModel<S, A> model = IndexedModel.of(result.model());
    Contents contents = ofPolicy(model, result.policy(), result);
    contents.errorBound = result.errorBound();
    contents.values =
        model.states().stream().mapToDouble(state -> result.value(0, state)).toArray();
    if (result instanceof LongRunEvaluation<S, A> longRun) {
      try {
        contents.bias = model.states().stream().mapToDouble(longRun::bias).toArray();
      } catch (NotConvergedException unproved) {
        // The bias only makes reading quick.
      }
    }
    return contents;
  }

  /** What a model asks for: all of the header that must be the same on reading. */
  static Contents objective(IndexedModel<?, ?> model) {
    Contents contents = new Contents();
    contents.minimize = model.minimizes();
    if (model.criterion().isAverage()) {
      contents.objective = Contents.LONG_RUN;
    } else if (model.criterion() instanceof Criterion.DiscountRate timed) {
      contents.objective = Contents.DISCOUNT_RATE;
      contents.discount = timed.rate();
    } else {
      contents.objective = Contents.DISCOUNT;
      contents.discount = model.discount();
      contents.horizon = model.criterion().horizon().orElse(0);
    }
    return contents;
  }

  static Contents named(IndexedModel<?, ?> model) {
    Contents contents = objective(model);
    contents.states = Keys.names("state", model.states());
    contents.actions = Keys.names("action", model.actions());
    return contents;
  }

  private static <S, A> Contents ofPolicy(
      IndexedModel<S, A> model, Policy<S, A> policy, Object result) {
    Contents contents = named(model);
    new ModelChecks(model, contents.states, contents.actions).storeIn(contents);
    contents.kind = result instanceof Solution ? Contents.OPTIMAL : Contents.EVALUATED;
    contents.name = policy.name();
    contents.lossBound =
        result instanceof Solution<?, ?> solution
            ? solution.policyLossBound()
            : Double.POSITIVE_INFINITY;
    addDecisions(model, policy, contents);
    if (result instanceof ConstrainedOptimum optimum) {
      List<MeasureLimit> limits = optimum.limits();
      contents.kind = Contents.CONSTRAINED;
      contents.lossBound = optimum.policyLossBound();
      contents.limitMeasure = limits.stream().map(MeasureLimit::measure).collect(toList());
      contents.limitIsAtMost =
          limits.stream().mapToInt(limit -> limit.isAtMost() ? 1 : 0).toArray();
      contents.limit = limits.stream().mapToDouble(MeasureLimit::limit).toArray();
      contents.limitPrice = optimum.shadowPrices().stream().mapToDouble(price -> price).toArray();
    }
    return contents;
  }

  /** Keeps only what differs from the step before, so that a long horizon takes little room. */
  private static <S, A> void addDecisions(
      IndexedModel<S, A> model, Policy<S, A> policy, Contents contents) {
    IntStream.Builder steps = IntStream.builder();
    IntStream.Builder states = IntStream.builder();
    IntStream.Builder actions = IntStream.builder();
    DoubleStream.Builder chances = DoubleStream.builder();
    double[] before = {};
    for (int t = 0; t < (policy.dependsOnTime() ? contents.horizon : 1); t++) {
      Tables tables = model.tables(t);
      double[] now = model.tabulate(policy, t).weights();
      for (int s = 0; s < tables.states; s++) {
        boolean changed = t == 0 || !decidesAlike(s, now, tables, before, model.tables(t - 1));
        for (int pair = tables.pairStart[s]; changed && pair < tables.pairStart[s + 1]; pair++) {
          if (now[pair] > 0) {
            steps.add(t);
            states.add(s);
            actions.add(tables.action[pair]);
            chances.add(now[pair]);
          }
        }
      }
      before = now;
    }
    contents.decisionStep = steps.build().toArray();
    contents.decisionState = states.build().toArray();
    contents.decisionAction = actions.build().toArray();
    contents.decisionChance = chances.build().toArray();
  }

  /** A state whose available actions change may count as changed, which only takes some room. */
  private static boolean decidesAlike(
      int s, double[] now, Tables tables, double[] before, Tables earlier) {
    int count = tables.pairStart[s + 1] - tables.pairStart[s];
    boolean alike = count == earlier.pairStart[s + 1] - earlier.pairStart[s];
    for (int i = 0; alike && i < count; i++) {
      int pair = tables.pairStart[s] + i;
      int old = earlier.pairStart[s] + i;
      alike = tables.action[pair] == earlier.action[old] && now[pair] == before[old];
    }
    return alike;
  }
}
