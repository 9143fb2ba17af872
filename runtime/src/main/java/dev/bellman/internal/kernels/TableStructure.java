package dev.bellman.internal.kernels;

import dev.bellman.internal.graph.FlowOrder;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Blocks;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Tables, with the structure found in them. Each kind is looked for when first needed. All but the
 * {@link Topology}, whose order follows the rewards, is kept {@link Tables#inMoves with the moves}.
 */
public final class TableStructure {

  public final Tables tables;
  final @Nullable Backup backup;
  final Blocks blocks;
  private final Lazy<Optional<SharedRows>> sharedRows;
  private final Lazy<Topology> topology;

  public TableStructure(Tables tables, @Nullable Backup backup) {
    this.tables = tables;
    this.backup = backup;
    this.blocks = new Blocks(tables.states, tables.measures.transitions());
    this.sharedRows = new Lazy<>(() -> tables.inMoves(SharedRows.class, SharedRows::find));
    this.topology = new Lazy<>(() -> new Topology(tables));
  }

  public boolean isGenerated() {
    return backup != null;
  }

  /** About how many multiplications a sweep over all pairs takes. */
  public long sweepWork() {
    SharedRows shared = sharedRows();
    return shared == null ? tables.measures.transitions() : shared.entries + tables.pairs();
  }

  /** Whether nearly every sampled state has the few neighbours of the one before, shifted. */
  public boolean isRegularGrid() {
    if (tables.states < Tuning.SAMPLED_PAIRS
        || tables.measures.longestRow() > Tuning.MAX_ROW_ON_GRID) {
      return false;
    }
    int shifted = 0;
    for (int i = 0; i < Tuning.SAMPLED_PAIRS; i++) {
      shifted += tables.isShiftOfPrevious(FlowOrder.sampled(i, tables.states)) ? 1 : 0;
    }
    return shifted >= Tuning.MIN_REGULAR_SHARE * Tuning.SAMPLED_PAIRS;
  }

  /** Whether the sampled pairs all go a few states up or down, or else to near an end. */
  public static boolean isLine(Tables tables) {
    for (int pair = 0; pair < tables.pairs(); pair += sampleStride(tables)) {
      int state = tables.stateOf(pair);
      for (int k = tables.first(pair); k < tables.end(pair); k++) {
        int next = tables.target(pair, k);
        int toEnd = Math.min(next, tables.states - 1 - next);
        if (Math.min(toEnd, Math.abs(next - state)) > Tuning.MAX_STEP_ON_LINE) {
          return false;
        }
      }
    }
    return true;
  }

  /** The share of an action's chance to move that its likeliest move has, from a sample. */
  public static double likeliestShare(Tables tables) {
    double shares = 0;
    int count = 0;
    for (int pair = 0; pair < tables.pairs(); pair += sampleStride(tables)) {
      int state = tables.stateOf(pair);
      double likeliest = 0;
      double moving = 0;
      for (int k = tables.first(pair); k < tables.end(pair); k++) {
        if (tables.target(pair, k) != state) {
          likeliest = Math.max(likeliest, tables.probability(k));
          moving += tables.probability(k);
        }
      }
      shares += moving == 0 ? 1 : likeliest / moving;
      count++;
    }
    return shares / count;
  }

  /** The distance between the pairs of a sample. */
  private static int sampleStride(Tables tables) {
    return (tables.pairs() / Tuning.SAMPLED_PAIRS) | 1;
  }

  public Topology topology() {
    return topology.get();
  }

  @Nullable SharedRows sharedRows() {
    return sharedRows.get().orElse(null);
  }

  private static final class Lazy<T> {
    private final Supplier<T> finder;
    private @Nullable T found;

    Lazy(Supplier<T> finder) {
      this.finder = finder;
    }

    synchronized T get() {
      if (found == null) {
        found = finder.get();
      }
      return found;
    }
  }
}
