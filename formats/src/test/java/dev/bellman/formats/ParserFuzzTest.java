package dev.bellman.formats;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import com.sun.management.ThreadMXBean;
import dev.bellman.InvalidModelException;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Damaged files give a model or a fault with its line, in bounded memory. -Dfuzz.files sets how
 * many.
 */
class ParserFuzzTest {
  private static final int FILES = Integer.getInteger("fuzz.files", 500);
  private static final long MAX_ALLOCATED = 64 << 20;
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  private static final List<String> WORDS =
      List.of(
          ":",
          "*",
          "#",
          "\n",
          "T",
          "O",
          "R",
          "start",
          "include",
          "exclude",
          "uniform",
          "identity",
          "reset",
          "states",
          "observations",
          "0",
          "1",
          "2",
          "-1",
          "0.5",
          "1e999",
          "1e-999",
          "2147483648",
          "99999999999999999999",
          "NaN",
          "-",
          "+",
          ".",
          "é",
          "\"",
          ",",
          ";",
          "%",
          "1/0",
          "(",
          "\n#bellman terminal 0\n",
          "\n#bellman unavailable 0 0\n",
          "\n#bellman state 0 \"%\"\n",
          "\n#bellman state 1 L\n",
          "(terminal)",
          "=\"",
          "cost");

  private interface Reading {
    void read(Path file) throws IOException;
  }

  @TempDir Path directory;

  @Test
  void cassandraFiles() throws IOException {
    String mdp =
        "discount: 1 states: 2 actions: a b start: 1 T: a 0 1 1 0 T: b : * reset R: a 1 2 3 4 R: b : 0 : 1 5";
    fuzz(List.of(CassandraTest.DOORS, mdp), Cassandra::readMdp);
  }

  @Test
  void modelTables() throws IOException {
    String list = "from,action,to,p,reward\nA,x,A,50%,1\nA,x,B,0.5,\"1,000.5\"\nB,,(terminal),,\n";
    fuzz(
        List.of(list, ";A;B;cost\nA;0,5;0,5;3\nB;;1;0\n"),
        file -> CsvModel.read(file).discount(0.5).build());
  }

  @Test
  void logsAndPolicies() throws IOException {
    List<String> log =
        List.of(
            "episode,step,state,action,reward,ending\n0,0,a,x,1,\n0,1,b,,,terminal\n",
            "s,a,s',p,done\na,x,b,1,0\nb,x,a,1,1\n");
    fuzz(log, file -> CsvModel.from(file).ignore("p").readEpisodes());
    fuzz(log.subList(1, 2), file -> CsvModel.from(file).readPolicy());
  }

  @Test
  void workbookSheets() throws IOException {
    String sheet =
        Workbooks.sheetData(
                List.of(
                    List.of("from", "to", "p", "cost"),
                    List.of("A", "<c t='s'><v>0</v>", "<c s='1'><f>1/2</f><v>0.5</v>", "3"),
                    List.of("", "A", "0.5", "3")))
            + "<mergeCells><mergeCell ref='A2:A3'/></mergeCells>";
    // Spaces round each name let the damage fall on it, and leave most of the XML well formed.
    fuzz(
        List.of(sheet.replaceAll("<t>(.*?)</t>", "<t> $1 </t>")),
        file -> {
          String xml = new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
          CsvModel.read(Workbooks.write(file, Workbooks.parts(Map.of("Model", xml))));
        });
  }

  private void fuzz(List<String> samples, Reading reading) throws IOException {
    Path file = directory.resolve("fuzzed");
    int accepted = 0;
    for (int seed = 0; seed < FILES; seed++) {
      byte[] bytes = damaged(samples.get(seed % samples.size()), new Random(seed * 7_919L));
      Files.write(file, bytes);
      String text = new String(bytes, StandardCharsets.UTF_8);
      long before = THREADS.getCurrentThreadAllocatedBytes();
      try {
        reading.read(file);
        accepted++;
      } catch (ModelFileException | InvalidModelException refusal) {
        assertWithMessage(text)
            .that(refusal.getMessage())
            .containsMatch("fuzzed, (sheet \"Model\", )?line [1-9][0-9]*: \\S");
      } catch (RuntimeException crash) {
        throw new AssertionError(text, crash);
      }
      assertWithMessage(text)
          .that(THREADS.getCurrentThreadAllocatedBytes() - before)
          .isLessThan(MAX_ALLOCATED);
    }
    assertThat(accepted).isGreaterThan(FILES / 50);
  }

  private static byte[] damaged(String sample, Random random) {
    List<String> pieces = new ArrayList<>(List.of(sample.split("(?<=[\\s,;])|(?=[\\s,;])")));
    for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
      int at = random.nextInt(pieces.size());
      String word = WORDS.get(random.nextInt(WORDS.size()));
      switch (random.nextInt(4)) {
        case 0 -> pieces.set(at, word);
        case 1 -> pieces.add(at, " " + word + " ");
        case 2 -> pieces.set(at, pieces.get(random.nextInt(pieces.size())));
        default -> pieces.remove(at);
      }
    }
    byte[] bytes = String.join("", pieces).getBytes(StandardCharsets.UTF_8);
    if (random.nextInt(8) == 0) {
      bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
    }
    return random.nextInt(8) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes;
  }
}
