package dev.bellman.modelling;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.toList;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.InvalidModelException;
import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import dev.bellman.Outcomes;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Any difference between a rule's two answers is a fault, however late in the build it comes. */
class SecondAnswersTest {
  record Cell(int number) {}

  private static final int LATE = 900;
  private static final Cell A = new Cell(1);
  private static final Cell B = new Cell(2);
  private static final List<Cell> CELLS =
      IntStream.rangeClosed(0, LATE).mapToObj(Cell::new).collect(toList());

  /** Valid answers, no two of which are the same. */
  private static final List<Consumer<Outcomes<Cell>>> ANSWERS =
      List.of(
          next -> next.to(A, 1),
          next -> next.to(B, 1),
          next -> next.to(A, 1, 5),
          next -> next.to(A, 1).to(B, 1e-9),
          next -> next.to(A, 0.5).to(B, 0.5),
          next -> next.to(B, 0.5).to(A, 0.5),
          next -> next.to(A, 0.25).to(B, 0.75),
          next -> next.to(A, 0.25).otherwise(A),
          next -> next.to(A, 0.25).otherwisePaying(A, 5),
          next -> next.to(A, 0.125).otherwise(B),
          next -> next.to(A, 0.125).otherwise(A),
          next -> next.to(A, 3).to(B, 1).normalize(),
          next -> next.to(A, 3).to(B, 5).normalize());

  /** A listed and a reachable model, whose last cell gives the two answers by turns. */
  private static List<MdpBuilder<Cell, String>> models(
      Consumer<Outcomes<Cell>> first, Consumer<Outcomes<Cell>> second) {
    List<MdpBuilder<Cell, String>> builders =
        List.of(Mdp.builder(CELLS, List.of("go")), Mdp.reachableBuilder(List.of("go")));
    for (MdpBuilder<Cell, String> builder : builders) {
      AtomicInteger calls = new AtomicInteger();
      builder
          .discount(0.5)
          .initial(new Cell(0))
          .transition(
              (cell, go, next) -> {
                if (cell.number() < LATE) {
                  next.to(new Cell(cell.number() + 1), 1);
                } else {
                  (calls.getAndIncrement() % 2 == 0 ? first : second).accept(next);
                }
              });
    }
    return builders;
  }

  private static void assertRefused(
      Consumer<Outcomes<Cell>> first, Consumer<Outcomes<Cell>> second, String code) {
    for (var model : models(first, second)) {
      assertThat(assertThrows(InvalidModelException.class, model::build).getMessage())
          .startsWith("[bellman:" + code + "] transition(Cell[number=900], go)");
    }
  }

  @Test
  void answersThatDifferAreRefused() {
    for (int i = 0; i < ANSWERS.size(); i++) {
      for (int j = 0; j < ANSWERS.size(); j++) {
        if (i != j) {
          assertRefused(ANSWERS.get(i), ANSWERS.get(j), "not-repeatable");
        }
      }
    }
  }

  @Test
  void answersThatAgreeAreTaken() {
    for (var answer : ANSWERS) {
      for (var model : models(answer, answer)) {
        assertThat(model.build().states()).hasSize(LATE + 1);
      }
    }
  }

  @Test
  void aFaultInJustOneAnswerIsFound() {
    Consumer<Outcomes<Cell>> valid = next -> next.to(A, 0.5).otherwise(B);
    List<Consumer<Outcomes<Cell>>> faulty =
        List.of(
            next -> next.to(A, 0.5),
            next -> next.to(A, 0.5).otherwise(B).otherwise(B),
            next -> next.to(A, 0.5).otherwise(B).normalize());
    for (var answer : faulty) {
      assertRefused(valid, answer, "not-repeatable");
      assertRefused(answer, valid, "probability-sum");
    }
  }

  @Test
  void theMessageShowsBothAnswersInFull() {
    var model = models(next -> next.to(A, 0.5).to(B, 0.5), next -> next.to(A, 0.5).to(A, 0.5));
    assertThat(assertThrows(InvalidModelException.class, model.get(0)::build).getMessage())
        .contains("and then [Cell[number=1] 0.5, Cell[number=1] 0.5]");
  }
}
