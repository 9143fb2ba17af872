package dev.bellman.internal.longrun;

import dev.bellman.internal.discounted.Engine;
import dev.bellman.internal.kernels.TableStructure;
import dev.bellman.internal.numeric.WideVector;
import dev.bellman.internal.tables.Row;
import dev.bellman.internal.tables.TableBuilder;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Team;
import java.util.Arrays;
import java.util.Optional;

/**
 * Improves relative values h by a discounted solve of the {@link Engine}: x = ε h + (1 − ε) max(r +
 * P x), for a tiny ε. The rates under x then differ by only about ε (x − h). That is a step of
 * Rockafellar's proximal method. Unlike policy iteration, it is not troubled by policies that trap
 * play for astronomical times, or by many places that are equally good to stay.
 */
final class ProximalStep {
  /** About what a stored entry or a pair takes while tables are built. */
  private static final int BYTES_PER_ENTRY = 48;

  /** The moves in steps of the shortest time, for the times of the given model. */
  private record Uniformized(Tables moves, SemiMarkovModel timed) {}

  private final SemiMarkovModel model;
  private final Tables tables;
  private final Engine engine;
  private final double[] reward;

  ProximalStep(SemiMarkovModel model, Team team, Budget budget) {
    this.model = model;
    this.tables = model.tables;
    engine = new Engine(new TableStructure(movesInSteps(model), null), team, budget);
    reward = new double[tables.pairs()];
  }

  /** Whether there is room for the copy of the moves that a model with times needs. */
  static boolean fits(SemiMarkovModel model) {
    long entries = (long) model.tables.patterns.probability.length + model.tables.pairs();
    return !model.isTimed() || BYTES_PER_ENTRY * entries <= Budget.workingBytes() / 2;
  }

  /**
   * Takes a step in plain doubles.
   *
   * @param goal the spread of the rates at which to stop
   */
  void improve(double[] values, double gain, double goal, long sweeps) {
    double[] x = new double[values.length];
    for (int s = 0; s < x.length; s++) {
      x[s] = values[s] / model.minTime;
      for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
        reward[pair] = (1 - Tuning.LEAK) * (model.rate(pair) - gain) + Tuning.LEAK * x[s];
      }
    }
    engine.improve(reward, 1 - Tuning.LEAK, x, new int[x.length], goal, sweeps);
    Arrays.setAll(values, s -> (x[s] - x[0]) * model.minTime);
  }

  /** The same step as a correction, for values whose differences doubles can't hold. */
  void correct(WideVector values, double[] rates, GainBracket bracket, double goal, long sweeps) {
    // Near 1, the rewards neither overflow nor vanish, and pairs that are far off can't blur them.
    double unit = bracket.width();
    Arrays.setAll(
        reward, pair -> Math.max((rates[pair] - bracket.middle()) / unit, -16 / Tuning.LEAK));
    double[] x = new double[tables.states];
    engine.improve(reward, 1 - Tuning.LEAK, x, new int[x.length], goal / unit, sweeps);
    for (int s = 0; s < x.length; s++) {
      values.add(s, (x[s] - x[0]) * unit * model.minTime, 0);
    }
  }

  private static Tables movesInSteps(SemiMarkovModel model) {
    if (!model.isTimed()) {
      return model.tables;
    }
    return model
        .tables
        .inMoves(Uniformized.class, own -> Optional.of(new Uniformized(uniformized(model), model)))
        .filter(known -> known.timed.hasTimesOf(model))
        .map(Uniformized::moves)
        .orElseGet(() -> uniformized(model));
  }

  /** Schweitzer's transformation to steps of the shortest time, which keeps the rates. */
  private static Tables uniformized(SemiMarkovModel model) {
    Tables tables = model.tables;
    TableBuilder builder = new TableBuilder(tables.states);
    Row row = new Row();
    for (int s = 0; s < tables.states; s++) {
      for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
        double moving = model.minTime / model.time(pair);
        row.clear();
        for (int k = tables.first(pair); k < tables.end(pair); k++) {
          double chance = Math.max(Double.MIN_VALUE, moving * tables.probability(k));
          row.add(tables.target(pair, k), chance, 0);
        }
        if (moving < 1) {
          row.add(s, 1 - moving, 0);
        }
        builder.addPair(pair - tables.pairStart[s], row);
      }
      builder.endState();
    }
    return builder.build();
  }
}
