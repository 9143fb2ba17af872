package dev.bellman.formats;

import static com.google.common.truth.Truth.assertThat;
import static dev.bellman.formats.RandomModels.assertSame;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.InvalidModelException;
import dev.bellman.Mdp;
import dev.bellman.NoAction;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CsvModelTest {
  private static final String LIST =
      """
      state,action,next state,probability,reward
      Good,Run,Good,0.875,1200.5
      Good,Run,Worn out,0.125,1200.5
      Worn out,Run,Worn out,1,3
      Worn out,Repair,Good,1,-1000
      """;

  private static final Mdp<String, String> MACHINE =
      Mdp.builder(List.of("Good", "Worn out"), List.of("Run", "Repair"))
          .discount(0.5)
          .available((s, a) -> a.equals("Run") || !s.equals("Good"))
          .transition(
              (s, a, next) -> {
                if (s.equals("Good")) {
                  next.to("Good", 0.875, 1200.5).to("Worn out", 0.125, 1200.5);
                } else {
                  next.to(a.equals("Run") ? s : "Good", 1, a.equals("Run") ? 3 : -1000);
                }
              })
          .build();

  enum Machine {
    WORN_OUT,
    GOOD
  }

  @TempDir Path directory;

  private Path file(String text) throws IOException {
    return Files.writeString(directory.resolve("m.csv"), text);
  }

  private Mdp<String, String> read(String text) throws IOException {
    return CsvModel.read(file(text)).discount(0.5).build();
  }

  private String fault(String text) {
    return fault(assertThrows(ModelFileException.class, () -> read(text)));
  }

  private String fault(ModelFileException fault) {
    assertThat(fault).hasMessageThat().startsWith(directory.toString());
    return fault.getMessage().replaceFirst(".*?\\.csv, ", "");
  }

  @Test
  void columnsComeInAnyOrderAndUnderTheirUsualNames() throws IOException {
    assertSame(read(LIST), MACHINE);
    assertSame(
        read(
            """
            Source,Reward (EUR),TO,Prob,From,Decision
            Smith 2020,1200.5,Good,0.875,Good,Run
            ,3,Worn out,1,Worn out,Run
            ,-1000,Good,1,Worn out,Repair
            ,1200.5,Worn out,0.125,Good,Run
            """),
        MACHINE);
  }

  @Test
  void aCostColumnMinimizesAndAChainNeedsNoAction() throws IOException {
    Path file = file("from,to,prob,annual cost\nA,A,0.5,3\nA,B,0.5,3\nB,B,1,0\n");
    Mdp<String, NoAction> chain =
        CsvModel.from(file).actions(NoAction.class).read().discount(1).build();
    assertThat(chain.minimizes()).isTrue();
    assertThat(chain.solve().value("A")).isWithin(1e-6).of(6);
  }

  @Test
  void aMatrixIsTheSameModel() throws IOException {
    assertSame(
        read(
            "From \\ To,Action,Good,Worn out,Total,Reward,Note\nGood,Run,0.875,0.125,1,1200.5,new\nWorn out,Run,,1,1,3,\nWorn out,Repair,1,-,1,-1000\n"),
        MACHINE);
    assertSame(
        read(
            "Machines\n\naction;;Good;Worn out;reward\nRun;Good;87,5%;12,5%;1.200,5\nRun;Worn out;0;1;3\nRepair;Worn out;1;;(1.000)\n"),
        MACHINE);
  }

  @Test
  void aMatrixMayHaveItsStatesLastAndItsHeadingsInCapitals() throws IOException {
    assertSame(
        read(
            "REWARD,WORN OUT,GOOD,ACTION,STATE\n1200.5,0.125,0.875,Run,Good\n3,1,0,Run,Worn out\n-1000,0,1,Repair,Worn\u00a0out\n"),
        MACHINE);
  }

  @Test
  void aMatrixsStatesMayBeNumbersOrLookLikeHeadings() throws IOException {
    assertThat(read(",0,1\n0,0,1\n1,0.25,0.75\n").probability("1", "STEP", "0")).isEqualTo(0.25);
    Mdp<String, String> epidemic =
        CsvModel.read(file(",S,A,R\nS,0.5,0.5,0\nA,0,0.9,0.1\n"))
            .terminal("R"::equals)
            .discount(1)
            .build();
    assertThat(epidemic.probability("A", "STEP", "R")).isEqualTo(0.1);
    assertThat(epidemic.reward("A", "STEP")).isEqualTo(0);
  }

  @Test
  void aColumnOfChancesIsNeverDroppedToMakeRowsAddUp() {
    assertThat(fault(",Well,Ill,Dead\nWell,0.9,0.1,0.01\nIll,0.5,0.5,0.2\n"))
        .matches("line 2: .* add up to 1.01, not 1.*\"Dead\".*");
  }

  @Test
  void filesAsSpreadsheetsSaveThemAreTheSameModel() throws IOException {
    for (String text :
        List.of(
            LIST.replace(',', ';').replace('.', ','),
            LIST.replace(',', '\t').replace("\n", "\r\n"),
            LIST.replace("0.875", "87.5%").replace("0.125", "1/8"),
            LIST.replace("probability", "Probability (%)")
                .replace("0.875", "87.5")
                .replace("0.125", "12.5")
                .replace(",1,", ",100,"),
            "\ufeff\"state\"" + LIST.substring(5),
            "Machines, 2026; draft\n,,,,\n" + LIST.replace("\n", "\n\n  \n,,,,\n"),
            LIST.replace(",", " ,\u00a0").replace("\n", ",x\r"),
            LIST.replace("1200.5", " \"$1,200.50\"").replace("-1000", "−1E3"))) {
      assertSame(read(text), MACHINE);
    }
  }

  @Test
  void aNumberThatCouldBeReadInTwoWaysIsNotGuessed() throws IOException {
    String text = "from;to;p;reward\nA;A;1;1.250\n";
    assertThat(fault(text))
        .startsWith("line 2: \"1.250\" in column \"reward\" may have decimals or thousands");
    assertThat(
            CsvModel.from(file(text))
                .decimalMark(',')
                .read()
                .discount(0)
                .build()
                .reward("A", "STEP"))
        .isEqualTo(1250);
    assertThat(read(text + "B;A;1;0.5\n").reward("A", "STEP")).isEqualTo(1.25);
    assertThat(fault(text + "B;A;1;0.5\nC;A;1;0,5\n")).startsWith("line 4: \"0,5\"");
  }

  @Test
  void anotherEncodingIsNamedOrRefused() throws IOException {
    Path file =
        Files.writeString(directory.resolve("m.csv"), "from,to\nA,A\nZürich,A\n", ISO_8859_1);
    assertThat(fault(assertThrows(ModelFileException.class, () -> CsvModel.read(file))))
        .startsWith("line 3: this is not UTF-8 text");
    assertThat(CsvModel.from(file).charset(ISO_8859_1).read().discount(0).build().states())
        .containsExactly("A", "Zürich");
  }

  @Test
  void rowsRoundedForPrintAreRescaled() throws IOException {
    for (String third : List.of("0.333333", "33.3%", "0.333")) {
      String text = ",A,B,C\nA" + ("," + third).repeat(3) + "\nB,1\nC,1\n";
      assertThat(read(text).probability("A", "STEP", "A")).isWithin(1e-15).of(1 / 3.0);
    }
  }

  @Test
  void aGapThatRoundingDoesNotExplainIsAFault() {
    assertThat(fault("from,to,p\nB,B,1\nA,A,0.5\nA,B,0.4\n"))
        .isEqualTo("line 3: the probabilities of \"A\" add up to 0.9, not 1 (lines 3, 4)");
    assertThat(fault(",A,B,C\nA,0.33,0.33,0.33\n")).contains("add up to 0.99");
    assertThat(fault(",A,B\nA,0.50000,0.49900\n")).contains("add up to 0.999");
  }

  @Test
  void countsAreReadOnRequest() throws IOException {
    for (String text :
        List.of("from,to,count\nA,A,30\nA,B,10\nB,B,7\n", ",A,B\nA,30,10\nB,0,7\n")) {
      assertThat(fault(text)).contains("weights()");
      assertThat(
              CsvModel.from(file(text))
                  .weights()
                  .read()
                  .discount(0)
                  .build()
                  .probability("A", "STEP", "B"))
          .isEqualTo(0.25);
    }
  }

  @Test
  void aStateWithoutARowMustBeDeclaredTerminal() throws IOException {
    String text = "from,to,p,reward\nWell,Well,0.5,1\nWell,Deda,0.25,1\nWell,Dead,0.25,1\n";
    var builder = CsvModel.read(file(text)).discount(1).terminal("Dead"::equals);
    assertThat(assertThrows(InvalidModelException.class, builder::build))
        .hasMessageThat()
        .contains("m.csv, line 3: the state \"Deda\" has no row");
    assertThat(builder.terminal("Deda"::equals).build().solve().value("Well")).isWithin(1e-6).of(2);
  }

  @Test
  void oneNameInTwoSpellingsIsAFaultUnlessBothAreUsedSideBySide() throws IOException {
    assertThat(fault(LIST.replace("Worn out,Run", "Worn out,run")))
        .contains("\"Run\" and \"run\" one name");
    assertThat(fault(LIST.replace("Worn out,Repair", "Worn Out,Repair")))
        .startsWith("line 5: Are \"Worn Out\" and \"Worn out\"");
    assertThat(read(",AA,Aa,aa\nAA,1\nAa,0.25,0.5,0.25\naa,,,1\n").probability("Aa", "STEP", "aa"))
        .isEqualTo(0.25);
  }

  @Test
  void namesBecomeTheCallersConstants() throws IOException {
    var reader = CsvModel.from(file(LIST)).states(Machine.class);
    Mdp<Machine, String> mdp = reader.read().discount(0.5).build();
    assertThat(mdp.states()).containsExactly(Machine.WORN_OUT, Machine.GOOD).inOrder();
    assertThat(mdp.probability(Machine.GOOD, "Run", Machine.WORN_OUT)).isEqualTo(0.125);
    file(LIST.replace("Run,Good", "Run,Godo"));
    assertThat(fault(assertThrows(ModelFileException.class, reader::read)))
        .isEqualTo("line 2: the state \"Godo\" is not one of WORN_OUT, GOOD");
  }

  @Test
  void rewardsAndMeasuresComeFromASecondTable() throws IOException {
    Path transitions = file(LIST.replaceAll(",[^,]*\n", "\n"));
    Path rewards = directory.resolve("r.csv");
    var reader = CsvModel.from(transitions).rewards(rewards).measure("hours");
    Files.writeString(
        rewards,
        "state,action,to,reward,hours\nGood,,,1200.5,8\nWorn out,,,3,0\nWorn out,Repair,Good,-1003,2\n");
    Mdp<String, String> mdp = reader.read().discount(0.5).build();
    assertSame(mdp, MACHINE);
    assertThat(mdp.withDiscount(0).solve().measure("hours").value("Good")).isWithin(1e-9).of(8);
    for (String wrong : List.of("Godo,,,1,", "Good,Repair,,1,", "Worn out,,,4,")) {
      Files.writeString(rewards, "state,action,to,reward,hours\nWorn out,,,3,\n" + wrong);
      assertThat(assertThrows(ModelFileException.class, reader::read))
          .hasMessageThat()
          .contains("r.csv, line 3");
    }
  }

  @Test
  void aTableWithRewardsAndCostsNeedsAChoice() throws IOException {
    String text = "from,to,reward,cost\nA,A,1,2\n";
    assertThat(fault(text)).startsWith("line 1: both \"reward\" and \"cost\"");
    assertThat(
            CsvModel.from(file(text))
                .column(CsvColumn.COST, "cost")
                .read()
                .discount(0)
                .build()
                .reward("A", "STEP"))
        .isEqualTo(2);
    assertThat(CsvModel.from(file(text)).measure("cost").read().discount(0).build().minimizes())
        .isFalse();
    var misspelt = CsvModel.from(file(text)).column(CsvColumn.REWARD, "qaly");
    assertThat(fault(assertThrows(ModelFileException.class, misspelt::read)))
        .isEqualTo("line 1: no column has the heading \"qaly\"");
  }

  @Test
  void everyFaultNamesItsLineAndCause() {
    assertThat(fault("")).isEqualTo("line 1: the file is empty");
    assertThat(fault("from,to\nA,A\n" + "x".repeat(1_000_001))).startsWith("line 3: ");
    assertThat(fault("from,to,revenue,cost\nA,A,1,2\n")).startsWith("line 1: both");
    assertThat(fault("from,to,p\n")).isEqualTo("line 1: there are no rows below the header");
    assertThat(fault("x,y,z\nA,B,1\n")).startsWith("line 1: found no header");
    assertThat(fault(LIST.replace("0.125", "NaN")))
        .isEqualTo("line 3: \"NaN\" in column \"probability\" is not a number");
    assertThat(fault(LIST.replace("0.125", "-0.125"))).endsWith("is negative");
    assertThat(fault(LIST.replace("0.125", "0,125")))
        .startsWith("line 3: \"1200.5\" in column 6 has no heading");
    assertThat(fault(LIST.replace("-1000", "1e999"))).contains("beyond the limit");
    assertThat(fault(LIST.replace("Worn out,Run", ",Run")))
        .startsWith("line 4: the state in column \"state\" is blank");
    assertThat(fault("from,to,note\nA,A,\"two\nlines\"\nB,B,\"open\nC,C,\n"))
        .startsWith("line 4: this is not valid CSV");
  }

  @Test
  void aFileOverTheLimitIsRefusedUnread() throws IOException {
    Path file = file(LIST);
    try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
      sparse.setLength(TextFile.MAX_BYTES + 1);
    }
    assertThat(fault(assertThrows(ModelFileException.class, () -> CsvModel.read(file))))
        .contains("larger than the limit");
  }
}
