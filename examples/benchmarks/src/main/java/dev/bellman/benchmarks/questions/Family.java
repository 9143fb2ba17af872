package dev.bellman.benchmarks.questions;

import dev.bellman.benchmarks.questions.unseen.Dam;
import dev.bellman.benchmarks.questions.unseen.Sensor;
import dev.bellman.benchmarks.questions.unseen.Ward;
import java.util.Locale;

/** The kinds of scenario. A third of them are set aside. */
public enum Family {
  BOILER,
  DEPOT,
  LINE,
  COURIER,
  PLANT,
  TANGLE,
  DAM,
  WARD,
  SENSOR;

  /** Whether a family was used for tuning. */
  public enum Group {
    TUNED,
    UNSEEN;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public Group group() {
    return compareTo(DAM) < 0 ? Group.TUNED : Group.UNSEEN;
  }

  /** Whether it comes in any size. Otherwise it is small. */
  public boolean grows() {
    return this != BOILER;
  }

  /** The scenario with about so many states. */
  public Scenario<?, ?> scenario(int states) {
    return switch (this) {
      case BOILER -> new Boiler();
      case DEPOT -> new Depot(states);
      case LINE -> new Line(states);
      case COURIER -> new Courier(states);
      case PLANT -> new Plant(states);
      case TANGLE -> new Tangle(states);
      case DAM -> new Dam(states);
      case WARD -> new Ward(states);
      case SENSOR -> new Sensor(states);
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
