package dev.bellman.fuzz;

import dev.bellman.episodes.RandomReachabilityTest;
import dev.bellman.modelling.RandomSemiMarkovTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * The fuzz command. Its arguments are the number of models, the first seed and, optionally, a
 * regular expression for the targets. It prints a table of counts, and fails if any answer was
 * wrong or refused, or took more than 20 seconds (the property {@code fuzz.seconds}). One model and
 * the seed from a failure's line repeat that failure. Where the model is printed too, save it among
 * the resources of {@link FuzzTest}. The path of such a file as the only argument checks it.
 */
public final class Fuzz {
  private static final int MAX_FAILURES_SHOWN = 8;

  /** The time that an interrupted check gets to say which model it had. */
  private static final Duration GRACE = Duration.ofSeconds(2);

  /** A check that ignores its interrupt is left behind, and must not keep the JVM alive. */
  private static final ExecutorService WORKERS =
      Executors.newCachedThreadPool(
          task -> {
            Thread worker = new Thread(task);
            worker.setDaemon(true);
            return worker;
          });

  /** A target, and its share of the models. */
  record Entry(String name, int weight, FuzzTarget target) {}

  static final List<Entry> TARGETS =
      List.of(
          new Entry("discounted", 50, seed -> ValueChecks.discounted(seed, false)),
          new Entry("discounted-large", 4, seed -> ValueChecks.discounted(seed, true)),
          new Entry("total", 50, seed -> ValueChecks.total(seed, false)),
          new Entry("total-large", 3, seed -> ValueChecks.total(seed, true)),
          new Entry("horizon", 15, seed -> ValueChecks.horizon(seed, false)),
          new Entry("horizon-large", 1, seed -> ValueChecks.horizon(seed, true)),
          new Entry("return-distribution", 8, ReturnChecks::check),
          new Entry("semi-markov", 8, RandomSemiMarkovTest::check),
          new Entry("discount-rate", 8, DiscountRateChecks::check),
          new Entry("long-run", 12, LongRunChecks::check),
          new Entry("long-run-large", 1, LongRunChecks::checkLarge),
          new Entry("limits", 5, LimitChecks::check),
          new Entry("long-run-limits", 5, LimitChecks::checkLongRun),
          new Entry("limits-large", 1, LargeLimitChecks::check),
          new Entry("horizon-limits", 2, LimitChecks::checkHorizon),
          new Entry("total-limits", 3, LimitChecks::checkTotal),
          new Entry("frontier", 6, seed -> FrontierChecks.check(seed, false)),
          new Entry("frontier-large", 1, seed -> FrontierChecks.check(seed, true)),
          new Entry("robust", 6, seed -> RobustChecks.check(seed, false)),
          new Entry("robust-large", 1, seed -> RobustChecks.check(seed, true)),
          new Entry("reachability", 12, RandomReachabilityTest::check),
          new Entry("episode-length", 10, ValueChecks::episodeLength));

  /** By the word after {@code check} in a model's text. */
  private static final Map<String, Consumer<ModelText>> CHECKS =
      Map.of(
          "values", ValueChecks::checkValues,
          "horizon", ValueChecks::checkHorizon,
          "episode-length", ValueChecks::checkEpisodeLength,
          "discount-rate", DiscountRateChecks::check,
          "long-run", LongRunChecks::check,
          "frontier", FrontierChecks::check,
          "robust", RobustChecks::check,
          "limits-large", LargeLimitChecks::check,
          "limits", LimitChecks::check);

  record Counts(int models, List<String> wrong, List<String> refused, List<String> stalled) {
    List<List<String>> failures() {
      return List.of(wrong, refused, stalled);
    }
  }

  private Fuzz() {}

  /** Checks a model that was written out. */
  static void replay(Path file) throws IOException {
    ModelText text = ModelText.parse(Files.readString(file));
    CHECKS.get(text.word("check", "values")).accept(text);
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    if (args.length == 1) {
      replay(Path.of(args[0]));
      return;
    }
    long models = Long.parseLong(args[0]);
    long firstSeed = Long.parseLong(args[1]);
    List<Entry> chosen =
        TARGETS.stream().filter(entry -> args.length < 3 || entry.name.matches(args[2])).toList();
    int weights = chosen.stream().mapToInt(Entry::weight).sum();
    Duration limit = Duration.ofSeconds(Long.getLong("fuzz.seconds", 20));
    int failures = 0;
    System.out.println(
        "| Target | Models | Wrong | Refused | Stalled | Seconds |\n|---|---|---|---|---|---|");
    for (Entry entry : chosen) {
      long began = System.nanoTime();
      Counts counts =
          run(entry, (int) Math.ceil((double) models * entry.weight / weights), firstSeed, limit);
      System.out.printf(
          "| %s | %d | %d | %d | %d | %.0f |%n",
          entry.name,
          counts.models,
          counts.wrong.size(),
          counts.refused.size(),
          counts.stalled.size(),
          (System.nanoTime() - began) / 1e9);
      for (List<String> kind : counts.failures()) {
        kind.stream().limit(MAX_FAILURES_SHOWN).forEach(System.out::println);
        failures += kind.size();
      }
    }
    if (failures > 0) {
      throw new AssertionError(failures + " answers were wrong, refused or too slow");
    }
  }

  /** Checks some models, each within a time limit. */
  static Counts run(Entry entry, int models, long firstSeed, Duration limit)
      throws InterruptedException {
    Counts counts = new Counts(models, new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (long seed = firstSeed; seed < firstSeed + models; seed++) {
      check(entry, seed, limit, counts);
    }
    return counts;
  }

  private static void check(Entry entry, long seed, Duration limit, Counts counts)
      throws InterruptedException {
    BlockingQueue<Optional<Throwable>> ended = new ArrayBlockingQueue<>(1);
    Future<?> running = WORKERS.submit(() -> ended.add(failureOf(entry.target, seed)));
    String which = entry.name + ", seed " + seed + ": ";
    Optional<Throwable> failure = ended.poll(limit.toMillis(), TimeUnit.MILLISECONDS);
    if (failure == null) {
      running.cancel(/* mayInterruptIfRunning= */ true);
      failure = ended.poll(GRACE.toMillis(), TimeUnit.MILLISECONDS);
      String said = failure == null ? "" : failure.map(Throwable::getMessage).orElse("");
      counts.stalled.add("stalled: " + which + said);
    } else if (failure.orElse(null) instanceof AssertionError wrong) {
      counts.wrong.add("wrong: " + which + wrong.getMessage());
    } else {
      failure.ifPresent(refusal -> counts.refused.add("refused: " + which + refusal));
    }
  }

  private static Optional<Throwable> failureOf(FuzzTarget target, long seed) {
    try {
      target.check(seed);
      return Optional.empty();
    } catch (Exception | Error failure) {
      return Optional.of(failure);
    }
  }
}
