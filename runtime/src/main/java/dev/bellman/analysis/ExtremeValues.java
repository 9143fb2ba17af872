package dev.bellman.analysis;

import dev.bellman.Evaluation;
import dev.bellman.Policy;
import dev.bellman.Progress;
import dev.bellman.Solution;
import dev.bellman.impl.solve.EstimateNote;
import dev.bellman.impl.solve.ResultSheet;
import dev.bellman.impl.solve.ResultText;
import dev.bellman.impl.solve.TabularMdp;
import dev.bellman.impl.text.Column;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Labels;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** The one implementation of {@link RobustValues}. It shows only the values of an evaluation. */
class ExtremeValues<S, A> implements RobustValues<S, A>, ResultSheet.Source<S, A> {
  private final Robust<S, A> question;
  private final Evaluation<S, A> values;
  private final Policy<S, A> policy;

  /** "worst" or "best". */
  private final String extreme;

  ExtremeValues(
      Robust<S, A> question, Evaluation<S, A> values, Policy<S, A> policy, String extreme) {
    this.question = question;
    this.values = values;
    this.policy = policy;
    this.extreme = extreme;
  }

  @Override
  public Policy<S, A> policy() {
    return policy;
  }

  @Override
  public double value(S state) {
    return values.value(state);
  }

  @Override
  public double value(int t, S state) {
    return values.value(t, state);
  }

  @Override
  public double expectedReturn() {
    return values.expectedReturn();
  }

  @Override
  public double from(S state) {
    return values.from(state);
  }

  @Override
  public double fromStart() {
    return values.fromStart();
  }

  @Override
  public double errorBound() {
    return values.errorBound();
  }

  @Override
  public double errorBound(S state) {
    return values.errorBound(state);
  }

  /** A proved bound on the error of the expected return. */
  double startBound() {
    return ResultSheet.of(values).startBound();
  }

  @Override
  public ResultSheet<S, A> sheet() {
    return new Sheet();
  }

  @Override
  public String toString() {
    return ResultText.of(this);
  }

  /** The one implementation of {@link RobustSolution}. */
  static final class Optimum<S, A> extends ExtremeValues<S, A> implements RobustSolution<S, A> {
    private final Solution<S, A> solution;

    Optimum(Robust<S, A> question, Solution<S, A> solution) {
      super(question, solution, solution.policy().named("robust"), "worst");
      this.solution = solution;
    }

    @Override
    public A action(S state) {
      return solution.action(state);
    }

    @Override
    public A action(int t, S state) {
      return solution.action(t, state);
    }

    @Override
    public double policyLossBound() {
      return solution.policyLossBound();
    }
  }

  private final class Sheet extends ResultSheet<S, A> {
    private final String word = extreme + "-case " + (model.minimizes() ? "cost" : "value");

    Sheet() {
      super(ExtremeValues.this, TabularMdp.of(question.nominal));
    }

    @Override
    protected boolean isOfReturn() {
      return true;
    }

    @Override
    public String title() {
      String whose =
          result instanceof RobustSolution<S, A>
              ? "the robust policy"
              : Labels.readable(policy.name());
      return Labels.capitalized(word) + "s" + (isChain() ? "" : " of " + whose);
    }

    @Override
    public String heading() {
      return title()
          + (horizon().isPresent() ? " at step 0 of " + horizon().getAsInt() : "")
          + (", with " + question.doubt + ", discount " + Digits.exact(model.discount()))
          + EstimateNote.bound(model, ", error bound", errorBound());
    }

    @Override
    public String subject() {
      return result instanceof RobustSolution<S, A> ? "the robust policy" : super.subject();
    }

    @Override
    public String proviso() {
      return "in the " + extreme + " case, with " + question.doubt + ", ";
    }

    @Override
    public Column<S> main() {
      return new Column<>(word, "V", values::value, values::errorBound, errorBound());
    }

    @Override
    public String startName() {
      return Labels.capitalized(extreme) + " expected " + (model.minimizes() ? "cost" : "return");
    }

    @Override
    public double startBound() {
      return ExtremeValues.this.startBound();
    }

    @Override
    public Map<String, String> figures() {
      Map<String, String> figures = super.figures();
      figures.put("Allows for", question.doubt);
      figures.put("Discount", Digits.exact(model.discount()));
      horizon().ifPresent(steps -> figures.put("Horizon", Digits.count(steps, "step")));
      return figures;
    }

    @Override
    public List<Progress> history() {
      return values.history();
    }

    @Override
    public OptionalInt horizon() {
      return model.horizon();
    }

    @Override
    public boolean showsCosts() {
      return model.minimizes();
    }
  }
}
