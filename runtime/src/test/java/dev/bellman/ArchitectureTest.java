package dev.bellman;

import static com.google.common.truth.Truth.assertThat;
import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMethodCall;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final String TOP = "dev.bellman";

  /** A package may use only those after it, except that impl speaks in the top package's types. */
  private static final List<String> ORDER =
      List.of(
          "spi",
          "impl.generated",
          "annotation",
          "export",
          "store",
          "learning",
          "pomdp",
          "simulation",
          "analysis",
          TOP,
          "impl.solve",
          "impl.build",
          "impl.model",
          "impl.text",
          "internal.tree",
          "internal.pomdp",
          "internal.constrained",
          "internal.longrun",
          "internal.risk",
          "internal.chain",
          "internal.total",
          "internal.discounted",
          "internal.horizon",
          "internal.bounds",
          "internal.linear",
          "internal.kernels",
          "internal.graph",
          "internal.tables",
          "internal.work",
          "internal.numeric");

  private static final Set<String> ENTRY_POINTS =
      Set.of(
          "ConsoleProgressBar",
          "Counts",
          "DifferenceScan",
          "LongRun",
          "MarkovChain",
          "Mdp",
          "MdpBuilder",
          "Policy",
          "PolicyComparison");

  /** What rules are written in and faults are told in: no model, result or options. */
  private static final Set<String> VOCABULARY =
      Set.of(
          "Chances",
          "Grid",
          "InvalidModelException",
          "ModelFault",
          "NoAction",
          "NotConvergedException",
          "Outcomes",
          "Policy",
          "Progress",
          "ProgressListener",
          "Rules");

  private static final JavaClasses RUNTIME =
      new ClassFileImporter()
          // Only javac loads the guard.
          .withImportOption(location -> !location.contains("/internal/guard/"))
          .importUrl(Mdp.class.getProtectionDomain().getCodeSource().getLocation());

  private static final DescribedPredicate<JavaClass> KOTLIN =
      describe("written in Kotlin", type -> type.isAnnotatedWith("kotlin.Metadata"));

  private static final Set<String> HARMLESS_CLASS_METHODS =
      Set.of("getName", "getSimpleName", "desiredAssertionStatus", "isInstance", "cast");

  @Test
  void nothingUsesReflection() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "(java\\.lang\\.reflect|kotlin\\.reflect)\\..*|java\\.lang\\.invoke\\.MethodHandles.*"
                + "|java\\.lang\\.ClassLoader|java\\.util\\.ServiceLoader|java\\.io\\.ObjectInputStream")
        .orShould()
        .callMethodWhere(
            describe("the method looks inside a class", ArchitectureTest::looksInsideAClass))
        .check(RUNTIME);
  }

  @Test
  void javaClassesNeedOnlyTheJdk() {
    classes()
        .that(not(KOTLIN))
        .should()
        .onlyDependOnClassesThat(
            resideInAnyPackage("java..", "dev.bellman..", "org.jspecify.annotations")
                .and(not(KOTLIN)))
        .check(RUNTIME);
  }

  /** Android has no RandomGenerator, and animal-sniffer can't exempt it for some classes alone. */
  @Test
  void onlyClassesThatDrawAtRandomNeedRandomGenerator() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..simulation", "..learning")
        .and()
        .haveNameNotMatching(
            ".*\\.(Policy|Play|ModelPlay|OutcomeSampler|PomdpSimulator|HiddenEpisode|Study\\w*)(\\$.*)?")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("java.util.random")
        .check(RUNTIME);
  }

  @Test
  void dependenciesPointDownTheOrder() {
    List<String> upward =
        dependencies()
            .filter(use -> rank(use.getTargetClass()) < rank(use.getOriginClass()))
            .filter(use -> !(isImplementation(use.getOriginClass()) && isTop(use.getTargetClass())))
            .map(ArchitectureTest::text)
            .distinct()
            .toList();
    assertThat(upward).isEmpty();
  }

  @Test
  void onlyEntryPointsOfTheTopPackageCallTheImplementation() {
    List<String> callers =
        dependencies()
            .filter(use -> isTop(use.getOriginClass()) && !isTop(use.getTargetClass()))
            .filter(use -> !KOTLIN.test(use.getOriginClass()))
            .map(use -> outerName(use.getOriginClass()))
            .distinct()
            .toList();
    assertThat(ENTRY_POINTS).containsAtLeastElementsIn(callers);
  }

  @Test
  void belowTheSolversOnlyTheDoorToAModelKnowsMoreThanTheVocabulary() {
    List<String> beyond =
        dependencies()
            .filter(use -> rank(use.getOriginClass()) > ORDER.indexOf("impl.solve"))
            .filter(use -> isTop(use.getTargetClass()))
            .filter(use -> !VOCABULARY.contains(outerName(use.getTargetClass())))
            .map(use -> outerName(use.getOriginClass()) + " -> " + outerName(use.getTargetClass()))
            .distinct()
            .toList();
    assertThat(beyond).containsExactly("IndexedModel -> Mdp");
  }

  private static String outerName(JavaClass type) {
    return type.getBaseComponentType().getName().replaceAll(".*\\.|\\$.*", "");
  }

  private static Stream<Dependency> dependencies() {
    return RUNTIME.stream()
        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
        .filter(use -> packageOf(use.getTargetClass()).startsWith(TOP));
  }

  private static int rank(JavaClass type) {
    String name = isTop(type) ? TOP : packageOf(type).substring(TOP.length() + 1);
    assertThat(ORDER).contains(name);
    return ORDER.indexOf(name);
  }

  private static boolean isTop(JavaClass type) {
    return packageOf(type).equals(TOP);
  }

  private static boolean isImplementation(JavaClass type) {
    return packageOf(type).startsWith(TOP + ".impl.");
  }

  private static String packageOf(JavaClass type) {
    return type.getBaseComponentType().getPackageName();
  }

  private static String text(Dependency use) {
    return use.getOriginClass().getName() + " -> " + use.getTargetClass().getName();
  }

  private static boolean looksInsideAClass(JavaMethodCall call) {
    return call.getTargetOwner().isEquivalentTo(Class.class)
        && !HARMLESS_CLASS_METHODS.contains(call.getName());
  }
}
