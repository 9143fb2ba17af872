package dev.bellman.internal.constrained;

import dev.bellman.internal.constrained.MasterProgram.Mix;
import dev.bellman.internal.constrained.Mixture.Part;
import dev.bellman.internal.numeric.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The policies that a search has found, and the {@link MasterProgram} that mixes them. */
final class Columns {
  /** A large model keeps no more policies than this, since each takes memory. */
  static final int COLUMNS_PER_OBJECTIVE = 6;

  private final LinearObjectives objectives;
  private final Targets targets;
  private final List<Part> columns = new ArrayList<>();

  /** Null once the targets have changed. */
  private @Nullable MasterProgram master;

  /** The totals of the master's last mixture. */
  private Totals play;

  Columns(LinearObjectives objectives, Targets targets) {
    this.objectives = objectives;
    this.targets = targets;
    play = Totals.zero(objectives.count());
  }

  Totals play() {
    return play;
  }

  /** Oldest first, as are the chances of a mixture. */
  List<Part> all() {
    return columns;
  }

  void noteMovedTargets() {
    master = null;
  }

  /** The best mixture if each policy were better by a share of its own size. */
  Mix cautiousMix(double share) {
    return program(share).solve();
  }

  boolean isNew(int[] choice, boolean isCycle) {
    return columns.stream()
        .noneMatch(old -> old.isCycle() == isCycle && Arrays.equals(old.choice(), choice));
  }

  void add(Part column) {
    columns.add(column);
    if (master != null) {
      master.add(column.totals().value(), column.isCycle());
    }
  }

  /** The best mixture of the columns within the targets. */
  Mix mix() {
    master = master == null ? program(0) : master;
    Mix mix = master.solve();
    if (columns.stream().anyMatch(column -> column.isCycle())) {
      mix = new Mix(mix.chances(), mix.totals(), weightsAgainstCycles(mix));
    }
    play = totals(mix);
    return objectives.isSmall() || !forgetOldest(mix) ? mix : mix();
  }

  /** A bound needs weights at which every cycle strictly loses, if there are any. */
  private double[] weightsAgainstCycles(Mix mix) {
    try {
      Mix cautious = cautiousMix(targets.relativeMargin() / 4);
      return (cautious.fallsShort() == mix.fallsShort() ? cautious : mix).weights();
    } catch (Unbounded endless) {
      if (!mix.fallsShort()) {
        throw endless;
      }
      // Limits that can't be met come first, whatever the cycles gain.
      return mix.weights();
    }
  }

  Totals totals(Mix mix) {
    Totals sum = Totals.zero(objectives.count());
    for (int i = 0; i < columns.size(); i++) {
      sum.add(mix.chances()[i], columns.get(i).totals());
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
    MasterProgram program = new MasterProgram(targets.floors());
    for (Part column : columns) {
      double[] raised = column.totals().value().clone();
      Vectors.addScaled(raised, share, column.totals().size());
      program.add(raised, column.isCycle());
    }
    return program;
  }

  /** The master's mixture, or one policy alone if that is as good up to rounding. */
  Mixture mixture(Mix mix, Pricing pricing) {
    double spare = targets.goal(play) / 8;
    List<Part> parts = Mixture.drawn(columns, mix);
    for (Part column : columns) {
      double[] totals = column.totals().value();
      if (parts.size() > 1
          && !column.isCycle()
          && totals[0] >= mix.totals()[0] - spare
          && pricing.upper - totals[0] <= targets.acceptedOfMixture(column.totals())
          && targets.allow(totals)) {
        parts = List.of(column);
        play = column.totals();
        spare = Math.min(spare, targets.goal(play) / 8);
      }
    }
    double[] slack = targets.floors();
    Arrays.setAll(slack, k -> Math.max(0, play.value()[k] - slack[k]));
    slack[0] = spare;
    return new Mixture(
        parts, pricing.upper, pricing.upperWeights, pricing.upperChoice, play, slack);
  }
}
