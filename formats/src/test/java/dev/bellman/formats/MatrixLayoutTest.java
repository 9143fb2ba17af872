package dev.bellman.formats;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class MatrixLayoutTest extends TableFixture {
  private static void assertChain(CsvModel<String, String> table) throws IOException {
    assertThat(model(table).states()).containsExactly("a", "b").inOrder();
    assertThat(chance(table, "a", "b")).isWithin(1e-15).of(0.7);
    assertThat(chance(table, "b", "a")).isWithin(1e-15).of(0.1);
  }

  @Test
  void theCornerOrTheNamesSayThatAMatrixIsByColumns() throws IOException {
    assertChain(table("to \\ from,a,b / a,.3,.1 / b,.7,.9"));
    assertChain(table("Next state/Current state,a,b / a,.3,.1 / b,.7,.9"));
    assertChain(table(",From a,From b / To a,.3,.1 / To b,.7,.9"));
    var cycle = table("to \\ from,a,b,c / a,0,0,1 / b,1,0,0 / c,0,1,0");
    assertThat(chance(cycle, "a", "b")).isEqualTo(1);
  }

  @Test
  void withoutSuchACornerTheMessageSaysWhichWayItAddsUp() throws IOException {
    var table = table(",a,b / a,.3,.1 / b,.7,.9");
    assertThat(refusal(table)).containsMatch("The columns add up to 1.*byColumns\\(\\)");
    assertChain(table.byColumns());
    assertThat(refusal(table("to \\ from,a,b / a,.3,.7 / b,.1,.9"))).contains("The rows add up");
    var doubtful = table("To,a,b / a,3,7 / b,1,9").weights();
    assertThat(refusal(doubtful)).contains("byColumns()");
    assertChain(doubtful.column(CsvColumn.STATE, "To"));
  }

  @Test
  void aSquareMatrixNeedsNoNamesForItsRows() throws IOException {
    assertChain(table("Yearly / a,b / .3,.7 / .1,.9"));
    assertChain(table("a;b / 0,3;0,7 / 0,1;0,9"));
    assertChain(table(",a,b / 0,.3,.7 / 1,.1,.9"));
    assertChain(table("a,b,reward / .3,.7,5 / .1,.9,6"));
    // Split at its commas, a row of numbers could pass for a header.
    var decimalCommas = table("a;b;c / 0,5;0,2;0,3 / 0,4;0,1;0,5 / 0,5;0,4;0,1");
    assertThat(chance(decimalCommas, "a", "b")).isEqualTo(0.2);
    assertThat(chance(table("0,1 / .3,.7 / .1,.9"), "0", "1")).isEqualTo(0.7);
    assertThat(refusal(table("a,b,c / .3,.7,0 / .1,.8,.1"))).contains("2 rows and 3 columns");
  }

  @Test
  void aMatrixWithoutAnyNamesTakesTheListedStates() throws IOException {
    for (String lines : List.of(".3,.7 / .1,.9", "Yearly /  / ,.3,.7 / ,.1,.9")) {
      assertThat(refusal(table(lines))).contains("states(...)");
      assertChain(table(lines).states(List.of("a", "b")));
    }
    assertThat(refusal(table(".3,.7,5 / .1,.9,6").states(List.of("a", "b")))).contains("\"5\"");
  }

  @Test
  void namesMaySayWhichSideTheyAreOn() throws IOException {
    assertChain(table(",To_a,To_b / From_a,.3,.7 / From_b,.1,.9"));
    assertChain(table("From,To,  / ,a,b / a,.3,.7 / b,.1,.9"));
    assertThat(chance(table(",To do,Done / To do,.3,.7 / Done,0,1"), "To do", "Done"))
        .isEqualTo(0.7);
  }

  @Test
  void aMatrixMayStandFarToTheRightAndHaveAnyCornerOrNone() throws IOException {
    assertChain(table(",,,,,,,,,a,b / ,,,,,,,,a,.3,.7 / ,,,,,,,,b,.1,.9"));
    assertChain(table("T,a,b / a,.3,.7 / b,.1,.9"));
    assertChain(table("a,b / a,.3,.7 / b,.1,.9"));
  }

  @Test
  void oneOutcomeMayTakeTheRest() throws IOException {
    assertChain(table(",a,b / a,.3,C / b,.1,#"));
    assertChain(table("from,to,p / a,a,.3 / a,b,C / b,a,.1 / b,b,C"));
    assertThat(refusal(table(",a,b / a,C,C / b,0,1"))).contains("take the rest");
    assertThat(refusal(table(",a,b / a,1.2,C / b,0,1"))).contains("add up to 1.2");
  }

  @Test
  void rowsThatAllAddUpToAHundredAreInPercent() throws IOException {
    assertChain(table(",a,b / a,30,70 / b,10,90"));
    assertThat(refusal(table("from,to,p" + " / a,a,1".repeat(100)))).contains("add up to 100");
    assertThat(refusal(table(",a,b / a,30,70 / b,10,89.5"))).startsWith("line 3: ");
  }
}
