package dev.bellman.export;

import static java.util.stream.Collectors.toList;

import dev.bellman.Mdp;
import dev.bellman.impl.model.Feature;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.internal.tables.Tables;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * The way each action moves on a grid, read from the transitions, so that an arrow never
 * contradicts the map. There are none unless every action moves to neighbouring cells, each its own
 * way.
 *
 * @param byAction a direction for each action, or nothing
 * @param upsideDown whether rows must be drawn from the bottom, for "up" or "north" to point up
 */
record Arrows(List<Arrows.Direction> byAction, boolean upsideDown) {
  static final Arrows NONE = new Arrows(List.of(), false);

  private static final int STATES_ASKED = 2_000;

  /** Clockwise from the right, and then standing still. */
  private static final List<Direction> COMPASS =
      List.of(
          new Direction(1, 0, ">", "→"),
          new Direction(1, 1, "SE", "↘"),
          new Direction(0, 1, "v", "↓"),
          new Direction(-1, 1, "SW", "↙"),
          new Direction(-1, 0, "<", "←"),
          new Direction(-1, -1, "NW", "↖"),
          new Direction(0, -1, "^", "↑"),
          new Direction(1, -1, "NE", "↗"),
          new Direction(0, 0, "o", "•"));

  record Direction(int right, int down, String ascii, String symbol) {}

  boolean exist() {
    return !byAction.isEmpty();
  }

  static Arrows of(Mdp<?, ?> model, Coordinates places) {
    int actions = model.actions().size();
    // Under rates an action only tilts the drift, so it is no move.
    if (actions < 2
        || actions > COMPASS.size()
        || IndexedModel.of(model).timing() != null
        || places.rows().kind() != Feature.Kind.NUMBER
        || places.columns().kind() != Feature.Kind.NUMBER) {
      return NONE;
    }
    Tables tables = IndexedModel.of(model).tables(0);
    List<Drift> drifts = model.actions().stream().map(action -> new Drift()).collect(toList());
    for (int s : Sampling.evenly(tables.states, STATES_ASKED)) {
      for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
        for (int k = tables.first(pair); k < tables.end(pair); k++) {
          int next = tables.target(pair, k);
          if (places.has(s) && places.has(next)) {
            int right = places.columns().levelOf(next) - places.columns().levelOf(s);
            int down = places.rows().levelOf(next) - places.rows().levelOf(s);
            drifts.get(tables.action[pair]).add(right, down, tables.probability(k));
          }
        }
      }
    }
    boolean upsideDown = false;
    for (int a = 0; a < actions; a++) {
      String name = String.valueOf(model.actions().get(a)).toLowerCase(Locale.ROOT);
      Drift drift = drifts.get(a);
      upsideDown |= Set.of("up", "north").contains(name) && drift.down > Math.abs(drift.right);
    }
    List<Direction> directions = new ArrayList<>();
    for (Drift drift : drifts) {
      Direction direction = drift.direction(upsideDown);
      // With few actions, a diagonal is the drift of two counts, and no move.
      boolean slants = actions <= 4 && direction.right != 0 && direction.down != 0;
      if (!drift.isPlain() || slants || directions.contains(direction)) {
        return NONE;
      }
      directions.add(direction);
    }
    return new Arrows(directions, upsideDown);
  }

  /** The sum of one action's moves to neighbouring cells. */
  private static final class Drift {
    private double right;
    private double down;
    private double near;
    private double far;

    void add(int columns, int rows, double chance) {
      if (Math.abs(columns) > 1 || Math.abs(rows) > 1) {
        far += chance;
      } else {
        near += chance;
        right += chance * columns;
        down += chance * rows;
      }
    }

    /** Whether it seldom jumps, and clearly either moves or stays. */
    boolean isPlain() {
      return far < near / 3 && (speed() < 0.02 || speed() > 0.15);
    }

    Direction direction(boolean upsideDown) {
      long eighth = Math.round(Math.atan2(upsideDown ? -down : down, right) / (Math.PI / 4));
      return COMPASS.get(speed() < 0.02 ? 8 : Math.floorMod((int) eighth, 8));
    }

    private double speed() {
      return Math.hypot(right, down) / near;
    }
  }
}
