package dev.bellman.formats;

import static com.google.common.truth.Truth.assertThat;

import dev.bellman.Mdp;
import dev.bellman.simulation.Ending;
import dev.bellman.simulation.ModelEstimator;
import dev.bellman.simulation.Trajectory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Each number is used, or dismissed, or the file is refused with the call that settles it. */
class EveryNumberTest extends TableFixture {
  private static final String MACHINE =
      "state,action,to,p / Good,Run,Good,0.5 / Good,Run,Worn,0.5 / Worn,Run,Worn,1 / Worn,Repair,Good,1";

  private static double reward(CsvModel<String, String> table) throws IOException {
    return model(table).reward("a", "STEP");
  }

  @Test
  void anUnknownColumnOfNumbersIsRefusedWithTheCallsThatSettleIt() throws IOException {
    for (String heading : List.of("Net profit", "Cost/day")) {
      var table = table("from,to,p," + heading + " / a,a,1,7");
      String name = '"' + heading + '"';
      assertThat(refusal(table)).startsWith("line 2: \"7\" in column " + name + " is not used");
      assertThat(refusal(table)).contains("column(CsvColumn.REWARD, " + name + ")");
      assertThat(refusal(table)).contains("ignore(" + name + ")");
      assertThat(reward(table.column(CsvColumn.REWARD, heading))).isEqualTo(7);
      assertThat(reward(table.ignore(heading))).isEqualTo(0);
      assertThat(model(table.measure(heading)).measures()).containsExactly(heading);
    }
  }

  @Test
  void aSecondAmountIsNeverDropped() throws IOException {
    var mixed = table("from,to,Revenue,Operating cost / a,a,7,2");
    assertThat(refusal(mixed)).contains("\"Revenue\" and \"Operating cost\"");
    assertThat(refusal(mixed.column(CsvColumn.REWARD, "Revenue"))).contains("\"Operating cost\"");
    assertThat(reward(mixed.ignore("operating cost"))).isEqualTo(7);
    assertThat(refusal(table("from,to,Cost,Holding cost / a,a,7,2")))
        .contains("ignore(\"Holding cost\")");
  }

  @Test
  void amountsWithAUnitAndTruthValuesCountAsNumbers() throws IOException {
    for (String cell : List.of("12 EUR", "USD 12", "$5k", "(3)", "4%", "TRUE")) {
      assertThat(refusal(table("from,to,Margin / a,b,n/a / b,a," + cell))).startsWith("line 3: ");
    }
  }

  @Test
  void textDatesTitlesNotesAndRowNumbersPass() throws IOException {
    var table =
        table(
            "Machines in 2026 / ,from,to,reward,Source,Checked / 0,a,b,7,Smith 2020,01.02.2024"
                + " / 1,b,a,1,,2024-02-01 /  / Figures are invented");
    assertThat(reward(table)).isEqualTo(7);
    var unheaded = table(",from,to / 5,a,b / 3,b,a");
    assertThat(refusal(unheaded)).contains("ignore(\"\")");
    assertThat(chance(unheaded.ignore(""), "a", "b")).isEqualTo(1);
  }

  @Test
  void aColumnBesideAMatrixIsNoStateUnlessItFits() throws IOException {
    for (String amounts : List.of("5", "-5", "1", "0.5")) {
      var table = table(",a,b,r / a,0.5,0.5," + amounts + " / b,0,1," + amounts);
      assertThat(refusal(table)).containsMatch("\"r\".*ignore\\(");
      assertThat(reward(table.column(CsvColumn.REWARD, "r"))).isEqualTo(Double.valueOf(amounts));
    }
    assertThat(refusal(table(",a,b,Year / a,9,1,2020 / b,2,8,2021").weights()))
        .contains("ignore(\"Year\")");
  }

  @Test
  void weightsUnderAnUnknownHeadingAreNotTakenAsEqual() throws IOException {
    var table = table("from,to,Freq / a,a,98 / a,b,2 / b,b,5").weights();
    assertThat(refusal(table)).contains("\"Freq\"");
    assertThat(chance(table.column(CsvColumn.WEIGHT, "Freq"), "a", "a")).isEqualTo(0.98);
  }

  @Test
  void countsAndRatesOfTwoActionsAreNotMerged() throws IOException {
    for (var table :
        List.of(
            table("from,Option,to,count / a,x,a,9 / a,y,b,1 / b,x,b,1").weights(),
            table("from,Option,to,rate / a,x,a,9 / a,y,b,1 / b,x,b,1"))) {
      assertThat(refusal(table::read)).contains("column(CsvColumn.ACTION, \"Option\")");
    }
    assertThat(refusal(table("from,Option,a,b / a,x,9,1 / a,y,1,9 / b,x,0,1").weights()))
        .startsWith("line 3: \"a\" has a row on line 2 too");
  }

  @Test
  void marginsShowByTheirSumsUnderAnyName() throws IOException {
    String counts = "from,a,b,Total / a,90,10,100 / b,20,80,100 / Total,110,90,200";
    assertThat(chance(table(counts).weights(), "a", "a")).isEqualTo(0.9);
    assertThat(refusal(table(counts.replace("90,10,100", "90,10,105")).weights()))
        .startsWith("line 2: \"105\" in column \"Total\" is not the row's total, 100");
    for (String lines :
        List.of(
            counts.replace("Total", "Gesamt"),
            "from,a,b,Gesamt / a,90,10,100 / b,20,80,100",
            "from,a,b / a,90,10 / b,20,80 / Gesamt,110,90",
            "from,to,n / a,a,90 / a,b,10 / a,Gesamt,100 / b,a,20 / b,b,80 / b,Gesamt,100",
            "from,to,n / a,a,90 / a,b,10 / b,a,20 / b,b,80 / Gesamt,a,110 / Gesamt,b,90",
            "from,to,n / a,a,90 / a,b,10 / b,a,20 / b,b,80 / Gesamt,Gesamt,200",
            "from,to,n / a,a,90 / a,b,10 / b,a,20 / b,b,80 / Gesamt,,200")) {
      var table = table(lines).weights();
      assertThat(refusal(table)).contains("ignore(\"Gesamt\")");
      assertThat(chance(table.ignore("Gesamt"), "a", "a")).isEqualTo(0.9);
    }
  }

  @Test
  void aStateThatOnlyLooksLikeAMarginCanBeListed() throws IOException {
    var table = table(",a,b,c / a,1,2,1 / b,1,2,1 / c,1,2,1").weights();
    assertThat(refusal(table)).contains("states(...)");
    assertThat(chance(table.states(List.of("a", "b", "c")), "a", "b")).isEqualTo(0.5);
  }

  @Test
  void stackedBlocksAreRefusedAndReadUnderOneHeader() throws IOException {
    String header = "state,Good,Worn,reward";
    String run = " / Good,0.5,0.5,10 / Worn,0,1,1";
    String repair = " / Good,1,0,0 / Worn,1,0,-2";
    assertThat(refusal(table("Run / " + header + run + " / Repair / " + header + repair)))
        .contains("under one header");
    assertThat(refusal(table("Run,Good,Worn,reward" + run + " / Repair,Good,Worn,reward" + repair)))
        .startsWith("line ");
    var joined =
        table("action," + header + run.replace("/ ", "/ Run,") + repair.replace("/ ", "/ Repair,"));
    assertThat(model(joined).solve().value("Good")).isWithin(1e-6).of(1820.0 / 29);
  }

  @Test
  void aRowOfNumbersAboveOrBelowMustBeDismissed() throws IOException {
    for (String lines :
        List.of(
            "Discount,0.95 / from,to,reward / a,a,7",
            "from,to,reward / a,a,7 / Discount,,0.95",
            ",a,reward / a,1,7 / Discount,1,0.95")) {
      assertThat(refusal(table(lines))).contains("ignore(\"Discount\")");
      assertThat(reward(table(lines).ignore("Discount"))).isEqualTo(7);
    }
  }

  @Test
  void dismissingAColumnKeepsAStateOfItsName() throws IOException {
    var table = table("from,to,Sales / Sales,a,3 / a,a,4").ignore("Sales");
    assertThat(model(table).states()).containsExactly("Sales", "a");
  }

  @Test
  void aBlankAmountIsNotFree() throws IOException {
    for (String blank : List.of("", "-")) {
      var table = table("from,to,p,cost / a,a,0.5,8 / a,b,0.5," + blank + " / b,b,1,0");
      assertThat(refusal(table)).matches("line 3: .*\"cost\".*blanksAreZero\\(\\)");
      assertThat(reward(table.blanksAreZero())).isEqualTo(4);
    }
    assertThat(refusal(table(",a,cost / a,1,"))).contains("blanksAreZero()");
  }

  @Test
  void aTableOfCostsMustCoverEveryPair() throws IOException {
    String costs = "state,action,cost / Good,Run,1 / Worn,Run,5";
    var missing = table(MACHINE).rewards(csv(costs));
    assertThat(refusal(missing)).contains("for \"Worn\" with \"Repair\" (line 5 of");
    assertThat(model(missing.blanksAreZero()).reward("Worn", "Repair")).isEqualTo(0);
    assertThat(refusal(table(MACHINE).rewards(csv(costs + " / Worn,Repair,"))))
        .matches("line 4: .*blanksAreZero\\(\\)");
    Mdp<String, String> mdp = model(table(MACHINE).rewards(csv(costs + " / Worn,Repair,9")));
    assertThat(mdp.minimizes()).isTrue();
    assertThat(mdp.reward("Worn", "Repair")).isEqualTo(9);
  }

  @Test
  void aTableOfRewardsIsAccountedForToo() throws IOException {
    Path extra = csv("state,reward,Bonus / Good,1,2 / Worn,1,2");
    assertThat(refusal(table(MACHINE).rewards(extra))).contains("ignore(\"Bonus\")");
    Path option = csv("state,Option,reward / Good,Run,1 / Worn,Repair,2");
    assertThat(refusal(table(MACHINE).rewards(option))).contains("CsvColumn.ACTION, \"Option\"");
  }

  @Test
  void aLogIsAccountedForToo() throws IOException {
    var profit = table("state,action,next,Net profit / a,x,b,3");
    assertThat(refusal(profit::readEpisodes)).contains("ignore(\"Net profit\")");
    assertThat(refusal(table("state,action,next,reward / a,x,b,")::readEpisodes))
        .contains("blanksAreZero()");
    var treatment = table("episode,state,Treatment / 1,a,drug / 1,b,");
    assertThat(refusal(treatment::readEpisodes)).contains("CsvColumn.ACTION, \"Treatment\"");
    assertThat(treatment.column(CsvColumn.ACTION, "Treatment").readEpisodes().get(0).actions())
        .containsExactly("drug");
    assertThat(refusal(table("s,a,s',done,Timed out / a,x,b,True,True")::readEpisodes))
        .contains("\"Timed out\"");
  }

  @Test
  void theEstimateFromALogOfCostsMinimizes() throws IOException {
    var log = table("state,action,next,cost / a,cheap,a,1 / a,dear,a,10").readEpisodes();
    var estimate = ModelEstimator.<String, String>over(List.of("cheap", "dear")).estimate(log);
    assertThat(estimate.toMdp(0.5).solve().value("a")).isWithin(1e-6).of(2);
  }

  @Test
  void aTruncatedEpisodeIsCutShortThoughItIsDone() throws IOException {
    var three =
        table(
            "s,a,s',terminated,truncated,done / a,x,b,False,True,True / b,x,c,True,False,True"
                + " / a,x,c,True,True,True");
    assertThat(three.readEpisodes().stream().map(Trajectory::ending).toList())
        .containsExactly(Ending.CUT_SHORT, Ending.TERMINAL, Ending.TERMINAL)
        .inOrder();
    var two = table("s,a,s',done,truncated / a,x,b,1,1 / b,x,c,1,0");
    assertThat(two.readEpisodes().stream().map(Trajectory::ending).toList())
        .containsExactly(Ending.CUT_SHORT, Ending.TERMINAL)
        .inOrder();
  }

  @Test
  void aQuotedHeaderThatIsNotRecognisedIsCalledThat() throws IOException {
    assertThat(refusal(table("\"from\",\"too\",\"p\" / \"a\",\"a\",1")))
        .startsWith("line 1: found no header");
  }
}
