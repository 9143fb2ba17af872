package dev.bellman.integration;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.file.StandardOpenOption.APPEND;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;

/** Javac finds the processors and the plugin in the installed jar by itself. */
class PlainJavacIT {
  private static final String ROBOT = "src/main/java/app/Robot.java";

  @AutoClose private final OutsideProject project = OutsideProject.of("robot-java");
  private final String runtime = project.repository().runtimeJar().toString();
  private final String bothJars =
      OutsideProject.path(
          project.repository().bellman("bellman-processor", ".jar"),
          project.repository().runtimeJar());

  PlainJavacIT() throws IOException {}

  @Test
  void compileThatSkipsTheProcessorFails() throws Exception {
    javac("-cp", runtime, "-processorpath", bothJars, ROBOT).succeeded();
    project.edit(ROBOT, "discount = 0.9", "discount = 0.5");

    // From JDK 23 on, a processor that is only on the class path does not run.
    String skipping = Runtime.version().feature() >= 23 ? "-g" : "-proc:none";
    javac(skipping, "-cp", bothJars + File.pathSeparator + "classes", ROBOT)
        .failedSaying("Robot.java", "processor-skipped", "-processorpath");
  }

  @Test
  void compileOverTheOldOutputWithOnlyTheRuntimeFails() throws Exception {
    javac("-cp", runtime, "-processorpath", bothJars, ROBOT).succeeded();
    project.edit(ROBOT, "discount = 0.9", "discount = 0.5");

    javac("-cp", runtime + File.pathSeparator + "classes", ROBOT)
        .failedSaying("Robot.java", "processor-skipped", "-processorpath");
  }

  @Test
  void compileOfAHelperAloneFailsOnceAnEvaluatorWouldKeepItsOldAnswers() throws Exception {
    FileTrees.copy(Path.of("projects/stall/app/src/main/java"), project.file("stall"));
    FileTrees.copy(Path.of("projects/stall/prices/src/main/java"), project.file("stall"));
    Files.writeString(project.file("sources"), "stall/prices/Prices.java");
    for (Path file : FileTrees.files(project.file("stall/app"))) {
      Files.writeString(project.file("sources"), " stall/app/" + file.getFileName(), APPEND);
    }
    String old = runtime + File.pathSeparator + "classes";
    javac("-cp", runtime, "-processorpath", bothJars, "-s", "generated", "@sources").succeeded();

    project.edit("stall/app/Decide.java", "action ", "move ");
    javac("-cp", old, "stall/app/Decide.java", "stall/app/Cart.java").succeeded();

    project.edit("stall/app/Cart.java", "= 1", "= 2");
    String[] error = {"Cart.java", "processor-skipped", "app.StallEvaluator"};
    javac("-cp", old, "stall/app/Cart.java").failedSaying(error);
    javac("-cp", old, "-processorpath", bothJars, "stall/app/Cart.java").failedSaying(error);

    javac("-cp", old, "-processorpath", bothJars, "-s", "generated", "@sources").succeeded();
    project.java("-cp", "classes", "app.Decide").printed("value", 2 * Stall.FIRST_VALUE);
    javac("-cp", old, "stall/app/Cart.java").succeeded();
  }

  @Test
  @EnabledForJreRange(min = JRE.JAVA_25)
  void compactSourceFileMayUseAModelAndIsToldThatItCannotHoldOne() throws Exception {
    String main = "void main() { IO.println(\"value \" + app.RobotMdp.create().discount()); }";
    project.edit(ROBOT, "final class Robot", "public final class Robot");
    Files.writeString(project.file("Script.java"), main);
    javac("-cp", runtime, "-processorpath", bothJars, ROBOT, "Script.java").succeeded();
    project.java("-cp", runtime + File.pathSeparator + "classes", "Script").printed("value", 0.9);

    project.edit(ROBOT, "package app;", "");
    Files.writeString(project.file(ROBOT), "void main() {}", APPEND);
    Run run = javac("-cp", runtime, "-processorpath", bothJars, ROBOT);

    run.failedSaying("model-type", "compact source file", "Move it to");
    assertThat(run.output()).doesNotContain("processor-skipped");
  }

  @Test
  void optionsGetNoWarningWhereThereIsNoModel() throws Exception {
    Files.writeString(project.file("Plain.java"), "class Plain {}");

    Run run = javac("-processorpath", bothJars, "-Abellman.heap=1024", "-Werror", "Plain.java");

    assertThat(run.succeeded().output()).isEmpty();
  }

  @Test
  void modelIsCheckedWithTheRuntimeAsAnAddedModule() throws Exception {
    project.edit(ROBOT, "0.2)", "0.1)");

    javac("-p", runtime, "--add-modules", "dev.bellman", "-processorpath", bothJars, ROBOT)
        .failedSaying("probability-sum", "step(HIGH, SEARCH)");
  }

  @Test
  @EnabledForJreRange(min = JRE.JAVA_25)
  void modelThatImportsTheModuleIsChecked() throws Exception {
    project.edit(ROBOT, "import dev.bellman.Outcomes;", "import module dev.bellman;");

    modelIsCheckedWithTheRuntimeAsAnAddedModule();
  }

  private Run javac(String... arguments) throws IOException, InterruptedException {
    var command = new ArrayList<>(List.of(OutsideProject.jdkTool("javac"), "-d", "classes"));
    command.add("-J-XX:TieredStopAtLevel=1");
    command.addAll(List.of(arguments));
    return Run.of(project.directory(), command);
  }
}
