package dev.bellman.impl.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A different name for each state or action. Those that would read alike get their position in the
 * model, as in {@code "Depot #3"}. Only a hash of each name is kept, so a million cost little.
 *
 * @param <T> the type of states or actions
 */
public final class Labels<T> {
  private static final int MAX_LENGTH = 60;
  private static final int MAX_LISTED = 8;
  private static final int MAX_MIXED = 4;
  private static final Pattern NUMBERED = Pattern.compile("(?s).* #[0-9]+");

  private final List<T> items;
  private final Supplier<IntStream> shown;
  private final Function<Object, String> spelling;
  private final long[] repeatedHashes;

  private Labels(List<T> items, Supplier<IntStream> shown, Function<Object, String> spelling) {
    this.items = items;
    this.shown = shown;
    this.spelling = spelling;
    long[] hashes = shown.get().mapToLong(i -> hash(spelling.apply(items.get(i)))).toArray();
    Arrays.sort(hashes);
    repeatedHashes =
        IntStream.range(1, hashes.length)
            .filter(i -> hashes[i] == hashes[i - 1])
            .mapToLong(i -> hashes[i])
            .toArray();
  }

  /** Names of one line and limited length. */
  public static <T> Labels<T> of(List<T> items) {
    return spelled(items, Labels::readable);
  }

  /** Names of one line and limited length, told apart only among the given positions. */
  public static <T> Labels<T> among(List<T> items, IntStream shown) {
    int[] positions = shown.distinct().toArray();
    return new Labels<>(items, () -> IntStream.of(positions), Labels::readable);
  }

  /** The same names cut to fit a picture, and still told apart. */
  public Labels<T> within(int longest) {
    return new Labels<>(items, shown, item -> shortened(spelling.apply(item), longest));
  }

  /** Names in the caller's spelling. */
  public static <T> Labels<T> spelled(List<T> items, Function<Object, String> spelling) {
    return new Labels<>(items, () -> IntStream.range(0, items.size()), spelling);
  }

  /** The name of the item at a position. */
  public String at(int index) {
    String name = spelling.apply(items.get(index));
    // A name that already ends in a number could be taken for one that was given its position.
    boolean ambiguous =
        repeatedHashes.length > 0
            && (Arrays.binarySearch(repeatedHashes, hash(name)) >= 0
                || NUMBERED.matcher(name).matches());
    return ambiguous ? name + " #" + index : name;
  }

  /** The name of an item. */
  public String name(T item) {
    return at(items.indexOf(item));
  }

  /** One action's name, or the likeliest few with their chances. */
  public String mix(Map<T, Double> chances) {
    if (chances.size() == 1) {
      return name(chances.keySet().iterator().next());
    }
    if (chances.values().stream().distinct().count() == 1) {
      return chances.size() > MAX_MIXED
          ? Digits.count(chances.size()) + " actions evenly"
          : chances.keySet().stream().map(this::name).collect(Collectors.joining("/")) + " evenly";
    }
    List<Map.Entry<T, Double>> ranked = new ArrayList<>(chances.entrySet());
    ranked.sort(Map.Entry.<T, Double>comparingByValue().reversed());
    return first(
        MAX_MIXED,
        ranked.size(),
        i -> name(ranked.get(i).getKey()) + " " + Digits.chance(ranked.get(i).getValue()));
  }

  /** The first eight items for a message, as in "A, B, C, D, E, F, G, H and 1,200 more". */
  public static String firstFew(List<?> items) {
    return firstFew(items.size(), items::get);
  }

  /** The same for so many items, of which only those shown are asked for. */
  public static String firstFew(int count, IntFunction<?> item) {
    return first(MAX_LISTED, count, item);
  }

  private static String first(int most, int count, IntFunction<?> item) {
    StringJoiner text = new StringJoiner(", ");
    for (int i = 0; i < Math.min(count, most); i++) {
      text.add(String.valueOf(item.apply(i)));
    }
    return text + (count > most ? " and " + Digits.count(count - most) + " more" : "");
  }

  /** An object's text on one line, with its middle cut out if it is very long. */
  public static String readable(Object item) {
    String text = SpreadsheetText.trimmed(visible(String.valueOf(item)));
    // Pages and diagrams show a run of spaces as one.
    text = text.contains("  ") ? text.replaceAll(" +", " ") : text;
    return text.isEmpty() ? "(blank)" : shortened(text, MAX_LENGTH);
  }

  /** Spells out the characters that would move a cursor, turn the line round or not show. */
  public static String visible(String text) {
    StringBuilder shown = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); ) {
      int c = text.codePointAt(i);
      i += Character.charCount(c);
      if (c == '\n' || c == '\r' || c == '\t') {
        shown.append(c == '\n' ? "\\n" : c == '\r' ? "\\r" : "\\t");
      } else if ((c < ' ' || c > '~') && isHidden(c)) {
        for (char half : Character.toChars(c)) {
          shown.append("\\u").append(Integer.toHexString(0x10000 | half), 1, 5);
        }
      } else {
        shown.appendCodePoint(c);
      }
    }
    return shown.toString();
  }

  /** A text that is not empty, as it starts a sentence. */
  public static String capitalized(String text) {
    return Character.toUpperCase(text.charAt(0)) + text.substring(1);
  }

  /** Cuts out the middle, since names tend to differ at their ends. */
  public static String shortened(String text, int longest) {
    if (text.codePointCount(0, text.length()) <= longest) {
      return text;
    }
    int head = text.offsetByCodePoints(0, (longest - 3) / 2);
    int tail = text.offsetByCodePoints(text.length(), -((longest - 2) / 2));
    return text.substring(0, head) + "..." + text.substring(tail);
  }

  private static boolean isHidden(int c) {
    return switch (Character.getType(c)) {
      case Character.CONTROL,
          Character.SURROGATE,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          true;
      // The two joiners are part of how Persian, Indic scripts and emoji are spelled.
      case Character.FORMAT -> c != 0x200c && c != 0x200d;
      default -> c == 0xfffe || c == 0xffff;
    };
  }

  /** FNV-1a. A collision only numbers two names that didn't need it. */
  private static long hash(String name) {
    long hash = 0xcbf29ce484222325L;
    for (int i = 0; i < name.length(); i++) {
      hash = (hash ^ name.charAt(i)) * 0x100000001b3L;
    }
    return hash;
  }
}
