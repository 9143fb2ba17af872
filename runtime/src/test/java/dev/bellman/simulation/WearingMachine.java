package dev.bellman.simulation;

import dev.bellman.Policy;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;

/** A machine with four grades of wear and a rare, dear failure, solved without the library. */
final class WearingMachine {
  enum Grade {
    NEW,
    USED,
    WORN,
    BAD,
    FAILED
  }

  enum Job {
    RUN,
    SERVICE
  }

  static final double DISCOUNT = 0.99;
  static final List<Grade> GRADES = List.of(Grade.values());
  static final List<Job> JOBS = List.of(Job.values());
  static final ModelEstimator<Grade, Job> ESTIMATOR =
      ModelEstimator.over(GRADES, JOBS).available((s, a) -> s != Grade.FAILED || a == Job.SERVICE);

  private static final double WEARS = 0.2;
  private static final double[] FAILS = {0, 0.01, 0.03, 0.1};
  private static final double[] CREW_SERVICES = {0.05, 0.1, 0.2, 0.4, 1};

  private WearingMachine() {}

  static double chance(Grade s, Job a, Grade next) {
    if (a == Job.SERVICE || s == Grade.FAILED) {
      return next == Grade.NEW ? 1 : 0;
    }
    int grade = s.ordinal();
    return (next == Grade.FAILED ? FAILS[grade] : 0)
        + (next.ordinal() == Math.min(grade + 1, 3) ? WEARS : 0)
        + (next == s ? 1 - WEARS - FAILS[grade] : 0);
  }

  static boolean canHappen(Grade s, Job a, Grade next) {
    return chance(s, a, next) > 0;
  }

  static double cost(Grade s, Job a, Grade next) {
    return s == Grade.FAILED ? 60_000 : a == Job.SERVICE ? 2_750 : 20 * s.ordinal();
  }

  /** What a crew logs that services more often as the machine wears. */
  static List<Trajectory<Grade, Job>> log(int steps, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    var log = Trajectory.<Grade, Job>startingIn(Grade.NEW).minimize();
    Grade s = Grade.NEW;
    for (int t = 0; t < steps; t++) {
      Job a = random.nextDouble() < CREW_SERVICES[s.ordinal()] ? Job.SERVICE : Job.RUN;
      int next = -1;
      for (double left = random.nextDouble(); left >= 0; ) {
        left -= chance(s, a, GRADES.get(++next));
      }
      log.step(a, cost(s, a, GRADES.get(next)), GRADES.get(next));
      s = GRADES.get(next);
    }
    return List.of(log.cutShort());
  }

  /** From a new machine, by plain sweeps. A policy is asked only about the states that it knows. */
  static double realCost(Policy<Grade, Job> policy) {
    var known = policy.toMap();
    return realCost(s -> known.getOrDefault(s, Job.SERVICE), DISCOUNT, 3000);
  }

  static double realCost(Function<Grade, Job> rule, double discount, int steps) {
    double[] paid = new double[5];
    double[][] moves = new double[5][5];
    for (Grade s : GRADES) {
      for (Grade next : GRADES) {
        moves[s.ordinal()][next.ordinal()] = chance(s, rule.apply(s), next);
        paid[s.ordinal()] += chance(s, rule.apply(s), next) * cost(s, rule.apply(s), next);
      }
    }
    double[] values = new double[5];
    for (int t = 0; t < steps; t++) {
      double[] before = paid.clone();
      for (int s = 0; s < 5; s++) {
        for (int next = 0; next < 5; next++) {
          before[s] += discount * moves[s][next] * values[next];
        }
      }
      values = before;
    }
    return values[0];
  }

  /** The least cost of all 16 policies. */
  static double optimum() {
    double least = Double.POSITIVE_INFINITY;
    for (int bits = 16; bits < 32; bits++) {
      int services = bits;
      least = Math.min(least, realCost(s -> JOBS.get(services >> s.ordinal() & 1), DISCOUNT, 3000));
    }
    return least;
  }
}
