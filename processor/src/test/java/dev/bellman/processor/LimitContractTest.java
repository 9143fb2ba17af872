package dev.bellman.processor;

import static com.google.common.truth.Truth.assertThat;
import static dev.bellman.processor.Program.named;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.CompiledPolicy;
import dev.bellman.InvalidModelException;
import dev.bellman.LongRun;
import dev.bellman.Mdp;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Promises about the long run, measures and hazards. */
class LimitContractTest {
  /**
   * Pushing pays 10 and jams with a chance of a quarter, and a jam lasts one step. So always
   * pushing has a gain of 8 and is jammed for a fifth of the steps; easing pays 9 and never jams.
   */
  private static String press(String name, String settings, String... promises) {
    StringBuilder policies = new StringBuilder();
    for (int i = 0; i < promises.length; i++) {
      policies.append(
          "@NamedPolicy(%s) static A p%d(S s) { return A.PUSH; }\n".formatted(promises[i], i));
    }
    return """
        @MdpModel(%s)
        class %s {
          @States enum S { @Initial FREE, @Hazard JAMMED }
          @Actions enum A { PUSH, EASE }
          @Transition static void step(S s, A a, Outcomes<S> next) {
            next.to(S.JAMMED, s == S.FREE && a == A.PUSH ? 0.25 : 0).otherwise(S.FREE);
          }
          @Reward static int pay(S s, A a) { return s == S.JAMMED ? 0 : a == A.PUSH ? 10 : 9; }
          @Measure static int idle(S s) { return s == S.JAMMED ? 1 : 0; }
          @Hazard static boolean stuck(S s) { return s != S.FREE; }
          %s
        }
        """
        .formatted(settings, name, policies);
  }

  private static String limit(String name, String elements) {
    return "limits = @Limit(of = \"" + name + "\", " + elements + ")";
  }

  @Test
  void promisesThatHoldExactlyCompile() {
    Build.compile(
            press(
                "Average",
                "longRun = true",
                "minGain = 8, maxRegret = 1",
                limit("idle", "atLeast = 0.2, atMost = 0.2"),
                limit("pay", "atLeast = 8"),
                limit("JAMMED", "atMost = 1 - 0.75 * 0.75, within = 2"),
                limit("stuck", "atLeast = 1")),
            // The idle steps are worth V = 0.5 (0.75 V + 0.25 (1 + 0.5 V)) = 2 / 9.
            press(
                "Discounted",
                "discount = 0.5",
                "minGain = 8",
                limit("idle", "atLeast = 2.0 / 9, atMost = 2.0 / 9"),
                limit("idle", "atMost = 0.2, longRun = true")))
        .checked();
  }

  @Test
  void brokenPromisesFailTheBuildWithTheNumbers() {
    Build.compile(
            press(
                "Average",
                "longRun = true",
                "minGain = 8.5",
                "maxRegret = 0.75",
                limit("idle", "atMost = 0.15"),
                limit("JAMMED", "atMost = 0.4, within = 2")),
            press(
                "Costs",
                "discount = 0.5, minimize = true",
                "maxAverageCost = 7",
                limit("idle", "atLeast = 0.25")))
        .hasError("contract", "p0", "minGain = 8.5 by 0.5: its gain is 8. The best policy's is 9")
        .hasError("contract", "p1", "maxRegret = 0.75 by 0.25: its largest long-run regret is 1")
        .hasError("contract", "p2", "idle at most 0.15 by 0.05: its average of idle is 0.2")
        .hasError(
            "contract", "p3", "reaching JAMMED within 2 steps is 0.4375. The best policy's is 0")
        .hasError("contract", "p0", "its average cost is 8. No policy does better")
        .hasError("contract", "p1", "idle at least 0.25", "expected total of idle is 0.2222");
  }

  @Test
  void hazardInRatesIsLimitedByTimeAndNotBySteps() {
    String pipe =
        """
        @MdpModel(longRun = true)
        class Pipe {
          @States enum S { @Initial SOUND, @Hazard BURST }
          @Actions enum A { RUN }
          @Rates static void events(S s, A a, Outcomes<S> next) {
            next.to(S.SOUND, 100).to(S.BURST, 0.005);
          }
          @RewardRate static int pay(S s) { return s == S.SOUND ? 1 : 0; }
          @NamedPolicy(limits = @Limit(of = "BURST", %s)) static A run(S s) { return A.RUN; }
        }
        """;

    Build.compile(pipe.formatted("atMost = 0.02, within = 365"))
        .hasError("contract-setting", "run", "within counts steps", "use withinTime");
    // 1 − e^−1.825
    Build.compile(pipe.formatted("atMost = 0.02, withinTime = 365"))
        .hasError("contract", "run", "reaching BURST by time 365 is 0.83878");
    Build.compile(pipe.formatted("atMost = 0.02, withinTime = 4")).checked();
    Build.compile(press("Steps", "discount = 0.5", limit("stuck", "atMost = 1, withinTime = 2")))
        .hasError("contract-setting", "p0", "withinTime is for a model with rates");
  }

  @Test
  void rareHazardIsJudgedByItsOwnDigits() {
    String rare = press("Rare", "discount = 0.5", limit("stuck", "atMost = 1.9e-20, within = 2"));

    Build.compile(rare.replace("0.25", "1e-20")).hasError("contract", "p0", "is 2e-20");
  }

  @Test
  void promiseThatMeansNothingForItsModelIsRefused() {
    Build.compile(
            press(
                "Average",
                "longRun = true",
                "minReturn = 1",
                "maxAverageCost = 1",
                limit("idel", "atMost = 1"),
                limit("idle", "within = 3, atMost = 1"),
                limit("stuck", "atMost = 5"),
                limit("stuck", "within = 3")),
            press("Short", "horizon = 3", "minGain = 1"))
        .hasError("contract-setting", "p0", "long-run model has no total, so use minGain")
        .hasError("contract-setting", "p1", "maximizes rewards, so use minGain")
        .hasError("contract-setting", "p2", "named idel", "idle", "JAMMED")
        .hasError("contract-setting", "p3", "within is for a hazard")
        .hasError("contract-setting", "p4", "from 0 to 1")
        .hasError("contract-setting", "p5", "needs a finite atMost or atLeast")
        .hasError("contract-setting", "p0", "a horizon has no long run");
  }

  @Test
  void verdictFollowsEditsToAMeasureOrAHazard() {
    String model =
        press(
            "Press",
            "longRun = true",
            limit("idle", "atMost = 0.2"),
            limit("stuck", "atMost = 0.25, within = 1"));
    Built original = Build.compile(model).checked();

    for (String edited :
        List.of(model.replace("? 1 : 0", "? 2 : 0"), model.replace("s != S.FREE", "true"))) {
      Program program = original.load(Build.of(edited).withoutBellman().run());
      assertThat(
              assertThrows(InvalidModelException.class, () -> program.call("PressMdp", "create")))
          .hasMessageThat()
          .contains("[bellman:contract]");
    }
  }

  @Test
  void longRunModelHasACompiledPolicyOfGains() {
    Program program =
        Build.compile(press("Press", "longRun = true, compilePolicy = true")).checked().load();
    Object free =
        named(program.<LongRun<Object, Object>>call("PressMdp", "create").states(), "FREE");
    CompiledPolicy<Object, Object> policy = program.call("PressMdp", "compiledPolicy");

    assertThat(policy.action(free).toString()).isEqualTo("EASE");
    assertThat(policy.value(free)).isWithin(1e-6).of(9);
  }

  @Test
  void compiledPolicyAndPromisesOfATimedModelFollowItsDurations() {
    String model =
        """
        @MdpModel(discountRate = 0.1, compilePolicy = true)
        class Jobs {
          @States enum S { @Initial READY }
          @Actions enum A { FAST, SLOW }
          @Transition static S step(S s, A a) { return s; }
          @StepDuration static double time(S s, A a) { return a == A.FAST ? 1 : 4; }
          @Reward static int pay(S s, A a) { return a == A.FAST ? 3 : 9; }
          @NamedPolicy(minGain = 3) static A hurry(S s) { return A.FAST; }
        }
        """;
    Built original = Build.compile(model).checked();
    Program same = original.load();
    CompiledPolicy<Object, Object> policy = same.call("JobsMdp", "compiledPolicy");
    Mdp<Object, Object> mdp = same.create("Jobs");
    assertThat(policy.value(mdp.states().get(0))).isWithin(1e-6).of(3 / (1 - Math.exp(-0.1)));

    Program quicker = original.load(Build.of(model.replace(": 4", ": 2")).withoutBellman().run());
    policy = quicker.call("JobsMdp", "compiledPolicy");
    assertThat(policy.value(quicker.create("Jobs").states().get(0)))
        .isWithin(1e-6)
        .of(9 / (1 - Math.exp(-0.2)));

    Program slower =
        original.load(Build.of(model.replace("? 1 :", "? 2 :")).withoutBellman().run());
    assertThat(assertThrows(InvalidModelException.class, () -> slower.create("Jobs")))
        .hasMessageThat()
        .contains("its gain is 1.5");
  }
}
