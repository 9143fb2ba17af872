package app;

import app.Pump.Job;
import app.Pump.Wear;

public class Main {
  public static void main(String[] args) {
    Job job = PumpEvaluator.action(Wear.WORN); // REPLACE
    System.out.println(job);
  }
}
