package dev.bellman.pomdp;

import dev.bellman.Policy;
import dev.bellman.PolicyResult;
import dev.bellman.Progress;
import dev.bellman.impl.solve.ResultSheet;
import dev.bellman.impl.text.Column;
import dev.bellman.impl.text.Digits;
import dev.bellman.internal.numeric.Rounding;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What there is to show of a policy on beliefs. Each state stands for the belief that is certain of
 * it, at the first step that was solved.
 */
final class CertaintySheet<S, A> extends ResultSheet<S, A> {
  private final Midpoints<S, A> midpoints;
  private final BeliefSolution<S, A> solution;

  /** The optimum as the middle of its bounds. */
  record Midpoints<S, A>(BeliefSolution<S, A> solution, int t) implements PolicyResult<S, A> {
    Belief<S> certain(S state) {
      return solution.model().belief(t, Map.of(state, 1.0));
    }

    double lower(S state) {
      return solution.lowerBound(certain(state));
    }

    double upper(S state) {
      return solution.upperBound(certain(state));
    }

    @Override
    public Policy<S, A> policy() {
      return Policy.of(state -> solution.action(certain(state)));
    }

    @Override
    public double from(S state) {
      return lower(state) / 2 + upper(state) / 2;
    }

    @Override
    public double fromStart() {
      return solution.lowerBound() / 2 + solution.upperBound() / 2;
    }

    /** Away from the start, the bounds may lie any distance apart. */
    @Override
    public double errorBound() {
      return Double.POSITIVE_INFINITY;
    }
  }

  CertaintySheet(Midpoints<S, A> midpoints) {
    super(midpoints, midpoints.solution.model().fullyObservable());
    this.midpoints = midpoints;
    solution = midpoints.solution;
  }

  @Override
  public String title() {
    return "A policy on beliefs";
  }

  @Override
  public String heading() {
    return title() + ", with " + solution;
  }

  /** The bound that the policy attains. */
  @Override
  public Column<S> main() {
    return columns().get(model.minimizes() ? 1 : 0);
  }

  /** These are bounds themselves, so all their usual digits are shown. */
  @Override
  public List<Column<S>> columns() {
    return List.of(
        Column.of("lower bound", midpoints::lower, Double.MIN_NORMAL),
        Column.of("upper bound", midpoints::upper, Double.MIN_NORMAL));
  }

  @Override
  public String startName() {
    return model.minimizes() ? "Optimal cost" : "Optimal return";
  }

  @Override
  public boolean hasStart() {
    return true;
  }

  @Override
  public double startBound() {
    return Rounding.up(solution.gap() / 2 + Math.ulp(midpoints.fromStart()));
  }

  @Override
  public Map<String, String> figures() {
    Map<String, String> figures = new LinkedHashMap<>();
    figures.put("At least", Digits.show(solution.lowerBound()));
    figures.put("At most", Digits.show(solution.upperBound()));
    figures.put(
        "Policy loses at most",
        Digits.bound(solution.gap()) + (solution.converged() ? "" : ", short of the tolerance"));
    return figures;
  }

  @Override
  public String statesMeaning() {
    return "The bounds and actions are for an agent that is certain of the state"
        + (model.horizon().isPresent() ? " at step " + midpoints.t : "")
        + ". Where good play never is, the bounds are wide and the action may be poor.";
  }

  @Override
  public List<Progress> history() {
    return solution.history();
  }

  @Override
  public String claim() {
    return "the bounds on the optimum are at most " + Digits.bound(solution.gap()) + " apart.";
  }

  @Override
  public Optional<String> ending(S state) {
    if (solution.model().actions(midpoints.certain(state)).isEmpty()) {
      return Optional.of("terminal");
    }
    return Double.isInfinite(main().at(0, state)) ? Optional.of("no plan") : Optional.empty();
  }

  @Override
  public String endings() {
    return "terminal, or without a safe plan";
  }

  @Override
  public boolean showsCosts() {
    return model.minimizes();
  }
}
