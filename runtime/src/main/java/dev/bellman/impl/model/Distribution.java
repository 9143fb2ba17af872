package dev.bellman.impl.model;

import dev.bellman.Chances;
import dev.bellman.Outcomes;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Labels;
import dev.bellman.internal.numeric.Rounding;
import dev.bellman.internal.tables.Row;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes down the distribution that a rule writes, as a {@link Row}, and checks it. Reusable. */
public final class Distribution<T> implements Chances<T>, Outcomes<T> {
  /** What the numbers mean. */
  public enum Form {
    CHANCES,
    /** Any total will do, and none is taken. */
    RATES,
    /** Only the values and their order count. */
    LIST
  }

  private static final double SUM_TOLERANCE = 1e-7;
  private static final double ROUNDS_TO_ZERO = -1e-12;

  private final Space<T> space;
  private final String kind;
  private final Form form;
  private final Row row = new Row();
  private boolean weights;
  private @Nullable Problem problem;

  /** How many entries the rule wrote, which leaves out the one for {@link #otherwise}. */
  private int written;

  /** The answer that this one has repeated so far. While there is one, {@link #row} stays empty. */
  private @Nullable Distribution<T> original;

  private int repeated;

  private boolean hasOtherwise;
  private @Nullable T otherwise;
  private int otherwiseIndex;
  private int otherwiseHash;
  private double otherwiseReward;

  /**
   * Why the answer is not valid.
   *
   * @param stray the value that is outside the space, if that is the problem
   */
  private record Problem(String code, String text, @Nullable Object stray) {}

  /**
   * An empty distribution over a space.
   *
   * @param kind what a value is called in messages and in the code {@code unknown-<kind>}
   */
  public Distribution(Space<T> space, String kind) {
    this(space, kind, Form.CHANCES);
  }

  Distribution(Space<T> space, String kind, Form form) {
    this.space = space;
    this.kind = kind;
    this.form = form;
  }

  @Override
  public Chances<T> add(T value, double probability) {
    to(value, probability, 0);
    return this;
  }

  @Override
  public Outcomes<T> to(T next, double probability) {
    return to(next, probability, 0);
  }

  @Override
  public Outcomes<T> to(@Nullable T next, double probability, double reward) {
    if (probability <= 0 && probability >= ROUNDS_TO_ZERO) {
      return this;
    }
    if (original != null) {
      int index = original.row.targetIfAlike(repeated, probability, reward);
      if (index >= 0 && space.holds(index, next)) {
        repeated++;
        return this;
      }
      stopRepeating();
    }
    int found = space.find(next);
    int index = found < 0 ? space.admit(next) : found;
    if (index >= 0
        && probability > 0
        && probability < Double.MAX_VALUE
        && RewardLimit.allows(reward)) {
      row.add(index, probability, reward);
    } else {
      noteEntry(next, probability, reward);
    }
    return this;
  }

  @Override
  public Distribution<T> otherwise(T value) {
    return otherwisePaying(value, 0);
  }

  @Override
  public Distribution<T> otherwisePaying(T next, double reward) {
    if (hasOtherwise) {
      note("probability-sum", "calls otherwise twice, for " + otherwise + " and " + next);
    }
    hasOtherwise = true;
    otherwise = next;
    otherwiseReward = reward;
    // The rule may go on to change the value, and a new one joins the space only if it can occur.
    otherwiseIndex = space.find(next);
    otherwiseHash = otherwiseIndex < 0 ? Objects.hashCode(next) : 0;
    return this;
  }

  @Override
  public Distribution<T> normalize() {
    weights = true;
    return this;
  }

  /** Forgets what was written. */
  public void clear() {
    row.clear();
    hasOtherwise = false;
    weights = false;
    problem = null;
    original = null;
  }

  /**
   * Makes an empty answer just compare its entries with a finished one, for as long as they agree.
   */
  void expect(Distribution<T> first) {
    original = first;
    repeated = 0;
  }

  /**
   * Whether this is sure to be the expected answer, and that is valid. If not, call {@link
   * #finish}.
   */
  boolean repeats() {
    Distribution<T> first = original;
    return first != null
        && repeated == first.written
        && first.problem == null
        && problem == null
        && !weights
        && !first.weights
        && hasOtherwise == first.hasOtherwise
        && (!hasOtherwise
            || (otherwiseIndex >= 0
                && otherwiseIndex == first.otherwiseIndex
                && otherwiseReward == first.otherwiseReward));
  }

  /** Call when the rule has returned. Tells whether it wrote a valid distribution. */
  public boolean finish() {
    stopRepeating();
    written = row.size();
    if (form != Form.CHANCES) {
      if (hasOtherwise || weights) {
        note("time-range", "calls otherwise or normalize, but rates have no total to make up");
      }
    } else if (weights && hasOtherwise) {
      note("probability-sum", "calls both otherwise and normalize, but weights leave nothing over");
    } else {
      if (weights && Double.isFinite(row.total())) {
        row.normalize();
      }
      checkTotal(row.total());
    }
    return isValid();
  }

  boolean isValid() {
    return problem == null;
  }

  /** Records why {@link #finish} said no. The call is text such as "step(HIGH, WAIT)". */
  public void report(Faults faults, String rule, Supplier<String> call) {
    report(faults, rule, call, this);
  }

  /** The same, given the rule's second answer, which may show why a value was not found. */
  void report(Faults faults, String rule, Supplier<String> call, Distribution<T> second) {
    Problem found = Objects.requireNonNull(problem);
    Object twin = second.stray();
    faults.add(
        found.code,
        rule,
        () -> {
          String defect = Equality.defect(found.stray, twin);
          return call.get() + " " + found.text + (defect == null ? "" : ". " + defect);
        });
  }

  /** The value that was outside the space, if that was the problem. */
  @Nullable Object stray() {
    return problem == null ? null : problem.stray;
  }

  /** The entries as written, with targets numbered by the space. */
  public Row row() {
    stopRepeating();
    return row;
  }

  @Override
  public String toString() {
    return show(row);
  }

  String show(Row entries) {
    return Labels.firstFew(
        entries.size(),
        k ->
            space.get(entries.target(k))
                + (form == Form.LIST ? "" : " " + Digits.show(entries.chance(k)))
                + (entries.reward(k) == 0 ? "" : " paying " + Digits.show(entries.reward(k))));
  }

  private void stopRepeating() {
    if (original != null) {
      row.addFirst(repeated, original.row);
      original = null;
    }
  }

  private void checkTotal(double total) {
    if (hasOtherwise && 1 - total > 2 * row.size() * Rounding.UNIT) {
      if (otherwiseIndex >= 0 && RewardLimit.allows(otherwiseReward)) {
        row.add(otherwiseIndex, 1 - total, otherwiseReward);
      } else if (otherwiseIndex < 0 && Objects.hashCode(otherwise) != otherwiseHash) {
        note("state-changed", "changes a " + kind + " after passing it to otherwise: use a copy");
      } else {
        to(otherwise, 1 - total, otherwiseReward);
      }
    } else if (!(Math.abs(total - 1) <= SUM_TOLERANCE)) {
      noteTotal(total);
    }
  }

  private void noteEntry(@Nullable T value, double number, double reward) {
    String amount = (form == Form.RATES ? "the rate " : "the probability ") + Digits.show(number);
    if (number > 0 && number < Double.MAX_VALUE) {
      if (RewardLimit.allows(reward)) {
        String verb = form == Form.LIST ? "lists " : "gives " + amount + " to ";
        String text =
            verb
                + value
                + ", which is not among the model's "
                + kind
                + "s"
                + space.whyOutside(value);
        problem = problem != null ? problem : new Problem("unknown-" + kind, text, value);
      } else {
        note("reward-value", "pays on reaching " + value + " " + RewardLimit.explain(reward));
      }
    } else if (form == Form.RATES) {
      note("time-range", "gives " + value + " " + amount + ", but a rate is finite and at least 0");
    } else {
      note("probability-range", "gives " + value + " " + amount + ", not 0 to 1");
    }
  }

  private void noteTotal(double total) {
    // Many outcomes that just fall short are nearly always a count whose tail was dropped.
    String hint =
        total > 0.9 && total < 1 && row.size() > 3
            ? ". If these are counts that were cut off, put the tail on the last one, as"
                + " toEach(Counts.poisson(mean, max), k -> next) does; Counts.of takes any mass"
                + " function"
            : total >= 2 ? ". If these are weights, call normalize()" : "";
    note(
        "probability-sum",
        row.size() == 0
            ? "adds up to 0, not 1: it gives no outcome"
            : "adds up to " + Digits.show(total) + ", not 1: " + this + hint);
  }

  private void note(String code, String text) {
    if (problem == null) {
      problem = new Problem(code, text, null);
    }
  }
}
