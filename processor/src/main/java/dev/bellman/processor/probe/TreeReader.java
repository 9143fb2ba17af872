package dev.bellman.processor.probe;

import dev.bellman.Mdp;
import dev.bellman.analysis.PolicyTree;
import dev.bellman.analysis.PolicyTree.Amount;
import dev.bellman.analysis.PolicyTree.AtMost;
import dev.bellman.analysis.PolicyTree.Condition;
import dev.bellman.analysis.PolicyTree.Node;
import dev.bellman.analysis.PolicyTree.OneOf;
import dev.bellman.analysis.PolicyTree.Split;
import dev.bellman.analysis.PolicyTree.Take;
import dev.bellman.processor.probe.SeenTree.Level;
import dev.bellman.processor.probe.SeenTree.SeenFeature;
import dev.bellman.spi.Inspection;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Makes a {@link SeenTree} of a model's tree. */
final class TreeReader<S, A> {
  private final Inspection<S, A> model;
  private final Mdp<S, A> mdp;
  private final List<SeenFeature> features = new ArrayList<>();
  private final Map<String, Map<Object, Integer>> levels = new HashMap<>();

  TreeReader(Inspection<S, A> model) {
    this.model = model;
    this.mdp = model.mdp();
  }

  SeenTree read(PolicyTree<S, A> tree, boolean canCallFeatures) {
    int states = mdp.states().size();
    int[] starts = new int[mdp.horizon().orElse(1) * states];
    Map<IntBuffer, Integer> startOfMenu = new HashMap<>();
    List<Integer> menus = new ArrayList<>();
    for (int entry = 0; entry < starts.length; entry++) {
      int[] offered = model.offered(entry / states, entry % states);
      starts[entry] = startOfMenu.computeIfAbsent(IntBuffer.wrap(offered), unseen -> menus.size());
      if (starts[entry] == menus.size()) {
        Arrays.stream(offered).forEach(menus::add);
        menus.add(-1);
      }
    }
    Node<Integer> root = numbered(tree.root());
    return new SeenTree(
        root, features, canCallFeatures, menus.stream().mapToInt(a -> a).toArray(), starts);
  }

  private Node<Integer> numbered(Node<A> node) {
    if (node instanceof Split<A> split) {
      return new Split<>(numbered(split.condition()), numbered(split.yes()), numbered(split.no()));
    }
    if (node instanceof Take<A> take) {
      return new Take<>(
          take.actions().stream().map(mdp.actions()::indexOf).toList(), take.orFirst());
    }
    Amount<A> amount = (Amount<A>) node;
    amount.less().ifPresent(this::see);
    return new Amount<>(amount.constant(), amount.less(), amount.orNearest());
  }

  private Condition numbered(Condition condition) {
    if (condition instanceof AtMost limit) {
      see(limit.feature());
    } else if (condition instanceof OneOf among) {
      see(among.feature());
      Map<Object, Integer> positions = Objects.requireNonNull(levels.get(among.feature()));
      List<Object> values = among.values().stream().<Object>map(positions::get).toList();
      return new OneOf(among.feature(), values, among.orAbsent());
    }
    return condition;
  }

  private void see(String feature) {
    Map<Object, Integer> positions = new LinkedHashMap<>();
    if (levels.putIfAbsent(feature, positions) != null) {
      return;
    }
    int[] levelOfState =
        model.valuesOf(feature).stream()
            .mapToInt(
                v -> v == null ? -1 : positions.computeIfAbsent(v, unseen -> positions.size()))
            .toArray();
    Set<Object> taken = new HashSet<>(positions.keySet());
    boolean ints = taken.stream().allMatch(v -> v instanceof Double x && x == x.intValue());
    List<Level> seen =
        positions.keySet().stream()
            .map(value -> level(ints ? (Object) ((Double) value).intValue() : value, taken))
            .toList();
    features.add(new SeenFeature(feature, seen, levelOfState));
  }

  private static Level level(Object value, Set<Object> taken) {
    if (!(value instanceof Enum<?> constant)) {
      return new Level(value.toString(), Literals.scalar(value).orElseThrow());
    }
    String text = constant.name();
    while (!taken.add(text)) {
      text += "'";
    }
    return new Level(constant.name(), Literals.scalar(text).orElseThrow());
  }
}
