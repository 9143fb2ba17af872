package dev.bellman.internal.constrained;

import dev.bellman.internal.constrained.MasterProgram.Mix;
import dev.bellman.internal.numeric.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The policies that a search has found, and the {@link MasterProgram} that mixes them. */
final class Columns {
  /** A large model keeps no more policies than this, since each takes memory. */
  static final int COLUMNS_PER_OBJECTIVE = 6;

  /**
   * A deterministic policy, or a cycle.
   *
   * @param weights those for which it is best
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Column(Mixture.Part part, double[] weights, Totals totals) {}

  private final FlowProblem problem;
  private final LinearObjectives objectives;
  private final Targets targets;
  private final List<Column> columns = new ArrayList<>();

  /** Null once the targets have changed. */
  private @Nullable MasterProgram master;

  /** The totals of the master's last mixture. */
  private Totals play;

  Columns(FlowProblem problem, Targets targets) {
    this.problem = problem;
    this.objectives = problem.objectives();
    this.targets = targets;
    play = Totals.zero(objectives.count());
  }

  Totals play() {
    return play;
  }

  /** Oldest first, as are the chances of a mixture. */
  List<Column> all() {
    return columns;
  }

  Column newest() {
    return columns.get(columns.size() - 1);
  }

  void noteMovedTargets() {
    master = null;
  }

  /** The best mixture if each policy were better by a share of its own size. */
  Mix cautiousMix(double share) {
    return program(share).solve();
  }

  boolean isNew(FlowProblem.Optimum best) {
    boolean isCycle = best.cycle() != null;
    return columns.stream()
        .noneMatch(
            old ->
                old.part.isCycle() == isCycle && Arrays.equals(old.part.choice(), best.choice()));
  }

  Column column(FlowProblem.Optimum best, double[] weights) {
    double[] cycle = best.cycle();
    double[] visits = cycle == null ? problem.visits(best.choice()) : cycle;
    Mixture.Part part = new Mixture.Part(1, best.choice(), visits, cycle != null);
    return new Column(part, weights, objectives.totals(part.flows()));
  }

  void add(Column column) {
    columns.add(column);
    if (master != null) {
      master.add(column.totals.value(), column.part.isCycle());
    }
  }

  /** The best mixture of the columns within the targets. */
  Mix mix() {
    master = master == null ? program(0) : master;
    Mix mix = master.solve();
    if (columns.stream().anyMatch(column -> column.part.isCycle())) {
      // A bound needs weights at which every cycle strictly loses.
      Mix cautious = program(targets.relativeMargin() / 4).solve();
      boolean alike = cautious.fallsShort() == mix.fallsShort();
      mix = new Mix(mix.chances(), mix.totals(), (alike ? cautious : mix).weights());
    }
    play = totals(mix);
    return objectives.isSmall() || !forgetOldest(mix) ? mix : mix();
  }

  Totals totals(Mix mix) {
    Totals sum = Totals.zero(objectives.count());
    for (int i = 0; i < columns.size(); i++) {
      sum.add(mix.chances()[i], columns.get(i).totals);
    }
    return sum;
  }

  /** Drops a third of the columns once there are too many, and says so. Those in use stay. */
  private boolean forgetOldest(Mix mix) {
    boolean full = columns.size() > COLUMNS_PER_OBJECTIVE * objectives.count();
    for (int i = columns.size() / 3; full && i > 0; i--) {
      if (mix.chances()[i] == 0) {
        columns.remove(i);
        master = null;
      }
    }
    return master == null;
  }

  /** The master program, with every total raised by a share of its size. */
  private MasterProgram program(double share) {
    MasterProgram program = null;
    for (Column column : columns) {
      double[] raised = column.totals.value().clone();
      Vectors.addScaled(raised, share, column.totals.size());
      if (program == null) {
        program = new MasterProgram(raised, targets.floors());
      } else {
        program.add(raised, column.part.isCycle());
      }
    }
    return Objects.requireNonNull(program);
  }

  /** The master's mixture, or one policy alone if that is as good up to rounding. */
  Mixture mixture(Mix mix, Pricing pricing) {
    double spare = targets.goal(play) / 8;
    List<Mixture.Part> parts = new ArrayList<>();
    for (int i = 0; i < mix.chances().length; i++) {
      Mixture.Part part = columns.get(i).part;
      if (mix.chances()[i] > 0) {
        parts.add(new Mixture.Part(mix.chances()[i], part.choice(), part.visits(), part.isCycle()));
      }
    }
    for (Column column : columns) {
      double[] totals = column.totals.value();
      if (parts.size() > 1
          && !column.part.isCycle()
          && totals[0] >= mix.totals()[0] - spare
          && pricing.upper - totals[0] <= targets.acceptedOfMixture(column.totals)
          && targets.allow(totals)) {
        parts = List.of(column.part);
        play = column.totals;
        spare = Math.min(spare, targets.goal(play) / 8);
      }
    }
    double[] slack = targets.floors();
    Arrays.setAll(slack, k -> Math.max(0, play.value()[k] - slack[k]));
    slack[0] = spare;
    Mixture found =
        new Mixture(parts, pricing.upper, pricing.upperWeights, pricing.upperChoice, play, slack);
    return Thinning.of(problem, found.withoutRareParts(objectives));
  }
}
