package dev.bellman.analysis;

import dev.bellman.Evaluation;
import dev.bellman.Mdp;
import dev.bellman.Options;
import dev.bellman.PolicyResult;
import dev.bellman.Solution;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.solve.EstimateNote;
import dev.bellman.impl.solve.ResultSheet;
import dev.bellman.impl.solve.TabularMdp;
import dev.bellman.impl.text.Chart;
import dev.bellman.impl.text.Digits;
import dev.bellman.impl.text.Exhibit;
import dev.bellman.impl.text.Labels;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The one implementation of {@link RobustComparison}. */
final class ComparedPolicies<S, A> implements RobustComparison<S, A>, Exhibit.Source {
  private final Robust<S, A> question;
  private final IndexedModel<S, A> mdp;
  private final Solution<S, A> nominal;
  private final ExtremeValues.Optimum<S, A> robust;
  private final Evaluation<S, A> robustAsGiven;
  private final ExtremeValues<S, A> nominalAtWorst;
  private final ExtremeValues<S, A> nominalAtBest;
  private final ExtremeValues<S, A> robustAtWorst;
  private final ExtremeValues<S, A> robustAtBest;
  private final List<Difference> differences = new ArrayList<>();

  /** A run of steps in which a state has the same two actions. Its figures are of the first. */
  private final class Difference {
    final int state;
    final int firstStep;
    final List<A> actions;
    final double nominalWorst;
    final double robustWorst;
    int lastStep;

    Difference(int t, int state, List<A> actions) {
      this.state = state;
      this.firstStep = t;
      this.lastStep = t;
      this.actions = actions;
      nominalWorst = nominalAtWorst.value(t, mdp.states().get(state));
      robustWorst = robust.value(t, mdp.states().get(state));
    }

    double gain() {
      return mdp.signed(robustWorst - nominalWorst);
    }
  }

  ComparedPolicies(Robust<S, A> question, Options options) {
    this.question = question;
    mdp = question.nominal;
    mdp.start().required();
    Mdp<S, A> given = TabularMdp.of(mdp);
    nominal = given.solve(options);
    robust = question.optimum(options);
    robustAsGiven = given.evaluate(robust.policy(), options);
    nominalAtWorst = question.extreme(question.ask(nominal.policy()), true, options);
    nominalAtBest = question.extreme(question.ask(nominal.policy()), false, options);
    robustAtWorst = question.extreme(question.ask(robust.policy()), true, options);
    robustAtBest = question.extreme(question.ask(robust.policy()), false, options);
    findDifferences();
  }

  private void findDifferences() {
    Map<Integer, Difference> latest = new HashMap<>();
    for (int t = 0; t < mdp.criterion().decisionSteps(); t++) {
      for (int s = 0; s < mdp.states().size(); s++) {
        S state = mdp.states().get(s);
        if (mdp.isTerminal(state) || nominal.action(t, state).equals(robust.action(t, state))) {
          continue;
        }
        Difference found =
            new Difference(t, s, List.of(nominal.action(t, state), robust.action(t, state)));
        Difference earlier = latest.get(s);
        if (found.gain() <= nominalAtWorst.errorBound(state) + robust.errorBound(state)) {
          // The two actions tie.
          latest.remove(s);
        } else if (earlier != null
            && earlier.lastStep == t - 1
            && earlier.actions.equals(found.actions)) {
          earlier.lastStep = t;
        } else {
          latest.put(s, found);
          differences.add(found);
        }
      }
    }
    // In single precision, gains that differ only by rounding keep the order of their states.
    differences.sort(Comparator.comparingDouble(difference -> (float) -difference.gain()));
  }

  @Override
  public Solution<S, A> nominal() {
    return nominal;
  }

  @Override
  public RobustSolution<S, A> robust() {
    return robust;
  }

  @Override
  public Enclosure nominalRange() {
    return question.enclose(nominalAtWorst, nominalAtBest);
  }

  @Override
  public Enclosure robustRange() {
    return question.enclose(robustAtWorst, robustAtBest);
  }

  @Override
  public List<S> differences() {
    return List.copyOf(
        differences.stream()
            .map(difference -> mdp.states().get(difference.state))
            .distinct()
            .collect(Collectors.toList()));
  }

  @Override
  public Exhibit exhibit() {
    String amount = mdp.minimizes() ? "cost" : "return";
    Exhibit exhibit = new Exhibit("The robust policy beside the nominal one");
    String opening = "With " + question.doubt + ", ";
    if (differences.isEmpty()) {
      exhibit.say(opening + "the nominal policy is also the best one for the worst case.");
      exhibit.say(
          "Its expected " + amount + " is " + text(nominal) + " if the nominal figures are exact.");
    } else {
      exhibit.say(
          (opening + "the robust policy's expected " + amount + " is " + text(robustAtWorst))
              + (" at worst, and the nominal policy's " + text(nominalAtWorst) + "."));
      exhibit.say(
          ("If the nominal figures are exact, they are " + text(robustAsGiven))
              + (" and " + text(nominal) + ". The policies decide differently in ")
              + (Digits.count(differences().size()) + " of ")
              + (Digits.count(mdp.states().size(), "state") + "."));
      addDifferences(exhibit, amount);
    }
    EstimateNote.addTo(exhibit, nominal.model(), robust.policy(), "the robust policy's");
    exhibit.figure("Nominal policy", text(nominalRange()));
    exhibit.figure("Robust policy", text(robustRange()));
    return exhibit.chart(
        new Chart.Ranges(
            "expected " + amount + ", around the nominal optimum",
            nominal.expectedReturn(),
            "worst case",
            "best case",
            List.of(
                bar("Nominal policy", nominalAtWorst, nominalAtBest),
                bar("Robust policy", robustAtWorst, robustAtBest))));
  }

  private void addDifferences(Exhibit exhibit, String amount) {
    boolean timed = mdp.criterion().hasHorizon();
    exhibit.columns(timed ? List.of("state", "first step", "last step") : List.of("state"));
    exhibit.columns(
        List.of(
            "nominal action",
            "robust action",
            "nominal worst " + amount,
            "robust worst " + amount));
    Labels<S> states =
        Labels.among(mdp.states(), differences.stream().mapToInt(d -> d.state).distinct());
    Labels<A> actions = Labels.of(mdp.actions());
    for (Difference difference : differences) {
      S state = mdp.states().get(difference.state);
      List<Object> cells = new ArrayList<>(List.of(states.at(difference.state)));
      if (timed) {
        cells.addAll(List.of(difference.firstStep, difference.lastStep));
      }
      difference.actions.forEach(action -> cells.add(actions.at(mdp.indexOfAction(action))));
      cells.add(new Exhibit.Proved(difference.nominalWorst, nominalAtWorst.errorBound(state)));
      cells.add(new Exhibit.Proved(difference.robustWorst, robust.errorBound(state)));
      exhibit.row(cells);
    }
  }

  private Chart.Range bar(String name, RobustValues<S, A> worst, RobustValues<S, A> best) {
    return new Chart.Range(
        name, worst.expectedReturn(), text(worst), best.expectedReturn(), text(best));
  }

  private String text(Enclosure range) {
    return mdp.legend().units().withUnit(Digits.range(range.lower(), range.upper()));
  }

  private String text(PolicyResult<S, A> result) {
    double bound = ResultSheet.of(result).startBound();
    return mdp.legend().units().withUnit(Digits.rounded(result.fromStart(), bound));
  }

  @Override
  public String toString() {
    return exhibit().toString();
  }
}
