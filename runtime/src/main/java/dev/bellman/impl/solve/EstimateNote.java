package dev.bellman.impl.solve;

import dev.bellman.BellmanException;
import dev.bellman.Mdp;
import dev.bellman.Policy;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.Origin;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Exhibit;
import dev.bellman.impl.text.Labels;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What every result on a model from a log says of itself: the size of the log, and the range of
 * what its policy really earns or why there is none.
 */
public final class EstimateNote {
  /** What an error bound is called where it leaves out the error of the estimate. */
  public static final String BOUND_NAME = "Solver's error on the estimated model";

  private final Origin origin;
  private final List<String> sentences = new ArrayList<>();
  private Map<String, String> figures = Map.of();

  private EstimateNote(Origin origin) {
    this.origin = origin;
    sentences.add(origin.source() + ".");
  }

  /** The note for figures that have no range; empty unless the model is from a log. */
  public static Optional<EstimateNote> of(Mdp<?, ?> model) {
    return plain(model).map(note -> note.noRange("these figures"));
  }

  /** The note for a policy's expected total, which takes a robust evaluation. */
  public static <S, A> Optional<EstimateNote> of(Mdp<S, A> model, Policy<S, A> policy) {
    return plain(model).map(note -> note.withRange(IndexedModel.of(model), policy, "the policy's"));
  }

  /** Adds the note, if there is one, to an analysis that has no single policy. */
  public static void addTo(Exhibit exhibit, Mdp<?, ?> model) {
    of(model).ifPresent(note -> exhibit.note(note.sentences));
  }

  /** Adds the note, if there is one, to an analysis that gives a policy. */
  public static <S, A> void addTo(
      Exhibit exhibit, Mdp<S, A> model, Policy<S, A> policy, String whose) {
    plain(model)
        .map(note -> note.withRange(IndexedModel.of(model), policy, whose))
        .ifPresent(note -> exhibit.note(note.sentences));
  }

  /** What ends the text of figures that have no range: a line break and the note, or nothing. */
  public static String after(@Nullable IndexedModel<?, ?> model) {
    return model == null ? "" : of(TabularMdp.of(model)).map(note -> "\n" + note).orElse("");
  }

  /** Whether the model is from a log. */
  public static boolean concerns(Mdp<?, ?> model) {
    return originOf(model) != null;
  }

  /** How a heading names its bound, such as "error bound 1e-9". */
  public static String bound(Mdp<?, ?> model, String name, double bound) {
    return name + " " + Digits.bound(bound) + (concerns(model) ? " on the estimated model" : "");
  }

  /** Such as "Estimated from a log of 300 steps in 1 episode". */
  public String source() {
    return origin.source();
  }

  /** The source, then the range or why there is none, then what the range assumes. */
  public List<String> sentences() {
    return sentences;
  }

  @Override
  public String toString() {
    return String.join(" ", sentences);
  }

  /** The range as a headline figure, if there is one. */
  Map<String, String> figures() {
    return figures;
  }

  private static @Nullable Origin originOf(Mdp<?, ?> model) {
    return IndexedModel.of(model).legend().origin();
  }

  private static Optional<EstimateNote> plain(Mdp<?, ?> model) {
    return Optional.ofNullable(originOf(model)).map(EstimateNote::new);
  }

  private EstimateNote noRange(String what) {
    sentences.add("The real process may differ, and there is no range for " + what + ".");
    return this;
  }

  private <S, A> EstimateNote withRange(
      IndexedModel<S, A> model, Policy<S, A> policy, String whose) {
    String word = model.minimizes() ? "cost" : "return";
    Origin.Range range;
    try {
      range = origin.range(model, policy);
    } catch (IllegalStateException | IllegalArgumentException | BellmanException none) {
      // Printing must not fail, even if a rule of the estimator is faulty for an unseen step.
      return noRange("its " + word + ": " + Labels.visible(String.valueOf(none.getMessage())));
    }
    String confidence = Digits.show(100 * origin.confidence()) + "% confidence";
    String ends = model.legend().units().withUnit(Digits.range(range.lower(), range.upper()));
    String start =
        model.start().size() == 1
            ? Labels.readable(model.states().get(model.start().state(0)))
            : "the logged starts";
    figures = Map.of("Real " + word + ", with " + confidence, ends);
    sentences.add(
        ("With " + confidence + ", " + whose + " real expected " + word)
            + (" from " + start + " is " + ends + "."));
    if (!range.assumptions().isEmpty()) {
      sentences.add("That assumes that " + String.join("; that ", range.assumptions()) + ".");
    }
    return this;
  }
}
