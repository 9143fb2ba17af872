package app;

import dev.bellman.Outcomes;
import dev.bellman.annotation.*;

@MdpModel(discount = 0.95, minimize = true, compilePolicy = true)
class Pump {
  @States
  enum Wear {
    GOOD,
    WORN,
    BROKEN
  }

  @Actions
  enum Job {
    RUN,
    REPLACE
  }

  @Transition
  static void week(Wear wear, Job job, Outcomes<Wear> next) {
    if (job == Job.REPLACE) next.to(Wear.GOOD, 1);
    else if (wear == Wear.GOOD) next.to(Wear.GOOD, 0.8).to(Wear.WORN, 0.2);
    else next.to(wear, 0.6).to(Wear.BROKEN, 0.4);
  }

  @Reward
  static double cost(Wear wear, Job job) {
    return (job == Job.REPLACE ? 30 : 0) + (wear == Wear.BROKEN ? 100 : 0);
  }
}
