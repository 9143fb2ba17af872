package dev.bellman.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import dev.bellman.Policy;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.internal.kernels.Operator;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.work.Team;
import dev.bellman.processor.write.GeneratedOperators;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

class OperatorsTest {
  private static final MathContext EXACT = new MathContext(100);

  @Property(tries = 25, seed = "20260101", shrinking = ShrinkingMode.OFF)
  void generatedOperatorsStayWithinTheRoundingThatTheProofAllows(@ForAll long seed)
      throws Exception {
    Random random = new Random(seed);
    RandomRules rules = RandomRules.of(random);
    IndexedModel<Integer, Integer> mdp = GeneratedOperators.attachTo(rules.build());
    PolicyTable policy =
        mdp.tabulate(
            Policy.stochastic(
                (s, chances) -> chances.add(rules.last(s), 0.25).add(rules.first(s), 0.75)),
            0);

    for (double discount : new double[] {0, 0.5, 0.999}) {
      // Values of one sign and size cancel least; tiny ones leave only the rewards' rounding.
      for (double[] range : new double[][] {{-10, 10}, {1e9, 1.001e9}, {0, 1e-20}}) {
        double[] values = random.doubles(rules.states(), range[0], range[1]).toArray();
        Arrays.setAll(values, s -> rules.isTerminal(s) ? 0 : values[s]);
        assertWithinRounding(
            Operator.onValues(mdp.steps().structure(0), null, discount, new Team(1)),
            values,
            s ->
                rules.actionsOf(s).stream()
                    .map(a -> rules.q(s, a, discount, values))
                    .reduce(BigDecimal::max)
                    .orElse(BigDecimal.ZERO));
        assertWithinRounding(
            Operator.onValues(mdp.steps().structure(0), policy, discount, new Team(1)),
            values,
            s ->
                rules.isTerminal(s)
                    ? BigDecimal.ZERO
                    : rules
                        .q(s, rules.last(s), discount, values)
                        .multiply(new BigDecimal("0.25"))
                        .add(
                            rules
                                .q(s, rules.first(s), discount, values)
                                .multiply(new BigDecimal("0.75"))));
      }
    }
  }

  @Test
  void solveEvaluateAndTheOperatorsRunTheGeneratedCode() {
    String counting =
        Build.compile(Models.ROBOT)
            .source("RobotMdp")
            .replaceFirst("(public void optimal\\(.*\\{)", "$1 Calls.optimal++;")
            .replaceFirst("(public void expected\\(.*\\{)", "$1 Calls.expected++;");
    Program program =
        Build.of(
                Models.ROBOT,
                counting,
                """
                class Calls {
                  static int optimal, expected;
                  static List<Integer> take() {
                    var calls = List.of(optimal, expected);
                    optimal = expected = 0;
                    return calls;
                  }
                }
                """)
            .withoutBellman()
            .run()
            .load();
    Mdp<Object, Object> mdp = program.create("Robot");

    mdp.optimalityOperator().apply(s -> 1);
    mdp.expectationOperator(mdp.uniformPolicy()).apply(s -> 1);
    assertThat(program.<List<Integer>>call("Calls", "take")).containsExactly(1, 1);
    mdp.solve();
    assertThat(program.<List<Integer>>call("Calls", "take").get(0)).isGreaterThan(0);
    mdp.evaluate(mdp.uniformPolicy());
    assertThat(program.<List<Integer>>call("Calls", "take").get(1)).isGreaterThan(0);
  }

  private static void assertWithinRounding(
      Operator operator, double[] values, IntFunction<BigDecimal> truth) {
    double[] out = new double[values.length];
    operator.apply(values, out);
    double allowed = operator.rounding(Rounding.maxAbs(values), Rounding.maxAbs(out));
    for (int s = 0; s < out.length; s++) {
      double error = new BigDecimal(out[s]).subtract(truth.apply(s)).abs().doubleValue();
      assertWithMessage("state %s", s).that(error).isAtMost(allowed);
    }
  }

  /** Has terminal states, missing actions, long and repeated rows, and equal numbers. */
  private record RandomRules(int states, int actions, int longestRow, long salt, boolean minimize) {
    static RandomRules of(Random random) {
      return new RandomRules(
          1 + random.nextInt(20),
          1 + random.nextInt(4),
          random.nextBoolean() ? 3 : 24,
          random.nextLong(),
          random.nextBoolean());
    }

    boolean isTerminal(int s) {
      return new Random(salt ^ s * 7919L).nextInt(5) == 0;
    }

    List<Integer> actionsOf(int s) {
      return numbers(isTerminal(s) ? 0 : actions).stream()
          .filter(a -> a == s % actions || (s + a) % 3 != 0)
          .toList();
    }

    int first(int s) {
      return actionsOf(s).get(0);
    }

    int last(int s) {
      return actionsOf(s).get(actionsOf(s).size() - 1);
    }

    double reward(int s, int a) {
      return (s + a / 2) % 3 * (s % 2 == 0 ? 1.1 : -0.7);
    }

    /** Each outcome is its next state, its chance and its reward. */
    List<double[]> outcomes(int s, int a) {
      Random row = new Random(salt + (s * actions + a) % 41);
      int[] weights = row.ints(1 + row.nextInt(longestRow), 1, longestRow).toArray();
      double total = IntStream.of(weights).sum();
      return IntStream.of(weights)
          .mapToObj(w -> new double[] {row.nextInt(states), w / total, s % 5 == 0 ? w / 10.0 : 0})
          .toList();
    }

    /** The true Q of the doubles that the rules give, with costs negated as the operators have. */
    BigDecimal q(int s, int a, double discount, double[] values) {
      double sign = minimize ? -1 : 1;
      BigDecimal sum = BigDecimal.ZERO;
      BigDecimal total = BigDecimal.ZERO;
      for (double[] outcome : outcomes(s, a)) {
        BigDecimal later =
            new BigDecimal(discount).multiply(new BigDecimal(values[(int) outcome[0]]));
        sum =
            sum.add(
                new BigDecimal(outcome[1]).multiply(later.add(new BigDecimal(sign * outcome[2]))));
        total = total.add(new BigDecimal(outcome[1]));
      }
      return sum.divide(total, EXACT).add(new BigDecimal(sign * reward(s, a)));
    }

    IndexedModel<Integer, Integer> build() {
      MdpBuilder<Integer, Integer> builder =
          Mdp.builder(numbers(states), numbers(actions))
              .discount(0.9)
              .terminal(this::isTerminal)
              .available((s, a) -> actionsOf(s).contains(a))
              .reward((s, a) -> reward(s, a))
              .transition(
                  (s, a, next) -> outcomes(s, a).forEach(to -> next.to((int) to[0], to[1], to[2])));
      return IndexedModel.of((minimize ? builder.minimize() : builder).build());
    }
  }

  private static List<Integer> numbers(int count) {
    return IntStream.range(0, count).boxed().toList();
  }
}
