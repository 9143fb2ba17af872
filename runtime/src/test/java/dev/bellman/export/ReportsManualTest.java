package dev.bellman.export;

import static com.google.common.truth.Truth.assertThat;

import dev.bellman.ConsoleProgressBar;
import dev.bellman.Grid;
import dev.bellman.LongRun;
import dev.bellman.Mdp;
import dev.bellman.Options;
import dev.bellman.Policy;
import dev.bellman.PolicyComparison;
import dev.bellman.Solution;
import dev.bellman.analysis.ReturnDistribution;
import dev.bellman.export.Samples.Cell;
import dev.bellman.export.Samples.Job;
import dev.bellman.export.Samples.Machine;
import dev.bellman.export.Samples.Move;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The snippets of docs/reports.md. */
class ReportsManualTest {
  private final Mdp<Machine, Job> mdp = Samples.machine(1).build();
  private final Policy<Machine, Job> neverRepair = Samples.NEVER_REPAIR;

  @Test
  void comparesAPolicy() {
    var comparison = PolicyComparison.againstOptimum(mdp, neverRepair);
    double lostFromTheStart = comparison.expectedRegret();
    Job better = comparison.worst().orElseThrow().referenceAction();

    assertThat(lostFromTheStart).isWithin(1e-6).of(18.0 / 7);
    assertThat(better).isEqualTo(Job.REPAIR);
  }

  @Test
  void writesReportsAndExports(@TempDir Path out) throws IOException {
    Solution<Machine, Job> solution =
        mdp.solve(Options.defaults().progress(ConsoleProgressBar.create()));

    Report.write(solution, out.resolve("machine.html"));
    Report.of(solution).title("Repairs").compare(neverRepair).writeTo(out.resolve("rule.html"));

    Dot.of(mdp).writeTo(out.resolve("machine.dot"));
    String chart = Mermaid.of(solution).toString();
    Csv.values(solution).writeTo(out.resolve("values.csv"));
    Prism.write(mdp, out.resolve("machine"));

    assertThat(out.toFile().list()).hasLength(11);
    assertThat(Files.readString(out.resolve("rule.html"))).contains("where REPAIR is better");
    assertThat(chart).contains("s1 === s1a1{{\"REPAIR");
  }

  @Test
  void reportsOnOtherQuestions(@TempDir Path out) throws IOException {
    Solution<Machine, Job> solution = mdp.solve();

    Report.write(LongRun.of(mdp).solve(), out.resolve("long-run.html"));
    ReturnDistribution risk = ReturnDistribution.of(mdp, solution.policy());
    Report.of(solution).risk(risk).writeTo(out.resolve("risk.html"));

    assertThat(Files.readString(out.resolve("long-run.html"))).contains("66.7%");
    assertThat(Files.readString(out.resolve("risk.html"))).contains("Mean of the worst 5%");
  }

  @Test
  void mapsTwoFeatures() {
    var solution = Samples.room(2, 3, -1).build().solve();

    Report<Cell, Move> report = Report.of(solution).map("column", "row");
    String actions = TextGrid.of(solution, "column", "row").actions();

    assertThat(report.html()).contains("Map by column and row");
    assertThat(actions).contains("column \\ row  0  1\n");
  }

  @Test
  void drawsAGrid() {
    var solution = Samples.room(2, 3, -1).build().solve();

    Grid<Cell> grid = Grid.of(Cell::row, Cell::column);
    String values = TextGrid.of(solution, grid).values(1);

    assertThat(values).endsWith("-1.0  -2.0  -3.0");
  }
}
