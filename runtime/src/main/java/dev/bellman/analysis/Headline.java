package dev.bellman.analysis;

import dev.bellman.MarkovChain;
import dev.bellman.PolicyResult;
import dev.bellman.impl.solve.ResultSheet;
import dev.bellman.impl.text.Labels;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The one number that stands for a result, with a bound on its error that is 0 if unknown. */
record Headline(String name, double number, double bound) {
  static final Headline NONE = new Headline("", Double.NaN, 0);

  /** The number from the start or, where a model has none, from its first state that goes on. */
  static Optional<Headline> of(@Nullable Object result) {
    if (result instanceof PolicyResult<?, ?> solved) {
      return Optional.of(ofSheet(ResultSheet.of(solved)));
    }
    if (result instanceof MarkovChain.ByStart<?> chain) {
      try {
        return Optional.of(new Headline("Result", chain.fromStart(), chain.errorBound()));
      } catch (IllegalStateException noStart) {
        return Optional.empty();
      }
    }
    return result instanceof Number number
        ? Optional.of(new Headline("Result", number.doubleValue(), 0))
        : Optional.empty();
  }

  private static <S, A> Headline ofSheet(ResultSheet<S, A> sheet) {
    if (sheet.hasStart()) {
      return new Headline(sheet.startName(), sheet.result.fromStart(), sheet.startBound());
    }
    S first =
        sheet.model.states().stream()
            .filter(state -> !sheet.ending(state).isPresent())
            .findFirst()
            .orElse(sheet.model.states().get(0));
    return new Headline(
        sheet.startName() + " from " + Labels.readable(first),
        sheet.result.from(first),
        sheet.result.errorBound(first));
  }
}
