package dev.bellman.processor.probe;

import dev.bellman.spi.Inspection;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * One model to run, as the probe's form of a generated class hands it over.
 *
 * @param model builds and checks it
 * @param stateDigits takes a state apart
 * @param actionDigits takes an action apart
 * @param featureOwners the classes that a call of a {@code @Feature} may load
 * @param variants a sample with one input at an end of its range
 */
public record ProbeSubject<S, A>(
    Supplier<Inspection<S, A>> model,
    BiConsumer<S, ValueDigits> stateDigits,
    BiConsumer<A, ValueDigits> actionDigits,
    List<String> featureOwners,
    List<Variant<S, A>> variants) {
  /**
   * A sample with one input changed.
   *
   * @param change says which, and to what
   */
  public record Variant<S, A>(String change, Supplier<Inspection<S, A>> model) {}

  /** The instances that a {@code @Sample} method gave. Their values are never written out. */
  public static <M, S, A> List<ProbeSubject<S, A>> ofSamples(
      List<? extends M> samples,
      Function<M, Inspection<S, A>> inspection,
      Function<M, List<Variant<S, A>>> variants) {
    if (Objects.requireNonNull(samples, "the list is null").isEmpty()) {
      throw new IllegalArgumentException("the list of samples is empty");
    }
    List<ProbeSubject<S, A>> subjects = new ArrayList<>();
    for (M sample : samples) {
      Objects.requireNonNull(sample, "the sample is null");
      subjects.add(
          new ProbeSubject<>(
              () -> inspection.apply(sample),
              (s, to) -> {},
              (a, to) -> {},
              List.of(),
              variants.apply(sample)));
    }
    return subjects;
  }
}
