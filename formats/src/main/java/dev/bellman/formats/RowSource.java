package dev.bellman.formats;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.jspecify.annotations.Nullable;

/** Where a table's rows come from: text with some separator, or a sheet of a workbook. */
interface RowSource {
  /** The most characters in a row. */
  int MAX_ROW = 1_000_000;

  /** In place of the separator, for a sheet. */
  char NO_SEPARATOR = 0;

  TextFile file();

  char separator();

  /** Visits the rows that are not empty, for as long as the visitor returns true. */
  void scan(List<String> headings, Predicate<CsvRow> visitor) throws IOException;

  /** The ways in which a file may hold rows. */
  static List<RowSource> in(Path path, @Nullable String sheet, CsvSettings settings)
      throws IOException {
    TextFile file = new TextFile(path, settings.charset);
    byte[] start = file.firstBytes(8);
    if (ReadableWorkbook.isOOXMLZipHeader(start)) {
      return List.of(Worksheet.of(new Workbook(file), sheet));
    }
    if (ReadableWorkbook.isOLE2Header(start)) {
      throw file.fault(
          1, "this is an .xls workbook, or one with a password. Save it as .xlsx, without one");
    }
    if (sheet != null) {
      throw file.fault(1, "this is no workbook, so it has no sheet " + TextFile.quoted(sheet));
    }
    return Stream.of(',', ';', '\t').<RowSource>map(mark -> new CsvText(file, mark)).toList();
  }
}
