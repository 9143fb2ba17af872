package dev.bellman.impl.build;

import dev.bellman.impl.model.Faults;
import dev.bellman.impl.model.GrowingSpace;
import dev.bellman.impl.model.Membership;
import dev.bellman.impl.model.Space;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/**
 * Finds the states that some policy can reach from the start. Every state that a rule names joins a
 * growing space, which thereby serves as the queue of a breadth-first search.
 */
final class ReachableStates {
  private ReachableStates() {}

  /**
   * A space that will grow as the tables are filled. Where the states keep a listed order, or each
   * step has its own tables, all must be known first, and a search of its own finds them.
   */
  static <S, A> Space<S> of(ModelDefinition<S, A> model, Space<A> actions, BuildProgress progress) {
    Space<S> listed = model.listedStates;
    Predicate<? super S> within = model.within;
    GrowingSpace<S> found =
        new GrowingSpace<>(
            listed == null
                ? within
                : new Membership<S>(
                    s -> listed.contains(s) && (within == null || within.test(s)),
                    listed::whyOutside));
    if (listed == null && model.distinctSteps() == 1) {
      return found;
    }
    search(model, found, actions, progress);
    if (listed == null) {
      return Space.of("state", new ArrayList<>(found));
    }
    int[] kept = new int[found.size()];
    Arrays.setAll(kept, s -> listed.find(found.get(s)));
    Arrays.sort(kept);
    List<S> states = new ArrayList<>(kept.length);
    for (int number : kept) {
      states.add(listed.get(number));
    }
    return Space.of("state", states);
  }

  static void checkCount(ModelDefinition<?, ?> model, Space<?> found) {
    if (found.size() > model.maxReachableStates) {
      throw Faults.single(
          "too-large",
          "more than "
              + model.maxReachableStates
              + " states are reachable, such as "
              + found.get(found.size() - 1)
              + ": bound the state, or raise maxReachableStates");
    }
  }

  private static <S, A> void search(
      ModelDefinition<S, A> model, Space<S> found, Space<A> actions, BuildProgress progress) {
    Faults faults = new Faults();
    RuleChecker<S, A> checker = new RuleChecker<>(model, found, actions, faults, progress);
    checker.initial();
    for (int s = 0; s < found.size(); s++) {
      S state = found.get(s);
      boolean goesOn = !checker.markIfEnded(s);
      for (int t = 0; goesOn && t < model.distinctSteps(); t++) {
        int count = checker.listActions(state);
        for (int i = 0; i < count; i++) {
          A action = actions.get(checker.listedAction(i));
          if (checker.available(t, state, action) == 1) {
            checker.outcomes(t, s, state, action);
          }
        }
      }
      checker.checkUnchanged(s);
      checkCount(model, found);
      progress.stateDone(0);
    }
    faults.throwIfAny();
  }
}
