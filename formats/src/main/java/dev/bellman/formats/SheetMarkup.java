package dev.bellman.formats;

import static dev.bellman.formats.Workbook.attribute;

import dev.bellman.impl.text.Digits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellAddress;
import org.dhatim.fastexcel.reader.CellRangeAddress;
import org.dhatim.fastexcel.reader.Sheet;

/**
 * What the workbook library doesn't report of a sheet: its merged cells, and which formulas have no
 * value. It also refuses, in advance, what would cost the library far more than the sheet's size.
 */
final class SheetMarkup {
  private static final int MAX_COLUMNS = 16_384;
  private static final int MAX_VALUE_LENGTH = 32_767;

  /** The library makes room in each row for the widest so far. */
  private static final long MAX_AREA = 200_000_000;

  /** The library compares each cell with each array formula. */
  private static final int MAX_ARRAY_FORMULAS = 1_000;

  /** The shortest XML of a shared text, {@code <si/>}. */
  private static final int BYTES_PER_TEXT = 5;

  /** By their first row. */
  final List<CellRangeAddress> merged = new ArrayList<>();

  private final Workbook book;
  private final TextFile file;

  /** The formulas whose value is the empty text. */
  private final Set<CellAddress> blankResults = new HashSet<>();

  private boolean anyResult;
  private int rows;
  private int width;
  private int arrayFormulas;

  // The cell being visited.
  private int column;
  private String address = "";
  private String type = "";
  private boolean isFormula;

  SheetMarkup(Workbook book, Sheet sheet, TextFile file) {
    this.book = book;
    this.file = file;
    Workbook.parse(
        file,
        () -> {
          book.visit(sheet, this::visit);
          return this;
        });
    merged.sort(Comparator.comparingInt(CellRangeAddress::getFirstRow));
  }

  /** Some programs store nothing for a formula, and others 0 for all of them. */
  boolean lacksValue(Cell cell) {
    return cell.getFormula() != null
        && !blankResults.contains(cell.getAddress())
        && (cell.getValue() == null || (book.awaitsCalculation && !anyResult));
  }

  private void visit(XMLStreamReader element) throws XMLStreamException {
    switch (element.getLocalName()) {
      case "row" -> {
        rows++;
        column = 0;
      }
      case "c" -> {
        address = attribute(element, "r");
        type = attribute(element, "t");
        isFormula = false;
        column = address.isEmpty() ? column + 1 : new CellAddress(address).getColumn() + 1;
        width = Math.max(width, column);
        require(width, MAX_COLUMNS, "columns");
      }
      case "f" -> {
        isFormula = true;
        arrayFormulas += attribute(element, "t").equals("array") ? 1 : 0;
        require(arrayFormulas, MAX_ARRAY_FORMULAS, "array formulas");
      }
      case "v" -> value(element.getElementText());
      case "mergeCell" -> merged.add(CellRangeAddress.valueOf(attribute(element, "ref")));
      default -> {}
    }
    require((long) rows * width, MAX_AREA, "cells, empty ones included");
  }

  private void value(String value) throws XMLStreamException {
    require(value.length(), MAX_VALUE_LENGTH, "characters in a cell");
    if (value.isEmpty()) {
      if (type.equals("str") && !address.isEmpty()) {
        blankResults.add(new CellAddress(address));
      }
    } else if (type.equals("s") && Long.parseLong(value) > book.unpacked / BYTES_PER_TEXT) {
      throw new XMLStreamException("a cell refers to a text that is missing");
    } else {
      anyResult |= isFormula && !value.equals("0");
    }
  }

  private void require(long count, long limit, String what) {
    if (count > limit) {
      throw file.fault(
          Math.max(1, rows),
          "the sheet has more than the limit of " + Digits.count(limit) + " " + what);
    }
  }
}
