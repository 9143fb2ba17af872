package dev.bellman.formats;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.bellman.impl.text.SpreadsheetText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The rows of a text file, if its cells are split at the given separator. */
record CsvText(TextFile file, char separator) implements RowSource {
  @Override
  public void scan(List<String> headings, Predicate<CsvRow> visitor) throws IOException {
    CsvRecord last = null;
    try (CsvReader<CsvRecord> records =
        CsvReader.builder()
            .fieldSeparator(separator)
            .skipEmptyLines(false)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .trimWhitespacesAroundQuotes(true)
            .allowUnclosedQuote(false)
            .build(
                CsvRecordHandler.of(limits -> limits.maxFieldSize(MAX_ROW).maxRecordSize(MAX_ROW)),
                file.open())) {
      for (CsvRecord record : records) {
        last = record;
        int line = (int) record.getStartingLineNumber();
        String[] cells = new String[record.getFieldCount()];
        boolean empty = true;
        for (int i = 0; i < cells.length; i++) {
          cells[i] = SpreadsheetText.trimmed(record.getField(i));
          empty &= cells[i].isEmpty();
          if (cells[i].indexOf(TextFile.UNDECODABLE) >= 0 || cells[i].indexOf(0) >= 0) {
            throw file.fault(
                line,
                "this is not %s text. Save the table as \"CSV UTF-8\", or name its encoding with charset(...)"
                    .formatted(file.charset()));
          }
        }
        if (!empty && !visitor.test(new CsvRow(file, line, Arrays.asList(cells), headings))) {
          return;
        }
      }
    } catch (CsvParseException malformed) {
      Throwable cause = malformed.getCause() == null ? malformed : malformed.getCause();
      throw file.fault(lineAfter(last), "this is not valid CSV. " + cause.getMessage());
    } catch (UncheckedIOException failure) {
      throw failure.getCause();
    }
  }

  private static long lineAfter(@Nullable CsvRecord record) {
    return record == null
        ? 1
        : record.getStartingLineNumber()
            + (String.join(",", record.getFields()) + ",").lines().count();
  }
}
