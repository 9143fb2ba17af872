package dev.bellman.export;

import static java.util.stream.Collectors.toList;

import dev.bellman.Mdp;
import dev.bellman.export.Diagram.Edge;
import dev.bellman.export.Diagram.Node;
import dev.bellman.impl.solve.ResultSheet;
import dev.bellman.impl.text.Labels;
import dev.bellman.impl.text.TextTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/** A small model's states round an ellipse, with a curved arrow for each outcome. */
final class TransitionGraph {
  private static final int MAX_STATES = 12;
  private static final int MAX_OPEN_STATES = 6;
  private static final int MAX_ARROWS = 40;
  private static final int CURVE_POINTS = 100;

  private record Point(double x, double y) {
    Point towards(double angle, double distance) {
      return new Point(x + distance * Math.cos(angle), y + distance * Math.sin(angle));
    }

    double angleTo(Point other) {
      return Math.atan2(other.y - y, other.x - x);
    }

    @Override
    public String toString() {
      return Markup.point(x, y);
    }
  }

  private record Box(Point centre, double width, double height) {
    boolean meets(Point point, double otherWidth, double otherHeight) {
      return 2 * Math.abs(point.x - centre.x) < width + otherWidth
          && 2 * Math.abs(point.y - centre.y) < height + otherHeight;
    }
  }

  private final Diagram diagram;
  private final ActionKey key;
  private final boolean chain;

  /** The nodes, and then the labels placed so far. */
  private final List<Box> boxes = new ArrayList<>();

  private final Markup shapes = new Markup();
  private final Markup labels = new Markup();
  private double halfWidth;
  private double top;
  private double bottom;
  private int unlabelled;

  private TransitionGraph(Diagram diagram, List<?> actions, boolean chain) {
    this.chain = chain;
    this.diagram = diagram;
    key = new ActionKey(actions, diagram.edges().stream().mapToInt(Edge::action));
  }

  /** Adds the graph and says true, unless the model is too large for one. */
  static <S, A> boolean addTo(Page page, ResultSheet<S, A> sheet) {
    Mdp<S, A> model = sheet.model;
    Optional<Diagram> diagram = Optional.empty();
    if (model.states().size() <= MAX_STATES) {
      diagram = Diagram.upTo(MAX_ARROWS, model, sheet, /* onlyChosen= */ false);
      if (!diagram.isPresent()) {
        diagram = Diagram.upTo(MAX_ARROWS, model, sheet, /* onlyChosen= */ true);
        diagram.ifPresent(d -> page.leaveOut("The graph shows only the actions that are taken."));
      }
    }
    if (!diagram.isPresent()) {
      return false;
    }
    page.openSection(
        model.horizon().isPresent() ? "Transition graph at step 0" : "Transition graph",
        ("Each state shows its " + new Wording<>(sheet).valueName() + ", and each arrow its")
            + (" probability and any " + (model.minimizes() ? "cost." : "reward."))
            + (sheet.isChain() ? "" : " Solid ones are the policy's actions."));
    List<String> values =
        model.states().stream().map(sheet.drawn().rounded(model.states())).collect(toList());
    TransitionGraph graph = new TransitionGraph(diagram.get(), model.actions(), sheet.isChain());
    page.foldedIf(
        model.states().size() > MAX_OPEN_STATES,
        "The graph",
        () -> graph.draw(page, Labels.of(model.states()).within(20), values));
    page.closeSection();
    return true;
  }

  private void draw(Page page, Labels<?> names, List<String> values) {
    int count = diagram.nodes().size();
    double radius = count == 1 ? 0 : (count == 2 ? 150 : 130 + 22 * count);
    for (int s = 0; s < count; s++) {
      double angle = outward(s);
      Point centre = new Point(radius * Math.cos(angle), 0.8 * radius * Math.sin(angle));
      boxes.add(drawNode(diagram.nodes().get(s), names.at(s), values.get(s), centre));
    }
    List<Edge> edges = diagram.edges();
    for (int i = 0; i < edges.size(); i++) {
      Edge edge = edges.get(i);
      long earlier =
          edges.stream()
              .limit(i)
              .filter(e -> e.from() == edge.from() && e.to() == edge.to())
              .count();
      drawEdge(edge, curve(edge, (int) earlier));
    }
    // A narrow screen shrinks the graph only so far, and then scrolls it.
    Markup out =
        page.body.open("div", "class", "wide", "style", "--least:" + (int) halfWidth + "px");
    out.openSvg("Transition graph", -halfWidth, top, 2 * halfWidth, bottom - top);
    out.add(shapes).add(labels).close("svg").close("div").open("p", "class", "key");
    if (!chain) {
      key.list(out, Arrows.NONE);
    }
    if (diagram.nodes().stream().anyMatch(node -> node.startChance() > 0)) {
      ActionKey.start(out);
    }
    out.close("p");
    if (unlabelled > 0) {
      page.leaveOut(
          "The numbers of " + unlabelled + " of the graph's arrows: point at one to see.");
    }
  }

  private double outward(int state) {
    return Math.PI * (1 + 2.0 * state / diagram.nodes().size());
  }

  private Box drawNode(Node node, String name, String value, Point centre) {
    String detail = node.terminal() ? "terminal" : value;
    double width = 20 + Math.max(8.4 * TextTable.width(name), 7.2 * detail.length());
    String stroke = node.startChance() > 0 ? Palette.START_OUTLINE : "";
    labels.open("g").element("title", node.name() + (node.startChance() > 0 ? " (start)" : ""));
    Box box = new Box(centre, width, 48);
    drawBox(box, "node", stroke);
    labels.open("g", "class", "name").label(name, centre.x, centre.y - 9, "middle");
    labels.close("g").label(detail, centre.x, centre.y + 10, "middle").close("g");
    return box;
  }

  private void drawBox(Box box, String kind, String style) {
    include(box);
    labels.shape(
        "rect",
        "class",
        kind,
        "style",
        style,
        "rx",
        box.height / 4,
        "x",
        box.centre.x - box.width / 2,
        "y",
        box.centre.y - box.height / 2,
        "width",
        box.width,
        "height",
        box.height);
  }

  /** The part of a Bézier curve between two nodes. Parallel ones bend further and further. */
  private List<Point> curve(Edge edge, int earlier) {
    Box from = boxes.get(edge.from());
    Box to = boxes.get(edge.to());
    Point first;
    Point second;
    if (edge.from() == edge.to()) {
      // Loops fan out to either side of the outward direction, and then grow.
      double angle = outward(edge.from()) + ((earlier + 1) % 3 - 1) * 1.05;
      double reach =
          120 + 0.7 * from.width * Math.abs(Math.cos(angle)) + 60 * Math.floorDiv(earlier, 3);
      first = from.centre.towards(angle - 0.42, reach);
      second = from.centre.towards(angle + 0.42, reach);
    } else {
      double angle = from.centre.angleTo(to.centre);
      double third = Math.hypot(to.centre.x - from.centre.x, to.centre.y - from.centre.y) / 3;
      double bend = 30 + 50 * earlier;
      first = from.centre.towards(angle, third).towards(angle - Math.PI / 2, bend);
      second = from.centre.towards(angle, 2 * third).towards(angle - Math.PI / 2, bend);
    }
    List<Point> points = new ArrayList<>();
    for (int i = 0; i <= CURVE_POINTS; i++) {
      double t = (double) i / CURVE_POINTS;
      Point point =
          new Point(
              bezier(t, from.centre.x, first.x, second.x, to.centre.x),
              bezier(t, from.centre.y, first.y, second.y, to.centre.y));
      if (!from.meets(point, 0, 0) && !to.meets(point, 4, 4)) {
        points.add(point);
        include(new Box(point, 0, 0));
      }
    }
    return points.size() > 3 ? points : List.of(from.centre, first, second, to.centre);
  }

  private static double bezier(double t, double start, double first, double second, double end) {
    double u = 1 - t;
    return u * u * u * start + 3 * u * t * (u * first + t * second) + t * t * t * end;
  }

  private void drawEdge(Edge edge, List<Point> points) {
    Point tip = points.get(points.size() - 1);
    double back = tip.angleTo(points.get(points.size() - 4));
    StringJoiner line = new StringJoiner(" ");
    points.subList(0, points.size() - 2).forEach(point -> line.add(point.toString()));
    String colour = key.colour(edge.action());
    String style = edge.chosen() ? "stroke-width:2.6" : "stroke-width:1.3;stroke-dasharray:5 3";
    shapes.open("g").element("title", edge.actionName() + ": " + edge.numbers());
    shapes.shape("polyline", "points", line, "fill", "none", "stroke", colour, "style", style);
    String head = tip + " " + tip.towards(back - 0.4, 12) + " " + tip.towards(back + 0.4, 12);
    shapes.shape("polygon", "points", head, "fill", colour).close("g");

    // With few arrows there is room to name the action; otherwise its colour does.
    boolean named = !chain && diagram.edges().size() <= 14;
    String name = named ? Labels.shortened(edge.actionName(), 14) : "";
    double width = 10 + Math.max(8 * TextTable.width(name), 6.6 * edge.numbers().length());
    double height = named ? 33 : 17;
    for (double share : new double[] {0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8}) {
      Point on = points.get((int) (share * points.size()));
      // A loop is too small to be written across, so its label stands beyond it.
      double away = boxes.get(edge.from()).centre.angleTo(on);
      Point at =
          edge.from() == edge.to()
              ? new Point(
                  on.x + Math.cos(away) * (width / 2 + 3), on.y + Math.sin(away) * (height / 2 + 3))
              : on;
      if (boxes.stream().noneMatch(box -> box.meets(at, width, height))) {
        Box box = new Box(at, width, height);
        boxes.add(box);
        drawBox(box, "plate", "stroke:" + colour);
        labels.open("g", "class", "numbers").label(name, at.x, at.y - 7, "middle");
        labels.label(edge.numbers(), at.x, at.y + (named ? 7 : 0), "middle").close("g");
        return;
      }
    }
    unlabelled++;
  }

  /** Widens the picture to hold a box. */
  private void include(Box box) {
    halfWidth = Math.max(halfWidth, Math.abs(box.centre.x) + box.width / 2 + 8);
    top = Math.min(top, box.centre.y - box.height / 2 - 8);
    bottom = Math.max(bottom, box.centre.y + box.height / 2 + 8);
  }
}
