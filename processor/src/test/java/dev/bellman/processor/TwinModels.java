package dev.bellman.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.bellman.LongRun;
import dev.bellman.Mdp;
import dev.bellman.Policy;
import dev.bellman.Solution;
import dev.bellman.pomdp.Pomdp;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** What must hold for the models that the resources have in both Java and Kotlin. */
abstract class TwinModels {
  static final double CLOSE = 1e-6;
  private static final Pattern EXPECTED = Pattern.compile("\\S +// ([a-z-]+): (.*)");

  /** The compiled models of Good.java or Good.kt. */
  abstract Program good();

  /** An instance of its model Season, with a stock of 2. */
  abstract Object season() throws ReflectiveOperationException;

  static String source(String file) {
    try (InputStream in = TwinModels.class.getResourceAsStream("/models/" + file)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Asserts that the messages, each after its file and line, are those that comments ask for. */
  static void assertErrorsAsCommented(List<String> messages, String... files) {
    List<String> unexpected = new ArrayList<>(messages);
    List<String> missing = new ArrayList<>();
    for (String file : files) {
      List<String> lines = source(file).lines().toList();
      for (int i = 0; i < lines.size(); i++) {
        Matcher comment = EXPECTED.matcher(lines.get(i));
        if (comment.find()) {
          String start = file + ":" + (i + 1) + "\\b.*\\[bellman:" + comment.group(1) + "]";
          List<String> found =
              messages.stream().filter(Pattern.compile(start).asPredicate()).toList();
          unexpected.removeAll(found);
          if (found.stream().noneMatch(message -> message.contains(comment.group(2)))) {
            missing.add(lines.get(i) + " " + found);
          }
        }
      }
    }
    unexpected.removeIf(message -> message.contains("[bellman:more-faults]"));
    assertWithMessage("missing, with these unexpected: %s", unexpected).that(missing).isEmpty();
    assertWithMessage("unexpected").that(unexpected).isEmpty();
  }

  Solution<Object, Object> solved(String model) {
    return good().create(model).solve();
  }

  @Test
  void methodsNameThePartsAndMeasuresAndTheClassHasTheirNames() throws Exception {
    Mdp<Object, Object> robot = good().create("twins.Robot");
    Field constant = good().loadClass("twins.RobotMdp").getField("TIME_ON_LOW");
    constant.setAccessible(true);

    assertThat(robot.parts()).containsExactly("cans", "other");
    assertThat(robot.solve().expectedReturn()).isWithin(CLOSE).of(Models.ROBOT_HIGH);
    // Each step on HIGH leads to one on LOW with 0.2, so it counts 0.9 * 0.2 for the 2 that it
    // pays.
    assertThat(robot.solve().measure((String) constant.get(null)).expectedReturn())
        .isWithin(CLOSE)
        .of(Models.ROBOT_HIGH * 0.09);
  }

  /** The values of each case of Quest's states, in the order that the language gives its cases. */
  List<String> questPhases() {
    return List.of(
        "Start",
        "Walking1 null Walking1 KEY Walking1 MAP Walking2 null Walking2 KEY Walking2 MAP",
        "NAP SLEEP",
        "Homefalse Hometrue");
  }

  private static String bare(List<Object> values) {
    return values.toString().replaceAll("\\w+=|[\\[\\](),]", "");
  }

  @Test
  void sealedTypesAndNullableComponentsAreEnumeratedInOrder() {
    Mdp<Object, Object> quest = good().create("twins.Quest");

    assertThat(bare(quest.states())).isEqualTo(String.join(" ", questPhases()));
    assertThat(bare(quest.states().stream().filter(quest::isTerminal).toList()).split(" "))
        .asList()
        .containsExactly("SLEEP", "Homefalse", "Hometrue");
    assertThat(quest.actions()).hasSize(4);
    assertThat(quest.solve().expectedReturn()).isWithin(CLOSE).of(0.25 * 8);
  }

  @Test
  void reachableValuesListTheirOwnActions() {
    assertThat(good().create("twins.Word").states()).hasSize(1 + 3 + 6);
    assertThat(solved("twins.Word").expectedReturn()).isWithin(CLOSE).of(2 + 0.5 * 5);
  }

  @Test
  void chainNeedsNoAction() {
    // The gambler's ruin from 3 of 10.
    assertThat(solved("twins.Walk").expectedReturn()).isWithin(1e-5).of(3 * 7);
    assertThat(solved("twins.Walk").measure("wins").expectedReturn()).isWithin(CLOSE).of(0.3);
  }

  @Test
  void instanceWithAHorizonNeedsNoDiscount() throws Exception {
    Solution<Object, Object> best = good().create("twins.Season", season()).solve();

    assertThat(best.expectedReturn()).isWithin(CLOSE).of(10 + 3 - 3);
    assertThat(best.measure("rent").expectedReturn()).isWithin(CLOSE).of(-3);
    assertThat(best.measure("idle").expectedReturn()).isWithin(CLOSE).of(1);
  }

  @Test
  void stepsThatTakeTimeAreDiscountedByARate() {
    // SLOW is worth 10 / (1 - e^-1) = 15.8, and FAST 3 / (1 - e^-0.25) = 13.6.
    assertThat(solved("twins.Jobs").expectedReturn()).isWithin(1e-5).of(10 / (1 - Math.exp(-1)));
    Mdp<Object, Object> jobs = good().create("twins.Jobs");
    assertThat(
            jobs.evaluate(Policy.of(s -> jobs.actions().get(0))).measure("rush").expectedReturn())
        .isWithin(1e-5)
        .of(1 / 0.25);
  }

  @Test
  void longRunModelInRatesGivesSharesOfTime() {
    LongRun<Object, Object> line = good().call("twins.LineMdp", "create");

    assertThat(line.solve().gain()).isWithin(CLOSE).of(1 / 2047.0);
    assertThat(line.solve().measure("idle").gain()).isWithin(CLOSE).of(1024 / 2047.0);
  }

  @Test
  void observationMayDependOnTheWholeStepAndBePaidFor() {
    Pomdp<Object, Object, Object> alarm = good().call("twins.AlarmMdp", "create");

    // The side changes in half of the steps, and the bell rings in half of those.
    assertThat(
            alarm
                .evaluate(good().<Policy<Object, Object>>call("twins.AlarmMdp", "always"))
                .expectedReturn())
        .isWithin(1e-5)
        .of(2 * 0.25 * 4);
  }
}
