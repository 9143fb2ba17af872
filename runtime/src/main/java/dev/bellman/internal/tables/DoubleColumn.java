package dev.bellman.internal.tables;

import dev.bellman.internal.numeric.Numbering;
import java.util.Arrays;

/**
 * A number for each pair, which takes no memory past the last one that is not 0. A packed column
 * holds two-byte codes into a dictionary, for as long as it has few distinct numbers.
 */
final class DoubleColumn {
  private static final int MAX_CODES = 1 << 15;

  /** The numbers by index, or while the column is packed by code. Code 0 stands for 0. */
  private double[] values;

  private int length;
  private boolean packed;
  private char[] codes = {};

  /** One less than the code of each number. */
  private Numbering dictionary = new Numbering();

  DoubleColumn(boolean packed) {
    this.packed = packed;
    this.values = new double[packed ? 4 : 0];
  }

  /** Takes over an array. */
  DoubleColumn(double[] values) {
    this.values = values;
    this.length = values.length;
  }

  /** Indices must ascend. */
  void set(int index, double value) {
    if (value == 0) {
      return;
    }
    if (packed && dictionary.count() + 1 == MAX_CODES) {
      values = toArray(length);
      codes = new char[0];
      packed = false;
    }
    if (index >= (packed ? codes.length : values.length)) {
      resize(Capacity.grown(index + 1L));
    }
    if (packed) {
      codes[index] = codeOf(value);
    } else {
      values[index] = value;
    }
    length = index + 1;
  }

  /** From here on all numbers are 0. */
  int length() {
    return length;
  }

  double get(int index) {
    return index < length ? values[packed ? codes[index] : index] : 0;
  }

  /** Copies so many numbers to the start of an array. */
  void read(int from, int count, double[] into) {
    int stored = Math.max(0, Math.min(count, length - from));
    if (packed) {
      for (int k = 0; k < stored; k++) {
        into[k] = values[codes[from + k]];
      }
    } else if (stored > 0) {
      System.arraycopy(values, from, into, 0, stored);
    }
    Arrays.fill(into, stored, count, 0);
  }

  /** Ends the filling, and frees what only the filling needed. */
  DoubleColumn trim() {
    return trim(length);
  }

  /** As {@link #trim()}, for a column that will be read as an array of the given length. */
  DoubleColumn trim(int count) {
    resize(packed ? length : count);
    dictionary = new Numbering();
    return this;
  }

  /** Up to the last number that is not 0. Nobody may write to it. */
  double[] toArray() {
    return toArray(length);
  }

  /** The first so many numbers. Nobody may write to it. */
  double[] toArray(int count) {
    if (!packed) {
      return values.length == count ? values : Arrays.copyOf(values, count);
    }
    double[] all = new double[count];
    read(0, count, all);
    return all;
  }

  void resize(int capacity) {
    if (packed) {
      codes = codes.length == capacity ? codes : Arrays.copyOf(codes, capacity);
    } else {
      values = toArray(capacity);
    }
  }

  private char codeOf(double value) {
    int code = 1 + dictionary.of(Double.doubleToRawLongBits(value));
    if (code == values.length) {
      values = Arrays.copyOf(values, 2 * code);
    }
    values[code] = value;
    return (char) code;
  }
}
