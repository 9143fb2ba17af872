package dev.bellman.internal.constrained;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Where very many actions tie, the policies of a mixture differ in too many states for {@link
 * Purification}. This rounds the less visited of them at random, alike in all the policies, and
 * keeps the result if the others can be mixed anew to make up for it.
 */
final class Thinning {
  /** So few states are left to {@link Purification}. */
  private static final int FEW_STATES = 48;

  private static final int MAX_FAILURES = 12;

  private Thinning() {}

  static Mixture of(FlowProblem problem, Mixture found) {
    SplittableRandom random = new SplittableRandom(0);
    Mixture mixture = found;
    int[] disputed = disputed(mixture);
    for (int failures = 0; disputed.length > FEW_STATES && failures < MAX_FAILURES; ) {
      List<int[]> choices = new ArrayList<>();
      mixture.parts().forEach(part -> choices.add(part.choice().clone()));
      for (int i = 0; i < disputed.length / (2 + failures / 2); i++) {
        int s = disputed[i];
        int pair = draw(mixture, s, random);
        choices.forEach(choice -> choice[s] = pair);
      }
      List<Mixture.Part> rounded = new ArrayList<>();
      choices.forEach(choice -> rounded.add(Mixture.Part.of(problem, choice, null)));
      Mixture remixed = mixture.remixed(rounded, new double[mixture.slack().length]);
      if (remixed == null) {
        failures++;
      } else {
        mixture = remixed;
        disputed = disputed(mixture);
      }
    }
    return mixture;
  }

  /** The states in which the mixture takes several pairs, the least visited first. */
  private static int[] disputed(Mixture mixture) {
    List<Mixture.Part> parts = mixture.parts();
    return IntStream.range(0, mixture.priced().length)
        .filter(s -> parts.stream().anyMatch(part -> part.choice()[s] != parts.get(0).choice()[s]))
        .filter(s -> parts.stream().filter(part -> part.visits()[s] > 0).count() > 1)
        .boxed()
        .sorted(Comparator.comparingDouble(s -> flow(mixture, s)))
        .mapToInt(Integer::intValue)
        .toArray();
  }

  private static double flow(Mixture mixture, int s) {
    return mixture.parts().stream().mapToDouble(part -> part.chance() * part.visits()[s]).sum();
  }

  private static int draw(Mixture mixture, int s, SplittableRandom random) {
    double left = random.nextDouble() * flow(mixture, s);
    int pair = -1;
    for (Mixture.Part part : mixture.parts()) {
      pair = left >= 0 ? part.choice()[s] : pair;
      left -= part.chance() * part.visits()[s];
    }
    return pair;
  }
}
