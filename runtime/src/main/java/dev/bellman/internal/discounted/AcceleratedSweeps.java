package dev.bellman.internal.discounted;

import dev.bellman.internal.bounds.SpanBound;
import dev.bellman.internal.kernels.PolicySweeps;
import dev.bellman.internal.work.Chunk;
import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * Finds the correction x with x = r + γP x by {@link PolicySweeps}, each followed by {@link
 * AndersonWeights Anderson's mixing}.
 *
 * <p>Without terminal states the slowest part of x is a constant, which the bound doesn't need. So
 * a constant is taken off r, as in relative value iteration: the one that leaves x unchanged, on
 * average, in the states where the policy spends its time.
 */
final class AcceleratedSweeps {
  private final DiscountedProblem problem;
  private final PolicySweeps policy;
  private final int size;
  private final float[] x;
  private final float[] b;

  /** What a constant of 1 in r adds to the result of a sweep. */
  private final float[] response;

  // The results of the last two sweeps, and how far each moved x.
  private float[] lastResult;
  private float[] earlierResult;
  private float[] lastChange;
  private float[] earlierChange;

  /** Each block's share of some dot products, padded so that threads don't share a cache line. */
  private final double[][] dots;

  private final IntConsumer runBlock = this::runBlock;
  private final Chunk sweep = this::sweep;
  private final Chunk mix = this::mix;
  private Chunk chunk = sweep;
  private AndersonWeights weights = new AndersonWeights(0);
  private int[] visits = {};
  private double[] values = {};
  private double[] image = {};
  private double centre;
  private double offset;
  private double scale;
  private double leastScale = Double.POSITIVE_INFINITY;
  private double responseAtVisits;

  AcceleratedSweeps(DiscountedProblem problem, PolicySweeps policy) {
    this.problem = problem;
    this.policy = policy;
    size = problem.tables().states;
    x = new float[Math.multiplyExact(2, size)];
    b = new float[size];
    response = new float[size];
    lastResult = new float[size];
    earlierResult = new float[size];
    lastChange = new float[size];
    earlierChange = new float[size];
    dots = new double[policy.blocks.count][16];
  }

  /**
   * Starts on the residual {@code to − from}, and returns its size: the root of its sum of squares,
   * in units of its span.
   *
   * @param visited states where the policy spends its time; none if constants matter
   */
  double start(double[] from, double[] to, SpanBound residual, int[] visited) {
    values = from;
    image = to;
    scale = Math.max(residual.span(), Double.MIN_NORMAL);
    leastScale = Math.min(leastScale, scale);
    visits = new int[visited.length];
    double mean = 0;
    offset = 0;
    for (int n = 0; n < visits.length; n++) {
      visits[n] = policy.position[visited[n]];
      mean += (image[visited[n]] - values[visited[n]]) / visits.length;
      offset += values[visited[n]] / visits.length;
    }
    centre = Math.max(residual.low(), Math.min(residual.high(), mean));
    run(this::takeResidual);
    double square = total(0);
    if (visits.length > 0) {
      run(this::takeResponse);
      responseAtVisits = atVisits(response);
    }
    weights = new AndersonWeights(visits.length > 0 ? total(0) : 0);
    run(this::load);
    return Math.sqrt(square);
  }

  /** Sweeps once, and returns about the size of the residual that is left. */
  double step() {
    run(sweep);
    float[] change = earlierChange;
    earlierChange = lastChange;
    lastChange = change;
    double constant = visits.length > 0 ? atVisits(change) / responseAtVisits : 0;
    double left = weights.update(total(0), total(1), total(2), total(3), constant);
    run(mix);
    float[] result = earlierResult;
    earlierResult = lastResult;
    lastResult = result;
    return left;
  }

  /** Adds the correction to the values, and centres them if it may: smaller values round less. */
  void finish() {
    run(this::store);
  }

  private void run(Chunk next) {
    chunk = next;
    problem.team().run(dots.length, runBlock);
  }

  private void runBlock(int block) {
    Arrays.fill(dots[block], 0);
    chunk.runAll(block, policy.blocks.start(block), policy.blocks.start(block + 1));
  }

  private double total(int which) {
    double sum = 0;
    for (double[] ofBlock : dots) {
      sum += ofBlock[which];
    }
    return sum;
  }

  private double atVisits(float[] vector) {
    double sum = 0;
    for (int i : visits) {
      sum += vector[i];
    }
    return sum;
  }

  /** The residual is the result of a first sweep from 0. */
  private void takeResidual(int block, int from, int to) {
    double factor = 1 / scale;
    double square = 0;
    for (int s = from; s < to; s++) {
      double r = (image[s] - values[s] - centre) * factor;
      lastResult[policy.position[s]] = (float) r;
      square += r * r;
      x[s] = 0;
      x[size + s] = 0;
    }
    dots[block][0] += square;
  }

  private void takeResponse(int block, int from, int to) {
    if (policy.isInPlace()) {
      policy.sweep(block, from, to, policy.unit, x);
    }
    System.arraycopy(policy.isInPlace() ? x : policy.unit, from, response, from, to - from);
    double square = 0;
    for (int i = from; i < to; i++) {
      square += (double) response[i] * response[i];
    }
    dots[block][0] += square;
  }

  private void load(int block, int from, int to) {
    policy.load(block, from, to, lastResult, b);
    System.arraycopy(lastResult, from, x, from, to - from);
    System.arraycopy(lastResult, from, x, size + from, to - from);
  }

  private void sweep(int block, int from, int to) {
    policy.sweep(block, from, to, b, x);
    double square = 0;
    double withLast = 0;
    double withEarlier = 0;
    double withResponse = 0;
    for (int i = from; i < to; i++) {
      float moved = x[i] - x[size + i];
      double change = moved;
      square += change * change;
      withLast += change * lastChange[i];
      withEarlier += change * earlierChange[i];
      withResponse += change * response[i];
      earlierChange[i] = moved;
    }
    dots[block][0] += square;
    dots[block][1] += withLast;
    dots[block][2] += withEarlier;
    dots[block][3] += withResponse;
  }

  private void mix(int block, int from, int to) {
    float ofLast = (float) weights.ofLast;
    float ofEarlier = (float) weights.ofEarlier;
    for (int i = from; i < to; i++) {
      float result = x[i];
      x[i] = result + ofLast * (lastResult[i] - result) + ofEarlier * (earlierResult[i] - result);
      earlierResult[i] = result;
    }
    subtract(x, (float) weights.ofResponse, response, from, to);
    subtract(b, (float) weights.constantToRemove, policy.unit, from, to);
    System.arraycopy(x, from, x, size + from, to - from);
  }

  private static void subtract(float[] sum, float factor, float[] term, int from, int to) {
    if (factor != 0) {
      for (int i = from; i < to; i++) {
        sum[i] -= factor * term[i];
      }
    }
  }

  /**
   * The values have been within the horizon times the least span of the optimum, so a much larger
   * correction is an error that would feed on itself. Neither NaN nor infinity is under the limit.
   */
  private void store(int block, int from, int to) {
    double limit = 2 * problem.horizon() * (leastScale / scale);
    for (int s = from; s < to; s++) {
      float correction = x[policy.position[s]];
      values[s] += (Math.abs(correction) <= limit ? scale * correction : 0) - offset;
    }
  }
}
