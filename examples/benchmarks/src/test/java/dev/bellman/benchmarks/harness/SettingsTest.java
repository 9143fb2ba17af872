package dev.bellman.benchmarks.harness;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.benchmarks.Workload;
import org.junit.jupiter.api.Test;

class SettingsTest {
  @Test
  void emptyValuesChooseEverythingButPython() {
    Settings settings = Settings.parse("--models=", "--parts=", "--python=");

    assertThat(settings.models()).containsExactlyElementsIn(Workload.values());
    assertThat(settings.parts()).containsExactlyElementsIn(Part.values());
    assertThat(settings.python()).isEmpty();
  }

  @Test
  void modelsAndPartsAreChosenByName() {
    Settings settings = Settings.parse("--models=grid, lake", "--parts=heap", "--python=a=b/py");

    assertThat(settings.models()).containsExactly(Workload.LAKE, Workload.GRID);
    assertThat(settings.parts()).containsExactly(Part.HEAP);
    assertThat(settings.python()).hasValue("a=b/py");
  }

  @Test
  void aGroupStandsForItsModelsAndAThirdOfTheNaturalOnesAreHeldOut() {
    assertThat(Settings.parse("--models=held_out").models()).hasSize(11);
    assertThat(Settings.parse("--models=held_out,tuning").models()).hasSize(32);
  }

  @Test
  void anUnknownNameIsRefusedWithTheChoices() {
    var thrown =
        assertThrows(IllegalArgumentException.class, () -> Settings.parse("--models=pond"));

    assertThat(thrown).hasMessageThat().containsMatch("'pond'.*lake, rental");
    assertThrows(IllegalArgumentException.class, () -> Settings.parse("lake"));
  }
}
