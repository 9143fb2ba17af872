package dev.bellman.impl.model;

import dev.bellman.impl.text.Digits;
import dev.bellman.internal.kernels.PreciseBackup;
import dev.bellman.internal.numeric.DoubleDouble;
import dev.bellman.internal.tables.PolicyTable;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.tables.TimeDiscount;
import dev.bellman.internal.tables.Timing;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A model with a discount rate, as a plain discounted one with the same states, pairs and values.
 * {@link TimeDiscount} has the mathematics.
 */
public final class Uniformization<S, A> {
  private final Tables source;
  private final double rate;
  private final TimeDiscount discounting;
  private final IndexedModel<S, A> timed;
  private final Ledger ledger;
  private @Nullable IndexedModel<S, A> model;

  Uniformization(IndexedModel<S, A> timed, Ledger ledger) {
    this.timed = timed;
    this.ledger = ledger;
    source = timed.tables(0);
    rate = timed.criterion().discountRate().getAsDouble();
    discounting = new TimeDiscount(source, Objects.requireNonNull(timed.timing()), rate);
    if (1 - discounting.discount() < TimeDiscount.MIN_GAP) {
      throw Faults.single(
          "definition",
          "the discount rate "
              + Digits.show(rate)
              + " takes less than 1e-15 off the quickest step, which doubles can't tell from"
              + " nothing: use a higher rate, or ask for the long run");
    }
  }

  /** Made on first use. Its Q differs from the timed model's: see {@link #q}. */
  public synchronized IndexedModel<S, A> model() {
    if (model == null) {
      IndexedModel<S, A> plain = timed.withTables(discounting.uniformized());
      model =
          plain
              .with(plain.steps(), null, ledger.map(this::uniformized))
              .withCriterion(new Criterion.Discounted(discounting.discount()));
    }
    return model;
  }

  /** A policy of {@link #model} is, in the timed model, the one with its chances times these. */
  public double weight(int pair) {
    return discounting.weight(pair);
  }

  /** The policy of {@link #model} that has the values of a policy of the timed model. */
  public PolicyTable policy(PolicyTable timedPolicy) {
    return discounting.uniformized(timedPolicy);
  }

  /** The mean discount over a pair's step in the timed model, good to four roundings of 1. */
  public double discount(int pair) {
    return 1 - (1 - discounting.discount()) / discounting.weight(pair);
  }

  /** What a pair of the timed model pays, discounted to the start of its step. */
  public double reward(int pair) {
    return discounting.q(pair, new DoubleDouble());
  }

  /** Q of every pair in the timed model. */
  public double[] q(double[] values) {
    PreciseBackup backup = new PreciseBackup(source, 1);
    double[] q = new double[source.pairs()];
    Arrays.setAll(q, pair -> discounting.q(pair, backup.mean(pair, values)));
    return q;
  }

  private Ledger.Entry uniformized(Ledger.Entry entry) {
    Timing timing = Objects.requireNonNull(entry.timing());
    TimeDiscount paid = new TimeDiscount(source.withRewards(entry.step(0)), timing, rate);
    return new Ledger.Entry(List.of(paid.uniformizedRewards()), false, null);
  }
}
