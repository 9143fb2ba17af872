package dev.bellman.impl.model;

import dev.bellman.impl.text.Labels;
import dev.bellman.internal.tables.Rewards;
import dev.bellman.internal.tables.Timing;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The named parts of a model's reward, and its measures. */
public final class Ledger {
  /** For a user who has named a rule, and expects a part of that name. */
  public static final String HOW_TO_NAME =
      "Name one with reward(name, rule) or measure(name, rule): named(name) and"
          + " rewardOnObservation(name, rule) only name a rule in messages";

  public static final Ledger EMPTY =
      new Ledger(
          List.of(),
          List.of(),
          name -> {
            throw new AssertionError(name);
          });

  /**
   * What one part or measure pays, signed as the model's tables are.
   *
   * @param steps one for each step, or one for all
   * @param hasFinalValues whether the values at the horizon count towards it
   */
  public record Entry(List<Rewards> steps, boolean hasFinalValues, @Nullable Timing timing) {
    Rewards step(int t) {
      return steps.get(steps.size() == 1 ? 0 : t);
    }

    /** The largest size of anything that it pays in a step, or for a unit of time. */
    double largestAmount() {
      double ofSteps = steps.stream().distinct().mapToDouble(Rewards::largest).max().orElse(0);
      return Math.max(ofSteps, timing == null ? 0 : timing.largestAmount());
    }
  }

  final List<String> parts;
  final List<String> measures;

  /** Before any weights. */
  private final Function<String, Entry> entries;

  private final Weights weights;

  /** No entry is asked for a part that is the only one, since it is the whole reward. */
  public Ledger(List<String> parts, List<String> measures, Function<String, Entry> entries) {
    this(parts, measures, entries, Weights.NONE);
  }

  private Ledger(
      List<String> parts, List<String> measures, Function<String, Entry> entries, Weights weights) {
    this.weights = weights;
    this.parts = List.copyOf(parts);
    this.measures = List.copyOf(measures);
    this.entries = entries;
  }

  boolean isWholeReward(String name) {
    return parts.size() == 1 && parts.contains(name);
  }

  Entry entry(String name) {
    if (!parts.contains(name) && !measures.contains(name)) {
      List<String> names = new ArrayList<>(parts);
      names.addAll(measures);
      throw new IllegalArgumentException(
          ("the model has no part or measure named \"" + name + "\"")
              + (names.isEmpty() ? "" : "; it has " + Labels.firstFew(names))
              + (". " + HOW_TO_NAME));
    }
    return weights.of(name) == 1 ? entries.apply(name) : weights.sum(List.of(name), entries);
  }

  /** The whole reward, of a ledger that has been {@link #scaled}. */
  Entry sumOfParts() {
    return weights.sum(parts, entries);
  }

  /**
   * This ledger with a part multiplied by a factor.
   *
   * @param model the one whose reward these are the parts of
   */
  Ledger scaled(String part, double factor, IndexedModel<?, ?> model) {
    if (!parts.contains(part)) {
      throw new IllegalArgumentException(
          (measures.contains(part)
                  ? "\"" + part + "\" is a measure, which is no part of the reward"
                  : "the reward has no part named \"" + part + "\"")
              + (parts.isEmpty() ? "" : "; its parts are " + Labels.firstFew(parts))
              + ". Only a part has a weight: name one with reward(name, rule)");
    }
    Function<String, Entry> all = entries;
    if (isWholeReward(part) && weights.isEmpty()) {
      Entry whole = model.wholeReward();
      all = name -> name.equals(part) ? whole : entries.apply(name);
    }
    return new Ledger(parts, measures, all, weights.times(part, factor, all.apply(part), model));
  }

  /** Whether the values at the horizon count towards a part of a {@link #scaled} ledger. */
  boolean hasFinalValues(String part) {
    return entries.apply(part).hasFinalValues();
  }

  /** The ledger of a model with another reward, of which these are no longer the parts. */
  Ledger withoutParts() {
    return new Ledger(List.of(), measures, entries);
  }

  Ledger map(UnaryOperator<Entry> change) {
    return new Ledger(parts, measures, name -> change.apply(entry(name)));
  }
}
