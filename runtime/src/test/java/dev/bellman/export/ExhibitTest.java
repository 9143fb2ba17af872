package dev.bellman.export;

import static com.google.common.truth.Truth.assertThat;
import static dev.bellman.export.Pages.find;
import static dev.bellman.export.Pages.rows;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.Analysis;
import dev.bellman.impl.text.Chart;
import dev.bellman.impl.text.Chart.Mark;
import dev.bellman.impl.text.Chart.Point;
import dev.bellman.impl.text.Chart.Range;
import dev.bellman.impl.text.Chart.Series;
import dev.bellman.impl.text.Exhibit;
import dev.bellman.impl.text.Exhibit.Proved;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** How an analysis is printed, exported and drawn. */
class ExhibitTest {
  private record Shown(Exhibit exhibit) implements Analysis, Exhibit.Source {}

  private final Exhibit prices =
      new Exhibit("Profit by price")
          .say("The best price is 12.")
          .figure("Best", "12")
          .columns(List.of("price", "profit", "plan"))
          .row(List.of(0.1 + 0.2, new Proved(12345.678, 1e-9), "wait"))
          .row(List.of(12, new Proved(8.57143, 0.004), ""));

  private static Document page(Chart chart) {
    return Report.of(new Shown(new Exhibit("Chart").chart(chart)));
  }

  private static Chart line(List<Mark> marks, Point... points) {
    return new Chart.Lines("x", "y", List.of(new Series("s", List.of(points), true)), marks);
  }

  @Test
  void eachFormHasTheDigitsThatItsReaderNeeds() {
    assertThat(prices.toString())
        .isEqualTo(
            """
            Profit by price
            The best price is 12.
            price    profit  plan
              0.3  12345.68  wait
               12      8.57
            Best: 12\
            """);
    assertThat(rows(Report.of(new Shown(prices)), "price"))
        .containsExactly("0.3 | 12,346 | wait", "12 | 8.57 | ");
    assertThat(Csv.of(new Shown(prices)).toString())
        .contains("0.30000000000000004,12345.678,\"wait\"\r\n12,8.57143,");
  }

  @Test
  void aPageOfOneAnalysisHasItsTitleOnce() {
    Report<?, ?> report = Report.of(new Shown(prices));
    assertThat(find(report, "//h1|//h2")).containsExactly("Profit by price");
    assertThat(find(report.title("Prices"), "//h1|//h2"))
        .containsExactly("Prices", "Profit by price");
  }

  @Test
  void aNoteOnTheFiguresOriginComesBeforeThem() {
    prices.note(List.of("From a log."));
    assertThat(find(Report.of(new Shown(prices)), "//p"))
        .containsExactly("From a log.", "The best price is 12.")
        .inOrder();
    assertThat(prices.toString()).contains("From a log.\nThe best price");
  }

  @Test
  void aRowMustFitTheColumns() {
    assertThrows(IllegalArgumentException.class, () -> prices.row(List.of(1)));
  }

  @Test
  void aLongTableIsCutInTextAndOnThePageButNotInCsv() {
    Exhibit draws = new Exhibit("Draws").columns(List.of("draw"));
    IntStream.range(0, 1_000).forEach(i -> draws.row(List.of(i)));
    assertThat(draws.toString()).contains("  14\n... 970 more rows\n 985");
    assertThat(rows(Report.of(new Shown(draws)), "draw")).hasSize(200);
    assertThat(find(Report.of(new Shown(draws)), "//li").get(0)).contains("200 of 1,000 rows");
    assertThat(Csv.of(new Shown(draws)).toString().lines().count()).isEqualTo(1_001);
  }

  @Test
  void aLineHasAGapWhereAPointIsNotFinite() {
    Document page =
        page(
            line(
                List.of(new Mark(0.5, "flips")),
                new Point(0, 0, ""),
                new Point(Double.NaN, 1, ""),
                new Point(0.5, 1, "half"),
                new Point(1, 2, "")));
    assertThat(find(page, "//path/@d").get(0)).matches("M[0-9.]+ 200M500 100L[0-9.]+ 0");
    assertThat(find(page, "//circle/title")).containsExactly("0: 0", "0.5: 1\nhalf", "1: 2");
    assertThat(find(page, "//text[@class='mark'][@x='50%']")).containsExactly("flips: 0.5");
  }

  @Test
  void aHistogramGivesTheShareOfDrawsInEachBin() {
    Document page = page(new Chart.Histogram("cost", List.of(0.5, 0.7, 20.0, 34.0), List.of()));
    assertThat(find(page, "//rect/title"))
        .containsExactly("50.0%\n0 to 1", "25.0%\n20 to 21", "25.0%\n34 to 35");
  }

  @Test
  void rangesReachFromTheBaseWithTheLowerEndOnTheLeft() {
    var ranges =
        List.of(new Range("price", 10, "ten", 0, "none"), new Range("rent", 5, "a", 8, "b"));
    Document page = page(new Chart.Ranges("profit", 4, "low", "high", ranges));
    assertThat(find(page, "//figure/div[1]/span")).containsExactly("none", "ten").inOrder();
    assertThat(find(page, "//figure/div/p/i/@style").stream().map(s -> s.split(";back")[0]))
        .containsExactly(
            "left:40%;width:60%", "left:0%;width:40%", "left:40%;width:40%", "left:40%;width:10%")
        .inOrder();
  }

  @Test
  void flatTinyHugeAndMissingFiguresDrawCleanly() {
    for (double x : new double[] {0, 7, -1e-200, 1e90, Double.NaN, Double.POSITIVE_INFINITY}) {
      int drawn = Double.isFinite(x) ? 1 : 0;
      assertThat(find(page(line(List.of(), new Point(x, x, ""))), "//circle")).hasSize(drawn);
      assertThat(find(page(new Chart.Histogram("", List.of(x, x), List.of())), "//rect"))
          .hasSize(drawn);
      var flat = new Chart.Ranges("", 7, "", "", List.of(new Range("", x, "", x, "")));
      assertThat(find(page(flat), "//figure/div/p/i")).hasSize(2);
    }
  }

  @Test
  void namesStayText() {
    for (String name : Samples.HOSTILE) {
      List<Mark> marks = List.of(new Mark(1, name));
      var series = new Series(name, List.of(new Point(1, 1, name)), true);
      for (Chart chart :
          List.of(
              new Chart.Lines(name, name, List.of(series, series), marks),
              new Chart.Shares(name, name, 1, List.of(series), marks),
              new Chart.Histogram(name, List.of(1.0), marks),
              new Chart.Ranges(name, 0, name, name, List.of(new Range(name, 0, name, 1, name))))) {
        Exhibit exhibit = new Exhibit(name).say(name).figure(name, name).listing(name).chart(chart);
        Shown shown = new Shown(exhibit.columns(List.of(name)).row(List.of(name)));
        assertThat(find(Report.of(shown), "//script")).isEmpty();
        assertThat(exhibit + Report.of(shown).html()).doesNotContainMatch("[\u001b\u202e\r]");
        assertThat(Csv.of(shown).toString()).doesNotContainMatch("(?m)^\"? ?(=1|@)");
      }
    }
  }
}
