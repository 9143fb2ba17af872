package dev.bellman.processor.read;

import dev.bellman.processor.source.AnnotationValues;

/**
 * The plain elements of {@code @MdpModel}. A horizon or maxLeaves of 0 means none, and so does NaN.
 */
public record Settings(
    double discount,
    double discountRate,
    boolean longRun,
    int horizon,
    boolean minimize,
    boolean reachableOnly,
    int maxReachableStates,
    boolean compilePolicy,
    int maxLeaves,
    double maxLoss,
    boolean lossFromEveryState,
    String unit,
    String timeUnit) {

  static Settings of(AnnotationValues model) {
    return new Settings(
        model.number("discount"),
        model.number("discountRate"),
        model.flag("longRun"),
        (int) model.number("horizon"),
        model.flag("minimize"),
        model.flag("reachableOnly"),
        (int) model.number("maxReachableStates"),
        model.flag("compilePolicy"),
        (int) model.number("maxLeaves"),
        model.number("maxLoss"),
        model.flag("lossFromEveryState"),
        model.text("unit"),
        model.text("timeUnit"));
  }

  public boolean hasDiscount() {
    return !Double.isNaN(discount);
  }

  public boolean hasDiscountRate() {
    return !Double.isNaN(discountRate);
  }

  public boolean hasMaxLoss() {
    return !Double.isNaN(maxLoss);
  }

  /** Whether the compiled policy is a tree. */
  public boolean hasTree() {
    return maxLeaves != 0 || hasMaxLoss();
  }

  public boolean hasHorizon() {
    return horizon > 0;
  }
}
