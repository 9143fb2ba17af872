package dev.bellman.formats;

import dev.bellman.impl.text.Digits;

/** The sum of chances that were rounded for print, and whether that explains its gap from 1. */
final class Rounded {
  static final double MAX_GAP = 0.002;

  /** A model takes chances this close to 1 as they are. */
  private static final double NO_GAP = 1e-7;

  /** A spreadsheet shows 0.500 as 0.5, and rounding to fewer decimals leaves too wide a gap. */
  private static final int MIN_DECIMALS = 3;

  /** The sum's own rounding in doubles, so that a gap at the very limit is within it. */
  private static final double SLACK = 1e-12;

  private double total;
  private double doubt;

  void add(double chance, int decimals) {
    total += chance;
    doubt += Math.pow(10, -Math.max(decimals, MIN_DECIMALS)) / 2;
  }

  double total() {
    return total;
  }

  boolean explainsGap() {
    return Math.abs(total - 1) <= Math.max(NO_GAP, Math.min(doubt, MAX_GAP) + SLACK);
  }

  /** The words for chances that don't add up. */
  static String wrongTotal(String whose, double total) {
    return "the probabilities of %s add up to %s, not 1".formatted(whose, Digits.show(total));
  }

  /** What to divide chances with this total by. Those that a model takes stay as written. */
  static double divisor(double total) {
    return Math.abs(total - 1) < NO_GAP / 2 ? 1 : total;
  }
}
