package dev.bellman.impl.solve;

import dev.bellman.ConstrainedOptimum;
import dev.bellman.Evaluation;
import dev.bellman.Solution;
import dev.bellman.impl.text.Column;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Labels;
import java.util.Map;
import java.util.OptionalInt;

/** What there is to show of the values of a sum of rewards. */
final class ValueSheet<S, A> extends ResultSheet<S, A> {
  private final Evaluation<S, A> values;
  private final String word;

  ValueSheet(Evaluation<S, A> values) {
    super(values, values.model());
    this.values = values;
    word = model.minimizes() ? "cost" : "value";
  }

  @Override
  public String title() {
    if (values instanceof ConstrainedOptimum) {
      return "The best policy within limits";
    }
    if (values instanceof Solution<S, A> && !isChain()) {
      return "Optimal " + word + "s";
    }
    String policy = Labels.readable(values.policy().name());
    return measureName()
        .map(name -> "Total " + name + (isChain() ? "" : " under " + policy))
        .orElse(Labels.capitalized(word) + "s" + (isChain() ? "" : " of " + policy));
  }

  @Override
  public String heading() {
    return title()
        + (horizon().isPresent() ? " at step 0 of " + horizon().getAsInt() : "")
        + (", " + discountName() + " " + discount())
        + EstimateNote.bound(model, ", error bound", values.errorBound());
  }

  @Override
  public Column<S> main() {
    return new Column<>(
        measureName().orElse(word), "V", values::value, values::errorBound, values.errorBound());
  }

  @Override
  public String startName() {
    return "Expected " + measureName().orElse(model.minimizes() ? "cost" : "return");
  }

  @Override
  public Map<String, String> figures() {
    Map<String, String> figures = super.figures();
    figures.put(Labels.capitalized(discountName()), discount());
    horizon().ifPresent(steps -> figures.put("Horizon", Digits.count(steps, "step")));
    return figures;
  }

  @Override
  public OptionalInt horizon() {
    return model.horizon();
  }

  private String discountName() {
    return model.discountRate().isPresent() ? "discount rate" : "discount";
  }

  private String discount() {
    return Digits.exact(model.discountRate().orElse(model.discount()));
  }
}
