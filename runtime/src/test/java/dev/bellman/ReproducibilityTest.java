package dev.bellman;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.bellman.analysis.Constrained;
import dev.bellman.analysis.Reachability;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * No question's answer depends on the threads, on earlier questions or, beyond its bound, the heap.
 */
class ReproducibilityTest {
  private static final int STATES = 10_000;
  private static final int STEPS = 30;
  private static final int SMALL_HEAP_MEGABYTES = 56;

  enum Question {
    SOLVE,
    EVALUATE,
    HORIZON,
    EPISODES,
    LONG_RUN,
    SHARES,
    GREATEST_CHANCE,
    LEAST_CHANCE,
    POLICY_CHANCE,
    CHANCE_WITHIN_STEPS,
    DISTRIBUTION,
    LIMIT
  }

  /** A mean of figures that all have the same bound, and a hash of their bits. */
  record Answer(double mean, double bound, int bits) {}

  @ParameterizedTest
  @EnumSource(names = {"SLIPPERY_FIELD", "THREE_QUEUES", "RANDOM"})
  void neitherThreadsNorTheOrderOfQuestionsChangeABit(Zoo kind) {
    List<Question> backwards = new ArrayList<>(List.of(Question.values()));
    Collections.reverse(backwards);

    assertThat(new Asker(kind, 3).askAll(backwards))
        .isEqualTo(new Asker(kind, 1).askAll(List.of(Question.values())));
  }

  @ParameterizedTest
  @EnumSource(names = {"THREE_QUEUES", "RANDOM"})
  void aSmallHeapMovesAnswersOnlyWithinTheirBounds(Zoo kind) throws Exception {
    String output = ChildJvm.outputOf(Asker.class, SMALL_HEAP_MEGABYTES, kind.name());
    Asker roomy = new Asker(kind, 1);

    assertWithMessage(output).that(output.lines().count()).isEqualTo(Question.values().length);
    for (String line : output.lines().toList()) {
      String[] words = line.split(" ", -1);
      Answer answer = roomy.ask(Question.valueOf(words[0]));
      double rounding = STATES * Math.ulp(answer.mean());
      assertWithMessage(line)
          .that(Double.parseDouble(words[1]))
          .isWithin(answer.bound() + Double.parseDouble(words[2]) + rounding)
          .of(answer.mean());
    }
  }

  static final class Asker {
    private final Mdp<Integer, Integer> base;
    private final Mdp<Integer, Integer> mdp;
    private final Options options;

    Asker(Zoo kind, int threads) {
      base = kind.build(STATES, 0.99);
      mdp = rules().reward(base::reward).terminal(base::isTerminal).discount(0.99).build();
      options = Options.defaults().threads(threads);
    }

    public static void main(String[] arguments) {
      new Asker(Zoo.valueOf(arguments[0]), 1)
          .askAll(List.of(Question.values()))
          .forEach((q, answer) -> System.out.println(q + " " + answer.mean + " " + answer.bound));
    }

    private MdpBuilder<Integer, Integer> rules() {
      return Mdp.builder(base.states(), base.actions())
          .initial(1)
          .available((s, a) -> base.actions(s).contains(a))
          .measure("odd", (s, a) -> a % 2)
          .transition(
              (s, a, next) -> base.outcomes(s, a).forEach(o -> next.to(o.next(), o.probability())));
    }

    Map<Question, Answer> askAll(List<Question> questions) {
      Map<Question, Answer> answers = new EnumMap<>(Question.class);
      questions.forEach(question -> answers.put(question, ask(question)));
      return answers;
    }

    Answer ask(Question question) {
      Policy<Integer, Integer> uniform = mdp.uniformPolicy();
      Reachability<Integer, Integer> reach =
          Reachability.of(mdp, s -> s % 97 == 0).avoiding(s -> s % 97 == 50);
      return switch (question) {
        case SOLVE -> of(mdp.solve(options));
        case EVALUATE -> of(mdp.evaluate(uniform, options));
        case HORIZON -> of(mdp.withHorizon(STEPS).solve(options));
        case EPISODES -> of(episodes().solve(options));
        case LONG_RUN -> of(LongRun.of(endless()).solve(options));
        case SHARES -> {
          LongRun<Integer, Integer> endless = LongRun.of(endless());
          LongRunEvaluation<Integer, Integer> run =
              endless.evaluate(endless.uniformPolicy(), options);
          yield of(s -> s % 2 * run.share(s), run.shareErrorBound());
        }
        case GREATEST_CHANCE -> of(reach.max(options));
        case LEAST_CHANCE -> of(reach.min(options));
        case POLICY_CHANCE -> of(reach.under(uniform, options));
        case CHANCE_WITHIN_STEPS -> of(reach.within(STEPS).max(options));
        case DISTRIBUTION -> {
          MarkovChain.StateDistribution<Integer> at =
              MarkovChain.of(mdp, uniform, options).distributionAt(STEPS);
          yield of(s -> s % 2 * at.probability(s), at.errorBound());
        }
        case LIMIT -> {
          Evaluation<Integer, Integer> best = Constrained.of(mdp).atMost("odd", 5).solve(options);
          yield of(s -> best.expectedReturn(), best.errorBound() + 1e-6);
        }
      };
    }

    private Mdp<Integer, Integer> episodes() {
      return rules()
          .reward((s, a) -> -1 - a)
          .terminal(s -> base.isTerminal(s) || s % 97 == 0)
          .discount(1)
          .build();
    }

    /** Play goes on from the start where it would end. */
    private Mdp<Integer, Integer> endless() {
      return Mdp.builder(base.states(), base.actions())
          .initial(1)
          .discount(0.99)
          .available((s, a) -> base.isTerminal(s) || base.actions(s).contains(a))
          .reward((s, a) -> base.isTerminal(s) ? 100 : base.reward(s, a))
          .transition(
              (s, a, next) -> {
                if (base.isTerminal(s)) {
                  next.to(1, 1);
                } else {
                  base.outcomes(s, a).forEach(o -> next.to(o.next(), o.probability()));
                }
              })
          .build();
    }

    private Answer of(PolicyResult<Integer, Integer> result) {
      return of(result::from, result.errorBound());
    }

    private Answer of(ToDoubleFunction<Integer> figure, double bound) {
      List<Double> figures = mdp.states().stream().map(figure::applyAsDouble).toList();
      double mean = figures.stream().mapToDouble(x -> x).average().orElseThrow();
      return new Answer(mean, bound, figures.hashCode());
    }
  }
}
