package app;

public final class Decide {
  public static void main(String[] args) {
    System.out.println("action " + StallEvaluator.action(Stall.Day.OPEN));
    System.out.println("value " + StallEvaluator.value(Stall.Day.OPEN));
  }
}
