package dev.bellman.internal.total;

import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.work.Team;
import java.util.HashMap;
import java.util.Map;

/** Solves a {@link RoughProblem} on a quotient, one strongly connected component after another. */
final class TopologicalSolver {
  final Quotient model;
  final Team team;

  /** Those of the large components, by their first node, are kept for the next problem. */
  private final Map<Integer, PolicyEquations> kept = new HashMap<>();

  TopologicalSolver(Quotient model, Team team) {
    this.model = model;
    this.team = team;
  }

  /**
   * Returns false if the values pass the ceiling or the range of a double.
   *
   * @throws NonLosingCycles if it meets policies that go on for ever without losing
   */
  boolean solve(RoughProblem problem) {
    NonLosingCycles cycles = new NonLosingCycles(model.partition.internal());
    Sweeps singles = new Sweeps(new Region(model, 1, model.nodes), problem);
    boolean fresh =
        problem.reward() == model.reward
            && problem.improves()
            && Rounding.maxAbs(problem.values()) == 0;
    boolean inRange = true;
    for (int c = 0; c + 1 < model.componentStart.length && inRange; c++) {
      int from = model.componentStart[c];
      int size = model.componentStart[c + 1] - from;
      if (size == 1) {
        singles.update(from, problem.improves());
        continue;
      }
      Region region = new Region(model, from, from + size);
      PolicyEquations equations = kept.getOrDefault(from, new PolicyEquations(region, team));
      if (size > model.nodes / Tuning.MAX_KEPT_SYSTEMS) {
        kept.put(from, equations);
      }
      PolicyIteration iteration =
          new PolicyIteration(
              region, problem, equations, new ProperChoice(region, problem.choice(), cycles));
      if (fresh && !model.mostlyFree && !problem.relative()) {
        new Sweeps(region, problem).wave();
      }
      // Where values come from prizes, the first policy must bring them before moves are compared.
      inRange = iteration.run(fresh && model.mostlyFree ? 1 : 0, Tuning.MAX_ITERATIONS);
    }
    cycles.throwIfAny();
    return inRange;
  }
}
