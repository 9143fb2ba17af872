package dev.bellman.export;

import dev.bellman.Grid;
import dev.bellman.Mdp;
import dev.bellman.PolicyResult;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.solve.ResultSheet;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Labels;
import dev.bellman.impl.text.TextTable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The values or the actions of states with two coordinates, as text for a terminal. Past 25 rows or
 * columns neighbours are merged, and a last line says so. Where every state has the same long-run
 * gain, the values shown are the bias. Immutable.
 */
public final class TextGrid {
  private static final int MAX_CELLS = 25;

  private final ResultSheet<?, ?> sheet;
  private final Coordinates places;
  private final int step;
  private final Cells cells;

  private <S, A> TextGrid(ResultSheet<S, A> sheet, Coordinates places, int step) {
    this.sheet = sheet;
    this.places = places;
    this.step = step;
    cells = Cells.onGrid(sheet, new TimeSpent<>(sheet), step, places, MAX_CELLS);
  }

  /**
   * A result on its model's own {@link Mdp#grid} or else on its first two features, at step 0.
   *
   * @throws IllegalArgumentException if the model has neither
   */
  public static <S, A> TextGrid of(PolicyResult<S, A> result) {
    ResultSheet<S, A> sheet = ResultSheet.of(result);
    String advice =
        "this model has no two features to map: declare them, or pass Grid.of(row, column) as the"
            + " second argument";
    Coordinates places =
        Coordinates.choose(sheet.model, IndexedModel.of(sheet.model).features())
            .orElseThrow(() -> new IllegalArgumentException(advice));
    return new TextGrid(sheet, places, 0);
  }

  /** A result on the given grid, at step 0. */
  public static <S, A> TextGrid of(PolicyResult<S, A> result, Grid<S> grid) {
    ResultSheet<S, A> sheet = ResultSheet.of(result);
    return new TextGrid(sheet, Coordinates.of(sheet.model, grid), 0);
  }

  /**
   * A result on two of its model's features, at step 0.
   *
   * @throws IllegalArgumentException if the model has no such feature
   */
  public static <S, A> TextGrid of(PolicyResult<S, A> result, String rows, String columns) {
    ResultSheet<S, A> sheet = ResultSheet.of(result);
    return new TextGrid(sheet, Coordinates.named(sheet.model, rows, columns), 0);
  }

  /** The same at another step, below the horizon. */
  public TextGrid atStep(int t) {
    return new TextGrid(sheet, places, t);
  }

  /** The values to three digits, or fewer if the error bound supports no more. */
  public String values() {
    return values(Digits.significant(3, cells.largest(), cells.bound()));
  }

  /** The values to so many decimals, or fewer if the error bound supports no more. */
  public String values(int decimals) {
    if (decimals < 0) {
      throw new IllegalArgumentException("decimals must not be negative, but is " + decimals);
    }
    return values(Digits.decimals(decimals, cells.bound()));
  }

  private String values(Digits digits) {
    String name = cells.numbers().name();
    String key = name.equals(sheet.main().name()) ? "" : cells.numbers().caption() + "\n";
    return key + table(cell -> digits.format(cell.value()));
  }

  /**
   * The policy's actions, with a dot where nothing is chosen. Actions that move about the grid are
   * shown as arrows, with a key.
   */
  public String actions() {
    Labels<?> names = Labels.of(sheet.model.actions());
    List<Arrows.Direction> arrows = cells.arrows().byAction();
    if (arrows.isEmpty()) {
      return table(cell -> choice(cell, names::at, "/")).toString();
    }
    return table(cell -> choice(cell, a -> arrows.get(a).ascii(), ""))
        .line(
            IntStream.range(0, arrows.size())
                .mapToObj(a -> arrows.get(a).ascii() + " " + names.at(a))
                .collect(Collectors.joining("   ")))
        .toString();
  }

  /** The values, and below them the actions. */
  @Override
  public String toString() {
    return values() + "\n\n" + actions() + sheet.estimate().map(note -> "\n\n" + note).orElse("");
  }

  private static String choice(Cell cell, Function<Integer, String> name, String between) {
    if (cell.actions().size() > 4) {
      return "mixed";
    }
    return cell.isTerminal()
        ? "."
        : cell.actions().stream().map(name).collect(Collectors.joining(between));
  }

  private TextTable table(Function<Cell, String> text) {
    TextTable table = new TextTable(TextTable.repeat('>', cells.columns().size() + 1));
    sheet.horizon().ifPresent(steps -> table.line("Step " + step + " of " + steps));
    List<String> header = new ArrayList<>(cells.columns().ticks());
    header.add(0, cells.rows().name() + " \\ " + cells.columns().name());
    table.row(header);
    for (int row = 0; row < cells.rows().size(); row++) {
      List<String> line = new ArrayList<>(List.of(cells.rows().ticks().get(row)));
      for (int column = 0; column < cells.columns().size(); column++) {
        Cell cell = cells.at(row, column);
        line.add(cell.isEmpty() ? "" : text.apply(cell));
      }
      table.row(line);
    }
    return cells.summary().isEmpty() ? table : table.line(cells.summary());
  }
}
