package dev.bellman.internal.bounds;

import dev.bellman.internal.numeric.WideVector;
import dev.bellman.internal.tables.Tables;

/** A {@link Tolerance}, for the callers that still ask for this type. */
public record PrecisionTarget(Tolerance accuracy) {
  public static final double RELATIVE_ONE = Tolerance.RELATIVE_ONE;

  public static PrecisionTarget of(Tables tables, Tolerance tolerance) {
    return new PrecisionTarget(tolerance.polishing(tables));
  }

  public static PrecisionTarget relative(Tables tables, Tolerance tolerance) {
    return new PrecisionTarget(tolerance.polishing(tables).relativeToEach());
  }

  public static double relativeUnit(double chance) {
    return Tolerance.relativeUnit(chance);
  }

  public static double rounded(double error, double size) {
    return Tolerance.rounded(error, size);
  }

  public boolean polished() {
    return accuracy.polished();
  }

  public boolean relative() {
    return accuracy.relative();
  }

  public double size(WideVector numbers) {
    return accuracy.size(numbers);
  }

  public double mostAbove(WideVector upper, WideVector lower) {
    return accuracy.mostAbove(upper, lower);
  }

  public double needed(double size) {
    return accuracy.needed(size);
  }

  public double wanted(double size) {
    return accuracy.wanted(size);
  }

  public boolean accepts(double error, double size) {
    return accuracy.acceptsUnrounded(error, size);
  }

  public double reported(double error, double size) {
    return accuracy.reportedUnrounded(error, size);
  }
}
