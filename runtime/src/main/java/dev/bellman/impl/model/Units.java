package dev.bellman.impl.model;

import dev.bellman.impl.text.Labels;

/**
 * What a model's numbers count. Either is empty if it has no name.
 *
 * @param amount the unit of rewards and costs, such as "€"
 * @param time one step, or the unit of rates and durations, such as "week"
 */
public record Units(String amount, String time) {
  public static final Units NONE = new Units("", "");

  /** The text of an amount, followed by its unit if there is one. */
  public String withUnit(String number) {
    return amount.isEmpty() ? number : number + " " + Labels.readable(amount);
  }
}
