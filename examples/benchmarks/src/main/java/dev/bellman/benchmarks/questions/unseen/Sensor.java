package dev.bellman.benchmarks.questions.unseen;

import static dev.bellman.benchmarks.Numbers.range;

import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import dev.bellman.benchmarks.questions.BuiltScenario;

/** A solar sensor that spends charge to send queued readings over a fading channel. */
public final class Sensor extends BuiltScenario<Sensor.Node, Integer> {
  record Node(int charge, int queued, int signal) {}

  private static final int MAX_POWER = 2;

  private final int signals;
  private final int full;

  public Sensor(int states) {
    signals = states < 1000 ? 2 : 6;
    full = (int) Math.sqrt((double) states / signals) - 1;
  }

  @Override
  protected MdpBuilder<Node, Integer> dynamics() {
    return Mdp.<Node, Integer>reachableBuilder(
            s -> range(0, s.queued == 0 ? 0 : Math.min(MAX_POWER, s.charge)))
        .initial(new Node(full / 4, full / 2, 0))
        .transition(
            (s, power, next) -> {
              double sent = 1 - Math.pow(0.75 - 0.6 * s.signal / signals, power);
              for (int events = 0; events < 16; events++) {
                int sun = events & 1;
                int reading = events >> 1 & 1;
                int out = events >> 2 & 1;
                int fade = events >> 3;
                double chance =
                    (sun == 1 ? 0.7 : 0.3)
                        * (reading == 1 ? 0.35 : 0.65)
                        * (out == 1 ? sent : 1 - sent)
                        * (fade == 1 ? 0.2 : 0.8);
                if (chance > 0) {
                  int charge = Math.min(full, s.charge - power + sun);
                  int queued = Math.min(full, s.queued - out + reading);
                  next.to(new Node(charge, queued, (s.signal + fade) % signals), chance);
                }
              }
            });
  }

  @Override
  protected double cost(Node s, Integer power) {
    return 0.1 + 0.1 * s.queued + (s.queued == full ? 3 : 0) + (s.charge == 0 ? 1 : 0);
  }

  @Override
  protected double discount() {
    return 0.99;
  }

  @Override
  public double[] measures(Node s, Integer power) {
    return new double[] {power, power == MAX_POWER ? 1 : 0, full - s.charge};
  }

  @Override
  public Integer rule(Node s) {
    return s.queued > 0 && s.charge > 0 && s.signal >= signals / 2 ? 1 : 0;
  }

  @Override
  public boolean isGood(Node s) {
    return s.queued <= full / 4;
  }

  @Override
  public boolean isBad(Node s) {
    return s.queued >= 3 * full / 4;
  }
}
