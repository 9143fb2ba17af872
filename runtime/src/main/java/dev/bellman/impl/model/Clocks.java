package dev.bellman.impl.model;

import dev.bellman.Policy;
import dev.bellman.internal.tables.Timing;

/** Keeps questions about steps and questions about time to the models that they suit. */
public final class Clocks {
  private Clocks() {}

  /**
   * Refuses a call that counts steps where they take time, since its answer would be read as time.
   *
   * @param byTime the call to use for a model with rates
   */
  public static void requirePlainSteps(IndexedModel<?, ?> mdp, String call, String byTime) {
    Timing timing = mdp.timing();
    if (timing != null) {
      throw Faults.single(
          "definition",
          call
              + " counts steps, but in a model with "
              + (timing.isExponential()
                  ? "rates a step is one event, however long it takes: use " + byTime
                  : "durations they differ in length, and " + needsRates(byTime)));
    }
  }

  /**
   * The timing of a model with rates, which a call about a moment of time needs.
   *
   * @param bySteps the call to use for a model of plain steps
   */
  public static Timing requireRates(IndexedModel<?, ?> mdp, String call, String bySteps) {
    Timing timing = mdp.timing();
    if (timing == null) {
      throw Faults.single(
          "definition",
          call + " is for a model with rates, and this one counts steps: use " + bySteps);
    }
    if (!timing.isExponential()) {
      throw Faults.single("definition", "the model has durations, and " + needsRates(call));
    }
    return timing;
  }

  /** Refuses a policy that looks at the step where steps take time, since t is not the time. */
  public static void requireUntimed(IndexedModel<?, ?> mdp, Policy<?, ?> policy) {
    if (mdp.timing() != null && policy.dependsOnTime()) {
      throw Faults.single(
          "definition",
          policy.name()
              + " takes the step t, but in a model with rates or durations that is not the time:"
              + " make what it needs part of the state");
    }
  }

  public static double checkTime(double time) {
    if (!(time >= 0 && time < Double.POSITIVE_INFINITY)) {
      throw new IllegalArgumentException("the time must be finite and at least 0, but is " + time);
    }
    return time;
  }

  private static String needsRates(String call) {
    return call + " needs rates: make the time part of the state, or simulate the model";
  }
}
