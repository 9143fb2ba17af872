package dev.bellman.impl.model;

import dev.bellman.InvalidModelException;
import dev.bellman.ModelFault;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Collects the faults of one check: a few of each kind, so that one kind can't hide the rest. */
public final class Faults {
  private static final int MAX_SHOWN = 20;
  private static final int MAX_OF_A_KIND = 5;
  private static final int MAX_SEEN = 1000;

  /** How the names of classes start whose frames are not the user's. */
  private static final List<String> LIBRARY_CLASSES =
      List.of(
          "java.",
          "jdk.",
          "sun.",
          "kotlin.",
          "dev.bellman.impl.",
          "dev.bellman.internal.",
          "dev.bellman.spi.",
          "dev.bellman.Counts");

  private final List<ModelFault> shown = new ArrayList<>();
  private int seen;

  /** No faults so far. */
  public Faults() {}

  /** The exception for one fault of the model as a whole. */
  public static InvalidModelException single(String code, String message) {
    return new InvalidModelException(List.of(new ModelFault(code, "", message, null)));
  }

  /** The exception for a model that doesn't fit in the heap, which its cause tells apart. */
  public static InvalidModelException outOfHeap(String message) {
    Throwable cause = new OutOfMemoryError("the heap is too small for the model");
    return new InvalidModelException(List.of(new ModelFault("too-large", "", message, cause)));
  }

  /** Records a fault, and throws all once there are too many to go on. */
  public void add(String code, String rule, Supplier<String> message) {
    add(code, rule, message, null);
  }

  /** Records that a call, given as text such as "step(HIGH, WAIT)", threw. */
  public void threw(String rule, Supplier<String> call, Throwable thrown) {
    if (thrown instanceof OutOfMemoryError error) {
      throw error;
    }
    add("rule-throws", rule, () -> call.get() + " throws " + thrown + userFrame(thrown), thrown);
  }

  /** Records that a call gave two different answers. */
  public void differs(String rule, Supplier<String> call, String first, String second) {
    add(
        "not-repeatable",
        rule,
        () ->
            call.get()
                + " answers ["
                + first
                + "] and then ["
                + second
                + "]: a rule must depend on its arguments alone."
                + " Give chances instead of sampling, and put any memory in the state");
  }

  /** The answer that a call gives twice in a row; null if a fault was recorded. */
  public <T> @Nullable T agreed(String rule, Supplier<String> call, Supplier<T> question) {
    T first;
    T second;
    try {
      first = question.get();
      second = question.get();
    } catch (Throwable thrown) {
      threw(rule, call, thrown);
      return null;
    }
    if (first.equals(second)) {
      return first;
    }
    differs(rule, call, first.toString(), second.toString());
    return null;
  }

  public boolean isEmpty() {
    return seen == 0;
  }

  /** Throws the faults, if there are any. */
  public void throwIfAny() {
    if (seen > shown.size()) {
      String count = (seen >= MAX_SEEN ? "at least " : "") + (seen - shown.size());
      shown.add(new ModelFault("more-faults", "", "and " + count + " more like these", null));
    }
    if (seen > 0) {
      throw new InvalidModelException(shown);
    }
  }

  private void add(String code, String rule, Supplier<String> message, @Nullable Throwable cause) {
    seen++;
    if (shown.stream().filter(f -> f.code().equals(code) && f.rule().equals(rule)).count()
        < MAX_OF_A_KIND) {
      shown.add(new ModelFault(code, rule, message.get(), cause));
    }
    if (shown.size() >= MAX_SHOWN || seen >= MAX_SEEN) {
      throwIfAny();
    }
  }

  private static String userFrame(Throwable thrown) {
    for (StackTraceElement frame : thrown.getStackTrace()) {
      String type = frame.getClassName();
      if (LIBRARY_CLASSES.stream().noneMatch(type::startsWith)) {
        String place = frame.getFileName() + ":" + frame.getLineNumber();
        return ", at " + type + "." + frame.getMethodName() + "(" + place + ")";
      }
    }
    return "";
  }
}
