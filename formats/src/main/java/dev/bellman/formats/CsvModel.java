package dev.bellman.formats;

import dev.bellman.MdpBuilder;
import dev.bellman.Policy;
import dev.bellman.simulation.Trajectory;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Reads a model from a CSV table or an {@code .xlsx} workbook, as people save or type it.
 * Immutable: each setting returns a copy.
 *
 * <p>A table is a list with the {@link CsvColumn columns} state, action, next state, probability
 * and reward, or a matrix with states down the side and across the top. Without an action column it
 * is a chain, whose one action is {@code STEP}. Commas, semicolons or tabs may separate the cells.
 *
 * <p>Every number in a model, a table of rewards or a log is used, or dismissed with {@link
 * #ignore}, or else the file is refused. Titles, notes and columns of text pass.
 *
 * <p>Whatever is wrong with a file's content gives a {@link ModelFileException}.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class CsvModel<S, A> {
  private final Path file;
  private final CsvSettings settings;
  private final Supplier<Names<S>> states;
  private final Supplier<Names<A>> actions;

  private CsvModel(
      Path file, CsvSettings settings, Supplier<Names<S>> states, Supplier<Names<A>> actions) {
    this.file = file;
    this.settings = settings;
    this.states = states;
    this.actions = actions;
  }

  /** Reads a model with the default settings; see {@link #read()}. */
  public static MdpBuilder<String, String> read(Path file) throws IOException {
    return from(file).read();
  }

  /** A reader of a file in UTF-8, whose states and actions are their names. */
  public static CsvModel<String, String> from(Path file) {
    return new CsvModel<>(
        Objects.requireNonNull(file, "file"),
        new CsvSettings(),
        () -> Names.asWritten(CsvColumn.STATE),
        () -> Names.asWritten(CsvColumn.ACTION));
  }

  /**
   * Reads state names as these values, by their {@code toString} or an enum constant's name. Case
   * and spacing may differ, so {@code Worn out} is {@code WORN_OUT}. Any other name is a fault.
   */
  public <T> CsvModel<T, A> states(List<T> values) {
    List<T> copy = List.copyOf(values);
    return new CsvModel<>(file, settings, () -> Names.among(CsvColumn.STATE, copy), actions);
  }

  /** Reads state names as the constants of an enum. */
  public <T extends Enum<T>> CsvModel<T, A> states(Class<T> type) {
    return states(List.of(type.getEnumConstants()));
  }

  /** Reads action names as these values, as {@link #states(List)} reads states. */
  public <T> CsvModel<S, T> actions(List<T> values) {
    List<T> copy = List.copyOf(values);
    return new CsvModel<>(file, settings, states, () -> Names.among(CsvColumn.ACTION, copy));
  }

  /** Reads action names as the constants of an enum. For a chain, that is {@code NoAction}. */
  public <T extends Enum<T>> CsvModel<S, T> actions(Class<T> type) {
    return actions(List.of(type.getEnumConstants()));
  }

  /** Decodes the files with another encoding than UTF-8. */
  public CsvModel<S, A> charset(Charset charset) {
    return with(copy -> copy.charset = Objects.requireNonNull(charset, "charset"));
  }

  /** Says whether decimals follow a point or a comma, for a table whose numbers don't show it. */
  public CsvModel<S, A> decimalMark(char mark) {
    if (mark != '.' && mark != ',') {
      throw new IllegalArgumentException(
          "the decimal mark must be '.' or ',', but is '" + mark + "'");
    }
    return with(copy -> copy.decimalMark = mark);
  }

  /** Reads counts or weights in place of probabilities, and divides each by their total. */
  public CsvModel<S, A> weights() {
    return with(copy -> copy.weights = true);
  }

  /**
   * Reads a matrix's numbers as rates. A negative one on the diagonal must cancel the rest of its
   * row. A list needs only a {@link CsvColumn#RATE} column.
   */
  public CsvModel<S, A> rates() {
    return with(copy -> copy.rates = true);
  }

  /** Reads a matrix whose columns are the states left, and whose rows are the states reached. */
  public CsvModel<S, A> byColumns() {
    return with(copy -> copy.byColumns = true);
  }

  /** Chooses the sheet of a workbook in which several hold numbers. */
  public CsvModel<S, A> sheet(String name) {
    return with(copy -> copy.sheet = Objects.requireNonNull(name, "name"));
  }

  /**
   * Dismisses the columns under these headings; {@code ""} stands for those without one. A name
   * that heads no column dismisses the rows that start with it. In a matrix it does both.
   */
  public CsvModel<S, A> ignore(String... names) {
    return with(copy -> List.of(names).forEach(name -> copy.ignored.add(Names.loose(name))));
  }

  /** Takes a reward, cost or measure that the tables leave out as 0. Without this it is a fault. */
  public CsvModel<S, A> blanksAreZero() {
    return with(copy -> copy.blanksAreZero = true);
  }

  /**
   * Finds a column under the given heading. Naming the reward dismisses a column headed just {@code
   * cost}, and the other way round.
   */
  public CsvModel<S, A> column(CsvColumn column, String heading) {
    return with(copy -> copy.headings.put(column, Objects.requireNonNull(heading, "heading")));
  }

  /** Reads the column under this heading as a measure of that name: tracked, but not optimised. */
  public CsvModel<S, A> measure(String heading) {
    return with(copy -> copy.measures.add(Objects.requireNonNull(heading, "heading")));
  }

  /** Reads a column as a {@link #measure} for each unit of time, with rates or durations. */
  public CsvModel<S, A> measureRate(String heading) {
    return measure(heading).with(copy -> copy.measureRates.add(heading));
  }

  /**
   * Adds the rewards, costs, measures or durations of a second table. A row names a state, and may
   * name an action, a next state and a step. It pays on every transition that fits, on top of what
   * other rows pay. Some row must fit each transition, unless {@link #blanksAreZero}.
   */
  public CsvModel<S, A> rewards(Path table) {
    if (settings.rewards != null) {
      throw new IllegalStateException(
          "there is a table of rewards already: put both in one, a column for each amount");
    }
    return with(copy -> copy.rewards = Objects.requireNonNull(table, "table"));
  }

  /** Adds the {@link #rewards(Path) rewards} on one sheet of a workbook. */
  public CsvModel<S, A> rewards(Path workbook, String sheet) {
    return rewards(workbook)
        .with(copy -> copy.rewardSheet = Objects.requireNonNull(sheet, "sheet"));
  }

  /**
   * A builder that holds the table's transitions and rewards, and minimizes if they are costs. A
   * column of steps sets the horizon. The caller adds the discount, the start and any terminal
   * states. A state that has no row and is not terminal is refused by {@code build}, with the line
   * that names it.
   */
  public MdpBuilder<S, A> read() throws IOException {
    CsvTable table = TransitionReader.find(file, settings);
    CsvTable rewards =
        settings.rewards == null ? null : RewardTable.find(settings.rewards, settings);
    table.requireGivenHeadings(rewards == null ? table : rewards);
    Transitions<S, A> model = TransitionReader.read(table, states.get(), actions.get());
    List<Amounts> tables =
        rewards == null
            ? List.of(model.amounts)
            : List.of(model.amounts, RewardTable.addTo(model, rewards));
    MdpBuilder<S, A> builder = new TableRules<>(model).builder();
    if (model.takesTime()) {
      tables.forEach(amounts -> amounts.requireClearTiming(model.inRates));
    }
    return tables.stream().anyMatch(amounts -> amounts.areCosts) ? builder.minimize() : builder;
  }

  /**
   * Reads the file as a log of episodes, for {@code ModelEstimator}. Each row has a state, and the
   * action and reward of the step that leaves it. The state reached is in a column of its own, or
   * in the episode's next row. An episode counts as cut short unless its last row has an ending.
   * The episodes of a log of costs are marked as such, so that their estimate minimizes.
   */
  public List<Trajectory<S, A>> readEpisodes() throws IOException {
    return EpisodeLog.read(file, settings, states.get(), actions.get());
  }

  /**
   * Reads the file as a policy, with the columns state, action and perhaps probability and step.
   */
  public Policy<S, A> readPolicy() throws IOException {
    return results().policy();
  }

  /** Reads the file as a table of values; if it has a step column, those of step 0. */
  public Map<S, Double> readValues() throws IOException {
    return readValues(0);
  }

  /** Reads the values of step {@code t}. */
  public Map<S, Double> readValues(int t) throws IOException {
    return results().values(t);
  }

  /** Reads the file as a table of Q by state and action; if it has a step column, of step 0. */
  public Map<S, Map<A, Double>> readQValues() throws IOException {
    return readQValues(0);
  }

  /** Reads Q at step {@code t}. */
  public Map<S, Map<A, Double>> readQValues(int t) throws IOException {
    return results().qValues(t);
  }

  private ResultTables<S, A> results() {
    return new ResultTables<>(file, settings, states.get(), actions.get());
  }

  private CsvModel<S, A> with(Consumer<CsvSettings> change) {
    CsvSettings copy = settings.copy();
    change.accept(copy);
    return new CsvModel<>(file, copy, states, actions);
  }
}
