package dev.bellman.formats;

import static dev.bellman.formats.ChanceTable.ANY;

/** The R entries of a file as they were written. Of those that fit a step, the last one counts. */
final class RewardEntries {
  private static final int OBSERVATION = 8;

  /** Each has its observation for a step, its reward for a chance, and its place for a line. */
  private final Entries entries = new Entries(0);

  /** A bit for each combination of positions that some entry names rather than stars. */
  private int shapes;

  int size() {
    return entries.size;
  }

  void set(int action, int state, int next, int observation, double reward) {
    entries.add(state, action, observation, next, reward, entries.size);
    shapes |=
        1
            << (named(action, 1)
                | named(state, 2)
                | named(next, 4)
                | named(observation, OBSERVATION));
  }

  boolean dependOnObservation() {
    return shapes >> OBSERVATION != 0;
  }

  boolean dependOnOutcome() {
    // The first four shapes name at most the action and the state.
    return shapes >> 4 != 0;
  }

  double get(int action, int state, int next, int observation) {
    int last = -1;
    for (int left = shapes; left != 0; left &= left - 1) {
      int shape = Integer.numberOfTrailingZeros(left);
      Entries.Range fitting =
          entries.find(
              part(state, shape & 2),
              part(action, shape & 1),
              part(observation, shape & OBSERVATION),
              part(next, shape & 4));
      if (!fitting.isEmpty() && (last < 0 || entries.line[fitting.last()] > entries.line[last])) {
        last = fitting.last();
      }
    }
    return last < 0 ? 0 : entries.chance[last];
  }

  private static int named(int index, int bit) {
    return index == ANY ? 0 : bit;
  }

  private static int part(int index, int bit) {
    return bit == 0 ? ANY : index;
  }
}
