package dev.bellman.internal.work;

/**
 * The first moments of solving in a JVM, in which a {@link Team} uses one thread. Until the JIT has
 * compiled the kernels, they count their branches in shared memory, so a second thread only slows
 * the first, and takes a core from the JIT. Results never depend on the number of threads.
 */
final class WarmUp {
  private static final long END = System.nanoTime() + 200_000_000;

  private WarmUp() {}

  static boolean isOn() {
    return System.nanoTime() - END < 0;
  }
}
