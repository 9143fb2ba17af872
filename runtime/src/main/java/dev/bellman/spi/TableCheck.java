package dev.bellman.spi;

import dev.bellman.impl.model.IndexedModel;
import dev.bellman.internal.tables.Tables;
import java.util.function.Consumer;

/**
 * Holds a model's tables, entry by entry, against those that the compiler saw.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class TableCheck<S, A> {
  private final IndexedModel<S, A> mdp;
  private final Tables tables;
  private boolean same;
  private int state = -1;
  private int pair = -1;
  private int entry;
  private int endOfRow;

  private TableCheck(IndexedModel<S, A> mdp) {
    this.mdp = mdp;
    this.tables = mdp.tables(0);
    this.same = !mdp.dependsOnTime();
  }

  static <S, A> boolean matches(Consumer<TableCheck<S, A>> listing, IndexedModel<S, A> mdp) {
    TableCheck<S, A> check = new TableCheck<>(mdp);
    try {
      listing.accept(check);
    } catch (RuntimeException | LinkageError gone) {
      // The listing names a constant that is gone, or a value that its record now refuses.
      return false;
    }
    check.nextState();
    return check.same && check.state == check.tables.states;
  }

  /** Starts the next state. One without actions is terminal. */
  public void state(S value) {
    nextState();
    same = same && mdp.states().find(value) == state;
  }

  /** Starts the next available action of the current state, with its expected reward or cost. */
  public TableCheck<S, A> action(A action, double reward) {
    pair++;
    same =
        same
            && entry == endOfRow
            && pair < tables.pairs()
            && tables.action[pair] == mdp.actions().find(action)
            && mdp.signed(tables.reward[pair]) == reward;
    if (same) {
      entry = tables.first(pair);
      endOfRow = tables.end(pair);
    }
    return this;
  }

  /** Gives the current action's next transition. */
  public TableCheck<S, A> to(S next, double probability) {
    same =
        same
            && entry < endOfRow
            && tables.target(pair, entry) == mdp.states().find(next)
            && tables.probability(entry) == probability;
    entry++;
    return this;
  }

  /** The state with a number, for one that source can't spell. */
  public S stateAt(int index) {
    return mdp.states().get(index);
  }

  /** The action with a number, for one that source can't spell. */
  public A actionAt(int index) {
    return mdp.actions().get(index);
  }

  private void nextState() {
    state++;
    same =
        same && entry == endOfRow && state <= tables.states && tables.pairStart[state] == pair + 1;
  }
}
