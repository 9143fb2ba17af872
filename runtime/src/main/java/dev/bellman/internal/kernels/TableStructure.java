package dev.bellman.internal.kernels;

import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Blocks;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Tables, with the structure found in them. Each kind is looked for when first needed. All but the
 * {@link Topology}, whose order follows the rewards, is kept {@link Tables#inMoves with the moves}.
 */
public final class TableStructure {

  public final Tables tables;
  final @Nullable Backup backup;
  final Blocks blocks;
  private @Nullable Topology topology;

  public TableStructure(Tables tables, @Nullable Backup backup) {
    this.tables = tables;
    this.backup = backup;
    this.blocks = new Blocks(tables.states, tables.measures.transitions());
  }

  public boolean isGenerated() {
    return backup != null;
  }

  /** About how many multiplications a sweep over all pairs takes. */
  public long sweepWork() {
    SharedRows shared = sharedRows();
    return shared == null ? tables.measures.transitions() : shared.entries + tables.pairs();
  }

  /** The least chance of any move. */
  public double leastProbability() {
    record Least(double chance) {}
    return tables
        .inMoves(
            Least.class,
            moves ->
                Optional.of(new Least(Arrays.stream(moves.patterns.probability).min().orElse(1))))
        .get()
        .chance;
  }

  /** Whether nearly every state reads the same few neighbours, at fixed distances. */
  public boolean isRegularGrid() {
    return tables.inMoves(Stencils.class, Stencils::find).isPresent();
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

  Stencils stencils() {
    return tables.inMoves(Stencils.class, Stencils::find).get();
  }

  Segments segments() {
    return tables.inMoves(Segments.class, moves -> Optional.of(new Segments(moves))).get();
  }

  public synchronized Topology topology() {
    topology = topology == null ? new Topology(tables) : topology;
    return topology;
  }

  @Nullable SharedRows sharedRows() {
    return tables.inMoves(SharedRows.class, SharedRows::find).orElse(null);
  }
}
