package dev.bellman.store;

import java.util.ArrayList;
import java.util.List;

/** How closely a program's states and actions must agree with a file's. */
enum Match {
  /** They are the same. */
  EXACT,
  /** The program may have more. */
  AMONG,
  /** The file must decide in each of the program's states, by one of the program's actions. */
  COVERING,
  /** A fallback covers the rest. But a file that shares nothing is the wrong file. */
  ANY;

  void require(Contents stored, Keys<?> states, Keys<?> actions) {
    boolean strict =
        this == EXACT || (this == ANY && (states.sharesNone() || actions.sharesNone()));
    List<String> changes = new ArrayList<>();
    states.describeChanges(strict || this == COVERING, strict || this == AMONG, changes);
    actions.describeChanges(strict, strict || this != ANY, changes);
    if (!changes.isEmpty()) {
      throw stored.refusal(
          "was solved for other states or actions: "
              + String.join("; ", changes)
              + (this == ANY ? "" : ". To use it all the same, pass a fallback"));
    }
  }
}
