package dev.bellman.export;

import dev.bellman.Grid;
import dev.bellman.Mdp;
import dev.bellman.impl.model.Faults;
import dev.bellman.impl.model.Feature;
import dev.bellman.impl.model.FeatureRule;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.text.Labels;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The two features that place each state on a map. */
record Coordinates(Feature rows, Feature columns) {
  static <S> Coordinates of(Mdp<S, ?> model, Grid<S> grid) {
    return new Coordinates(
        feature(model, grid.rowName(), grid.row()::applyAsInt),
        feature(model, grid.columnName(), grid.column()::applyAsInt));
  }

  static Coordinates named(Mdp<?, ?> model, String rows, String columns) {
    return new Coordinates(named(model, rows), named(model, columns));
  }

  /** The model's grid, or else the first two of some features that any state has together. */
  static <S> Optional<Coordinates> choose(Mdp<S, ?> model, List<Feature> features) {
    if (model.grid().isPresent()) {
      return Optional.of(of(model, model.grid().get()));
    }
    List<Feature> declared = IndexedModel.of(model).features();
    for (int second = 1; second < features.size(); second++) {
      for (Feature first : features.subList(0, second)) {
        Feature other = features.get(second);
        Coordinates places =
            declared.indexOf(first) < declared.indexOf(other)
                ? new Coordinates(first, other)
                : new Coordinates(other, first);
        if (IntStream.range(0, model.states().size()).anyMatch(places::has)) {
          return Optional.of(places);
        }
      }
    }
    return Optional.empty();
  }

  /** A feature that the model doesn't declare. */
  static <S> Feature feature(Mdp<S, ?> model, String name, Function<S, @Nullable Object> rule) {
    Faults faults = new Faults();
    Feature feature = new FeatureRule<S>(name, name, rule).tabulate(model.states(), faults);
    faults.throwIfAny();
    return feature;
  }

  private static Feature named(Mdp<?, ?> model, String name) {
    List<Feature> features = IndexedModel.of(model).features();
    for (Feature feature : features) {
      if (feature.name().equals(name)) {
        return feature;
      }
    }
    throw new IllegalArgumentException(
        "the model has no feature "
            + name
            + (features.isEmpty()
                ? ": declare one with feature(name, rule) or @Feature"
                : ", but " + Labels.firstFew(features.size(), i -> features.get(i).name())));
  }

  /** Whether both features apply to the state with this number. */
  boolean has(int s) {
    return rows.levelOf(s) != Feature.ABSENT && columns.levelOf(s) != Feature.ABSENT;
  }
}
