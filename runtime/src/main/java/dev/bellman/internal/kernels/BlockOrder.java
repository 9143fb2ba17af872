package dev.bellman.internal.kernels;

import dev.bellman.internal.graph.Chain;
import dev.bellman.internal.graph.FlowOrder;
import dev.bellman.internal.tables.Tables;
import dev.bellman.internal.work.Blocks;
import dev.bellman.internal.work.Team;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A {@link FlowOrder} within each block of states, for the steps that stay in the block. */
final class BlockOrder {

  private final Tables tables;
  private final @Nullable SharedRows shared;
  private final Blocks blocks;
  private final int[] position;

  /** Each block's last chain, whose arrays serve the next. */
  private final @Nullable Chain[] spare;

  /** Takes over the positions, which must be the states' own. */
  BlockOrder(Tables tables, @Nullable SharedRows shared, Blocks blocks, int[] position) {
    this.tables = tables;
    this.shared = shared;
    this.blocks = blocks;
    this.position = position;
    this.spare = new Chain[blocks.count];
  }

  /** Turns round each block in which most steps lead to later states. */
  void orient(int[] choice) {
    for (int block = 0; block < blocks.count; block++) {
      int from = blocks.start(block);
      int to = blocks.start(block + 1);
      if (backflow(choice, from, to) > 0.5) {
        for (int s = from; s < to; s++) {
          position[s] = from + (to - 1 - position[s]);
        }
      }
    }
  }

  /** Returns whether any position has changed. */
  boolean improve(int[] choice, Team team) {
    AtomicBoolean changed = new AtomicBoolean();
    team.run(
        blocks.count,
        block -> {
          if (improve(choice, block)) {
            changed.set(true);
          }
        });
    return changed.get();
  }

  private boolean improve(int[] choice, int block) {
    int from = blocks.start(block);
    int to = blocks.start(block + 1);
    double backflow = backflow(choice, from, to);
    Optional<FlowOrder> better =
        backflow < FlowOrder.LITTLE_BACKFLOW
            ? Optional.empty()
            : FlowOrder.improving(backflow, within(choice, block), UnaryOperator.identity());
    for (int s = from; better.isPresent() && s < to; s++) {
      position[s] = from + better.get().position[s - from];
    }
    return better.isPresent();
  }

  /** The chance that a step to another state of the range leads to a later one, from a sample. */
  private double backflow(int[] choice, int from, int to) {
    double against = 0;
    double moving = Double.MIN_NORMAL;
    int samples = (to - from) / Tuning.STATES_PER_SAMPLE;
    for (int i = 0, entries = 0; i < samples && i + entries < Tuning.SAMPLED_ENTRIES; i++) {
      int s = from + FlowOrder.sampled(i, to - from);
      int pair = choice[s];
      if (pair < 0) {
        continue;
      }
      for (int k = tables.first(pair); k < tables.end(pair); k++, entries++) {
        int next = tables.target(pair, k);
        if (next != s && next >= from && next < to) {
          moving += tables.probability(k);
          against += position[next] > position[s] ? tables.probability(k) : 0;
        }
      }
    }
    return against / moving;
  }

  /** The steps within a block. A state whose row an earlier one has steps to that one instead. */
  private Chain within(int[] choice, int block) {
    int from = blocks.start(block);
    int to = blocks.start(block + 1);
    int[] firstUser = firstUsers(choice, from, to);
    long entries = 0;
    for (int i = 0; i < firstUser.length; i++) {
      int pair = choice[from + i];
      entries += firstUser[i] < i ? 1 : pair < 0 ? 0 : tables.end(pair) - tables.first(pair);
    }
    Chain chain = spare[block];
    if (chain == null || chain.target.length < entries) {
      int length = Math.toIntExact(entries + entries / 16);
      chain = new Chain(new int[to - from + 1], new int[length], new double[length]);
      spare[block] = chain;
    }
    for (int i = 0, at = 0; i < firstUser.length; chain.start[++i] = at) {
      if (firstUser[i] < i) {
        chain.target[at] = firstUser[i];
        chain.probability[at++] = 1;
      } else if (choice[from + i] >= 0) {
        at = addSteps(choice[from + i], from, to, chain.target, chain.probability, at);
      }
    }
    return chain;
  }

  /** For each state of a range the first there with the same row, both counted from its start. */
  private int[] firstUsers(int[] choice, int from, int to) {
    int[] firstUser = new int[to - from];
    int[] userPlusOne = new int[shared == null ? 0 : shared.count()];
    for (int i = 0; i < firstUser.length; i++) {
      firstUser[i] = i;
      if (shared != null && choice[from + i] >= 0) {
        int row = shared.rowOf(choice[from + i]);
        firstUser[i] = userPlusOne[row] == 0 ? i : userPlusOne[row] - 1;
        userPlusOne[row] = firstUser[i] + 1;
      }
    }
    return firstUser;
  }

  private int addSteps(int pair, int from, int to, int[] target, double[] probability, int at) {
    for (int k = tables.first(pair), end = tables.end(pair); k < end; k++) {
      int next = tables.target(pair, k);
      target[at] = next - from;
      probability[at] = tables.probability(k);
      at += 1 - (((next - from) | (to - 1 - next)) >>> 31);
    }
    return at;
  }
}
