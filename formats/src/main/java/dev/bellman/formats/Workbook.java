package dev.bellman.formats;

import dev.bellman.impl.text.Digits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.zip.ZipEntry;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Sheet;

/**
 * An {@code .xlsx} file in memory. What it unpacks to is measured before any of it is parsed, since
 * an archive's own figures may be false.
 */
final class Workbook {
  /** A sheet of numbers unpacks to some ten times its size. */
  private static final int MAX_RATIO = 100;

  private static final long ALWAYS_ALLOWED = 1 << 20;

  /** Parsed text and its copies take several times the room of its bytes. */
  private static final long MAX_UNPACKED =
      Math.min(TextFile.MAX_BYTES, Runtime.getRuntime().maxMemory() / 12);

  final TextFile file;
  final List<Sheet> sheets;

  /** Whether the writer left it to a spreadsheet to work out the formulas. */
  boolean awaitsCalculation;

  long unpacked;

  private final ZipFile archive;
  private final Map<String, ZipArchiveEntry> parts = new HashMap<>();
  private final Map<String, String> partOfSheet = new HashMap<>();

  @FunctionalInterface
  interface ElementVisitor {
    void visit(XMLStreamReader element) throws XMLStreamException;
  }

  @FunctionalInterface
  interface Parsing<T> {
    T run() throws IOException, XMLStreamException;
  }

  Workbook(TextFile file) throws IOException {
    this.file = file;
    requireRoom(Files.size(file.path()));
    byte[] bytes = Files.readAllBytes(file.path());
    archive = parse(file, () -> ZipFile.builder().setByteArray(bytes).get());
    sheets = parse(file, () -> open(bytes));
  }

  private List<Sheet> open(byte[] bytes) throws IOException, XMLStreamException {
    for (ZipArchiveEntry entry : Collections.list(archive.getEntries())) {
      measure(entry, bytes.length);
      if (parts.put(entry.getName().toLowerCase(Locale.ROOT), entry) != null) {
        throw new IOException("it has two parts named " + entry.getName());
      }
    }
    boolean styled = parts.containsKey("xl/styles.xml");
    visit(
        "xl/_rels/workbook.xml.rels",
        link -> partOfSheet.put(attribute(link, "Id"), attribute(link, "Target")));
    visit(
        "xl/workbook.xml",
        element ->
            awaitsCalculation |=
                Set.of("1", "true").contains(attribute(element, "fullCalcOnLoad")));
    return new ReadableWorkbook(new ByteArrayInputStream(bytes), new ReadingOptions(styled, true))
        .getSheets()
        .toList();
  }

  private void measure(ZipArchiveEntry entry, int packed) throws IOException {
    if (entry.getMethod() != ZipEntry.DEFLATED && entry.getMethod() != ZipEntry.STORED) {
      throw new IOException("it is packed in a way that no spreadsheet uses");
    }
    long allowed = Math.max(ALWAYS_ALLOWED, (long) MAX_RATIO * packed);
    byte[] buffer = new byte[1 << 13];
    try (InputStream in = archive.getInputStream(entry)) {
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        unpacked += count;
        if (Math.max(unpacked, entry.getSize()) > allowed) {
          throw file.fault(
              1, "the workbook unpacks to more than the limit of " + MAX_RATIO + " times its size");
        }
        requireRoom(unpacked);
      }
    }
  }

  private void requireRoom(long size) {
    if (size > MAX_UNPACKED) {
      throw file.fault(
          1,
          "the workbook is too large: it unpacks to over %s, which is the limit in this heap. Raise -Xmx, or save the sheet as CSV"
              .formatted(Digits.count(MAX_UNPACKED, "byte")));
    }
  }

  /** Visits the start of each XML element of a sheet. To be asked once for each sheet. */
  void visit(Sheet sheet, ElementVisitor visitor) throws IOException, XMLStreamException {
    String target = partOfSheet.getOrDefault(sheet.getId(), "");
    visit(target.startsWith("/") ? target.substring(1) : "xl/" + target, visitor);
  }

  private void visit(String part, ElementVisitor visitor) throws IOException, XMLStreamException {
    ZipArchiveEntry entry = parts.remove(part.toLowerCase(Locale.ROOT));
    if (entry == null) {
      throw new IOException("it has no part " + part);
    }
    XMLInputFactory factory = XMLInputFactory.newFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    try (InputStream in = archive.getInputStream(entry)) {
      for (XMLStreamReader xml = factory.createXMLStreamReader(in); xml.hasNext(); ) {
        if (xml.next() == XMLStreamReader.START_ELEMENT) {
          visitor.visit(xml);
        }
      }
    }
  }

  /** Empty if the element lacks it. */
  static String attribute(XMLStreamReader element, String name) {
    String value = element.getAttributeValue(null, name);
    return value == null ? "" : value;
  }

  /** Runs a library on bytes in memory, so that whatever it throws is the file's fault. */
  static <T> T parse(TextFile file, Parsing<T> parsing) {
    try {
      return parsing.run();
    } catch (ModelFileException fault) {
      throw fault;
    } catch (IOException | XMLStreamException | RuntimeException damaged) {
      throw file.fault(
          1,
          "this can't be read as an .xlsx workbook (%s). Save it as one from a spreadsheet, or as CSV"
              .formatted(damaged.getMessage()));
    }
  }
}
