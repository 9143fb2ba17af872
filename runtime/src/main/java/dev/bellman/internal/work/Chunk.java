package dev.bellman.internal.work;

/**
 * Work on a short range of a block. The JIT can replace code between two calls, so a loop that is
 * called for many short ranges runs compiled sooner than one long loop would.
 */
@FunctionalInterface
public interface Chunk {
  int MAX_LENGTH = 512;

  void run(int block, int from, int to);

  /** Runs over a range of any length, in order. */
  default void runAll(int block, int from, int to) {
    for (int start = from; start < to; ) {
      int end = start + Math.min(to - start, MAX_LENGTH);
      run(block, start, end);
      start = end;
    }
  }
}
