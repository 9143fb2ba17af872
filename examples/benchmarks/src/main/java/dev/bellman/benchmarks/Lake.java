package dev.bellman.benchmarks;

import dev.bellman.Outcomes;
import dev.bellman.annotation.Actions;
import dev.bellman.annotation.MdpModel;
import dev.bellman.annotation.Range;
import dev.bellman.annotation.Reward;
import dev.bellman.annotation.States;
import dev.bellman.annotation.Terminal;
import dev.bellman.annotation.Transition;

/** FrozenLake 8x8. It is small, so it runs on its generated operator. */
@MdpModel(discount = 0.99)
final class Lake {
  private static final int GOAL = 63;

  /** Cells are numbered row by row. */
  @States
  record Cell(@Range(max = GOAL) int number) {}

  @Actions
  enum Move {
    LEFT,
    DOWN,
    RIGHT,
    UP
  }

  private Lake() {}

  @Terminal
  static boolean isHoleOrGoal(Cell cell) {
    return switch (cell.number()) {
      case 19, 29, 35, 41, 42, 46, 49, 52, 54, 59, GOAL -> true;
      default -> false;
    };
  }

  /** Any way but backwards, a third each. */
  @Transition
  static void slip(Cell cell, Move move, Outcomes<Cell> next) {
    int at = cell.number();
    double third = 1.0 / 3;
    next.to(new Cell(at % 8 > 0 ? at - 1 : at), move == Move.RIGHT ? 0 : third)
        .to(new Cell(at / 8 < 7 ? at + 8 : at), move == Move.UP ? 0 : third)
        .to(new Cell(at % 8 < 7 ? at + 1 : at), move == Move.LEFT ? 0 : third)
        .to(new Cell(at / 8 > 0 ? at - 8 : at), move == Move.DOWN ? 0 : third);
  }

  @Reward
  static int prize(Cell cell, Move move, Cell next) {
    return next.number() == GOAL ? 1 : 0;
  }
}
