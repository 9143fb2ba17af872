package dev.bellman.processor.read;

import static dev.bellman.processor.read.Slot.ACTION;
import static dev.bellman.processor.read.Slot.ACTION_CHANCES;
import static dev.bellman.processor.read.Slot.BOOLEAN;
import static dev.bellman.processor.read.Slot.LIST;
import static dev.bellman.processor.read.Slot.MODEL;
import static dev.bellman.processor.read.Slot.NEXT;
import static dev.bellman.processor.read.Slot.NUMBER;
import static dev.bellman.processor.read.Slot.OBSERVATION;
import static dev.bellman.processor.read.Slot.OBSERVATION_CHANCES;
import static dev.bellman.processor.read.Slot.OUTCOMES;
import static dev.bellman.processor.read.Slot.STATE;
import static dev.bellman.processor.read.Slot.STATE_CHANCES;
import static dev.bellman.processor.read.Slot.VOID;

import dev.bellman.annotation.Actions;
import dev.bellman.annotation.Available;
import dev.bellman.annotation.Feature;
import dev.bellman.annotation.FinalValue;
import dev.bellman.annotation.Hazard;
import dev.bellman.annotation.Initial;
import dev.bellman.annotation.Measure;
import dev.bellman.annotation.MeasureRate;
import dev.bellman.annotation.NamedPolicy;
import dev.bellman.annotation.Observations;
import dev.bellman.annotation.Observe;
import dev.bellman.annotation.Rates;
import dev.bellman.annotation.Reward;
import dev.bellman.annotation.RewardRate;
import dev.bellman.annotation.Sample;
import dev.bellman.annotation.States;
import dev.bellman.annotation.StepDuration;
import dev.bellman.annotation.Terminal;
import dev.bellman.annotation.Transition;
import dev.bellman.processor.source.Declaration;
import java.lang.annotation.Annotation;
import java.util.List;
import java.util.stream.Stream;

/** What an annotation makes of a method, and the signatures that it accepts. */
public enum Role {
  STATES(States.class),
  ACTIONS(Actions.class),
  OBSERVATIONS(Observations.class),
  INITIAL(Initial.class),
  TERMINAL(Terminal.class),
  AVAILABLE(Available.class),
  TRANSITION(Transition.class),
  RATES(Rates.class),
  DURATION(StepDuration.class),
  REWARD(Reward.class),
  REWARD_RATE(RewardRate.class),
  MEASURE(Measure.class),
  MEASURE_RATE(MeasureRate.class),
  FINAL_VALUE(FinalValue.class),
  OBSERVE(Observe.class),
  HAZARD(Hazard.class),
  FEATURE(Feature.class),
  POLICY(NamedPolicy.class),
  SAMPLE(Sample.class);

  /** The roles that may mark an enum constant or a case of a sealed type. */
  static final List<Role> ON_VALUES = List.of(INITIAL, TERMINAL, HAZARD);

  private final Class<? extends Annotation> annotation;

  Role(Class<? extends Annotation> annotation) {
    this.annotation = annotation;
  }

  Class<? extends Annotation> annotation() {
    return annotation;
  }

  public String annotationName() {
    return annotation.getSimpleName();
  }

  boolean marks(Declaration declaration) {
    return declaration.has(annotation);
  }

  boolean mayRepeat() {
    return List.of(INITIAL, HAZARD, FEATURE, POLICY, SAMPLE).contains(this) || isAccounted();
  }

  /** Whether such a method is a part of the reward or a measure. */
  boolean isAccounted() {
    return this == REWARD || this == REWARD_RATE || this == MEASURE || this == MEASURE_RATE;
  }

  boolean mayTakeStep() {
    return List.of(TRANSITION, REWARD, MEASURE, AVAILABLE, POLICY).contains(this);
  }

  /** The accepted signatures without a step. The first that fits a method is its meaning. */
  List<Shape> shapes() {
    return switch (this) {
      case STATES, OBSERVATIONS -> List.of(Shape.of(LIST));
      case ACTIONS -> List.of(Shape.of(LIST), Shape.of(LIST, STATE));
      case INITIAL ->
          List.of(Shape.of(STATE), Shape.of(VOID, STATE_CHANCES), Shape.of(OBSERVATION));
      case TERMINAL, HAZARD -> List.of(Shape.of(BOOLEAN, STATE));
      case AVAILABLE -> List.of(Shape.of(BOOLEAN, STATE, ACTION));
      case TRANSITION ->
          List.of(Shape.of(STATE, STATE, ACTION), Shape.of(VOID, STATE, ACTION, OUTCOMES));
      case RATES -> List.of(Shape.of(VOID, STATE, ACTION, OUTCOMES));
      case DURATION, REWARD_RATE, MEASURE_RATE ->
          List.of(Shape.of(NUMBER, STATE), Shape.of(NUMBER, STATE, ACTION));
      case MEASURE -> DURATION.shapesAnd(Shape.of(NUMBER, STATE, ACTION, NEXT));
      case REWARD -> MEASURE.shapesAnd(Shape.of(NUMBER, STATE, ACTION, NEXT, OBSERVATION));
      case FINAL_VALUE -> List.of(Shape.of(NUMBER, STATE));
      case FEATURE ->
          List.of(
              Shape.of(NUMBER, STATE), Shape.of(BOOLEAN, STATE), Shape.of(Slot.CATEGORY, STATE));
      case OBSERVE ->
          List.of(
              Shape.of(OBSERVATION, NEXT),
              Shape.of(VOID, NEXT, OBSERVATION_CHANCES),
              Shape.of(VOID, ACTION, NEXT, OBSERVATION_CHANCES),
              Shape.of(VOID, STATE, ACTION, NEXT, OBSERVATION_CHANCES));
      case POLICY ->
          List.of(
              Shape.of(ACTION, OBSERVATION),
              Shape.of(VOID, OBSERVATION, ACTION_CHANCES),
              Shape.of(ACTION, STATE),
              Shape.of(VOID, STATE, ACTION_CHANCES));
      case SAMPLE -> List.of(Shape.of(MODEL), Shape.of(Slot.MODELS));
    };
  }

  private List<Shape> shapesAnd(Shape more) {
    return Stream.concat(shapes().stream(), Stream.of(more)).toList();
  }
}
