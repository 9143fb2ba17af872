package dev.bellman.internal.constrained;

/** Play without a discount can go on for ever, so that there is no optimum within the limits. */
public final class Unbounded extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Whether it must go on. Otherwise it may, and then gains without limit. */
  public final boolean inescapable;

  Unbounded(boolean inescapable) {
    super("unbounded", null, false, false);
    this.inescapable = inescapable;
  }
}
