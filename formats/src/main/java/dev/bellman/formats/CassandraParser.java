package dev.bellman.formats;

import static dev.bellman.formats.ChanceTable.ANY;
import static dev.bellman.formats.ChanceTable.DIAGONAL;

import dev.bellman.formats.CassandraPreamble.Declared;
import dev.bellman.impl.text.Digits;
import java.io.IOException;

/** Reads a file's start and its T, O and R entries, and keeps them as they were written. */
final class CassandraParser {
  final CassandraTokens in;
  final CassandraPreamble preamble;
  final ChanceTable transitions;
  final ChanceTable observations;
  final RewardEntries rewards = new RewardEntries();

  /** One row of weights, which is empty for an MDP without a start. */
  final ChanceTable start;

  private final Declared states;

  CassandraParser(CassandraTokens in) throws IOException {
    this.in = in;
    preamble = new CassandraPreamble(in);
    states = preamble.states;
    transitions = new ChanceTable(states.size);
    observations = new ChanceTable(preamble.observations.size);
    start = new ChanceTable(states.size);
    if (in.take("start")) {
      readStart();
    } else if (preamble.hasObservations()) {
      set(start, 0, 0, ANY, 1.0 / states.size);
    }
    while (!in.peek().isEmpty()) {
      if (in.take("T")) {
        readChances(transitions, states);
      } else if (in.take("R")) {
        readRewards();
      } else if (in.take("O")) {
        requireObservations("O:");
        readChances(observations, preamble.observations);
      } else {
        throw in.unexpected(
            in.atNumber()
                ? "no further number, since the entry before is complete"
                : "T:, O: or R:");
      }
    }
  }

  private void readStart() throws IOException {
    boolean include = in.take("include");
    boolean listed = include || in.take("exclude");
    in.expect(":");
    if (listed) {
      readStartList(include);
    } else if (in.take("uniform")) {
      set(start, 0, 0, ANY, 1.0 / states.size);
    } else if (!in.atNumber() || startIsOneStatesNumber()) {
      readStartList(true);
    } else {
      readRow(start, 0, 0);
    }
  }

  /** With one state, "1" can only be its chance. */
  private boolean startIsOneStatesNumber() throws IOException {
    return !CassandraTokens.isNumber(in.peek(1))
        && in.peek().matches(states.size == 1 ? "0" : "[0-9]+");
  }

  private void readStartList(boolean include) throws IOException {
    ChanceTable weights = new ChanceTable(states.size);
    weights.set(0, 0, ANY, include ? 0 : 1, in.line());
    do {
      weights.set(0, 0, states.next(), include ? 1 : 0, in.line());
      in.file.requireRoom(in.line(), weights.size());
    } while (!preamble.atStatement());
    if (weights.select(0, 0).total() == 0) {
      throw in.fault("the start excludes every state");
    }
    weights.forEach((state, chance) -> set(start, 0, 0, state, chance));
  }

  private void readChances(ChanceTable table, Declared columns) throws IOException {
    in.expect(":");
    int action = preamble.actions.next();
    boolean oneRow = in.take(":");
    int row = oneRow ? states.next() : ANY;
    if (oneRow && in.take(":")) {
      set(table, action, row, columns.next(), chance("a probability"));
    } else if (in.take("uniform")) {
      set(table, action, row, ANY, 1.0 / columns.size);
    } else if (in.take("identity")) {
      if (columns.size != states.size) {
        throw in.fault("identity needs as many observations as states");
      }
      set(table, action, row, ANY, 0);
      set(table, action, row, DIAGONAL, 1);
    } else if (in.take("reset")) {
      if (table != transitions || start.select(0, 0).total() == 0) {
        throw in.fault("reset is for T: in a file with a start");
      }
      set(table, action, row, ANY, 0);
      start.forEach((state, chance) -> set(table, action, row, state, chance));
    } else if (oneRow) {
      readRow(table, action, row);
    } else {
      for (int each = 0; each < states.size; each++) {
        readRow(table, action, each);
      }
    }
  }

  private void readRow(ChanceTable table, int action, int row) throws IOException {
    String wanted = "another probability, since each row has " + Digits.count(table.columns());
    for (int column = 0; column < table.columns(); column++) {
      double chance = chance(wanted);
      if (column == 0) {
        set(table, action, row, ANY, 0);
      }
      if (chance > 0) {
        set(table, action, row, column, chance);
      }
    }
  }

  private double chance(String wanted) throws IOException {
    double chance = in.number(wanted);
    if (chance < 0 || chance > 1 + CassandraModel.MAX_GAP) {
      throw in.fault("a probability must be from 0 to 1, but this is " + Digits.show(chance));
    }
    return chance;
  }

  /** The positions that an entry leaves out are spread over a row or a matrix of numbers. */
  private void readRewards() throws IOException {
    in.expect(":");
    int[] place = {preamble.actions.next(), ANY, ANY, ANY};
    int given = 1;
    while (given < place.length && in.take(":")) {
      // Files without observations often keep the fourth position, as a star.
      if (given == 3 && !in.peek().equals("*")) {
        requireObservations("a reward for an observation");
      }
      place[given] = (given == 3 ? preamble.observations : states).next();
      given++;
    }
    int positions = preamble.hasObservations() ? 4 : 3;
    if (positions - given > 2) {
      throw in.unexpected("\":\" and a state");
    }
    if (given < positions) {
      setReward(place, 0);
    }
    readRewards(place, given, positions);
  }

  private void readRewards(int[] place, int position, int positions) throws IOException {
    if (position >= positions) {
      setReward(place, in.number("a reward"));
      return;
    }
    int count = position == 3 ? preamble.observations.size : states.size;
    for (place[position] = 0; place[position] < count; place[position]++) {
      if (position + 1 < positions) {
        readRewards(place, position + 1, positions);
      } else {
        double reward = in.number("another reward, since each row has " + count);
        if (reward != 0) {
          setReward(place, reward);
        }
      }
    }
  }

  private void setReward(int[] place, double reward) {
    rewards.set(place[0], place[1], place[2], place[3], reward);
    requireRoom();
  }

  private void set(ChanceTable table, int action, int row, int column, double chance) {
    table.set(action, row, column, chance, in.line());
    requireRoom();
  }

  private void requireRoom() {
    in.file.requireRoom(in.line(), items() + transitions.size() + observations.size());
  }

  /** What all but the chances weigh. */
  long items() {
    return preamble.items() + rewards.size();
  }

  private void requireObservations(String what) {
    if (!preamble.hasObservations()) {
      throw in.fault(what + " needs observations: at the top of the file");
    }
  }
}
