package dev.bellman.impl.build;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Carries numbers, in order and in blocks, from the thread that asks the rules to a reader. Once
 * they outgrow one block, the reader runs on a thread of its own, if there is a second core.
 */
final class AnswerPipe implements AutoCloseable, Runnable {
  /** So long that handing one over is too rare for the JIT to compile into the callers. */
  private static final int BLOCK_LENGTH = 60_000;

  private static final int BLOCKS = 4;

  private final TableAssembler reader;
  private final double[][] blocks = new double[BLOCKS][0];
  private final int[] lengths = new int[BLOCKS];
  private @Nullable Thread worker;

  /** The block that is being written. */
  private double[] block = {};

  private int length;

  // Guarded by this.
  private long sent;
  private long read;
  private boolean closed;
  private @Nullable Throwable failure;

  /** No record is split between blocks. */
  AnswerPipe(TableAssembler reader) {
    this.reader = reader;
  }

  /** Makes room for a record of so many numbers, and returns its place in {@link #block}. */
  int reserve(int count) {
    if (count > block.length - length) {
      makeRoom(count);
    }
    length += count;
    return length - count;
  }

  double[] block() {
    return block;
  }

  /** Drops what has not been handed over yet. */
  void discard() {
    length = 0;
  }

  /** Returns when the reader has had everything, or throws what it threw. */
  void drain() {
    send(0);
  }

  @Override
  public void close() {
    synchronized (this) {
      closed = true;
      notifyAll();
    }
    boolean interrupted = Thread.interrupted();
    while (worker != null && worker.isAlive()) {
      try {
        worker.join();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void makeRoom(int count) {
    if (length + count > BLOCK_LENGTH && length > 0) {
      if (worker == null && Runtime.getRuntime().availableProcessors() > 1) {
        worker = new Thread(this, "bellman-build");
        worker.setDaemon(true);
        worker.start();
      }
      send(BLOCKS - 1);
    }
    if (count > block.length - length) {
      int usual = worker != null ? BLOCK_LENGTH : Math.min(BLOCK_LENGTH, 4 * block.length + 256);
      block = Arrays.copyOf(block, Math.max(length + count, usual));
    }
  }

  /** Hands over the block, and waits until at most so many are unread. */
  private synchronized void send(int maxUnread) {
    if (worker == null) {
      reader.read(block, length);
    } else {
      blocks[(int) (sent % BLOCKS)] = block;
      lengths[(int) (sent++ % BLOCKS)] = length;
      notifyAll();
      awaitReader(maxUnread);
      block = blocks[(int) (sent % BLOCKS)];
    }
    length = 0;
  }

  private synchronized void awaitReader(int maxUnread) {
    try {
      while (sent - read > maxUnread && failure == null) {
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw BuildProgress.interrupted();
    }
    if (failure instanceof RuntimeException exception) {
      throw exception;
    }
    if (failure instanceof Error error) {
      throw error;
    }
    if (failure != null) {
      throw new IllegalStateException("the thread that stores the model's rows stopped", failure);
    }
  }

  /** The work of the reading thread. */
  @Override
  public void run() {
    try {
      for (int next = nextBlock(0); next >= 0; next = nextBlock(1)) {
        reader.read(blocks[next], lengths[next]);
      }
    } catch (Throwable thrown) {
      synchronized (this) {
        failure = thrown;
        notifyAll();
      }
    }
  }

  /** Counts the blocks just read, and waits for another; −1 once the pipe is closed. */
  private synchronized int nextBlock(int justRead) throws InterruptedException {
    read += justRead;
    notifyAll();
    while (read == sent && !closed) {
      wait();
    }
    return closed ? -1 : (int) (read % BLOCKS);
  }
}
