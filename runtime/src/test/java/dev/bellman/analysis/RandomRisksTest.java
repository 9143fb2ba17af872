package dev.bellman.analysis;

import static com.google.common.truth.Truth.assertThat;

import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import dev.bellman.Policy;
import dev.bellman.Rules;
import dev.bellman.simulation.Simulator;
import dev.bellman.simulation.Trajectory;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;

/** Holds the range, the mean and the variance of returns that take time against simulated ones. */
class RandomRisksTest {
  private static final int EPISODES = 10_000;

  @Property(tries = 24, seed = "2")
  void momentsAgreeWithASample(@ForAll @LongRange(max = 1 << 30) long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    double unit = Math.pow(10, random.nextInt(-4, 6));
    double[] numbers = random.doubles(32, 0.5, 2).toArray();
    int lumps = random.nextInt(2);
    boolean inRates = random.nextBoolean();
    MdpBuilder<Integer, Integer> builder =
        Mdp.builder(List.of(0, 1, 2), List.of(0, 1))
            .initialChances(start -> start.add(0, 0.5).add(1, 0.5))
            .terminal(s -> s == 2)
            .reward((s, a) -> lumps * (numbers[2 * s + a] - 1))
            .rewardRate((s, a) -> unit * (numbers[4 + 2 * s + a] - 0.8));
    Rules.Transition<Integer, Integer> rule =
        (s, a, next) -> {
          double total = inRates ? unit * numbers[8 + 2 * s + a] : 1;
          next.to(1 - s, total * 0.75, lumps * numbers[12 + a]).to(2, total * 0.25, -lumps);
        };
    if (inRates) {
      builder.rates(rule);
    } else {
      builder.transition(rule).duration((s, a) -> numbers[8 + 2 * s + a] / unit);
    }
    double rate = inRates && random.nextBoolean() ? 0 : unit * numbers[16] / 4;
    Mdp<Integer, Integer> mdp =
        (random.nextBoolean() ? builder.minimize() : builder).discountRate(rate).build();
    Policy<Integer, Integer> policy = mdp.uniformPolicy();

    ReturnDistribution risk = ReturnDistribution.of(mdp, policy);

    double[] returns =
        Simulator.of(mdp).run(policy, EPISODES, random).stream()
            .mapToDouble(Trajectory::discountedReturn)
            .toArray();
    double mean = risk.mean().lower();
    double sum = 0;
    double squares = 0;
    Enclosure range = new Enclosure(risk.quantile(1e-300).lower(), risk.quantile(1).upper());
    for (double each : returns) {
      assertThat(range.contains(each)).isTrue();
      sum += each - mean;
      squares += (each - mean) * (each - mean);
    }
    double deviation = Math.sqrt(squares / EPISODES);
    assertThat(sum / EPISODES).isWithin(0.05 * deviation).of(0);
    // Cantelli's bounds put the median within one standard deviation of the mean.
    assertThat(risk.quantile(0.5).width() / 2).isWithin(0.07 * deviation).of(deviation);
  }
}
