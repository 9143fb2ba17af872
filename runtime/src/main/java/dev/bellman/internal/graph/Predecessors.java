package dev.bellman.internal.graph;

/**
 * Rows of targets, read backwards. The rows that lead to state s are {@code source[k]}, ascending,
 * for k from {@code start[s]} up to {@code start[s + 1]}. Nobody may write to the arrays.
 */
public final class Predecessors {
  public final int[] start;
  public final int[] source;

  /** The chance of each such step, if chances were given. */
  final double[] chance;

  /** Takes rows as in a {@link Chain}, whose probabilities may be empty. */
  Predecessors(int states, int[] rowStart, int rows, int[] target, double[] probability) {
    start = new int[states + 1];
    source = new int[rowStart[rows]];
    chance = new double[probability.length == 0 ? 0 : source.length];
    for (int k = 0; k < source.length; k++) {
      start[target[k]]++;
    }
    for (int s = 0; s < states; s++) {
      start[s + 1] += start[s];
    }
    for (int row = rows - 1; row >= 0; row--) {
      add(row, rowStart[row], rowStart[row + 1], target, probability);
    }
  }

  Predecessors(Chain chain) {
    this(chain.states, chain.start, chain.states, chain.target, chain.probability);
  }

  private void add(int row, int first, int end, int[] target, double[] probability) {
    for (int k = first; k < end; k++) {
      int at = --start[target[k]];
      source[at] = row;
      if (chance.length > 0) {
        chance[at] = probability[k];
      }
    }
  }
}
