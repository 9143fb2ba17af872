package dev.bellman.benchmarks;

import static dev.bellman.benchmarks.Numbers.binomial;

import dev.bellman.Mdp;
import dev.bellman.Outcomes;
import java.util.List;

/** Ljungqvist and Sargent's job seeker, whose skill grows in work and fades out of it. */
final class JobSearch {
  private static final int MAX_SKILL = 200;
  private static final double[] OFFERS = binomial(59, 0.5);

  record Seeker(int skill, int wage) {}

  enum Answer {
    WORK,
    SEARCH
  }

  private JobSearch() {}

  static Mdp<Seeker, Answer> model() {
    return Mdp.<Seeker, Answer>reachableBuilder(List.of(Answer.values()))
        .discount(0.9985)
        .initial(new Seeker(0, 0))
        .transition(JobSearch::fortnight)
        .reward(
            (now, answer) ->
                (1 + (double) now.skill() / MAX_SKILL)
                    * (answer == Answer.WORK ? now.wage() / 30.0 : 0.4))
        .build();
  }

  private static void fortnight(Seeker now, Answer answer, Outcomes<Seeker> next) {
    if (answer == Answer.WORK) {
      next.to(new Seeker(Math.max(0, now.skill() - 20), 0), 0.009)
          .to(new Seeker(Math.min(MAX_SKILL, now.skill() + 1), now.wage()), 0.3)
          .otherwise(now);
      return;
    }
    for (int wage = 0; wage < OFFERS.length; wage++) {
      next.to(new Seeker(now.skill(), wage), 0.6 * OFFERS[wage]);
      next.to(new Seeker(Math.max(0, now.skill() - 1), wage), 0.4 * OFFERS[wage]);
    }
  }
}
