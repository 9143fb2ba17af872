package dev.bellman.internal.linear;

import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.numeric.Vectors;
import dev.bellman.internal.work.Budget;
import dev.bellman.internal.work.Team;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;

/**
 * Van der Vorst's BiCGSTAB, with any {@link Preconditioner}. It can break down. The rows are cut
 * into ranges by their number alone, so threads don't change the result.
 */
final class BiCgStab {
  private final Preconditioner system;
  private final boolean transposed;
  private final Team team;
  private final Budget budget;
  private final double[][] x;
  private final double[][] residual;
  private final double[][] shadow;
  private final double[][] direction;
  private final double[][] directionImage;
  private final double[][] residualImage;
  private final double[][] step;

  /** Each range's share of up to two dot products. */
  private final double[][] dots;

  /** Each range's part of the residual's {@link #size}. */
  private final double[] sizes;

  private final IntConsumer turn = this::turn;
  private final IntConsumer measureDirection = this::measureDirection;
  private final IntConsumer followDirection = this::followDirection;
  private final IntConsumer measureResidual = this::measureResidual;
  private final IntConsumer followResidual = this::followResidual;
  private double alpha;
  private double beta;
  private double omega;

  BiCgStab(Preconditioner system, boolean transposed, Team team, Budget budget) {
    this.system = system;
    this.transposed = transposed;
    this.team = team;
    this.budget = budget;
    x = system.newVector();
    residual = system.newVector();
    direction = system.newVector();
    directionImage = system.newVector();
    residualImage = system.newVector();
    step = system.newVector();
    // The usual choice, the first residual, breaks down when it is sparse and the chain drifts.
    shadow = system.newVector();
    SplittableRandom random = new SplittableRandom(0);
    for (double[] range : shadow) {
      for (int row = 0; row < range.length; row++) {
        range[row] = random.nextDouble();
      }
    }
    dots = new double[x.length][2];
    sizes = new double[x.length];
  }

  /**
   * Replaces b, whose {@link #size} is about 1, by an x with a residual of at most {@code limit}.
   *
   * @return whether that worked; if not, b is unchanged
   */
  boolean solve(double[] b, double limit, Pace pace) {
    system.load(b, residual);
    for (double[] range : x) {
      Arrays.fill(range, 0);
    }
    return iterate(limit, pace) && copyTo(b);
  }

  /** The same after a failure, once the preconditioner is stronger. What was gained is kept. */
  boolean resume(double[] b, double limit, Pace pace) {
    return hasGained() ? iterate(limit, pace) && copyTo(b) : solve(b, limit, pace);
  }

  /** After a failure, replaces b by the x found, unless that is no better than 0. */
  boolean settleForLess(double[] b) {
    return hasGained() && copyTo(b);
  }

  private boolean hasGained() {
    return size(sizes, transposed) < 1;
  }

  /** Decides whether progress is quick enough. */
  @FunctionalInterface
  interface Pace {
    boolean allows(int iteration, double residual);

    /** Some iterations at once, and more for each digit gained. */
    static Pace of(int grace, double perDigit) {
      return (iteration, left) ->
          iteration < grace || iteration < grace - perDigit * Math.log10(left);
    }
  }

  /** The norm in which errors are bounded: for values the largest entry, and for visits the sum. */
  static double size(double[] x, boolean transposed) {
    if (!transposed) {
      return Rounding.maxAbs(x);
    }
    double even = 0;
    double odd = x.length % 2 == 0 ? 0 : Math.abs(x[x.length - 1]);
    for (int i = 1; i < x.length; i += 2) {
      even += Math.abs(x[i - 1]);
      odd += Math.abs(x[i]);
    }
    return even + odd;
  }

  private boolean copyTo(double[] b) {
    for (int i = 0, from = 0; i < x.length; from += x[i++].length) {
      System.arraycopy(x[i], 0, b, from, x[i].length);
    }
    return true;
  }

  private boolean iterate(double limit, Pace pace) {
    team.run(x.length, this::start);
    double rho = total(0);
    beta = 0;
    omega = 0;
    long work = 2 * system.work() + 8L * x.length * x[0].length;
    for (int iteration = 0;
        iteration < Tuning.MAX_ITERATIONS && Double.isFinite(beta);
        iteration++) {
      budget.checkClock();
      budget.spend(work);
      team.run(x.length, turn);
      system.apply(direction, step, directionImage, measureDirection);
      alpha = rho / total(0);
      team.run(x.length, followDirection);
      if (size(sizes, transposed) <= limit) {
        return true;
      }
      system.apply(residual, step, residualImage, measureResidual);
      omega = total(0) / total(1);
      team.run(x.length, followResidual);
      double left = size(sizes, transposed);
      if (left <= limit) {
        return true;
      }
      if (!pace.allows(iteration, left)) {
        return false;
      }
      beta = total(0) / rho * (alpha / omega);
      rho = total(0);
    }
    return false;
  }

  private void start(int i) {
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
    sizes[i] = size(residual[i], transposed);
  }

  private double total(int which) {
    double sum = 0;
    for (double[] range : dots) {
      sum += range[which];
    }
    return sum;
  }
}
