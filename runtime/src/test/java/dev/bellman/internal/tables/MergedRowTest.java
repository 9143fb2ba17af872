package dev.bellman.internal.tables;

import static com.google.common.truth.Truth.assertThat;

import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class MergedRowTest {
  @Test
  void aRowIsSortedAndAddedUpWhateverCameBeforeIt() {
    Random random = new Random(1);
    MergedRow merged = new MergedRow();
    for (int trial = 0; trial < 300; trial++) {
      // Each length comes three times running, and the chances add up without rounding.
      int length = 1 << (trial / 3 % 10);
      Row row = new Row();
      Map<Integer, Double> expected = new TreeMap<>();
      for (int k = 0; k < length; k++) {
        int target = trial % 2 == 0 ? random.nextInt(2 * length) : length - k;
        row.add(target, 1.0 / length, 0);
        expected.merge(target, 1.0 / length, Double::sum);
      }
      merged.merge(row);
      assertThat(merged.size()).isEqualTo(expected.size());
      int k = 0;
      for (Map.Entry<Integer, Double> entry : expected.entrySet()) {
        assertThat(merged.target(k)).isEqualTo(entry.getKey());
        assertThat(merged.chance(k++)).isEqualTo(entry.getValue());
      }
    }
  }
}
