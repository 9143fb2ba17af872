package dev.bellman.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.bellman.CompiledPolicy;
import dev.bellman.Mdp;
import dev.bellman.analysis.PolicyTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Compiled trees of random models decide as the fitted trees do, with no Bellman beside them. */
class RandomTreesTest {
  private static final int MODELS = Integer.getInteger("trees.models", 6);
  private static final long SEED = Long.getLong("trees.seed", 1);

  /** States with every kind of feature, and with text that would be code if it were not escaped. */
  private static final String STATES =
      """
      final class Parts {
        enum Colour { RED, GREEN, BLUE, GREY, PINK }
        record Bag(boolean full, float kilos) { @Feature long grams() { return (long) (1000 * kilos); } }
        sealed interface S permits Idle, Job, Mode {}
        record Idle() implements S {}
        record Job(int size, Colour colour, Bag bag, String tag) implements S {}
        enum Mode implements S { OFF, TEST, DONE }
        record Flat(int size, Colour colour, String tag, char mark, double level, java.math.BigDecimal price, Boolean on) {}
        record Move(int by, String note) {}
        static final List<String> TAGS = List.of("a\\nint x;", "*/ \\\\u000a $L \\"", "\\ud800", "");

        static List<S> nested() {
          Random random = new Random(0);
          Set<S> all = new LinkedHashSet<>(List.of(new Idle(), Mode.OFF, Mode.TEST, Mode.DONE));
          while (all.size() < 30) {
            Bag bag = random.nextInt(3) == 0 ? null : new Bag(random.nextBoolean(), random.nextInt(4) / 10f);
            all.add(new Job(random.nextInt(5), Colour.values()[random.nextInt(5)], bag, TAGS.get(random.nextInt(4))));
          }
          return List.copyOf(all);
        }

        static List<Flat> flat() {
          Random random = new Random(0);
          Set<Flat> all = new LinkedHashSet<>();
          while (all.size() < 30) {
            all.add(new Flat(random.nextInt(5), Colour.values()[random.nextInt(5)], TAGS.get(random.nextInt(4)),
                "'\\n\\\\x".charAt(random.nextInt(4)), random.nextInt(4) == 0 ? Double.NaN : random.nextInt(3),
                java.math.BigDecimal.valueOf(random.nextInt(3), 1), random.nextInt(4) == 0 ? null : random.nextBoolean()));
          }
          return List.copyOf(all);
        }

        static double noise(Object... keys) {
          return new SplittableRandom(Arrays.toString(keys).hashCode()).nextDouble();
        }
      }
      """;

  private static final String MODEL =
      """
      @MdpModel(CRITERION, compilePolicy = true, maxLeaves = LEAVES)
      class NAME {
        static final List<STATE> ALL = Parts.LIST();
        HEAVY
        @States static List<STATE> all() { return ALL; }
        @Actions static List<ACTION> offered(STATE s) {
          List<ACTION> some = new ArrayList<>(List.of(CHOICES));
          Collections.shuffle(some, new Random(SEED + ALL.indexOf(s)));
          return some.subList(0, some.size() - (int) (SCARCITY * Parts.noise(SEED, s)));
        }
        @Terminal static boolean over(STATE s) { return ALL.indexOf(s) == LAST; }
        @Transition static void step(STATE s, ACTION a, Outcomes<STATE> next) {
          next.to(ALL.get((int) (30 * Parts.noise(SEED, s, a))), 0.7).otherwise(ALL.get(REST));
        }
        @Reward static double pay(STEP STATE s, ACTION a) {
          return Parts.noise(SEED, KEYS a, s) + (List.<Object>of(a).get(0) instanceof Number n ? -Math.abs(n.intValue() + third(s) - 3) : 0);
        }
        @Feature static int third(STATE s) { return ALL.indexOf(s) % 3; }
        @Feature static Parts.Colour shade(STATE s) { return s.toString().contains("RED") ? null : Parts.Colour.values()[ALL.indexOf(s) % 5]; }
      }
      final class NAMEApp {
        static List<String> decisions() {
          List<String> all = new ArrayList<>();
          for (int t = 0; t < STEPS; t++) {
            for (STATE s : Parts.LIST()) {
              all.add(NAMEEvaluator.isTerminal(s) ? "over" : "" + NAMEEvaluator.action(AT s));
            }
          }
          return all;
        }
      }
      """;

  private static final List<List<String>> ACTIONS =
      List.of(
          List.of("Integer", "0, 1, 2, 3"),
          List.of("Long", "0L, 1L, 2L, 4L"),
          List.of("Parts.Colour", "Parts.Colour.values()"),
          List.of("String", "Parts.TAGS.toArray(new String[0])"),
          List.of("List<Integer>", "List.of(), List.of(1), List.of(2), List.of(1, 2)"),
          List.of(
              "Parts.Move",
              "new Parts.Move(0, null), new Parts.Move(1, \"*/\"), new Parts.Move(2, \"\"),"
                  + " new Parts.Move(3, \"\")"));

  private static final List<String> CRITERIA =
      List.of("discount = 0.9", "horizon = 3", "longRun = true", "discount = 1");

  private static String model(int number, int leaves, Random random) {
    String criterion = CRITERIA.get((number + number / 12) % CRITERIA.size());
    boolean timed = criterion.startsWith("horizon");
    boolean flat = random.nextBoolean();
    List<String> actions = ACTIONS.get(number % ACTIONS.size());
    return MODEL
        .replace("LAST", criterion.startsWith("longRun") ? "-1" : "3")
        .replace("CRITERION", criterion)
        .replace("LEAVES", "" + leaves)
        .replace("NAME", "M" + number)
        .replace("STATE", flat ? "Parts.Flat" : "Parts.S")
        .replace("LIST", flat ? "flat" : "nested")
        .replace("HEAVY", random.nextInt(3) == 0 ? "static Counts c = Counts.poisson(1, 2);" : "")
        .replace("ACTION", actions.get(0))
        .replace("CHOICES", actions.get(1))
        .replace("SEED", "" + random.nextInt(1_000_000))
        .replace("SCARCITY", random.nextBoolean() ? "1" : "4")
        .replace("REST", criterion.startsWith("longRun") ? "0" : "3")
        .replace("STEPS", timed ? "3" : "1")
        .replace("STEP", timed ? "int t," : "")
        .replace("KEYS", timed ? "t," : "")
        .replace("AT s", timed ? "t, s" : "s");
  }

  @Test
  void generatedTreesDecideAsTheFittedOnes() {
    Random random = new Random(SEED);
    List<String> sources = new ArrayList<>(List.of(STATES));
    int[] leaves = random.ints(MODELS, 1, 13).toArray();
    for (int m = 0; m < MODELS; m++) {
      String model = model(m, leaves[m], random);
      sources.addAll(List.of(model.split("(?=final class)", -1)));
    }
    Built built = Build.compile(sources.toArray(String[]::new)).checked();
    Program program = built.load();
    Program app = program.withoutRuntime();
    for (int m = 0; m < MODELS; m++) {
      Mdp<Object, Object> mdp = program.create("M" + m);
      PolicyTree<Object, Object> tree = PolicyTree.of(mdp.solve()).maxLeaves(leaves[m]).fit();
      CompiledPolicy<Object, Object> lookup = program.call("M" + m + "Mdp", "compiledPolicy");
      List<String> expected = new ArrayList<>();
      for (int t = 0; t < mdp.horizon().orElse(1); t++) {
        for (Object state : mdp.states()) {
          expected.add(mdp.isTerminal(state) ? "over" : "" + tree.policy().action(t, state));
          assertThat(lookup.value(t, state))
              .isWithin(lookup.errorBound() + tree.evaluation().errorBound())
              .of(tree.evaluation().value(t, state));
        }
      }
      assertWithMessage("%s", tree.rules())
          .that(app.<List<String>>call("M" + m + "App", "decisions"))
          .isEqualTo(expected);
      assertThat(lookup.policyLossBound()).isWithin(1e-6).of(tree.lossBound());
    }
  }
}
