package dev.bellman.formats;

import static com.google.common.truth.Truth.assertThat;

import dev.bellman.LongRunSolution;
import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import dev.bellman.Policy;
import dev.bellman.analysis.Reachability;
import dev.bellman.export.Csv;
import dev.bellman.export.Document;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultRoundTripTest {
  @TempDir Path directory;

  private CsvModel<String, String> written(Document table) throws IOException {
    return CsvModel.from(table.writeTo(directory.resolve("t.csv")));
  }

  /** Hard work earns 6 and breaks the machine half of the time; gentle work earns 1. */
  private static MdpBuilder<String, String> machine(int sign) {
    return Mdp.builder(List.of("up", "down"), List.of("gentle", "hard"))
        .initial("up")
        .transition(
            (s, a, next) ->
                next.to("down", s.equals("up") && a.equals("hard") ? 0.5 : 0).otherwise("up"))
        .reward((s, a) -> sign * (s.equals("down") ? 0 : a.equals("hard") ? 6 : 1));
  }

  @Test
  void gainsComeBackThoughTheTableAlsoHoldsTheBias() throws IOException {
    LongRunSolution<String, String> best = machine(1).buildLongRun().solve();
    // Under hard work the machine is up for two steps in three.
    assertThat(written(Csv.values(best)).readValues().get("down")).isWithin(1e-6).of(4);
    assertThat(written(Csv.policy(best)).readPolicy().chances(0, "up"))
        .containsExactly("hard", 1.0);
    Map<String, Map<String, Double>> q = written(Csv.qValues(best)).readQValues();
    assertThat(q.get("up").get("gentle")).isWithin(1e-6).of(1);
  }

  @Test
  void soDoLongRunCosts() throws IOException {
    LongRunSolution<String, String> best = machine(-1).minimize().buildLongRun().solve();
    assertThat(written(Csv.values(best)).readValues().get("down")).isWithin(1e-6).of(-4);
  }

  @Test
  void chancesOfReachingAndTheirPolicyComeBack() throws IOException {
    var breaking = Reachability.of(machine(1).discount(0.9).build(), "down"::equals);
    var soon = breaking.within(2).max();
    Map<String, Double> chances = written(Csv.values(soon)).readValues();
    assertThat(chances.get("up")).isWithin(1e-9).of(0.75);
    assertThat(chances.get("down")).isEqualTo(1);
    Policy<String, String> timed = written(Csv.policy(soon)).readPolicy();
    assertThat(timed.chances(1, "up")).containsExactly("hard", 1.0);
    Policy<String, String> careful = written(Csv.policy(breaking.min())).readPolicy();
    assertThat(breaking.under(careful).from("up")).isEqualTo(0);
  }
}
