package dev.bellman.processor.read;

/** What a parameter or the result of an annotated method stands for. */
public enum Slot {
  STEP("t"),
  STATE("s"),
  ACTION("a"),
  NEXT("next"),
  OBSERVATION("o"),
  OUTCOMES("next"),
  STATE_CHANCES("chances"),
  ACTION_CHANCES("chances"),
  OBSERVATION_CHANCES("chances"),
  NUMBER(""),
  BOOLEAN(""),
  /** An enum or text. */
  CATEGORY(""),
  LIST(""),
  MODEL(""),
  MODELS(""),
  /** Nothing, or the last parameter handed back. */
  VOID("");

  private final String variable;

  Slot(String variable) {
    this.variable = variable;
  }

  /** The name of such a parameter in messages and generated code. */
  public String variable() {
    return variable;
  }
}
