package dev.bellman.formats;

import static com.google.common.truth.Truth.assertThat;

import dev.bellman.Mdp;
import dev.bellman.pomdp.Pomdp;
import dev.bellman.simulation.ModelEstimator;
import dev.bellman.simulation.Trajectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The snippets of docs/files.md. */
class FilesManualTest {
  private static final String LIST =
      """
      state,action,next state,probability,reward
      Good,Run,Good,50%,2.8
      Good,Run,Worn,50%,2.8
      Worn,Run,Worn,50%,2.4
      Worn,Run,Scrapped,50%,0
      Worn,Repair,Good,100%,-1
      """;

  private static final String MATRIX =
      """
      from \\ to,action,Good,Worn,Scrapped,reward
      Good,Run,0.5,0.5,,2.8
      Worn,Run,,0.5,0.5,1.2
      Worn,Repair,1,,,-1
      """;

  @TempDir Path out;

  /** V(Good) = 2.8 + 0.4 V(Good) + 0.4 V(Worn) and V(Worn) = −1 + 0.8 V(Good). */
  @Test
  void readsAListAndAMatrix() throws IOException {
    for (String table : List.of(LIST, MATRIX)) {
      Path file = Files.writeString(out.resolve("machine.csv"), table);

      Mdp<String, String> mdp =
          CsvModel.read(file).discount(0.8).initial("Good").terminal("Scrapped"::equals).build();

      assertThat(mdp.solve().expectedReturn()).isWithin(1e-6).of(60.0 / 7);
    }
  }

  @Test
  void readsRates() throws IOException {
    Path file =
        Files.writeString(
            out.resolve("pump.csv"),
            """
            state,action,next state,rate,cost,cost rate
            Up,Run,Down,0.01,0,0
            Down,Own crew,Up,0.1,200,50
            Down,Contractor,Up,0.5,450,50
            """);

    double costPerHour = CsvModel.read(file).buildLongRun().solve().gain();

    // A cycle with the contractor takes 100 + 2 hours.
    assertThat(costPerHour).isWithin(1e-6).of((450 + 2 * 50) / 102.0);
  }

  @Test
  void readsAModelByAge() throws IOException {
    Path file =
        Files.writeString(
            out.resolve("life.csv"),
            """
            age,state,Alive,Dead,QALYs
            80,Alive,C,0.1,1
            81,Alive,C,0.2,1
            82,Alive,C,0.3,1
            """);

    Mdp<String, String> life =
        CsvModel.from(file)
            .column(CsvColumn.STEP, "age")
            .read()
            .terminal("Dead"::equals)
            .initial("Alive")
            .build();

    assertThat(life.solve().expectedReturn()).isWithin(1e-9).of(1 + 0.9 + 0.9 * 0.8);
  }

  @Test
  void estimatesFromALog() throws IOException {
    Path log =
        Files.writeString(
            out.resolve("log.csv"),
            "episode,state,action,reward\n1,Good,Run,3\n1,Good,Run,3\n1,Worn,Repair,-1\n1,Good\n");

    List<Trajectory<String, String>> episodes = CsvModel.from(log).readEpisodes();
    var estimate = ModelEstimator.<String, String>over(List.of("Run", "Repair")).estimate(episodes);

    assertThat(estimate.toMdp(0.8).probability("Good", "Run", "Worn")).isEqualTo(0.5);
  }

  @Test
  void readsAndWritesAPomdp() throws IOException {
    Path file = Files.writeString(out.resolve("tiger.pomdp"), CassandraTest.DOORS);

    Pomdp<String, String, String> pomdp = Cassandra.readPomdp(file);
    Cassandra.write(pomdp.withDiscount(0.9), out.resolve("impatient.pomdp"));

    assertThat(Cassandra.readPomdp(out.resolve("impatient.pomdp")).discount()).isEqualTo(0.9);
  }
}
