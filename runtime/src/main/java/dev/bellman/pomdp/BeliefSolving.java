package dev.bellman.pomdp;

import static java.util.stream.Collectors.toList;

import dev.bellman.InvalidModelException;
import dev.bellman.NotConvergedException;
import dev.bellman.Options;
import dev.bellman.Progress;
import dev.bellman.UndefinedValueException;
import dev.bellman.impl.model.Criterion;
import dev.bellman.impl.model.Faults;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.solve.SolverRun;
import dev.bellman.impl.solve.Solving;
import dev.bellman.impl.solve.TabularEvaluation;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Labels;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.pomdp.BayesFilter;
import dev.bellman.internal.pomdp.EndlessPlay;
import dev.bellman.internal.pomdp.Hsvi;
import dev.bellman.internal.pomdp.Plan;
import dev.bellman.internal.pomdp.UnnormalizedBelief;
import dev.bellman.internal.pomdp.Unsolvable;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Stopped;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** One call of the belief solver: its limits, and the words for what it can't do. */
final class BeliefSolving<S, A> {

  private final TabularPomdp<S, A, ?> pomdp;

  /** Without a discount, it lacks the actions that can lead into a trap. */
  private final IndexedModel<S, A> mdp;

  private final Options options;
  private final Hsvi.Problem problem;

  /** With {@code observed}, the state is observed once more before the first action. */
  BeliefSolving(TabularPomdp<S, A, ?> pomdp, Belief<S> start, boolean observed, Options options) {
    this.pomdp = pomdp;
    this.options = options;
    BayesFilter filter = TabularBelief.filterOf(start, pomdp.mdp);
    boolean undiscounted = pomdp.mdp.criterion() instanceof Criterion.TotalReward;
    this.mdp = undiscounted ? withoutTraps(pomdp.mdp, filter.goingOn(pomdp.model)) : pomdp.mdp;
    List<UnnormalizedBelief> starts =
        observed
            ? filter.liveByObservation(pomdp.model)
            : Stream.of(filter.live(pomdp.model)).filter(live -> !live.isEmpty()).collect(toList());
    int t = mdp.criterion().layer(start.step());
    problem = new Hsvi.Problem(TabularPomdp.hide(mdp, pomdp.sensor), t, starts, this::ceiling);
  }

  AlphaSolution<S, A> run(boolean mustConverge) {
    return improveFirstBounds((search, budget) -> narrow(search, budget, mustConverge));
  }

  AlphaSolution<S, A> adopt(List<AlphaVector<S, A>> vectors) {
    List<Plan> plans = AlphaVectorList.toPlans(mdp, vectors);
    return improveFirstBounds(
        (search, budget) -> {
          int unproved = search.adopt(plans);
          if (unproved >= 0) {
            throw Faults.single(
                "not-certifiable",
                "vector "
                    + unproved
                    + ", which takes "
                    + vectors.get(unproved).action()
                    + ", does not earn its values in this model: solve the model again");
          }
        });
  }

  private AlphaSolution<S, A> improveFirstBounds(BiConsumer<Hsvi, Budget> improvement) {

    SolverRun run = new SolverRun(Progress.Stage.SOLVING, options);
    Function<Budget, Hsvi> solver =
        budget -> {
          try {
            Hsvi search = new Hsvi(problem, options.tolerance().orElse(0), budget);
            improvement.accept(search, budget);
            return search;
          } catch (Unsolvable unsolvable) {
            throw refusal(unsolvable);
          }
        };
    Hsvi search = run.run(solver);
    return new AlphaSolution<>(pomdp, search, problem.t(), run.history());
  }

  private void narrow(Hsvi search, Budget budget, boolean mustConverge) {
    Optional<Stopped.Reason> stopped = search.search();
    budget.settle(search.gap());
    if (mustConverge && stopped.isPresent()) {
      long iterations = budget.iterations();
      throw new NotConvergedException(
          explain(search, stopped.get(), iterations), search.gap(), iterations);
    }
  }

  /** Upper bounds on the values of an agent that sees the state, signed as the tables are. */
  private double[] ceiling(Budget budget) {
    double[] ceiling = new double[mdp.states().size()];
    // With a discount there is a cruder bound to fall back on, so most of the time is kept.
    int shares = mdp.discount() < 1 ? 4 : 1;
    Options inner = Options.defaults().threads(budget.threads);
    inner = options.timeout().map(time -> time.dividedBy(shares)).map(inner::timeout).orElse(inner);
    try {
      TabularEvaluation<S, A> seen = Solving.solve(mdp, null, inner).evaluation();
      Arrays.setAll(ceiling, s -> Math.nextUp(seen.values(0)[s] + seen.errorBound()));
    } catch (NotConvergedException e) {
      budget.checkClock();
      if (mdp.discount() == 1) {
        throw new Stopped(Stopped.Reason.STALL);
      }
      Tables.Measures measures = mdp.tables(0).measures;
      double most = measures.maxReward() + measures.rewardError();
      Arrays.fill(ceiling, Rounding.up(most / (1 - mdp.discount())));
    }
    return ceiling;
  }

  private static <S, A> IndexedModel<S, A> withoutTraps(IndexedModel<S, A> mdp, BayesFilter start) {
    requireEndlessPlayToLose(mdp);
    Tables safe = EndlessPlay.withoutTraps(mdp.tables(0));
    int[] trapped = start.stream().filter(safe::isTerminal).toArray();
    if (trapped.length > 0) {
      throw new UndefinedValueException(
          "the optimal policy has no value at discount 1: the episode may start in "
              + Labels.firstFew(trapped.length, i -> mdp.states().get(trapped[i]))
              + ", from where every policy can go on losing for ever. Make it end, or use a"
              + " discount below 1 or a horizon");
    }
    return safe.equals(mdp.tables(0)) ? mdp : mdp.withTables(safe);
  }

  private static void requireEndlessPlayToLose(IndexedModel<?, ?> mdp) {
    Tables tables = mdp.tables(0);
    int pair = EndlessPlay.pairThatDoesNotLose(tables);
    if (pair >= 0) {
      throw Faults.single(
          "not-certifiable",
          "without a discount or a horizon, bounds can be proved only if every step that can be"
              + " repeated for ever loses, but "
              + mdp.actionOf(0, pair)
              + " in "
              + mdp.states().get(tables.stateOf(pair))
              + (mdp.minimizes() ? " costs " : " pays ")
              + Digits.show(mdp.signed(tables.reward[pair]))
              + ": use withHorizon, or a discount below 1");
    }
  }

  private InvalidModelException refusal(Unsolvable unsolvable) {
    return switch (unsolvable.reason) {
      case NO_SAFE_POLICY ->
          Faults.single(
              "dead-end",
              "every policy can come to states that it can't tell apart and that have no action in"
                  + " common, such as ["
                  + Labels.firstFew(
                      unsolvable.states.length, i -> mdp.states().get(unsolvable.states[i]))
                  + "]: make an action available in all of them, or let an observation differ"
                  + (mdp.equals(pomdp.mdp)
                      ? ""
                      : ". Actions that risk an endless episode don't count"));
      case TOO_MANY_SUPPORTS ->
          Faults.single(
              "too-large",
              "the agent may find too many different sets of states possible to work out which"
                  + " actions are safe: make one action available everywhere, or let the"
                  + " observation show what is available");
      case NO_ENDING_POLICY ->
          Faults.single(
              "not-certifiable",
              "choosing safe actions at random does not end the episode soon enough to bound its"
                  + " value: use withHorizon, or a lower discount");
      case TOO_LARGE ->
          Faults.single(
              "too-large",
              "the first bounds, a few numbers for each step, state and action, need more than a"
                  + " quarter of the heap of "
                  + (Runtime.getRuntime().maxMemory() >> 20)
                  + " MiB: shorten the horizon, or raise -Xmx");
    };
  }

  private String explain(Hsvi search, Stopped.Reason reason, long iterations) {
    return "stopped after "
        + iterations
        + " iterations with "
        + new AlphaSolution<>(pomdp, search, problem.t(), List.of())
        + ", short of the tolerance "
        + Digits.bound(search.aim())
        + ", which here limits the gap: "
        + SolverRun.cause(reason)
        + ". Call approximate for the best policy found";
  }
}
