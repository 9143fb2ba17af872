package dev.bellman.internal.kernels;

import static com.google.common.truth.Truth.assertThat;

import dev.bellman.Mdp;
import dev.bellman.Zoo;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Team;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each way to sweep a policy against the plain loop of {@link Tables#mean}. */
class PolicySweepsTest {
  private static final double DISCOUNT = 0.7;
  private static final Team ALONE = new Team(1);

  @ParameterizedTest
  @EnumSource
  void sweepsConvergeToTheCorrectionOfEachPolicyInTurn(Zoo kind) {
    // Large enough for two blocks, and the ragged model for its rows to be copied.
    TableStructure structure = structure(kind.build(kind == Zoo.STOCK ? 5000 : 10_000, DISCOUNT));
    Tables tables = structure.tables;
    OrderedPolicy ordered = new OrderedPolicy(structure, DISCOUNT, ALONE);
    List<PolicySweeps> forms = new ArrayList<>();
    forms.add(ordered);
    forms.add(new PolicyRows(structure, DISCOUNT, ALONE));
    if (tables.states <= 1000) {
      forms.add(new DenseColumns(tables, DISCOUNT, ALONE));
    }
    SplittableRandom random = new SplittableRandom(1);
    int[] choice = new int[tables.states];
    double[] r = new double[tables.states];
    Arrays.setAll(r, s -> tables.isTerminal(s) ? 0 : random.nextDouble(-1, 1));
    // Rows are laid out anew, changed where they are, moved to the end, and kept.
    for (double changed : new double[] {1, 0.02, 0.5, 0, 0.1}) {
      for (int s = 0; s < choice.length; s++) {
        if (tables.isTerminal(s)) {
          choice[s] = -1;
        } else if (random.nextDouble() < changed) {
          choice[s] = random.nextInt(tables.pairStart[s], tables.pairStart[s + 1]);
        }
      }
      if (changed == 0) {
        ordered.reorder(choice);
      }
      for (PolicySweeps form : forms) {
        form.follow(choice);
        double[] x = swept(form, r, 40);
        double worst = 0;
        for (int s = 0; s < x.length; s++) {
          double wanted = choice[s] < 0 ? 0 : r[s] + DISCOUNT * tables.mean(choice[s], x);
          worst = Math.max(worst, Math.abs(x[s] - wanted));
          if (choice[s] < 0) {
            assertThat(x[s]).isEqualTo(0.0);
          }
        }
        assertThat(worst).isLessThan(2e-5);
      }
    }
  }

  @Test
  void oneSweepInTheOrderFoundCarriesAValueAlongAShuffledPath() {
    List<Integer> cells = new ArrayList<>(IntStream.range(0, 500).boxed().toList());
    Collections.shuffle(cells, new Random(1));
    TableStructure structure =
        structure(
            Mdp.builder(cells, List.of(0))
                .discount(0.99)
                .terminal(s -> s == 0)
                .transition((s, a, next) -> next.to(s - 1, 1))
                .reward(s -> 1)
                .build());
    Tables tables = structure.tables;
    int[] choice = new int[tables.states];
    Arrays.setAll(choice, s -> tables.isTerminal(s) ? -1 : tables.pairStart[s]);
    OrderedPolicy ordered = new OrderedPolicy(structure, 0.99, ALONE);
    ordered.follow(choice);

    ordered.reorder(choice);
    ordered.follow(choice);

    double[] x = swept(ordered, cells.stream().mapToDouble(s -> s == 0 ? 0 : 1).toArray(), 1);
    for (int s = 0; s < x.length; s++) {
      assertThat(x[s]).isWithin(1e-3).of((1 - Math.pow(0.99, cells.get(s))) / 0.01);
    }
  }

  private static double[] swept(PolicySweeps form, double[] r, int sweeps) {
    float[] byPosition = new float[r.length];
    for (int s = 0; s < r.length; s++) {
      byPosition[form.position[s]] = (float) r[s];
    }
    float[] b = new float[r.length];
    float[] x = new float[2 * r.length];
    for (int sweep = 0; sweep < sweeps; sweep++) {
      for (int block = 0; block < form.blocks.count; block++) {
        int from = form.blocks.start(block);
        int to = form.blocks.start(block + 1);
        form.load(block, from, to, byPosition, b);
        form.sweep(block, from, to, b, x);
      }
      System.arraycopy(x, 0, x, r.length, r.length);
    }
    return Arrays.stream(form.position).mapToDouble(i -> x[i]).toArray();
  }

  private static TableStructure structure(Mdp<Integer, Integer> mdp) {
    return IndexedModel.of(mdp).steps().structure(0);
  }
}
