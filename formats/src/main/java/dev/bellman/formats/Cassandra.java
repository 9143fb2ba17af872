package dev.bellman.formats;

import dev.bellman.InvalidModelException;
import dev.bellman.LongRun;
import dev.bellman.Mdp;
import dev.bellman.impl.text.AtomicFiles;
import dev.bellman.pomdp.Pomdp;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes Cassandra's {@code .pomdp} and {@code .mdp} files, which pomdp-solve and SARSOP
 * take. Where a file gives only a count, the names are "0", "1" and so on.
 *
 * <p>Whatever is wrong with a file's content gives a {@link ModelFileException}.
 */
public final class Cassandra {
  private Cassandra() {}

  /** Reads a file that has observations. If it gives no start, all states are equally likely. */
  public static Pomdp<String, String, String> readPomdp(Path file) throws IOException {
    return read(
        file,
        model -> {
          if (!model.hasObservations()) {
            throw new ModelFileException(
                file.toString(),
                1,
                "there is no observations: line, so this is an MDP. Call readMdp");
          }
          return model.pomdp();
        });
  }

  /** Reads a file as an MDP. If it has observations, that is the process behind them. */
  public static Mdp<String, String> readMdp(Path file) throws IOException {
    return read(
        file, model -> model.hasObservations() ? model.pomdp().fullyObservable() : model.mdp());
  }

  /**
   * Writes an MDP. If that fails, the file is as it was before. Outcomes with one next state share
   * their mean reward. Costs are written as negative rewards, since some solvers only maximize.
   *
   * @return the path given
   * @throws IllegalArgumentException if the model is one of the long run, or has a horizon, rates,
   *     durations, or a start that is spread over several states
   */
  public static <S, A> Path write(Mdp<S, A> mdp, Path file) throws IOException {
    refuseIf(
        mdp.initial().size() > 1,
        "an MDP that may start in several states. Choose one with withInitial");
    return write(mdp, null, file);
  }

  /**
   * Writes a POMDP, as {@link #write(Mdp, Path)} does. Its start may be spread.
   *
   * @throws IllegalArgumentException also if the format can't say what the agent may do or sees: an
   *     action is not available everywhere, an observation depends on the state left, or the first
   *     observation tells start states apart
   */
  public static <S, A, O> Path write(Pomdp<S, A, O> pomdp, Path file) throws IOException {
    Mdp<S, A> mdp = pomdp.fullyObservable();
    refuseIf(mdp.horizon().isPresent(), "a horizon");
    refuseIf(
        mdp.states().stream()
            .anyMatch(s -> !mdp.isTerminal(s) && mdp.actions(s).size() < mdp.actions().size()),
        "actions that only some hidden states have");
    refuseIf(pomdp.observationDependsOnState(), "observations that depend on the state left");
    refuseIf(
        pomdp.observesStart()
            && mdp.initial().keySet().stream()
                    .map(pomdp::firstObservationChances)
                    .distinct()
                    .count()
                > 1,
        "an observation before the first action. To do without it, call withFirstObservation");
    return write(mdp, pomdp, file);
  }

  private static <S, A, O> Path write(Mdp<S, A> mdp, @Nullable Pomdp<S, A, O> pomdp, Path file)
      throws IOException {
    refuseIf(
        mdp.horizon().isPresent(), "a horizon. Write atStep(0), and give the solver the horizon");
    refuseIf(mdp instanceof LongRun, "the long-run average");
    refuseIf(mdp.discountRate().isPresent(), "a discount rate");
    refuseIf(
        mdp.states().stream()
            .anyMatch(s -> mdp.actions(s).stream().anyMatch(a -> mdp.duration(s, a) != 1)),
        "rates or durations");
    AtomicFiles.write(
        Map.of(file, AtomicFiles.utf8(out -> CassandraWriter.write(mdp, pomdp, out))));
    return file;
  }

  private static void refuseIf(boolean present, String feature) {
    if (present) {
      throw new IllegalArgumentException("Cassandra's format has no place for " + feature);
    }
  }

  private static <T> T read(Path path, Function<CassandraModel, T> build) throws IOException {
    TextFile file = new TextFile(path, StandardCharsets.UTF_8);
    try (Reader text = file.open()) {
      CassandraTokens tokens = new CassandraTokens(file, text);
      try {
        return build.apply(new CassandraModel(new CassandraParser(tokens)));
      } catch (InvalidModelException invalid) {
        throw tokens.fault("the model that ends here is not valid: " + invalid.getMessage());
      }
    }
  }
}
