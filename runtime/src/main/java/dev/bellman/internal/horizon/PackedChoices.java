package dev.bellman.internal.horizon;

import dev.bellman.internal.bounds.ValuesByStep;
import dev.bellman.internal.kernels.TableStructure;
import dev.bellman.internal.tables.Tables;
import java.util.Arrays;
import java.util.function.IntFunction;

/** The choices of every step, each in as few bits as its step's number of actions needs. */
final class PackedChoices implements ValuesByStep.Choices {
  private final IntFunction<TableStructure> steps;
  private final long[][] words;

  PackedChoices(IntFunction<TableStructure> steps, int horizon) {
    this.steps = steps;
    this.words = new long[horizon][];
  }

  /** A power of two, so that no choice lies across two words. */
  static int bits(Tables tables) {
    int needed = 32 - Integer.numberOfLeadingZeros(Math.max(1, tables.measures.mostActions() - 1));
    return Integer.highestOneBit(2 * needed - 1);
  }

  /** Keeps the choices of a step. Steps must come from the last to the first. */
  void put(int t, int[] choice) {
    Tables tables = steps.apply(t).tables;
    int bits = bits(tables);
    int perWord = Long.SIZE / bits;
    long[] packed = new long[choice.length / perWord + 1];
    for (int word = 0, s = 0; word < packed.length; word++) {
      long all = 0;
      for (int shift = 0; shift < Long.SIZE && s < choice.length; shift += bits, s++) {
        all |= (long) Math.max(0, choice[s] - tables.pairStart[s]) << shift;
      }
      packed[word] = all;
    }
    words[t] = t + 1 < words.length && Arrays.equals(packed, words[t + 1]) ? words[t + 1] : packed;
  }

  @Override
  public int pair(int t, int state) {
    Tables tables = steps.apply(t).tables;
    long bits = bits(tables);
    long word = words[t][(int) (state * bits / Long.SIZE)] >>> (state * bits % Long.SIZE);
    return tables.isTerminal(state)
        ? -1
        : tables.pairStart[state] + (int) (word & ((1L << bits) - 1));
  }
}
