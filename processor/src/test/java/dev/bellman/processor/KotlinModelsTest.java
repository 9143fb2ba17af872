package dev.bellman.processor;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.collect.Range;
import dev.bellman.Mdp;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

/** KSP on real Kotlin. Starting the compilers is slow, so each run takes many models. */
@EnabledIf("runtimeHasKotlin")
class KotlinModelsTest extends TwinModels {
  private static final Map<String, String> WITH_PLUGIN =
      Map.of(BuildTool.GRADLE_PLUGIN_OPTION, "true");

  @TempDir static Path project;

  private static Program good;
  private static List<String> faults;
  private static KotlinBuild build;

  /** The same classes, with Kotlin's library and without Bellman. */
  private static URLClassLoader app;

  static boolean runtimeHasKotlin() {
    return Mdp.class.getResource("OutcomeScope.class") != null;
  }

  @BeforeAll
  static void compile() throws Exception {
    Built library =
        Build.of(
                """
                package library;
                public record Parcel(Route route, @Parcel.Nullable Stamp stamp) {
                  public enum Stamp { PAID }
                  public @interface Nullable {}
                }
                """,
                """
                package library;
                public sealed interface Route {
                  record Road(@Range(min = 1, max = 2) int days) implements Route {}
                  enum Air implements Route { EXPRESS }
                }
                """)
            .withoutBellman()
            .run();
    build =
        new KotlinBuild(
                project,
                "Good.kt",
                "BadValues.kt",
                "TopLevel.kt",
                "Idioms.kt",
                "Beside.kt",
                "Evaluators.kt",
                "Local.java")
            .library(library);
    assertThat(build.ksp(WITH_PLUGIN)).isEmpty();
    faults = build.kotlinc().javac().stream().filter(line -> line.contains("[bellman:")).toList();
    build.dropModelsOf("BadValues.kt");
    assertThat(build.javac()).isEmpty();
    good = new Program(build.classes());
    app = build.loadWithoutBellman();
  }

  @AfterAll
  static void closeTheApp() throws IOException {
    app.close();
  }

  private static Object shipped(String function) throws ReflectiveOperationException {
    return app.loadClass("shipped.EvaluatorsKt").getMethod(function).invoke(null);
  }

  private static void assertFigures(String function, Object action, double... figures)
      throws ReflectiveOperationException {
    List<?> found = (List<?>) shipped(function);
    assertThat(found.get(0)).isEqualTo(action);
    for (int i = 0; i < figures.length; i++) {
      assertThat((Double) found.get(i + 1)).isWithin(CLOSE).of(figures[i]);
    }
  }

  @Override
  Program good() {
    return good;
  }

  @Override
  Object season() throws ReflectiveOperationException {
    return good.loadClass("twins.Season").getConstructor(int.class).newInstance(2);
  }

  @Override
  List<String> questPhases() {
    return List.of(
        "Homefalse Hometrue",
        "NAP SLEEP",
        "Start",
        "Walking1 null Walking1 KEY Walking1 MAP Walking2 null Walking2 KEY Walking2 MAP");
  }

  @Test
  void evaluatorsRunWithoutBellman() throws Exception {
    assertThrows(ClassNotFoundException.class, () -> app.loadClass(Mdp.class.getName()));
    // Lit for ever is worth 1 / (1 - 0.5), and it is one step away.
    assertFigures("lamp", "flip it", 0.5 * 2);
    assertFigures("dial", "up", 10 + 0.5 * 20 + 0.25 * 60);
    // One unit on each day earns 3 + 3, and both at once 4.
    assertFigures("sale", 1, 6, 4);
    assertThat((Double) shipped("bound")).isIn(Range.closed(0.0, CLOSE));
    var outside = assertThrows(InvocationTargetException.class, () -> shipped("outside"));
    assertThat(outside).hasCauseThat().hasMessageThat().contains("tries");
  }

  @Test
  void treeAsksFeaturesOfTheModelAndOfItsStates() throws Exception {
    assertThat(shipped("refill")).isEqualTo(List.of(3, 2, 0, 0));
    assertThat(Files.readString(build.files("RefillEvaluatorFigures.java").get(0)))
        .contains("return 4 - RefillMdpValues.callPosition(state);");
  }

  @Test
  void dataClassWithVariedComponentsHasAStudy() {
    assertThat(good.<Double>call("shipped.Studies", "meter")).isWithin(CLOSE).of(2 * 3 / 0.5);
  }

  @Test
  void tiedCasesOfASealedTypeGoByNameAsTheyWouldInALibrary() throws Exception {
    assertThat(shipped("retry")).isEqualTo(List.of("Attack 10", "Pause(seconds=1) 15"));
  }

  @Test
  void casesOfAJavaSealedTypeGoByNameAmongTheSourcesAsInALibrary() {
    assertThat(good.create("idioms.in.Post").states().get(0).toString()).contains("EXPRESS");
    assertThat(good.create("shipped.Attic").actions().toString()).isEqualTo("[Drop[], Keep[]]");
  }

  @Test
  void smallModelsGetTypedTablesAndOperators() throws IOException {
    assertThat(Files.readString(build.files("LampMdpCompiled.java").get(0)))
        .containsMatch("(?s)Light\\.DARK.*implements Operators");
  }

  @Test
  void faultPointsAtItsFunctionAsKotlincWould() {
    assertThat(faults.toString())
        .containsMatch("error: file:///\\S+/src/BadValues.kt:15:1 \\[bellman:probability-sum]");
  }

  @Test
  void compileWithoutTheProcessorFailsThoughTheOldFiguresAreThere() throws IOException {
    assertThat(build.javac("-proc:none").toString())
        .contains("[bellman:processor-skipped] Lamp was compiled without");
  }

  @Test
  void badDeclarationsAreErrorsOnTheirLinesInKotlinsWords(@TempDir Path directory)
      throws Exception {
    String[] files = {"BadDeclarations.kt", "BadIdioms.kt"};

    assertErrorsAsCommented(new KotlinBuild(directory, files).ksp(WITH_PLUGIN), files);
  }

  @Test
  void javaModelsGetTheSameClassesAndErrorsAsFromJavac(@TempDir Path directory) throws Exception {
    KotlinBuild build = new KotlinBuild(directory, "Good.java", "BadDeclarations.java");
    List<String> messages = build.ksp(WITH_PLUGIN);
    Built kapt =
        Build.of(source("Good.java"))
            .options("-Akapt.kotlin.generated=out", "-proc:only", "-Xlint:-processing")
            .run();

    assertErrorsAsCommented(messages, "BadDeclarations.java");
    assertThat(build.files("Mdp.java")).hasSize(8);
    for (Path file : build.files("Mdp.java")) {
      String name = "twins." + file.getFileName().toString().replace(".java", "");
      assertThat(Files.readString(file)).isEqualTo(kapt.source(name));
    }
  }

  @Test
  void badValuesAreErrorsOnTheirLines() {
    assertErrorsAsCommented(faults, "BadValues.kt");
  }

  @Test
  void unknownTypeIsAnErrorAndUncheckedValuesAWarning(@TempDir Path directory) throws Exception {
    KotlinBuild build = new KotlinBuild(directory, "Unresolved.kt", "TopLevel.kt");
    List<String> messages = build.ksp(Map.of());

    assertThat(messages.get(0)).containsMatch("TopLevel.kt.*checks-deferred.*Gradle plugin");
    assertErrorsAsCommented(messages.subList(1, messages.size()), "Unresolved.kt");
    assertThat(build.files(".pending")).isEmpty();
  }

  @Test
  void fileOfTopLevelFunctionsWithValueClassesDefaultsAndScopesIsAModel() {
    // V(n) = 0.5 (6 + 0.5 V(n - 1)) + 0.25 V(n), so V(1) = 4.
    assertThat(solved("TopLevel").expectedReturn()).isWithin(CLOSE).of((3 + 0.25 * 4) / 0.75);
    assertThat(good.create("TopLevel").states().toString())
        .isEqualTo("[Stock(units=0), Stock(units=1), Stock(units=2)]");
  }

  @Test
  void inheritedRulesAliasesAndMembersWithReceiversAreCalled() {
    assertThat(solved("idioms.in.Trail").expectedReturn()).isWithin(CLOSE).of(-2 + 5);
    assertThat(good.create("idioms.in.Lift").states()).hasSize(3 * 3);
    assertThat(good.create("idioms.in.Lift").actions()).containsExactly(1, -1).inOrder();
    assertThat(solved("idioms.in.Lift").expectedReturn()).isWithin(CLOSE).of(-1 + 0 + 0.5);
  }

  @Test
  void valueClassesMayBeActionsCasesAndPartsOfCollections() {
    assertThat(good.create("idioms.in.Pantry").states()).hasSize(4);
    assertThat(solved("idioms.in.Pantry").expectedReturn()).isWithin(CLOSE).of(0.5 + 0.25 * 4);
    assertThat(good.create("idioms.in.Ladder").states()).hasSize(2 + 1 + 4);
    assertThat(solved("idioms.in.Ladder").expectedReturn()).isWithin(CLOSE).of(0.5 + 0.25 * 2);
  }

  @Test
  void javaRecordsAreStatesOfKotlinModels() {
    assertThat(good.create("idioms.in.Post").states()).hasSize(3 * 2);
    assertThat(solved("idioms.in.Post").expectedReturn()).isWithin(CLOSE).of(1 + 3);
    assertThat(good.create("idioms.Beside").states()).hasSize(3);
    assertThat(solved("idioms.Beside").expectedReturn()).isWithin(CLOSE).of(2);
  }
}
