package dev.bellman.processor.probe;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.List;

/**
 * A model's states or actions as numbers, from which the compiler can write them as source.
 *
 * @param digits value after value, each part in the order of its type's {@code Domain}: an int, an
 *     ordinal, 0 or 1 for a boolean, the position of a case before its parts, and 0 or 1 before a
 *     part that may be null. Any other part is its place and its position among the literals.
 * @param literals by place, a Java expression for each value that was seen there
 * @param unmatchable why source can't recognise the values; empty if it can
 * @param unmakeable why source can't make the values in their own types; empty if it can
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to box.
public record SeenValues(
    int count, int[] digits, List<List<String>> literals, String unmatchable, String unmakeable) {

  /** For a model whose values are not written out. */
  static final SeenValues NONE = new SeenValues(0, new int[0], List.of(), "", "");

  void writeTo(DataOutputStream out) throws IOException {
    out.writeInt(count);
    Wire.writeInts(out, digits);
    Wire.writeList(out, literals, (to, place) -> Wire.writeList(to, place, Wire::writeText));
    Wire.writeText(out, unmatchable);
    Wire.writeText(out, unmakeable);
  }

  static SeenValues readFrom(DataInputStream in) throws IOException {
    return new SeenValues(
        in.readInt(),
        Wire.readInts(in),
        Wire.readList(in, from -> Wire.readList(from, Wire::readText)),
        Wire.readText(in),
        Wire.readText(in));
  }
}
