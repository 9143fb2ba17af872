package dev.bellman.fuzz;

import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import dev.bellman.Policy;
import dev.bellman.fuzz.AwkwardModel.Outcome;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An {@link AwkwardModel} with two measures, and with steps that may take time. */
final class MeasuredModel {
  enum Time {
    STEPS,
    DURATIONS,
    RATES
  }

  static final List<String> MEASURES = List.of("first", "second");

  final AwkwardModel moves;
  final Time time;

  /** By state and action: the duration, or the factor that turns chances into rates. */
  final double[][] pace;

  /** By measure, state and action. */
  final double[][][] measures;

  /**
   * Reads a model. Each {@code measured} line has the pace and the measures of an action.
   *
   * @param unit multiplies every reward and measure
   * @param timeUnit multiplies every duration, and divides every rate
   */
  MeasuredModel(ModelText text, double unit, double timeUnit) {
    moves = new AwkwardModel(text, unit);
    time = Time.valueOf(text.word("time", Time.STEPS));
    double paceUnit = time == Time.STEPS ? 1 : time == Time.RATES ? 1 / timeUnit : timeUnit;
    pace = new double[moves.live][];
    measures = new double[MEASURES.size()][moves.live][];
    Iterator<double[]> lines = text.numbers("measured").iterator();
    for (int s = 0; s < moves.live; s++) {
      List<double[]> own = Stream.generate(lines::next).limit(moves.outcomes[s].length).toList();
      pace[s] = own.stream().mapToDouble(line -> paceUnit * line[0]).toArray();
      for (int k = 0; k < measures.length; k++) {
        int column = k + 1;
        measures[k][s] = own.stream().mapToDouble(line -> unit * line[column]).toArray();
      }
    }
  }

  static ModelText draw(SplittableRandom random, boolean timed, boolean large) {
    return measure(RandomModel.draw(random, 4, false, large), random, timed, large);
  }

  /** Adds times and measures to a model. */
  static ModelText measure(ModelText text, SplittableRandom random, boolean timed, boolean large) {
    Time time = Time.values()[timed ? random.nextInt(large ? 2 : 3) : 0];
    text.add("time", time);
    int octaves = random.nextBoolean() ? 2 : 20;
    boolean whole = random.nextBoolean();
    // The usual time of a step lies between 1e-4 and 1e5, and so does another unit for it.
    int usual = random.nextBoolean() ? 0 : random.nextInt(-13, 17);
    text.add("time-unit", Math.scalb(1.0, random.nextInt(-13, 17)));
    // Users forbid an action by a huge measure, too.
    double huge = random.nextInt(4) > 0 ? 0 : Math.pow(10, 3 * random.nextInt(2, 7));
    for (Outcome[][] rows : new AwkwardModel(text, 1).outcomes) {
      int actions = rows.length;
      // A power of two keeps each rate exact.
      double[] pace =
          random
              .ints(actions, -octaves, octaves + 1)
              .mapToDouble(
                  n ->
                      switch (time) {
                        case STEPS -> 1;
                        case DURATIONS -> Math.scalb(0.7, n + usual);
                        case RATES -> Math.scalb(1.0, n - usual);
                      })
              .toArray();
      double[] first = random.doubles(actions, -1, 2).map(x -> whole ? Math.rint(x) : x).toArray();
      double[] second = random.doubles(actions, -1, 2).map(x -> whole ? Math.rint(x) : x).toArray();
      for (int a = 0; a < actions; a++) {
        first[a] += a > 0 && random.nextBoolean() ? huge : 0;
        text.add("measured", pace[a], first[a], second[a]);
      }
    }
    return text;
  }

  MdpBuilder<Integer, Integer> builder() {
    MdpBuilder<Integer, Integer> builder = time == Time.RATES ? inRates() : moves.builder();
    if (time == Time.DURATIONS) {
      builder.duration((s, a) -> pace[moves.original(s)][a]);
    }
    for (int k = 0; k < measures.length; k++) {
      double[][] measure = measures[k];
      builder.measure(MEASURES.get(k), (s, a) -> measure[moves.original(s)][a]);
    }
    return builder;
  }

  private MdpBuilder<Integer, Integer> inRates() {
    MdpBuilder<Integer, Integer> builder =
        Mdp.builder(IntStream.range(0, moves.states).boxed().toList(), List.of(0, 1, 2))
            .initial(0)
            .terminal(s -> s >= moves.live)
            .available((s, a) -> a < pace[s].length)
            .rates(
                (s, a, next) -> {
                  for (Outcome o : moves.outcomes[s][a]) {
                    next.to(o.next(), o.probability() * pace[s][a], moves.sign * o.reward());
                  }
                });
    return moves.sign < 0 ? builder.minimize() : builder;
  }

  /** A policy's chances by state and action, in a model that is not blown up. */
  double[][] chances(Policy<Integer, Integer> policy) {
    double[][] chances = new double[moves.live][];
    Arrays.setAll(
        chances,
        s ->
            IntStream.range(0, pace[s].length)
                .mapToDouble(a -> policy.probability(s, a))
                .toArray());
    return chances;
  }

  /** Every deterministic policy. */
  List<double[][]> allPolicies() {
    int count = Arrays.stream(pace).mapToInt(row -> row.length).reduce(1, (a, b) -> a * b);
    return IntStream.range(0, count)
        .mapToObj(
            code -> {
              int[] actions = new int[moves.live];
              for (int s = 0, rest = code; s < moves.live; rest /= pace[s++].length) {
                actions[s] = rest % pace[s].length;
              }
              return moves.deterministic(actions);
            })
        .toList();
  }
}
