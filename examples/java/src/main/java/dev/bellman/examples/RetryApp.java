package dev.bellman.examples;

import dev.bellman.examples.Retry.Call;
import dev.bellman.examples.Retry.Status;
import dev.bellman.examples.Retry.Step;

/** One decision of the compiled retry policy. It runs with no Bellman jar on the class path. */
public final class RetryApp {
  private RetryApp() {}

  /** Prints what to do after a first attempt has found the server busy. */
  public static void main(String[] args) {
    Call call = new Call(1, Status.BUSY);
    Step step = RetryEvaluator.action(call); // BACK_OFF
    double seconds = RetryEvaluator.value(call); // 4.8, give or take ERROR_BOUND
    double hasty = RetryEvaluator.q(call, Step.RETRY_NOW); // 9.1

    System.out.println(
        step + " costs " + (float) seconds + " s, and RETRY_NOW " + (float) hasty + " s");
  }
}
