package dev.bellman.analysis;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import dev.bellman.Policy;
import dev.bellman.PolicyResult;
import dev.bellman.Rules;
import dev.bellman.analysis.PolicyTree.Amount;
import dev.bellman.analysis.PolicyTree.AtMost;
import dev.bellman.analysis.PolicyTree.Condition;
import dev.bellman.analysis.PolicyTree.Node;
import dev.bellman.analysis.PolicyTree.OneOf;
import dev.bellman.analysis.PolicyTree.Split;
import dev.bellman.analysis.PolicyTree.StepAtMost;
import dev.bellman.analysis.PolicyTree.Take;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds the trees of random models against plain value iteration on the models' own arrays. */
class RandomTreesTest {
  private static final int MODELS = 12;
  private static final int HORIZON = 5;
  private static final int ITERATIONS = 3000;
  private static final double RATE = 0.4;

  /** No state is left at a higher rate than this. */
  private static final double CLOCK = 4;

  enum Kind {
    DISCOUNT,
    TOTAL,
    DISCOUNT_RATE,
    HORIZON,
    LONG_RUN,
    LONG_RUN_WITH_RATES,
    CHANCE,
    CHANCE_WITHIN_STEPS
  }

  @ParameterizedTest
  @EnumSource
  void theStatedLossIsTheTrueOne(Kind kind) {
    for (int seed = 0; seed < MODELS; seed++) {
      Case model = new Case(kind, seed, false);
      double[] best = model.values(null, model.pay);
      var fitter = PolicyTree.of(model.solve());
      int leaves = 1 + seed % 4;
      var small = fitter.maxLeaves(leaves).fit();
      var exact = fitter.fit();
      var within = fitter.maxLoss(small.lossBound() / 2 + 1e-5).fit();

      for (var tree : List.of(small, exact, within)) {
        model.checkRules(tree);
        double loss = model.loss(best, model.values(tree.policy(), model.pay));
        String message = "seed " + seed + "\n" + tree.rules();
        assertWithMessage(message).that(tree.lossBound()).isAtLeast(loss - 1e-10);
        assertWithMessage(message).that(tree.lossBound()).isAtMost(loss * 1.00001 + 1e-6);
      }
      assertThat(small.leaves()).isAtMost(leaves);
      assertThat(exact.lossBound()).isAtMost(1e-6);
      assertThat(within.lossBound()).isAtMost(small.lossBound() / 2 + 1e-5);
    }
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.MATCH_NONE, names = "CHANCE.*")
  void theFigureForALimitIsTheTrueOne(Kind kind) {
    for (int seed = 0; seed < MODELS / 3; seed++) {
      Case model = new Case(kind, seed, true);
      Mdp<Integer, Object> mdp = model.mdp;
      double free = mdp.solve().measure("use").fromStart();
      double limit = (free + mdp.evaluate(mdp.uniformPolicy()).measure("use").fromStart()) / 2;
      Constrained<Integer, Object> problem = Constrained.of(mdp);
      var best =
          (limit < free ? problem.atMost("use", limit) : problem.atLeast("use", limit)).solve();
      var tree = PolicyTree.of(best).maxLeaves(6).fit();

      model.checkRules(tree);
      double loss = model.sign * (best.fromStart() - model.values(tree.policy(), model.pay)[0]);
      assertThat(tree.lossBound()).isWithin(1e-4).of(Math.max(0, loss));
      assertThat(tree.lossBound()).isAtLeast(loss - 1e-10);
      assertThat(tree.limits().get(0).figure())
          .isWithin(1e-6)
          .of(model.values(tree.policy(), model.use)[0]);
    }
  }

  /** A model with ties, unavailable actions, and features of every kind. */
  private static final class Case {
    final Kind kind;
    final int states;
    final int sign;
    final boolean hasStart;
    final boolean ends;
    final List<Object> actions;
    final Map<String, Function<Integer, Object>> features = new TreeMap<>();

    /** By state, action and next state; null where the action is unavailable. */
    final double[][][] moves;

    final double[][] pay;
    final double[][] use;
    final Mdp<Integer, Object> mdp;

    Case(Kind kind, int seed, boolean limited) {
      Random random = new Random(1000L * seed + kind.name().hashCode());
      this.kind = kind;
      states = 4 + random.nextInt(10);
      sign = random.nextBoolean() ? 1 : -1;
      hasStart = limited || random.nextBoolean();
      ends = kind == Kind.TOTAL || isChance() || (kind == Kind.HORIZON && random.nextBoolean());
      boolean numbers = random.nextBoolean();
      actions =
          IntStream.range(0, 2 + random.nextInt(5))
              .mapToObj(a -> numbers ? (Object) (a * a / 2 + a - 2) : "a" + a)
              .toList();
      moves = new double[states][actions.size()][];
      pay = new double[states][actions.size()];
      use = new double[states][actions.size()];
      for (int s = 0; s < states; s++) {
        int sure = random.nextInt(actions.size());
        for (int a = 0; a < actions.size(); a++) {
          moves[s][a] = a == sure || random.nextInt(3) > 0 ? row(random, s, limited) : null;
          pay[s][a] = isChance() ? 0 : random.nextInt(5) - 2;
          use[s][a] = random.nextInt(3);
        }
      }
      features.put("third", s -> s % 4 == 1 ? null : (Object) (s / 3.0));
      features.put("shade", s -> s % 5 == 2 ? null : "shade " + s % 3);
      features.put("odd", s -> s % 2 == 1);
      features.put("state", s -> s);
      mdp = build();
    }

    private boolean isChance() {
      return kind == Kind.CHANCE || kind == Kind.CHANCE_WITHIN_STEPS;
    }

    private boolean hasRates() {
      return kind == Kind.DISCOUNT_RATE || kind == Kind.LONG_RUN_WITH_RATES;
    }

    private boolean isTerminal(int s) {
      return ends && s >= states - 2;
    }

    private double[] row(Random random, int s, boolean limited) {
      double[] row = new double[states];
      double speed = hasRates() ? 1 + random.nextInt(3) : 1;
      row[kind == Kind.TOTAL ? states - 1 : limited ? (s + 1) % states : random.nextInt(states)] +=
          speed / 2;
      row[random.nextInt(states)] += speed / 2;
      return row;
    }

    private Mdp<Integer, Object> build() {
      MdpBuilder<Integer, Object> builder =
          Mdp.builder(IntStream.range(0, states).boxed().toList(), actions)
              .terminal(this::isTerminal)
              .available((s, a) -> moves[s][actions.indexOf(a)] != null);
      Rules.Transition<Integer, Object> rule =
          (s, a, next) ->
              IntStream.range(0, states)
                  .forEach(to -> next.to(to, moves[s][actions.indexOf(a)][to]));
      if (hasRates()) {
        builder.rates(rule).rewardRate((s, a) -> pay[s][actions.indexOf(a)]);
        builder.measureRate("use", (s, a) -> use[s][actions.indexOf(a)]);
      } else {
        builder.transition(rule).reward((s, a) -> pay[s][actions.indexOf(a)]);
        builder.measure("use", (s, a) -> use[s][actions.indexOf(a)]);
      }
      features.forEach(builder::feature);
      if (sign < 0) {
        builder.minimize();
      }
      if (hasStart) {
        builder.initial(0);
      }
      return switch (kind) {
        case LONG_RUN, LONG_RUN_WITH_RATES -> builder.buildLongRun();
        case DISCOUNT_RATE -> builder.discountRate(RATE).build();
        case HORIZON -> builder.horizon(HORIZON).discount(0.9).build();
        default -> builder.discount(kind == Kind.TOTAL ? 1 : 0.9).build();
      };
    }

    PolicyResult<Integer, Object> solve() {
      if (!isChance()) {
        return mdp.solve();
      }
      var question = Reachability.of(mdp, s -> s == states - 1);
      question = kind == Kind.CHANCE ? question : question.within(HORIZON);
      return sign > 0 ? question.max() : question.min();
    }

    private int steps() {
      return kind == Kind.HORIZON || kind == Kind.CHANCE_WITHIN_STEPS ? HORIZON : 1;
    }

    /**
     * The values or gains of a policy, or with null the best. Lazy steps make every gain settle.
     */
    double[] values(Policy<Integer, Object> policy, double[][] paid) {
      boolean longRun = kind == Kind.LONG_RUN || kind == Kind.LONG_RUN_WITH_RATES;
      double[] values = new double[states];
      values[states - 1] = isChance() ? 1 : 0;
      double[] gains = new double[states];
      double change = 1;
      for (int t = steps() - 1; steps() > 1 ? t >= 0 : change > 1e-15; t--) {
        double[] next = values;
        values = next.clone();
        for (int s = 0; s < states && !isTerminal(s); s++) {
          Object taken = policy == null ? null : policy.action(Math.max(t, 0), s);
          values[s] = -sign * Double.MAX_VALUE;
          for (int a = 0; a < actions.size(); a++) {
            if (moves[s][a] != null && (taken == null || taken.equals(actions.get(a)))) {
              double q = backup(s, moves[s][a], paid[s][a], next, longRun);
              values[s] = sign * Math.max(sign * values[s], sign * q);
            }
          }
        }
        change = longRun && t > -ITERATIONS ? 1 : 0;
        for (int s = 0; s < states; s++) {
          gains[s] = (values[s] - next[s]) * CLOCK;
          change +=
              longRun ? 0 : Math.abs(values[s] - next[s]) / (1 + Math.abs(values[s])) / states;
        }
      }
      return longRun ? gains : values;
    }

    private double backup(int s, double[] row, double paid, double[] next, boolean longRun) {
      double mean = 0;
      double speed = 0;
      for (int to = 0; to < states; to++) {
        mean += row[to] * next[to];
        speed += row[to];
      }
      if (longRun) {
        return next[s] + (paid + mean - speed * next[s]) / CLOCK;
      }
      return hasRates()
          ? (paid + mean) / (RATE + speed)
          : paid + (kind == Kind.TOTAL || isChance() ? 1 : 0.9) * mean;
    }

    double loss(double[] best, double[] own) {
      return IntStream.range(0, hasStart ? 1 : states)
          .mapToDouble(s -> sign * (best[s] - own[s]))
          .max()
          .orElseThrow();
    }

    /** Follows the nodes as their documentation says, and expects the policy's decisions. */
    void checkRules(PolicyTree<Integer, Object> tree) {
      for (int t = 0; t < steps(); t++) {
        for (int s = 0; s < states && !isTerminal(s); s++) {
          Node<Object> node = tree.root();
          while (node instanceof Split<Object> split) {
            node = holds(split.condition(), t, s) ? split.yes() : split.no();
          }
          assertWithMessage(tree.rules())
              .that(tree.policy().action(t, s))
              .isEqualTo(taken(node, s));
        }
      }
    }

    private boolean holds(Condition condition, int t, int s) {
      if (condition instanceof AtMost cut) {
        Number value = (Number) features.get(cut.feature()).apply(s);
        return value == null ? cut.orAbsent() : value.doubleValue() <= cut.threshold();
      }
      if (condition instanceof OneOf set) {
        Object value = features.get(set.feature()).apply(s);
        return value == null ? set.orAbsent() : set.values().contains(value);
      }
      return t <= ((StepAtMost) condition).step();
    }

    private Object taken(Node<Object> leaf, int s) {
      List<Object> offered = mdp.actions(s);
      if (leaf instanceof Take<Object> take) {
        Object otherwise = take.orFirst() ? offered.get(0) : null;
        return take.actions().stream().filter(offered::contains).findFirst().orElse(otherwise);
      }
      Amount<Object> amount = (Amount<Object>) leaf;
      int less = amount.less().map(name -> (Integer) features.get(name).apply(s)).orElse(0);
      int wanted = (int) amount.constant() - less;
      return amount.orNearest()
          ? offered.stream()
              .min(Comparator.comparingDouble(a -> Math.abs((int) a + 0.1 - wanted)))
              .orElseThrow()
          : (Object) wanted;
    }
  }
}
