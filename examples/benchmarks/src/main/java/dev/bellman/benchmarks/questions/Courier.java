package dev.bellman.benchmarks.questions;

import static dev.bellman.benchmarks.Numbers.range;

import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import dev.bellman.benchmarks.Numbers;
import java.util.List;

/** A slippery grid with pits. A pit and the far corner both lead back to the start. */
final class Courier extends BuiltScenario<Integer, Courier.Way> {
  enum Way {
    EAST,
    SOUTH,
    WEST,
    NORTH
  }

  private static final double SLIP = 0.15;

  private final int side;

  Courier(int states) {
    side = (int) Math.sqrt(states);
  }

  @Override
  protected MdpBuilder<Integer, Way> dynamics() {
    return Mdp.builder(range(0, side * side - 1), List.of(Way.values()))
        .initial(0)
        .transition(
            (cell, way, next) -> {
              boolean restarts = isGood(cell) || isBad(cell);
              for (Way taken : Way.values()) {
                next.to(restarts ? 0 : moved(cell, taken), taken == way ? 1 - SLIP : SLIP / 3);
              }
            });
  }

  private int moved(int cell, Way way) {
    int x = cell % side + (way == Way.EAST ? 1 : way == Way.WEST ? -1 : 0);
    int y = cell / side + (way == Way.SOUTH ? 1 : way == Way.NORTH ? -1 : 0);
    return Numbers.clamp(y, 0, side - 1) * side + Numbers.clamp(x, 0, side - 1);
  }

  @Override
  protected double cost(Integer cell, Way way) {
    return isGood(cell) ? -8 * side : isBad(cell) ? 50 : 0.8 + 0.4 * Numbers.unit(-1L - cell);
  }

  @Override
  protected double discount() {
    return 0.999;
  }

  @Override
  public double[] measures(Integer cell, Way way) {
    boolean uphill = way == Way.SOUTH && cell % side < side / 2;
    return new double[] {uphill ? 1 : 0, Numbers.unit(7L * cell + 3), isBad(cell) ? 1 : 0};
  }

  @Override
  public Way rule(Integer cell) {
    return cell % side < side - 1 ? Way.EAST : Way.SOUTH;
  }

  @Override
  public boolean isGood(Integer cell) {
    return cell == side * side - 1;
  }

  @Override
  public boolean isBad(Integer cell) {
    return !isGood(cell)
        && (cell == side * side / 2 + 1 || (cell > 0 && Numbers.unit(cell) < 0.01));
  }
}
