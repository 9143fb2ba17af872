package dev.bellman.processor.probe;

import dev.bellman.BellmanException;
import dev.bellman.Policy;
import dev.bellman.export.Report;
import dev.bellman.processor.read.Problem;
import dev.bellman.spi.Inspection;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Solves a sound model and writes its report, with each named policy held against the optimum. */
final class CompileTimeReport {
  private CompileTimeReport() {}

  /** Gives the reason if the report could not be written. */
  static <S, A> List<Finding> write(ProbeRequest request, Inspection<S, A> model) {
    String title =
        request.target().name() + (model.isHidden() ? ", if its state could be seen" : "");
    try {
      Report<S, A> report = Report.of(model.mdp().solve()).title(title);
      for (Policy<S, A> policy : model.policies()) {
        report = report.compare(policy);
      }
      report.writeTo(Path.of(request.reportFile()));
      return List.of();
    } catch (IOException | BellmanException e) {
      return List.of(Finding.of("", Problem.REPORT, request.target().name(), e));
    }
  }
}
