package dev.bellman.processor;

import static com.google.common.truth.Truth.assertThat;
import static dev.bellman.processor.Program.optimalValue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Java in the shape that kapt and kotlinc give Kotlin. The outside builds run the real ones. */
class KotlinStubsTest {
  private static final String METADATA =
      "package kotlin; @java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME)"
          + " public @interface Metadata {"
          + " int k() default 1; int xi() default 0; int[] mv() default {};"
          + " String[] d1() default {}; String[] d2() default {}; }";

  private static final String CELL =
      """
      package k; @kotlin.Metadata @States public final class Cell {
        private final int x;
        private final boolean isOpen;
        public Cell(@Range(min = 1, max = 2) int x, boolean isOpen) { this.x = x; this.isOpen = isOpen; }
        public final int component1() { return x; }
        public final boolean component2() { return isOpen; }
        @Override public String toString() { return x + " " + isOpen; }
      }
      """;

  private static final String MOVE = "package k; @kotlin.Metadata @Actions public enum Move { GO }";

  private static final String OBJECT =
      """
      package k; @kotlin.Metadata @MdpModel(discount = 0.5) public final class Single {
        public static final Single INSTANCE = new Single();
        private Single() {}
        @Transition public final void step(Cell s, Move a, Outcomes<Cell> next) { next.to(s, CHANCE); }
        @Reward public final double pay$main(Cell s) { return PRICE * s.component1(); }
        @NamedPolicy public final Move go$main(Cell s) { return Move.GO; }
      }
      """;

  private static final String COMPANION =
      """
      package k; @kotlin.Metadata @MdpModel(discount = 0.5) public final class Shop {
        public static final Shop.Factory Factory = new Shop.Factory();
        private Shop() {}
        @Transition public final Cell step(Cell s, Move a) { return s; }
        @Reward public static final double pay(Cell s) { return Factory.pay(s); }
        @kotlin.Metadata public static final class Factory {
          private Factory() {}
          @Reward public final double pay(Cell s) { return PRICE; }
          @Sample public final Shop sample() { return new Shop(); }
        }
        public static Shop make() { return new Shop(); }
      }
      """;

  private static Build kotlin(String chance, String price) {
    return Build.of(
        Stream.of(METADATA, CELL, MOVE, OBJECT, COMPANION)
            .map(source -> source.replace("CHANCE", chance).replace("PRICE", price))
            .toArray(String[]::new));
  }

  /** The stubs would fail every check if they were run. */
  private static Built kapt() {
    return kotlin("0", "0")
        .options("-Akapt.kotlin.generated=out", "-proc:only", "-Xlint:-processing")
        .run();
  }

  private static Built laterJavacPass(Built kapt, Built classes, Path directory)
      throws IOException {
    return Build.of(kapt.source("k.SingleMdp"), kapt.source("k.ShopMdp"))
        .classPath(classes.writeTo(directory))
        .run();
  }

  @Test
  void stubsAreNeverRunAndTheLaterPassChecksTheRealClasses(@TempDir Path directory)
      throws IOException {
    Built kapt = kapt();
    Built classes = kotlin("1", "42").withoutBellman().run();

    assertThat(kapt.errors()).isEmpty();
    assertThat(kapt.notes()).contains("[bellman:checks-handed-off] kapt can't run Single");
    Program program = laterJavacPass(kapt, classes, directory).checked().load(classes);
    assertThat(program.create("k.Single").states().toString())
        .isEqualTo(List.of("1 false", "1 true", "2 false", "2 true").toString());
    assertThat(optimalValue(program.create("k.Single"), "2 true")).isWithin(1e-5).of(168);
    assertThat(program.<Object>call("k.SingleMdp", "go").toString()).isEqualTo("go");
    // The copy that @JvmStatic makes of a reward is paid once.
    Object shop = program.call("k.Shop", "make");
    assertThat(optimalValue(program.create("k.Shop", shop), "1 true")).isWithin(1e-5).of(84);
  }

  @Test
  void laterPassWritesTheTreeAndChecksTheEndsOfRanges(@TempDir Path directory) throws IOException {
    String[] sources = {
      METADATA,
      CELL,
      """
      package k; @kotlin.Metadata @MdpModel(discount = 0.5, compilePolicy = true, maxLoss = 0)
      public final class Door {
        public static final Door INSTANCE = new Door();
        private Door() {}
        @Actions public final List<Integer> pushes() { return List.of(0, 7); }
        @Feature public final boolean ajar(Cell s) { return s.component2() == (s.component1() == 1); }
        @Transition public final Cell step(Cell s, int a) { return s; }
        @Reward public final int pay(Cell s, int a) { return ajar(s) ? a : -a; }
      }
      """,
      """
      package k; @kotlin.Metadata @MdpModel(discount = 0.5) public final class Toll {
        private final double fee;
        public Toll(@Vary(min = 0, max = 2) double fee) { this.fee = fee; }
        public final double component1() { return fee; }
        @Transition public final Cell step(Cell s) { return s; }
        @Reward public final double pay(Cell s) { return 1 / fee; }
      }
      """
    };
    Built kapt =
        Build.of(sources)
            .options("-Akapt.kotlin.generated=out", "-proc:only", "-Xlint:-processing")
            .run();
    // Kotlin always writes the names of parameters.
    Path classes = Build.of(sources).options("-g").withoutBellman().run().writeTo(directory);

    Built door =
        Build.of(kapt.source("k.DoorMdp"), kapt.source("k.DoorEvaluator")).classPath(classes).run();
    assertThat(door.checked().source("k.DoorEvaluatorFigures"))
        .contains("Door.INSTANCE.ajar(state)) {");
    Build.of(kapt.source("k.TollMdp"))
        .classPath(classes)
        .run()
        .hasError("reward-value", "", "fee at its min of 0");
  }

  @Test
  void laterPassFailsOnAWrongProbability(@TempDir Path directory) throws IOException {
    laterJavacPass(kapt(), kotlin("0.9", "42").withoutBellman().run(), directory)
        .hasError("probability-sum", "", "Single", "step(1 false, GO)", "0.9");
  }

  @Test
  void whatKaptLeavesOutIsAnErrorThatNamesModelAndMember() {
    Built built = Build.compile(METADATA, TwinModels.source("KaptStubs.java"));

    built
        .hasError("kapt-hides", "class Shop", "`sales`", "Shop")
        .hasError("kapt-hides", "class Shop", "`only x`")
        .hasError("kapt-hides", "class Game", "`game over`", "Game");
    assertThat(built.errors().stream().filter(error -> error.contains("kapt-hides"))).hasSize(3);
  }

  @Test
  void javaModelInAKotlinProjectIsHandedOffToo() {
    String broken = Models.ROBOT.replace("0.2", "0.1");
    Built kapt =
        Build.of(broken)
            .options("-Akapt.kotlin.generated=out", "-proc:only", "-Xlint:-processing")
            .run();

    assertThat(kapt.errors()).isEmpty();
    Built later = Build.compile(broken, kapt.source("RobotMdp"));
    assertThat(later.hasError("probability-sum", "void step").errors()).hasSize(1);
  }
}
