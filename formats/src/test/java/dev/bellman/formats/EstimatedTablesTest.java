package dev.bellman.formats;

import static com.google.common.truth.Truth.assertThat;

import dev.bellman.export.Csv;
import dev.bellman.simulation.ModelEstimator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EstimatedTablesTest {
  @TempDir Path folder;

  @Test
  void resultsOfALogFileNameItAndTheirTablesAreStillRead() throws IOException {
    Path file = folder.resolve("table.csv");
    Files.writeString(file, "state,action,cost,next state\nUp,Run,0,Down\nDown,Repair,30,Up\n");
    var estimator = ModelEstimator.<String, String>over(List.of("Run", "Repair"));
    var model = estimator.estimate(CsvModel.from(file).readEpisodes()).toMdp(0.5);
    var solution = model.solve();
    assertThat(solution.toString()).contains("Estimated from a log of 2 steps in 1 episode");

    Files.writeString(file, Csv.values(solution).toString());
    assertThat(Files.readString(file)).contains("the log shows every state");
    assertThat(CsvModel.from(file).readValues().get("Up")).isWithin(1e-9).of(20);

    Files.writeString(file, Csv.policy(solution).toString());
    assertThat(CsvModel.from(file).readPolicy().action("Down")).isEqualTo("Repair");

    Files.writeString(file, Csv.qValues(solution).toString());
    assertThat(CsvModel.from(file).readQValues().get("Down").get("Repair")).isWithin(1e-9).of(40);

    Files.writeString(file, Csv.transitions(model).toString());
    assertThat(CsvModel.read(file).discount(0.5).build().solve().value("Up")).isWithin(1e-9).of(20);
  }
}
