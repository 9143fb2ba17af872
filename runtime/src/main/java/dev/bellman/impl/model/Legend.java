package dev.bellman.impl.model;

import dev.bellman.Grid;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a model tells its readers, and no solver needs: its features, grid, units and origin. */
public final class Legend<S> {
  /** The name of the feature that a number, a flag, an enum or text is of itself. */
  public static final String STATE = "state";

  private final Function<List<S>, List<Feature>> declared;
  private final @Nullable Grid<S> grid;
  private final Units units;
  private final @Nullable Origin origin;
  private @Nullable List<Feature> features;

  /** The declared features are asked for once, from the states, and only if they are read. */
  public Legend(Function<List<S>, List<Feature>> declared, @Nullable Grid<S> grid, Units units) {
    this(declared, grid, units, null);
  }

  private Legend(
      Function<List<S>, List<Feature>> declared,
      @Nullable Grid<S> grid,
      Units units,
      @Nullable Origin origin) {
    this.origin = origin;
    this.declared = declared;
    this.grid = grid;
    this.units = units;
  }

  public static <S> Legend<S> none() {
    return new Legend<>(states -> List.of(), null, Units.NONE);
  }

  public @Nullable Grid<S> grid() {
    return grid;
  }

  public Units units() {
    return units;
  }

  /** The log that the model was estimated from; null for a model that was stated. */
  public @Nullable Origin origin() {
    return origin;
  }

  public Legend<S> withOrigin(Origin log) {
    return new Legend<>(declared, grid, units, log);
  }

  /** The state itself if it is a plain value, the declared features, and the axes of the grid. */
  synchronized List<Feature> features(List<S> states) {
    if (features == null) {
      List<Feature> all = new ArrayList<>();
      List<Feature> own = declared.apply(states);
      Faults faults = new Faults();
      Feature.Kind kind = FeatureRule.kindOf(states.get(0));
      if (kind != null && states.stream().allMatch(state -> isPlain(state, kind))) {
        addUnlessDeclared(all, own, STATE, state -> state, states, faults);
      }
      all.addAll(own);
      Grid<S> axes = grid;
      if (axes != null) {
        addUnlessDeclared(all, own, axes.rowName(), axes.row()::applyAsInt, states, faults);
        addUnlessDeclared(all, own, axes.columnName(), axes.column()::applyAsInt, states, faults);
      }
      faults.throwIfAny();
      features = List.copyOf(all);
    }
    return features;
  }

  private static boolean isPlain(Object state, Feature.Kind kind) {
    return FeatureRule.kindOf(state) == kind
        && !(state instanceof Number number && Double.isNaN(number.doubleValue()));
  }

  private void addUnlessDeclared(
      List<Feature> all,
      List<Feature> own,
      String name,
      Function<S, Object> rule,
      List<S> states,
      Faults faults) {
    if (own.stream().noneMatch(feature -> feature.name().equals(name))) {
      all.add(new FeatureRule<>(name, name, rule).tabulate(states, faults));
    }
  }
}
