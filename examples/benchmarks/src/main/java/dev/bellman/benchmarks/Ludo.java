package dev.bellman.benchmarks;

import static dev.bellman.benchmarks.Numbers.range;

import dev.bellman.Mdp;
import dev.bellman.Outcomes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Ludo, played alone with three tokens for few throws. A token needs a six to start and an exact
 * throw to finish, so the only loops are throws that can't be used.
 */
final class Ludo {
  private static final int HOME = 52;

  /** The tokens' squares are in rising order; 0 is the yard. */
  record Turn(List<Integer> tokens, int pips) {}

  private Ludo() {}

  /** The action is the token to move. */
  static Mdp<Turn, Integer> model() {
    return Mdp.<Turn, Integer>reachableBuilder(range(0, 2))
        .discount(0.999)
        .minimize()
        .initial(new Turn(List.of(0, 0, 0), 6))
        .terminal(turn -> turn.tokens().get(0) == HOME)
        .available(
            (turn, token) ->
                canMove(turn, token) || (token == 0 && !canMove(turn, 1) && !canMove(turn, 2)))
        .transition(Ludo::move)
        .reward(turn -> 1)
        .build();
  }

  private static int target(Turn turn, int token) {
    int square = turn.tokens().get(token);
    return square == 0 ? 1 : square + turn.pips();
  }

  private static boolean canMove(Turn turn, int token) {
    int target = target(turn, token);
    boolean free = target == HOME || (target < HOME && !turn.tokens().contains(target));
    return free && (turn.tokens().get(token) > 0 || turn.pips() == 6);
  }

  private static void move(Turn turn, int token, Outcomes<Turn> next) {
    List<Integer> tokens = new ArrayList<>(turn.tokens());
    if (canMove(turn, token)) {
      tokens.set(token, target(turn, token));
      Collections.sort(tokens);
    }
    for (int pips = 1; pips <= 6; pips++) {
      next.to(new Turn(tokens, pips), 1.0 / 6);
    }
  }
}
