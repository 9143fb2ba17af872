package dev.bellman.formats;

import static dev.bellman.formats.CsvColumn.ACTION;
import static dev.bellman.formats.CsvColumn.NEXT_STATE;
import static dev.bellman.formats.CsvColumn.PROBABILITY;
import static dev.bellman.formats.CsvColumn.STATE;
import static dev.bellman.formats.CsvColumn.STEP;
import static dev.bellman.formats.TextFile.quoted;

import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Labels;
import dev.bellman.impl.text.SpreadsheetText;
import java.io.IOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which columns of a transition matrix hold what, and which state each row and column is about. */
final class MatrixLayout {
  /** How far the rows' names may be from the first heading, past an index or an action. */
  private static final int MAX_NAME_DISTANCE = 5;

  private static final Pattern SIDE = Pattern.compile("(?i)^(?:from|to)[\\s_.:]++(?=.)");
  private static final Pattern FROM = Pattern.compile("(?i)from[\\s_.:].+");
  private static final Pattern TO = Pattern.compile("(?i)to[\\s_.:].+");

  /** Where the rows are named, or −1 if they come in the order of the columns. */
  final int nameColumn;

  final int[] stateColumns;
  final int[] totalColumns;
  final boolean byColumns;
  final Amounts amounts;
  final NumberFormat format;

  private final CsvTable table;
  private final CsvRow header;
  private final Set<String> rowNames = new HashSet<>();

  /** The row's name for each loose spelling, unless several rows share it. */
  private final Map<String, Optional<String>> rowByKey = new HashMap<>();

  /** Whether the names say which side they are on, as {@code From_A} and {@code To_A} do. */
  private final boolean prefixed;

  /** The columns whose heading names a row or a listed state. */
  private final BitSet known = new BitSet();

  private int rowCount;

  /** The layout of a table that {@link #nameColumn} or {@link #lacksRowNames} accepts. */
  static MatrixLayout of(CsvTable table, Names<?> states) throws IOException {
    int nameColumn = nameColumn(table);
    MatrixLayout layout = new MatrixLayout(table, nameColumn, states);
    if (nameColumn >= 0) {
      return layout;
    }
    CsvRow top = table.header();
    boolean numbers = holdsOnlyNumbers(top);
    if (numbers && states.areListed() && layout.rowCount + 1 == states.size()) {
      return new MatrixLayout(headedBy(states, table), -1, states);
    }
    if (layout.rowCount != layout.stateColumns.length) {
      throw top.fault(
          numbers
              ? "found no header, only numbers. For a square matrix without names, list the states in their order with states(...)"
              : "found no header that fits: without names for its rows a matrix must be square, but this has %s and %s. A header has %s"
                  .formatted(
                      Digits.count(layout.rowCount, "row"),
                      Digits.count(layout.stateColumns.length, "column"),
                      TransitionReader.WANTED_HEADER));
    }
    return layout;
  }

  /** The same rows and the header's own, under the names of the listed states. */
  private static CsvTable headedBy(Names<?> states, CsvTable table) {
    CsvRow top = table.header();
    List<CsvRow> rows = Stream.concat(Stream.of(top), table.firstRows().stream()).toList();
    int indent = rows.stream().flatMapToInt(CsvRow::filled).min().orElse(0);
    Labels<?> labels = Labels.spelled(states.values(), String::valueOf);
    List<String> names =
        IntStream.range(-indent, Math.max(states.size(), table.width() - indent))
            .mapToObj(i -> i < 0 || i >= states.size() ? "" : SpreadsheetText.cell(labels.at(i)))
            .toList();
    CsvRow header = new CsvRow(top.file(), top.line() - 1, names, names);
    return new CsvTable(table.settings(), table.source(), table.titles(), header, rows);
  }

  private MatrixLayout(CsvTable table, int nameColumn, Names<?> states) throws IOException {
    this.table = table;
    this.nameColumn = nameColumn;
    header = table.header();
    BitSet numeric = new BitSet();
    Set<String> written = new HashSet<>();
    table.forEachRow(
        row -> {
          rowCount++;
          written.add(row.name(nameColumn));
          row.filled()
              .filter(c -> !numeric.get(c) && (row.isNumber(c) || row.isRest(c)))
              .forEach(numeric::set);
        });
    boolean eitherSide = STATE.fits(header.cell(nameColumn));
    int[] candidates =
        header
            .filled()
            .filter(c -> eitherSide ? c != nameColumn : c > nameColumn)
            .filter(c -> !table.settings().ignores(header.cell(c)))
            .toArray();
    List<String> headings = IntStream.of(candidates).mapToObj(header::name).toList();
    Set<String> rowKeys = written.stream().map(Names::loose).collect(Collectors.toSet());
    prefixed =
        nameColumn >= 0
            && headings.stream()
                .noneMatch(name -> rowKeys.contains(Names.loose(name)) && !Margins.isTotal(name));
    for (String name : written) {
      if (rowNames.add(bare(name))) {
        rowByKey.merge(
            Names.loose(bare(name)), Optional.of(bare(name)), (one, other) -> Optional.empty());
      }
    }
    byColumns = isByColumns(written, headings);
    for (int c : candidates) {
      String name = bare(header.name(c));
      known.set(
          c,
          states.areListed()
              ? states.knows(name)
              : rowByKey.containsKey(Names.loose(name)) && !Margins.isTotal(name));
    }
    amounts = new Amounts(table, column -> !byColumns && mayHaveRole(column));
    if (byColumns && !amounts.columns.isEmpty()) {
      throw header.fault("a matrix by columns takes its amounts from rewards(table)");
    }
    totalColumns =
        IntStream.of(candidates)
            .filter(c -> !known.get(c))
            .filter(
                c -> Margins.isTotal(header.cell(c)) || header.cell(c).equalsIgnoreCase("check"))
            .toArray();
    BitSet others = new BitSet();
    IntStream.concat(
            IntStream.of(totalColumns),
            IntStream.of(
                amounts.and(
                    amounts.passedOver,
                    table.column(ACTION, this::mayHaveRole),
                    table.column(STEP, this::mayHaveRole))))
        .filter(c -> c >= 0)
        .forEach(others::set);
    // A column that no row names may be a terminal state's, which the caller then has to declare.
    boolean open = !states.areListed() && !byColumns;
    stateColumns =
        IntStream.of(candidates)
            .filter(
                c ->
                    known.get(c)
                        || (!others.get(c) && (nameColumn < 0 || (open && numeric.get(c)))))
            .toArray();
    format = table.format(amounts.and(stateColumns));
  }

  private boolean isByColumns(Set<String> rows, List<String> headings) {
    CsvSettings settings = table.settings();
    String corner = header.cell(nameColumn);
    if (settings.byColumns || nameColumn < 0 || settings.headings.containsKey(STATE)) {
      return settings.byColumns;
    }
    if (table.column(NEXT_STATE, column -> column == nameColumn) >= 0) {
      if (settings.headings.containsKey(NEXT_STATE)) {
        return true;
      }
      throw header.fault(
          "%1$s could be about the rows or the columns. If the rows are the states reached, call byColumns(); if not, column(CsvColumn.STATE, %1$s)"
              .formatted(quoted(corner)));
    }
    String[] halves = corner.split("[\\\\/|]", -1);
    return halves.length == 2
        ? NEXT_STATE.fits(halves[0]) && STATE.fits(halves[1])
        : Names.loose(corner).equals("tofrom")
            || (prefixed
                && (rows.stream().allMatch(TO.asMatchPredicate())
                    || headings.stream().anyMatch(FROM.asMatchPredicate())));
  }

  /**
   * Among the states, a single letter is a state: R is for recovered more often than for reward.
   */
  boolean mayHaveRole(int column) {
    String heading = header.cell(column);
    return !known.get(column)
        && column != nameColumn
        && (column < nameColumn
            || heading.length() > 1
            || table.settings().headings.containsValue(heading));
  }

  boolean lacksRow(int column) {
    return nameColumn >= 0 && !known.get(column);
  }

  /** The state that a column stands for, in the spelling of its row. */
  String columnName(int column) {
    String name = bare(header.name(column));
    return rowNames.contains(name) || !header.name(column).equals(header.cell(column))
        ? name
        : rowByKey.getOrDefault(Names.loose(name), Optional.empty()).orElse(name);
  }

  /** The number of the state that a row stands for, given how many rows came before it. */
  int rowState(CsvRow row, int index, Names<?> states) {
    if (nameColumn < 0) {
      return states.number(row, columnName(stateColumns[index]));
    }
    return row.cell(nameColumn).isEmpty()
        ? states.number(row, nameColumn)
        : states.number(row, bare(row.name(nameColumn)));
  }

  /** Whether a row was dismissed, or holds totals in a matrix that has a column of them too. */
  boolean passesOver(CsvRow row) {
    String name = row.cell(nameColumn);
    return !name.isEmpty()
        && (table.settings().ignores(name) || (totalColumns.length > 0 && Margins.isTotal(name)));
  }

  void checkTotals(CsvRow row, double sum) {
    for (int column : totalColumns) {
      if (row.isNumber(column) && !addsUpTo(sum, row.number(column, format))) {
        throw row.fault(
            column,
            "is not the row's total, %s. Mend the row, or if the column doesn't matter, %s. %s"
                .formatted(Digits.show(sum), Leftovers.dismissal(header.cell(column)), hint(false))
                .strip());
      }
    }
  }

  /** Up to rounding for print. A sum that has a {@link Transitions#REST} in it always fits. */
  private static boolean addsUpTo(double sum, double total) {
    return Double.isNaN(sum) || Math.abs(sum - total) <= Rounded.MAX_GAP * Math.max(1, total);
  }

  /** What to say of a row that doesn't add up; may be empty. */
  String hint(boolean addsUpTheOtherWay) {
    if (addsUpTheOtherWay) {
      return byColumns
          ? "The rows add up to 1. If they are the states left, head them \"from\", without byColumns()"
          : "The columns add up to 1. If they are the states left, call byColumns()";
    }
    List<String> rowless =
        IntStream.of(stateColumns)
            .filter(this::lacksRow)
            .mapToObj(column -> quoted(header.cell(column)))
            .toList();
    return rowless.isEmpty()
        ? ""
        : ("That counts %s, which no row names. If one is no state, read it with"
                + " column(CsvColumn.REWARD, heading) or measure(heading), or dismiss it with"
                + " ignore(heading). If the numbers are counts, call weights(); if rates, rates()")
            .formatted(Labels.firstFew(rowless));
  }

  private String bare(String name) {
    return prefixed ? SIDE.matcher(name).replaceFirst("") : name;
  }

  /** The column whose cells also head other columns, or −1. Without a heading, it comes first. */
  static int nameColumn(CsvTable table) {
    List<String> headings = table.header().cells().stream().map(MatrixLayout::key).toList();
    int best = -1;
    long most = 0;
    int firstHeading = table.header().filled().findFirst().orElse(0);
    for (int column = 0; column < table.width(); column++) {
      int c = column;
      String heading = table.header().cell(column);
      boolean isState = STATE.fits(heading);
      if (!isState
          && (Math.abs(column - firstHeading) > MAX_NAME_DISTANCE
              || NumberFormat.isNumber(heading)
              || ACTION.fits(heading)
              || (STEP.fits(heading) && heading.length() > 1))) {
        continue;
      }
      Set<String> below =
          table.firstRows().stream()
              .map(row -> key(row.cell(c)))
              .filter(name -> !name.isEmpty())
              .collect(Collectors.toSet());
      long named = headings.stream().skip(isState ? 0 : column + 1).filter(below::contains).count();
      if (!below.contains(headings.get(column)) && named > 0 && (named > most || isState)) {
        best = column;
        most = isState ? Long.MAX_VALUE : named;
      }
    }
    return best;
  }

  /** Whether only numbers follow the header, and it has none of a list's headings. */
  static boolean lacksRowNames(CsvTable table) {
    CsvRow top = table.header();
    return !table.firstRows().isEmpty()
        && holdsOnlyNumbers(table.firstRows().get(0))
        && (top.filled().count() > 1 || holdsOnlyNumbers(top))
        && top.cells().stream()
            .filter(heading -> heading.length() > 1)
            .noneMatch(h -> STATE.fits(h) || NEXT_STATE.fits(h) || PROBABILITY.fits(h));
  }

  private static boolean holdsOnlyNumbers(CsvRow row) {
    return row.filled().allMatch(c -> row.isNumber(c) || row.isBlank(c) || row.isRest(c));
  }

  private static String key(String cell) {
    return Names.loose(SIDE.matcher(SpreadsheetText.name(cell)).replaceFirst(""));
  }
}
