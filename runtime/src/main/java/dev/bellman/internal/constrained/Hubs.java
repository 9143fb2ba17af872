package dev.bellman.internal.constrained;

import dev.bellman.internal.bounds.CertifiedValues;
import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.kernels.StepTables;
import dev.bellman.internal.longrun.RecurrentClasses;
import dev.bellman.internal.longrun.SemiMarkovModel;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Budget;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The states at which a policy's long run is cut into trips, at least one in each recurrent class.
 * A class whose parts are joined only by rare moves has one in each part, since a trip through all
 * of them would be too long for any method but elimination (Courtois's decomposition).
 */
public final class Hubs {
  // Tuned guesses, on which no proof rests.

  /** A move is rare below this share of the chance to leave its state. */
  private static final double RARE = 0x1p-20;

  /** Each hub takes a linear solve, so with more than these a class keeps only one. */
  static final int MAX_HUBS = 32;

  final Chain chain;
  final RecurrentClasses classes;

  /** Ascending. */
  final int[] states;

  /** By class, one of its hubs. */
  final int[] home;

  private @Nullable CertifiedValues weights;

  public Hubs(Tables tables, Chain chain) {
    this.chain = chain;
    classes = new RecurrentClasses(chain);
    boolean small = tables.measures.transitions() <= SemiMarkovModel.MAX_SMALL_TRANSITIONS;
    int[] ofParts = references(small ? classes : parts());
    states = ofParts.length <= MAX_HUBS ? ofParts : references(classes);
    home = new int[classes.groups.count];
    IntStream.of(states).forEach(s -> home[classOf(s)] = s);
  }

  /** Whether some class has several. */
  public boolean splitAClass() {
    return states.length > home.length;
  }

  /** By hub, the trips from it for each trip from its class's home. They serve every reward. */
  CertifiedValues weights(StepTables moves, PolicyTable policy, Budget budget) {
    if (weights == null) {
      weights = new RelativeEvaluation(moves, t -> policy, null, budget).weights(this);
    }
    return weights;
  }

  boolean contain(int state) {
    return Arrays.binarySearch(states, state) >= 0;
  }

  /** Negative for a transient state. */
  int classOf(int state) {
    return classes.groups.groupOf[state];
  }

  /** Where play is after a step from a state. */
  double[] stepFrom(int state) {
    double[] mass = new double[chain.states];
    for (int k = chain.start[state]; k < chain.start[state + 1]; k++) {
      mass[chain.target[k]] += chain.probability[k];
    }
    return mass;
  }

  private int[] references(RecurrentClasses parts) {
    return IntStream.range(0, chain.states)
        .filter(s -> parts.isReference(s) && classOf(s) >= 0)
        .toArray();
  }

  /** The classes of the chain in which a rare move stays where it is. */
  private RecurrentClasses parts() {
    int[] target = chain.target.clone();
    for (int s = 0; s < chain.states; s++) {
      double leaving = 0;
      for (int k = chain.start[s]; k < chain.start[s + 1]; k++) {
        leaving += target[k] == s ? 0 : chain.probability[k];
      }
      for (int k = chain.start[s]; k < chain.start[s + 1]; k++) {
        target[k] = chain.probability[k] < RARE * leaving ? s : target[k];
      }
    }
    return Arrays.equals(target, chain.target)
        ? classes
        : new RecurrentClasses(new Chain(chain.start, target, chain.probability));
  }
}
