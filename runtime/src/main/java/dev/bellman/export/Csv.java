package dev.bellman.export;

import static java.util.stream.Collectors.toList;

import dev.bellman.Analysis;
import dev.bellman.Evaluation;
import dev.bellman.InvalidModelException;
import dev.bellman.Mdp;
import dev.bellman.Outcome;
import dev.bellman.Policy;
import dev.bellman.PolicyResult;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.PolicyChecker;
import dev.bellman.impl.solve.EstimateNote;
import dev.bellman.impl.solve.ResultSheet;
import dev.bellman.impl.text.Column;
import dev.bellman.impl.text.Exhibit;
import dev.bellman.pomdp.ObservationEvaluation;
import dev.bellman.simulation.Trajectory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * RFC 4180 tables with a header. Numbers read back as the very same doubles. A name that a
 * spreadsheet would run as a formula gets an apostrophe in front, and one that it would turn into a
 * number or a date is written as {@code ="007"}. A file opens with a byte-order mark. With a
 * horizon, the tables of a model start with a {@code step} column. A table of a model that was
 * estimated from a log ends with a {@code note} column, whose first row says so.
 */
public final class Csv {
  private Csv() {}

  /** The whole table of an analysis, such as a frontier or a sweep. */
  public static Document of(Analysis analysis) {
    Exhibit exhibit = Exhibit.of(analysis);
    return CsvLine.document(
        out -> {
          CsvLine line = new CsvLine(out, String.join(" ", exhibit.note()));
          line.cells(exhibit.headings()).end();
          for (List<Object> row : exhibit.rows()) {
            line.cells(row).end();
          }
        });
  }

  /**
   * A model's table of transitions: {@code state,action,next_state,probability,reward}, with {@code
   * cost} for {@code reward} when minimizing. A terminal state has one row, with the next state
   * {@code (terminal)}. The discount, the horizon, final values and the start are not written.
   *
   * @throws IllegalArgumentException if the model depends on the step, or has rates or durations
   */
  public static <S, A> Document transitions(Mdp<S, A> model) {
    Diagram.requireSameSteps(model, "a table of transitions");
    if (IndexedModel.of(model).timing() != null) {
      throw new IllegalArgumentException(
          "a table of transitions has no place for rates or durations");
    }
    List<S> states = model.states();
    return CsvLine.document(
        out -> {
          IntFunction<String> names = CsvLine.fields(states);
          Function<A, String> actions = CsvLine.byItem(model.actions());
          CsvLine row =
              new CsvLine(out, note(EstimateNote.of(model)))
                  .field("state,action,next_state,probability");
          row.field(model.minimizes() ? "cost" : "reward").end();
          for (int s = 0; s < states.size(); s++) {
            S state = states.get(s);
            String name = names.apply(s);
            if (model.isTerminal(state)) {
              row.field(name).field(",(terminal),,").end();
            }
            for (A action : model.actions(0, state)) {
              String choice = actions.apply(action);
              for (Outcome<S> outcome : model.outcomes(0, state, action)) {
                row.field(name).field(choice).field(names.apply(states.indexOf(outcome.next())));
                row.number(outcome.probability()).number(outcome.reward()).end();
              }
            }
          }
        });
  }

  /**
   * Columns {@code state,value,error_bound}, with {@code cost} for {@code value} when minimizing.
   * With a horizon T, values have rows for the steps 0 to T. The value is the chance for a result
   * of reachability. In the long run it is the gain, and {@code share} and {@code bias} follow
   * where they can be proved, each with its own bound.
   */
  public static <S, A> Document values(PolicyResult<S, A> result) {
    ResultSheet<S, A> sheet = ResultSheet.of(result);
    List<Column<S>> further = sheet.furtherColumns(why -> {});
    return values(
        sheet.model.states(),
        sheet.horizon(),
        sheet.showsCosts(),
        sheet.main(),
        further,
        sheet.estimate());
  }

  /**
   * The same three columns for a policy on observations: the value of an episode that starts in
   * each hidden state. It is {@code undefined} where the policy's first action may not be
   * available.
   */
  public static <S> Document values(ObservationEvaluation<S, ?, ?> result) {
    Mdp<S, ?> hidden = result.model().fullyObservable();
    ToDoubleFunction<S> value =
        start -> result.canStartIn(start) ? result.value(start) : Double.NaN;
    Column<S> main = Column.of("value", value, result.errorBound());
    return values(
        hidden.states(),
        OptionalInt.empty(),
        hidden.minimizes(),
        main,
        List.of(),
        EstimateNote.of(hidden));
  }

  private static <S> Document values(
      List<S> states,
      OptionalInt lastStep,
      boolean costs,
      Column<S> main,
      List<Column<S>> further,
      Optional<EstimateNote> estimate) {
    List<Column<S>> columns = new ArrayList<>(List.of(main));
    columns.addAll(further);
    StringBuilder header = new StringBuilder(costs ? "cost,error_bound" : "value,error_bound");
    further.forEach(
        column -> header.append("," + column.name() + "," + column.name() + "_error_bound"));
    return table(
        states,
        lastStep,
        header.toString(),
        estimate,
        (t, state, rows) -> {
          CsvLine row = rows.next();
          for (Column<S> column : columns) {
            row.number(column.at(t, state)).number(column.bound().applyAsDouble(state));
          }
          row.end();
        });
  }

  /** Columns {@code state,action,q,advantage}, with a row for each available action. */
  public static <S, A> Document qValues(Evaluation<S, A> result) {
    Mdp<S, A> model = result.model();
    Function<A, String> actions = CsvLine.byItem(model.actions());
    return table(
        model.states(),
        lastDecision(model.horizon()),
        "action,q,advantage",
        ResultSheet.of(result).estimate(),
        (t, state, rows) -> {
          for (A action : model.actions(t, state)) {
            CsvLine row = rows.next().field(actions.apply(action));
            row.number(result.q(t, state, action)).number(result.advantage(t, state, action)).end();
          }
        });
  }

  /** The policy of a result, as {@link #policy(Mdp, Policy)} writes it. */
  public static <S, A> Document policy(PolicyResult<S, A> result) {
    ResultSheet<S, A> sheet = ResultSheet.of(result);
    return policy(sheet.modelOfPolicy(), result.policy(), sheet.estimate());
  }

  /**
   * Columns {@code state,action,probability}, with a row for each action that the policy may take.
   * Writing fails with {@link InvalidModelException} if the policy breaks a rule.
   */
  public static <S, A> Document policy(Mdp<S, A> model, Policy<S, A> policy) {
    return policy(model, policy, EstimateNote.of(model, policy));
  }

  private static <S, A> Document policy(
      Mdp<S, A> model, Policy<S, A> policy, Optional<EstimateNote> estimate) {
    IndexedModel<S, A> indexed = IndexedModel.of(model);
    PolicyChecker.requireHorizonIfTimed(indexed, policy);
    Function<A, String> actions = CsvLine.byItem(model.actions());
    return table(
        model.states(),
        lastDecision(model.horizon()),
        "action,probability",
        estimate,
        (t, state, rows) -> {
          if (model.isTerminal(state)) {
            return;
          }
          for (Map.Entry<A, Double> choice :
              PolicyChecker.of(indexed, policy).chances(t, state).entrySet()) {
            rows.next().field(actions.apply(choice.getKey())).number(choice.getValue()).end();
          }
        });
  }

  /** One trajectory, as {@link #trajectories} writes it. */
  public static <S, A> Document trajectory(Trajectory<S, A> trajectory) {
    return trajectories(List.of(trajectory));
  }

  /**
   * Columns {@code episode,step,state,action,reward,ending,final_value}. Each episode closes with a
   * row for its last state, which alone fills the last two columns; the ending is {@code terminal},
   * {@code horizon} or {@code cut_short}. If steps take time, a {@code duration} column follows the
   * reward. Episodes of a model that minimizes have {@code cost} for {@code reward}.
   */
  public static <S, A> Document trajectories(List<Trajectory<S, A>> trajectories) {
    List<Trajectory<S, A>> episodes = List.copyOf(trajectories);
    return CsvLine.document(
        out -> {
          Map<S, String> states = names(episodes.stream().flatMap(e -> e.states().stream()));
          Map<A, String> actions = names(episodes.stream().flatMap(e -> e.actions().stream()));
          CsvLine row = new CsvLine(out);
          boolean timed = episodes.stream().anyMatch(Trajectory::takesTime);
          boolean costs = episodes.stream().anyMatch(Trajectory::minimizes);
          row.field("episode,step,state,action").field(costs ? "cost" : "reward");
          row.field(timed ? "duration,ending,final_value" : "ending,final_value").end();
          for (int i = 0; i < episodes.size(); i++) {
            Trajectory<S, A> episode = episodes.get(i);
            for (int t = 0; t <= episode.length(); t++) {
              row.field(i).field(t).field(states.getOrDefault(episode.state(t), ""));
              if (t < episode.length()) {
                row.field(actions.getOrDefault(episode.action(t), "")).number(episode.reward(t));
                (timed ? row.number(episode.duration(t)) : row).field(",").end();
              } else {
                row.field(timed ? ",," : ",")
                    .field(episode.ending().name().toLowerCase(Locale.ROOT));
                row.number(episode.finalValue()).end();
              }
            }
          }
        });
  }

  /** Without a model, the position that tells like names apart is that of first appearance. */
  private static <T> Map<T, String> names(Stream<T> seen) {
    List<T> items = seen.distinct().collect(toList());
    IntFunction<String> labels = CsvLine.fields(items);
    Map<T, String> names = new LinkedHashMap<>();
    for (T item : items) {
      names.put(item, labels.apply(names.size()));
    }
    return names;
  }

  /** Starts a row with its step and state. */
  @FunctionalInterface
  private interface Rows {
    CsvLine next();
  }

  @FunctionalInterface
  private interface StateWriter<S> {
    void write(int t, S state, Rows rows) throws IOException;
  }

  private static String note(Optional<EstimateNote> estimate) {
    return estimate.map(EstimateNote::toString).orElse("");
  }

  private static OptionalInt lastDecision(OptionalInt horizon) {
    return horizon.isPresent() ? OptionalInt.of(horizon.getAsInt() - 1) : horizon;
  }

  /** Without a last step, the table has no column of steps. */
  private static <S> Document table(
      List<S> states,
      OptionalInt lastStep,
      String columns,
      Optional<EstimateNote> estimate,
      StateWriter<S> writer) {
    boolean timed = lastStep.isPresent();
    return CsvLine.document(
        out -> {
          IntFunction<String> names = CsvLine.fields(states);
          CsvLine row = new CsvLine(out, note(estimate));
          row.field(timed ? "step,state" : "state").field(columns).end();
          for (int t = 0; t <= lastStep.orElse(0); t++) {
            int step = t;
            for (int s = 0; s < states.size(); s++) {
              String name = names.apply(s);
              writer.write(t, states.get(s), () -> (timed ? row.field(step) : row).field(name));
            }
          }
        });
  }
}
