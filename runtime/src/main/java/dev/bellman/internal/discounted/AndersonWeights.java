package dev.bellman.internal.discounted;

/**
 * Anderson's mixing with a memory of two. If the last three sweeps changed x by f(0), f(1) and
 * f(2), it finds the weights w, adding up to 1, that make Σ w(i) f(i) shortest; the next x is the
 * same mix of their results. It works on dot products alone. Each change counts less a multiple of
 * the response to a constant, as {@link AcceleratedSweeps} explains. No proof rests on any of this.
 */
final class AndersonWeights {
  /** A difference whose square is under this share of a change's is rounding. */
  private static final double NOISE = 1e-10;

  /** Two differences are in line if the square of their angle's sine is under this. */
  private static final double IN_LINE = 1e-6;

  /** A mix that steps back and leaves this share of the last square would be found for ever. */
  private static final double STAGNATION = 0.9;

  // The weights of the two sweeps before the newest, which has the rest.
  double ofLast;
  double ofEarlier;

  /** The multiple of the response to take off the mix. */
  double ofResponse;

  /** What to take off the right-hand side, before that constant drowns the rest of a change. */
  double constantToRemove;

  private final double responseSquare;
  private Change last = new Change(0, 0, 0, 0);
  private Change earlier = last;
  private double lastLeft;
  private int sweeps;

  /** A change less {@code constant} times the response, by its dot products. */
  private record Change(double constant, double square, double withBefore, double withResponse) {}

  AndersonWeights(double responseSquare) {
    this.responseSquare = responseSquare;
  }

  /**
   * Takes the dot products of the newest change, and returns the length of the shortest mix.
   *
   * @param constant the multiple of the response that doesn't count
   */
  double update(
      double square, double withLast, double withEarlier, double withResponse, double constant) {
    double netResponse = withResponse - constant * responseSquare;
    double own = square - constant * (withResponse + netResponse);
    double byLast = withLast - last.constant * withResponse - constant * last.withResponse;
    double byEarlier =
        withEarlier - earlier.constant * withResponse - constant * earlier.withResponse;
    double noise = NOISE * square;
    double left = leastSquares(own, byLast, byEarlier, noise);
    if (sweeps >= 2 && left > STAGNATION * lastLeft && ofLast + ofEarlier > 0) {
      ofLast = 0;
      ofEarlier = 0;
      left = own;
    }
    ofResponse =
        constant + ofLast * (last.constant - constant) + ofEarlier * (earlier.constant - constant);
    constantToRemove = constant * constant * responseSquare > own ? constant : 0;
    earlier = last;
    last = new Change(constant, own, byLast, netResponse);
    lastLeft = left;
    sweeps++;
    return Math.sqrt(Math.max(left, noise));
  }

  /** Solves the normal equations of the two differences from the newest change. */
  private double leastSquares(double own, double byLast, double byEarlier, double noise) {
    double firstGain = own - byLast;
    double secondGain = own - byEarlier;
    double firstSquare = firstGain - byLast + last.square;
    double secondSquare = secondGain - byEarlier + earlier.square;
    double both = firstGain - byEarlier + last.withBefore;
    double determinant = firstSquare * secondSquare - both * both;
    boolean one = sweeps >= 1 && firstSquare > noise;
    boolean two =
        one
            && sweeps >= 2
            && secondSquare > noise
            && determinant > IN_LINE * firstSquare * secondSquare;
    ofEarlier = two ? (secondGain * firstSquare - firstGain * both) / determinant : 0;
    ofLast = one ? (firstGain - ofEarlier * both) / firstSquare : 0;
    return own - ofLast * firstGain - ofEarlier * secondGain;
  }
}
