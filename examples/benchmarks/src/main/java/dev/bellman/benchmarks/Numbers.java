package dev.bellman.benchmarks;

import java.util.List;
import java.util.stream.IntStream;

/** Arithmetic that several models share. */
public final class Numbers {
  private Numbers() {}

  /** The integers from {@code first} to {@code last}, both included. */
  public static List<Integer> range(int first, int last) {
    return IntStream.rangeClosed(first, last).boxed().toList();
  }

  public static int clamp(int value, int least, int most) {
    return Math.max(least, Math.min(most, value));
  }

  public static double clamp(double value, double least, double most) {
    return Math.max(least, Math.min(most, value));
  }

  /** The law of min(X, cap). The tail is summed, as 1 minus the rest would lose its digits. */
  public static double[] poisson(double mean, int cap) {
    double[] law = new double[cap + 1];
    double chance = Math.exp(-mean);
    for (int count = 0; chance > 0; count++) {
      law[Math.min(count, cap)] += chance;
      chance *= mean / (count + 1);
    }
    return law;
  }

  public static double[] binomial(int trials, double chance) {
    double[] law = new double[trials + 1];
    law[0] = Math.pow(1 - chance, trials);
    for (int k = 1; k <= trials; k++) {
      law[k] = law[k - 1] * (trials - k + 1) / k * chance / (1 - chance);
    }
    return law;
  }

  /** A number in [0, 1) that looks random but depends only on the key. */
  public static double unit(long key) {
    // The first double of new SplittableRandom(key), which on JDK 17 allocates two objects.
    long bits = key + 0x9E3779B97F4A7C15L;
    bits = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
    bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
    return ((bits ^ (bits >>> 31)) >>> 11) * 0x1p-53;
  }
}
