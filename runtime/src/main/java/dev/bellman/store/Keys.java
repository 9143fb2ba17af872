package dev.bellman.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import dev.bellman.impl.model.Space;
import dev.bellman.impl.text.Labels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Matches the states, actions or observations of a program with those of a file, by name.
 *
 * @param <T> the program's type for them
 */
final class Keys<T> {
  /** How {@code Object.toString} ends. That differs from run to run. */
  private static final Pattern IDENTITY = Pattern.compile("[\\w$;]@[0-9a-f]{6,8}(?![\\w.])");

  final Space<T> values;

  /** What the program has and the file lacks, and the other way round. */
  private final List<String> added = new ArrayList<>();

  private final List<String> removed = new ArrayList<>();

  private final String kind;
  private final int[] inFile;
  private final int[] inProgram;

  Keys(String kind, List<T> items, List<String> stored) {
    this.kind = kind;
    values = Space.of(kind, items).withoutHashes();
    inFile = new int[values.size()];
    inProgram = new int[stored.size()];
    Arrays.fill(inProgram, -1);
    Map<String, Integer> positions = new HashMap<>();
    for (int i = 0; i < inFile.length; i++) {
      String name = name(values, i, values.get(i));
      // Mostly nothing has moved, and then no table is needed.
      if (i < stored.size() && stored.get(i).equals(name)) {
        inFile[i] = i;
      } else {
        for (int k = positions.size(); k < stored.size(); k++) {
          positions.put(stored.get(k), k);
        }
        inFile[i] = positions.getOrDefault(name, -1);
      }
      if (inFile[i] < 0) {
        added.add(name);
      } else if (inProgram[inFile[i]] >= 0) {
        throw sameName(kind, name);
      } else {
        inProgram[inFile[i]] = i;
      }
    }
    for (int k = 0; k < inProgram.length; k++) {
      if (inProgram[k] < 0) {
        removed.add(stored.get(k));
      }
    }
  }

  /** The names to store. Refuses those that could not be matched again. */
  static List<String> names(String kind, List<?> items) {
    List<String> names = new ArrayList<>(items.size());
    for (Object item : items) {
      String name = name(items, names.size(), item);
      if (name.indexOf('@') >= 0 && !(item instanceof String) && IDENTITY.matcher(name).find()) {
        throw new IllegalArgumentException(
            "the "
                + kind
                + " "
                + Labels.readable(name)
                + " has no name that would be the same in another run. Give "
                + item.getClass().getName()
                + " a toString that shows what it holds");
      }
      names.add(name);
    }
    String[] sorted = names.toArray(new String[0]);
    Arrays.sort(sorted);
    for (int i = 1; i < sorted.length; i++) {
      if (sorted[i].equals(sorted[i - 1])) {
        throw sameName(kind, sorted[i]);
      }
    }
    return names;
  }

  /** A constant's {@code toString} may be a caption, which can change or repeat. */
  private static String name(List<?> items, int index, Object item) {
    String given = items instanceof Space<?> space ? space.name(index) : null;
    String name =
        given != null
            ? given
            : item instanceof Enum<?> constant ? constant.name() : String.valueOf(item);
    // Half a surrogate pair has no UTF-8: lose it before names are compared, not after.
    return new String(name.getBytes(UTF_8), UTF_8);
  }

  private static IllegalArgumentException sameName(String kind, String name) {
    return new IllegalArgumentException(
        "two "
            + kind
            + "s have the name "
            + Labels.readable(name)
            + ", and a policy file tells them apart by name. Give each a toString of its own");
  }

  /** The stored names in the program's order, once both are known to have the same. */
  List<String> inProgramOrder(List<String> stored) {
    return IntStream.of(inFile).mapToObj(stored::get).collect(toList());
  }

  /** The file's position of the program's value at a position, or −1. */
  int inFile(int position) {
    return inFile[position];
  }

  int inProgram(int stored) {
    return inProgram[stored];
  }

  T value(int stored) {
    return values.get(inProgram[stored]);
  }

  /** The file's position of a value, or −1. */
  int position(T value) {
    int position = values.find(value);
    return position < 0 ? -1 : inFile[position];
  }

  /** The file's position of a value that it must have. */
  int find(T value) {
    int position = position(value);
    if (position < 0) {
      throw new IllegalArgumentException(value + " is not among the stored policy's " + kind + "s");
    }
    return position;
  }

  /** Says what differs, of the kinds asked for. */
  void describeChanges(boolean ofNew, boolean ofGone, List<String> changes) {
    if (ofNew && !added.isEmpty()) {
      changes.add("new " + kind + "s: " + few(added));
    }
    if (ofGone && !removed.isEmpty()) {
      changes.add(kind + "s that are gone: " + few(removed) + shrinkerHint());
    }
  }

  /** Says all that differs. */
  void describeChanges(List<String> changes) {
    describeChanges(/* ofNew= */ true, /* ofGone= */ true, changes);
  }

  boolean sharesNone() {
    return removed.size() == inProgram.length;
  }

  /** An obfuscator changes what records and data classes print, so as many names go as come. */
  private String shrinkerHint() {
    return added.size() == removed.size()
            && removed.stream().allMatch(n -> n.endsWith("]") || n.endsWith(")"))
        ? " (if a shrinker renames their class, keep it with -keep class YourType { *; })"
        : "";
  }

  static String few(List<String> names) {
    return Labels.firstFew(names.size(), i -> Labels.readable(names.get(i)));
  }
}
