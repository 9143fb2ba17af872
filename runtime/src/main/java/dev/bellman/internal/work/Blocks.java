package dev.bellman.internal.work;

/** Cuts a range into the tasks that threads share. The cut depends on the model alone. */
public final class Blocks {
  /** Below this many multiplications, a second thread costs more than it saves. */
  private static final long MIN_SHARED_WORK = 60_000;

  private static final long WORK_PER_BLOCK = 30_000;
  private static final int MAX_BLOCKS = 128;

  private final int size;
  public final int count;

  public Blocks(int size, long work) {
    this(size, work, WORK_PER_BLOCK);
  }

  /** Blocks of about the given work each, but at least two if a second thread would pay. */
  public Blocks(int size, long work, long workPerBlock) {
    this.size = size;
    long wanted = Math.max(2, Math.min(MAX_BLOCKS, work / workPerBlock) & ~1);
    this.count = (int) Math.max(1, Math.min(size, work < MIN_SHARED_WORK ? 1 : wanted));
  }

  /** The first index of a block; for one past the last block, the size. */
  public int start(int block) {
    return (int) ((long) size * block / count);
  }
}
