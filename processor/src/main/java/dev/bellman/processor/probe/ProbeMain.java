package dev.bellman.processor.probe;

import dev.bellman.Mdp;
import dev.bellman.Policy;
import dev.bellman.ProgressListener;
import dev.bellman.processor.probe.Channel.Kind;
import dev.bellman.processor.probe.Channel.Message;
import dev.bellman.spi.GeneratedModel;
import dev.bellman.spi.Inspection;
import dev.bellman.spi.ValueSets;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Properties;

/**
 * The child JVM, in which a loop, an exit or a full heap in the user's code harms nobody. It runs
 * one model after another, each with classes of its own, until one leaves something behind.
 */
public final class ProbeMain {
  private ProbeMain() {}

  public static void main(String[] args) throws IOException {
    CompilerLink link = new CompilerLink();
    link.start();
    PrintStream nowhere =
        new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8);
    System.setIn(InputStream.nullInputStream());
    System.setOut(nowhere);
    System.setErr(nowhere);
    link.send(Message.of(Kind.ALIVE, ""));
    warmUp();

    Properties properties = System.getProperties();
    Locale locale = Locale.getDefault();
    while (true) {
      ProbeRequest request = ProbeRequest.decode(link.receive().body());
      System.setProperties((Properties) properties.clone());
      Locale.setDefault(locale);
      serve(request, link);
    }
  }

  private static void serve(ProbeRequest request, CompilerLink link) {
    Thread worker = Thread.currentThread();
    worker.setContextClassLoader(null);
    Watchdog watchdog = new Watchdog(worker, link, request);
    Thread exitHook = new Thread(watchdog::reportExit);
    Runtime.getRuntime().addShutdownHook(exitHook);
    watchdog.start();
    UserClassLoader loader = new UserClassLoader(link);
    worker.setContextClassLoader(loader);
    ProbeResult result = new Probe(request, loader, watchdog).run();
    if (!watchdog.standDown() || Thread.interrupted() || leftThreads(loader)) {
      link.finish(result);
    }
    Runtime.getRuntime().removeShutdownHook(exitHook);
    link.send(new Message(Kind.RESULT, result.encode()));
  }

  /** Whether the user's code started a thread that still runs, and could disturb the next model. */
  private static boolean leftThreads(UserClassLoader loader) {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> !thread.equals(Thread.currentThread()))
        .filter(thread -> !thread.getName().startsWith("bellman-"))
        .anyMatch(thread -> loader.equals(thread.getContextClassLoader()));
  }

  /** Loads the runtime's classes while the compiler is still busy with the model's. */
  private static void warmUp() {
    GeneratedModel.of(
            Mdp.builder(ValueSets.indexed(1, i -> i, i -> i, i -> ""), ValueSets.of(Kind.values()))
                .discount(0)
                .terminal(s -> false)
                .available((s, a) -> true)
                .transition((s, a, next) -> next.to(s, 1))
                .reward((s, a) -> 1))
        .policy(Policy.of(s -> Kind.ALIVE))
        .build(ProgressListener.NONE);
    Inspection.prepareMessages();
  }
}
