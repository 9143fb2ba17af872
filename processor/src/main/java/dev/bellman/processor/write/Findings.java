package dev.bellman.processor.write;

import dev.bellman.processor.probe.Snapshot;
import dev.bellman.processor.read.ModelOutline;
import dev.bellman.spi.Figures;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What running a model showed, with its states and actions put together again.
 *
 * @param obstacle why an evaluator can't hold the model's figures
 */
record Findings(Snapshot snapshot, Catalog states, Catalog actions, Optional<String> obstacle) {
  /** Each takes an expression of its own in the evaluator. */
  private static final int MAX_CHOSEN_ACTIONS = 50_000;

  static @Nullable Findings of(ModelOutline model, @Nullable Snapshot snapshot) {
    if (snapshot == null) {
      return null;
    }
    Catalog states = new Catalog(model.states(), snapshot.states());
    Catalog actions = new Catalog(model.actions(), snapshot.actions());
    Figures figures = snapshot.figures();
    return new Findings(
        snapshot,
        states,
        actions,
        figures == null ? Optional.of("it was not solved") : obstacle(figures, states, actions));
  }

  private static Optional<String> obstacle(Figures figures, Catalog states, Catalog actions) {
    if (Arrays.stream(figures.choices()).distinct().count() > MAX_CHOSEN_ACTIONS) {
      return Optional.of("it takes more than 50,000 different actions");
    }
    return states
        .whyNotFound()
        .map(reason -> "its states can't be written out: " + reason)
        .or(
            () ->
                actions
                    .whyNotMade()
                    .or(actions::whyNotFound)
                    .map(reason -> "its actions can't be written out: " + reason));
  }
}
