package dev.bellman.internal.horizon;

import dev.bellman.internal.bounds.ValuesByStep;
import dev.bellman.internal.kernels.TableStructure;
import dev.bellman.internal.tables.Tables;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/**
 * The choices of every step, each in as few bits as its step's number of actions needs. A run of
 * steps with the same choices is kept once. Thread-safe once filled.
 */
final class ChoicesByStep implements ValuesByStep.Choices {
  /** The choices of a step, and of those before it down to the next run. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Run(int lastStep, Tables tables, int bits, long[] words) {}

  private final IntFunction<TableStructure> steps;
  private final List<Run> runs = new ArrayList<>();
  private int[] latest = {};

  ChoicesByStep(IntFunction<TableStructure> steps) {
    this.steps = steps;
  }

  /** A power of two, so that no choice lies across two words. */
  static int bits(Tables tables) {
    int needed = 32 - Integer.numberOfLeadingZeros(Math.max(1, tables.measures.mostActions() - 1));
    return Integer.highestOneBit(2 * needed - 1);
  }

  /** Sets the choices of a step and all before it; −1 stands for the first. Steps must descend. */
  void put(int t, int[] choice) {
    Tables tables = steps.apply(t).tables;
    int bits = bits(tables);
    long[] words;
    if (runs.isEmpty() || !runs.get(runs.size() - 1).tables.equals(tables)) {
      latest = Arrays.copyOf(tables.pairStart, choice.length);
      words = new long[choice.length / (Long.SIZE / bits) + 1];
    } else if (Arrays.equals(choice, latest)) {
      return;
    } else {
      words = runs.get(runs.size() - 1).words.clone();
    }
    for (int s = 0; (s = firstChange(choice, s)) < choice.length; s++) {
      long at = (long) s * bits;
      long before = Math.max(0, latest[s] - tables.pairStart[s]);
      long after = Math.max(0, choice[s] - tables.pairStart[s]);
      words[(int) (at / Long.SIZE)] ^= (before ^ after) << (at % Long.SIZE);
      latest[s] = choice[s];
    }
    runs.add(new Run(t, tables, bits, words));
  }

  private int firstChange(int[] choice, int from) {
    int s = from;
    while (s < choice.length && choice[s] == latest[s]) {
      s++;
    }
    return s;
  }

  @Override
  public int pair(int t, int state) {
    int low = 0;
    for (int high = runs.size() - 1; low < high; ) {
      int middle = (low + high + 1) >>> 1;
      if (runs.get(middle).lastStep >= t) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    Run run = runs.get(low);
    long at = (long) state * run.bits;
    long word = run.words[(int) (at / Long.SIZE)] >>> (at % Long.SIZE);
    return run.tables.isTerminal(state)
        ? -1
        : run.tables.pairStart[state] + (int) (word & ((1L << run.bits) - 1));
  }
}
