package dev.bellman.impl.build;

import dev.bellman.impl.model.Account;
import dev.bellman.internal.tables.MergedRow;
import dev.bellman.internal.tables.RewardBuilder;
import dev.bellman.internal.tables.Rewards;
import dev.bellman.internal.tables.Row;
import dev.bellman.internal.tables.Timing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Adds up, from the records of a {@link TableAssembler}, the payments that count towards one part
 * or measure. {@link Account#UNNAMED} stands for the whole reward.
 */
final class AccountBuilder {
  final Account account;
  final List<Rewards> steps = new ArrayList<>();
  private final boolean isWhole;

  /** The sign of the outcomes' own rewards, or 0 if they count towards another account. */
  private final double ownFactor;

  // Where its amounts stand in a record's head, and among the payments on arrival.
  private int[] lumpPlaces = {};
  private int[] ratePlaces = {};
  private int[] arrivalPlaces = {};

  private final Timing.@Nullable Builder times;
  private final RewardBuilder lumps = new RewardBuilder(true);
  private final RewardBuilder rates = new RewardBuilder(true);
  private RewardBuilder total = new RewardBuilder(true);

  AccountBuilder(Account account, ModelDefinition<?, ?> model, Timing.@Nullable Builder times) {
    this.account = account;
    this.isWhole = account.name().isEmpty();
    this.times = times;
    int arrivals = model.countPayments(Payment.When.ARRIVING);
    ownFactor = !counts(Account.UNNAMED) ? 0 : model.minimize ? -1 : 1;
    List<? extends Payment<?, ?>> payments = model.payments;
    for (int i = 0; i < payments.size(); i++) {
      int place = TableAssembler.HEAD_LENGTH + i;
      Payment.When when = payments.get(i).when();
      if (!counts(payments.get(i).account())) {
        continue;
      }
      if (when == Payment.When.ARRIVING) {
        arrivalPlaces = with(arrivalPlaces, i - (payments.size() - arrivals));
      } else if (when == Payment.When.OVER_TIME) {
        ratePlaces = with(ratePlaces, place);
      } else {
        lumpPlaces = with(lumpPlaces, place);
      }
    }
  }

  /** Sends the next step's rewards to the given builder. */
  void begin(RewardBuilder rewards) {
    total = rewards;
  }

  /** Takes the record at one place, whose row ends at another. It changes the row's rewards. */
  void addPair(double[] block, int at, int rowEnd, Row row, MergedRow merged) {
    for (int place : lumpPlaces) {
      total.addCommon(block[at + place]);
    }
    if (times != null) {
      addTimed(times, block, at);
    }
    if (ownFactor != 1 && row.hasRewards()) {
      row.scaleRewards(ownFactor);
    }
    for (int place : arrivalPlaces) {
      row.addRewards(block, rowEnd + place * row.size());
    }
    total.endPair(row, merged);
  }

  void endStep() {
    Rewards rewards = total.build();
    boolean repeats = !steps.isEmpty() && rewards.sameAs(steps.get(steps.size() - 1));
    steps.add(repeats ? steps.get(steps.size() - 1) : rewards);
    total = new RewardBuilder(true);
  }

  boolean paysAnything() {
    boolean pays = ratePlaces.length + lumpPlaces.length > 0;
    for (Rewards step : steps) {
      pays |= !step.isZero();
    }
    return pays;
  }

  @Nullable Timing timing() {
    return times == null ? null : times.build(lumps.build(), rates.build());
  }

  private void addTimed(Timing.Builder clock, double[] block, int at) {
    for (int place : lumpPlaces) {
      lumps.addCommon(block[at + place]);
    }
    for (int place : ratePlaces) {
      rates.addCommon(block[at + place]);
      clock.payOverTime(block[at + place], total);
    }
    lumps.endPair();
    rates.endPair();
  }

  private boolean counts(Account payee) {
    String name = payee.name().isEmpty() ? Account.OTHER : payee.name();
    return isWhole ? !payee.isMeasure() : name.equals(account.name());
  }

  private static int[] with(int[] places, int place) {
    int[] longer = Arrays.copyOf(places, places.length + 1);
    longer[places.length] = place;
    return longer;
  }
}
