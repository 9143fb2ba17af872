package dev.bellman.formats;

import static dev.bellman.formats.CsvColumn.ACTION;
import static dev.bellman.formats.CsvColumn.ENDING;
import static dev.bellman.formats.CsvColumn.EPISODE;
import static dev.bellman.formats.CsvColumn.FINAL_VALUE;
import static dev.bellman.formats.CsvColumn.NEXT_STATE;
import static dev.bellman.formats.CsvColumn.STATE;
import static dev.bellman.formats.CsvColumn.STEP;
import static dev.bellman.formats.TextFile.quoted;

import dev.bellman.simulation.Ending;
import dev.bellman.simulation.Trajectory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads logged episodes. A row is a whole step, or a state that the episode's next row follows. */
final class EpisodeLog<S, A> {
  /** An episode's lists and its builder's weigh as much as this many entries of a model. */
  private static final int ITEMS_PER_EPISODE = 4;

  private final Names<S> states;
  private final Names<A> actions;
  private final Amounts amounts;
  private final Leftovers leftovers;
  private final NumberFormat format;
  private final int episodeColumn;
  private final int stepColumn;
  private final int stateColumn;
  private final int actionColumn;
  private final int nextColumn;
  private final int rewardColumn;
  private final int durationColumn;
  private final int endingColumn;
  private final boolean endingIsDone;
  private final int doneColumn;
  private final int truncatedColumn;
  private final int finalValueColumn;
  private final List<Episode> episodes = new ArrayList<>();
  private final Map<String, Episode> byName = new HashMap<>();
  private long rows;

  private final class Episode {
    Trajectory.@Nullable Builder<S, A> open;
    @Nullable Trajectory<S, A> finished;
    S state;
    int step;
    int line;

    /** The action of the last row, whose outcome the next row shows. */
    @Nullable A action;

    /** That row. Its amounts may be blank if no row follows. */
    @Nullable CsvRow leaving;

    Episode(S start) {
      state = start;
      Trajectory.Builder<S, A> builder = Trajectory.startingIn(start);
      open = amounts.areCosts ? builder.minimize() : builder;
    }

    void moveTo(S next) {
      CsvRow row = Objects.requireNonNull(leaving);
      double reward = rewardColumn < 0 ? 0 : amounts.read(row, rewardColumn, format);
      double duration = durationColumn < 0 ? 1 : row.chance(durationColumn, format);
      Objects.requireNonNull(open).step(Objects.requireNonNull(action), reward, next, duration);
      state = next;
      action = null;
      leaving = null;
    }

    Trajectory<S, A> finish(Ending ending, double finalValue) {
      if (open != null) {
        finished =
            switch (ending) {
              case TERMINAL -> open.ended();
              case HORIZON -> open.reachedHorizon(finalValue);
              case CUT_SHORT -> open.cutShort();
            };
        open = null;
      }
      return Objects.requireNonNull(finished);
    }
  }

  private EpisodeLog(CsvTable table, Names<S> states, Names<A> actions) throws IOException {
    this.states = states;
    this.actions = actions;
    amounts = new Amounts(table, column -> true);
    episodeColumn = table.column(EPISODE);
    stepColumn = table.column(STEP);
    stateColumn = table.column(STATE);
    actionColumn = table.column(ACTION);
    nextColumn = table.column(NEXT_STATE);
    rewardColumn = amounts.objective;
    durationColumn = table.column(CsvColumn.DURATION);
    endingColumn = table.column(ENDING);
    endingIsDone = endingColumn == table.column("done");
    doneColumn = table.column(ENDING, column -> column != endingColumn);
    truncatedColumn = table.column(CsvColumn.TRUNCATED);
    finalValueColumn = table.column(FINAL_VALUE);
    format = table.format(rewardColumn, durationColumn, finalValueColumn);
    table.requireGivenHeadings();
    leftovers =
        new Leftovers(table, "column(CsvColumn.REWARD, %s), or as COST, STEP or another column")
            .besides(episodeColumn, stepColumn, stateColumn, actionColumn, nextColumn)
            .besides(rewardColumn, amounts.passedOver, durationColumn, finalValueColumn)
            .besides(endingColumn, doneColumn, truncatedColumn);
  }

  static <S, A> List<Trajectory<S, A>> read(
      Path path, CsvSettings settings, Names<S> states, Names<A> actions) throws IOException {
    CsvTable table =
        new HeaderSearch(path, settings.sheet, settings)
            .require(
                found -> found.has(STATE) && (found.has(EPISODE) || found.has(NEXT_STATE)),
                "the columns episode and state, or state and next state");
    EpisodeLog<S, A> log = new EpisodeLog<>(table, states, actions);
    log.leftovers.forEachRow(log::add);
    // Bellman's own logs, which have final values, were not typed.
    if (log.finalValueColumn < 0) {
      refuseTwins(table, states, log.stateColumn, "states");
      refuseTwins(table, actions, log.actionColumn, "actions");
    }
    return log.episodes.stream().map(episode -> episode.finish(Ending.CUT_SHORT, 0)).toList();
  }

  /** One name in two spellings would split its counts without a sign. */
  private static void refuseTwins(CsvTable table, Names<?> names, int column, String setting)
      throws IOException {
    int[] twins = Misspellings.twins(names);
    if (IntStream.of(twins).anyMatch(twin -> twin >= 0)) {
      table.forEachRow(
          row -> {
            int name = row.cell(column).isEmpty() ? -1 : names.number(row, column);
            if (name >= 0 && twins[name] >= 0) {
              throw row.fault(
                  Misspellings.sameName(names, name, twins[name])
                      + " If not, list both with "
                      + setting
                      + "(...)");
            }
          });
    }
  }

  private void add(CsvRow row) {
    row.file()
        .requireRoom(
            row.line(), ++rows + (long) ITEMS_PER_EPISODE * episodes.size() + states.items());
    // No sum checks a log, so actions under an unknown heading would all become one.
    if (actionColumn < 0 && !actions.areListed()) {
      OptionalInt text = leftovers.text(row).findFirst();
      if (text.isPresent()) {
        throw Leftovers.mayHold(ACTION, row, text.getAsInt());
      }
    }
    Episode episode = episodeOf(row, states.value(row, stateColumn));
    Ending ending = ending(row);
    boolean stepTaken =
        nextColumn >= 0
            ? !row.cell(nextColumn).isEmpty() || !row.cell(actionColumn).isEmpty()
            : actionColumn < 0 ? ending == null : !row.cell(actionColumn).isEmpty();
    episode.line = row.line();
    double reward = row.numberOrZero(rewardColumn, format);
    if (stepTaken) {
      episode.leaving = row;
      episode.action =
          actions.get(
              actionColumn < 0
                  ? actions.number(row, TransitionReader.ONLY_ACTION)
                  : actions.number(row, actionColumn));
      if (nextColumn >= 0) {
        episode.moveTo(states.value(row, nextColumn));
      } else if (ending != null) {
        throw row.fault(
            "the episode ends here, but no row or column gives the state that it ends in");
      }
    } else if (reward != 0) {
      throw row.fault(
          rewardColumn, "is paid on no step. A row's reward is that of leaving its state");
    }
    double finalValue = row.numberOrZero(finalValueColumn, format);
    if (finalValue != 0 && ending != Ending.HORIZON) {
      throw row.fault(finalValueColumn, "counts only where the ending is horizon");
    }
    if (ending != null || !stepTaken) {
      episode.finish(ending == null ? Ending.CUT_SHORT : ending, finalValue);
    }
  }

  /** The episode that a row goes on with, now in the row's state; or a new one. */
  private Episode episodeOf(CsvRow row, S state) {
    String name = row.name(episodeColumn);
    if (episodeColumn >= 0 && name.isEmpty()) {
      throw row.fault(episodeColumn, "names no episode");
    }
    int step = stepColumn < 0 ? 0 : row.step(stepColumn);
    Episode episode = byName.get(name);
    String gap = episode == null ? "" : gap(episode, state, step);
    if (!gap.isEmpty() && episodeColumn >= 0) {
      throw row.fault(
          "episode "
              + quoted(name)
              + " "
              + gap
              + " on line "
              + Objects.requireNonNull(episode).line);
    }
    if (episode == null || !gap.isEmpty()) {
      if (episode != null) {
        episode.finish(Ending.CUT_SHORT, 0);
      }
      episode = new Episode(state);
      episodes.add(episode);
      byName.put(name, episode);
    } else if (episode.action != null) {
      episode.moveTo(state);
    }
    episode.step = step;
    return episode;
  }

  /** Why a row can't be an episode's next; empty if it can. */
  private String gap(Episode episode, S state, int step) {
    if (episode.open == null) {
      return "goes on, but it ended or had no action";
    }
    if (stepColumn >= 0 && step != episode.step + 1) {
      return "is at step " + step + ", but was at step " + episode.step;
    }
    return nextColumn < 0 || state.equals(episode.state)
        ? ""
        : "is in " + quoted(state) + ", but moved to " + quoted(episode.state);
  }

  /** As in Gymnasium, {@code done} means terminated or truncated, and terminated comes first. */
  private @Nullable Ending ending(CsvRow row) {
    Ending ending = ending(row, endingColumn);
    boolean stopped = ending(row, truncatedColumn) != null || ending(row, doneColumn) != null;
    return stopped && (ending == null || endingIsDone) ? Ending.CUT_SHORT : ending;
  }

  private static @Nullable Ending ending(CsvRow row, int column) {
    String word = row.cell(column);
    return switch (word.isEmpty() ? "" : Names.loose(word)) {
      case "", "false", "no", "0", "0.0" -> null;
      case "terminal", "true", "yes", "1", "1.0" -> Ending.TERMINAL;
      case "horizon" -> Ending.HORIZON;
      case "cutshort" -> Ending.CUT_SHORT;
      default -> throw row.fault(column, "is none of true, false, terminal, horizon and cut_short");
    };
  }
}
