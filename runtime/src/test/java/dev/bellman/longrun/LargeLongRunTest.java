package dev.bellman.longrun;

import static com.google.common.truth.Truth.assertThat;

import dev.bellman.ChildJvm;
import dev.bellman.LongRun;
import dev.bellman.LongRunSolution;
import dev.bellman.Mdp;
import dev.bellman.Options;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Models whose size once kept the long run from being answered. */
class LargeLongRunTest {
  private static final int SIDE = 150;
  private static final int CORNER = SIDE * SIDE - 1;
  private static final double SLIP = 0.15;

  private static List<Integer> range(int count) {
    return IntStream.range(0, count).boxed().toList();
  }

  private static double draw(long key) {
    return new SplittableRandom(key).nextDouble();
  }

  private static boolean isPit(int cell) {
    return cell > 0 && cell < CORNER && draw(cell) < 0.01;
  }

  private static double reward(int cell) {
    return cell == CORNER ? 1200 : isPit(cell) ? -50 : -0.8 - 0.4 * draw(-1L - cell);
  }

  private static int moved(int cell, int way) {
    int x = Math.max(0, Math.min(SIDE - 1, cell % SIDE + (way == 0 ? 1 : way == 1 ? -1 : 0)));
    int y = Math.max(0, Math.min(SIDE - 1, cell / SIDE + (way == 2 ? 1 : way == 3 ? -1 : 0)));
    return cell == CORNER || isPit(cell) ? 0 : y * SIDE + x;
  }

  private static double chance(int way, int taken) {
    return taken == way ? 1 - SLIP : SLIP / 3;
  }

  /** Round trips of nearly one length make this chain almost periodic. */
  @Test
  void aSlipperyGridWithAFarPrizeSatisfiesTheOptimalityEquation() {
    LongRun<Integer, Integer> grid =
        Mdp.builder(range(SIDE * SIDE), range(4))
            .initial(0)
            .transition(
                (cell, way, next) -> range(4).forEach(k -> next.to(moved(cell, k), chance(way, k))))
            .reward((cell, way) -> reward(cell))
            .buildLongRun();

    LongRunSolution<Integer, Integer> best = grid.solve(Options.defaults().maxIterations(100));

    assertThat(best.errorBound()).isAtMost(1e-8 * best.gain());
    for (int cell : grid.states()) {
      double most = Double.NEGATIVE_INFINITY;
      for (int way = 0; way < 4; way++) {
        double q = reward(cell);
        for (int taken = 0; taken < 4; taken++) {
          q += chance(way, taken) * best.bias(moved(cell, taken));
        }
        most = Math.max(most, q);
      }
      assertThat(most - best.bias(cell)).isWithin(1e-5).of(best.gain());
    }
  }

  /** A model in rates whose rewards are made to give a gain of 7, by the first action. */
  static final class Planted {
    private static final int STATES = 40_000;
    private static final int MOVES = 8;

    private static int target(int s, int a, int k) {
      return (s + 1 + (int) ((STATES - 1) * draw((s * 3L + a) * MOVES + k))) % STATES;
    }

    private static double rate(int s, int a, int k) {
      return 0.1 + draw(-1 - ((s * 3L + a) * MOVES + k));
    }

    private static double bias(int s) {
      return s % 17;
    }

    public static void main(String[] args) {
      LongRun<Integer, Integer> model =
          Mdp.builder(range(STATES), range(3))
              .rates(
                  (s, a, next) ->
                      range(MOVES).forEach(k -> next.to(target(s, a, k), rate(s, a, k))))
              .rewardRate(
                  (s, a) ->
                      7.0
                          - a
                          - IntStream.range(0, MOVES)
                              .mapToDouble(k -> rate(s, a, k) * (bias(target(s, a, k)) - bias(s)))
                              .sum())
              .buildLongRun();
      System.out.println(model.solve().gain());
    }
  }

  @Test
  void aModelInRatesThatTakesAThirdOfTheHeapIsAnswered() throws Exception {
    String output = ChildJvm.outputOf(Planted.class, 72);

    assertThat(output).matches("[0-9.]+");
    assertThat(Double.parseDouble(output)).isWithin(1e-7).of(7);
  }
}
