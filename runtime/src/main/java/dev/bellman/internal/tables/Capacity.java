package dev.bellman.internal.tables;

/** How arrays grow while tables are built. */
public final class Capacity {
  /** The most pairs, or stored transitions, that one step's tables can hold. */
  public static final int MAX_LENGTH = 2_000_000_000;

  private static final int MAX_OUTLOOK = 16;

  /** Bytes of heap for each element of an array that is sized by a guess. */
  private static final int HEAP_PER_GUESS = 128;

  private Capacity() {}

  /** Thrown when an array would pass {@link #MAX_LENGTH}. */
  public static final class Exceeded extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  /**
   * As {@link #grown(long)}, for contents that are likely to grow by the given factor, or 0 if
   * there is no telling.
   */
  static int grown(long needed, double outlook) {
    double cheap = Math.min(MAX_LENGTH, (double) Runtime.getRuntime().maxMemory() / HEAP_PER_GUESS);
    double factor = outlook == 0 ? 2 : Math.min(outlook, MAX_OUTLOOK);
    return Math.max(grown(needed), (int) Math.min(needed * factor, cheap));
  }

  /** A length of at least {@code needed}, with room to grow. */
  static int grown(long needed) {
    if (needed > MAX_LENGTH) {
      throw new Exceeded();
    }
    return (int) Math.min(MAX_LENGTH, needed + needed / 2 + 16);
  }
}
