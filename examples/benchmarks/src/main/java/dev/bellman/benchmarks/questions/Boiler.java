package dev.bellman.benchmarks.questions;

import dev.bellman.Mdp;
import dev.bellman.Outcomes;
import dev.bellman.annotation.Actions;
import dev.bellman.annotation.Initial;
import dev.bellman.annotation.MdpModel;
import dev.bellman.annotation.Measure;
import dev.bellman.annotation.Range;
import dev.bellman.annotation.Reward;
import dev.bellman.annotation.States;
import dev.bellman.annotation.Transition;
import java.util.Optional;

/** A boiler that scales up faster in winter. It is annotated, and so has one size. */
@MdpModel(discount = 0.97, minimize = true)
final class Boiler implements Scenario<Boiler.Condition, Boiler.Job> {
  private static final int BLOCKED = 9;

  @States
  record Condition(@Range(min = 0, max = BLOCKED) int scale, @Range(min = 0, max = 3) int season) {}

  @Actions
  enum Job {
    RUN(0),
    FLUSH(1),
    DESCALE(2);

    final int removes;

    Job(int removes) {
      this.removes = removes;
    }
  }

  @Initial
  static Condition start() {
    return new Condition(5, 0);
  }

  @Transition
  static void week(Condition s, Job job, Outcomes<Condition> next) {
    int left = Math.max(0, s.scale - job.removes);
    double scales = s.season == 0 ? 0.5 : 0.2;
    for (int turn = 0; turn < 2; turn++) {
      int season = (s.season + turn) % 4;
      double chance = turn == 0 ? 0.9 : 0.1;
      next.to(new Condition(Math.min(BLOCKED, left + 3), season), chance * scales)
          .to(new Condition(left, season), chance * (1 - scales));
    }
  }

  @Reward
  static double cost(Condition s, Job job) {
    return 1 + 0.2 * s.scale * s.scale + 3 * job.removes * job.removes;
  }

  @Measure
  static double first(Condition s, Job job) {
    return job.removes;
  }

  @Measure
  static double second(Condition s, Job job) {
    return job == Job.DESCALE ? 1 : 0;
  }

  @Measure
  static double third(Condition s, Job job) {
    return s.scale;
  }

  @Override
  public Mdp<Condition, Job> model() {
    return BoilerMdp.create();
  }

  @Override
  public Optional<Mdp<Condition, Job>> episodes() {
    return Optional.empty();
  }

  @Override
  public double[] measures(Condition s, Job job) {
    return new double[] {first(s, job), second(s, job), third(s, job)};
  }

  @Override
  public Job rule(Condition s) {
    return s.season == 2 ? Job.FLUSH : Job.RUN;
  }

  @Override
  public boolean isGood(Condition s) {
    return s.scale == 0;
  }

  @Override
  public boolean isBad(Condition s) {
    return s.scale == BLOCKED;
  }
}
