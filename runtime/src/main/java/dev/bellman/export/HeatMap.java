package dev.bellman.export;

import static java.util.stream.Collectors.toList;

import dev.bellman.impl.solve.ResultSheet;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Labels;
import dev.bellman.impl.text.TextTable;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Maps side by side, of actions, values and shares of time, each with as much writing as its cells
 * hold.
 */
final class HeatMap {
  static final int MAX_CELLS = 100;

  private static final double SIDE = 300;
  private static final double TOP = 40;
  private static final double CHARACTER = 7.4;
  private static final double MIN_FONT = 8.5;
  private static final int MAX_TOOLTIPS = 1_024;
  private static final String MIXED = "#d9dee6";

  private final String endings;
  private final Cells cells;
  private final Markup out;
  private final ActionKey key;
  private final DoubleSummaryStatistics range;
  private final double bound;
  private final Digits brief;
  private final Digits full;

  private final int rows;
  private final int columns;
  private final double left;
  private final double width;
  private final double height;

  private HeatMap(ResultSheet<?, ?> sheet, Cells cells, Markup out) {
    endings = sheet.endings();
    this.cells = cells;
    this.out = out;
    key =
        new ActionKey(
            sheet.model.actions(),
            cells.all().stream().flatMap(cell -> cell.actions().stream()).mapToInt(a -> a));
    range = cells.range();
    bound = cells.bound();
    brief = Digits.significant(3, cells.largest(), bound);
    full = Digits.forReader(cells.largest(), bound);
    rows = cells.rows().size();
    columns = cells.columns().size();

    left = 36 + CHARACTER * longest(cells.rows().ticks());
    width = Math.min(SIDE / columns, Math.max(SIDE / rows, 88));
    height = Math.min(SIDE / rows, Math.max(Math.min(width, 88), 26));
  }

  static <S, A> void addTo(Page page, ResultSheet<S, A> sheet, Cells cells) {
    HeatMap map = new HeatMap(sheet, cells, page.body.open("div", "class", "panels"));
    if (!sheet.isChain()) {
      map.actionPanel();
    }
    if (cells.all().stream().anyMatch(cell -> cell.share() > 0)) {
      map.sharePanel();
    }
    map.valuePanel(Labels.capitalized(new Wording<>(sheet).valueName()));
    page.body.close("div");
  }

  private void sharePanel() {
    double most = cells.all().stream().mapToDouble(Cell::share).max().orElse(0);
    // The root keeps small shares visible beside a large one.
    DoubleFunction<String> ramp = part -> Palette.share(Math.sqrt(part));
    Function<Cell, String> colour = cell -> ramp.apply(most > 0 ? cell.share() / most : 0);
    openPanel("Share of time", colour);
    write(cell -> cell.share() < 0.005 ? "" : Math.round(100 * cell.share()) + "%", colour, 0.5);
    closeDrawing();
    ActionKey.ramp(out, "0%", ramp, Digits.percent(most, 0));
    out.close("p").close("figure");
  }

  private void valuePanel(String caption) {
    openPanel(caption, this::valueColour);
    boolean arrowsToo = cells.arrows().exist() && Math.min(width, height) >= 44;
    boolean written =
        write(
            cell -> brief.format(cell.value()).replace("Infinity", "∞").replace("undefined", "?"),
            this::valueColour,
            arrowsToo ? 0.76 : 0.5);
    if (arrowsToo || !written) {
      drawArrows(this::valueColour, written ? 0.36 : 0.5, written ? 0.21 : 0.32);
    }
    closeDrawing();
    ActionKey.ramp(out, full.format(range.getMin()), Palette::value, full.format(range.getMax()));
    if (cells.all().stream().anyMatch(Cell::isTerminal)) {
      ActionKey.swatch(out, Palette.TERMINAL, endings);
    }
    if (cells.all().stream().anyMatch(Cell::isInfinite)) {
      ActionKey.swatch(out, Palette.INFINITE, "no finite value");
    }
    if (cells.all().stream().anyMatch(Cell::isStart)) {
      ActionKey.start(out);
    }
    out.close("p").close("figure");
  }

  private void actionPanel() {
    openPanel("Action", this::actionColour);
    if (cells.arrows().exist()) {
      drawArrows(this::actionColour, 0.5, 0.28);
    } else {
      write(cell -> cell.actions().size() == 1 ? choice(cell) : "", this::actionColour, 0.5);
    }
    closeDrawing();
    if (cells.arrows().exist() || cells.all().stream().anyMatch(c -> c.actions().size() == 1)) {
      key.list(out, cells.arrows());
    }
    if (cells.all().stream().anyMatch(cell -> cell.actions().size() > 1)) {
      ActionKey.swatch(out, MIXED, "drawn from several");
    }
    out.close("p").close("figure");
  }

  private String valueColour(Cell cell) {
    double span = range.getMax() - range.getMin();
    if (cell.isInfinite()) {
      return Palette.INFINITE;
    }
    return cell.isTerminal()
        ? Palette.TERMINAL
        : Palette.value(span > 2 * bound ? (cell.value() - range.getMin()) / span : 0.5);
  }

  private String actionColour(Cell cell) {
    List<Integer> actions = cell.actions();
    return actions.isEmpty()
        ? Palette.TERMINAL
        : actions.size() > 1 ? MIXED : key.colour(actions.get(0));
  }

  private String choice(Cell cell) {
    return cell.actions().stream().limit(8).map(key.names::at).collect(Collectors.joining(", "))
        + (cell.actions().size() > 8 ? ", ..." : "");
  }

  private void openPanel(String caption, Function<Cell, String> colour) {
    out.open("figure").element("figcaption", caption);
    out.openSvg(
        caption + " map", -left, -TOP, left + columns * width + 14, TOP + rows * height + 8);
    drawAxes();
    // One path for each colour, in units of cells, keeps a large map small.
    Map<String, StringBuilder> paths = new TreeMap<>();
    List<String> colours =
        cells.all().stream()
            .map(cell -> cell.isEmpty() ? "" : colour.apply(cell))
            .collect(toList());
    for (int i = 0; i < colours.size(); ) {
      int run = 1;
      while ((i + run) % columns != 0 && colours.get(i + run).equals(colours.get(i))) {
        run++;
      }
      paths
          .computeIfAbsent(colours.get(i), unused -> new StringBuilder())
          .append("M" + i % columns + " " + i / columns + "h" + run + "v1h-" + run + "z");
      i += run;
    }
    paths.remove("");
    String scale = "scale(" + (float) width + " " + (float) height + ")";
    out.open("g", "transform", scale, "shape-rendering", "crispEdges");
    paths.forEach((fill, path) -> out.shape("path", "fill", fill, "d", path));
    out.close("g");
    if (Math.min(width, height) >= 12) {
      StringBuilder lines = new StringBuilder();
      for (int row = 1; row < rows; row++) {
        lines.append("M" + Markup.point(0, row * height) + "l" + Markup.point(columns * width, 0));
      }
      for (int column = 1; column < columns; column++) {
        lines.append("M" + Markup.point(column * width, 0) + "l" + Markup.point(0, rows * height));
      }
      out.shape("path", "class", "gap", "d", lines);
    }
  }

  private void drawAxes() {
    out.label(cells.columns().name(), columns * width / 2, 10 - TOP, "middle");
    out.open("g", "transform", "rotate(-90)");
    out.label(cells.rows().name(), -rows * height / 2, 9 - left, "middle").close("g");
    List<String> ticks = cells.columns().ticks();
    int stride = stride((CHARACTER * longest(ticks) + 8) / width);
    for (int column = 0; column < columns; column += stride) {
      out.label(ticks.get(column), (column + 0.5) * width, -11, "middle");
    }
    for (int row = 0; row < rows; row += stride(17 / height)) {
      out.label(cells.rows().ticks().get(row), -7, (row + 0.5) * height, "end");
    }
  }

  /** Writes in every cell, or in none if the longest text doesn't fit. */
  private boolean write(Function<Cell, String> text, Function<Cell, String> colour, double down) {
    List<String> texts =
        cells.all().stream().map(c -> c.isEmpty() ? "" : text.apply(c)).collect(toList());
    double font = Math.min(Math.min(15, height * 0.6), 0.84 * width / (0.66 * longest(texts)));
    if (font < MIN_FONT) {
      return false;
    }
    out.open("g", "font-size", font, "text-anchor", "middle");
    for (int i = 0; i < texts.size(); i++) {
      Cell cell = cells.all().get(i);
      if (!texts.get(i).isEmpty()) {
        double y = top(i) + (cell.isTerminal() ? 0.5 : down) * height;
        String ink = Palette.ink(colour.apply(cell));
        out.element("text", texts.get(i), "x", side(i) + width / 2, "y", y, "fill", ink);
      }
    }
    out.close("g");
    return true;
  }

  private void drawArrows(Function<Cell, String> colour, double down, double reach) {
    if (!cells.arrows().exist() || Math.min(width, height) < 10) {
      return;
    }
    double length = Math.min(Math.min(width, height) * reach, 17);
    Map<String, StringBuilder> paths = new TreeMap<>();
    for (int i = 0; i < cells.all().size(); i++) {
      Cell cell = cells.all().get(i);
      for (int action : cell.actions()) {
        paths
            .computeIfAbsent(Palette.ink(colour.apply(cell)), unused -> new StringBuilder())
            .append("M" + Markup.point(side(i) + width / 2, top(i) + down * height))
            .append(arrow(cells.arrows().byAction().get(action), length, cell.actions().size()));
      }
    }
    out.open(
        "g", "fill", "none", "stroke-linecap", "round", "stroke-width", length > 8 ? 1.8 : 1.1);
    paths.forEach((ink, path) -> out.shape("path", "stroke", ink, "d", path));
    out.close("g");
  }

  /** A path from a cell's centre. A lone arrow passes through it; several start there. */
  private static String arrow(Arrows.Direction direction, double length, int together) {
    double norm = Math.hypot(direction.right(), direction.down());
    if (norm == 0) {
      return "m-2 0a2 2 0 1 0 4 0a2 2 0 1 0-4 0";
    }
    double x = direction.right() / norm * length;
    double y = direction.down() / norm * length;
    double head = together == 1 ? 0.55 : 0.27;
    String barb = Markup.point(head * (y - x), head * (-x - y));
    String back = Markup.point(head * (x - y), head * (x + y));
    String otherBarb = Markup.point(head * (-x - y), head * (x - y));
    String shaft =
        together == 1
            ? "m" + Markup.point(-x, -y) + "l" + Markup.point(2 * x, 2 * y)
            : "l" + Markup.point(x, y);
    return shaft + "l" + barb + "m" + back + "l" + otherBarb;
  }

  /** Marks the start, lays tooltips over the cells, and opens the key below the drawing. */
  private void closeDrawing() {
    out.open("g", "fill", "transparent");
    for (int i = 0; i < cells.all().size(); i++) {
      Cell cell = cells.all().get(i);
      if (cell.isStart() || (!cell.isEmpty() && cells.all().size() <= MAX_TOOLTIPS)) {
        String outline = cell.isStart() ? Palette.START_OUTLINE : "";
        out.open(
            "rect", "x", side(i), "y", top(i), "width", width, "height", height, "style", outline);
        out.element("title", tooltip(i)).close("rect");
      }
    }
    out.close("g").close("svg").open("p", "class", "key");
  }

  private String tooltip(int index) {
    Cell cell = cells.all().get(index);
    return String.format(
        "%s %s, %s %s\n%s\n%s",
        cells.rows().name(),
        cells.rows().ticks().get(index / columns),
        cells.columns().name(),
        cells.columns().ticks().get(index % columns),
        full.format(cell.value())
            + (cell.share() > 0 ? "\n" + Digits.percent(cell.share(), 0) + " of the time" : ""),
        cell.isTerminal() ? endings : choice(cell));
  }

  private double side(int index) {
    return (index % columns) * width;
  }

  private double top(int index) {
    return Math.floorDiv(index, columns) * height;
  }

  /** The smallest round number of cells between ticks that leaves them room. */
  private static int stride(double needed) {
    return IntStream.of(1, 2, 5, 10, 20).filter(step -> step >= needed).findFirst().orElse(50);
  }

  private static int longest(List<String> texts) {
    return texts.stream().mapToInt(TextTable::width).max().orElse(0);
  }
}
