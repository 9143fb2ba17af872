package dev.bellman.processor.read;

import com.palantir.javapoet.ClassName;
import dev.bellman.NoAction;
import dev.bellman.processor.source.TypeUse;
import java.util.List;

/** The states, actions or observations of a model: their type and which of its values. */
public record Values(TypeUse type, Domain domain) {
  /** The actions of a Markov chain. */
  static final Values NO_ACTION =
      new Values(
          TypeUse.of(ClassName.get(NoAction.class)),
          new Domain.Constants(ClassName.get(NoAction.class), List.of(NoAction.STEP.name())));

  /** How the values are made of their parts. */
  Domain.OfType shape() {
    return domain instanceof Domain.Listed listed ? listed.shape() : (Domain.OfType) domain;
  }
}
