package dev.bellman.processor;

import static com.google.common.truth.Truth.assertThat;
import static dev.bellman.processor.Program.named;

import dev.bellman.Mdp;
import org.junit.jupiter.api.Test;

/** The runtime's rules, as compile errors on the method that breaks them. */
class ModelRulesTest {
  private static final String STAY = "@Transition static S step(S s, M a) { return s; }\n";

  @Test
  void wrongProbabilityIsTheOnlyErrorEvenWhereTheClassIsUsed() {
    Built built =
        Build.compile(
            Models.ROBOT.replace("0.2", "0.1"), "class App { Object mdp = RobotMdp.create(); }");

    built.hasError("probability-sum", "void step");
    assertThat(built.errors())
        .containsExactly(
            "[bellman:probability-sum] step(HIGH, SEARCH) adds up to 0.9, not 1: HIGH 0.8, LOW 0.1");
  }

  @Test
  void everyKindOfBadDistributionIsReportedInOneBuild() {
    Build.compile(
            Models.abc(
                """
                @Transition static void step(S s, M a, Outcomes<S> next) {
                  switch (s.ordinal() * 2 + a.ordinal()) {
                    case 0 -> next.to(S.A, 0.7).to(S.B, 0.6);
                    case 1 -> next.to(S.A, 0.33).to(S.B, 0.33).to(S.C, 0.33);
                    case 2 -> next.to(S.A, 1.2).to(S.B, -0.2);
                    case 3 -> next.to(S.A, Double.NaN);
                    case 4 -> next.to(null, 1);
                    default -> {}
                  }
                }
                """))
        .hasError("probability-sum", "void step", "step(A, X)", "1.3")
        .hasError("probability-sum", "void step", "step(A, Y)", "0.99")
        .hasError("probability-range", "void step", "step(B, X)")
        .hasError("probability-range", "void step", "step(B, Y)", "NaN")
        .hasError("unknown-state", "void step", "step(C, X)", "null")
        .hasError("probability-sum", "void step", "step(C, Y)");
  }

  @Test
  void roundingRepeatsAndImpossibleOutcomesAreAccepted() {
    Mdp<Object, Object> mdp =
        Build.compile(
                """
                @MdpModel(discount = 0.5)
                class Sloppy {
                  @Reward static int nothing(N s) { return 0; }
                  @States record N(@Range(max = 1) int n) {}
                  @Actions enum M { TENTHS, FLOATS, NOTHING_LEFT }
                  @Transition static void step(N s, M a, Outcomes<N> next) {
                    switch (a) {
                      case TENTHS -> { for (int i = 0; i < 10; i++) next.to(new N(i < 3 ? 0 : 1), 0.1); }
                      case FLOATS -> next.to(new N(0), 0.1f).to(new N(1), 0.9f);
                      default -> next.to(s, 1).to(new N(2), 0).to(new N(-1), 1 - 0.8 - 0.2);
                    }
                  }
                }
                """)
            .checked()
            .load()
            .create("Sloppy");

    Object first = mdp.states().get(0);
    assertThat(mdp.probability(first, named(mdp.actions(), "TENTHS"), first))
        .isWithin(1e-15)
        .of(0.3);
  }

  @Test
  void deadEndsBadRewardsAndExceptionsPointAtTheirMethods() {
    Build.compile(
            """
            @MdpModel(discount = 0.5)
            class Line {
              @States record N(@Range(max = 3) int n) {}
              @Actions enum M { UP }
              @Available static boolean open(N s, M a) { return s.n() != 0; }
              @Transition static N step(N s, M a) { return new N(s.n() + 1); }
              @Reward static double ratio(N s) { return 1.0 / (s.n() - 1); }
              @Reward static double root(N s, M a) { return Math.sqrt(s.n() - 2); }
              @Reward static int share(N s, M a) { return divide(s.n() - 2); }
              static int divide(int by) { return 1 / by; }
            }
            """)
        .hasError("dead-end", "boolean open", "N[n=0]")
        .hasError("unknown-state", "N step", "step(N[n=3], UP)", "N[n=4]")
        .hasError("reward-value", "double ratio", "ratio(N[n=1])", "Infinity")
        .hasError("reward-value", "double root", "root(N[n=1], UP)", "NaN")
        .hasError("rule-throws", "int share", "share(N[n=2], UP)", "Line.divide(Line.java:10)");
  }

  @Test
  void illegalPoliciesAreErrors() {
    Build.compile(
            Models.abc(
                STAY
                    + """
                    @Available static boolean open(S s, M a) { return a == M.X || s == S.A; }
                    @NamedPolicy static M always(S s) { return M.Y; }
                    @NamedPolicy static void vague(S s, Chances<M> c) { c.add(M.X, 0.25); }
                    """))
        .hasError("unavailable-action", "M always", "always(B)", "Y")
        .hasError("probability-sum", "void vague", "vague(A)", "0.25");
  }

  @Test
  void rewardOfTerminalStateThatIsNeverPaidOffersBothFixes() {
    Build.compile(
            Models.abc(
                STAY
                    + """
                    @Terminal static boolean exit(S s) { return s == S.C; }
                    @Reward static double pay(S s) { return s == S.C ? 1 : -0.04; }
                    """))
        .hasError("terminal-reward", "double pay", "pay(C)", "S next", "return 0");
  }

  @Test
  void methodThatRemembersOrSamplesIsAnError() {
    Build.compile(
            Models.abc(
                """
                static int calls;
                @Transition static S step(S s, M a) { return S.values()[calls++ % 3]; }
                @Reward static double noise(S s) { return Math.random(); }
                """))
        .hasError("not-repeatable", "S step", "step(A, X)")
        .hasError("not-repeatable", "double noise", "noise(A)");
  }

  @Test
  void manyFaultsAreCapped() {
    Built built =
        Build.compile(
            """
            @MdpModel(discount = 0.5)
            class Wide {
              @States record N(@Range(max = 99_999) int n) {}
              @Actions enum M { GO }
              @Transition static void step(N s, M a, Outcomes<N> next) { next.to(s, 0.5); }
            }
            """);

    built.hasError("more-faults", "class Wide");
    assertThat(built.errors().size()).isAtMost(21);
  }

  @Test
  void recordThatRejectsOrChangesItsArgumentsIsAnError() {
    Build.compile(
            """
            @MdpModel(discount = 0.5)
            class Picky {
              @States record N(@Range(max = 3) int n) {
                N { if (n == 1) throw new IllegalArgumentException("odd"); n = Math.min(n, 2); }
              }
              @Actions enum M { GO }
              @Transition static N step(N s, M a) { return s; }
            }
            """)
        .hasError("rule-throws", "class Picky", "constructor", "odd", "Picky.java:4")
        .hasError("record-constructor", "class Picky", "N[n=2]");
  }

  @Test
  void badListOfStatesPointsAtItsMethod() {
    Build.compile(
            """
            @MdpModel(discount = 0.5)
            class Twice {
              @States static List<Integer> levels() { return List.of(1, 2, 1); }
              @Actions enum M { GO }
              @Transition static int step(int s, M a) { return s; }
            }
            """)
        .hasError("definition", "levels()", "1 is listed twice");
  }

  @Test
  void failingStaticInitialiserIsReportedOnceWithItsCause() {
    Built built =
        Build.compile(Models.loop("Init", "N", "static final int N = Integer.parseInt(\"x\");"));

    built.hasError("rule-throws", "", "NumberFormatException", "Init.java:7");
    assertThat(built.errors()).hasSize(1);
  }

  @Test
  void whatTheCompilerLacksHidesNoOtherFault() {
    Build.compile(
            Models.abc(
                """
                @Transition static void step(S s, M a, Outcomes<S> next) {
                  next.to(s, s == S.A ? Abc.class.getResource("/map.txt").getPort() : 0.5);
                }
                """),
            Models.loop(
                "Served", "1 / (int) ServiceLoader.load(Runnable.class).stream().count()", ""))
        .hasError("probability-sum", "void step", "step(B, X)")
        .hasError("rule-throws", "double pay", "ArithmeticException");
  }

  @Test
  void messageNamesNoLineOfGeneratedCode() {
    Built built =
        Build.compile(Models.loop("Boxed", "1", "@Reward static Double none(S s) { return null; }"))
            .hasError("rule-throws", "Double none", "none(ONLY)", "NullPointerException");

    assertThat(built.errors().toString()).doesNotContain("BoxedMdp");
  }

  @Test
  void modelTooLargeToCheckInFullIsCheckedUpToTheLimit() {
    Build.compile(
            """
            @MdpModel(discount = 0.5)
            class Vast {
              @States record S(@Range(max = 2999) int x, @Range(max = 2999) int y) {}
              @Actions enum M { X }
              @Transition static void step(S s, M a, Outcomes<S> next) { next.to(s, s.x() == 100 ? 0.5 : 1); }
            }
            """)
        .hasError("probability-sum", "void step", "adds up to 0.5");
  }
}
