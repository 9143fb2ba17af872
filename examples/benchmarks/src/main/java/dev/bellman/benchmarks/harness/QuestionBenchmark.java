package dev.bellman.benchmarks.harness;

import dev.bellman.benchmarks.questions.Asker;
import dev.bellman.benchmarks.questions.Family;
import dev.bellman.benchmarks.questions.Question;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Times every question against the best method of baselines.py, and prints Markdown. The exit
 * status is 1 if Bellman gave no answer, or another one than the baseline.
 */
final class QuestionBenchmark {
  /** About how many states a model has. */
  enum Size {
    SMALL(80),
    LARGE(20_000),
    HUGE(200_000);

    private final int states;

    Size(int states) {
      this.states = states;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private QuestionBenchmark() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Set<Family> families =
        Settings.choose(Family.class, "model", setting(arguments, "models"), Family::group);
    Set<Size> sizes = Settings.choose(Size.class, "size", setting(arguments, "sizes"), s -> s);
    Set<Question> questions =
        Settings.choose(Question.class, "question", setting(arguments, "questions"), q -> q);
    String interpreter = setting(arguments, "python");
    QuestionSummary summary = new QuestionSummary();
    Steps steps = new Steps();
    try (PythonPeers python = interpreter.isEmpty() ? null : new PythonPeers(interpreter)) {
      for (Family family : families) {
        for (Size size : sizes) {
          if (family.grows() || size == Size.SMALL) {
            steps.run(family + ", " + size, () -> run(family, size, questions, python, summary));
          }
        }
      }
      System.out.println(Main.machine() + (python == null ? "" : " " + python.versions()) + "\n");
    }
    System.out.print(summary.markdown());
    System.exit(steps.failed().isEmpty() && summary.allAgree() ? 0 : 1);
  }

  private static String setting(String[] arguments, String name) {
    String prefix = "--" + name + "=";
    return Stream.of(arguments)
        .filter(argument -> argument.startsWith(prefix))
        .map(argument -> argument.substring(prefix.length()))
        .findFirst()
        .orElse("");
  }

  private static void run(
      Family family,
      Size size,
      Set<Question> questions,
      @Nullable PythonPeers python,
      QuestionSummary summary)
      throws IOException, InterruptedException {
    List<String> arguments = new ArrayList<>(List.of(family.name(), "" + size.states));
    questions.forEach(question -> arguments.add(question.name()));
    Map<Question, QuestionSummary.Answer> ours =
        parse(
            Child.java(
                List.of(),
                Child.CLASS_PATH,
                QuestionTiming.class,
                arguments.toArray(String[]::new)));
    List<Question> compared =
        ours.keySet().stream().filter(question -> question.kind() != Question.Kind.ALONE).toList();
    Map<Question, QuestionSummary.Answer> theirs =
        python == null || compared.isEmpty()
            ? Map.of()
            : parse(
                python.baselines(
                    new Asker<>(family.scenario(size.states)),
                    compared,
                    QuestionTiming.PATIENCE_SECONDS));
    ours.forEach((q, answer) -> summary.add(family, size, q, answer, theirs.get(q)));
  }

  private static Map<Question, QuestionSummary.Answer> parse(List<String> lines) {
    Map<Question, QuestionSummary.Answer> answers = new EnumMap<>(Question.class);
    for (String line : lines) {
      String[] words = line.split(" ", -1);
      answers.put(
          Question.valueOf(words[0].toUpperCase(Locale.ROOT)),
          new QuestionSummary.Answer(
              Double.parseDouble(words[1]),
              Double.parseDouble(words[2]),
              words.length > 3 ? words[3] : ""));
    }
    return answers;
  }
}
