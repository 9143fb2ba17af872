package dev.bellman.formats;

import static com.google.common.truth.Truth.assertThat;

import dev.bellman.Mdp;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Tables with rates, durations and steps. */
class TimedTableTest extends TableFixture {
  private static final String REPAIR = "from,to,rate / up,down,0.01 / down,up,0.5";

  private static final String BY_CYCLE =
      "cycle,from,to,p / 0,Alive,Alive,0.9 / 0,Alive,Dead,0.1 / 1,Alive,Alive,0.8 / 1,Alive,Dead,0.2"
          + " / 2,Alive,Alive,0.7 / 2,Alive,Dead,0.3";

  private static double gain(CsvModel<String, String> table) throws IOException {
    return table.read().buildLongRun().solve().gain();
  }

  private static Mdp<String, String> life(CsvModel<String, String> table) throws IOException {
    return table.read().terminal("Dead"::equals).build();
  }

  @Test
  void ratesComeAsAListOrAsAGenerator() throws IOException {
    for (var table :
        List.of(
            table(REPAIR),
            table("from,to,Per hour / up,down,0.01 / down,up,0.5")
                .column(CsvColumn.RATE, "per hour"),
            table(",up,down / up,-0.01,0.01 / down,0.5,-0.5").rates(),
            table(",up,down / up,,0.01 / down,0.5,").rates())) {
      var uptime = table.read().rewardRate(s -> s.equals("up") ? 1 : 0).buildLongRun();
      assertThat(uptime.solve().gain()).isWithin(1e-7).of(50.0 / 51);
    }
  }

  @Test
  void aGeneratorMustBeAnnouncedAndAddUpToZero() throws IOException {
    assertThat(refusal(table(",up,down / up,-1,1 / down,2,-2"))).contains("call rates()");
    assertThat(refusal(table(",up,down / up,-1,1 / down,2,-3").rates()::read))
        .isEqualTo("line 3: the rates of \"down\" add up to 2, but its diagonal has -3");
    assertThat(refusal(table("from,to,p,rate / a,a,1,0.05")::read)).contains("\"p\" and \"rate\"");
  }

  /** It breaks at rate 1 and then pays 3 for ever: 3 / 0.5, discounted by 1 / (1 + 0.5). */
  @Test
  void aStateThatIsNeverLeftPaysItsRate() throws IOException {
    var table = table(",up,down,cost rate / up,-1,1,0 / down,0,0,3").rates();
    assertThat(table.read().discountRate(0.5).build().solve().value("up")).isWithin(1e-6).of(4);
  }

  @Test
  void aBlankRowOfRatesIsNoAction() throws IOException {
    var table = table("state,action,up,down / up,Run,,1 / down,Run,, / down,Mend,2,").rates();
    assertThat(table.read().buildLongRun().actions("down")).containsExactly("Mend");
  }

  /** A cycle takes 102 on average, of which 2 are down. */
  @Test
  void anAmountIsPaidForEachEventOrEachUnitOfTimeAsItsHeadingSays() throws IOException {
    var both = table("from,to,rate,cost,cost rate / up,down,0.01,0,0 / down,up,0.5,40,31");
    assertThat(gain(both)).isWithin(1e-7).of((40 + 2 * 31) / 102.0);
    for (String heading : List.of("cost", "Cost per hour")) {
      var byState = table(REPAIR).rewards(csv("state," + heading + " / up,0 / down,51"));
      assertThat(refusal(byState::read)).contains("column(CsvColumn.COST_RATE, \"" + heading);
      assertThat(gain(byState.column(CsvColumn.COST_RATE, heading))).isWithin(1e-7).of(1);
      assertThat(gain(byState.column(CsvColumn.COST, heading))).isWithin(1e-7).of(0.5);
    }
    assertThat(refusal(table("from,to,rate,Cost ($/h) / a,a,2,5")::read)).contains("COST_RATE");
  }

  @Test
  void measuresFollowEventsOrTime() throws IOException {
    var best =
        table("from,to,rate,Calls,Idle / up,down,0.01,1,0 / up,up,0.03,2,0 / down,up,0.5,0,1")
            .measure("Calls")
            .measureRate("Idle")
            .read()
            .buildLongRun()
            .solve();
    assertThat(best.measure("Calls").gain()).isWithin(1e-7).of(0.07 * 50 / 51);
    assertThat(best.measure("Idle").gain()).isWithin(1e-7).of(1.0 / 51);
  }

  @Test
  void durationsDecideWhichActionPaysBest() throws IOException {
    for (var table :
        List.of(
            table("state,action,to,reward,duration / s,Fast,s,3,1 / s,Slow,s,10,4"),
            table("state,action,Ready,reward,duration / Ready,Fast,1,3,1 / Ready,Slow,1,10,4"),
            table("state,action,to / s,Fast,s / s,Slow,s")
                .rewards(csv("state,action,reward,duration / s,Fast,3,1 / s,Slow,10,4")))) {
      assertThat(gain(table)).isWithin(1e-7).of(3);
    }
    assertThat(refusal(table("from,to,p,duration / a,a,0.5,1 / a,b,0.5,2 / b,a,1,1")::read))
        .startsWith("line 3: the duration of \"a\" is not that on line 2");
  }

  @Test
  void stepsMakeAHorizon() throws IOException {
    String matrix =
        "age,state,Alive,Dead,QALYs / 60,Alive,.9,.1,1 / 61,Alive,.8,.2,1 / 62,Alive,C,.3,1";
    for (var table :
        List.of(
            table(BY_CYCLE).rewards(csv("state,reward / Alive,1")),
            table(BY_CYCLE).rewards(csv("step,state,reward / 2,Alive,1 / 1,Alive,1 / 0,Alive,1")),
            table(matrix).column(CsvColumn.STEP, "age"))) {
      Mdp<String, String> mdp = life(table);
      assertThat(mdp.horizon().getAsInt()).isEqualTo(3);
      assertThat(mdp.solve().value(0, "Alive")).isWithin(1e-9).of(2.62);
    }
  }

  @Test
  void onlyTheRewardsMayDependOnTheStep() throws IOException {
    var table =
        table("from,to,p / Alive,Alive,0.5 / Alive,Dead,0.5")
            .rewards(csv("cycle,state,reward,Visits / 1,Alive,8,1 / 2,Alive,4,0 / 3,Alive,4,4"))
            .measure("Visits");
    var best = life(table).solve();
    assertThat(best.value(0, "Alive")).isWithin(1e-9).of(8 + 2 + 1);
    assertThat(best.measure("Visits").value(0, "Alive")).isWithin(1e-9).of(2);
  }

  @Test
  void aMissingStepIsRefused() throws IOException {
    assertThat(refusal(table(BY_CYCLE.replace("/ 2,", "/ 3,"))::read))
        .isEqualTo("line 6: this row is of step 3, but none is of 2");
    assertThat(refusal(table(BY_CYCLE + " / 0,Dead,Dead,1"))).contains("transitions at step 1");
    assertThat(refusal(table(BY_CYCLE).rewards(csv("step,state,reward / 1,Alive,1"))::read))
        .contains("the steps 1 to 1, but the transitions have 0 to 2");
    assertThat(refusal(table(BY_CYCLE).read().terminal("Dead"::equals).horizon(4)::build))
        .contains("longer than the table's steps, 0 to 2");
  }
}
