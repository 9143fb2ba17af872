package dev.bellman.learning;

import dev.bellman.impl.model.Play;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;

/**
 * One episode of each learner. Sections are those of Sutton and Barto, Reinforcement Learning: An
 * Introduction, second edition.
 */
final class Algorithms {
  private Algorithms() {}

  /** Section 6.1: V(s) moves towards r + γ V(s'). */
  static <S, A> void temporalDifference(Episode<S, A> episode, Play.Agent<A> policy) {
    while (!episode.isOver) {
      ActionValues<A> left = episode.here;
      policy.step();
      episode.observe();
      episode.update(left, 0, episode.reward + episode.discount * episode.here.q[0]);
    }
  }

  /** Section 6.4: Q(s, a) moves towards r + γ Q(s', a'), for the action a' taken next. */
  static <S, A> void sarsa(Episode<S, A> episode) {
    int action = episode.choose();
    while (!episode.isOver) {
      ActionValues<A> left = episode.here;
      episode.take(action);
      int next = episode.choose();
      episode.update(left, action, episode.reward + episode.discount * episode.here.q[next]);
      action = next;
    }
  }

  /** Section 6.5: Q(s, a) moves towards r + γ max Q(s', a'). */
  static <S, A> void qLearning(Episode<S, A> episode) {
    while (!episode.isOver) {
      ActionValues<A> left = episode.here;
      int action = episode.choose();
      episode.take(action);
      episode.update(left, action, episode.reward + episode.discount * episode.here.max());
    }
  }

  /** Section 6.6: Q(s, a) moves towards r + γ times the ε-greedy mean of Q(s', a'). */
  static <S, A> void expectedSarsa(Episode<S, A> episode) {
    while (!episode.isOver) {
      ActionValues<A> left = episode.here;
      int action = episode.choose();
      episode.take(action);
      double expected = episode.here.mean(episode.epsilon);
      episode.update(left, action, episode.reward + episode.discount * expected);
    }
  }

  /** Section 5.4: Q(s, a) moves towards the return that followed its first visit. */
  static <S, A> void monteCarloControl(Episode<S, A> episode) {
    record Visit<A>(
        ActionValues<A> left, int action, boolean first, double reward, double discount) {}
    Deque<Visit<A>> lastFirst = new ArrayDeque<>();
    Set<Long> visited = new HashSet<>();
    while (!episode.isOver) {
      ActionValues<A> left = episode.here;
      int action = episode.choose();
      episode.take(action);
      boolean first = visited.add((long) left.index * Integer.MAX_VALUE + action);
      lastFirst.push(new Visit<>(left, action, first, episode.reward, episode.discount));
    }
    double following = episode.here.mean(episode.epsilon);
    for (Visit<A> visit : lastFirst) {
      following = visit.reward + visit.discount * following;
      if (visit.first) {
        episode.update(visit.left, visit.action, following);
      }
    }
  }
}
