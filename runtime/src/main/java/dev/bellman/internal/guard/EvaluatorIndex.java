package dev.bellman.internal.guard;

import com.sun.source.tree.CompilationUnitTree;
import dev.bellman.internal.numeric.GuardedNewerApi;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import javax.lang.model.util.Elements;

/**
 * The sources that each evaluator in a directory of classes was made from. It lets a compile of a
 * helper alone see that an evaluator, which it does not make again, holds the helper's old answers.
 */
@GuardedNewerApi
public final class EvaluatorIndex {
  /** Where the index is among the classes. */
  public static final String PATH = "META-INF/bellman/evaluators";

  /** By the evaluator's qualified name. */
  private final SortedMap<String, List<SourceChecksum>> sources = new TreeMap<>();

  /** Reads a paragraph for each evaluator: its name, and then a line for each source. */
  public EvaluatorIndex(String text) {
    for (String paragraph : text.split("\n\n", -1)) {
      paragraph
          .lines()
          .findFirst()
          .ifPresent(evaluator -> put(evaluator, SourceChecksum.allIn(paragraph)));
    }
  }

  public void put(String evaluator, List<SourceChecksum> madeFrom) {
    sources.put(evaluator, madeFrom);
  }

  /** Forgets the evaluators that pass the test, and those whose classes are gone. */
  public void forget(Elements elements, Predicate<String> evaluators) {
    sources.keySet().removeIf(evaluators.or(name -> elements.getTypeElement(name) == null));
  }

  /** The error for a file that has changed since an evaluator was made from it. */
  public Optional<String> objectionTo(CompilationUnitTree unit) {
    String name = SourceChecksum.nameOf(unit);
    for (Map.Entry<String, List<SourceChecksum>> evaluator : sources.entrySet()) {
      for (SourceChecksum then : evaluator.getValue()) {
        if (then.source().equals(name) && !then.equals(SourceChecksum.of(unit))) {
          return Optional.of(
              evaluator.getKey()
                  + " holds a policy that was solved before this file changed. Compile its model"
                  + " too, with Bellman's processor, or rebuild the project");
        }
      }
    }
    return Optional.empty();
  }

  /** The text of the index's file. */
  public String text() {
    StringBuilder text = new StringBuilder();
    sources.forEach(
        (evaluator, madeFrom) -> {
          text.append(evaluator).append('\n');
          madeFrom.forEach(source -> text.append(source.line()));
          text.append('\n');
        });
    return text.toString();
  }
}
