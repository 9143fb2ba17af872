package dev.bellman.internal.graph;

import dev.bellman.internal.tables.Tables;
import java.util.SplittableRandom;

/**
 * Seeded walks through a model. They show in a few thousand steps what a search would need several
 * passes for. They only guide the solver: no proof rests on them.
 */
public final class RandomWalks {
  private static final int WALKS = 16;
  private static final int STEPS = 256;

  private final Tables tables;
  private final SplittableRandom random = new SplittableRandom(0);
  private int state;

  public RandomWalks(Tables tables) {
    this.tables = tables;
  }

  /** Goes on from the last visit, in a model without terminal states, and lists the visits. */
  public int[] visits(int[] choice, int count) {
    int[] visits = new int[count];
    for (int i = 0; i < visits.length; i++) {
      state = next(choice[state]);
      visits[i] = state;
    }
    return visits;
  }

  /** Whether a policy mostly ends within a few hundred steps. */
  public boolean endsSoon(int[] choice) {
    int ended = 0;
    for (int walk = 0; walk < WALKS; walk++) {
      int s = random.nextInt(tables.states);
      for (int step = 0; step < STEPS && !isEnd(s); step++) {
        s = next(choice[s]);
      }
      ended += isEnd(s) ? 1 : 0;
    }
    return 2 * ended > WALKS;
  }

  /** Whether some state is terminal, or is never left. */
  public boolean canEnd() {
    for (int s = 0; s < tables.states; s++) {
      if (isEnd(s)) {
        return true;
      }
    }
    return false;
  }

  private boolean isEnd(int s) {
    int pair = tables.pairStart[s];
    while (pair < tables.pairStart[s + 1]
        && tables.base[pair] == s
        && tables.end(pair) == tables.first(pair) + 1) {
      pair++;
    }
    return pair == tables.pairStart[s + 1];
  }

  private int next(int pair) {
    double left = random.nextDouble();
    int k = tables.first(pair);
    for (int last = tables.end(pair) - 1; k < last && left > tables.probability(k); k++) {
      left -= tables.probability(k);
    }
    return tables.target(pair, k);
  }
}
