package dev.bellman.store;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * All that a policy file holds, as docs/policy-file-format.md describes it. States, actions and
 * observations are positions in the file's own lists of names. Numbers are the user's: costs, if
 * the model minimizes.
 */
final class Contents {
  // The kinds of policy.
  static final int OPTIMAL = 0;
  static final int EVALUATED = 1;
  static final int CONSTRAINED = 2;
  static final int ON_BELIEFS = 3;

  // The kinds of objective.
  static final int DISCOUNT = 0;
  static final int DISCOUNT_RATE = 1;
  static final int LONG_RUN = 2;

  /** What messages call the file that this was read from. It is not stored. */
  String source = "";

  int kind;
  int objective;
  double discount;

  /** 0 for none. */
  int horizon;

  boolean minimize;
  String name = "";
  double errorBound;
  double lossBound;

  List<String> states = List.of();
  List<String> actions = List.of();
  List<String> observations = List.of();

  /** The sums of {@link ModelChecks}, each by state. Empty if it is 0 in every state. */
  final double[][] checks = new double[ModelChecks.Aspect.values().length][0];

  double[] values = {};
  double[] bias = {};

  // Decisions, by ascending step. Those of one step and state hold until that state's next.
  int[] decisionStep = {};
  int[] decisionState = {};
  int[] decisionAction = {};
  double[] decisionChance = {};

  List<String> limitMeasure = List.of();
  int[] limitIsAtMost = {};
  double[] limit = {};
  double[] limitPrice = {};

  int[] vectorStep = {};
  int[] vectorAction = {};

  // The vectors' entries, by ascending vector.
  int[] entryVector = {};
  int[] entryState = {};
  double[] entryValue = {};

  // Which vectors may follow a vector after an observation.
  int[] linkVector = {};
  int[] linkObservation = {};
  int[] linkSuccessor = {};

  /** Writes a field and gives it back, or reads one in its place. */
  interface Fields {
    int integer(int value) throws IOException;

    double number(double value) throws IOException;

    String text(String value) throws IOException;

    int[] integers(int[] values) throws IOException;

    double[] numbers(double[] values) throws IOException;

    List<String> texts(List<String> values) throws IOException;
  }

  /** The fields of version 1, in order. Files of this layout must open in every later release. */
  void exchange(Fields file) throws IOException {
    kind = file.integer(kind);
    objective = file.integer(objective);
    discount = file.number(discount);
    horizon = file.integer(horizon);
    minimize = file.integer(minimize ? 1 : 0) != 0;
    name = file.text(name);
    errorBound = file.number(errorBound);
    lossBound = file.number(lossBound);
    states = file.texts(states);
    actions = file.texts(actions);
    observations = file.texts(observations);
    for (int i = 0; i < checks.length; i++) {
      checks[i] = file.numbers(checks[i]);
    }
    values = file.numbers(values);
    bias = file.numbers(bias);
    decisionStep = file.integers(decisionStep);
    decisionState = file.integers(decisionState);
    decisionAction = file.integers(decisionAction);
    decisionChance = file.numbers(decisionChance);
    limitMeasure = file.texts(limitMeasure);
    limitIsAtMost = file.integers(limitIsAtMost);
    limit = file.numbers(limit);
    limitPrice = file.numbers(limitPrice);
    vectorStep = file.integers(vectorStep);
    vectorAction = file.integers(vectorAction);
    entryVector = file.integers(entryVector);
    entryState = file.integers(entryState);
    entryValue = file.numbers(entryValue);
    linkVector = file.integers(linkVector);
    linkObservation = file.integers(linkObservation);
    linkSuccessor = file.integers(linkSuccessor);
  }

  PolicyFileException refusal(String problem) {
    return new PolicyFileException(source, problem);
  }

  double check(ModelChecks.Aspect aspect, int state) {
    double[] sums = checks[aspect.position];
    return sums.length == 0 ? 0 : sums[state];
  }

  boolean isTerminal(int state) {
    return check(ModelChecks.Aspect.ACTIONS, state) == 0;
  }

  /** The part that contradicts the others or is out of range; empty if there is none. */
  String inconsistency() {
    int size = states.size();
    int steps = Math.max(horizon, 1);
    if (kind < 0
        || kind > ON_BELIEFS
        || objective < 0
        || objective > LONG_RUN
        || horizon < 0
        || !(discount >= 0 && errorBound >= 0 && lossBound >= 0)) {
      return "header";
    }
    if (size == 0
        || actions.isEmpty()
        || !areDistinct(states)
        || !areDistinct(actions)
        || !areDistinct(observations)) {
      return "names";
    }
    if (Arrays.stream(checks).anyMatch(sums -> sums.length != 0 && sums.length != size)
        || values.length != (kind == ON_BELIEFS ? 0 : size)
        || (bias.length != 0 && bias.length != size)
        || !areFinite(bias)) {
      return "values";
    }
    int decisions = decisionChance.length;
    if (!fit(decisionStep, decisions, steps)
        || !ascend(decisionStep)
        || !fit(decisionState, decisions, size)
        || !fit(decisionAction, decisions, actions.size())) {
      return "decisions";
    }
    int limits = limitMeasure.size();
    if (!fit(limitIsAtMost, limits, 2)
        || limit.length != limits
        || limitPrice.length != limits
        || !areFinite(limit)
        || !areFinite(limitPrice)
        || Arrays.stream(limitPrice).anyMatch(price -> price < 0)) {
      return "limits";
    }
    int vectors = vectorStep.length;
    int links = linkVector.length;
    boolean sound =
        fit(vectorStep, vectors, steps + 1L)
            && fit(vectorAction, vectors, actions.size())
            && fit(entryVector, entryValue.length, vectors)
            && ascend(entryVector)
            && fit(entryState, entryValue.length, size)
            && areFinite(entryValue)
            && fit(linkVector, links, vectors)
            && fit(linkObservation, links, observations.size())
            && fit(linkSuccessor, links, vectors);
    return sound ? "" : "vectors";
  }

  private static boolean fit(int[] positions, int length, long end) {
    return positions.length == length && IntStream.of(positions).allMatch(i -> i >= 0 && i < end);
  }

  private static boolean ascend(int[] numbers) {
    return IntStream.range(1, numbers.length).allMatch(i -> numbers[i - 1] <= numbers[i]);
  }

  private static boolean areFinite(double[] numbers) {
    return Arrays.stream(numbers).allMatch(Double::isFinite);
  }

  private static boolean areDistinct(List<String> names) {
    return new HashSet<>(names).size() == names.size();
  }
}
