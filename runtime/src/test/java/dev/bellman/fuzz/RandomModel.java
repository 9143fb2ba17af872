package dev.bellman.fuzz;

import dev.bellman.fuzz.AwkwardModel.Outcome;
import dev.bellman.fuzz.AwkwardModel.Wiring;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Draws an {@link AwkwardModel}, with what solvers find hard: ties, zero and nearly constant
 * rewards, huge penalties and tiny probabilities. Its {@code unit} is a power of two by which a
 * check multiplies the rewards, to see that the answer stays the same.
 */
final class RandomModel {
  enum Rewards {
    ANY,
    WHOLE,
    ZERO,
    MOSTLY_FREE,
    NEARLY_CONSTANT,
    WITH_PENALTIES
  }

  enum Probabilities {
    ANY,
    FLOATS,
    ROUND,
    SURE,
    TINY
  }

  /** A huge cost that a state's first action never meets. */
  enum Trap {
    NONE,
    ON_ACTIONS,
    IN_LAST_STATE
  }

  private static final double[] HUGE = {1e6, 1e9, 1e12, 1e18};
  private static final int MAX_OCTAVES_OF_UNIT = 40;

  private final SplittableRandom random;
  private final ModelText text = new ModelText();
  private final boolean episodic;
  private final int live;
  private final int states;
  private final Rewards rewards;
  private final Probabilities probabilities;
  private final double scale;
  private final Trap trap;
  private final double huge;

  private RandomModel(SplittableRandom random, int maxLive, boolean episodic, boolean large) {
    this.random = random;
    this.episodic = episodic;
    live = 1 + random.nextInt(maxLive);
    states = live + (random.nextInt(episodic ? 12 : 2) == 0 ? 0 : 1 + random.nextInt(2));
    text.add("states", states).add("sign", random.nextBoolean() ? 1 : -1);
    rewards = pick(Rewards.values());
    probabilities = pick(Probabilities.values());
    Wiring wiring = pick(Wiring.values());
    boolean interleaved = random.nextBoolean();
    long wiringSeed = random.nextLong();
    if (large) {
      text.add("copies", (int) Math.pow(10, random.nextDouble(2.1, 3.5)) / states + 1);
      text.add("wiring", wiring).add("interleaved", interleaved).add("scatter", wiringSeed);
    }
    scale = random.nextInt(3) > 0 ? 1 : Math.pow(10, random.nextInt(-9, 7));
    trap = live > 1 && random.nextBoolean() ? pick(Trap.values()) : Trap.NONE;
    huge = scale * HUGE[random.nextInt(HUGE.length)];
    text.add("unit", Math.scalb(1.0, random.nextInt(-MAX_OCTAVES_OF_UNIT, MAX_OCTAVES_OF_UNIT)));
  }

  /** With {@code episodic}, most models can end, and most steps lose. */
  static ModelText draw(SplittableRandom random, int maxLive, boolean episodic, boolean large) {
    RandomModel model = new RandomModel(random, maxLive, episodic, large);
    for (int s = 0; s < model.live; s++) {
      model.addState(s);
    }
    return model.text;
  }

  private void addState(int s) {
    Outcome[][] rows = new Outcome[1 + random.nextInt(3)][];
    for (int a = 0; a < rows.length; a++) {
      rows[a] = a > 0 && random.nextInt(10) == 0 ? rows[0] : row(s, a);
    }
    double[] policy = Arrays.copyOf(distribution(1 + random.nextInt(rows.length)), rows.length);
    for (int a = 0; a < rows.length; a++) {
      Stream<Object> outcomes =
          Arrays.stream(rows[a]).flatMap(o -> Stream.of(o.next(), o.probability(), o.reward()));
      text.add("action", Stream.concat(Stream.of(s, policy[a]), outcomes).toArray());
    }
  }

  private <T> T pick(T[] values) {
    return values[random.nextInt(values.length)];
  }

  private Outcome[] row(int s, int action) {
    double[] chances = distribution(1 + random.nextInt(3));
    boolean byOutcome = random.nextInt(4) == 0;
    double common = reward(action);
    boolean trapped =
        trap == Trap.IN_LAST_STATE
            ? s == live - 1
            : trap == Trap.ON_ACTIONS && action > 0 && random.nextBoolean();
    double cost = trapped ? huge : 0;
    return Arrays.stream(chances)
        .mapToObj(p -> new Outcome(next(action), p, (byOutcome ? reward(action) : common) - cost))
        .toArray(Outcome[]::new);
  }

  private int next(int action) {
    int next = random.nextInt(states);
    return trap == Trap.IN_LAST_STATE && action == 0 && next == live - 1 ? 0 : next;
  }

  private double reward(int action) {
    double drift = episodic ? -1 : 0;
    return scale
        * switch (rewards) {
          case ANY -> random.nextGaussian() + drift;
          case WHOLE -> random.nextInt(-1, 3) + 2 * drift + (episodic ? random.nextInt(8) / 7 : 0);
          case ZERO -> 0;
          case MOSTLY_FREE -> random.nextInt(3) > 0 ? 0 : random.nextInt(4) == 0 ? 1 : -1;
          case NEARLY_CONSTANT -> (episodic ? -1 : 1) + 1e-9 * random.nextInt(3);
          case WITH_PENALTIES ->
              action > 0 && random.nextInt(3) == 0 ? -1e18 : random.nextDouble() + drift;
        };
  }

  private double[] distribution(int size) {
    if (probabilities == Probabilities.SURE) {
      return new double[] {1};
    }
    double[] weights = new double[size];
    for (int k = 0; k < size; k++) {
      weights[k] =
          switch (probabilities) {
            case ROUND -> 1 + random.nextInt(2);
            case TINY -> random.nextBoolean() ? 1 : Math.pow(10, -random.nextInt(3, 19));
            default -> random.nextDouble(0.01, 1);
          };
    }
    double total = Arrays.stream(weights).sum();
    return Arrays.stream(weights)
        .map(w -> probabilities == Probabilities.FLOATS ? (float) (w / total) : w / total)
        .toArray();
  }
}
