package dev.bellman.internal.kernels;

import dev.bellman.internal.tables.Tables;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Who reads whom, among segments of consecutive states. Segments are grouped into parts, and parts
 * into waves. No part reads another of its wave, so threads can update a wave in place, in any
 * order, with the same result.
 */
final class Segments {
  static final int SHIFT = 6;
  static final int LENGTH = 1 << SHIFT;

  private static final int MAX_READS = 24;
  private static final int MAX_PARTS = 32;
  private static final int SEGMENTS_PER_PART = 128;

  final int count;

  /** The segments that each one reads; none where they are too many to be worth watching. */
  final int[][] reads;

  final int[][] waves;
  final int parts;

  Segments(Tables tables) {
    count = (tables.states + LENGTH - 1) >> SHIFT;
    parts = Math.max(1, Math.min(MAX_PARTS, count / SEGMENTS_PER_PART));
    reads = new int[count][];
    int[] conflicts = new int[parts];
    int[] lastReader = new int[count];
    Arrays.fill(lastReader, -1);
    int[] found = new int[count];
    for (int segment = 0; segment < count; segment++) {
      int size = findReads(tables, segment, lastReader, found);
      reads[segment] = size > MAX_READS ? new int[0] : Arrays.copyOf(found, size);
      for (int i = 0; i < size; i++) {
        conflicts[partOf(segment)] |= 1 << partOf(found[i]);
        conflicts[partOf(found[i])] |= 1 << partOf(segment);
      }
    }
    waves = colour(conflicts);
  }

  /** The first segment of a part; for one past the last part, the count. */
  int start(int part) {
    return (int) (((long) count * part + parts - 1) / parts);
  }

  private int partOf(int segment) {
    return (int) ((long) segment * parts / count);
  }

  private int findReads(Tables tables, int segment, int[] lastReader, int[] found) {
    found[0] = segment;
    lastReader[segment] = segment;
    int size = 1;
    for (int s = segment << SHIFT; s < Math.min(tables.states, (segment + 1) << SHIFT); s++) {
      for (int pair = tables.pairStart[s]; pair < tables.pairStart[s + 1]; pair++) {
        for (int k = tables.first(pair), end = tables.end(pair); k != end; k++) {
          int next = tables.target(pair, k);
          if (lastReader[next >> SHIFT] != segment) {
            lastReader[next >> SHIFT] = segment;
            found[size++] = next >> SHIFT;
          }
        }
      }
    }
    return size;
  }

  private static int[][] colour(int[] conflicts) {
    int[] members = new int[conflicts.length];
    for (int part = 0; part < conflicts.length; part++) {
      int wave = 0;
      while ((members[wave] & conflicts[part]) != 0) {
        wave++;
      }
      members[wave] |= 1 << part;
    }
    return Arrays.stream(members)
        .filter(wave -> wave != 0)
        .mapToObj(wave -> IntStream.range(0, MAX_PARTS).filter(p -> (wave >> p & 1) != 0).toArray())
        .toArray(int[][]::new);
  }
}
