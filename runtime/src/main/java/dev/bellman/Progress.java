package dev.bellman;

import java.time.Duration;

/**
 * How far a long job has come.
 *
 * @param stage what is being done
 * @param iteration the iterations done; while building, the states done; in a study, the points
 * @param fraction an estimate of the share done, from 0 to 1
 * @param errorBound the best bound proved so far; infinite while there is none
 * @param elapsed the time since the job began
 * @param finished whether this is the job's last report, whether or not it succeeded
 */
public record Progress(
    Stage stage,
    long iteration,
    double fraction,
    double errorBound,
    Duration elapsed,
    boolean finished) {

  /** The kinds of long job. */
  public enum Stage {
    /** Asking the model's rules and filling its tables. */
    BUILDING,
    /** Evaluating a policy. */
    EVALUATING,
    /** Finding the optimum. */
    SOLVING,
    /** Running the points of a study. */
    STUDYING
  }
}
