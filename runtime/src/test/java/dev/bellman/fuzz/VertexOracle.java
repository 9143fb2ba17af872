package dev.bellman.fuzz;

import static java.math.BigDecimal.ONE;
import static java.math.BigDecimal.ZERO;

import dev.bellman.fuzz.AwkwardModel.Outcome;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/**
 * Solves a small interval MDP to 130 digits, without ever sorting outcomes. It lists every vertex
 * of each action's set of distributions, and then runs strategy iteration with Gaussian
 * elimination.
 */
final class VertexOracle {
  private static final MathContext DIGITS = new MathContext(130);
  private static final BigDecimal GAIN = new BigDecimal("1e-65");

  private final List<List<Outcome[]>> outcomes;
  private final int states;
  private final BigDecimal discount;

  /** By state and action, each vertex's chances by outcome. */
  private final List<List<List<BigDecimal[]>>> vertices = new ArrayList<>();

  /**
   * The ends are those of a next state's chance, which its outcomes share in proportion.
   *
   * @param outcomes by state and action; a terminal state has no action
   * @param chanceOfNext by state, action and next state
   */
  VertexOracle(
      List<List<Outcome[]>> outcomes,
      double[][][] chanceOfNext,
      double discount,
      DoubleUnaryOperator low,
      DoubleUnaryOperator high) {
    this.outcomes = outcomes;
    this.states = outcomes.size();
    this.discount = new BigDecimal(discount);
    for (int s = 0; s < states; s++) {
      vertices.add(new ArrayList<>());
      for (int a = 0; a < outcomes.get(s).size(); a++) {
        double[] ofNext = chanceOfNext[s][a];
        Outcome[] row = outcomes.get(s).get(a);
        vertices.get(s).add(vertices(ends(row, ofNext, low), ends(row, ofNext, high)));
      }
    }
  }

  private static BigDecimal[] ends(Outcome[] row, double[] ofNext, DoubleUnaryOperator end) {
    return Arrays.stream(row)
        .mapToDouble(
            o -> end.applyAsDouble(ofNext[o.next()]) * (o.probability() / ofNext[o.next()]))
        .mapToObj(chance -> new BigDecimal(Math.max(0, Math.min(1, chance))))
        .toArray(BigDecimal[]::new);
  }

  /** At a vertex, all chances but one are at an end. */
  private static List<BigDecimal[]> vertices(BigDecimal[] low, BigDecimal[] high) {
    List<BigDecimal[]> found = new ArrayList<>();
    for (int free = 0; free < low.length; free++) {
      for (int atHigh = 0; atHigh < 1 << low.length; atHigh++) {
        BigDecimal[] chances = new BigDecimal[low.length];
        for (int k = 0; k < low.length; k++) {
          chances[k] = k == free ? ZERO : (atHigh >> k & 1) == 1 ? high[k] : low[k];
        }
        chances[free] = ONE.subtract(sum(chances));
        if ((atHigh >> free & 1) == 0
            && chances[free].compareTo(low[free]) >= 0
            && chances[free].compareTo(high[free]) <= 0) {
          found.add(chances);
        }
      }
    }
    if (found.isEmpty()) {
      found.add(normalised(sum(low).compareTo(ONE) > 0 ? low : high));
    }
    return found;
  }

  /** One step. A null policy is the optimum, and a sign of −1 the best case. */
  BigDecimal[] step(double[][] policy, int sign, BigDecimal[] later) {
    BigDecimal[] now = ExactSolver.zeros(states);
    for (int s = 0; s < states; s++) {
      for (int a = 0; a < outcomes.get(s).size(); a++) {
        BigDecimal q = q(s, a, pick(s, a, sign, later), later);
        if (policy != null) {
          now[s] = now[s].add(weights(policy[s])[a].multiply(q), DIGITS);
        } else if (a == 0 || q.compareTo(now[s]) > 0) {
          now[s] = q;
        }
      }
    }
    return now;
  }

  /** A policy's values, by nature's policy iteration. */
  BigDecimal[] evaluate(double[][] policy, int sign) {
    BigDecimal[] values = against(policy, sign, ExactSolver.zeros(states));
    while (differ(values, step(policy, sign, values))) {
      values = against(policy, sign, values);
    }
    return values;
  }

  BigDecimal[] solve() {
    BigDecimal[] values = ExactSolver.zeros(states);
    do {
      BigDecimal[] known = values;
      double[][] greedy = new double[states][];
      for (int state = 0; state < states; state++) {
        int s = state;
        greedy[s] = new double[outcomes.get(s).size()];
        IntStream.range(0, greedy[s].length)
            .boxed()
            .max(Comparator.comparing(a -> q(s, a, pick(s, a, 1, known), known)))
            .ifPresent(a -> greedy[s][a] = 1);
      }
      values = evaluate(greedy, 1);
    } while (differ(values, step(null, 1, values)));
    return values;
  }

  /** The policy's values if nature keeps to the vertices that it would pick against a guess. */
  private BigDecimal[] against(double[][] policy, int sign, BigDecimal[] guess) {
    BigDecimal[][] system = new BigDecimal[states][];
    for (int s = 0; s < states; s++) {
      BigDecimal[] row = ExactSolver.zeros(states + 1);
      row[s] = ONE;
      for (int a = 0; a < outcomes.get(s).size(); a++) {
        BigDecimal[] chances = pick(s, a, sign, guess);
        for (int k = 0; k < chances.length; k++) {
          Outcome outcome = outcomes.get(s).get(a)[k];
          BigDecimal chance = weights(policy[s])[a].multiply(chances[k]);
          row[outcome.next()] = row[outcome.next()].subtract(discount.multiply(chance), DIGITS);
          row[states] = row[states].add(chance.multiply(new BigDecimal(outcome.reward())), DIGITS);
        }
      }
      system[s] = row;
    }
    // The matrix is diagonally dominant, so it needs no pivoting.
    for (int pivot = 0; pivot < states; pivot++) {
      for (int s = 0; s < states; s++) {
        BigDecimal factor = system[s][pivot].divide(system[pivot][pivot], DIGITS);
        for (int c = pivot; s != pivot && c <= states; c++) {
          system[s][c] = system[s][c].subtract(factor.multiply(system[pivot][c]), DIGITS);
        }
      }
    }
    return IntStream.range(0, states)
        .mapToObj(s -> system[s][states].divide(system[s][s], DIGITS))
        .toArray(BigDecimal[]::new);
  }

  private BigDecimal[] pick(int s, int a, int sign, BigDecimal[] values) {
    return vertices.get(s).get(a).stream()
        .min(Comparator.comparing(v -> q(s, a, v, values).multiply(BigDecimal.valueOf(sign))))
        .orElseThrow();
  }

  private BigDecimal q(int s, int a, BigDecimal[] chances, BigDecimal[] values) {
    BigDecimal q = ZERO;
    for (int k = 0; k < chances.length; k++) {
      Outcome outcome = outcomes.get(s).get(a)[k];
      BigDecimal worth =
          discount.multiply(values[outcome.next()]).add(new BigDecimal(outcome.reward()), DIGITS);
      q = q.add(chances[k].multiply(worth), DIGITS);
    }
    return q;
  }

  private static boolean differ(BigDecimal[] one, BigDecimal[] other) {
    return IntStream.range(0, one.length)
        .anyMatch(s -> one[s].subtract(other[s]).abs().compareTo(GAIN) > 0);
  }

  private static BigDecimal[] weights(double[] chances) {
    return normalised(Arrays.stream(chances).mapToObj(BigDecimal::new).toArray(BigDecimal[]::new));
  }

  private static BigDecimal[] normalised(BigDecimal[] numbers) {
    BigDecimal total = sum(numbers);
    return Arrays.stream(numbers).map(x -> x.divide(total, DIGITS)).toArray(BigDecimal[]::new);
  }

  private static BigDecimal sum(BigDecimal[] numbers) {
    return Arrays.stream(numbers).reduce(ZERO, BigDecimal::add);
  }
}
