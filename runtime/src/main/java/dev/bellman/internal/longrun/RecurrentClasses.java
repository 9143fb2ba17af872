package dev.bellman.internal.longrun;

import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.graph.CommunicatingClasses;
import dev.bellman.internal.graph.Groups;
import java.util.Arrays;

/** Where a chain ends up: its recurrent classes, with each terminal state as one of its own. */
public final class RecurrentClasses {
  /** Transient states are in no group. */
  public final Groups groups;

  private final int[] references;

  public RecurrentClasses(Chain chain) {
    CommunicatingClasses classes = new CommunicatingClasses(chain);
    int[] classOf = new int[chain.states];
    int count = 0;
    for (int group = 0; group < classes.groups.count; group++) {
      int first = classes.groups.member[classes.groups.start[group]];
      int number = chain.isTerminal(first) || classes.isRecurrent(group) ? count++ : -1;
      for (int m = classes.groups.start[group]; m < classes.groups.start[group + 1]; m++) {
        classOf[classes.groups.member[m]] = number;
      }
    }
    groups = new Groups(classOf, count);
    references = new int[count];
    int[] visits = new int[chain.states];
    Arrays.setAll(
        references,
        c -> ReferenceStates.byWalk(chain, groups.member[groups.start[c]], groups.size(c), visits));
  }

  private RecurrentClasses(Groups groups, int[] references) {
    this.groups = groups;
    this.references = references;
  }

  /** The same classes, each with its most visited state as the reference. */
  RecurrentClasses referringTo(double[] visits) {
    int[] busiest = new int[groups.count];
    Arrays.setAll(busiest, c -> ReferenceStates.mostVisited(groups.members(c).toArray(), visits));
    return Arrays.equals(busiest, references) ? this : new RecurrentClasses(groups, busiest);
  }

  /** The state of a class at which the chain is stopped. */
  public int reference(int group) {
    return references[group];
  }

  public boolean isReference(int state) {
    return groups.groupOf[state] >= 0 && references[groups.groupOf[state]] == state;
  }
}
