package dev.bellman.internal.bounds;

/** Iterative refinement: residuals in double-double, corrections from a solver in doubles. */
public abstract class Refinement {
  /** Corrections in a row that may fail to halve the residuals. */
  private static final int MAX_MISSES = 2;

  /** Residuals within this multiple of their own rounding are not worth correcting. */
  private static final int NOISE_MARGIN = 4;

  /** A correction aims at this share of the goal, within what a solver in doubles can do. */
  private static final double AIM = 1.0 / 4;

  private static final double MIN_SHARE = 1e-13;
  private static final double MAX_SHARE = 0.01;

  /** The share of the last {@link #measure} that is rounding, and that no correction removes. */
  public double noise;

  /** Computes the residuals, and returns a proved bound on their size. */
  protected abstract double measure();

  /** Corrects the solution so as to leave the given share of the last residuals. */
  protected abstract void correct(double share);

  /** Refines until the residuals are within the goal or stop falling; returns their bound. */
  public final double refine(double goal) {
    double size = measure();
    // A slow chain's first correction may well raise the residuals, so the record starts after it.
    double record = Double.POSITIVE_INFINITY;
    for (int misses = 0; misses < MAX_MISSES && size > Math.max(goal, NOISE_MARGIN * noise); ) {
      correct(Math.max(MIN_SHARE, Math.min(MAX_SHARE, AIM * goal / size)));
      size = measure();
      misses = size < record / 2 ? 0 : misses + 1;
      record = Math.min(record, size);
    }
    return Double.isNaN(size) ? Double.POSITIVE_INFINITY : size;
  }
}
