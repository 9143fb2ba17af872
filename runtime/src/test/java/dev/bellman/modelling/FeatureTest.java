package dev.bellman.modelling;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.Grid;
import dev.bellman.InvalidModelException;
import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import dev.bellman.impl.model.Feature;
import dev.bellman.impl.model.IndexedModel;
import java.time.DayOfWeek;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FeatureTest {
  record Stock(int level, DayOfWeek day) {}

  private static final List<Stock> STOCKS =
      List.of(
          new Stock(7, DayOfWeek.FRIDAY),
          new Stock(-2, DayOfWeek.MONDAY),
          new Stock(7, DayOfWeek.TUESDAY));

  private static <S> MdpBuilder<S, String> staying(List<S> states) {
    return Mdp.builder(states, List.of("stay")).discount(0.5).transition((s, a) -> s);
  }

  private static List<String> labelsByState(Function<Stock, Object> rule) {
    Feature feature = IndexedModel.of(staying(STOCKS).feature("f", rule).build()).features().get(0);
    return IntStream.range(0, STOCKS.size())
        .map(feature::levelOf)
        .mapToObj(level -> level == Feature.ABSENT ? "-" : level + ":" + feature.label(level))
        .toList();
  }

  private static String refusalOf(Function<Stock, Object> rule) {
    return assertThrows(InvalidModelException.class, staying(STOCKS).feature("f", rule)::build)
        .getMessage();
  }

  @Test
  void levelsFollowTheOrderOfTheValues() {
    assertThat(labelsByState(Stock::level)).containsExactly("1:7", "0:-2", "1:7").inOrder();
    assertThat(labelsByState(Stock::day))
        .containsExactly("2:FRIDAY", "0:MONDAY", "1:TUESDAY")
        .inOrder();
    assertThat(labelsByState(s -> s.level() > 0))
        .containsExactly("1:true", "0:false", "1:true")
        .inOrder();
    assertThat(labelsByState(s -> s.level() < 0 ? null : 0.5))
        .containsExactly("0:0.5", "-", "0:0.5")
        .inOrder();
  }

  @Test
  void aPlainStateAndTheAxesOfAGridAreFeatures() {
    Mdp<Integer, String> mdp =
        staying(List.of(1, 2, 3))
            .feature("odd", s -> s % 2 == 1)
            .grid(new Grid<>("odd", s -> s % 2, "half", s -> s / 2))
            .build();

    assertThat(mdp.withDiscount(0.9).features()).containsExactly("state", "odd", "half").inOrder();
    assertThat(staying(STOCKS).build().features()).isEmpty();
  }

  @Test
  void aBrokenFeatureIsAFaultOfTheModel() {
    AtomicInteger calls = new AtomicInteger();

    assertThat(refusalOf(s -> Math.sqrt(s.level())))
        .contains("f(Stock[level=-2, day=MONDAY]) gives NaN");
    assertThat(refusalOf(s -> s.level() > 0 ? s.day() : 1)).contains("must be all numbers");
    assertThat(refusalOf(s -> new int[1])).contains("[bellman:feature]");
    assertThat(refusalOf(s -> 1 / (s.level() - 7))).contains("[bellman:rule-throws]");
    assertThat(refusalOf(s -> calls.incrementAndGet())).contains("[bellman:not-repeatable]");
    assertThat(
            assertThrows(
                InvalidModelException.class,
                () -> staying(STOCKS).feature("f", Stock::day).feature("f", Stock::level)))
        .hasMessageThat()
        .contains("two features are named \"f\"");
  }
}
