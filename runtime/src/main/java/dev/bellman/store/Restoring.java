package dev.bellman.store;

import dev.bellman.BellmanException;
import dev.bellman.MeasureLimit;
import dev.bellman.NotConvergedException;
import dev.bellman.Options;
import dev.bellman.Policy;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.solve.Limits;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Labels;
import dev.bellman.internal.bounds.ValuesByStep;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Holds a file against a model: first by what the model is, and then by a proof on it. */
final class Restoring<S, A> {
  /** Results for one model can differ by its rounding on another platform, relative to them. */
  private static final double SAME_MODEL = 1e-9;

  private static final double DEFAULT_TOLERANCE = 1e-6;

  final Contents stored;
  final Keys<S> states;
  final Keys<A> actions;
  final ModelChecks checks;

  private final IndexedModel<S, A> model;

  /** Refuses a file of another kind, other names or another objective. */
  Restoring(Path file, IndexedModel<S, A> model, int kind) throws IOException {
    this.model = model;
    stored = FileReading.read(file);
    requireKind(stored, kind);
    states = new Keys<>("state", model.states(), stored.states);
    actions = new Keys<>("action", model.actions(), stored.actions);
    List<String> changes = new ArrayList<>();
    states.describeChanges(changes);
    actions.describeChanges(changes);
    Contents wanted = Storing.objective(model);
    if (!objective(stored).equals(objective(wanted))) {
      changes.add("it was to " + objective(stored) + ", and now is to " + objective(wanted));
    }
    refuse(changes);
    checks =
        new ModelChecks(
            model, states.inProgramOrder(stored.states), actions.inProgramOrder(stored.actions));
  }

  /** Any policy on states can be evaluated; otherwise the kind must be the one asked for. */
  static void requireKind(Contents stored, int kind) {
    if (stored.kind == kind || (kind == Contents.EVALUATED && stored.kind != Contents.ON_BELIEFS)) {
      return;
    }
    throw stored.refusal(
        switch (stored.kind) {
          case Contents.OPTIMAL -> "holds an optimal policy on states: call read or load";
          case Contents.EVALUATED ->
              "holds a policy that was evaluated, not solved: call readEvaluation or load";
          case Contents.CONSTRAINED ->
              "holds the best policy within limits: call readConstrained or load";
          default -> "holds a policy on beliefs: call read with a Pomdp, or loadBeliefPolicy";
        });
  }

  private static String objective(Contents header) {
    String number = Digits.exact(header.discount);
    return (header.minimize ? "minimize " : "maximize ")
        + switch (header.objective) {
          case Contents.DISCOUNT -> "with a discount of " + number;
          case Contents.DISCOUNT_RATE -> "with a discount rate of " + number;
          default -> "the long-run average";
        }
        + (header.horizon > 0 ? " and a horizon of " + header.horizon : "");
  }

  void refuse(List<String> changes) {
    if (!changes.isEmpty()) {
      throw changed(String.join("; ", changes));
    }
  }

  /** Refuses the file if the model's rules have changed, and otherwise runs the proof. */
  <R> R prove(Function<Options, R> proof) {
    List<String> changes = new ArrayList<>();
    for (ModelChecks.Aspect aspect : ModelChecks.Aspect.values()) {
      List<String> places = new ArrayList<>();
      for (int s = 0; s < stored.states.size(); s++) {
        boolean explained =
            aspect != ModelChecks.Aspect.ACTIONS && differs(ModelChecks.Aspect.ACTIONS, s);
        if (!explained && differs(aspect, s)) {
          places.add(stored.states.get(states.inFile(s)));
        }
      }
      if (!places.isEmpty()) {
        String words =
            aspect == ModelChecks.Aspect.REWARDS && stored.minimize ? "costs" : aspect.words;
        changes.add("the " + words + " changed in " + Keys.few(places));
      }
    }
    refuse(changes);
    try {
      return atStoredAccuracy(proof);
    } catch (PolicyFileException refusal) {
      throw refusal;
    } catch (BellmanException | IllegalArgumentException failure) {
      throw new PolicyFileException(
          stored.source, "can't be proved on this model: " + failure.getMessage(), failure);
    }
  }

  private boolean differs(ModelChecks.Aspect aspect, int state) {
    return checks.differs(aspect, state, stored.check(aspect, states.inFile(state)));
  }

  /**
   * A policy that was solved roughly is proved as roughly. Only the solver of an MDP can refine it.
   */
  private <R> R atStoredAccuracy(Function<Options, R> proof) {
    boolean lossMustMeetIt =
        stored.kind == Contents.CONSTRAINED
            || (stored.kind == Contents.OPTIMAL && stored.objective == Contents.LONG_RUN);
    double tolerance = 2 * Math.max(stored.errorBound, lossMustMeetIt ? stored.lossBound : 0);
    if (tolerance > 2 * DEFAULT_TOLERANCE && Double.isFinite(tolerance)) {
      try {
        return proof.apply(Options.defaults().tolerance(tolerance));
      } catch (NotConvergedException atTheLimitOfRounding) {
        // The default options accept what rounding allows.
      }
    }
    return proof.apply(Options.defaults());
  }

  Limits<S, A> limits() {
    List<MeasureLimit> limits = new ArrayList<>();
    for (int i = 0; i < stored.limit.length; i++) {
      limits.add(
          new MeasureLimit(
              stored.limitMeasure.get(i), stored.limit[i], stored.limitIsAtMost[i] == 1));
    }
    return new Limits<>(model, limits);
  }

  List<Double> shadowPrices() {
    return Arrays.stream(stored.limitPrice).boxed().collect(Collectors.toList());
  }

  Policy<S, A> policy() {
    return new StoredPolicy<>(stored, states, actions, null).policy();
  }

  /** The stored actions as the model's pairs. */
  ValuesByStep.Choices choices() {
    Decisions decisions = new Decisions(stored);
    return (t, s) -> {
      int state = states.inFile(s);
      if (decisions.isTerminal(state)) {
        return -1;
      }
      int pair =
          model.tables(t).pair(s, actions.inProgram(decisions.action(decisions.first(t, state))));
      if (pair < 0) {
        throw changed(
            "its action in " + Labels.readable(model.states().get(s)) + " is not available");
      }
      return pair;
    };
  }

  /** The stored values, or in the long run the bias, in the model's order and with its sign. */
  double @Nullable [] guess() {
    double[] numbers = stored.objective == Contents.LONG_RUN ? stored.bias : stored.values;
    if (numbers.length == 0) {
      return null;
    }
    double[] guess = new double[numbers.length];
    Arrays.setAll(guess, s -> model.signed(numbers[states.inFile(s)]));
    return guess;
  }

  /** Refuses the file unless the values that were just proved agree with its own. */
  void requireValues(ToDoubleFunction<S> proved, double bound) {
    double doubt =
        bound
            + stored.errorBound
            + (stored.kind == Contents.OPTIMAL ? stored.lossBound : 0)
            + slack();
    for (S state : model.states()) {
      double was = stored.values[states.find(state)];
      double is = proved.applyAsDouble(state);
      if (Double.compare(was, is) != 0 && !(Math.abs(was - is) <= doubt)) {
        throw changed(
            "the value of "
                + Labels.readable(state)
                + " was "
                + Digits.show(was, stored.errorBound)
                + " and is "
                + Digits.show(is, bound));
      }
    }
  }

  /**
   * Refuses the file if its policy loses more than it did. The loss just proved may exceed the true
   * one by the errors of the optimum's values and of the policy's, each counted twice.
   */
  void requireLoss(double lossBound, double bound) {
    if (!(lossBound <= stored.lossBound + 4 * Math.max(bound, DEFAULT_TOLERANCE) + slack())) {
      throw changed("its policy may now lose " + Digits.bound(lossBound) + " against the optimum");
    }
  }

  private double slack() {
    return SAME_MODEL * Digits.largest(Arrays.stream(stored.values), 0);
  }

  private PolicyFileException changed(String how) {
    return stored.refusal(
        "was solved for another model: "
            + how
            + ". Solve again, and write a new file; PolicyFile.compare tells what the old one loses");
  }
}
