package dev.bellman.processor.read;

import dev.bellman.processor.source.AnnotationValues;

/**
 * The plain elements of {@code @MdpModel}. A horizon of 0 and a discount or rate of NaN mean none.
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
        model.text("unit"),
        model.text("timeUnit"));
  }

  public boolean hasDiscount() {
    return !Double.isNaN(discount);
  }

  public boolean hasDiscountRate() {
    return !Double.isNaN(discountRate);
  }

  public boolean hasHorizon() {
    return horizon > 0;
  }
}
