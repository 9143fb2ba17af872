package dev.bellman.formats;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.Mdp;
import dev.bellman.Policy;
import dev.bellman.Solution;
import dev.bellman.export.Csv;
import dev.bellman.export.Document;
import dev.bellman.simulation.Trajectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CsvRoundTripTest {
  @TempDir Path directory;

  private CsvModel<String, String> written(Document table) throws IOException {
    return from(table.toString());
  }

  private CsvModel<String, String> from(String text) throws IOException {
    return CsvModel.from(Files.writeString(directory.resolve("t.csv"), text));
  }

  @Test
  void aModelComesBack() throws IOException {
    for (int seed = 0; seed < 150; seed++) {
      Mdp<String, String> mdp = RandomModels.builder(new Random(seed), false).build();
      RandomModels.assertSame(written(Csv.transitions(mdp)).read().discount(0.9).build(), mdp);
    }
  }

  @Test
  void policiesAndValuesComeBackAtEveryStep() throws IOException {
    for (int seed = 0; seed < 30; seed++) {
      Mdp<String, String> mdp = RandomModels.builder(new Random(seed), false).horizon(2).build();
      Solution<String, String> best = mdp.solve();
      Policy<String, String> optimal = written(Csv.policy(best)).readPolicy();
      Policy<String, String> uniform = written(Csv.policy(mdp, mdp.uniformPolicy())).readPolicy();
      Map<String, Double> values = written(Csv.values(best)).readValues(1);
      Map<String, Map<String, Double>> q = written(Csv.qValues(best)).readQValues();
      for (String state : mdp.states()) {
        assertThat(values.get(state)).isEqualTo(best.value(1, state));
        for (String action : mdp.actions(state)) {
          assertThat(q.get(state).get(action)).isEqualTo(best.q(0, state, action));
          assertThat(optimal.chances(1, state)).containsExactly(best.action(1, state), 1.0);
          assertThat(uniform.probability(0, state, action))
              .isWithin(1e-15)
              .of(1.0 / mdp.actions(state).size());
        }
      }
    }
  }

  @Test
  void longRunCostsAndLoggedCostsComeBack() throws IOException {
    var best = from("from,to,cost\na,b,1\nb,a,5\n").read().buildLongRun().solve();
    assertThat(written(Csv.values(best)).readValues().get("a")).isWithin(1e-6).of(3);
    var episode = Trajectory.<String, String>startingIn("a").minimize().step("go", 1, "b").ended();
    assertThat(written(Csv.trajectory(episode)).readEpisodes().get(0).minimizes()).isTrue();
  }

  @Test
  void episodesComeBackWithTheirEndings() throws IOException {
    for (int seed = 0; seed < 30; seed++) {
      List<String> names = RandomModels.names(new Random(seed), 3);
      String last = names.get(names.size() - 1);
      var steps =
          Trajectory.<String, String>startingIn(names.get(0))
              .step(last, -1.5e-7, last)
              .step(last, 0, "end", 1 + seed % 2 * 0.5);
      List<Trajectory<String, String>> episodes =
          List.of(
              steps.ended(),
              steps.reachedHorizon(7),
              Trajectory.<String, String>startingIn(last).cutShort());
      assertThat(written(Csv.trajectories(episodes)).readEpisodes()).isEqualTo(episodes);
    }
  }

  @Test
  void aLogMayGiveWholeStepsOrInterleavedVisits() throws IOException {
    var first = Trajectory.<String, String>startingIn("a").step("go", 1, "b").step("go", 2, "c");
    var second = Trajectory.<String, String>startingIn("b").step("stay", 0, "b");
    assertThat(
            from("s,a,r,s',done\na,go,1,b,False\nb,go,2,c,True\nb,stay,0,b,False\n").readEpisodes())
        .containsExactly(first.ended(), second.cutShort())
        .inOrder();
    assertThat(
            from("patient,year,state,action,cost\nx,2020,a,go,1\ny,2020,b,stay,0\nx,2021,b,go,2\ny,2021,b,stay,5\nx,2022,c,,\n")
                .column(CsvColumn.EPISODE, "patient")
                .column(CsvColumn.STEP, "year")
                .readEpisodes())
        .containsExactly(first.cutShort(), second.cutShort())
        .inOrder();
  }

  @Test
  void aRowOfTotalsIsNoState() throws IOException {
    var table = from("state,value\na,1\nTotal,1\n");
    assertThat(assertThrows(ModelFileException.class, table::readValues))
        .hasMessageThat()
        .contains("line 3: \"Total\"");
    assertThat(table.states(List.of("a", "Total")).readValues()).hasSize(2);
  }

  @Test
  void aLogWithAMissingRowOrAMisspellingIsRefused() throws IOException {
    assertThat(
            assertThrows(
                ModelFileException.class,
                from("episode,state\n1,Well\n1,Ill\n2,well\n")::readEpisodes))
        .hasMessageThat()
        .contains("\"Well\" and \"well\" one name");
    assertThat(
            assertThrows(
                ModelFileException.class, from("episode,step,state\n1,0,a\n1,2,b\n")::readEpisodes))
        .hasMessageThat()
        .endsWith("line 3: episode \"1\" is at step 2, but was at step 0 on line 2");
    assertThat(
            assertThrows(
                ModelFileException.class, from("episode,from,to\n1,a,b\n1,c,d\n")::readEpisodes))
        .hasMessageThat()
        .contains("is in \"c\", but moved to \"b\"");
  }
}
