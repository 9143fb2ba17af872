package dev.bellman.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes small workbooks, with their XML in the test's hands. */
final class Workbooks {
  private Workbooks() {}

  /** Cells that look like numbers become numbers, and those that start with "<" stay as XML. */
  static String sheetData(List<List<String>> rows) {
    StringBuilder xml = new StringBuilder("<sheetData>");
    for (int r = 0; r < rows.size(); r++) {
      xml.append("<row r='" + (r + 1) + "'>");
      for (int c = 0; c < rows.get(r).size(); c++) {
        String cell = rows.get(r).get(c);
        String open = "<c r='" + (char) ('A' + c) + (r + 1) + "'";
        if (cell.startsWith("<c")) {
          xml.append(open + cell.substring(2) + "</c>");
        } else if (cell.matches("-?[0-9]*\\.?[0-9]+")) {
          xml.append(open + "><v>" + cell + "</v></c>");
        } else if (!cell.isEmpty()) {
          xml.append(open + " t='inlineStr'><is><t>" + cell + "</t></is></c>");
        }
      }
      xml.append("</row>");
    }
    return xml + "</sheetData>";
  }

  /** The parts of a workbook with these sheets. Style 1 is a percentage, and style 2 a date. */
  static Map<String, String> parts(Map<String, String> sheets) {
    Map<String, String> parts = new LinkedHashMap<>();
    StringBuilder names = new StringBuilder();
    StringBuilder links = new StringBuilder();
    sheets.forEach(
        (name, xml) -> {
          int id = parts.size() + 1;
          parts.put("xl/s" + id + ".xml", "<worksheet>" + xml + "</worksheet>");
          names.append("<sheet name='%s' sheetId='%d' r:id='r%2$d'/>".formatted(name, id));
          links.append("<Relationship Id='r%d' Target='s%1$d.xml'/>".formatted(id));
        });
    String type = "application/vnd.openxmlformats-officedocument.spreadsheetml.";
    parts.put(
        "[Content_Types].xml",
        ("<Types><Override PartName='/xl/styles.xml' ContentType='%sstyles+xml'/>"
                + "<Override PartName='/xl/strings.xml' ContentType='%1$ssharedStrings+xml'/></Types>")
            .formatted(type));
    parts.put("xl/strings.xml", "<sst><si><t>shared</t></si></sst>");
    parts.put(
        "xl/styles.xml",
        "<styleSheet><cellXfs><xf numFmtId='0'/><xf numFmtId='10'/><xf numFmtId='14'/></cellXfs></styleSheet>");
    parts.put(
        "xl/workbook.xml",
        "<workbook xmlns:r='http://schemas.openxmlformats.org/officeDocument/2006/relationships'><sheets>"
            + names
            + "</sheets></workbook>");
    parts.put("xl/_rels/workbook.xml.rels", "<Relationships>" + links + "</Relationships>");
    return parts;
  }

  static Path write(Path file, Map<String, String> parts) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      for (Map.Entry<String, String> part : parts.entrySet()) {
        zip.putNextEntry(new ZipEntry(part.getKey()));
        zip.write(part.getValue().getBytes(UTF_8));
      }
    }
    return file;
  }
}
