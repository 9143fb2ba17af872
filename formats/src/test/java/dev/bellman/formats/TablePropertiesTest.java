package dev.bellman.formats;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;

import dev.bellman.InvalidModelException;
import dev.bellman.Mdp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A random model's table, with something added or left out, is read as that model or refused.
 * -Dfuzz.files sets how many.
 */
class TablePropertiesTest {
  private static final int FILES = Integer.getInteger("fuzz.files", 600);
  private static final List<String> LABELS =
      List.of("Total", "All", "Σ", "Year", "Net profit", "x", "Id", "Check", "");

  private enum Layout {
    LIST,
    MATRIX,
    BY_COLUMNS,
    NO_ROW_NAMES
  }

  private enum Change {
    NONE,
    TITLE_AND_NOTE,
    TEXT_COLUMN,
    NUMBER_COLUMN,
    RENAMED_COLUMN,
    BLOCK_ABOVE,
    BLOCK_BELOW,
    BLOCK_BESIDE,
    MARGIN_COLUMN,
    MARGIN_ROW,
    BOTH_MARGINS,
    BLANK
  }

  @TempDir Path directory;

  @Test
  void aTableIsReadAsItsModelOrRefused() throws IOException {
    int accepted = 0;
    for (int seed = 0; seed < FILES; seed++) {
      Random random = new Random(seed * 7_919L);
      Sample sample = new Sample(random);
      Change change = Change.values()[seed % Change.values().length];
      sample.apply(change);
      CsvModel<String, String> table = CsvModel.from(save(sample.rows, random));
      String what = "seed " + seed + ", " + change + ": " + sample.rows;
      Mdp<String, String> mdp;
      try {
        mdp = (sample.counted ? table.weights() : table).read().discount(0.9).build();
      } catch (ModelFileException | InvalidModelException refusal) {
        assertWithMessage(what + refusal).that(change).isNoneOf(Change.NONE, Change.TITLE_AND_NOTE);
        assertWithMessage(what).that(refusal.getMessage()).containsMatch("line [1-9][0-9]*: \\S");
        continue;
      }
      sample.assertIs(mdp, what);
      accepted++;
    }
    assertThat(accepted).isGreaterThan(FILES / 5);
  }

  private Path save(List<List<String>> rows, Random random) throws IOException {
    int kind = random.nextInt(4);
    if (kind == 0) {
      var parts = Workbooks.parts(Map.of("Model", Workbooks.sheetData(rows)));
      return Workbooks.write(directory.resolve("m.xlsx"), parts);
    }
    String separator = List.of(",", ";", "\t").get(kind - 1);
    String text = rows.stream().map(row -> String.join(separator, row)).collect(joining("\r\n"));
    return Files.writeString(directory.resolve("m.csv"), kind == 2 ? text.replace('.', ',') : text);
  }

  /** A model as counts out of 1,000 and amounts, and the rows that spell it. */
  private static final class Sample {
    final List<List<String>> rows = new ArrayList<>();
    final boolean counted;

    private final Random random;
    private final Layout layout;
    private final List<String> states;
    private final List<String> actions;
    private final int[][][] counts;
    private final int[][] amounts;
    private final boolean costs;

    /** The columns of chances. */
    private final int from;

    private final int to;

    Sample(Random random) {
      this.random = random;
      layout = Layout.values()[random.nextInt(Layout.values().length)];
      counted = random.nextBoolean();
      int n = 2 + random.nextInt(4);
      states = List.of("New", "Good", "Fair", "Worn", "Down").subList(0, n);
      boolean chain = layout == Layout.NO_ROW_NAMES || random.nextBoolean();
      actions = chain ? List.of("STEP") : List.of("Run", "Mend");
      boolean paid = layout != Layout.BY_COLUMNS;
      costs = paid && random.nextBoolean();
      counts = new int[actions.size()][n][];
      amounts = new int[actions.size()][n];
      for (int a = 0; a < actions.size(); a++) {
        for (int s = 0; s < n; s++) {
          counts[a][s] = split(n);
          amounts[a][s] = paid ? 1 + random.nextInt(random.nextBoolean() ? 2 : 500) : 0;
        }
      }
      List<String> header = new ArrayList<>(chain ? List.of() : List.of("action"));
      switch (layout) {
        case LIST -> header.addAll(List.of("from", "to"));
        case MATRIX -> header.add(List.of("", "state", "from \\ to").get(random.nextInt(3)));
        case BY_COLUMNS -> header.add("to \\ from");
        case NO_ROW_NAMES -> {}
      }
      from = header.size();
      header.addAll(layout == Layout.LIST ? List.of(counted ? "count" : "p") : states);
      to = header.size();
      header.addAll(paid ? List.of(costs ? "cost" : "reward") : List.of());
      rows.add(header);
      for (int a = 0; a < actions.size(); a++) {
        for (int s = 0; s < n; s++) {
          addRows(a, s, chain ? List.of() : List.of(actions.get(a)), paid);
        }
      }
    }

    private int[] split(int n) {
      int[] parts = new int[n];
      int left = 1000;
      for (int i = 0; i < n - 1; i++) {
        parts[i] = 1 + random.nextInt(left / 2);
        left -= parts[i];
      }
      parts[n - 1] = left;
      return parts;
    }

    private void addRows(int a, int s, List<String> action, boolean paid) {
      for (int next = 0; next < (layout == Layout.LIST ? states.size() : 1); next++) {
        List<String> row = new ArrayList<>(action);
        if (layout != Layout.NO_ROW_NAMES) {
          row.add(states.get(s));
        }
        if (layout == Layout.LIST) {
          row.addAll(List.of(states.get(next), number(counts[a][s][next])));
        }
        for (int k = 0; layout != Layout.LIST && k < states.size(); k++) {
          row.add(number(layout == Layout.BY_COLUMNS ? counts[a][k][s] : counts[a][s][k]));
        }
        row.addAll(paid ? List.of("" + amounts[a][s]) : List.of());
        rows.add(row);
      }
    }

    private String number(long count) {
      return counted ? "" + count : "" + count / 1000.0;
    }

    private long count(String cell) {
      return Math.round(Double.parseDouble(cell) * (counted ? 1 : 1000));
    }

    void apply(Change change) {
      String label = LABELS.get(random.nextInt(LABELS.size()));
      int width = rows.get(0).size();
      List<List<String>> block = rows.stream().<List<String>>map(ArrayList::new).toList();
      if (random.nextBoolean()) {
        block = block.subList(1, block.size());
      }
      switch (change) {
        case NONE -> {}
        case TITLE_AND_NOTE -> {
          rows.add(0, List.of("Machines of 2026"));
          rows.add(1, List.of());
          rows.add(List.of("Invented figures"));
        }
        case TEXT_COLUMN, NUMBER_COLUMN -> {
          int place = random.nextInt(width + 1);
          rows.get(0).add(place, change == Change.TEXT_COLUMN ? "Remark" : label);
          int kind = random.nextInt(3);
          for (List<String> row : rows.subList(1, rows.size())) {
            String number = number(kind == 0 ? 1000 : random.nextInt(kind == 1 ? 1000 : 9000));
            row.add(place, change == Change.TEXT_COLUMN ? "as seen" : number);
          }
        }
        case RENAMED_COLUMN -> {
          // Where only the header names the states, a new name there is simply another state.
          int column = layout == Layout.NO_ROW_NAMES ? width - 1 : random.nextInt(width);
          boolean corner = layout == Layout.BY_COLUMNS && column == from - 1;
          // A column of ones that is headed as a total is the very file that a margin gives.
          boolean total = label.equals("Total") || label.equals("Check");
          rows.get(0).set(corner ? from : column, total ? "Other" : label);
        }
        case BLOCK_ABOVE, BLOCK_BELOW -> {
          List<List<String>> added = new ArrayList<>(block);
          added.add(change == Change.BLOCK_ABOVE ? added.size() : 0, List.of(label));
          rows.addAll(change == Change.BLOCK_ABOVE ? 0 : rows.size(), added);
        }
        case BLOCK_BESIDE -> {
          for (int r = 0; r < block.size(); r++) {
            List<String> row = rows.get(rows.size() - block.size() + r);
            row.add("");
            row.addAll(block.get(r));
          }
        }
        case MARGIN_COLUMN -> addMarginColumn(label);
        case MARGIN_ROW -> addMarginRow(label, to);
        case BOTH_MARGINS -> {
          addMarginColumn(label);
          addMarginRow(label, to + 1);
        }
        case BLANK -> {
          // A blank count in a matrix is 0, and so a model of its own.
          int column = random.nextInt(width);
          if (!counted || layout == Layout.LIST || column < from || column >= to) {
            rows.get(1 + random.nextInt(rows.size() - 1)).set(column, "");
          }
        }
      }
    }

    private void addMarginColumn(String label) {
      rows.get(0).add(to, label);
      for (List<String> row : rows.subList(1, rows.size())) {
        row.add(to, number(row.subList(from, to).stream().mapToLong(this::count).sum()));
      }
    }

    private void addMarginRow(String label, int end) {
      String[] margin = new String[rows.get(0).size()];
      Arrays.fill(margin, random.nextBoolean() ? label : "");
      if (from > 0) {
        margin[from - 1] = label;
      }
      for (int c = from; c < margin.length; c++) {
        int column = c;
        long sum = rows.stream().skip(1).mapToLong(row -> count(row.get(column))).sum();
        margin[c] = c < end || random.nextBoolean() ? number(sum) : "";
      }
      rows.add(List.of(margin));
    }

    void assertIs(Mdp<String, String> mdp, String what) {
      assertWithMessage(what).that(mdp.states()).isEqualTo(states);
      assertWithMessage(what).that(mdp.minimizes()).isEqualTo(costs);
      for (int s = 0; s < states.size(); s++) {
        String state = states.get(s);
        assertWithMessage(what).that(mdp.actions(state)).isEqualTo(actions);
        for (int a = 0; a < actions.size(); a++) {
          String action = actions.get(a);
          assertWithMessage(what).that(mdp.reward(state, action)).isWithin(1e-9).of(amounts[a][s]);
          assertWithMessage(what)
              .that(states.stream().mapToDouble(n -> mdp.probability(state, action, n)).toArray())
              .usingTolerance(1e-12)
              .containsExactly(IntStream.of(counts[a][s]).mapToDouble(c -> c / 1000.0).toArray())
              .inOrder();
        }
      }
    }
  }
}
