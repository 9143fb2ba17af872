package dev.bellman.impl.generated;

import dev.bellman.InvalidModelException;
import dev.bellman.LongRun;
import dev.bellman.Mdp;
import dev.bellman.impl.generated.Clause.Named;
import dev.bellman.impl.generated.Clause.Worth;
import dev.bellman.impl.model.Faults;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Refuses promises that mean nothing for a model. */
record ClauseFit(Mdp<?, ?> mdp, Set<String> hazards) {

  void require(Contract<?, ?> contract) {
    Faults faults = new Faults();
    String policy = contract.policy().name();
    for (Clause clause : contract.clauses()) {
      String misfit = misfit(clause);
      if (misfit != null) {
        String message = "The promise of " + policy + " can't be checked: " + misfit;
        faults.add("contract-setting", policy, () -> message);
      }
    }
    faults.throwIfAny();
  }

  private @Nullable String misfit(Clause clause) {
    if (clause.subject() instanceof Named named) {
      if (!Double.isFinite(clause.limit())) {
        return "the limit on " + named.name() + " needs a finite atMost or atLeast";
      }
      return hazards.contains(named.name()) ? ofHazard(named, clause.limit()) : ofMeasure(named);
    }
    String gain = mdp.minimizes() ? "maxAverageCost" : "minGain";
    if (clause.subject() == Worth.RETURN && mdp instanceof LongRun) {
      return "a long-run model has no total, so use " + gain;
    }
    if (clause.subject() != Worth.GAIN) {
      return null;
    }
    if (clause.isFloor() == mdp.minimizes()) {
      return "the model "
          + (mdp.minimizes() ? "minimizes costs" : "maximizes rewards")
          + ", so use "
          + gain;
    }
    return ofLongRun();
  }

  private @Nullable String ofHazard(Named hazard, double limit) {
    if (measures().contains(hazard.name())) {
      return hazard.name() + " names both a hazard and a measure or a reward";
    }
    if (limit < 0 || limit > 1) {
      return "the chance of reaching "
          + hazard.name()
          + " is from 0 to 1, and so must its limit be";
    }
    if (hazard.longRun() || hazard.within() < 0 || !(hazard.withinTime() >= 0)) {
      return "the limit on the hazard "
          + hazard.name()
          + " takes no longRun and no negative within or withinTime";
    }
    try {
      PolicyFigures.question(mdp, state -> false, hazard);
    } catch (InvalidModelException wrongClock) {
      return wrongClock.faults().get(0).message();
    }
    return mdp.initial().isEmpty() ? "the model has no @Initial state" : null;
  }

  private @Nullable String ofMeasure(Named measure) {
    if (!measures().contains(measure.name())) {
      List<String> names = measures();
      names.addAll(hazards);
      return "no measure, reward or hazard is named " + measure.name() + "; the model has " + names;
    }
    if (measure.within() != 0 || measure.hasDeadline()) {
      return (measure.hasDeadline() ? "withinTime" : "within")
          + " is for a hazard, which "
          + measure.name()
          + " is not";
    }
    return measure.longRun() ? ofLongRun() : null;
  }

  private @Nullable String ofLongRun() {
    return mdp.horizon().isPresent() ? "a model with a horizon has no long run" : null;
  }

  private List<String> measures() {
    List<String> names = new ArrayList<>(mdp.measures());
    names.addAll(mdp.parts());
    return names;
  }
}
