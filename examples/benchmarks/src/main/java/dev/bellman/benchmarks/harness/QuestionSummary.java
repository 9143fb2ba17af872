package dev.bellman.benchmarks.harness;

import dev.bellman.benchmarks.questions.Family;
import dev.bellman.benchmarks.questions.Question;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The times of all questions, and Bellman's lead on each. */
final class QuestionSummary {
  /** Most baselines stop when little changes, so they are trusted to only so many digits. */
  private static final double AGREEMENT = 1e-5;

  /** The figure is NaN if there was no answer in that time. */
  record Answer(double seconds, double figure, String method) {}

  private static final Answer NOT_RUN = new Answer(Double.NaN, Double.NaN, Units.MISSING);

  private record Row(
      Family family, QuestionBenchmark.Size size, Question question, Answer ours, Answer theirs) {
    double lead() {
      return theirs.seconds / ours.seconds;
    }

    String verdict() {
      if (Double.isNaN(ours.figure)) {
        return "NO ANSWER";
      }
      double allowed = AGREEMENT * Math.max(1, Math.abs(ours.figure));
      return question.kind() == Question.Kind.SOLVED
              && Math.abs(ours.figure - theirs.figure) > allowed
          ? "DIFFERS from " + theirs.figure
          : "";
    }
  }

  private final List<Row> rows = new ArrayList<>();

  void add(
      Family family,
      QuestionBenchmark.Size size,
      Question question,
      Answer ours,
      @Nullable Answer theirs) {
    rows.add(new Row(family, size, question, ours, theirs == null ? NOT_RUN : theirs));
  }

  boolean allAgree() {
    return rows.stream().allMatch(row -> row.verdict().isEmpty());
  }

  String markdown() {
    MarkdownTable table =
        new MarkdownTable("Model", "Question", "Bellman", "Baseline", "Method", "Lead", "Figure");
    for (Row row : rows) {
      table.add(
          row.family + ", " + row.size,
          row.question.toString(),
          Units.time(row.ours.seconds),
          Units.time(row.theirs.seconds),
          row.theirs.method,
          Units.times(row.lead()),
          ((float) row.ours.figure + " " + row.verdict()).strip());
    }
    return table.section("Times", "With no answer, the time is that at which it was given up.\n")
        + leads(Family.Group.TUNED)
        + leads(Family.Group.UNSEEN);
  }

  private String leads(Family.Group group) {
    MarkdownTable table = new MarkdownTable("Question", "Lead, geometric mean", "Worst");
    for (Question question : Question.values()) {
      DoubleSummaryStatistics logs =
          rows.stream()
              .filter(row -> row.question == question && row.family.group() == group)
              .mapToDouble(row -> Math.log(row.lead()))
              .summaryStatistics();
      if (logs.getCount() > 0) {
        table.add(
            question.title(),
            Units.times(Math.exp(logs.getAverage())),
            Units.times(Math.exp(logs.getMin())));
      }
    }
    return table.section("Leads, " + group, "The baseline's time over Bellman's.\n");
  }
}
