package dev.bellman.internal.linear;

import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.numeric.Vectors;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Team;
import java.util.Arrays;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Van der Vorst's BiCGSTAB for (I − γP) x = b, preconditioned by a {@link TwoLevelCycle}. Unlike
 * {@link LinearSolver} it is cheap to set up for each new policy and uses threads, but it can break
 * down. The states are cut into ranges by their number alone, so threads don't change the result.
 */
final class BiCgStab {
  private static final int STATES_PER_RANGE = 20_000;
  private static final int MAX_RANGES = 16;
  private static final int MAX_ITERATIONS = 150;

  // Sweeps alone get a few iterations, and more for each digit gained, before lumping is added.
  private static final int GRACE = 4;
  private static final double ITERATIONS_PER_DIGIT = 5;

  /**
   * The other solver takes as long as some 50 iterations, so giving up sooner would save nothing.
   */
  private static final int LENIENCE_WITH_LUMPING = 12;

  private final double discount;
  private final boolean transposed;
  private final Team team;
  private final Budget budget;
  private final TwoLevelCycle cycle;
  private final double[][] x;
  private final double[][] residual;
  private final double[][] shadow;
  private final double[][] direction;
  private final double[][] directionImage;
  private final double[][] residualImage;
  private final double[][] step;

  /** Each range's share of up to two dot products. */
  private final double[][] dots;

  private final double[] largest;
  private final IntConsumer turn = this::turn;
  private final IntConsumer measureDirection = this::measureDirection;
  private final IntConsumer followDirection = this::followDirection;
  private final IntConsumer measureResidual = this::measureResidual;
  private final IntConsumer followResidual = this::followResidual;
  private @Nullable Chain chain;
  private @Nullable CoarseSystem coarse;
  private long workOfIteration;
  private double alpha;
  private double beta;
  private double omega;

  BiCgStab(int states, double discount, boolean transposed, Team team, Budget budget) {
    budget.record("BiCgStab");
    this.transposed = transposed;
    this.discount = discount;
    this.team = team;
    this.budget = budget;
    int count = Math.min(MAX_RANGES, Integer.highestOneBit(Math.max(1, states / STATES_PER_RANGE)));
    cycle = new TwoLevelCycle(states, count, team);
    x = cycle.newVector();
    residual = cycle.newVector();
    direction = cycle.newVector();
    directionImage = cycle.newVector();
    residualImage = cycle.newVector();
    step = cycle.newVector();
    // The usual choice, the first residual, breaks down when it is sparse and the chain drifts.
    shadow = cycle.newVector();
    SplittableRandom random = new SplittableRandom(0);
    Arrays.stream(shadow).forEach(part -> Arrays.setAll(part, row -> random.nextDouble()));
    dots = new double[count][2];
    largest = new double[count];
  }

  /**
   * Sets the chain of the solves that follow.
   *
   * @param matrix the chain, transposed if the system is
   * @param alike whether it differs in so few states from the last that its lumping can stay
   */
  void follow(Chain policy, Chain matrix, boolean alike) {
    chain = policy;
    workOfIteration = 3L * policy.target.length + 12L * policy.states;
    CoarseSystem stale = alike ? null : coarse;
    // The caller takes task 0, so the serial lumping hides behind the ranges.
    team.run(
        x.length + 1,
        i -> {
          if (i > 0) {
            cycle.ranges[i - 1].fill(matrix, discount);
          } else if (stale != null) {
            stale.update(policy);
          }
        });
  }

  /**
   * Replaces b, whose largest entry is about 1, by an x with a residual of at most {@code limit}.
   *
   * @param mayLump asked once sweeps alone prove slow, and before a coarse system is built
   * @return whether that worked; if not, b is unchanged
   */
  boolean solve(double[] b, double limit, BooleanSupplier mayLump) {
    team.run(x.length, i -> start(i, b));
    boolean solved = iterate(limit);
    if (!solved && coarse == null && mayLump.getAsBoolean()) {
      budget.record("CoarseSystem");
      coarse =
          new CoarseSystem(Objects.requireNonNull(chain), discount, transposed, budget::checkClock);
      cycle.use(coarse);
      if (!(Rounding.maxAbs(largest) < 1)) {
        team.run(x.length, i -> start(i, b));
      }
      solved = iterate(limit);
    }
    for (int i = 0; solved && i < x.length; i++) {
      System.arraycopy(x[i], 0, b, cycle.ranges[i].from, x[i].length);
    }
    return solved;
  }

  private boolean iterate(double limit) {
    double rho = total(0);
    beta = 0;
    omega = 0;
    for (int iteration = 0; iteration < MAX_ITERATIONS && Double.isFinite(beta); iteration++) {
      budget.checkClock();
      budget.spend(workOfIteration);
      team.run(x.length, turn);
      cycle.apply(direction, step, directionImage, measureDirection);
      alpha = rho / total(0);
      team.run(x.length, followDirection);
      if (Rounding.maxAbs(largest) <= limit) {
        return true;
      }
      cycle.apply(residual, step, residualImage, measureResidual);
      omega = total(0) / total(1);
      team.run(x.length, followResidual);
      if (Rounding.maxAbs(largest) <= limit) {
        return true;
      }
      double digits = -Math.log10(Rounding.maxAbs(largest));
      int lenience = coarse == null ? 1 : LENIENCE_WITH_LUMPING;
      if (!(iteration < lenience * (GRACE + ITERATIONS_PER_DIGIT * Math.max(0, digits)))) {
        return false;
      }
      beta = total(0) / rho * (alpha / omega);
      rho = total(0);
    }
    return false;
  }

  private void start(int i, double[] b) {
    SplitRows range = cycle.ranges[i];
    for (int row = 0; row < range.size; row++) {
      residual[i][row] = b[range.from + row] / range.diagonal[row];
    }
    Arrays.fill(x[i], 0);
    Arrays.fill(direction[i], 0);
    Arrays.fill(directionImage[i], 0);
    dots[i][0] = Vectors.dot(residual[i], shadow[i]);
  }

  private void turn(int i) {
    double[] p = direction[i];
    double[] r = residual[i];
    double[] v = directionImage[i];
    double keep = beta;
    double remove = beta * omega;
    for (int row = 0; row < p.length; row++) {
      p[row] = r[row] + keep * p[row] - remove * v[row];
    }
  }

  private void measureDirection(int i) {
    dots[i][0] = Vectors.dot(directionImage[i], shadow[i]);
  }

  private void followDirection(int i) {
    follow(i, alpha, directionImage[i]);
  }

  private void measureResidual(int i) {
    dots[i][0] = Vectors.dot(residualImage[i], residual[i]);
    dots[i][1] = Vectors.dot(residualImage[i], residualImage[i]);
  }

  private void followResidual(int i) {
    follow(i, omega, residualImage[i]);
    dots[i][0] = Vectors.dot(residual[i], shadow[i]);
  }

  private void follow(int i, double length, double[] image) {
    Vectors.addScaled(x[i], length, step[i]);
    Vectors.addScaled(residual[i], -length, image);
    largest[i] = Rounding.maxAbs(residual[i]);
  }

  private double total(int which) {
    double sum = 0;
    for (double[] range : dots) {
      sum += range[which];
    }
    return sum;
  }
}
