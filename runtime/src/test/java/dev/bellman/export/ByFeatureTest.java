package dev.bellman.export;

import static com.google.common.truth.Truth.assertThat;
import static dev.bellman.export.Pages.answer;
import static dev.bellman.export.Pages.find;
import static dev.bellman.export.Pages.rows;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.Counts;
import dev.bellman.LongRun;
import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import dev.bellman.Policy;
import dev.bellman.export.Samples.Cell;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The report's action, share of time and value by feature. */
class ByFeatureTest {
  private static final int ROOM = 32;

  /** What is on the shelf, and what arrives in one week and in two. */
  private record Stock(int onHand, int soon, int later) {
    int position() {
      return onHand + soon + later;
    }
  }

  /** An order takes three weeks. Demand is Poisson with mean 4, and is lost at an empty shelf. */
  private static LongRun<Stock, Integer> spareParts() {
    List<Stock> stocks = new ArrayList<>();
    for (int onHand = 0; onHand <= ROOM; onHand++) {
      for (int soon = 0; onHand + soon <= ROOM; soon++) {
        for (int later = 0; onHand + soon + later <= ROOM; later++) {
          stocks.add(new Stock(onHand, soon, later));
        }
      }
    }
    Counts demand = Counts.poisson(4, ROOM);
    return Mdp.builder(stocks, numbers(ROOM + 1))
        .minimize()
        .units("€", "week")
        .feature("onHand", Stock::onHand)
        .feature("soon", Stock::soon)
        .feature("later", Stock::later)
        .feature("position", Stock::position)
        .available((s, order) -> s.position() + order <= ROOM)
        .transition(
            (s, order, next) ->
                next.toEach(
                    demand.cappedAt(s.onHand),
                    used -> new Stock(s.onHand - used + s.soon, s.later, order)))
        .reward("holding", s -> s.onHand)
        .reward("freight", (s, order) -> order > 0 ? 20 : 0)
        .reward("lost sales", s -> 30 * (4 - demand.cappedAt(s.onHand).mean()))
        .buildLongRun();
  }

  /** The chances of the stocks after many weeks, found without the library. */
  private static Map<Stock, Double> settle(Policy<Stock, Integer> policy) {
    Map<Stock, Double> now = Map.of(new Stock(0, 0, 0), 1.0);
    for (int week = 0; week < 300; week++) {
      Map<Stock, Double> next = new HashMap<>();
      now.forEach(
          (s, mass) -> {
            int order = policy.action(s);
            double left = 1;
            double poisson = Math.exp(-4);
            for (int used = 0; used <= s.onHand; used++) {
              double chance = used == s.onHand ? left : poisson;
              Stock after = new Stock(s.onHand - used + s.soon, s.later, order);
              next.merge(after, mass * chance, Double::sum);
              left -= poisson;
              poisson *= 4.0 / (used + 1);
            }
          });
      now = next;
    }
    return now;
  }

  private static List<Integer> numbers(int count) {
    return IntStream.range(0, count).boxed().toList();
  }

  private static double percent(String cell) {
    return Double.parseDouble(cell.replaceAll("[<%]", ""));
  }

  @Test
  void theOrderAndTheShareOfTimeAreShownByPosition() {
    var best = spareParts().solve();
    assertThat(best.model().states()).hasSize(6_545);
    Map<Stock, Double> truth = settle(best.policy());
    double[][] byPositionAndOrder = new double[ROOM + 1][ROOM + 1];
    truth.forEach((s, mass) -> byPositionAndOrder[s.position()][best.action(s)] += 100 * mass);
    String page = Report.of(best).html();

    assertThat(answer(page))
        .matches("The best policy costs \\d\\d\\.\\d\\d € per week in the long run.");
    assertThat(find(page, "//h3").get(0)).isEqualTo("By position");
    assertThat(find(page, "(//div[@class='panels'])[1]//figcaption"))
        .containsExactly("Action", "Share of time", "Relative cost (€)");
    List<String> rows = rows(page, "position");
    assertThat(rows).hasSize(ROOM + 1);
    for (int position = 0; position <= ROOM; position++) {
      String[] cells = rows.get(position).split(" \\| ");
      double[] byOrder = byPositionAndOrder[position];
      var shares = Arrays.stream(byOrder).summaryStatistics();
      assertThat(cells[0]).isEqualTo("" + position);
      assertThat(percent(cells[1])).isWithin(0.05).of(shares.getSum());
      assertThat(byOrder[Integer.parseInt(cells[2].split(" ")[0])]).isEqualTo(shares.getMax());
    }

    var busiest = truth.entrySet().stream().max(Map.Entry.comparingByValue()).orElseThrow();
    List<String> states = rows(page, "state");
    assertThat(states.get(0)).startsWith(busiest.getKey() + " | ");
    assertThat(percent(states.get(0).split(" \\| ")[1]))
        .isWithin(0.05)
        .of(100 * busiest.getValue());
    assertThat(states.stream().filter(row -> row.contains("| 0% |"))).isEmpty();
  }

  /** Each step goes one further, and the last state stays. A step pays its state. */
  private static MdpBuilder<Integer, String> line(int length) {
    return Mdp.builder(numbers(length), List.of("on"))
        .initial(0)
        .feature("odd", s -> s % 2 == 1)
        .transition((s, a) -> Math.min(s + 1, length - 1))
        .reward((s, a) -> s);
  }

  @Test
  void statesCountByTheirDiscountedVisits() {
    // The visits are 1, 1/2 and 1/2, and the values 1.5, 3 and 4.
    assertThat(rows(Report.of(line(3).discount(0.5).build().solve()), "odd"))
        .containsExactly("false | 75.0% | on | 2.333", "true | 25.0% | on | 3.000");
  }

  @Test
  void anEpisodeSpendsNoTimeWhereItEnds() {
    var walk = line(4).discount(1).terminal(s -> s == 3).build();
    assertThat(rows(Report.of(walk.solve()), "odd"))
        .containsExactly("false | 66.7% | on | 2.500", "true | 33.3% | on | 3.000");
  }

  @Test
  void aHorizonShowsTheActionsOfAllItsSteps() {
    var shop =
        Mdp.builder(List.of("open", "shut"), List.of("save", "sell"))
            .horizon(4)
            .initial("open")
            .units("€", "day")
            .transition((s, a) -> s)
            .reward((s, a) -> a.equals("sell") ? 1_000 : 0)
            .build();
    Policy<String, String> late = Policy.timed((t, s) -> t < 3 ? "save" : "sell");
    var report = Report.of(shop.evaluate(late.named("late")));
    assertThat(answer(report))
        .isEqualTo("The policy “late” is expected to earn 1,000 € over 4 days.");
    assertThat(find(report, "//p[@class='verdict']"))
        .contains("From the start, the policy “late” loses 3,000 € against the best policy.");
    assertThat(rows(report, "state"))
        .containsExactly(
            "open | 100% | save (75%), sell (25%) | 1,000", "shut | 0% | save | 1,000");
  }

  @Test
  void withoutAStartStatesCountAlike() {
    var report = Report.of(Samples.loops(4).feature("odd", s -> s % 2 == 1).build().solve());
    assertThat(rows(report, "odd")).containsExactly("false | stay | 2.000", "true | stay | 4.000");
    assertThat(answer(report)).contains("between 0 and 6.000 in total");
  }

  @Test
  void aWidePolicyKeepsTheTrueShareOfEachAction() {
    var model = Samples.loops(numbers(2), numbers(50)).feature("odd", s -> s == 1).build();
    assertThat(rows(Report.of(model.evaluate(model.uniformPolicy())), "odd").get(0))
        .startsWith("false | 0 (2%), 1 (2%), 2 (2%), ... |");
  }

  @Test
  void theFeatureThatDecidesComesFirst() {
    var builder =
        Mdp.builder(numbers(1 << 12), List.of("no", "yes"))
            .discount(0.5)
            .transition((s, a) -> s)
            .reward((s, a) -> s + (a.equals("yes") == ((s >> 7) % 2 == 1) ? 1 : 0));
    IntStream.range(0, 12).forEach(bit -> builder.feature("bit " + bit, s -> (s >> bit) % 2));
    String page = Report.of(builder.build().solve()).html();
    assertThat(find(page, "//h3").get(0)).isEqualTo("By bit 7");
    assertThat(find(page, "//li").toString()).contains("The features that explain least");
  }

  @Test
  void aLongScaleIsShownWhereTheTimeIsSpent() {
    // A queue that is k long for (1/2)^(k + 1) of the time.
    var queue =
        Mdp.chainBuilder(numbers(5_000))
            .feature("length", s -> s)
            .transition(
                (s, next) -> next.to(Math.min(s + 1, 4_999), 1.0 / 3).otherwise(Math.max(s - 1, 0)))
            .reward(s -> s)
            .buildLongRun();
    List<String> rows = rows(Report.of(queue.solve()), "length");
    assertThat(rows.get(2)).startsWith("2 | 12.5% |");
    assertThat(rows.get(60)).startsWith("(others) |");

    var wide = Samples.loops(1_000).build().solve();
    assertThat(rows(Report.of(wide), "state").get(1)).isEqualTo("20 to 39 | stay | 59");
  }

  @Test
  void aLargeMapIsCutToWhereTheTimeIsSpent() {
    // The visits halve with each step along the line.
    var best = line(1_000).feature("far", s -> s).discount(0.5).build().solve();
    String page = Report.of(best).map("odd", "far").html();
    assertThat(page).contains("The scale of far is cut to where the time is spent.");
    assertThat(find(page, "//section[h2='Map by odd and far']//figure[1]//rect/title"))
        .contains("odd true, far 1\n4.0\n25.0% of the time\non");
  }

  @Test
  void anyTwoFeaturesMakeAMap() {
    var best =
        Samples.loops(List.of(new Cell(0, 0), new Cell(0, 1), new Cell(1, 1)), List.of("stay"))
            .feature("side", cell -> cell.column() == 0 ? "left" : "right")
            .feature("floor", Cell::row)
            .feature("gap", cell -> cell.row() == 0 ? null : 1)
            .build()
            .solve();
    assertThat(find(Report.of(best), "//h2")).contains("Map by side and floor");
    assertThat(find(Report.of(best).map("gap", "side"), "(//figure)[1]//rect/title"))
        .containsExactly("gap 1, side right\n4.000\nstay");
    assertThat(TextGrid.of(best).values(0)).endsWith("right  2  4");
    assertThat(TextGrid.of(best, "floor", "side").values(0)).startsWith("floor \\ side  left");
    assertThat(assertThrows(IllegalArgumentException.class, () -> Report.of(best).map("a", "side")))
        .hasMessageThat()
        .isEqualTo("the model has no feature a, but side, floor, gap");
  }
}
