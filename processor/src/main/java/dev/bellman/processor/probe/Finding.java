package dev.bellman.processor.probe;

import dev.bellman.processor.read.ModelDescription;
import dev.bellman.processor.read.Problem;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;

/**
 * An error that running a model showed.
 *
 * @param rule the name of the method to show it on; empty for the model as a whole
 */
public record Finding(String code, String rule, String message) {
  public static Finding of(String rule, Problem problem, Object... arguments) {
    return new Finding(problem.code(), rule, problem.describe(arguments));
  }

  /** Whether the model is sound in spite of this. */
  public boolean isWarning() {
    return code.equals(Problem.REPORT.code()) || code.equals(Problem.NO_REWARD.code());
  }

  /** The detail, such as "[2]" or " with price at its max of 12", says which instance it was. */
  Finding forSample(String sample, String detail) {
    String call = sample.equals(ModelDescription.MIDDLE) ? sample : sample + "()";
    return rule.equals(sample)
        ? this
        : new Finding(code, rule, "For " + call + detail + ", " + message);
  }

  void writeTo(DataOutputStream out) throws IOException {
    Wire.writeText(out, code);
    Wire.writeText(out, rule);
    Wire.writeText(out, message);
  }

  static Finding readFrom(DataInputStream in) throws IOException {
    return new Finding(Wire.readText(in), Wire.readText(in), Wire.readText(in));
  }
}
