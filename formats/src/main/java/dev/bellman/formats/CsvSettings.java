package dev.bellman.formats;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the caller said about the tables. Changed only while a {@link CsvModel} is copied. */
final class CsvSettings {
  Charset charset = StandardCharsets.UTF_8;
  char decimalMark = NumberFormat.UNKNOWN;
  boolean weights;
  boolean rates;
  boolean byColumns;
  boolean blanksAreZero;
  @Nullable String sheet;
  @Nullable Path rewards;
  @Nullable String rewardSheet;
  final Map<CsvColumn, String> headings = new EnumMap<>(CsvColumn.class);
  final List<String> measures = new ArrayList<>();

  /** The measures that are for each unit of time. */
  final Set<String> measureRates = new HashSet<>();

  /** Headings and labels of rows, as {@link Names#loose} spells them. */
  final Set<String> ignored = new HashSet<>();

  boolean ignores(String name) {
    return !ignored.isEmpty() && ignored.contains(Names.loose(name));
  }

  /** The headings that the caller gave a meaning. */
  Stream<String> givenHeadings() {
    return Stream.concat(headings.values().stream(), measures.stream());
  }

  CsvSettings copy() {
    CsvSettings copy = new CsvSettings();
    copy.charset = charset;
    copy.decimalMark = decimalMark;
    copy.weights = weights;
    copy.rates = rates;
    copy.byColumns = byColumns;
    copy.blanksAreZero = blanksAreZero;
    copy.sheet = sheet;
    copy.rewards = rewards;
    copy.rewardSheet = rewardSheet;
    copy.headings.putAll(headings);
    copy.measures.addAll(measures);
    copy.measureRates.addAll(measureRates);
    copy.ignored.addAll(ignored);
    return copy;
  }
}
