package dev.bellman.analysis;

import dev.bellman.Mdp;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.solve.EstimateNote;
import dev.bellman.impl.solve.ResultSheet;
import dev.bellman.impl.solve.TabularMdp;
import dev.bellman.impl.text.Column;
import dev.bellman.impl.text.Digits;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** What there is to show of the chances of reaching a target, all from step 0. */
final class ChanceSheet<S, A> extends ResultSheet<S, A> {
  private final ReachedChances<S, A> chances;
  private final Reachability<S, A> question;
  private final String opening;

  /** The opening is that of the title, such as "Least chance". */
  ChanceSheet(ReachedChances<S, A> chances, Reachability<S, A> question, String opening) {
    super(chances, TabularMdp.of(question.mdp));
    this.chances = chances;
    this.question = question;
    this.opening = opening;
  }

  @Override
  public String title() {
    return opening
        + " of reaching "
        + Digits.count(question.target.cardinality(), "target state")
        + (question.steps.isPresent()
            ? " within " + Digits.count(question.steps.getAsInt(), "step")
            : "")
        + (question.time.isPresent() ? " by time " + Digits.show(question.time.getAsDouble()) : "")
        + (question.avoided.isEmpty()
            ? ""
            : ", avoiding " + Digits.count(question.avoided.cardinality(), "state"));
  }

  @Override
  public String heading() {
    return title()
        + EstimateNote.bound(model, ", relative error bound", chances.relativeErrorBound());
  }

  @Override
  public Column<S> main() {
    return new Column<>(
        "chance", "chance", (t, s) -> chances.from(s), chances::errorBound, chances.errorBound());
  }

  @Override
  public String startName() {
    return "From the start";
  }

  @Override
  public double startBound() {
    return chances.boundOf(chances.fromStart());
  }

  @Override
  public Map<String, String> figures() {
    Map<String, String> figures = new LinkedHashMap<>();
    figures.put(
        boundName("Proved relative error bound"), Digits.bound(chances.relativeErrorBound()));
    if (!isChain() && chances.policy().dependsOnTime()) {
      figures.put("Actions shown", "at step 0");
    }
    return figures;
  }

  @Override
  public Mdp<S, A> modelOfPolicy() {
    IndexedModel<S, A> mdp = question.mdp;
    boolean endsSooner = question.steps.isPresent() && chances.policy().dependsOnTime();
    return endsSooner
        ? TabularMdp.of(mdp.withHorizon(Math.max(1, question.steps.getAsInt())))
        : model;
  }

  @Override
  public Optional<String> ending(S state) {
    int s = question.mdp.indexOf(state);
    if (question.target.get(s) || question.avoided.get(s)) {
      return Optional.of(question.target.get(s) ? "target" : "avoided");
    }
    return super.ending(state);
  }

  @Override
  public String endings() {
    return question.avoided.isEmpty() ? "target or terminal" : "target, avoided or terminal";
  }
}
