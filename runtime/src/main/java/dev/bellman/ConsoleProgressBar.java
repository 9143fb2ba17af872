package dev.bellman;

import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.TextTable;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A one-line progress bar with the iteration, the bound and the time. It appears once a job has
 * taken a quarter of a second, and wipes itself at the end. Where standard output is not a terminal
 * it prints nothing. One bar can serve any number of jobs.
 */
public final class ConsoleProgressBar implements ProgressListener {
  private static final long DELAY_MILLIS = 250;
  private static final long REDRAW_MILLIS = 100;
  private static final int CELLS = 20;

  private final Supplier<Optional<Consumer<String>>> terminal;
  private int drawnWidth;
  private long drawnAtMillis;

  ConsoleProgressBar(Supplier<Optional<Consumer<String>>> terminal) {
    this.terminal = terminal;
  }

  /** A bar on standard output. */
  public static ConsoleProgressBar create() {
    return new ConsoleProgressBar(ConsoleTerminal::find);
  }

  @Override
  public synchronized void onProgress(Progress progress) {
    long now = progress.elapsed().toMillis();
    if (progress.finished()) {
      if (drawnWidth > 0) {
        terminal
            .get()
            .ifPresent(out -> out.accept("\r" + TextTable.repeat(' ', drawnWidth) + "\r"));
      }
      drawnWidth = 0;
      drawnAtMillis = 0;
    } else if (now >= DELAY_MILLIS && Math.abs(now - drawnAtMillis) >= REDRAW_MILLIS) {
      drawnAtMillis = now;
      terminal.get().ifPresent(out -> draw(line(progress), out));
    }
  }

  private void draw(String line, Consumer<String> out) {
    drawnWidth = Math.max(drawnWidth, line.length());
    out.accept("\r" + line + TextTable.repeat(' ', drawnWidth - line.length()));
  }

  /** ASCII and under 80 columns, so that any console shows it on one line. */
  private static String line(Progress progress) {
    double fraction = progress.fraction() > 0 ? Math.min(progress.fraction(), 1) : 0;
    int filled = (int) (fraction * CELLS);
    String bar =
        " [" + TextTable.repeat('#', filled) + TextTable.repeat('-', CELLS - filled) + "] ";
    String iteration = "iter " + Digits.count(progress.iteration());
    String bound =
        Double.isFinite(progress.errorBound())
            ? "  bound " + Digits.bound(progress.errorBound())
            : "";
    String share = (int) (fraction * 100) + "%  ";
    String line =
        switch (progress.stage()) {
              case BUILDING ->
                  "Building" + bar + share + Digits.count(progress.iteration(), "state");
              case EVALUATING -> "Evaluating" + bar + share + iteration + bound;
              case SOLVING -> "Solving" + bar + share + iteration + bound;
              case STUDYING ->
                  "Studying" + bar + share + Digits.count(progress.iteration(), "point");
            }
            + "  "
            + time(progress.elapsed());
    return line.substring(0, Math.min(line.length(), 79));
  }

  private static String time(Duration elapsed) {
    long seconds = elapsed.toMillis() / 1000;
    return seconds >= 60
        ? seconds / 60 + "m " + seconds % 60 + "s"
        : seconds + "." + elapsed.toMillis() % 1000 / 100 + "s";
  }
}
