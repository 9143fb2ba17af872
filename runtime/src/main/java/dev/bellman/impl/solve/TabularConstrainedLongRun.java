package dev.bellman.impl.solve;

import dev.bellman.ConstrainedLongRun;
import dev.bellman.ConstrainedLongRunSolution;
import dev.bellman.MeasureLimit;
import dev.bellman.Options;
import dev.bellman.PolicyLottery;
import java.util.stream.Collectors;

/** The one implementation of {@link ConstrainedLongRun}. */
record TabularConstrainedLongRun<S, A>(Limits<S, A> limits) implements ConstrainedLongRun<S, A> {
  @Override
  public ConstrainedLongRun<S, A> atMost(String measure, double limit) {
    return new TabularConstrainedLongRun<>(limits.and(new MeasureLimit(measure, limit, true)));
  }

  @Override
  public ConstrainedLongRun<S, A> atLeast(String measure, double limit) {
    return new TabularConstrainedLongRun<>(limits.and(new MeasureLimit(measure, limit, false)));
  }

  @Override
  public ConstrainedLongRunSolution<S, A> solve(Options options) {
    return (ConstrainedLongRunSolution<S, A>) limits.solve(options);
  }

  @Override
  public PolicyLottery<S, A> lottery(Options options) {
    return LimitsRun.run(limits, options, LimitsRun::lottery);
  }

  @Override
  public String toString() {
    return new TabularLongRun<>(limits.mdp())
        + limits.list().stream()
            .map(Limits::describe)
            .collect(Collectors.joining(", ", ", with ", ""));
  }
}
