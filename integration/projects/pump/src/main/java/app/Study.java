package app;

import app.Pump.Job;
import app.Pump.Wear;
import dev.bellman.Mdp;
import dev.bellman.Policy;
import dev.bellman.Solution;

public class Study {
  public static void main(String[] args) {
    Mdp<Wear, Job> pump = PumpMdp.create();
    Solution<Wear, Job> best = pump.solve();
    Job job = best.action(Wear.WORN); // REPLACE
    double cost = best.value(Wear.GOOD); // 95.80, to within best.errorBound()
    Policy<Wear, Job> late = Policy.of(wear -> wear == Wear.BROKEN ? Job.REPLACE : Job.RUN);
    double lateCost = pump.evaluate(late).value(Wear.GOOD); // 271.19
    System.out.println(job + " " + Math.round(100 * cost) + " " + Math.round(100 * lateCost));
  }
}
