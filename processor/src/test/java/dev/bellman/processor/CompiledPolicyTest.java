package dev.bellman.processor;

import static com.google.common.truth.Truth.assertThat;
import static dev.bellman.processor.Program.named;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.sun.management.ThreadMXBean;
import dev.bellman.CompiledPolicy;
import dev.bellman.Mdp;
import java.lang.management.ManagementFactory;
import org.junit.jupiter.api.Test;

class CompiledPolicyTest {
  private static final String ROBOT =
      Models.ROBOT.replace("discount = 0.9", "discount = 0.9, compilePolicy = true");

  @Test
  void lookupIsOptimalAndAllocatesNothing() {
    Program program = Build.compile(ROBOT).checked().load();
    Mdp<Object, Object> mdp = program.create("Robot");
    CompiledPolicy<Object, Object> policy = program.call("RobotMdp", "compiledPolicy");
    Object low = named(mdp.states(), "LOW");

    assertThat(policy.action(low).toString()).isEqualTo("RECHARGE");
    assertThat(policy.value(low)).isWithin(policy.errorBound() + 1e-13).of(0.9 * Models.ROBOT_HIGH);
    assertThat(mdp.evaluate(policy.policy()).expectedReturn()).isWithin(1e-6).of(Models.ROBOT_HIGH);
    assertThat(program.<Object>call("RobotMdp", "compiledPolicy")).isSameInstanceAs(policy);

    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    for (int i = 0; i < 10_000; i++) {
      policy.action(low);
      policy.value(low);
    }
    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(10_000);
  }

  @Test
  void lookupFollowsWhatTheMethodsSayAtTheFirstCall() {
    Built built =
        Build.compile(
                """
                @MdpModel(discount = 1, horizon = 2, compilePolicy = true)
                class Offer {
                  @States enum S { OPEN, @Terminal SOLD }
                  @Actions enum A { HOLD, SELL }
                  @Transition static S step(S s, A a) { return a == A.SELL ? S.SOLD : s; }
                  @Reward static int bid(int t, S s, A a) { return a == A.SELL ? 5 + t : 0; }
                  @FinalValue static int scrap(S s) { return Integer.getInteger("offer.scrap", 0); }
                }
                """)
            .checked();
    Program program = built.load();
    Mdp<Object, Object> mdp = program.create("Offer");
    Object open = named(mdp.states(), "OPEN");
    CompiledPolicy<Object, Object> compiled = program.call("OfferMdp", "compiledPolicy");

    assertThat(compiled.action(0, open).toString()).isEqualTo("HOLD");
    assertThat(compiled.action(1, open).toString()).isEqualTo("SELL");
    assertThat(compiled.value(0, open)).isWithin(1e-9).of(6);
    assertThrows(IllegalStateException.class, () -> compiled.action(open));
    assertThrows(IllegalArgumentException.class, () -> compiled.action(2, open));
    assertThrows(
        IllegalArgumentException.class, () -> compiled.action(0, named(mdp.states(), "SOLD")));

    System.setProperty("offer.scrap", "9");
    try {
      assertThat(program.<Object>call("OfferMdp", "compiledPolicy")).isSameInstanceAs(compiled);
      Program restarted = built.load();
      Object reopened = named(restarted.create("Offer").states(), "OPEN");
      CompiledPolicy<Object, Object> fresh = restarted.call("OfferMdp", "compiledPolicy");
      assertThat(fresh.action(1, reopened).toString()).isEqualTo("HOLD");
      assertThat(fresh.value(0, reopened)).isWithin(1e-9).of(9);
    } finally {
      System.clearProperty("offer.scrap");
    }
  }

  @Test
  void modelThatTheCompilerDidNotRunIsSolvedOnRequest() {
    Program program = Build.of(ROBOT).options("-Abellman.run=false").run().load();
    CompiledPolicy<Object, Object> policy = program.call("RobotMdp", "compiledPolicy");

    assertThat(policy.value(named(program.create("Robot").states(), "HIGH")))
        .isWithin(1e-6)
        .of(Models.ROBOT_HIGH);
  }

  @Test
  void lookupTooLargeToEmbedIsRefused() {
    Build.compile(ROBOT.replace("compilePolicy", "horizon = 300_000, compilePolicy"))
        .hasError("compiled-policy", "class Robot", "600,002", "500,000");
  }
}
