package dev.bellman.internal.kernels;

/**
 * The guesses that choose among this package's sweeps, and shape them. They change only the speed.
 */
final class Tuning {
  // ActionElimination: where skipping pairs pays, as on random rows.

  static final int MIN_ENTRIES_PER_STATE = 24;

  /** Rows in the cache are so cheap that skipping them pays only where there are many more. */
  static final int MIN_CACHED_ENTRIES_PER_STATE = 256;

  static final int MIN_PAIRS_PER_STATE = 3;
  static final int MIN_ENTRIES_PER_PAIR = 4;

  // BlockOrder.

  static final int SAMPLED_ENTRIES = 1500;
  static final int STATES_PER_SAMPLE = 8;

  // DenseColumns, set by Jack's car rental.

  static final int MAX_DENSE_STATES = 8192;
  static final int ROWS_PER_STRIP = 512;

  /** How many entries here take as long as one entry of a sparse row. */
  static final int ENTRIES_PER_SPARSE_ENTRY = 4;

  // FullSweep.

  static final int PAIRS_AT_ONCE = 256;

  /** For so many, a copy is soon made, and the processor learns how all comparisons come out. */
  static final int MAX_SMALL_STATES = 500;

  // GaussSeidel.

  static final int TRUSTED_UPDATES = 8;
  static final int REST_STEP = 3;
  static final int MAX_REST = 6;

  /** Every lane delays the values that cross it by a sweep, so there are few. */
  static final int STATES_PER_LANE = 500_000;

  static final int MAX_LANES = 8;
  static final int MIN_PARTS_PER_LANE = 2;

  // OrderedPolicy.

  /** Every cut between blocks delays the values that cross it by a sweep, so blocks are few. */
  static final long WORK_PER_BLOCK = 1_000_000;

  /** With shorter rows, the branches that references mispredict cost more than they save. */
  static final int MIN_LENGTH_TO_REFER = 6;

  // SharedRows.

  /** With shorter rows, looking a mean up costs about as much as taking it. */
  static final int MIN_MEAN_LENGTH = 4;

  /** The most work that may be left, as a share of that of a plain sweep. */
  static final double MAX_SHARED_WORK = 0.7;

  // SlicedMeans and SlicedRows.

  /** Beyond the cache, the tables' own compact rows are quicker to read than a copy. */
  static final int MAX_SLICED_ENTRIES = 2_000_000;

  static final int MIN_SWEEPS_TO_COPY = 16;
  static final int MAX_SLICED_LENGTH = 24;
  static final int SORTED_ROWS = 128;
  static final int MIN_ZONE_LENGTH = 128;

  // TableStructure: what counts as a line or a grid.

  static final int SAMPLED_PAIRS = 1000;
  static final int MAX_STEP_ON_LINE = 8;

  private Tuning() {}
}
