package dev.bellman.fuzz;

import static java.math.BigDecimal.ONE;
import static java.math.BigDecimal.ZERO;

import dev.bellman.fuzz.AwkwardModel.Outcome;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The linear program over the flows of a {@link MeasuredModel}, with a horizon or without any
 * discount, solved by a plain two-phase simplex method. It shares no code with the library.
 */
final class FlowProgram {
  /** A total of objective k, times a sign, must be at least a floor. */
  record Floor(int objective, int sign, double floor) {}

  // A vertex is a ratio of determinants of a dozen rows, whose entries span some 40 digits.
  private static final MathContext DIGITS = new MathContext(400);
  private static final BigDecimal NOISE = new BigDecimal("1e-250");

  private final MeasuredModel model;
  private final AwkwardModel moves;
  private final int balances;

  /** For each variable: its entry in each balance, and then what it pays of each objective. */
  private final List<BigDecimal[]> variables = new ArrayList<>();

  /** A horizon of 0 stands for none. Play must then end, or rest where no given objective pays. */
  FlowProgram(MeasuredModel model, int horizon, double discount, List<Integer> objectives) {
    this.model = model;
    this.moves = model.moves;
    balances = Math.max(1, horizon) * moves.live;
    int resting = horizon > 0 ? 0 : resting(objectives);
    int safe = horizon > 0 ? -1 : safe(resting);
    int reached = horizon > 0 ? -1 : reached(safe);
    for (int point = 0; point < balances; point++) {
      int s = point % moves.live;
      int next = horizon == 0 ? 0 : point - s + moves.live;
      for (int a = 0; has(reached, s) && a < moves.outcomes[s].length; a++) {
        if ((targets(s, a) & ~safe) == 0) {
          variables.add(flow(point, s, a, next, new BigDecimal(discount)));
        }
      }
      if (has(resting, s)) {
        variables.add(ExactSolver.zeros(balances + 3));
        variables.get(variables.size() - 1)[point] = ONE;
      }
    }
  }

  /** The variable is the flow over the row's total, so that every entry is exact. */
  private BigDecimal[] flow(int point, int s, int a, int next, BigDecimal discount) {
    BigDecimal[] entries = ExactSolver.zeros(balances + 3);
    for (Outcome o : moves.outcomes[s][a]) {
      BigDecimal chance = new BigDecimal(o.probability());
      entries[point] = entries[point].add(chance);
      if (o.next() < moves.live && next < balances) {
        entries[next + o.next()] = entries[next + o.next()].subtract(discount.multiply(chance));
      }
      double[] pay = {moves.sign * o.reward(), model.measures[0][s][a], model.measures[1][s][a]};
      for (int k = 0; k < pay.length; k++) {
        entries[balances + k] = entries[balances + k].add(chance.multiply(new BigDecimal(pay[k])));
      }
    }
    return entries;
  }

  /** A bit for each state from which play can go on for ever, or end, and never be paid. */
  private int resting(List<Integer> objectives) {
    int kept = -1;
    for (int round = 0; round < moves.live * moves.live; round++) {
      int s = round % moves.live;
      boolean stays = false;
      for (int a = 0; a < moves.outcomes[s].length; a++) {
        boolean free = Arrays.stream(moves.outcomes[s][a]).allMatch(o -> o.reward() == 0);
        for (int k : objectives) {
          free &= model.measures[k - 1][s][a] == 0;
        }
        stays |= free && (targets(s, a) & ~kept) == 0;
      }
      kept &= stays ? -1 : ~(1 << s);
    }
    return kept;
  }

  /** The states that can make sure of coming to those. */
  private int safe(int resting) {
    int safe = -1;
    for (int outer = 0; outer < moves.live; outer++) {
      int hopeful = resting;
      for (int round = 0; round < moves.live * moves.live; round++) {
        int s = round % moves.live;
        for (int a = 0; a < moves.outcomes[s].length; a++) {
          hopeful |= (targets(s, a) & ~safe) == 0 && (targets(s, a) & hopeful) != 0 ? 1 << s : 0;
        }
      }
      safe &= hopeful;
    }
    return safe;
  }

  private int reached(int safe) {
    int reached = safe & 1;
    for (int round = 0; round < moves.live * moves.live; round++) {
      int s = round % moves.live;
      for (int a = 0; has(reached, s) && a < moves.outcomes[s].length; a++) {
        reached |= (targets(s, a) & ~safe) == 0 ? targets(s, a) : 0;
      }
    }
    return reached;
  }

  private int targets(int s, int a) {
    return Arrays.stream(moves.outcomes[s][a])
        .mapToInt(o -> 1 << o.next())
        .reduce(0, (x, y) -> x | y);
  }

  private static boolean has(int set, int s) {
    return (set >> s & 1) != 0;
  }

  /** Stands for an unbounded optimum. */
  static final BigDecimal INFINITE = new BigDecimal("1e999");

  /** The greatest total of an objective times a sign, from state 0; null if nothing is feasible. */
  BigDecimal optimum(int objective, int sign, List<Floor> floors) {
    int rows = balances + floors.size();
    int real = variables.size() + floors.size();
    BigDecimal[][] tableau = new BigDecimal[rows + 2][];
    Arrays.setAll(tableau, row -> ExactSolver.zeros(real + 1));
    for (int j = 0; j < variables.size(); j++) {
      BigDecimal[] entries = variables.get(j);
      for (int row = 0; row < rows; row++) {
        Floor floor = row < balances ? null : floors.get(row - balances);
        tableau[row][j] =
            floor == null ? entries[row] : signed(floor.sign, entries[balances + floor.objective]);
      }
      tableau[rows][j] = signed(-sign, entries[balances + objective]);
    }
    tableau[0][real] = ONE;
    for (int i = 0; i < floors.size(); i++) {
      BigDecimal[] row = tableau[balances + i];
      row[variables.size() + i] = ONE.negate();
      row[real] = new BigDecimal(floors.get(i).floor);
      int flip = row[real].signum() < 0 ? -1 : 1;
      Arrays.setAll(row, j -> signed(flip, row[j]));
    }
    // Each row starts with an artificial variable, which has no column since it never comes back.
    int[] basic = new int[rows];
    for (int row = 0; row < rows; row++) {
      basic[row] = -1 - row;
      for (int j = 0; j <= real; j++) {
        tableau[rows + 1][j] = tableau[rows + 1][j].subtract(tableau[row][j]);
      }
    }
    maximize(tableau, basic, rows + 1);
    if (isPositive(tableau[rows + 1][real].negate())) {
      return null;
    }
    for (int row = 0; row < rows; row++) {
      for (int j = 0; basic[row] < 0 && j < real; j++) {
        if (isPositive(tableau[row][j].abs())) {
          pivot(tableau, basic, row, j);
        }
      }
    }
    return maximize(tableau, basic, rows) ? tableau[rows][real] : INFINITE;
  }

  /** Bland's rule. Says whether the optimum is finite. */
  private static boolean maximize(BigDecimal[][] tableau, int[] basic, int costs) {
    int last = tableau[0].length - 1;
    for (int j = 0; j < last; j++) {
      if (isPositive(tableau[costs][j].negate())) {
        int leaving = -1;
        BigDecimal least = ZERO;
        for (int row = 0; row < basic.length; row++) {
          if (isPositive(tableau[row][j])) {
            BigDecimal ratio = tableau[row][last].divide(tableau[row][j], DIGITS);
            BigDecimal saving = least.subtract(ratio);
            if (leaving < 0
                || (isPositive(saving.abs()) ? saving.signum() > 0 : basic[row] < basic[leaving])) {
              leaving = row;
              least = ratio;
            }
          }
        }
        if (leaving < 0) {
          return false;
        }
        pivot(tableau, basic, leaving, j);
        j = -1;
      }
    }
    return true;
  }

  private static void pivot(BigDecimal[][] tableau, int[] basic, int row, int column) {
    BigDecimal[] source = tableau[row];
    BigDecimal inverse = ONE.divide(source[column], DIGITS);
    Arrays.setAll(source, j -> j == column ? ONE : source[j].multiply(inverse, DIGITS));
    for (BigDecimal[] other : tableau) {
      BigDecimal factor = other[column];
      for (int j = 0; other != source && factor.signum() != 0 && j < other.length; j++) {
        if (source[j].signum() != 0) {
          other[j] = other[j].subtract(factor.multiply(source[j]), DIGITS);
        }
      }
    }
    basic[row] = column;
  }

  private static boolean isPositive(BigDecimal number) {
    return number.compareTo(NOISE) > 0;
  }

  private static BigDecimal signed(int sign, BigDecimal number) {
    return sign < 0 ? number.negate() : number;
  }
}
