package dev.bellman.internal.kernels;

import dev.bellman.internal.tables.Tables;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The states whose pairs are all another state's, shifted: the cells of a grid, the lengths of a
 * queue. Such a stencil reads a few neighbours at fixed distances, whatever the action.
 */
final class Stencils {
  static final int NONE = -1;
  static final int WIDTH = 4;

  private static final int MIN_STATES = 1000;
  private static final double MIN_REGULAR_SHARE = 0.9;
  private static final int MAX_STENCILS = 1024;
  private static final int MAX_PAIRS = 32;

  /** Each state's stencil, or {@link #NONE}. */
  final short[] ofState;

  /** One state of each stencil. */
  final List<Integer> examples = new ArrayList<>();

  /** For each stencil, the distances to the other states that it reads. */
  private final List<int[]> distances = new ArrayList<>();

  /** The stencils, if nearly every state has one. */
  static Optional<Stencils> find(Tables tables) {
    double needed = MIN_REGULAR_SHARE * tables.states;
    if (tables.states < MIN_STATES
        || tables.measures.longestRow() > WIDTH + 1
        || IntStream.range(0, tables.states).filter(tables::isShiftOfPrevious).count() < needed) {
      return Optional.empty();
    }
    return Optional.of(new Stencils(tables))
        .filter(
            found ->
                IntStream.range(0, tables.states).filter(s -> found.ofState[s] != NONE).count()
                    >= needed);
  }

  private Stencils(Tables tables) {
    ofState = new short[tables.states];
    Arrays.fill(ofState, (short) NONE);
    Map<List<Integer>, Integer> known = new HashMap<>();
    for (int s = 0; s < tables.states; s++) {
      if (tables.isShiftOfPrevious(s)) {
        ofState[s] = ofState[s - 1];
      } else if (!tables.isTerminal(s) && pairs(tables, s) <= MAX_PAIRS) {
        if (known.size() == MAX_STENCILS) {
          return;
        }
        int state = s;
        ofState[s] = known.computeIfAbsent(key(tables, s), key -> add(tables, state)).shortValue();
      }
    }
  }

  /** A stencil's distances, padded with zeros, and ending in {@code last}. */
  int[] distances(int stencil, int last) {
    int[] reads = distances.get(stencil);
    int[] padded = Arrays.copyOf(reads, WIDTH);
    for (int i = 0; i < reads.length; i++) {
      if (reads[i] == last) {
        padded[i] = padded[padded.length - 1];
        padded[padded.length - 1] = last;
      }
    }
    return padded;
  }

  private int add(Tables tables, int s) {
    int[] reads =
        IntStream.range(tables.pairStart[s], tables.pairStart[s + 1])
            .flatMap(
                pair ->
                    IntStream.range(tables.first(pair), tables.end(pair))
                        .map(k -> tables.target(pair, k) - s))
            .filter(distance -> distance != 0)
            .distinct()
            .limit(WIDTH + 1)
            .toArray();
    if (reads.length > WIDTH) {
      return NONE;
    }
    examples.add(s);
    distances.add(reads);
    return examples.size() - 1;
  }

  private static List<Integer> key(Tables tables, int s) {
    List<Integer> key = new ArrayList<>();
    for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
      key.add(tables.pattern[pair]);
      key.add(tables.base[pair] - s);
    }
    return key;
  }

  private static int pairs(Tables tables, int s) {
    return tables.pairStart[s + 1] - tables.pairStart[s];
  }
}
