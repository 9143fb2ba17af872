package dev.bellman.store;

import dev.bellman.impl.model.IndexedModel;
import dev.bellman.pomdp.AlphaVector;
import dev.bellman.pomdp.BeliefSolution;
import dev.bellman.pomdp.Pomdp;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A POMDP's α-vectors, to and from the columns of a file. */
final class AlphaVectorColumns {
  private AlphaVectorColumns() {}

  static <S, A> Contents of(BeliefSolution<S, A> solution) {
    Pomdp<S, A, ?> pomdp = solution.model();
    IndexedModel<S, A> model = IndexedModel.of(pomdp.fullyObservable());
    Contents contents = Storing.named(model);
    contents.kind = Contents.ON_BELIEFS;
    contents.name = solution.policy().name();
    contents.lossBound = solution.gap();
    contents.observations = Keys.names("observation", pomdp.observations());
    ModelChecks checks = new ModelChecks(model, contents.states, contents.actions);
    checks.observe(pomdp, contents.observations);
    checks.storeIn(contents);

    List<AlphaVector<S, A>> vectors = solution.vectors();
    contents.vectorStep = vectors.stream().mapToInt(AlphaVector::step).toArray();
    contents.vectorAction =
        vectors.stream().mapToInt(vector -> model.actions().indexOf(vector.action())).toArray();
    IntStream.Builder entryVector = IntStream.builder();
    IntStream.Builder entryState = IntStream.builder();
    DoubleStream.Builder entryValue = DoubleStream.builder();
    IntStream.Builder linkVector = IntStream.builder();
    IntStream.Builder linkObservation = IntStream.builder();
    IntStream.Builder linkSuccessor = IntStream.builder();
    for (int i = 0; i < vectors.size(); i++) {
      for (Map.Entry<S, Double> entry : vectors.get(i).values().entrySet()) {
        entryVector.add(i);
        entryState.add(model.indexOf(entry.getKey()));
        entryValue.add(entry.getValue());
      }
      for (Map.Entry<Integer, List<Integer>> link : vectors.get(i).successors().entrySet()) {
        for (int successor : link.getValue()) {
          linkVector.add(i);
          linkObservation.add(link.getKey());
          linkSuccessor.add(successor);
        }
      }
    }
    contents.entryVector = entryVector.build().toArray();
    contents.entryState = entryState.build().toArray();
    contents.entryValue = entryValue.build().toArray();
    contents.linkVector = linkVector.build().toArray();
    contents.linkObservation = linkObservation.build().toArray();
    contents.linkSuccessor = linkSuccessor.build().toArray();
    return contents;
  }

  static <S, A> List<AlphaVector<S, A>> vectors(
      Contents stored, Keys<S> states, Keys<A> actions, Keys<?> observations) {
    List<Map<S, Double>> values = new ArrayList<>();
    List<Map<Integer, List<Integer>>> successors = new ArrayList<>();
    for (int i = 0; i < stored.vectorStep.length; i++) {
      values.add(new LinkedHashMap<>());
      successors.add(new LinkedHashMap<>());
    }
    for (int k = 0; k < stored.entryVector.length; k++) {
      values
          .get(stored.entryVector[k])
          .put(states.value(stored.entryState[k]), stored.entryValue[k]);
    }
    for (int k = 0; k < stored.linkVector.length; k++) {
      successors
          .get(stored.linkVector[k])
          .computeIfAbsent(
              observations.inProgram(stored.linkObservation[k]), unused -> new ArrayList<>())
          .add(stored.linkSuccessor[k]);
    }
    List<AlphaVector<S, A>> vectors = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      vectors.add(
          new AlphaVector<>(
              stored.vectorStep[i],
              actions.value(stored.vectorAction[i]),
              values.get(i),
              successors.get(i)));
    }
    return vectors;
  }
}
