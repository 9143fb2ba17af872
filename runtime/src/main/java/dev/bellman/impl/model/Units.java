package dev.bellman.impl.model;

/**
 * What a model's numbers count. Either is empty if it has no name.
 *
 * @param amount the unit of rewards and costs, such as "€"
 * @param time one step, or the unit of rates and durations, such as "week"
 */
public record Units(String amount, String time) {
  public static final Units NONE = new Units("", "");
}
