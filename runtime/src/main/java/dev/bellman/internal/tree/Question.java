package dev.bellman.internal.tree;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Whether the level on an axis is at most some level or, if there are members, one of those.
 *
 * @param orAbsent the answer for a point without a level
 */
public record Question(int axis, int atMost, @Nullable BitSet members, boolean orAbsent) {
  public boolean holds(int level) {
    return level < 0 ? orAbsent : members == null ? level <= atMost : members.get(level);
  }
}
