package dev.bellman.formats;

import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.BellmanException;
import dev.bellman.Mdp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** Writes tables whose lines are joined by " / ", and reads them. */
abstract class TableFixture {
  @TempDir Path directory;

  Path csv(String lines) throws IOException {
    return Files.writeString(
        Files.createTempFile(directory, "", ".csv"), lines.replace(" / ", "\n"));
  }

  CsvModel<String, String> table(String lines) throws IOException {
    return CsvModel.from(csv(lines));
  }

  static Mdp<String, String> model(CsvModel<String, String> table) throws IOException {
    return table.read().discount(0.9).build();
  }

  static double chance(CsvModel<String, String> table, String from, String to) throws IOException {
    return model(table).probability(from, "STEP", to);
  }

  static String refusal(CsvModel<String, String> table) {
    return refusal(() -> model(table));
  }

  /** The message, from the line on. */
  static String refusal(Executable reading) {
    return assertThrows(BellmanException.class, reading)
        .getMessage()
        .replaceFirst("(?s).*?, line ", "line ");
  }
}
