package dev.bellman.internal.total;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Solves a {@link RoughProblem} one strongly connected component after another. The components of
 * one level share the threads, and none reads what another of them writes.
 */
final class TopologicalSolver {

  final Quotient model;
  final Workers workers;

  /** The last linear system of each component, by its first node. */
  private final Map<Integer, PolicyEquations> systems = new ConcurrentHashMap<>();

  TopologicalSolver(Quotient model, Workers workers) {
    this.model = model;
    this.workers = workers;
  }

  /**
   * Returns false if the values pass the ceiling or the range of a double.
   *
   * @throws NonLosingCycles if it meets policies that go on for ever without losing
   */
  boolean solve(RoughProblem problem) {
    NonLosingCycles cycles = new NonLosingCycles(model.partition.internal());
    boolean inRange = true;
    Sweeps singles = new Sweeps(model, problem, workers);
    int[] start = model.componentStart;
    for (int level = 0; level + 1 < model.levelStart.length && inRange; level++) {
      int first = model.levelStart[level];
      int end = model.levelStart[level + 1];
      if (start[end] - start[first] == end - first) {
        singles.sweep(start[first], start[end] - 1, problem.improves());
      } else {
        inRange = solveLevel(problem, first, end, cycles);
      }
    }
    cycles.throwIfAny();
    return inRange;
  }

  /** The equations of a component. Those of a large one are kept from one problem to the next. */
  PolicyEquations equations(int from, int to, boolean alone) {
    Function<Integer, PolicyEquations> create =
        key -> new PolicyEquations(model, from, to, workers.chainSolver(alone));
    return to - from > model.nodes / Tuning.MAX_KEPT_SYSTEMS
        ? systems.computeIfAbsent(from, create)
        : create.apply(from);
  }

  /**
   * A component with most of a level's nodes goes first and alone, and may use the threads itself.
   */
  private boolean solveLevel(RoughProblem problem, int first, int end, NonLosingCycles cycles) {
    int[] start = model.componentStart;
    IntPredicate large = c -> start[c + 1] - start[c] > (start[end] - start[first]) / 2;
    AtomicBoolean inRange = new AtomicBoolean(true);
    IntConsumer solve =
        c -> {
          if (start[c + 1] - start[c] == 1) {
            new Sweeps(model, problem, workers).sweep(start[c], start[c], problem.improves());
          } else if (!new ComponentIteration(
                  this, problem, start[c], start[c + 1], large.test(c), cycles)
              .run()) {
            inRange.set(false);
          }
        };
    IntStream.range(first, end).filter(large).forEach(solve);
    long work =
        (long) Tuning.TYPICAL_SWEEPS * (entriesBefore(start[end]) - entriesBefore(start[first]));
    workers.run(
        end - first,
        work,
        i -> {
          if (!large.test(first + i)) {
            solve.accept(first + i);
          }
        });
    return inRange.get();
  }

  private int entriesBefore(int node) {
    return model.rowStart[model.optionStart[node]];
  }
}
