package dev.bellman.store;

import dev.bellman.BellmanException;
import org.jspecify.annotations.Nullable;

/** A policy file is damaged, or doesn't fit the model or the names that it is read with. */
public final class PolicyFileException extends BellmanException {
  private static final long serialVersionUID = 1;

  PolicyFileException(String file, String problem) {
    this(file, problem, null);
  }

  PolicyFileException(String file, String problem, @Nullable Throwable cause) {
    super(file + " " + problem, cause);
  }
}
