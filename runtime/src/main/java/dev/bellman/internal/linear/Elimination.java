package dev.bellman.internal.linear;

import dev.bellman.internal.work.Budget;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Decides how much of a block is eliminated exactly. */
final class Elimination {

  private Elimination() {}

  /** Eliminates while that is cheap, and leaves what remains to iteration. */
  static BlockSolver whileCheap(Block block, boolean transposed, Runnable checkpoint) {
    Deque<UnaryOperator<BlockSolver>> rounds = new ArrayDeque<>();
    Block rest = block;
    while (!Gth.isCheap(rest)) {
      checkpoint.run();
      StateReduction round = new StateReduction(rest);
      if (round.eliminated() <= rest.size / 8) {
        return wrap(rounds, new IterativeSolver(rest, transposed, checkpoint));
      }
      rounds.push(round.extension(transposed));
      rest = round.reduced();
    }
    return wrap(rounds, new Gth(rest, transposed, checkpoint));
  }

  /** Eliminates everything, unless that takes more multiplications, or too much of the heap. */
  static Optional<BlockSolver> within(
      long work, Block block, boolean transposed, Runnable checkpoint) {
    Block columns = block.transposedIf(true);
    return Dissection.within(block, columns, work, Budget.workingBytes() / 2 / Double.BYTES)
        .map(order -> new FrontalGth(block, columns, order, transposed, checkpoint));
  }

  private static BlockSolver wrap(
      Deque<UnaryOperator<BlockSolver>> lastFirst, BlockSolver innermost) {
    BlockSolver solver = innermost;
    for (UnaryOperator<BlockSolver> round : lastFirst) {
      solver = round.apply(solver);
    }
    return solver;
  }
}
