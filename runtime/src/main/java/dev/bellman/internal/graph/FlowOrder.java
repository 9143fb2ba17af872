package dev.bellman.internal.graph;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;

/**
 * An order of states in which most transitions lead to earlier ones. A sweep in place then carries
 * a change of value along a whole path, and not one state further. Nobody may write to the arrays.
 */
public final class FlowOrder {
  /** An order with less backflow than this is not worth improving. */
  public static final double LITTLE_BACKFLOW = 0.1;

  private static final int MAX_SAMPLES = 1024;

  /** A new order must cut the chance of a step against it to this share, to be worth moving to. */
  private static final double MIN_CUT = 0.7;

  /** The state at each position. */
  public final int[] state;

  /** The position of each state. */
  public final int[] position;

  private FlowOrder(int[] state) {
    this.state = state;
    this.position = new int[state.length];
    for (int i = 0; i < state.length; i++) {
      position[state[i]] = i;
    }
  }

  /**
   * By the fewest steps to one of the goals, in a graph given as for {@link Tarjan}. States that
   * reach none come last.
   */
  public static FlowOrder towards(IntPredicate goal, int[] start, int[] target) {
    int[] queue = new int[start.length - 1];
    Predecessors entering =
        new Predecessors(queue.length, start, queue.length, target, new double[0]);
    boolean[] found = new boolean[queue.length];
    int size = 0;
    for (int s = 0; s < queue.length; s++) {
      found[s] = goal.test(s);
      if (found[s]) {
        queue[size++] = s;
      }
    }
    for (int done = 0, unreached = 0; size < queue.length; done++) {
      for (; done == size; unreached++) {
        if (!found[unreached]) {
          found[unreached] = true;
          queue[size++] = unreached;
        }
      }
      size = addNew(entering, queue[done], found, queue, size);
    }
    return new FlowOrder(queue);
  }

  /** Queues the predecessors of a state that were not yet found; returns the queue's new size. */
  private static int addNew(Predecessors entering, int s, boolean[] found, int[] queue, int size) {
    for (int k = entering.start[s], end = entering.start[s + 1]; k < end; k++) {
      if (!found[entering.source[k]]) {
        found[entering.source[k]] = true;
        queue[size++] = entering.source[k];
      }
    }
    return size;
  }

  /**
   * Takes next whichever state is likeliest to step to those already taken, a greedy rule for a
   * small feedback arc set. On a chain without cycles it gives a topological order.
   */
  static FlowOrder along(Chain chain) {
    Predecessors entering = new Predecessors(chain);
    LikeliestFirst candidates = new LikeliestFirst(chain);
    int[] order = new int[chain.states];
    for (int i = 0; i < order.length; i++) {
      order[i] = candidates.take();
      for (int k = entering.start[order[i]], end = entering.start[order[i] + 1]; k < end; k++) {
        candidates.raise(entering.source[k], (float) entering.chance[k]);
      }
    }
    return new FlowOrder(order);
  }

  /**
   * An order {@link #along} the chain, if that is clearly better than one with the given backflow.
   *
   * @param adjustment what the caller must do to an order before using it
   */
  public static Optional<FlowOrder> improving(
      double backflow, Chain chain, UnaryOperator<FlowOrder> adjustment) {
    double wanted = MIN_CUT * backflow;
    if (leastBackflow(chain) >= wanted) {
      return Optional.empty();
    }
    FlowOrder order = adjustment.apply(along(chain));
    return order.backflow(chain) < wanted ? Optional.of(order) : Optional.empty();
  }

  /** The chance that a step to another state leads to a later one, from a sample of states. */
  public static double backflow(Chain chain, IntUnaryOperator position) {
    return shareOfSteps(
        chain,
        (s, k) ->
            position.applyAsInt(chain.target[k]) > position.applyAsInt(s)
                ? chain.probability[k]
                : 0);
  }

  public double backflow(Chain chain) {
    return backflow(chain, s -> position[s]);
  }

  /** Of a step and its reverse, one goes against any order. */
  private static double leastBackflow(Chain chain) {
    return shareOfSteps(
        chain,
        (s, k) -> {
          double reverse = 0;
          for (int j = chain.start[chain.target[k]]; j < chain.start[chain.target[k] + 1]; j++) {
            reverse += chain.target[j] == s ? chain.probability[j] : 0;
          }
          return Math.min(chain.probability[k], reverse) / 2;
        });
  }

  /** The part of an entry's chance that counts. */
  @FunctionalInterface
  private interface Counted {
    double of(int state, int entry);
  }

  private static double shareOfSteps(Chain chain, Counted counted) {
    double part = 0;
    double moving = Double.MIN_NORMAL;
    long meanLength = 1L + chain.target.length / chain.states;
    long samples = Math.max(1, Math.min(MAX_SAMPLES, chain.states / meanLength));
    for (int i = 0; i < samples; i++) {
      int s = sampled(i, chain.states);
      for (int k = chain.start[s]; k < chain.start[s + 1]; k++) {
        if (chain.target[k] != s) {
          part += counted.of(s, k);
          moving += chain.probability[k];
        }
      }
    }
    return part / moving;
  }

  /** The i-th state of a sample. Steps of the golden ratio never fall in with a grid's rows. */
  public static int sampled(int i, int states) {
    return (int) ((((i * 0x9E3779B9L) & 0xFFFFFFFFL) * states) >>> 32);
  }

  /** The choices of the sampled states and −1 elsewhere, whose chain is quick to make. */
  public static int[] sampleOf(int[] choice) {
    int[] few = new int[choice.length];
    Arrays.fill(few, -1);
    for (int i = 0; i < MAX_SAMPLES; i++) {
      few[sampled(i, few.length)] = choice[sampled(i, few.length)];
    }
    return few;
  }

  /** The same chain over positions. */
  public Chain renumber(Chain chain) {
    int[] start = new int[chain.states + 1];
    int[] target = new int[chain.target.length];
    double[] probability = new double[target.length];
    for (int i = 0, at = 0; i < chain.states; start[++i] = at) {
      for (int k = chain.start[state[i]], end = chain.start[state[i] + 1]; k < end; k++) {
        target[at] = position[chain.target[k]];
        probability[at++] = chain.probability[k];
      }
    }
    return new Chain(start, target, probability);
  }

  /** This order sorted by group, and unchanged within each. Every state must be in a group. */
  public FlowOrder within(Groups groups) {
    int[] next = groups.start.clone();
    int[] sorted = new int[state.length];
    for (int s : state) {
      sorted[next[groups.groupOf[s]]++] = s;
    }
    return new FlowOrder(sorted);
  }
}
