package dev.bellman.internal.tables;

/** How arrays grow while tables are built. */
public final class Capacity {
  /** The most pairs, or stored transitions, that one step's tables can hold. */
  public static final int MAX_LENGTH = 2_000_000_000;

  private Capacity() {}

  /** Thrown when an array would pass {@link #MAX_LENGTH}. */
  public static final class Exceeded extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  /** As {@link #grown(long)}, for contents that are likely to grow by the given factor. */
  static int grown(long needed, double outlook) {
    double likely =
        Math.min(
            needed * Math.min(outlook, 16),
            Math.min(MAX_LENGTH, Runtime.getRuntime().maxMemory() / 128));
    return Math.max(grown(needed), (int) likely);
  }

  /** A length of at least {@code needed}, with room to grow. */
  static int grown(long needed) {
    if (needed > MAX_LENGTH) {
      throw new Exceeded();
    }
    return (int) Math.min(MAX_LENGTH, needed + needed / 2 + 16);
  }
}
