package dev.bellman.benchmarks.evaluator;

import dev.bellman.benchmarks.evaluator.JavaModels.ByHand;
import dev.bellman.benchmarks.evaluator.JavaModels.Call;
import dev.bellman.benchmarks.evaluator.JavaModels.Link;
import java.time.Month;
import java.util.List;
import java.util.Random;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** One decision, by an evaluator and by a hand-written array, on states in a random order. */
@State(Scope.Thread)
@OperationsPerInvocation(DecisionBenchmark.DECISIONS)
public class DecisionBenchmark {
  static final int DECISIONS = 1024;

  private final Month[] months = drawn(JavaEnumMdp.states()).toArray(Month[]::new);
  private final Call[] calls = drawn(JavaRecordMdp.states()).toArray(Call[]::new);
  private final Link[] links = drawn(JavaSealedMdp.states()).toArray(Link[]::new);
  private final Request[] requests = drawn(KotlinRecordMdp.states()).toArray(Request[]::new);
  private final Line[] lines = drawn(KotlinSealedMdp.states()).toArray(Line[]::new);

  @Benchmark
  public void javaEnumEvaluator(Blackhole out) {
    for (Month state : months) {
      out.consume(JavaEnumEvaluator.action(state));
    }
  }

  @Benchmark
  public void javaEnumByHand(Blackhole out) {
    for (Month state : months) {
      out.consume(ByHand.action(state));
    }
  }

  @Benchmark
  public void javaRecordEvaluator(Blackhole out) {
    for (Call state : calls) {
      out.consume(JavaRecordEvaluator.action(state));
    }
  }

  @Benchmark
  public void javaRecordByHand(Blackhole out) {
    for (Call state : calls) {
      out.consume(ByHand.action(state));
    }
  }

  @Benchmark
  public void javaSealedEvaluator(Blackhole out) {
    for (Link state : links) {
      out.consume(JavaSealedEvaluator.action(state));
    }
  }

  @Benchmark
  public void javaSealedByHand(Blackhole out) {
    for (Link state : links) {
      out.consume(ByHand.action(state));
    }
  }

  @Benchmark
  public void kotlinEnumEvaluator(Blackhole out) {
    for (Month state : months) {
      out.consume(KotlinEnumEvaluator.action(state));
    }
  }

  @Benchmark
  public void kotlinEnumByHand(Blackhole out) {
    for (Month state : months) {
      out.consume(KotlinByHand.action(state));
    }
  }

  @Benchmark
  public void kotlinRecordEvaluator(Blackhole out) {
    for (Request state : requests) {
      out.consume(KotlinRecordEvaluator.action(state));
    }
  }

  @Benchmark
  public void kotlinRecordByHand(Blackhole out) {
    for (Request state : requests) {
      out.consume(KotlinByHand.action(state));
    }
  }

  @Benchmark
  public void kotlinSealedEvaluator(Blackhole out) {
    for (Line state : lines) {
      out.consume(KotlinSealedEvaluator.action(state));
    }
  }

  @Benchmark
  public void kotlinSealedByHand(Blackhole out) {
    for (Line state : lines) {
      out.consume(KotlinByHand.action(state));
    }
  }

  private static <S> List<S> drawn(List<S> states) {
    return new Random(1).ints(DECISIONS, 0, states.size()).mapToObj(states::get).toList();
  }
}
