package dev.bellman.episodes;

import static com.google.common.truth.Truth.assertThat;

import dev.bellman.MarkovChain;
import dev.bellman.MarkovChain.StateDistribution;
import dev.bellman.Mdp;
import dev.bellman.Policy;
import dev.bellman.analysis.Reachability;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;

/** Holds chances by time against the exponential of the generator, in 120 decimal digits. */
class RandomClockTimeTest {
  private static final MathContext DIGITS = new MathContext(120);
  private static final int STATES = 4;
  private static final int ACTIONS = 2;
  private static final int PAIRS = STATES * ACTIONS;
  private static final int GOAL = STATES - 1;

  /** By pair and next state. */
  private final double[][] rates = new double[PAIRS][STATES];

  /** By pair. */
  private final double[] weights = new double[PAIRS];

  @Property(tries = 40, seed = "5")
  void agreesWithTheMatrixExponential(@ForAll @LongRange(max = 1 << 30) long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    // Many copies of a chain behave as it does, and are too large for dense matrices.
    int copies = random.nextBoolean() ? 1 : 600;
    double unit = Math.pow(10, random.nextInt(-4, 6));
    double time = Math.pow(10, random.nextDouble(-3, copies == 1 ? 8 : 1)) / unit;
    for (int pair = 0; pair < PAIRS; pair++) {
      Arrays.setAll(
          rates[pair],
          s -> random.nextInt(3) == 0 ? 0 : unit * Math.pow(10, random.nextDouble(-9, 1)));
      rates[pair][random.nextInt(STATES)] = unit * random.nextDouble(0.1, 1);
      weights[pair] = pair % ACTIONS == 0 ? random.nextInt(5) / 4.0 : 1 - weights[pair - 1];
    }
    Mdp<Integer, Integer> mdp = model(copies);
    Policy<Integer, Integer> policy =
        Policy.stochastic(
            (s, chances) ->
                chances
                    .add(0, weights[s % STATES * ACTIONS])
                    .add(1, weights[s % STATES * ACTIONS + 1]));

    Reachability.Result<Integer, Integer> reached =
        Reachability.of(mdp, s -> s % STATES == GOAL).withinTime(time).under(policy);
    StateDistribution<Integer> then = MarkovChain.of(mdp, policy).distributionAtTime(time);

    BigDecimal[][] stopped = exponential(time, true);
    BigDecimal[][] free = exponential(time, false);
    for (int s = 0; s < STATES; s++) {
      double truth = chance(stopped, s, GOAL);
      assertThat(reached.from(s))
          .isWithin(truth * (reached.relativeErrorBound() + 0x1p-53))
          .of(truth);
      double sum = 0;
      for (int copy = 0; copy < copies; copy++) {
        sum += then.probability(copy * STATES + s);
      }
      truth = chance(free, 0, s);
      assertThat(sum).isWithin(truth * (then.errorBound() + copies * 0x1p-52)).of(truth);
    }
  }

  private Mdp<Integer, Integer> model(int copies) {
    return Tasks.numbered(STATES * copies, ACTIONS)
        .initial(0)
        .rates(
            (s, a, next) -> {
              for (int to = 0; to < STATES; to++) {
                int copy = (s / STATES + 1 + to) % copies;
                next.to(copy * STATES + to, rates[s % STATES * ACTIONS + a][to]);
              }
            })
        .build();
  }

  private double chance(BigDecimal[][] byPair, int from, int to) {
    BigDecimal sum = BigDecimal.ZERO;
    for (int i = from * ACTIONS; i < (from + 1) * ACTIONS; i++) {
      for (int j = to * ACTIONS; j < (to + 1) * ACTIONS; j++) {
        sum = sum.add(new BigDecimal(weights[i]).multiply(byPair[i][j]), DIGITS);
      }
    }
    return sum.doubleValue();
  }

  /** Taylor's series for a 2^60th of the time, squared 60 times. */
  private BigDecimal[][] exponential(double time, boolean stopsAtGoal) {
    BigDecimal moment = new BigDecimal(Math.scalb(time, -60));
    BigDecimal[][] generator = diagonal(BigDecimal.ZERO);
    for (int i = 0; i < (stopsAtGoal ? GOAL * ACTIONS : PAIRS); i++) {
      for (int j = 0; j < PAIRS; j++) {
        BigDecimal flow =
            new BigDecimal(rates[i][j / ACTIONS])
                .multiply(new BigDecimal(weights[j]).multiply(moment));
        generator[i][j] = generator[i][j].add(flow);
        generator[i][i] = generator[i][i].subtract(flow);
      }
    }
    BigDecimal[][] sum = diagonal(BigDecimal.ONE);
    for (int k = 10; k > 0; k--) {
      sum =
          product(
              product(generator, sum), diagonal(BigDecimal.ONE.divide(new BigDecimal(k), DIGITS)));
      for (int i = 0; i < PAIRS; i++) {
        sum[i][i] = sum[i][i].add(BigDecimal.ONE);
      }
    }
    for (int k = 0; k < 60; k++) {
      sum = product(sum, sum);
    }
    return sum;
  }

  private static BigDecimal[][] diagonal(BigDecimal entry) {
    BigDecimal[][] matrix = new BigDecimal[PAIRS][PAIRS];
    for (int i = 0; i < PAIRS; i++) {
      Arrays.fill(matrix[i], BigDecimal.ZERO);
      matrix[i][i] = entry;
    }
    return matrix;
  }

  private static BigDecimal[][] product(BigDecimal[][] left, BigDecimal[][] right) {
    BigDecimal[][] product = diagonal(BigDecimal.ZERO);
    for (int i = 0; i < PAIRS; i++) {
      for (int k = 0; k < PAIRS; k++) {
        for (int j = 0; left[i][k].signum() != 0 && j < PAIRS; j++) {
          product[i][j] = product[i][j].add(left[i][k].multiply(right[k][j]), DIGITS);
        }
      }
    }
    return product;
  }
}
