package dev.bellman.impl.model;

import dev.bellman.Chances;
import dev.bellman.internal.tables.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Asks a rule for a distribution twice in a row, and the first few once more at the end, which
 * exposes rules that sample or remember.
 */
public final class TwiceAsked<T> {
  /** How many questions of one kind are put again at the end. */
  public static final int MAX_REMEMBERED = 256;

  private final Space<T> space;
  private final Distribution<T> first;
  private final Distribution<T> second;

  private final Faults faults;
  private final List<Remembered<T>> remembered = new ArrayList<>();
  private boolean remembers = true;

  /** Whether both answers to the last question were valid and the same. */
  private boolean agreed;

  private int sizeBefore;

  private record Remembered<T>(
      String rule, Supplier<String> call, Consumer<? super Distribution<T>> question, Row answer) {}

  /** See {@link Distribution#Distribution} for {@code kind}. */
  public TwiceAsked(Space<T> space, String kind, Faults faults) {
    this(space, kind, Distribution.Form.CHANCES, faults);
  }

  public TwiceAsked(Space<T> space, String kind, Distribution.Form form, Faults faults) {
    this.space = space;
    this.first = new Distribution<>(space, kind, form);
    this.second = new Distribution<>(space, kind, form);
    this.faults = faults;
  }

  /**
   * The rule's answer, valid until the next call; null if a fault was recorded. While this {@link
   * #remembers}, it keeps both functions.
   *
   * @param call the call as text, such as "start()"
   * @param question calls the rule with its {@link Chances} or outcomes
   */
  public @Nullable Row ask(
      String rule, Supplier<String> call, Consumer<? super Distribution<T>> question) {
    return askTwice(rule, call, question) ? conclude(rule, call, question) : null;
  }

  /**
   * Begins a question, for a caller that puts it itself. The rule writes to the result, and then to
   * each result of {@link #after}.
   */
  public Distribution<T> begin() {
    first.clear();
    second.clear();
    sizeBefore = remembers() ? space.size() : Integer.MAX_VALUE;
    return first;
  }

  /** Ends an answer, and returns where to write the next; null after the second. */
  public @Nullable Distribution<T> after(Distribution<T> answer) {
    if (answer == second) {
      agreed =
          second.repeats()
              || (second.finish() && first.isValid() && second.row().sameAs(first.row()));
      return null;
    }
    first.finish();
    // New values are at first looked up again, which shows that their hashes agree with equals.
    if (space.size() <= sizeBefore) {
      second.expect(first);
    }
    return second;
  }

  /**
   * The answer if there is no more to do about it; else null, and {@link #conclude} must follow.
   */
  public @Nullable Row routineAnswer() {
    return agreed && !remembers() ? first.row() : null;
  }

  /** As {@link #ask}, once both answers are written. */
  public @Nullable Row conclude(
      String rule, Supplier<String> call, Consumer<? super Distribution<T>> question) {
    if (!agreed) {
      report(rule, call);
      return null;
    }
    if (remembers()) {
      remembered.add(new Remembered<>(rule, call, question, first.row().copy()));
      remembers = remembered.size() < MAX_REMEMBERED;
    }
    return first.row();
  }

  public boolean remembers() {
    return remembers;
  }

  /** Puts the first questions again, and records a fault for each answer that has changed. */
  public void askAgain() {
    for (Remembered<T> earlier : remembered) {
      if (!askTwice(earlier.rule, earlier.call, earlier.question)) {
        continue;
      }
      if (!agreed) {
        report(earlier.rule, earlier.call);
      } else if (!first.row().sameAs(earlier.answer)) {
        faults.differs(earlier.rule, earlier.call, first.show(earlier.answer), first.toString());
      }
    }
  }

  /** Tells whether the rule returned both times. */
  private boolean askTwice(
      String rule, Supplier<String> call, Consumer<? super Distribution<T>> question) {
    try {
      for (Distribution<T> answer = begin(); answer != null; answer = after(answer)) {
        question.accept(answer);
      }
      return true;
    } catch (Throwable thrown) {
      faults.threw(rule, call, thrown);
      return false;
    }
  }

  private void report(String rule, Supplier<String> call) {
    if (!first.isValid()) {
      first.report(faults, rule, call, second);
      return;
    }
    Row one = first.row();
    Row other = second.row();
    int k = 0;
    while (k < one.size() && k < other.size() && one.target(k) == other.target(k)) {
      k++;
    }
    Object twin = k < other.size() ? space.get(other.target(k)) : second.stray();
    String defect =
        k < one.size() && !space.hasChanged(one.target(k))
            ? Equality.defect(space.get(one.target(k)), twin)
            : null;
    if (defect == null) {
      faults.differs(rule, call, first.toString(), second.toString());
    } else {
      faults.add("no-equality", rule, () -> call.get() + " never gives equal values: " + defect);
    }
  }
}
