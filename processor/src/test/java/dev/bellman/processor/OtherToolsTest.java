package dev.bellman.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.bellman.processor.Program.optimalValue;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.InvalidModelException;
import dev.bellman.Mdp;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.eclipse.jdt.internal.compiler.tool.EclipseCompiler;
import org.jetbrains.jps.javac.APIWrappers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.io.TempDir;

class OtherToolsTest {
  private static final String BROKEN = Models.ROBOT.replace("0.2", "0.1");

  @TempDir Path directory;

  @Test
  void intelliJsWrapperIsTakenOff() {
    Build.of(BROKEN)
        .processors(wrapped(real -> APIWrappers.wrap(ProcessingEnvironment.class, real)))
        .run()
        .hasError("probability-sum", "void step");
  }

  @Test
  void unknownWrapperMovesTheChecksToCreate() {
    Processor processor =
        wrapped(real -> proxy(ProcessingEnvironment.class, (p, m, a) -> m.invoke(real, a)));
    Built built = Build.of(BROKEN).processors(processor).run();

    assertThat(built.notes()).contains("RobotMdp.create checks them");
    assertThat(assertThrows(InvalidModelException.class, () -> built.load().create("Robot")))
        .hasMessageThat()
        .contains("step(HIGH, SEARCH) adds up to 0.9");
  }

  @Test
  void eclipsesCompilerGeneratesAndLeavesTheValuesToCreate() throws IOException {
    String output =
        compileOnDisk(
            new EclipseCompiler(),
            List.of("-17", "-cp", Build.locationOf(Mdp.class).toString()),
            write("Robot.java", BROKEN),
            write(
                "Walk.java",
                """
                @MdpModel(discount = 0.5, horizon = 2, compilePolicy = true)
                class Walk {
                  enum Foot { LEFT, RIGHT }
                  @States record At(@Range(min = 1, max = 3) int x, Foot foot) {}
                  @Actions static List<Integer> steps() { return List.of(0); }
                  @Transition static At step(int t, At s, int a) { return s; }
                  @Reward static int pay(At s) { return s.x(); }
                  static double worth() { return WalkEvaluator.value(0, new At(2, Foot.LEFT)); }
                }
                """));
    Program program = Program.in(directory.resolve("out"));

    assertThat(output).contains("RobotMdp.create checks them");
    assertThat(output).containsMatch("WalkEvaluator .* needs bellman-runtime");
    assertThat(program.<Double>call("Walk", "worth")).isWithin(1e-9).of(3);
    assertThat(optimalValue(program.create("Walk"), "At[x=2, foot=LEFT]")).isWithin(1e-9).of(3);
    assertThrows(InvalidModelException.class, () -> program.create("Robot"));
  }

  @Test
  void typeFromALaterProcessorIsWaitedFor() {
    Built inSignature =
        Build.of(
                """
                @MdpModel(discount = 0.5, states = Made.class)
                class Late {
                  @Actions enum A { GO }
                  @Transition static Made step(Made s, A a) { return s; }
                  @Reward static double pay(Made s) { return Made.price(); }
                }
                """,
                Models.loop("InBody", "Made.price()", ""))
            .options("-Xlint:-processing")
            .processors(new BellmanProcessor(), new Generator("3"))
            .run()
            .checked();

    assertThat(optimalValue(inSignature.load().create("Late"), "ONLY")).isWithin(1e-6).of(6);
    Build.of(Models.loop("InBody", "Made.price()", ""))
        .options("-Xlint:-processing")
        .processors(new BellmanProcessor(), new Generator("Double.NaN"))
        .run()
        .hasError("reward-value", "double pay");
  }

  @Test
  void lombokMovesTheChecksToCreate() throws Exception {
    // Run without Lombok's equals, this model would be blamed for leaving its states.
    Path source =
        write(
            "Boxes.java",
            """
            @MdpModel(discount = 0.5)
            class Boxes {
              @lombok.EqualsAndHashCode @lombok.ToString static class Box { int n; }
              @States static List<Box> boxes() { return List.of(new Box()); }
              @Actions enum A { GO }
              @Transition static Box step(Box s, A a) { return new Box(); }
              @Reward static int pay(Box s) { return 4; }
            }
            """);
    // Lombok opens up the compiler that it runs in, so it gets one of its own.
    Process javac =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "javac").toString(),
                "-J-XX:TieredStopAtLevel=1",
                "-cp",
                Build.locationOf(Mdp.class)
                    + File.pathSeparator
                    + Build.locationOf(lombok.Value.class),
                "-processorpath",
                System.getProperty("java.class.path"),
                "-processor",
                "lombok.launch.AnnotationProcessorHider$AnnotationProcessor,"
                    + BellmanProcessor.class.getName(),
                "-d",
                directory.resolve("out").toString(),
                source.toString())
            .redirectErrorStream(true)
            .start();
    String output = new String(javac.getInputStream().readAllBytes());

    assertWithMessage(output).that(javac.waitFor()).isEqualTo(0);
    assertThat(output).contains("because Lombok");
    Mdp<Object, Object> mdp = Program.in(directory.resolve("out")).create("Boxes");
    assertThat(optimalValue(mdp, "Boxes.Box(n=0)")).isWithin(1e-6).of(8);
  }

  @Test
  void unrelatedSourcesBesideTheModelStayOutOfTheBuild() throws IOException {
    write("Helper.java", "class Helper { static int n() { return Deeper.n(); } }");
    write("Deeper.java", "class Deeper { static int n() { return 2; } }");
    write("Draft.java", "class Draft { Missing field; }");
    String output =
        compileOnDisk(
            ToolProvider.getSystemJavaCompiler(),
            List.of(
                "-implicit:class",
                "-cp",
                Build.locationOf(Mdp.class) + File.pathSeparator + directory),
            write("Lone.java", Models.loop("Lone", "Helper.n()", "")));

    assertThat(output).isEmpty();
    assertThat(optimalValue(Program.in(directory.resolve("out")).create("Lone"), "ONLY"))
        .isWithin(1e-6)
        .of(4);
  }

  @Test
  void processorPathWithoutTheRuntimeIsOneClearError() throws Exception {
    URL[] path = {Build.locationOf(BellmanProcessor.class).toUri().toURL()};
    try (URLClassLoader alone = new URLClassLoader(path, ClassLoader.getPlatformClassLoader())) {
      Object processor =
          alone.loadClass(BellmanProcessor.class.getName()).getConstructor().newInstance();
      Built built = Build.of(Models.ROBOT).processors((Processor) processor).run();

      assertThat(built.hasError("missing-runtime", "", "processor path").errors()).hasSize(1);
    }
  }

  @Test
  void dependencyWithoutMethodBodiesMovesTheChecksToCreate() throws IOException {
    Build.of("public class Prices { private Prices() {} public static int price() { return 1; } }")
        .withoutBellman()
        .run()
        .writeTo(directory);
    // Under another name, the attribute that holds a method's code is skipped as unknown.
    Path header = directory.resolve("Prices.class");
    Files.writeString(
        header, Files.readString(header, ISO_8859_1).replace("Code", "Gone"), ISO_8859_1);

    Built built = Build.of(Models.loop("Priced", "Prices.price()", "")).classPath(directory).run();

    assertThat(built.succeeded().notes()).containsMatch("checks-deferred.*Prices");
  }

  @Test
  void resourceOnTheClassPathIsRead() throws IOException {
    Files.writeString(directory.resolve("price.txt"), "NaN");
    Build.of(
            Models.loop(
                "Priced",
                "Double.parseDouble(new Scanner(Priced.class.getResourceAsStream(\"/price.txt\")).next())",
                ""))
        .classPath(directory)
        .run()
        .hasError("reward-value", "double pay");
  }

  @Test
  void reportOptionWritesAPageThatComparesTheNamedPolicies() throws IOException {
    Build.of(Models.ROBOT).options("-Abellman.report=" + directory.resolve("new")).run().checked();

    assertThat(Files.readString(directory.resolve("new/Robot.html"))).contains("cautious");
  }

  private Path write(String name, String source) throws IOException {
    return Files.writeString(directory.resolve(name), Build.withImports(source));
  }

  private String compileOnDisk(JavaCompiler compiler, List<String> options, Path... sources)
      throws IOException {
    String out = Files.createDirectories(directory.resolve("out")).toString();
    List<String> all = new ArrayList<>(options);
    all.addAll(List.of("-d", out, "-s", out));
    StringWriter output = new StringWriter();
    try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, null)) {
      JavaCompiler.CompilationTask task =
          compiler.getTask(
              output,
              files,
              diagnostic -> output.append(diagnostic.getMessage(null)).append('\n'),
              all,
              null,
              files.getJavaFileObjectsFromFiles(Stream.of(sources).map(Path::toFile).toList()));
      task.setProcessors(List.of(new BellmanProcessor()));
      boolean succeeded = task.call();
      assertWithMessage("%s", output).that(succeeded).isTrue();
    }
    return output.toString();
  }

  /** Bellman's processor, given a proxy of its environment. */
  private static Processor wrapped(UnaryOperator<ProcessingEnvironment> wrapper) {
    Processor processor = new BellmanProcessor();
    return proxy(
        Processor.class,
        (self, method, arguments) -> {
          if (method.getName().equals("init")) {
            arguments[0] = wrapper.apply((ProcessingEnvironment) arguments[0]);
          }
          return method.invoke(processor, arguments);
        });
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(
        Proxy.newProxyInstance(
            OtherToolsTest.class.getClassLoader(), new Class<?>[] {type}, handler));
  }

  /** Generates the enum Made in its first round. */
  @SupportedAnnotationTypes("*")
  private static final class Generator extends AbstractProcessor {
    private final String price;
    private boolean done;

    Generator(String price) {
      this.price = price;
    }

    @Override
    public SourceVersion getSupportedSourceVersion() {
      return SourceVersion.latestSupported();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
      if (!done) {
        done = true;
        try (Writer out = processingEnv.getFiler().createSourceFile("Made").openWriter()) {
          out.write("enum Made { ONLY; static double price() { return " + price + "; } }");
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
      return false;
    }
  }

  @Test
  @EnabledForJreRange(min = JRE.JAVA_21)
  void modelBuiltForAnOlderReleaseIsCheckedDespiteNewerNames() {
    Build.of(
            "package old; public class SequencedSet { public static double pay() { return Double.NaN; } }",
            "import old.*; " + Models.loop("Older", "SequencedSet.pay()", ""))
        .options("--release", "17")
        .run()
        .hasError("reward-value", "double pay");
  }
}
