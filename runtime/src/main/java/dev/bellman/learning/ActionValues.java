package dev.bellman.learning;

import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;

/** The estimates of one state's actions, signed so that higher is better. */
final class ActionValues<A> {
  final List<A> actions;
  final double[] q;
  final long[] updates;

  /** How many states were met before this one. */
  final int index;

  /** The first of the best actions, and how many there are. */
  private int best;

  private int ties;

  ActionValues(List<A> actions, int slots, double initial, int index) {
    this.actions = actions;
    this.index = index;
    q = new double[slots];
    updates = new long[slots];
    Arrays.fill(q, initial);
    ties = slots;
  }

  /** The end of an episode, which has no action and one known value. */
  static <A> ActionValues<A> end(double value) {
    return new ActionValues<>(List.of(), 1, value, -1);
  }

  void set(int action, double value) {
    q[action] = value;
    best = 0;
    ties = 1;
    double most = q[0];
    for (int a = 1; a < q.length; a++) {
      if (q[a] > most) {
        most = q[a];
        best = a;
        ties = 1;
      } else if (q[a] == most) {
        ties++;
      }
    }
  }

  /** The first of the best actions. */
  int greedy() {
    return best;
  }

  double max() {
    return q[best];
  }

  /** The mean under {@link #epsilonGreedy}. */
  double mean(double epsilon) {
    double sum = 0;
    for (double value : q) {
      sum += value;
    }
    return (1 - epsilon) * max() + epsilon * sum / q.length;
  }

  /** Any action with chance epsilon, and otherwise any of the best. */
  int epsilonGreedy(double epsilon, RandomGenerator random) {
    if (random.nextDouble() < epsilon) {
      return random.nextInt(q.length);
    }
    int choice = best;
    for (int skipped = ties > 1 ? random.nextInt(ties) : 0; skipped > 0; ) {
      skipped -= q[++choice] == q[best] ? 1 : 0;
    }
    return choice;
  }
}
