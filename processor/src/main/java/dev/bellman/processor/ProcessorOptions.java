package dev.bellman.processor;

import dev.bellman.processor.probe.ProbeRequest;
import dev.bellman.processor.probe.ProbeTarget;
import dev.bellman.processor.read.Diagnostics;
import dev.bellman.processor.read.Problem;
import dev.bellman.processor.run.CannotRunException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** The {@code -A} options. */
record ProcessorOptions(
    boolean run, boolean shipRuntime, ProbeRequest.Limits limits, Optional<Path> reportDirectory) {
  static final String RUN = "bellman.run";
  static final String SHIP_RUNTIME = "bellman.shipRuntime";
  static final String CALL_TIMEOUT = "bellman.callTimeout";
  static final String HEAP = "bellman.heap";
  static final String MAX_OUTCOMES = "bellman.maxOutcomes";
  static final String REPORT = "bellman.report";

  /** Set by kapt, not by users. */
  static final String KAPT = "kapt.kotlin.generated";

  static final Set<String> NAMES =
      Set.of(RUN, SHIP_RUNTIME, CALL_TIMEOUT, HEAP, MAX_OUTCOMES, REPORT, KAPT);

  /** Reads the options, reporting each that is not valid and taking its default. */
  static ProcessorOptions read(Map<String, String> given, Diagnostics diagnostics) {
    Reader reader = new Reader(given, diagnostics);
    return new ProcessorOptions(
        reader.isOn(RUN),
        reader.isOn(SHIP_RUNTIME),
        new ProbeRequest.Limits(
            reader
                .read(CALL_TIMEOUT, "seconds above 0", Double::valueOf, s -> s > 0 && s < 1e9)
                .orElse(10.0),
            reader.read(HEAP, "megabytes, at least 16", Integer::valueOf, m -> m >= 16).orElse(512),
            reader
                .read(MAX_OUTCOMES, "a whole number above 0", Long::valueOf, n -> n > 0)
                .orElse(5_000_000L)),
        reader.read(REPORT, "a directory", Path::of, path -> !path.toString().isEmpty()));
  }

  void requireRun() throws CannotRunException {
    if (!run) {
      throw new CannotRunException("-A" + RUN + " is false");
    }
  }

  ProbeRequest request(ProbeTarget target) {
    String reportFile =
        reportDirectory
            .map(directory -> directory.resolve(target.qualifiedName() + ".html"))
            .map(file -> file.toAbsolutePath().toString())
            .orElse("");
    return new ProbeRequest(target, reportFile, limits);
  }

  private record Reader(Map<String, String> given, Diagnostics diagnostics) {
    boolean isOn(String name) {
      return read(name, "true or false", text -> text, Set.of("true", "false")::contains)
          .map(Boolean::parseBoolean)
          .orElse(true);
    }

    <T> Optional<T> read(
        String name, String expected, Function<String, T> parser, Predicate<T> valid) {
      if (!given.containsKey(name)) {
        return Optional.empty();
      }
      String text = Optional.ofNullable(given.get(name)).orElse("");
      Optional<T> value;
      try {
        value = Optional.of(parser.apply(text)).filter(valid);
      } catch (IllegalArgumentException malformed) {
        value = Optional.empty();
      }
      if (value.isEmpty()) {
        diagnostics.error(null, Problem.OPTION, name, text, expected);
      }
      return value;
    }
  }
}
