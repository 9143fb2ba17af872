package dev.bellman.export;

import dev.bellman.Mdp;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.solve.EstimateNote;
import dev.bellman.impl.solve.TabularMdp;
import dev.bellman.impl.text.AtomicFiles;
import dev.bellman.impl.text.AtomicFiles.Bytes;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Labels;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tables.Tables;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;

/**
 * A model in the explicit files of the PRISM model checker.
 *
 * <p>A state is the variable {@code s}, its position in the model. An action is its position and
 * its name, as in {@code a0_SEARCH}. A terminal state loops, pays nothing and has the label {@code
 * "terminal"}. Every transition of a choice carries the choice's expected reward.
 *
 * <p>PRISM takes no negative reward. So if none is positive, all are negated: rewards become costs,
 * and costs rewards. If both signs occur they are written as they are, and {@code .props} opens
 * with a warning.
 *
 * <p>The format has no place for the discount, the horizon, final values or the chances of the
 * start. Each state that can be the first is labelled {@code "init"}; in a model without a start,
 * all are.
 */
public final class Prism {
  private static final String MIXED_SIGNS =
      "the rewards have both signs, and PRISM refuses negative ones. Import the model without its"
          + " rewards to ask for probabilities, or export gains and losses as two models";

  private static final int LONG_RUN_STEPS = 10_000;

  private final IndexedModel<?, ?> model;
  private final Tables tables;
  private final List<String> actions = new ArrayList<>();

  /** By pair, and signed as the tables are, so that more is better. */
  private final double[] rewards;

  private final boolean mixed;

  /** Whether the numbers written are costs. */
  private final boolean costs;

  private Prism(Mdp<?, ?> model) {
    this.model = IndexedModel.of(model);
    tables = this.model.tables(0);
    // The prefix keeps a name apart from the others and from PRISM's keywords.
    for (Object action : model.actions()) {
      actions.add("a" + actions.size() + "_" + Labels.readable(action).replaceAll("\\W", "_"));
    }
    rewards = new double[tables.pairs()];
    Arrays.setAll(rewards, this::expectedReward);
    boolean gains = Arrays.stream(rewards).anyMatch(reward -> reward > 0);
    boolean losses = Arrays.stream(rewards).anyMatch(reward -> reward < 0);
    mixed = gains && losses;
    costs = gains == losses ? model.minimizes() : losses;
  }

  /** A fair bet is 0, though 0.6 × 2 − 0.4 × 3 is −1.1e-16 in doubles. */
  private double expectedReward(int pair) {
    double[] stakes = {0};
    tables.forEachOutcome(pair, (next, chance, reward) -> stakes[0] += chance * Math.abs(reward));
    // Writing a chance and a reward in binary rounds each once, and computing them as much again.
    return Math.abs(tables.reward[pair]) > 4 * Rounding.UNIT * stakes[0] ? tables.reward[pair] : 0;
  }

  /**
   * Writes {@code base} plus each of {@code .tra}, {@code .sta}, {@code .lab}, {@code .srew} and
   * {@code .trew}, a table of the states' names in {@code .names.csv}, and in {@code .props} the
   * query that gives the undiscounted optimum. If that fails, all files are as they were before.
   *
   * @return the files written
   * @throws IllegalArgumentException if the model depends on time
   */
  public static List<Path> write(Mdp<?, ?> model, Path base) throws IOException {
    Diagram.requireSameSteps(model, "PRISM's format");
    Path name = base.getFileName();
    if (name == null || name.toString().isEmpty()) {
      throw new IllegalArgumentException("\"" + base + "\" has no file name to add .tra to");
    }
    Prism prism = new Prism(model);
    String source = EstimateNote.of(model).map(note -> "// " + note.source() + ".\n").orElse("");
    Map<Path, Bytes> files = new LinkedHashMap<>();
    BiConsumer<String, Document> add =
        (ending, text) -> files.put(base.resolveSibling(name + ending), text.bytes());
    add.accept(".tra", new Document(prism::transitions));
    add.accept(".sta", new Document(prism::states));
    add.accept(".lab", new Document(prism::labels));
    add.accept(".srew", Document.of(prism.tables.states + " 0\n"));
    add.accept(".trew", new Document(prism::rewards));
    add.accept(".names.csv", CsvLine.document(prism::names));
    add.accept(".props", Document.of(source + prism.query()));
    AtomicFiles.write(files);
    return List.copyOf(files.keySet());
  }

  private void transitions(Appendable out) throws IOException {
    out.append(header(tables.measures.transitions() + tables.measures.terminals()));
    for (int s = 0; s < tables.states; s++) {
      if (tables.isTerminal(s)) {
        out.append(s + " 0 " + s + " 1\n");
      }
      for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
        String action = actions.get(tables.action[pair]);
        for (int k = tables.first(pair); k < tables.end(pair); k++) {
          out.append(place(s, pair, k) + Digits.exact(tables.probability(k)) + " " + action + "\n");
        }
      }
    }
  }

  /** PRISM keeps one reward for each choice, so the transitions of one must agree. */
  private void rewards(Appendable out) throws IOException {
    long paying = 0;
    for (int pair = 0; pair < tables.pairs(); pair++) {
      paying += rewards[pair] == 0 ? 0 : tables.end(pair) - tables.first(pair);
    }
    out.append(header(paying));
    for (int s = 0; s < tables.states; s++) {
      for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
        if (rewards[pair] != 0) {
          String reward = Digits.exact(costs ? -rewards[pair] : rewards[pair]);
          for (int k = tables.first(pair); k < tables.end(pair); k++) {
            out.append(place(s, pair, k) + reward + "\n");
          }
        }
      }
    }
  }

  /** PRISM has no least total reward, {@code Rmin=? [ C ]}, so costs run until a terminal state. */
  private String query() {
    boolean average = model.criterion().isAverage();
    OptionalInt horizon = average ? OptionalInt.of(LONG_RUN_STEPS) : model.criterion().horizon();
    String path = horizon.isPresent() ? "C<=" + horizon.getAsInt() : costs ? "F \"terminal\"" : "C";
    String meaning =
        costs == model.minimizes()
            ? "the optimum without discount or final values"
            : "minus the optimum without discount or final values, since the rewards were negated";
    return (mixed ? "// Warning: " + MIXED_SIGNS + ".\n" : "")
        + ("// For each state, " + meaning + ".\n")
        + caution(average, horizon.isPresent())
        + ("filter(printall, " + (costs ? "Rmin" : "Rmax") + "=? [ " + path + " ])\n");
  }

  /** Where the query's answer is not quite the model's. */
  private String caution(boolean average, boolean limited) {
    if (average) {
      return "// Divided by its steps, it approaches the best long-run average of a step"
          + (model.timing() == null ? ".\n" : ", which is not that of a unit of time.\n");
    }
    return costs && !limited
        ? "// It counts only play that ends, so it is higher where it is best never to end.\n"
        : "";
  }

  private String header(long lines) {
    long choices = (long) tables.pairs() + tables.measures.terminals();
    return tables.states + " " + choices + " " + lines + "\n";
  }

  private String place(int state, int pair, int entry) {
    return state + " " + (pair - tables.pairStart[state]) + " " + tables.target(pair, entry) + " ";
  }

  private void states(Appendable out) throws IOException {
    out.append("(s)\n");
    for (int s = 0; s < tables.states; s++) {
      out.append(s + ":(" + s + ")\n");
    }
  }

  private void labels(Appendable out) throws IOException {
    out.append("0=\"init\" 1=\"deadlock\" 2=\"terminal\"\n");
    Map<?, Double> start = TabularMdp.of(model).initial();
    for (int s = 0; s < tables.states; s++) {
      boolean first = start.isEmpty() || start.containsKey(model.states().get(s));
      if (first || tables.isTerminal(s)) {
        out.append(s + ":" + (first ? " 0" : "") + (tables.isTerminal(s) ? " 2" : "") + "\n");
      }
    }
  }

  private void names(Appendable out) throws IOException {
    IntFunction<String> names = CsvLine.fields(model.states());
    CsvLine row = new CsvLine(out);
    row.field("s,state").end();
    for (int s = 0; s < tables.states; s++) {
      row.field(s).field(names.apply(s)).end();
    }
  }
}
