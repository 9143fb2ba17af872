package dev.bellman.formats;

import dev.bellman.BellmanException;

/** A file can't be read as a model. The message names the file, the line and the cause. */
public final class ModelFileException extends BellmanException {
  private static final long serialVersionUID = 1;

  private final long line;

  ModelFileException(String file, long line, String cause) {
    super(file + ", line " + line + ": " + cause, null);
    this.line = line;
  }

  /** The line at fault, or the row of a sheet, counted from 1. */
  public long line() {
    return line;
  }
}
