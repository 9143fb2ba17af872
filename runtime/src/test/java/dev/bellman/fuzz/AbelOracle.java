package dev.bellman.fuzz;

import static java.math.BigDecimal.ONE;
import static java.math.BigDecimal.ZERO;

import dev.bellman.fuzz.AwkwardModel.Outcome;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;

/**
 * A policy's totals in a {@link MeasuredModel}, by no code of the library's and with no search for
 * classes. The long run is read from the values at a vanishing discount rate α, which are gain / α
 * + bias + O(α).
 */
final class AbelOracle {
  /** What a pair pays, given its mean time. */
  interface Pay {
    BigDecimal of(int state, int action, BigDecimal time);
  }

  /** The relative error of a gain or a discounted total. */
  static final double NOISE = 1e-45;

  private static final BigDecimal VANISHING = new BigDecimal("1e-260");
  private static final MathContext DIGITS = new MathContext(50);
  private static final MathContext BIAS_DIGITS = new MathContext(340);

  private final MeasuredModel model;
  private final int size;

  AbelOracle(MeasuredModel model) {
    this.model = model;
    this.size = model.moves.states;
  }

  /** The reward as the user sees it for 0, and otherwise a measure. */
  Pay objective(int k) {
    if (k > 0) {
      return (s, a, time) -> new BigDecimal(model.measures[k - 1][s][a]);
    }
    return (s, a, time) ->
        Arrays.stream(model.moves.outcomes[s][a])
            .map(
                o ->
                    new BigDecimal(o.probability())
                        .multiply(new BigDecimal(model.moves.sign * o.reward())))
            .reduce(ZERO, BigDecimal::add)
            .divide(total(s, a), BIAS_DIGITS);
  }

  BigDecimal[] gain(double[][] policy, Pay pay) {
    return Arrays.stream(values(policy, pay, ONE, VANISHING, DIGITS))
        .map(VANISHING::multiply)
        .toArray(BigDecimal[]::new);
  }

  /** From state 0, for a state that is not terminal. */
  BigDecimal share(double[][] policy, int state) {
    return gain(policy, (s, a, time) -> s == state ? time : ZERO)[0];
  }

  BigDecimal[] bias(double[][] policy, Pay pay) {
    BigDecimal[] once = values(policy, pay, ONE, VANISHING, BIAS_DIGITS);
    BigDecimal[] twice = values(policy, pay, ONE, VANISHING.add(VANISHING), BIAS_DIGITS);
    Arrays.setAll(once, s -> twice[s].add(twice[s]).subtract(once[s], DIGITS));
    return once;
  }

  /** At a discount rate, for a model in rates. */
  BigDecimal[] atRate(double[][] policy, Pay pay, double rate) {
    return values(policy, pay, ONE, new BigDecimal(rate), DIGITS);
  }

  BigDecimal[] discounted(double[][] policy, Pay pay, double discount) {
    return values(policy, pay, new BigDecimal(discount), ZERO, DIGITS);
  }

  /** About 1e260 times the gain, for a policy that is paid for ever. */
  BigDecimal[] total(double[][] policy, Pay pay) {
    return values(policy, pay, ONE, VANISHING, DIGITS);
  }

  /** By step and then by state. The policy's rows are those of every step, or of each in turn. */
  BigDecimal[] overHorizon(double[][] policy, Pay pay, double discount, int horizon) {
    BigDecimal[] values = ExactSolver.zeros((horizon + 1) * size);
    for (int point = horizon * size - 1; point >= 0; point--) {
      int t = point / size;
      int s = point % size;
      for (int a = 0; s < model.moves.live && a < policy[s].length; a++) {
        BigDecimal ahead = ZERO;
        for (Outcome o : model.moves.outcomes[s][a]) {
          ahead =
              ahead.add(
                  new BigDecimal(o.probability()).multiply(values[(t + 1) * size + o.next()]));
        }
        double[] chances = policy[(t * model.moves.live + s) % policy.length];
        BigDecimal all =
            Arrays.stream(chances).mapToObj(BigDecimal::new).reduce(ZERO, BigDecimal::add);
        BigDecimal q =
            pay.of(s, a, ONE)
                .add(ahead.multiply(new BigDecimal(discount)).divide(total(s, a), DIGITS));
        values[point] =
            values[point].add(q.multiply(new BigDecimal(chances[a])).divide(all, DIGITS));
      }
    }
    return values;
  }

  /** Solves (1 + α τ) V = r + γ P V. Diagonals are kept as sums, so that nothing cancels. */
  private BigDecimal[] values(
      double[][] policy, Pay pay, BigDecimal discount, BigDecimal rate, MathContext digits) {
    int leak = size;
    int earned = size + 1;
    BigDecimal[][] rows = new BigDecimal[size][];
    for (int s = 0; s < size; s++) {
      BigDecimal[] row = ExactSolver.zeros(size + 2);
      rows[s] = row;
      row[leak] = s < policy.length ? ZERO : ONE;
      for (int a = 0; s < policy.length && a < policy[s].length; a++) {
        if (policy[s][a] > 0) {
          BigDecimal chance = new BigDecimal(policy[s][a]);
          BigDecimal time = time(s, a, digits);
          BigDecimal factor = chance.multiply(discount).divide(total(s, a), digits);
          for (Outcome o : model.moves.outcomes[s][a]) {
            row[o.next()] =
                row[o.next()].add(factor.multiply(new BigDecimal(o.probability())), digits);
          }
          BigDecimal lost = ONE.subtract(discount).add(rate.multiply(time), digits);
          row[leak] = row[leak].add(chance.multiply(lost), digits);
          row[earned] = row[earned].add(chance.multiply(pay.of(s, a, time)), digits);
        }
      }
    }
    for (int s = 0; s < size; s++) {
      BigDecimal[] pivot = rows[s];
      pivot[s] = ZERO;
      BigDecimal out = Arrays.stream(pivot, 0, earned).reduce(ZERO, (x, y) -> x.add(y, digits));
      Arrays.setAll(pivot, j -> pivot[j].divide(out, digits));
      for (BigDecimal[] row : rows) {
        BigDecimal factor = row[s];
        row[s] = ZERO;
        for (int j = 0; factor.signum() > 0 && j < row.length; j++) {
          row[j] = row[j].add(factor.multiply(pivot[j]), digits);
        }
      }
    }
    return Arrays.stream(rows).map(row -> row[earned]).toArray(BigDecimal[]::new);
  }

  private BigDecimal time(int s, int a, MathContext digits) {
    BigDecimal pace = new BigDecimal(model.pace[s][a]);
    return model.time == MeasuredModel.Time.RATES
        ? ONE.divide(pace.multiply(total(s, a)), digits)
        : pace;
  }

  private BigDecimal total(int s, int a) {
    return Arrays.stream(model.moves.outcomes[s][a])
        .map(o -> new BigDecimal(o.probability()))
        .reduce(ZERO, BigDecimal::add);
  }
}
