package dev.bellman.internal.linear;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/**
 * An order of elimination by George's nested dissection. A level of a breadth-first search cuts the
 * graph in two; both sides are ordered likewise, and the level comes last. On a plane grid of n
 * states the factors then have O(n log n) entries, and take O(n^1.5) multiplications.
 */
final class Dissection {
  /**
   * States that are eliminated together, once their children are.
   *
   * @param states first the pivots, then the later states that they are coupled to
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Front(int[] states, int pivots, int children) {}

  /** Children come before their parent. */
  final List<Front> fronts = new ArrayList<>();

  /** The multiplications that factoring takes. */
  long work;

  private final long maxWork;
  private long room;

  // The graph, with each edge in both directions.
  private final int[] start;
  private final int[] neighbour;

  /** The states; those of each part that is still to be cut lie side by side. */
  private final int[] order;

  /** The part or search that last claimed each state. */
  private final int[] mark;

  private final int[] queue;
  private final int[] levelStart;
  private final boolean[] eliminated;
  private final int[] listedBy;
  private final Deque<Front> orphans = new ArrayDeque<>();
  private int marks;
  private int levels;

  private Dissection(Block block, Block transposed, long maxWork, long room) {
    this.maxWork = maxWork;
    this.room = room;
    start = new int[block.size + 1];
    neighbour = new int[2 * block.entries()];
    order = new int[block.size];
    mark = new int[block.size];
    queue = new int[block.size];
    levelStart = new int[block.size + 2];
    eliminated = new boolean[block.size];
    listedBy = new int[block.size];
    for (int i = 0; i < block.size; i++) {
      start[i + 1] = addNeighbours(transposed, i, addNeighbours(block, i, start[i]));
    }
    Arrays.fill(listedBy, 0);
  }

  /** The order, unless its factors would take more multiplications or stored numbers. */
  static Optional<Dissection> within(Block block, Block transposed, long work, long storage) {
    Dissection dissection = new Dissection(block, transposed, work, storage);
    return dissection.cutAll() ? Optional.of(dissection) : Optional.empty();
  }

  private int addNeighbours(Block rows, int i, int size) {
    for (int k = rows.start[i]; k < rows.start[i + 1]; k++) {
      neighbour[size] = rows.column[k];
      size += listedBy[rows.column[k]] == i + 1 ? 0 : 1;
      listedBy[rows.column[k]] = i + 1;
    }
    return size;
  }

  /** A hub, such as the state after a reset, would make all levels wide. So hubs come last. */
  private boolean cutAll() {
    long hubDegree = (long) Tuning.HUB_DEGREE * (1 + start[order.length] / order.length);
    int others = 0;
    for (int i = 0, hubs = order.length; i < order.length; i++) {
      order[start[i + 1] - start[i] > hubDegree ? --hubs : others++] = i;
    }
    return cutPieces(0, others) && addFront(others, order.length, 0);
  }

  /** Orders each connected piece of a range of {@link #order}. False if that is too dear. */
  private boolean cutPieces(int from, int to) {
    if (to - from <= Tuning.LEAF_STATES) {
      return from == to || addFront(from, to, orphans.size());
    }
    int part = ++marks;
    int[] roots = Arrays.copyOfRange(order, from, to);
    for (int s : roots) {
      mark[s] = part;
    }
    int end = from;
    for (int root : roots) {
      if (mark[root] == part) {
        int size = search(root);
        if (!cutPiece(end, size)) {
          return false;
        }
        end += size;
      }
    }
    return true;
  }

  /** Orders the piece that the last search found, from a place in {@link #order} on. */
  private boolean cutPiece(int from, int size) {
    if (size <= Tuning.LEAF_STATES) {
      System.arraycopy(queue, 0, order, from, size);
      return addFront(from, from + size, orphans.size());
    }
    // From a state on the rim, the levels are many and narrow.
    search(queue[size - 1]);
    int level = narrowestMiddleLevel(size);
    int before = levelStart[level];
    int width = levelStart[level + 1] - before;
    int after = size - before - width;
    System.arraycopy(queue, 0, order, from, before);
    System.arraycopy(queue, before + width, order, from + before, after);
    System.arraycopy(queue, before, order, from + before + after, width);
    int elder = orphans.size();
    return work + Math.pow(width, 3) / 3 <= maxWork
        && cutPieces(from, from + before)
        && cutPieces(from + before, from + before + after)
        && addFront(from + before + after, from + size, elder);
  }

  /** The level that is smallest for the states that it parts. Neither side keeps over 4/5. */
  private int narrowestMiddleLevel(int size) {
    int best = 0;
    double least = Double.POSITIVE_INFINITY;
    for (int level = 0; level < levels; level++) {
      double before = levelStart[level];
      double after = size - levelStart[level + 1];
      double cost = (size - before - after) / ((before + 1) * (after + 1));
      if (5 * Math.max(before, after) <= 4.0 * size && cost < least) {
        least = cost;
        best = level;
      }
    }
    return best;
  }

  /**
   * Lists by level the states with the root's mark that it is connected to, and marks them anew.
   */
  private int search(int root) {
    int unseen = mark[root];
    int seen = ++marks;
    int size = 0;
    queue[size++] = root;
    mark[root] = seen;
    for (levels = 0; levelStart[levels] < size; levels++) {
      levelStart[levels + 1] = size;
      for (int i = levelStart[levels], end = size; i < end; i++) {
        for (int k = start[queue[i]], last = start[queue[i] + 1]; k != last; k++) {
          if (mark[neighbour[k]] == unseen) {
            mark[neighbour[k]] = seen;
            queue[size++] = neighbour[k];
          }
        }
      }
    }
    return size;
  }

  /** Makes pivots of a range of {@link #order}, and children of all orphans but the elder ones. */
  private boolean addFront(int from, int to, int elder) {
    int pivots = to - from;
    System.arraycopy(order, from, queue, 0, pivots);
    for (int i = from; i < to; i++) {
      eliminated[order[i]] = true;
    }
    int size = pivots;
    for (int i = from; i < to; i++) {
      size = list(neighbour, start[order[i]], start[order[i] + 1], size);
    }
    int children = orphans.size() - elder;
    for (int i = 0; i < children; i++) {
      Front child = orphans.pop();
      size = list(child.states, child.pivots, child.states.length, size);
    }
    Front front = new Front(Arrays.copyOf(queue, size), pivots, children);
    fronts.add(front);
    orphans.push(front);
    double later = size - pivots;
    work += (long) ((Math.pow(size, 3) - later * later * later) / 3 + later * later);
    room -= (long) size * size - (long) (later * later);
    return work <= maxWork && room >= 0;
  }

  /** Adds to the queue those of some states that remain, and are not yet in this front. */
  private int list(int[] states, int from, int to, int size) {
    for (int k = from; k < to; k++) {
      if (!eliminated[states[k]] && listedBy[states[k]] != fronts.size() + 1) {
        listedBy[states[k]] = fronts.size() + 1;
        queue[size++] = states[k];
      }
    }
    return size;
  }
}
