package dev.bellman.internal.kernels;

import dev.bellman.internal.tables.Tables;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The tables of each step of a model, and what its states are worth at the horizon. */
public final class StepTables {
  /** One for each step, or just one if all steps are alike. */
  private final List<TableStructure> steps;

  private final List<Tables> all;
  private final boolean timed;

  /** Empty if all are 0. */
  private final double[] finalValues;

  private StepTables(List<TableStructure> steps, boolean timed, double[] finalValues) {
    this.steps = steps;
    this.all = new ArrayList<>(steps.size());
    steps.forEach(step -> all.add(step.tables));
    this.timed = timed;
    this.finalValues = finalValues;
  }

  /**
   * Takes over the tables.
   *
   * @param steps the tables of each step, or one for all
   * @param timed whether any rule looks at the step
   * @param finalValues signed as the tables are; may be empty
   */
  public static StepTables of(List<Tables> steps, boolean timed, double[] finalValues) {
    Map<Tables, TableStructure> distinct = new HashMap<>();
    List<TableStructure> structures =
        steps.stream()
            .map(step -> distinct.computeIfAbsent(step, tables -> new TableStructure(tables, null)))
            .collect(Collectors.toList());
    return new StepTables(
        distinct.size() == 1 ? List.of(structures.get(0)) : structures, timed, finalValues);
  }

  public StepTables first(int count) {
    return timed
        ? of(
            IntStream.range(0, count).mapToObj(this::tables).collect(Collectors.toList()),
            true,
            finalValues)
        : this;
  }

  public StepTables only(int t) {
    return timed ? of(List.of(tables(t)), false, finalValues) : this;
  }

  /** The same, swept by generated operators. All steps must be alike. */
  public StepTables sweptBy(Backup backup) {
    return new StepTables(List.of(new TableStructure(tables(0), backup)), timed, finalValues);
  }

  /** Whether a rule looks at the step. If so, nothing is known past the horizon. */
  public boolean timed() {
    return timed;
  }

  /** 1 if all steps are alike, and otherwise the horizon. */
  public int distinct() {
    return steps.size();
  }

  /** The tables of the {@link #distinct} steps. Nobody may write to the list. */
  public List<Tables> all() {
    return all;
  }

  public TableStructure structure(int t) {
    return steps.get(steps.size() == 1 ? 0 : t);
  }

  public Tables tables(int t) {
    return structure(t).tables;
  }

  /** A new array of what states are worth at the horizon. */
  public double[] finalValues() {
    return Arrays.copyOf(finalValues, tables(0).states);
  }

  public double finalValue(int state) {
    return finalValues.length == 0 ? 0 : finalValues[state];
  }
}
