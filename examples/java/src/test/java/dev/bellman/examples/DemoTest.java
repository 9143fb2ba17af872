package dev.bellman.examples;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoTest {
  @Test
  void printsThePublishedTablesAndWhereEachReportIs(@TempDir Path folder) throws IOException {
    var bytes = new ByteArrayOutputStream();

    Demo.run(new PrintStream(bytes, true, UTF_8), folder);

    String printed = bytes.toString(UTF_8).replaceAll(" +", " ");
    assertThat(printed).contains("3.3 8.8 4.4 5.3 1.5");
    assertThat(printed).contains("22.0 24.4 22.0 19.4 17.5");
    assertThat(printed).contains("0 -14 -20 -22");
    List<String> reports = printed.lines().filter(line -> line.startsWith("Report: ")).toList();
    assertThat(reports).hasSize(18);
    for (String line : reports) {
      Path page = Path.of(URI.create(line.substring("Report: ".length())));
      assertThat(Files.readString(page)).containsMatch("<svg|<figure");
    }
  }
}
