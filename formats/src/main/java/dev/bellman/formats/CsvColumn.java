package dev.bellman.formats;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * What a column of a table holds. Each is found under its usual headings, whatever their case,
 * spacing or units in brackets, or under the one given to {@link CsvModel#column}.
 */
public enum CsvColumn {
  /**
   * The state that a step leaves: {@code state}, {@code from}, {@code current state}, {@code s}.
   */
  STATE("from fromstate statefrom state currentstate healthstate startstate source origin s"),
  /** The action: {@code action}, {@code decision}, {@code choice}, {@code a}. */
  ACTION("action decision choice a"),
  /** The state reached: {@code next state}, {@code to}, {@code next}, {@code s'}. */
  NEXT_STATE(
      "nextstate to tostate stateto next newstate endstate successor target destination state' s' sprime"),
  /** The chance of the step: {@code probability}, {@code prob}, {@code chance}, {@code p}. */
  PROBABILITY("probability prob transitionprobability chance p"),
  /** A count in its place, for {@link CsvModel#weights}: {@code count}, {@code weight}. */
  WEIGHT("count weight frequency n"),
  /** In its place, how often the event comes in a unit of time: {@code rate}. */
  RATE("rate transitionrate"),
  /**
   * What is to be maximised: {@code reward}, {@code profit}, {@code utility}, {@code annual
   * reward}, {@code r}.
   */
  REWARD("reward rewards payoff profit revenue benefit utility qaly qalys r"),
  /** What is to be minimised: {@code cost}, {@code annual cost}, {@code cost per day}. */
  COST("cost costs"),
  /** With rates or durations, a reward for each unit of time: {@code reward rate}. */
  REWARD_RATE("rewardrate"),
  /** With rates or durations, a cost for each unit of time: {@code cost rate}. */
  COST_RATE("costrate"),
  /** In a log, what tells the episodes apart: {@code episode}, {@code run}, {@code trajectory}. */
  EPISODE("episode episodeid trajectory run"),
  /** The number of a step: {@code step}, {@code cycle}, {@code t}. */
  STEP("step timestep cycle t"),
  /** The time that a step takes: {@code duration}. */
  DURATION("duration"),
  /** In a log, whether and how the episode ends at this row: {@code ending}, {@code done}. */
  ENDING("ending terminated terminal done"),
  /** In a log, whether the episode is cut short at this row: {@code truncated}. */
  TRUNCATED("truncated"),
  /** In a log, what the last state is worth at the horizon: {@code final value}. */
  FINAL_VALUE("finalvalue"),
  /** The value of a state or of an action: {@code value}, {@code q}. */
  VALUE("value q v");

  static final int NO_MATCH = Integer.MAX_VALUE;

  private static final Pattern UNITS = Pattern.compile("\\([^()]*+\\)|\\[[^\\[\\]]*+]");
  private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\p{N}']+");
  private static final Pattern AMOUNT =
      Pattern.compile("(?:.* )?(reward|cost)s?(?: (?:per|in) .*| (?:eur|usd|gbp|chf))?");

  private final String headings;

  CsvColumn(String headings) {
    this.headings = headings;
  }

  /** How well a heading names this column: lower is better. */
  int rank(String heading) {
    String bare = UNITS.matcher(heading.toLowerCase(Locale.ROOT).replace('’', '\'')).replaceAll("");
    String words = BETWEEN_WORDS.matcher(bare).replaceAll(" ").strip();
    List<String> usual = List.of(headings.split(" ", -1));
    int rank = usual.indexOf(words.replace(" ", ""));
    if (rank >= 0) {
      return rank;
    }
    var amount = AMOUNT.matcher(words);
    return amount.matches() && amount.group(1).equals(usual.get(0)) ? usual.size() : NO_MATCH;
  }

  boolean fits(String heading) {
    return rank(heading) != NO_MATCH;
  }

  /** Whether a heading is a usual one, and not a phrase that holds one. */
  boolean isUsual(String heading) {
    return rank(heading) < headings.split(" ", -1).length;
  }

  String word() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
