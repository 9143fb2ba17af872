package dev.bellman.analysis;

import dev.bellman.Mdp;
import dev.bellman.Options;
import dev.bellman.Solution;
import dev.bellman.impl.solve.SimilarModels;
import dev.bellman.impl.text.Digits;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** What one call of a study's function is given. */
final class StudyPoint implements Study.Inputs {
  private final Study<?> study;
  private final double[] values;
  private final SplittableRandom random;
  private final WarmStart start;
  private final List<Solution<?, ?>> solved = new ArrayList<>();

  private boolean drew;

  /** Kept, since a model's builder turns what its rules throw into faults of the model. */
  private @Nullable IllegalArgumentException misuse;

  /**
   * The solutions of two earlier points, in the order in which each solved its models.
   *
   * @param reach how far the next point lies beyond the last, in steps from the one before to it
   */
  record WarmStart(List<Solution<?, ?>> last, List<Solution<?, ?>> before, double reach) {
    static final WarmStart NONE = from(List.of());

    static WarmStart from(List<Solution<?, ?>> last) {
      return new WarmStart(last, List.of(), 0);
    }
  }

  StudyPoint(Study<?> study, double[] values, long seed, WarmStart start) {
    this.study = study;
    this.values = values;
    this.random = new SplittableRandom(seed);
    this.start = start;
  }

  @Override
  public double get(String name) {
    try {
      return values[study.space.indexOf(name)];
    } catch (IllegalArgumentException unknown) {
      misuse = unknown;
      throw unknown;
    }
  }

  @Override
  public int getInt(String name) {
    double value = get(name);
    if (!study.space.input(name).whole()) {
      misuse = new IllegalArgumentException("getInt needs \"" + name + "\" to be a wholeInput");
      throw misuse;
    }
    if (value != (int) value) {
      throw new IllegalArgumentException(name + " is too large for an int: " + Digits.exact(value));
    }
    return (int) value;
  }

  @Override
  public SplittableRandom random() {
    drew = true;
    return random;
  }

  @Override
  public <S, A> Solution<S, A> solve(Mdp<S, A> model, Options options) {
    int k = solved.size();
    Solution<S, A> solution =
        SimilarModels.solve(
            model,
            k < start.last.size() ? start.last.get(k) : null,
            k < start.before.size() ? start.before.get(k) : null,
            start.reach,
            study.options.threads() > 1 ? options.threads(1) : options);
    solved.add(solution);
    return solution;
  }

  List<Solution<?, ?>> solved() {
    return solved;
  }

  /** Whether the function asked for random numbers. */
  boolean drew() {
    return drew;
  }

  /** A fault in the study itself would spoil every point, so it is no failure of this one. */
  void throwIfMisused() {
    if (misuse != null) {
      throw misuse;
    }
  }
}
