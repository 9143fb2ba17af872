package dev.bellman.episodes;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.InvalidModelException;
import dev.bellman.MarkovChain;
import dev.bellman.MarkovChain.ByStart;
import dev.bellman.MarkovChain.Occupancy;
import dev.bellman.Mdp;
import dev.bellman.NotConvergedException;
import dev.bellman.Options;
import dev.bellman.Policy;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.apache.commons.math3.distribution.BinomialDistribution;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;

class MarkovChainTest {
  private static final Policy<String, String> MOSTLY_LOOP =
      Policy.stochastic((s, chances) -> chances.add("LOOP", 0.75).add("EXIT", 0.25));

  @Test
  void aGeometricEpisodeHasItsClosedForms() {
    MarkovChain<String, String> chain =
        MarkovChain.of(Tasks.loopOrExit(1, 0).withDiscount(0.5), MOSTLY_LOOP);
    Occupancy<String, String> occupancy = chain.occupancy();

    assertThat(chain.endingProbability().fromStart()).isEqualTo(1);
    assertThat(chain.episodeLength().fromStart()).isEqualTo(4);
    assertThat(chain.episodeLength().from("DONE")).isEqualTo(0);
    assertThat(chain.distributionAt(2).toMap()).containsExactly("IDLE", 0.5625, "DONE", 0.4375);
    assertThat(chain.distributionAt(0).toMap()).containsExactly("IDLE", 1.0);
    assertThat(occupancy.of("IDLE")).isEqualTo(1.6);
    assertThat(occupancy.of("IDLE", "EXIT")).isEqualTo(0.4);
    assertThat(occupancy.ofAction("LOOP")).isEqualTo(1.2);
    assertThat(occupancy.of("DONE")).isEqualTo(0);
    assertThat(occupancy.toString()).startsWith("{IDLE=1.6, DONE=0} within ");
  }

  @Test
  void aWalkThatMayGetStuckHasAnInfiniteLength() {
    // A fair walk ends at 0, and is stuck for ever at 10. From 11 it ends at once.
    Mdp<Integer, Integer> mdp =
        Tasks.numbered(12, 1)
            .terminal(s -> s == 0)
            .initialChances(chances -> chances.add(3, 0.5).add(11, 0.5))
            .transition(
                (s, a, next) ->
                    next.to(s == 11 ? 0 : s == 10 ? s : s - 1, 0.5)
                        .to(s == 11 ? 0 : s == 10 ? s : s + 1, 0.5))
            .build();
    MarkovChain<Integer, Integer> chain = MarkovChain.of(mdp, mdp.uniformPolicy());

    assertThat(chain.endingProbability().from(3)).isEqualTo(0.7);
    assertThat(chain.endingProbability().from(10)).isEqualTo(0);
    assertThat(chain.endingProbability().fromStart()).isWithin(1e-15).of(0.85);
    assertThat(chain.episodeLength().fromStart()).isPositiveInfinity();
    assertThat(chain.startingIn(11).episodeLength().fromStart()).isEqualTo(1);
    assertThat(chain.startingIn(3).occupancy().of(5)).isEqualTo(2.0 * 3 * (10 - 5) / 10);
    assertThat(chain.occupancy().of(10, 0)).isPositiveInfinity();
    assertThat(chain.occupancy().ofAction(0)).isPositiveInfinity();
    assertThat(chain.startingIn(11).occupancy().of(10)).isEqualTo(0);
  }

  @Test
  void aChainThatBarelyMovesHasItsPublishedLength() {
    Mdp<Integer, Integer> mdp = Tasks.haddadMonmege(20).build();
    MarkovChain<Integer, Integer> chain = MarkovChain.of(mdp, mdp.uniformPolicy());

    assertThat(chain.episodeLength().fromStart()).isEqualTo(1_572_862);
    assertThat(chain.occupancy().of(20)).isEqualTo(0x1p19);
    assertThat(chain.occupancy().ofAction(0)).isEqualTo(1_572_862);
  }

  @Test
  void theStepsOfALargeWalkAddUpToItsLength() {
    // By Kac's lemma a return to the corner takes 6400 steps: 1, and half the time a way back.
    Mdp<Integer, Integer> mdp = Tasks.grid(80, 0.25, 0.25, s -> s == 0).initial(1).build();
    MarkovChain<Integer, Integer> chain = MarkovChain.of(mdp, Policy.of(s -> Tasks.UP));
    ByStart<Integer> length = chain.episodeLength();
    Occupancy<Integer, Integer> occupancy = chain.occupancy();

    assertThat(length.fromStart()).isWithin(length.errorBound()).of(2 * 6399);
    assertThat(occupancy.ofAction(Tasks.UP)).isWithin(occupancy.errorBound()).of(2 * 6399);
    assertThat(occupancy.errorBound()).isAtMost(1e-6);
  }

  @Test
  void aWalkIsBinomialIntoItsTailsInAnyOrderOfAsking() {
    Mdp<Integer, Integer> mdp =
        Tasks.numbered(2001, 1)
            .initial(1000)
            .terminal(s -> s % 2000 == 0)
            .transition((s, a, next) -> next.to(s + 1, 0.3).otherwise(s - 1))
            .build();
    MarkovChain<Integer, Integer> chain = MarkovChain.of(mdp, mdp.uniformPolicy());
    Options strict = Options.defaults().tolerance(1e-15);

    for (int t : new int[] {3, 400, 7, 401}) {
      for (int up : new int[] {0, t / 3, t}) {
        double truth = new BinomialDistribution(t, 0.3).probability(up);
        assertThat(chain.distributionAt(t).probability(1000 + 2 * up - t) / truth)
            .isWithin(1e-11)
            .of(1);
      }
    }
    assertThat(MarkovChain.of(mdp, mdp.uniformPolicy(), strict).distributionAt(400).errorBound())
        .isAtMost(1e-15);
  }

  @Test
  void aChainThatHasSettledSkipsItsLastStepsWithinTheBound() {
    Mdp<Integer, Integer> mdp =
        Tasks.numbered(2, 1)
            .initial(0)
            .transition((s, a, next) -> next.to(1 - s, s == 0 ? 0.125 : 0.25).otherwise(s))
            .build();
    Options few = Options.defaults().maxIterations(100);
    MarkovChain<Integer, Integer> chain = MarkovChain.of(mdp, mdp.uniformPolicy(), few);

    for (int t : new int[] {30, 57, 58, 59, 70, 1_000_000, 60}) {
      MarkovChain.StateDistribution<Integer> then = chain.distributionAt(t);
      assertThat(then.probability(1)).isWithin(then.errorBound()).of((1 - Math.pow(0.625, t)) / 3);
      assertThat(then.toMap()).isEqualTo(chain.startingIn(0).distributionAt(t).toMap());
    }
  }

  @Test
  void aStateThatAllOthersLeadToKeepsTheBoundSmall() {
    int size = 30_001;
    Mdp<Integer, Integer> mdp =
        Tasks.numbered(size, 1)
            .initialChances(
                start -> IntStream.range(0, size).forEach(s -> start.add(s, 1.0 / size)))
            .transition((s, a, next) -> next.to(size - 1, 0.1).otherwise(s))
            .build();

    MarkovChain.StateDistribution<Integer> then =
        MarkovChain.of(mdp, mdp.uniformPolicy()).distributionAt(5);

    assertThat(then.errorBound()).isAtMost(1e-13);
    assertThat(then.probability(size - 1))
        .isWithin(then.errorBound())
        .of(1 - Math.pow(0.9, 5) * (size - 1) / size);
  }

  @Test
  void aHorizonCutsTheEpisodeShort() {
    MarkovChain<String, String> chain =
        MarkovChain.of(Tasks.loopOrExit(1, 0).withHorizon(3), MOSTLY_LOOP);

    assertThat(chain.endingProbability().fromStart()).isEqualTo(1 - 27.0 / 64);
    assertThat(chain.episodeLength().fromStart()).isEqualTo(1 + 0.75 + 0.5625);
    assertThat(chain.occupancy().of("IDLE")).isEqualTo(1 + 0.75 + 0.5625);
    assertThat(chain.distributionAt(3).probability("IDLE")).isEqualTo(27.0 / 64);
    assertThrows(IllegalArgumentException.class, () -> chain.distributionAt(4));
  }

  @Test
  void modelAndPolicyMayDependOnTheStep() {
    // Selling opens at step 1, and succeeds with t / 4.
    Mdp<String, String> mdp =
        Tasks.idle("WAIT", "SELL", "BURN")
            .discount(0.5)
            .horizon(3)
            .availableAt((t, s, a) -> a.equals(t == 0 ? "WAIT" : "SELL"))
            .transitionAt((t, s, a, next) -> next.to("DONE", t / 4.0).otherwise("IDLE"))
            .build();
    MarkovChain<String, String> chain =
        MarkovChain.of(mdp, Policy.timed((t, s) -> t == 0 ? "WAIT" : "SELL"));

    assertThat(chain.endingProbability().fromStart()).isEqualTo(1 - 0.75 * 0.5);
    assertThat(chain.episodeLength().fromStart()).isEqualTo(2.75);
    assertThat(chain.distributionAt(2).probability("DONE")).isEqualTo(0.25);
    assertThat(chain.occupancy().of("IDLE", "WAIT")).isEqualTo(1);
    assertThat(chain.occupancy().of("IDLE", "SELL")).isEqualTo(0.5 + 0.25 * 0.75);
    assertThrows(IllegalArgumentException.class, () -> chain.occupancy().of("IDLE", "BURN"));
    assertThrows(
        InvalidModelException.class, MarkovChain.of(mdp, Policy.of(s -> "WAIT"))::episodeLength);
  }

  @Test
  void refusesWhatItCannotAnswer() {
    Mdp<Integer, Integer> startless = Tasks.gambler(4, 0.4, 1);
    MarkovChain<Integer, Integer> chain = MarkovChain.of(startless, Policy.of(s -> 1));
    Options strict = Options.defaults().tolerance(1e-20);

    assertThrows(IllegalStateException.class, chain::occupancy);
    assertThrows(IllegalStateException.class, chain.episodeLength()::fromStart);
    assertThrows(IllegalArgumentException.class, () -> chain.startingIn(7));
    assertThrows(InvalidModelException.class, () -> MarkovChain.of(startless, Policy.of(s -> 2)));
    assertThrows(
        NotConvergedException.class,
        MarkovChain.of(startless, Policy.of(s -> 1), strict)::episodeLength);
  }

  @Property(tries = 150, seed = "3")
  void agreesWithDenseAlgebra(@ForAll @LongRange(max = 1 << 30) long seed) {
    SmallModel model = new SmallModel(seed);
    Mdp<Integer, Integer> mdp = model.build().withDiscount(0.9);
    Policy<Integer, Integer> policy = SmallModel.policy(model.randomWeights());
    SimpleMatrix moves = new SimpleMatrix(model.states, model.states);
    for (int s = 0; s < model.live; s++) {
      for (int a : mdp.actions()) {
        for (int next : mdp.states()) {
          double chance = policy.probability(s, a) * mdp.probability(s, a, next);
          moves.set(s, next, moves.get(s, next) + chance);
        }
      }
    }
    SimpleMatrix visits = SimpleMatrix.identity(model.states).minus(moves.scale(0.9)).invert();
    SimpleMatrix third = moves.mult(moves).mult(moves);

    MarkovChain<Integer, Integer> chain = MarkovChain.of(mdp, policy);

    Occupancy<Integer, Integer> occupancy = chain.occupancy();
    double running = 0;
    double earned = 0;
    for (int s = 0; s < model.live; s++) {
      assertThat(occupancy.of(s)).isWithin(1e-13).of(visits.get(0, s));
      assertThat(chain.distributionAt(3).probability(s)).isWithin(1e-14).of(third.get(0, s));
      running += third.get(0, s);
      for (int a : mdp.actions()) {
        earned += occupancy.of(s, a) * mdp.reward(s, a);
      }
    }
    assertThat(earned).isWithin(2e-6).of(mdp.evaluate(policy).expectedReturn());
    assertThat(MarkovChain.of(mdp.withHorizon(3), policy).endingProbability().fromStart())
        .isWithin(1e-14)
        .of(1 - running);
  }
}
