package dev.bellman.impl.solve;

import dev.bellman.LongRunEvaluation;
import dev.bellman.PolicyLottery;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.solve.LimitsProof.Figure;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.TextTable;
import dev.bellman.internal.numeric.Rounding;
import java.util.List;
import java.util.function.IntFunction;

/** The one implementation of {@link PolicyLottery}. */
record TabularLottery<S, A>(
    List<LongRunEvaluation<S, A>> evaluations, List<Double> chances, LimitsProof proof)
    implements PolicyLottery<S, A>, LimitsProof.Holder {
  /** The mean of some figures, by chances that count relative to their total. */
  static Figure mean(List<Double> chances, IntFunction<Figure> figures) {
    double sum = 0;
    double total = 0;
    double size = 0;
    double error = 0;
    for (int i = 0; i < chances.size(); i++) {
      Figure figure = figures.apply(i);
      sum += chances.get(i) * figure.value();
      size += chances.get(i) * Math.abs(figure.value());
      error += chances.get(i) * figure.error();
      total += chances.get(i);
    }
    // Each of the two sums is rounded once for each term, and the quotient once.
    double rounding = (2 * chances.size() + 1) * Rounding.UNIT * size;
    return new Figure(sum / total, Rounding.up((error + rounding) / total));
  }

  @Override
  public double gain() {
    return meanGain().value();
  }

  @Override
  public double errorBound() {
    return meanGain().error();
  }

  @Override
  public String toString() {
    String word = evaluations.get(0).model().minimizes() ? "cost" : "gain";
    TextTable table = new TextTable("<>>").row("policy", "chance", word);
    for (int i = 0; i < chances.size(); i++) {
      LongRunEvaluation<S, A> drawn = evaluations.get(i);
      table.row(
          String.valueOf(i),
          Digits.chance(chances.get(i)),
          Digits.show(drawn.gain(), drawn.errorBound()));
    }
    return table.line("Long-run " + word + " " + Digits.within(gain(), errorBound()))
        + "\n"
        + proof
        + EstimateNote.after(IndexedModel.of(evaluations.get(0).model()));
  }

  private Figure meanGain() {
    return mean(
        chances, i -> new Figure(evaluations.get(i).gain(), evaluations.get(i).errorBound()));
  }
}
