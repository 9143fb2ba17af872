package dev.bellman.impl.model;

import dev.bellman.Policy;
import java.util.List;

/** The log that a model was estimated from, and what it tells of the real process. */
public interface Origin {
  /** Such as "Estimated from a log of 300 steps in 1 episode". */
  String source();

  /** The chance that the real process is among those that the ranges allow for. */
  double confidence();

  /**
   * What a policy really earns from the model's start, under its discount and horizon.
   *
   * @param model the model of this origin, or a variant with the same states and actions
   * @throws IllegalStateException if there is no range; its message says why
   */
  <S, A> Range range(IndexedModel<S, A> model, Policy<S, A> policy);

  /**
   * The ends of a range, in the user's sign.
   *
   * @param assumptions what it rests on that the user did not declare, each as a clause
   */
  record Range(double lower, double upper, List<String> assumptions) {}
}
