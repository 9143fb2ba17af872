package dev.bellman.fuzz;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * A model and its question as text, which outlives the generator that drew it. Each line is a key
 * and its words. Checks read their models from this form alone, so a printed failure repeats.
 */
final class ModelText {
  private final List<List<String>> lines = new ArrayList<>();

  /** Lines that start with # are comments. */
  static ModelText parse(String text) {
    ModelText parsed = new ModelText();
    text.lines()
        .filter(line -> !line.isBlank() && !line.startsWith("#"))
        .forEach(line -> parsed.lines.add(List.of(line.strip().split(" +"))));
    return parsed;
  }

  ModelText add(String key, Object... words) {
    List<String> line = new ArrayList<>(List.of(key));
    Arrays.stream(words).map(String::valueOf).forEach(line::add);
    lines.add(line);
    return this;
  }

  /** The words of each line that has the key. */
  List<List<String>> all(String key) {
    return lines.stream()
        .filter(line -> line.get(0).equals(key))
        .map(line -> line.subList(1, line.size()))
        .toList();
  }

  /** The same as numbers. */
  List<double[]> numbers(String key) {
    return all(key).stream()
        .map(words -> words.stream().mapToDouble(Double::parseDouble).toArray())
        .toList();
  }

  /** The first word after a key. */
  String word(String key, Object otherwise) {
    return all(key).isEmpty() ? String.valueOf(otherwise) : all(key).get(0).get(0);
  }

  double number(String key, double otherwise) {
    return Double.parseDouble(word(key, otherwise));
  }

  /** Runs a check, and adds this text to its failure. */
  void check(Consumer<ModelText> check) {
    try {
      check.accept(this);
    } catch (AssertionError wrong) {
      throw new AssertionError(wrong.getMessage() + "\n" + this, wrong);
    } catch (RuntimeException refusal) {
      throw new IllegalStateException(refusal + "\n" + this, refusal);
    }
  }

  @Override
  public String toString() {
    return lines.stream().map(line -> String.join(" ", line) + "\n").collect(joining());
  }
}
