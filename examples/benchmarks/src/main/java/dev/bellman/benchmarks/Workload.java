package dev.bellman.benchmarks;

import dev.bellman.Evaluation;
import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The benchmark models. */
public enum Workload {
  LAKE(Group.CLASSIC, () -> LakeMdp.create()),
  RENTAL(Group.CLASSIC, () -> Rental.model(Rental.PRICE).build()),
  INVENTORY(Group.CLASSIC, () -> Inventory.model(Inventory.PRICE).build()),
  TANDEM(Group.CLASSIC, () -> Tandem.model(Tandem.FAST_SERVER_COST).build()),
  GRID(Group.CLASSIC, () -> Grid.model(Grid.SIDE, Grid.TOLL).build()),
  GARNET(Group.CLASSIC, () -> Garnet.model(Garnet.STATES, 1).build()),

  SAVINGS(Group.TUNING, Savings::model),
  CAREER(Group.TUNING, Career::model),
  LOST_SALES(Group.TUNING, LostSales::model),
  PLATELETS(Group.TUNING, Platelets::model),
  NETWORK(Group.TUNING, Network::model),
  ROUTING(Group.TUNING, Routing::model),
  MACHINES(Group.TUNING, Machines::model),
  ENGINE(Group.TUNING, Engine::model),
  BATTERY(Group.TUNING, Battery::model),
  RESERVOIR(Group.TUNING, Reservoir::model),
  PIG(Group.TUNING, Pig::model),
  RACETRACK(Group.TUNING, Racetrack::model),
  MOUNTAIN_CAR(Group.TUNING, MountainCar::model),
  WAREHOUSE(Group.TUNING, Warehouse::model),
  HARVEST(Group.TUNING, Harvest::model),
  LOT_SIZING(Group.TUNING, LotSizing::model),
  POLLING(Group.TUNING, Polling::model),
  OVERHAUL(Group.TUNING, Overhaul::model),
  MICROGRID(Group.TUNING, Microgrid::model),
  PURSUIT(Group.TUNING, Pursuit::model),
  PENDULUM(Group.TUNING, Pendulum::model),

  JOB_SEARCH(Group.HELD_OUT, JobSearch::model),
  MENU_COST(Group.HELD_OUT, MenuCost::model),
  DUAL_SOURCING(Group.HELD_OUT, DualSourcing::model),
  ADMISSION(Group.HELD_OUT, Admission::model),
  CROSSBAR(Group.HELD_OUT, Crossbar::model),
  REJUVENATION(Group.HELD_OUT, Rejuvenation::model),
  BRIDGES(Group.HELD_OUT, Bridges::model),
  OIL_FIELD(Group.HELD_OUT, OilField::model),
  LUDO(Group.HELD_OUT, Ludo::model),
  LANDER(Group.HELD_OUT, Lander::model),
  EPIDEMIC(Group.HELD_OUT, Epidemic::model),

  CORNER(Group.UNDISCOUNTED, Corner::model),
  EXITS(Group.UNDISCOUNTED, () -> Grid.model(Grid.SIDE, Grid.TOLL).discount(1).build()),
  DRAIN(
      Group.UNDISCOUNTED,
      () -> Tandem.model(Tandem.FAST_SERVER_COST).discount(1).terminal(s -> s == 0).build()),
  BACKLOG(Group.UNDISCOUNTED, Backlog::model),
  CONSENSUS_STEPS(Group.UNDISCOUNTED, Consensus::steps),
  CONSENSUS_DISAGREEMENT(Group.UNDISCOUNTED, Consensus::disagreement);

  /** What a model is for. */
  public enum Group {
    /** Mostly numbered states, with known values. The solver was tuned on them. */
    CLASSIC,
    /** Written as a user would write them, three from each field. The solver was tuned on them. */
    TUNING,
    /** One or two more from each field. Never tune on these, or they say nothing about others. */
    HELD_OUT,
    /** A discount of 1, which QuantEcon can't solve. */
    UNDISCOUNTED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The error that every solver is allowed. */
  public static final double TOLERANCE = 1e-6;

  private static final double REFERENCE_ERROR = 1e-8;

  /** The first state's optimal value and the mean of all, from independent solvers. */
  private record Reference(double first, double mean) {}

  private final Group group;

  @SuppressWarnings("ImmutableEnumChecker") // The lambdas capture nothing.
  private final Supplier<Mdp<?, ?>> model;

  Workload(Group group, Supplier<Mdp<?, ?>> model) {
    this.group = group;
    this.model = model;
  }

  /** What the model is for. */
  public Group group() {
    return group;
  }

  /** The models of some groups. */
  public static List<Workload> in(Group... groups) {
    return Stream.of(values()).filter(model -> List.of(groups).contains(model.group)).toList();
  }

  /** Builds the model from nothing. */
  public Mdp<?, ?> build() {
    return model.get();
  }

  /** Whether the model has a {@link #variant}. */
  public boolean varies() {
    return group == Group.CLASSIC && this != LAKE;
  }

  /**
   * A variant of the model, ready to build.
   *
   * @param growth about how many times as many states it has, if it {@link #grows}
   * @param markup the factor on one of its prices
   */
  public MdpBuilder<Integer, ?> variant(double growth, double markup) {
    if (growth != 1 && !grows()) {
      throw new IllegalArgumentException(this + " has only one size");
    }
    return switch (this) {
      case RENTAL -> Rental.model(Rental.PRICE * markup);
      case INVENTORY -> Inventory.model(Inventory.PRICE * markup);
      case TANDEM -> Tandem.model(Tandem.FAST_SERVER_COST * markup);
      case GRID -> Grid.model((int) Math.round(Grid.SIDE * Math.sqrt(growth)), Grid.TOLL * markup);
      case GARNET -> Garnet.model((int) Math.round(Garnet.STATES * growth), markup);
      default -> throw new IllegalArgumentException(this + " has no variants");
    };
  }

  /** Whether the model comes in other sizes. */
  public boolean grows() {
    return this == GRID || this == GARNET;
  }

  /** The values of a result, in the order of its model's states. */
  public static <S> double[] values(Evaluation<S, ?> result) {
    List<S> states = result.model().states();
    return states.stream().mapToDouble(result::value).toArray();
  }

  /**
   * Compares the first state's value and the mean value with the reference, if there is one.
   *
   * @throws IllegalStateException if either is further off than {@link #TOLERANCE}
   */
  public void check(String solver, double[] values) {
    Reference known = reference();
    if (known == null) {
      return;
    }
    double mean = Arrays.stream(values).average().orElseThrow();
    double error = Math.max(Math.abs(values[0] - known.first), Math.abs(mean - known.mean));
    if (!(error <= TOLERANCE + REFERENCE_ERROR)) {
      throw new IllegalStateException(
          solver
              + " is wrong on "
              + this
              + ": "
              + new Reference(values[0], mean)
              + ", not "
              + known);
    }
  }

  private @Nullable Reference reference() {
    return switch (this) {
      case LAKE -> new Reference(0.41464036, 0.33700591);
      case RENTAL -> new Reference(421.41406340, 563.68716436);
      case INVENTORY -> new Reference(7264.95085831, 8386.22374675);
      case TANDEM -> new Reference(-388.29340695, -2496.36222160);
      case GRID -> new Reference(-114.65083337, -66.70918598);
      case GARNET -> new Reference(91.41182618, 91.33367832);
      default -> null;
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
