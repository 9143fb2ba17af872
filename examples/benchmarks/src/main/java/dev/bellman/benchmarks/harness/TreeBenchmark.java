package dev.bellman.benchmarks.harness;

import dev.bellman.Evaluation;
import dev.bellman.Mdp;
import dev.bellman.MdpBuilder;
import dev.bellman.Policy;
import dev.bellman.Solution;
import dev.bellman.analysis.PolicyTree;
import dev.bellman.benchmarks.Workload;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/**
 * The loss of small trees against that of a {@link GreedyTree}, and the time to fit them. The
 * arguments name models; with none, all are run.
 */
public final class TreeBenchmark {
  private static final List<Workload> TUNED_ON =
      List.of(
          Workload.LOST_SALES,
          Workload.PLATELETS,
          Workload.POLLING,
          Workload.OVERHAUL,
          Workload.RESERVOIR,
          Workload.MICROGRID,
          Workload.LOT_SIZING,
          Workload.PIG);
  private static final List<Workload> SET_ASIDE =
      List.of(Workload.ADMISSION, Workload.DUAL_SOURCING, Workload.OIL_FIELD, Workload.JOB_SEARCH);
  private static final int[] SIZES = {8, 16};
  private static final int TIMED_SOLVES = 5;

  private final MarkdownTable table =
      new MarkdownTable(
          "Model",
          "States",
          "Loss, 8",
          "Greedy",
          "Ratio",
          "Loss, 16",
          "Greedy",
          "Ratio",
          "Fit, 16",
          "Solves");
  private final List<double[]> ratios = new ArrayList<>();

  private TreeBenchmark() {}

  /** Prints the tables. */
  public static void main(String[] arguments) {
    if (arguments.length > 0) {
      print(
          "Trees",
          Arrays.stream(arguments)
              .map(name -> Workload.valueOf(name.toUpperCase(Locale.ROOT)))
              .toList());
    } else {
      print("Trees, on the models that the search was tuned on", TUNED_ON);
      print("Trees, on models that were set aside", SET_ASIDE);
    }
  }

  private static void print(String heading, List<Workload> models) {
    TreeBenchmark run = new TreeBenchmark();
    models.forEach(model -> run.measure(model.toString(), model.build()));
    String none = Units.MISSING;
    run.table.add(
        "geometric mean", none, none, none, run.mean(0), none, none, run.mean(1), none, none);
    System.out.println(
        run.table.section(
            heading,
            "Losses are from the start, or else from the worst state. Both trees ask about the"
                + " components of the states. The fit includes its proof, and the last column is"
                + " its time over that of a plain solve."));
  }

  private String mean(int size) {
    return Units.times(
        Math.exp(
            ratios.stream().mapToDouble(ratio -> Math.log(ratio[size])).average().orElseThrow()));
  }

  private <S, A> void measure(String name, Mdp<S, A> plain) {
    Mdp<S, A> mdp = withFeatures(plain, false);
    double[] solves = new double[TIMED_SOLVES];
    for (int k = 0; k < solves.length; k++) {
      long begun = System.nanoTime();
      mdp.solve();
      solves[k] = Timing.secondsSince(begun);
    }
    Arrays.sort(solves);
    Solution<S, A> best = mdp.solve();
    GreedyTree<S, A> greedy = greedy(best);
    List<String> row = new ArrayList<>(List.of(Units.count(mdp.states().size())));
    double[] ratio = new double[SIZES.length];
    double seconds = 0;
    for (int k = 0; k < SIZES.length; k++) {
      long begun = System.nanoTime();
      PolicyTree<S, A> tree = PolicyTree.of(best).maxLeaves(SIZES[k]).fit();
      seconds = Timing.secondsSince(begun);
      double own = loss(best, tree.policy());
      double other = loss(best, greedy.grownTo(SIZES[k]));
      ratio[k] = own / other;
      row.addAll(List.of(figure(own), figure(other), Units.times(ratio[k])));
    }
    row.addAll(List.of(Units.time(seconds), Units.times(seconds / solves[TIMED_SOLVES / 2])));
    ratios.add(ratio);
    table.add(name, row.toArray(String[]::new));
  }

  private static String figure(double loss) {
    return String.format(Locale.ROOT, "%.4g", loss);
  }

  /** At least a thousandth of a percent of the value, so that no lossless tree sways a mean. */
  static <S, A> double loss(Solution<S, A> best, Policy<S, A> policy) {
    Mdp<S, A> mdp = best.model();
    Evaluation<S, A> own = mdp.evaluate(policy);
    ToDoubleFunction<S> gap = state -> Math.abs(best.value(state) - own.value(state));
    double loss =
        mdp.initial().isEmpty()
            ? mdp.states().stream().mapToDouble(gap).max().orElseThrow()
            : Math.abs(best.expectedReturn() - own.expectedReturn());
    return Math.max(loss, 1e-5 * Math.abs(best.value(mdp.states().get(0))));
  }

  static <S, A> GreedyTree<S, A> greedy(Solution<S, A> best) {
    Mdp<S, A> mdp = best.model();
    List<ToDoubleFunction<S>> coordinates = new ArrayList<>();
    for (RecordComponent component : components(mdp)) {
      Function<S, Object> value = reader(component);
      if (component.getType().isEnum()) {
        for (Object constant : component.getType().getEnumConstants()) {
          coordinates.add(state -> value.apply(state).equals(constant) ? 1 : 0);
        }
      } else if (component.getType() == boolean.class) {
        coordinates.add(state -> value.apply(state).equals(true) ? 1 : 0);
      } else {
        coordinates.add(state -> ((Number) value.apply(state)).doubleValue());
      }
    }
    return new GreedyTree<>(
        best, mdp.initial().isEmpty() ? withFeatures(mdp, true) : mdp, coordinates);
  }

  /**
   * A copy whose features are the components of its states. The models themselves have none, since
   * they also run on versions of Bellman that know no features.
   */
  static <S, A> Mdp<S, A> withFeatures(Mdp<S, A> mdp, boolean startAnywhere) {
    List<S> states = mdp.states();
    MdpBuilder<S, A> copy =
        Mdp.builder(states, mdp.actions())
            .discount(mdp.discount())
            .terminal(mdp::isTerminal)
            .actions(state -> mdp.actions(state))
            .transition(
                (state, action, next) ->
                    mdp.outcomes(state, action).forEach(it -> next.to(it.next(), it.probability())))
            .reward((state, action) -> mdp.reward(state, action));
    if (mdp.minimizes()) {
      copy.minimize();
    }
    if (startAnywhere) {
      copy.initialChances(start -> states.forEach(state -> start.add(state, 1.0 / states.size())));
    } else if (!mdp.initial().isEmpty()) {
      copy.initialChances(start -> mdp.initial().forEach(start::add));
    }
    components(mdp).forEach(component -> copy.feature(component.getName(), reader(component)));
    return copy.build();
  }

  private static List<RecordComponent> components(Mdp<?, ?> mdp) {
    return List.of(mdp.states().get(0).getClass().getRecordComponents());
  }

  private static <S> Function<S, Object> reader(RecordComponent component) {
    Method accessor = component.getAccessor();
    accessor.setAccessible(true);
    return state -> {
      try {
        return accessor.invoke(state);
      } catch (ReflectiveOperationException failed) {
        throw new LinkageError(failed.getMessage(), failed);
      }
    };
  }
}
