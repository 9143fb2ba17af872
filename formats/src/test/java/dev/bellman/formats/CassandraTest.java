package dev.bellman.formats;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.collect.Range;
import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import dev.bellman.pomdp.Pomdp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CassandraTest {
  /** The tiger problem of Kaelbling, Littman and Cassandra, which is worth 19.371. */
  static final String DOORS =
      """
      values: reward  discount: 0.95  # in any order
      actions: wait west east
      states: L R
      observations: 2
      start include: L R
      T: * uniform
      T: wait identity
      O: * : * : * 0.5
      O: wait : L 0.85 0.15
      O: wait : 1 : 0 0.15
      O: wait : R : 1 .85
      R: * : * : * : * 10
      R: wait : * : * -1 -1
      R: west : L
        -100 -100
        -100 - 100
      R: 2 : R : * : * -1e2
      """;

  private static final String THREE = "discount: 0.5 values: cost states: a b c actions: 1\n";

  @TempDir Path directory;

  private Path file(String text) throws IOException {
    return Files.writeString(directory.resolve("m.pomdp"), text);
  }

  private Mdp<String, String> mdp(String text) throws IOException {
    return Cassandra.readMdp(file(text));
  }

  private String fault(String text) {
    return assertThrows(ModelFileException.class, () -> mdp(text))
        .getMessage()
        .replaceFirst(".*?m\\.pomdp, ", "");
  }

  @Test
  void solvesTheTigerProblem() throws IOException {
    var solution = Cassandra.readPomdp(file("\ufeff" + DOORS.replace("\n", "\r\n"))).solve();
    assertThat(solution.lowerBound()).isIn(Range.closed(19.36, 19.3721));
    assertThat(solution.upperBound()).isIn(Range.closed(19.3711, 19.39));
  }

  @Test
  void readsEveryFormOfTheStart() throws IOException {
    Map<String, Map<String, Double>> starts =
        Map.of(
            "", Map.of(),
            "start: 0.25 0 0.75", Map.of("a", 0.25, "c", 0.75),
            "start: 0 1 0", Map.of("b", 1.0),
            "start: c", Map.of("c", 1.0),
            "start: 2", Map.of("c", 1.0),
            "start include: a 2", Map.of("a", 0.5, "c", 0.5),
            "start exclude: a", Map.of("b", 0.5, "c", 0.5),
            "start: uniform", Map.of("a", 1 / 3.0, "b", 1 / 3.0, "c", 1 / 3.0));
    for (var start : starts.entrySet()) {
      assertThat(mdp(THREE + start.getKey() + " T: 0 identity").initial())
          .isEqualTo(start.getValue());
    }
    assertThat(
            Cassandra.readPomdp(file(DOORS.replace("start include: L R", "")))
                .initialBelief()
                .probability("L"))
        .isEqualTo(0.5);
  }

  @Test
  void theLastEntryWinsWhateverItsForm() throws IOException {
    Mdp<String, String> mdp =
        mdp(
            THREE
                + "start: b  T: 0 : a : c 0.7  T: 0  0 1 0  0 0 1  1 0 0  T: * : b reset  T: 0 : c : * 0.5  T: * : c : a 0\n"
                + "R: 0 : a : b 9  R: 0  1 2 3  4 5 6  7 8 9  R: 0 : b 0 50 0  R: * : * : c 1");
    assertThat(mdp.minimizes()).isTrue();
    assertThat(mdp.probability("a", "0", "b")).isEqualTo(1);
    assertThat(mdp.probability("b", "0", "b")).isEqualTo(1);
    assertThat(mdp.probability("c", "0", "c")).isEqualTo(0.5);
    assertThat(mdp.states().stream().map(s -> mdp.reward(s, "0")).toList())
        .containsExactly(2.0, 50.0, 4.5)
        .inOrder();
  }

  @Test
  void aRewardMayDependOnTheObservationAlsoAfterWriting() throws IOException {
    var pomdp = Cassandra.readPomdp(file(DOORS + "R: wait : L : * : 1 19"));
    assertThat(pomdp.fullyObservable().reward("L", "wait"))
        .isWithin(1e-14)
        .of(0.85 * -1 + 0.15 * 19);
    var again = Cassandra.readPomdp(Cassandra.write(pomdp, directory.resolve("again")));
    assertThat(again.observationReward("L", "wait", "L", "1")).isWithin(1e-14).of(19);
    assertThat(again.fullyObservable().reward("L", "wait")).isWithin(1e-14).of(2);
  }

  @Test
  void sumsMayBeOffAsFarAsTheReferenceParserAllows() throws IOException {
    assertThat(mdp(THREE + "T: * : * 0.33333 0.33333 0.33333").probability("a", "0", "b"))
        .isWithin(1e-15)
        .of(1 / 3.0);
    assertThat(fault(THREE + "T: * uniform\nT: 0 : b 0.3333 0.3333 0.3333"))
        .isEqualTo("line 3: the probabilities of \"T: 0 : b\" add up to 0.9999, not 1");
  }

  @Test
  void wildcardsCostWhatTheirEntriesDo() throws IOException {
    String large = "discount: 0.5 states: 30000 actions: 2 observations: 30000\n";
    var pomdp =
        Cassandra.readPomdp(
            file(large + "T: * : * : * 0  T: * : * : 7 1  O: * identity  R: * : * : * : * 3"));
    assertThat(pomdp.fullyObservable().reward("29999", "1")).isEqualTo(3);
    assertThat(fault(large + "T: * uniform")).startsWith("line 2: the model is too large");
    assertThat(fault("discount: 0.5 states: 1000000000000")).contains("too large");
    assertThat(fault("discount: 0.5 states: 100000 actions: 100000")).contains("too large");
  }

  @Test
  void everyFaultNamesItsLineAndCause() {
    assertThat(fault(""))
        .isEqualTo("line 1: expected discount: before anything else, but the file ends");
    assertThat(fault(THREE + "\nT: 0 : d uniform"))
        .startsWith("line 3: \"d\" is not one of the 3 states");
    assertThat(fault(THREE + "T: 0 : a 1 0\nT: 0 : b uniform"))
        .isEqualTo("line 3: expected another probability, since each row has 3, but found \"T\"");
    assertThat(fault(THREE + "T: 0 : a 1 0 0 0")).startsWith("line 2: expected no further number");
    assertThat(fault(THREE + "T: 0 : a uniform"))
        .isEqualTo("line 2: the file ends without an entry for \"T: 0 : b\"");
    assertThat(fault(THREE + "T: 0 uniform\n#bellman terminal a"))
        .startsWith("line 3: this note calls a state terminal");
    assertThat(fault(THREE + "O: * uniform")).startsWith("line 2: O: needs observations:");
    assertThat(fault(THREE.replace("b c", "b a")))
        .isEqualTo("line 1: the state \"a\" is listed twice");
  }

  @Test
  void writesTheFormsThatEveryParserTakes() throws IOException {
    var mdp =
        Mdp.builder(List.of("up", "down"), List.of("go"))
            .discount(0.5)
            .initial("up")
            .terminal("down"::equals)
            .transition((s, a) -> "down")
            .reward(s -> 1e-7)
            .build();
    assertThat(Files.readString(Cassandra.write(mdp, directory.resolve("m"))))
        .isEqualTo(
            """
            discount: 0.5
            values: reward
            states: up down
            actions: go
            start: up

            R: go : up : * 0.0000001
            T: go : up : down 1.0
            #bellman terminal down
            T: go : down : down 1.0
            """);
  }

  @Test
  void refusesToWriteWhatWouldChangeTheAnswer() {
    var mdp =
        Mdp.builder(List.of(0, 1), List.of("go"))
            .discount(0.5)
            .initialChances(c -> c.add(0, 0.5).add(1, 0.5))
            .transition((s, a) -> s)
            .build();
    Path file = directory.resolve("m");
    var finite = mdp.withInitial(0).withHorizon(3);
    assertThrows(IllegalArgumentException.class, () -> Cassandra.write(finite, file));
    var seenAtOnce = Pomdp.builder(mdp, List.of(0, 1)).observe(s -> s).build();
    assertThat(
            assertThrows(IllegalArgumentException.class, () -> Cassandra.write(seenAtOnce, file)))
        .hasMessageThat()
        .contains("withFirstObservation");
    assertThat(Files.exists(file)).isFalse();
  }

  /** Paying 1 for ever at a discount of a half costs 2. */
  @Test
  void costsAreWrittenAsNegativeRewardsAndComeBackAsCosts() throws IOException {
    var mdp =
        Mdp.builder(List.of("s"), List.of("cheap", "dear"))
            .discount(0.5)
            .minimize()
            .transition((s, a) -> s)
            .reward((s, a) -> a.equals("cheap") ? 1 : 10)
            .build();
    String text = Files.readString(Cassandra.write(mdp, directory.resolve("m")));
    assertThat(text).contains("values: reward");
    assertThat(mdp(text).solve().value("s")).isWithin(1e-6).of(2);
    assertThat(mdp(text.replaceAll("#.*", "")).solve().value("s")).isWithin(1e-6).of(-2);
  }

  @Test
  void refusesToWriteTimeTheLongRunOrAnMdpsSpreadStart() {
    Supplier<MdpBuilder<Integer, String>> two =
        () -> Mdp.builder(List.of(0, 1), List.of("go")).terminal(s -> s == 1);
    Map<String, Mdp<Integer, String>> models =
        Map.of(
            "rates or", two.get().rates((s, a, next) -> next.to(1, 4)).discount(1).build(),
            "durations",
                two.get().transition((s, a) -> 1).duration((s, a) -> 3).discount(1).build(),
            "long-run",
                Mdp.builder(List.of(0), List.of("go")).transition((s, a) -> s).buildLongRun(),
            "withInitial",
                two.get()
                    .transition((s, a) -> 1)
                    .initialChances(c -> c.add(0, 0.5).add(1, 0.5))
                    .discount(1)
                    .build());
    Path file = directory.resolve("m");
    models.forEach(
        (cause, mdp) ->
            assertThat(
                    assertThrows(IllegalArgumentException.class, () -> Cassandra.write(mdp, file)))
                .hasMessageThat()
                .contains(cause));
    assertThat(Files.exists(file)).isFalse();
  }

  @Test
  void modelsWithAwkwardNamesComeBack() throws IOException {
    Path file = directory.resolve("m");
    for (int seed = 0; seed < 60; seed++) {
      Random random = new Random(seed);
      Mdp<String, String> mdp = RandomModels.builder(random, false).build();
      RandomModels.assertSame(Cassandra.readMdp(Cassandra.write(mdp, file)), mdp);

      Mdp<String, String> hidden = RandomModels.builder(random, true).build();
      List<String> seen = RandomModels.names(random, 4);
      var pomdp =
          Pomdp.builder(hidden.withInitial(hidden.states().get(0)), seen)
              .observe(
                  (a, next, chances) ->
                      chances
                          .add(seen.get(0), 0.25)
                          .add(seen.get((a + next).length() % seen.size()), 0.75))
              .build();
      var again = Cassandra.readPomdp(Cassandra.write(pomdp, file));
      RandomModels.assertSame(again.fullyObservable(), hidden);
      assertThat(again.observations()).isEqualTo(seen);
      for (String action : hidden.actions()) {
        assertThat(again.predict(again.initialBelief(), action))
            .isEqualTo(pomdp.predict(pomdp.initialBelief(), action));
      }
    }
  }
}
