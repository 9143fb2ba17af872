package idioms;

import dev.bellman.annotation.Range;
import library.Parcel;

/** A Java record among Kotlin's sources. */
public record Local(@Range(min = 1, max = 3) int size, Parcel.Stamp stamp) {
  public sealed interface Choice {
    record Keep() implements Choice {}

    record Drop() implements Choice {}
  }

  public Local(int size) {
    this(size, Parcel.Stamp.PAID);
  }
}
