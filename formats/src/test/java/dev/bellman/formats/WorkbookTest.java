package dev.bellman.formats;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WorkbookTest extends TableFixture {
  private static final String CHAIN = "from|to|p / a|a|0.3 / a|b|0.7 / b|b|1";

  private static String sheet(String lines) {
    return Workbooks.sheetData(
        Stream.of(lines.split(" / ")).map(line -> List.of(line.split("\\|", -1))).toList());
  }

  private Path write(Map<String, String> parts) throws IOException {
    return Workbooks.write(Files.createTempFile(directory, "", ".xlsx"), parts);
  }

  private Path xml(String sheet) throws IOException {
    return write(Workbooks.parts(Map.of("Model", sheet)));
  }

  private CsvModel<String, String> book(String lines) throws IOException {
    return CsvModel.from(xml(sheet(lines)));
  }

  @Test
  void aFormulaCountsByItsStoredValue() throws IOException {
    assertThat(chance(book(CHAIN.replace("0.7", "<c><f>1-C2</f><v>0.7</v>")), "a", "b"))
        .isEqualTo(0.7);
    String blank = "<c t='str'><f>IF(1,\"\",1)</f><v></v>";
    assertThat(chance(book("|a|b / a|" + blank + "|1 / b|1"), "a", "b")).isEqualTo(1);
  }

  @Test
  void aFormulaWithoutAValueOrWithAnErrorIsNeitherBlankNorText() throws IOException {
    for (String cell : List.of("<c><f>2*3</f><v/>", "<c><f>2*3</f>")) {
      assertThat(refusal(book("|a|b / a|" + cell + "|1 / b|1").weights()))
          .startsWith("line 2: \"=2*3\" in column \"a\" is a formula whose value");
      var extra = book("from|to|Margin / a|a|" + cell);
      assertThat(refusal(extra)).contains("\"Margin\"");
      assertThat(chance(extra.ignore("Margin"), "a", "a")).isEqualTo(1);
    }
    assertThat(refusal(book("from|to / a|<c t='e'><f>X1</f><v>#REF!</v>"))).contains("an error");
  }

  @Test
  void zerosThatStandInForUncalculatedFormulasAreNoValues() throws IOException {
    var parts = Workbooks.parts(Map.of("Model", sheet("from|to|cost / a|a|<c><f>2*3</f><v>0</v>")));
    assertThat(model(CsvModel.from(write(parts))).reward("a", "STEP")).isEqualTo(0);
    parts.compute(
        "xl/workbook.xml",
        (name, xml) -> xml.replace("</sheets>", "</sheets><calcPr fullCalcOnLoad='1'/>"));
    assertThat(refusal(CsvModel.from(write(parts)))).contains("is a formula whose value");
  }

  @Test
  void percentagesAreScaledOnceAndDatesAreNoNumbers() throws IOException {
    var percent = book("from|to|p (%) / a|a|<c s='1'><v>0.3</v> / a|b|70 / b|b|<c s='1'><v>1</v>");
    assertThat(chance(percent, "a", "a")).isEqualTo(0.3);
    String date = "<c s='2'><v>45293</v>";
    assertThat(refusal(book("from|to|cost / a|a|" + date)))
        .isEqualTo("line 2: \"2024-01-02\" in column \"cost\" is not a number");
    assertThat(chance(book("from|to|Checked / a|a|" + date), "a", "a")).isEqualTo(1);
  }

  @Test
  void storedNumbersNeedNoDecimalMarkButTextDoes() throws IOException {
    String third = "|0.33300000000000002";
    assertThat(chance(book("|a|b|c / a" + third.repeat(3) + " / b|1 / c|1"), "a", "b"))
        .isWithin(1e-15)
        .of(1 / 3.0);
    var mixed = book("from|to|cost / a|b|1.125 / b|a|1,250");
    assertThat(refusal(mixed)).contains("decimalMark");
    assertThat(model(mixed.decimalMark(',')).reward("a", "STEP")).isEqualTo(1.125);
    assertThat(model(mixed.decimalMark(',')).reward("b", "STEP")).isEqualTo(1.25);
  }

  @Test
  void aMergedCellHoldsForAllItsRows() throws IOException {
    String data = sheet("Title / from|to|p|cost / a|a|0.3|5 / |b|0.7 / b|b|1|0");
    Path file =
        xml(
            data
                + "<mergeCells><mergeCell ref='D3:D4'/><mergeCell ref='A1:D1'/><mergeCell ref='A3:A4'/></mergeCells>");
    assertThat(model(CsvModel.from(file)).reward("a", "STEP")).isEqualTo(5);
  }

  @Test
  void severalSheetsOfNumbersNeedAChoice() throws IOException {
    Path noted = write(Workbooks.parts(Map.of("Notes", sheet("Invented"), "Model", sheet(CHAIN))));
    assertThat(chance(CsvModel.from(noted), "a", "b")).isEqualTo(0.7);
    Path file =
        write(
            Workbooks.parts(
                Map.of("Costs", sheet("state|cost / a|4 / b|oops"), "Model", sheet(CHAIN))));
    var table = CsvModel.from(file);
    assertThat(refusal(table)).containsMatch("\"Costs\".*sheet\\(name\\)");
    assertThat(refusal(table.sheet("Modle"))).contains("no sheet \"Modle\"");
    assertThat(chance(table.sheet("Model"), "a", "b")).isEqualTo(0.7);
    assertThat(
            assertThrows(
                ModelFileException.class, table.sheet("Model").rewards(file, "Costs")::read))
        .hasMessageThat()
        .contains(".xlsx, sheet \"Costs\", line 3: \"oops\"");
  }

  @Test
  void otherAndDamagedFilesAreNamed() throws IOException {
    Path file = xml(sheet(CHAIN));
    byte[] bytes = Files.readAllBytes(file);
    Files.write(file, Arrays.copyOf(bytes, bytes.length / 2));
    for (Path other :
        List.of(file, write(Map.of("content.xml", "<a/>")), xml("<sheetData><row>"))) {
      assertThat(refusal(CsvModel.from(other))).contains("can't be read as an .xlsx workbook");
    }
    Files.write(file, new byte[] {-48, -49, 17, -32, -95, -79, 26, -31});
    assertThat(refusal(CsvModel.from(file))).contains("an .xls workbook");
    assertThat(refusal(table("from,to / a,a").sheet("Model"))).contains("no workbook");
  }

  /** A launcher may load the tests from another path than the JVM's own. */
  private static String classPath() throws URISyntaxException {
    List<String> path = new ArrayList<>(List.of(System.getProperty("java.class.path")));
    if (WorkbookTest.class.getClassLoader() instanceof URLClassLoader loader) {
      for (URL url : loader.getURLs()) {
        path.add(Path.of(url.toURI()).toString());
      }
    }
    return String.join(File.pathSeparator, path);
  }

  /** Prints why each file is refused. An error such as a full heap ends it. */
  public static void main(String[] files) throws IOException {
    for (String file : files) {
      try {
        CsvModel.read(Path.of(file));
        System.out.println("read");
      } catch (ModelFileException refusal) {
        System.out.println(refusal.getMessage());
      }
    }
  }

  @Test
  void workbooksPastTheLimitsAreRefusedInASmallHeap() throws Exception {
    String noise =
        new Random(1)
            .ints(400_000)
            .mapToObj(n -> "<c><v>" + n + "</v></c>")
            .collect(Collectors.joining());
    Map<String, String> sheets =
        Map.of(
            "100 times its size", sheet("x".repeat(40_000_000)),
            "the limit in this heap", "<sheetData><row>" + noise + "</row></sheetData>",
            "16,384 columns", "<sheetData><row><c r='ZZZZZZ1'/></row></sheetData>",
            "empty ones included",
                "<sheetData><row><c r='XFD1'/></row>" + "<row/>".repeat(20_000) + "</sheetData>",
            "1,000 array formulas",
                sheet("<c><f t='array' ref='A1'>1</f> / ".repeat(1_001) + "end"),
            "characters in a cell", sheet("1".repeat(40_000)),
            "a text that is missing", sheet("<c t='s'><v>2000000000</v>"));
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx32m",
                "-cp",
                classPath(),
                WorkbookTest.class.getName()));
    for (String sheet : sheets.values()) {
      command.add(xml(sheet).toString());
    }
    Process child = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(child.getInputStream().readAllBytes());
    sheets.keySet().forEach(cause -> assertThat(output).contains(cause));
    assertThat(child.waitFor()).isEqualTo(0);
  }
}
