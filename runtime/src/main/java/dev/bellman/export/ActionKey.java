package dev.bellman.export;

import dev.bellman.impl.text.Labels;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A colour for each action in a picture, and the key that explains them. */
final class ActionKey {
  private static final int MAX_LISTED = 16;

  final Labels<?> names;
  private final int[] used;
  private final boolean fewInModel;
  private final boolean areNumbers;

  ActionKey(List<?> actions, IntStream shown) {
    names = Labels.of(actions);
    used = shown.sorted().distinct().toArray();
    fewInModel = actions.size() <= Palette.CATEGORY_COUNT;
    areNumbers = IntStream.of(used).allMatch(a -> actions.get(a) instanceof Number);
  }

  /** In a model with few actions, each has the same colour in every picture. */
  String colour(int action) {
    if (fewInModel) {
      return Palette.category(action);
    }
    int rank = Arrays.binarySearch(used, action);
    return used.length <= (areNumbers ? 2 : Palette.CATEGORY_COUNT)
        ? Palette.category(rank)
        : Palette.ordered(rank / (used.length - 1.0));
  }

  boolean areNumbers() {
    return areNumbers;
  }

  /** Whether the key names each action, and is not a ramp. */
  boolean isListed() {
    return used.length <= MAX_LISTED;
  }

  void list(Markup out, Arrows arrows) {
    if (!isListed()) {
      ramp(out, names.at(used[0]), Palette::ordered, names.at(used[used.length - 1]));
      return;
    }
    for (int action : used) {
      String arrow = arrows.exist() ? arrows.byAction().get(action).symbol() + " " : "";
      swatch(out, colour(action), arrow + names.at(action));
    }
  }

  static void swatch(Markup out, String colour, String meaning) {
    out.open("span").shape("i", "style", "background:" + colour).text(meaning).close("span");
  }

  static void start(Markup out) {
    swatch(out, "none;border:2px solid " + Palette.START, "start");
  }

  static void ramp(Markup out, String first, DoubleFunction<String> colour, String last) {
    String gradient =
        IntStream.rangeClosed(0, 4)
            .mapToObj(quarter -> colour.apply(quarter / 4.0))
            .collect(Collectors.joining(",", "background:linear-gradient(90deg,", ")"));
    out.open("span").text(first).shape("i", "class", "ramp", "style", gradient);
    out.text(last).close("span");
  }
}
