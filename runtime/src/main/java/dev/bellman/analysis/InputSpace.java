package dev.bellman.analysis;

import dev.bellman.impl.text.Labels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;

/** The inputs of a study. A point is an array with a value for each, in the order declared. */
final class InputSpace {
  static final InputSpace EMPTY = new InputSpace(List.of());

  final List<StudyInput> inputs;
  final List<String> names;

  private InputSpace(List<StudyInput> inputs) {
    this.inputs = inputs;
    names = inputs.stream().map(StudyInput::name).collect(Collectors.toList());
  }

  /** The position of a name, which must be among those of its kind, such as "input". */
  static int find(String kind, List<String> names, String name) {
    int index = names.indexOf(name);
    if (index < 0) {
      throw new IllegalArgumentException(
          ("the study has no " + kind + " \"" + name + "\"; it has ")
              + (names.isEmpty() ? "none" : Labels.firstFew(names)));
    }
    return index;
  }

  InputSpace plus(StudyInput input) {
    if (names.contains(input.name())) {
      throw new IllegalArgumentException("the study already has the input " + input(input.name()));
    }
    List<StudyInput> more = new ArrayList<>(inputs);
    more.add(input);
    return new InputSpace(more);
  }

  InputSpace replacing(StudyInput input) {
    List<StudyInput> changed = new ArrayList<>(inputs);
    changed.set(indexOf(input.name()), input);
    return new InputSpace(changed);
  }

  int indexOf(String name) {
    return find("input", names, name);
  }

  StudyInput input(String name) {
    return inputs.get(indexOf(name));
  }

  double[] base() {
    return inputs.stream().mapToDouble(StudyInput::base).toArray();
  }

  /** The base, with one input moved. */
  double[] moving(String name, double value) {
    double[] point = base();
    point[indexOf(name)] = value;
    return point;
  }

  double[][] along(String name, double... values) {
    return Arrays.stream(values).mapToObj(value -> moving(name, value)).toArray(double[][]::new);
  }

  /** Levels are never 0 or 1, where a quantile may be infinite. */
  double[] draw(LongSupplier randomBits) {
    return inputs.stream()
        .mapToDouble(input -> input.draw(((randomBits.getAsLong() >>> 12) + 0.5) * 0x1p-52))
        .toArray();
  }

  Map<String, Double> named(double[] point) {
    Map<String, Double> values = new LinkedHashMap<>();
    for (int i = 0; i < point.length; i++) {
      values.put(names.get(i), point[i]);
    }
    return Collections.unmodifiableMap(values);
  }

  @Override
  public String toString() {
    return inputs.isEmpty() ? "no inputs" : Labels.firstFew(inputs);
  }
}
