package dev.bellman.benchmarks.harness;

import dev.bellman.benchmarks.Workload;
import dev.bellman.benchmarks.questions.Asker;
import dev.bellman.benchmarks.questions.Dump;
import dev.bellman.benchmarks.questions.Question;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs a Python script on a model, which it hands over as raw arrays in a temporary folder. */
final class PythonPeers implements AutoCloseable {
  private static final String SCRIPT = "peers.py";
  private static final String BASELINES = "baselines.py";
  private static final String ROBUST = "robust.py";

  private final String interpreter;
  private final Path folder = Files.createTempDirectory("bellman-peers");

  PythonPeers(String interpreter) throws IOException {
    this.interpreter = interpreter;
    for (String name : List.of(SCRIPT, BASELINES, ROBUST)) {
      try (InputStream script = PythonPeers.class.getResourceAsStream(name)) {
        Files.copy(Objects.requireNonNull(script), folder.resolve(name));
      }
    }
  }

  /** The versions of the peers. Fails if the interpreter lacks them. */
  String versions() throws IOException, InterruptedException {
    try {
      return String.join(" ", run("versions"));
    } catch (IOException e) {
      throw new IOException(
          "-Dpython must name a Python that has the package quantecon. " + e.getMessage(), e);
    }
  }

  /** Makes this the model that later calls work on. */
  void load(Matrices model) throws IOException {
    write("discount", new double[] {model.discount()});
    write("state_of_pair", model.stateOfPair());
    write("reward", model.reward());
    write("row_start", model.rowStart());
    write("target", model.target());
    write("probability", model.probability());
  }

  /** Times QuantEcon, and fails unless it agrees with these optimal values in every state. */
  List<String> solve(double[] optimal) throws IOException, InterruptedException {
    write("expected", optimal);
    return run("solve");
  }

  /** Times SciPy, and fails unless some method agrees with these values in every state. */
  List<String> evaluate(Workload model, double[] uniform) throws IOException, InterruptedException {
    write("expected", uniform);
    return run("evaluate", model.toString());
  }

  /** A line for each question: its name, the best method's seconds, its figure and its name. */
  List<String> baselines(Asker<?, ?> model, List<Question> questions, double secondsEach)
      throws IOException, InterruptedException {
    Dump.write(model, folder);
    String names = questions.stream().map(Question::toString).collect(Collectors.joining(","));
    String script = folder.resolve(BASELINES).toString();
    return Child.run(List.of(interpreter, script, folder.toString(), names, "" + secondsEach));
  }

  /**
   * Times robust value iteration, and fails unless it agrees with these worst-case values.
   *
   * @param pay each entry's own reward; empty if none has one
   * @return the seconds, the sweeps, and whether it finished in the time allowed
   */
  String[] robust(double[] pay, double share, double[] worst, double seconds)
      throws IOException, InterruptedException {
    write("pay", pay);
    write("expected", worst);
    String script = folder.resolve(ROBUST).toString();
    List<String> command =
        List.of(interpreter, script, "" + share, "" + Workload.TOLERANCE, "" + seconds);
    return Child.run(command).get(0).split(" ", -1);
  }

  private List<String> run(String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(interpreter, folder.resolve(SCRIPT).toString()));
    command.addAll(List.of(arguments));
    return Child.run(command);
  }

  private void write(String name, int[] values) throws IOException {
    ByteBuffer bytes = buffer(values.length * Integer.BYTES);
    bytes.asIntBuffer().put(values);
    write(name, bytes);
  }

  private void write(String name, double[] values) throws IOException {
    ByteBuffer bytes = buffer(values.length * Double.BYTES);
    bytes.asDoubleBuffer().put(values);
    write(name, bytes);
  }

  @SuppressWarnings("ByteBufferBackingArray") // The buffer is the whole of its array.
  private void write(String name, ByteBuffer bytes) throws IOException {
    Files.write(folder.resolve(name), bytes.array());
  }

  private static ByteBuffer buffer(int size) {
    return ByteBuffer.allocate(size).order(ByteOrder.nativeOrder());
  }

  @Override
  public void close() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        Files.delete(file);
      }
    }
    Files.delete(folder);
  }
}
