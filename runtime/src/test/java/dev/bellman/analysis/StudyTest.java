package dev.bellman.analysis;

import static com.google.common.truth.Truth.assertThat;
import static dev.bellman.analysis.StudiedPump.Job.RUN;
import static dev.bellman.analysis.StudiedPump.Job.SERVICE;
import static dev.bellman.analysis.StudiedPump.Pump.UP;
import static dev.bellman.analysis.StudiedPump.pump;
import static dev.bellman.analysis.StudiedPump.running;
import static dev.bellman.analysis.StudiedPump.study;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.Algorithm;
import dev.bellman.InvalidModelException;
import dev.bellman.LongRun;
import dev.bellman.MarkovChain;
import dev.bellman.Mdp;
import dev.bellman.NotConvergedException;
import dev.bellman.Options;
import dev.bellman.Policy;
import dev.bellman.Progress;
import dev.bellman.analysis.StudiedPump.Pump;
import dev.bellman.export.Csv;
import dev.bellman.export.Report;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StudyTest {
  @Test
  void sweepsTheCostOfAlwaysRunning() {
    var sweep =
        Study.of(in -> pump(in.get("failure"), 100).evaluate(Policy.of(pump -> RUN)))
            .input("failure", 0.1, 0.05, 0.2)
            .sweep("failure", 16);

    double[] costs = sweep.values("Expected cost");
    assertThat(costs[0]).isWithin(1e-6).of(43.062201);
    assertThat(costs[5]).isWithin(1e-6).of(82.568807);
    assertThat(costs[15]).isWithin(1e-6).of(152.542373);
    assertThat(Arrays.copyOf(sweep.inputs("failure"), 3))
        .isEqualTo(new double[] {0.05, 0.06, 0.07});
  }

  @Test
  void aSweepOfSolutionsShowsTheCostAndHowThePolicyChanges() {
    var sweep = study().sweep("failure", 4);

    String printed = sweep.toString().replaceAll(" +", " ");
    assertThat(printed).contains("Expected cost is between 43.06 and 120");
    assertThat(printed).contains("The base case takes RUN in state UP.");
    assertThat(printed).contains("0.1 82.5688 as in the base case");
    assertThat(printed).contains("0.2 120.000 SERVICE in state UP");
    assertThat(Csv.of(sweep).toString()).contains("\"failure\",\"Expected cost\",\"Policy\"");
    assertThat(Report.of(sweep).html()).contains("<svg");
  }

  @Test
  void figuresAndDecisionsCanBeNamedBeforeOrAfter() {
    var before = study().figure("Down", r -> r.value(Pump.DOWN)).sweep("failure", 4);
    var after = before.decision("Job", r -> r.action(UP));

    assertThat(after.figures()).containsExactly("Down", "Expected cost").inOrder();
    assertThat(after.values("Down")[0]).isWithin(1e-6).of(100 + 0.9 * running(0.05, 100));
    assertThat(after.choices("Job")).containsExactly(RUN, RUN, RUN, SERVICE).inOrder();
    assertThat(before.decisions()).containsExactly("Policy");
    assertThat(before.result(3).action(UP)).isEqualTo(SERVICE);
  }

  @Test
  void keptResultsAreNotComputedAgain() {
    var calls = new AtomicInteger();
    var study =
        Study.of(
                in -> {
                  calls.incrementAndGet();
                  return in.get("x");
                })
            .input("x", 1, 0, 9);

    var doubled = study.keepResults().sweep("x", 10).figure("Twice", x -> 2 * x);

    assertThat(doubled.values("Twice")[9]).isEqualTo(18);
    assertThat(doubled.result(4)).isEqualTo(4);
    assertThat(calls.get()).isEqualTo(10 + 2); // The base case runs once for each table.
  }

  @Test
  void takesAnyTypeOfResult() {
    var lists = Study.of(in -> List.of(in.getInt("n"))).wholeInput("n", 2, 1, 3);
    var flags = Study.of(in -> in.get("x") > 0).input("x", 0, -1, 1).sweep("x", 3);

    assertThat(lists.sweep("n", 100).choices("Result")).containsExactly("[1]", "[2]", "[3]");
    assertThat(lists.tornado(list -> list.get(0)).bars().get(0).swing()).isEqualTo(2);
    assertThat(flags.choices("Result")).containsExactly(false, false, true).inOrder();
    assertThat(Report.of(flags).html()).contains("<svg");
    assertThat(refusal(IllegalStateException.class, lists::tornado)).contains("no number");
  }

  @Test
  void aModelNeedsNoStart() {
    var chains =
        Study.of(
                in ->
                    Mdp.chainBuilder(List.of("ended", "on"))
                        .discount(1)
                        .terminal(s -> s.equals("ended"))
                        .transition((s, next) -> next.to("ended", in.get("p")).otherwise(s))
                        .reward(s -> s.equals("on") ? 2 : 0)
                        .build())
            .input("p", 0.5, 0.25, 1);
    var lengths = chains.figure("Steps", m -> MarkovChain.of(m).episodeLength().from("on"));
    var byStart = Study.of(in -> MarkovChain.of(chains.base()).episodeLength()).input("p", 0, 0, 1);
    var solved = Study.of(in -> chains.base().solve()).input("p", 0, 0, 1);

    assertThat(lengths.sweep("p", 2).values("Steps")).usingTolerance(1e-6).containsExactly(4, 1);
    assertThat(byStart.figure("Steps", r -> r.from("on")).sweep("p", 2).figures())
        .containsExactly("Steps");
    assertThat(solved.sweep("p", 2).values("Expected return from on")[0]).isWithin(1e-6).of(4);
  }

  @Test
  void ranksInputsByTheirSwing() {
    Tornado tornado = study().tornado(r -> r.expectedReturn());

    Tornado.Bar first = tornado.bars().get(0);
    Tornado.Bar second = tornado.bars().get(1);
    assertThat(first.input()).isEqualTo("failure");
    assertThat(first.swing()).isWithin(1e-6).of(120 - running(0.05, 100));
    assertThat(second.atLow()).isWithin(1e-6).of(running(0.1, 80));
    assertThat(second.atHigh()).isWithin(1e-6).of(running(0.1, 130));
    assertThat(tornado.toString()).contains("Expected cost is 82.57 in the base case");
    assertThat(tornado.toString()).containsMatch("failure .* high\n");
  }

  @Test
  void aDistributionsRangeIsItsMiddle95Percent() {
    DoubleUnaryOperator exponential = level -> -100 * Math.log(1 - level);

    var sweep = study().distribution("repair", exponential).sweep("repair", 2);

    assertThat(sweep.inputs("repair")).usingTolerance(1e-4).containsExactly(2.53178, 368.88795);
  }

  @Test
  void anInvalidPointIsReportedWithItsInputsAndTheOthersAreKept() {
    var sweep = study().sweepAt("failure", 0.1, 1.5, 0.05);

    Study.Failure failure = sweep.failures().get(0);
    assertThat(failure.inputs()).isEqualTo(Map.of("failure", 1.5, "repair", 100.0));
    assertThat(failure.cause()).isInstanceOf(InvalidModelException.class);
    assertThat(sweep.values("Expected cost")[1]).isNaN();
    assertThat(sweep.values("Expected cost")[2]).isWithin(1e-6).of(running(0.05, 100));
    assertThat(sweep.toString()).contains("No result at failure = 1.5, repair = 100: ");
    assertThat(Csv.of(sweep).toString()).contains("1.5,,,\"[bellman:probability-sum]");
    assertThat(refusal(IllegalStateException.class, () -> sweep.result(1))).contains("= 1.5");
  }

  @Test
  void aTornadoKeepsTheBarOfAnEndThatFails() {
    var study = Study.of(in -> pump(in.get("p"), 100).solve()).input("p", 0.1, -0.1, 0.2);

    Tornado tornado = study.tornado();

    assertThat(tornado.bars().get(0).atLow()).isNaN();
    assertThat(tornado.bars().get(0).swing()).isWithin(1e-6).of(120 - running(0.1, 100));
    assertThat(Report.of(tornado).html()).contains("1 point failed");
  }

  @Test
  void refusesFaultsInTheStudyItself() {
    var study = study();

    assertThat(refusal(() -> study.input("repair", 1, 0, 2))).contains("already has");
    assertThat(refusal(() -> study.input("x", 1, 2, 0))).contains("low end above its high end");
    assertThat(refusal(() -> study.input("x", 3, 0, 2))).contains("base outside");
    assertThat(refusal(() -> study.input("x", 1, 0, Double.NaN))).contains("finite");
    assertThat(refusal(() -> study.input("x", 1, level -> -level))).contains("low end above");
    assertThat(refusal(() -> study.input(" ", 1, 0, 2))).contains("needs a name");
    assertThat(refusal(() -> study.sweep("fail", 5))).contains("it has failure, repair");
    assertThat(refusal(() -> study.sweep("failure", 1))).contains("from 2 to");
    assertThat(refusal(() -> study.wholeInput("n", 1, 0, 2).sweepAt("n", 0.5))).contains("whole");
    assertThat(refusal(() -> study.figure("a", r -> 0).decision("a", r -> 0))).contains("already");
    assertThat(refusal(() -> study.sweep("repair", 2).values("x"))).contains("Expected cost");
    assertThat(refusal(() -> study.figure("a", r -> Double.NaN).tornado())).contains("base case");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void anUnknownNameEndsTheStudyWhereverItIsRead(int threads) {
    var study =
        Study.of(
                in ->
                    Mdp.builder(List.of(0), List.of(0))
                        .discount(0.5)
                        .transition((s, a) -> s)
                        .reward(s -> in.get("x") > 0.5 ? in.get("y") : 0)
                        .build())
            .input("x", 0, 0, 1)
            .threads(threads);

    assertThat(refusal(() -> study.sweep("x", 9)))
        .isEqualTo("the study has no input \"y\"; it has x");
  }

  @Test
  void warmStartsSaveIterationsAndDependOnNoThread() {
    var study =
        Study.of(
                in ->
                    in.solve(
                        ring(in.get("price")),
                        Options.defaults().algorithm(Algorithm.VALUE_ITERATION)))
            .input("price", 1, 1, 2)
            .figure("Iterations", r -> r.history().get(r.history().size() - 1).iteration());

    var sweep = study.sweep("price", 20);

    // The start is paid every fifth step, and a linear guess at linear values is exact.
    assertThat(sweep.values("Expected return")[19]).isWithin(1e-6).of(2 / (1 - Math.pow(0.9, 5)));
    assertThat(sweep.values("Iterations")[3]).isLessThan(sweep.values("Iterations")[1] / 4);
    assertThat(study.threads(3).sweep("price", 20).values("Expected return"))
        .isEqualTo(sweep.values("Expected return"));
  }

  @Test
  void warmStartsCopeWithStatesThatComeAndGoAndWithTheLongRun() {
    var sweep =
        Study.of(in -> in.solve(LongRun.of(ring(in.getInt("size"), 1))).gain())
            .wholeInput("size", 4, 1, 12)
            .sweep("size", 12);

    assertThat(sweep.values("Result"))
        .usingTolerance(1e-6)
        .containsExactly(IntStream.rangeClosed(1, 12).mapToDouble(n -> 1.0 / n).toArray())
        .inOrder();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void reportsEachPointOnTheCallingThread(int threads) {
    Thread caller = Thread.currentThread();
    List<Progress> heard = new ArrayList<>();

    var unused =
        study()
            .threads(threads)
            .progress(progress -> heard.add(Thread.currentThread() == caller ? progress : null))
            .sweep("failure", 9);

    assertThat(heard).hasSize(1 + 9 + 1);
    assertThat(heard).doesNotContain(null);
    assertThat(heard.get(4).fraction()).isEqualTo(0.5);
    assertThat(heard.get(4).stage()).isEqualTo(Progress.Stage.STUDYING);
    assertThat(heard.get(10).finished()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void anInterruptEndsTheStudyAndItsThreads(int threads) {
    Thread caller = Thread.currentThread();
    Set<Thread> used = ConcurrentHashMap.newKeySet();
    var calls = new AtomicInteger();
    var study =
        Study.of(
                in -> {
                  used.add(Thread.currentThread());
                  if (calls.incrementAndGet() == 5) caller.interrupt();
                  while (calls.get() >= 5 && !Thread.currentThread().isInterrupted())
                    Thread.yield();
                  return pump(0.1, 100).solve();
                })
            .threads(threads);

    String message = refusal(NotConvergedException.class, () -> study.sample(1000, new Random(1)));

    assertThat(Thread.interrupted()).isTrue();
    assertThat(message).contains("interrupted");
    assertThat(calls.get()).isLessThan(10);
    assertThat(used.stream().filter(Thread::isAlive).toList()).containsExactly(caller);
  }

  private static Mdp<Integer, String> ring(double price) {
    return ring(5, price);
  }

  private static Mdp<Integer, String> ring(int size, double price) {
    return Mdp.builder(IntStream.range(0, size).boxed().toList(), List.of("go"))
        .discount(0.9)
        .initial(0)
        .transition((s, a) -> (s + 1) % size)
        .reward(s -> s == 0 ? price : 0)
        .build();
  }

  private static String refusal(Executable call) {
    return refusal(IllegalArgumentException.class, call);
  }

  private static String refusal(Class<? extends RuntimeException> type, Executable call) {
    return assertThrows(type, call).getMessage();
  }
}
