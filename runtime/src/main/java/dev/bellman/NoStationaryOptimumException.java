package dev.bellman;

/**
 * The long-run optimum within some limits ends up in several recurrent classes, and no policy that
 * looks only at the state was found to split between them as it must. {@link
 * ConstrainedLongRun#lottery} attains it. Without a discount, the same holds of play that must stay
 * in a cycle with some chance, and otherwise end.
 */
public final class NoStationaryOptimumException extends BellmanException {
  private static final long serialVersionUID = 1;

  /** A failure with the given message. */
  public NoStationaryOptimumException(String message) {
    super(message, null);
  }
}
