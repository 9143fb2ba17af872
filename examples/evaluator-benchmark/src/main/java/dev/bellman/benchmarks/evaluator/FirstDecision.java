package dev.bellman.benchmarks.evaluator;

import dev.bellman.benchmarks.evaluator.JavaModels.ByHand;
import dev.bellman.benchmarks.evaluator.JavaModels.Call;
import dev.bellman.benchmarks.evaluator.JavaModels.Status;

/** Programs that print one decision, which is WAIT. */
final class FirstDecision {
  private FirstDecision() {}

  public static final class JavaEvaluator {
    private JavaEvaluator() {}

    public static void main(String[] args) {
      System.out.println(JavaRecordEvaluator.action(new Call(2, Status.BUSY)));
    }
  }

  public static final class JavaArray {
    private JavaArray() {}

    public static void main(String[] args) {
      System.out.println(ByHand.action(new Call(2, Status.BUSY)));
    }
  }

  public static final class KotlinEvaluator {
    private KotlinEvaluator() {}

    public static void main(String[] args) {
      System.out.println(KotlinRecordEvaluator.action(new Request(2, Health.BUSY)));
    }
  }

  public static final class KotlinArray {
    private KotlinArray() {}

    public static void main(String[] args) {
      System.out.println(KotlinByHand.action(new Request(2, Health.BUSY)));
    }
  }
}
