package dev.bellman.impl.solve;

import dev.bellman.ConstrainedLongRunSolution;
import dev.bellman.ConstrainedSolution;
import dev.bellman.Options;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.internal.constrained.PairFlows;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The evaluation of the best policy within limits, with what is proved about it. */
final class LimitsResult {
  private LimitsResult() {}

  /**
   * The result that suits the criterion.
   *
   * @param results the policy's, for the reward and then for each limit
   */
  static <S, A> ConstrainedSolution<S, A> of(
      List<TabularEvaluation<S, A>> results, Options options, LimitsProof proof, PairFlows policy) {
    IndexedModel<S, A> mdp = results.get(0).mdp;
    List<S> randomized =
        IntStream.range(0, policy.points())
            .filter(point -> policy.count(point) > 1)
            .mapToObj(point -> mdp.states().get(point % mdp.states().size()))
            .distinct()
            .collect(Collectors.collectingAndThen(Collectors.toList(), List::copyOf));

    final class OfSum extends TabularEvaluation<S, A>
        implements ConstrainedSolution<S, A>, LimitsProof.Holder {
      OfSum() {
        super(results.get(0), options, proof.byMeasure(results));
      }

      @Override
      public LimitsProof proof() {
        return proof;
      }

      @Override
      public List<S> randomizedStates() {
        return randomized;
      }

      @Override
      public String toString() {
        return super.toString() + "\n" + proof;
      }
    }

    final class OfAverage extends TabularLongRunEvaluation<S, A>
        implements ConstrainedLongRunSolution<S, A>, LimitsProof.Holder {
      OfAverage() {
        super(results.get(0), options, proof.byMeasure(results));
      }

      @Override
      public LimitsProof proof() {
        return proof;
      }

      @Override
      public List<S> randomizedStates() {
        return randomized;
      }

      @Override
      public String toString() {
        return super.toString() + "\n" + proof;
      }
    }

    return mdp.criterion().isAverage() ? new OfAverage() : new OfSum();
  }
}
