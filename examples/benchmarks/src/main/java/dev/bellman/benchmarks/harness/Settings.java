package dev.bellman.benchmarks.harness;

import dev.bellman.benchmarks.Workload;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * What the command line asks for.
 *
 * @param python an interpreter that has QuantEcon; without one the Python peers are skipped
 * @param baseline a built checkout of an earlier version to compare with
 */
record Settings(
    Set<Workload> models, Set<Part> parts, Optional<String> python, Optional<Path> baseline) {
  /** Reads settings such as {@code --models=a,b}. An empty value is the default. */
  static Settings parse(String... arguments) {
    Set<Workload> models = EnumSet.allOf(Workload.class);
    Set<Part> parts = EnumSet.allOf(Part.class);
    Optional<String> python = Optional.empty();
    Optional<Path> baseline = Optional.empty();
    for (String argument : arguments) {
      int valueStart = argument.indexOf('=') + 1;
      String value = argument.substring(valueStart);
      Optional<String> given = Optional.of(value).filter(text -> !text.isEmpty());
      switch (argument.substring(0, valueStart)) {
        case "--models=" -> models = choose(Workload.class, "model", value, Workload::group);
        case "--parts=" -> parts = choose(Part.class, "part", value, part -> part);
        case "--python=" -> python = given;
        case "--baseline=" -> baseline = given.map(Path::of);
        default ->
            throw new IllegalArgumentException(
                "Expected --models=, --parts=, --python= or --baseline=, but found " + argument);
      }
    }
    return new Settings(models, parts, python, baseline);
  }

  /** A name picks one constant, or all of a group. */
  static <E extends Enum<E>> Set<E> choose(
      Class<E> type, String noun, String names, Function<E, Enum<?>> group) {
    Set<E> all = EnumSet.allOf(type);
    if (names.isEmpty()) {
      return all;
    }
    Set<E> chosen = EnumSet.noneOf(type);
    for (String name : names.split(",", -1)) {
      Predicate<E> named =
          e -> List.of(e.toString(), group.apply(e).toString()).contains(name.strip());
      if (!chosen.addAll(all.stream().filter(named).toList())) {
        throw new IllegalArgumentException(
            "The " + noun + " '" + name + "' is unknown or repeated; choose from " + all);
      }
    }
    return chosen;
  }
}
