package dev.bellman.store;

import static java.util.Objects.requireNonNull;

import dev.bellman.ConstrainedLongRunSolution;
import dev.bellman.ConstrainedSolution;
import dev.bellman.Evaluation;
import dev.bellman.LongRun;
import dev.bellman.LongRunEvaluation;
import dev.bellman.LongRunSolution;
import dev.bellman.Mdp;
import dev.bellman.PolicyComparison;
import dev.bellman.Solution;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.solve.Solving;
import dev.bellman.impl.solve.TabulatedPolicy;
import dev.bellman.pomdp.BeliefSolution;
import dev.bellman.pomdp.Pomdp;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Stores a policy in a file. The {@code read} methods hold a file against a model and prove its
 * bounds again; the {@code load} methods need no model, and give a plain lookup.
 *
 * <pre>{@code
 * PolicyFile.write(mdp.solve(), file);
 * StoredPolicy<Stock, Order> policy = PolicyFile.load(file, states, actions);
 * Order order = policy.action(stock);
 * }</pre>
 *
 * <p>States, actions and observations are stored by name: an enum constant's {@code name()}, and
 * otherwise {@code toString()}. Their order may change between writing and reading.
 *
 * <p>Writing replaces a file atomically, and throws {@link IllegalArgumentException} if names can't
 * tell the values apart. Reading throws {@link PolicyFileException} if the file is damaged, or if
 * the model's names, rules or objective have changed; the message says what.
 */
public final class PolicyFile {
  private PolicyFile() {}

  /**
   * Writes the policy of a solution, a constrained solution or an evaluation.
   *
   * @return the path given
   */
  public static Path write(Evaluation<?, ?> result, Path file) throws IOException {
    return FileWriting.write(Storing.of(result), file);
  }

  /** Writes a POMDP's policy, as its α-vectors. */
  public static Path write(BeliefSolution<?, ?> solution, Path file) throws IOException {
    return FileWriting.write(AlphaVectorColumns.of(solution), file);
  }

  /** A stored solution with the very actions that were written, proved on this model. */
  public static <S, A> Solution<S, A> read(Path file, Mdp<S, A> mdp) throws IOException {
    IndexedModel<S, A> model = IndexedModel.of(mdp);
    Restoring<S, A> old = new Restoring<>(file, model, Contents.OPTIMAL);
    Solution<S, A> solution =
        old.prove(options -> Solving.adopt(model, old.guess(), old.choices(), options));
    old.requireValues(state -> solution.value(0, state), solution.errorBound());
    old.requireLoss(solution.policyLossBound(), solution.errorBound());
    return solution;
  }

  /** A stored long-run solution, proved on this model. */
  public static <S, A> LongRunSolution<S, A> read(Path file, LongRun<S, A> longRun)
      throws IOException {
    return (LongRunSolution<S, A>) read(file, longRun.mdp());
  }

  /**
   * A stored policy on beliefs, with what it earns proved on this model. The bound on the other
   * side, on what any policy could earn, is a first estimate's, so the gap may be wider than it
   * was.
   */
  public static <S, A, O> BeliefSolution<S, A> read(Path file, Pomdp<S, A, O> pomdp)
      throws IOException {
    IndexedModel<S, A> model = IndexedModel.of(pomdp.fullyObservable());
    Restoring<S, A> old = new Restoring<>(file, model, Contents.ON_BELIEFS);
    Keys<O> observations = new Keys<>("observation", pomdp.observations(), old.stored.observations);
    List<String> changes = new ArrayList<>();
    observations.describeChanges(changes);
    old.refuse(changes);
    old.checks.observe(pomdp, observations.inProgramOrder(old.stored.observations));
    return old.prove(
        options ->
            pomdp.solutionOf(
                AlphaVectorColumns.vectors(old.stored, old.states, old.actions, observations)));
  }

  /** A stored policy within limits, with the limits and its loss proved on this model. */
  public static <S, A> ConstrainedSolution<S, A> readConstrained(Path file, Mdp<S, A> mdp)
      throws IOException {
    Restoring<S, A> old = new Restoring<>(file, IndexedModel.of(mdp), Contents.CONSTRAINED);
    ConstrainedSolution<S, A> solution =
        old.prove(options -> old.limits().restore(old.shadowPrices(), old.policy(), options));
    old.requireValues(state -> solution.value(0, state), solution.errorBound());
    return solution;
  }

  /** A stored long-run policy within limits, with the limits and its loss proved on this model. */
  public static <S, A> ConstrainedLongRunSolution<S, A> readConstrained(
      Path file, LongRun<S, A> longRun) throws IOException {
    return (ConstrainedLongRunSolution<S, A>) readConstrained(file, longRun.mdp());
  }

  /** Any stored policy on states, evaluated on this model. */
  public static <S, A> Evaluation<S, A> readEvaluation(Path file, Mdp<S, A> mdp)
      throws IOException {
    IndexedModel<S, A> model = IndexedModel.of(mdp);
    Restoring<S, A> old = new Restoring<>(file, model, Contents.EVALUATED);
    Evaluation<S, A> result =
        old.prove(
            options ->
                Solving.evaluateFrom(
                    model, TabulatedPolicy.asking(model, old.policy()), old.guess(), options));
    old.requireValues(state -> result.value(0, state), result.errorBound());
    return result;
  }

  /** Any stored long-run policy, evaluated on this model. */
  public static <S, A> LongRunEvaluation<S, A> readEvaluation(Path file, LongRun<S, A> longRun)
      throws IOException {
    return (LongRunEvaluation<S, A>) readEvaluation(file, longRun.mdp());
  }

  /**
   * Holds a stored policy against the optimum of a model that may have changed since, with proved
   * regrets. Prices, chances, the criterion and the start may all differ, and states may be gone.
   *
   * @throws PolicyFileException if the model has a state that the file lacks, or lacks an action
   */
  public static <S, A> PolicyComparison<S, A> compare(Path file, Mdp<S, A> mdp) throws IOException {
    StoredPolicy<S, A> old =
        lookup(FileReading.read(file), mdp.states(), mdp.actions(), Match.COVERING, null);
    return PolicyComparison.againstOptimum(mdp, old.policy());
  }

  /** The same for the policy that follows a fallback wherever the file has no action. */
  public static <S, A> PolicyComparison<S, A> compare(
      Path file, Mdp<S, A> mdp, Function<? super S, ? extends A> fallback) throws IOException {
    StoredPolicy<S, A> old = load(file, mdp.states(), mdp.actions(), fallback);
    return PolicyComparison.againstOptimum(mdp, old.policy());
  }

  /** A stored policy as a lookup over exactly these states and actions, in any order. */
  public static <S, A> StoredPolicy<S, A> load(Path file, List<S> states, List<A> actions)
      throws IOException {
    return lookup(FileReading.read(file), states, actions, Match.EXACT, null);
  }

  /** The same from a stream, such as a resource. It is read to its end, and left open. */
  public static <S, A> StoredPolicy<S, A> load(InputStream in, List<S> states, List<A> actions)
      throws IOException {
    return lookup(FileReading.read(in), states, actions, Match.EXACT, null);
  }

  /**
   * A stored policy as a lookup over states and actions that may have changed. The fallback decides
   * in each state that the file has no action for, and where the stored action is gone.
   *
   * @throws PolicyFileException if the file knows none of the states or none of the actions
   */
  public static <S, A> StoredPolicy<S, A> load(
      Path file, List<S> states, List<A> actions, Function<? super S, ? extends A> fallback)
      throws IOException {
    return lookup(FileReading.read(file), states, actions, Match.ANY, requireNonNull(fallback));
  }

  /** The same from a stream. */
  public static <S, A> StoredPolicy<S, A> load(
      InputStream in, List<S> states, List<A> actions, Function<? super S, ? extends A> fallback)
      throws IOException {
    return lookup(FileReading.read(in), states, actions, Match.ANY, requireNonNull(fallback));
  }

  /**
   * As {@link #load(Path, List, List)}, but the lists may hold more than the file does, as where
   * only the reachable states were solved. Asking about one of the others throws.
   */
  public static <S, A> StoredPolicy<S, A> loadAmong(Path file, List<S> states, List<A> actions)
      throws IOException {
    return lookup(FileReading.read(file), states, actions, Match.AMONG, null);
  }

  /** The same from a stream. */
  public static <S, A> StoredPolicy<S, A> loadAmong(InputStream in, List<S> states, List<A> actions)
      throws IOException {
    return lookup(FileReading.read(in), states, actions, Match.AMONG, null);
  }

  /** A stored policy as a lookup from the names of states to the names of actions. */
  public static StoredPolicy<String, String> load(Path file) throws IOException {
    Contents stored = FileReading.read(file);
    return lookup(stored, stored.states, stored.actions, Match.EXACT, null);
  }

  /** A stored policy on beliefs as a lookup over exactly these states and actions. */
  public static <S, A> StoredBeliefPolicy<S, A> loadBeliefPolicy(
      Path file, List<S> states, List<A> actions) throws IOException {
    Contents stored = FileReading.read(file);
    Restoring.requireKind(stored, Contents.ON_BELIEFS);
    Keys<S> stateKeys = new Keys<>("state", states, stored.states);
    Keys<A> actionKeys = new Keys<>("action", actions, stored.actions);
    Match.EXACT.require(stored, stateKeys, actionKeys);
    return new StoredBeliefPolicy<>(stored, stateKeys, actionKeys);
  }

  private static <S, A> StoredPolicy<S, A> lookup(
      Contents stored,
      List<S> states,
      List<A> actions,
      Match match,
      @Nullable Function<? super S, ? extends A> fallback) {
    Restoring.requireKind(stored, Contents.EVALUATED);
    Keys<S> stateKeys = new Keys<>("state", states, stored.states);
    Keys<A> actionKeys = new Keys<>("action", actions, stored.actions);
    match.require(stored, stateKeys, actionKeys);
    return new StoredPolicy<>(stored, stateKeys, actionKeys, fallback);
  }
}
