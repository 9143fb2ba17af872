package dev.bellman.spi;

import dev.bellman.CompiledPolicy;
import dev.bellman.ProgressListener;
import dev.bellman.Rules;
import dev.bellman.impl.generated.AnnotatedModel;
import dev.bellman.impl.model.Faults;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.internal.kernels.Backup;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the compiler found when it ran a model. None of it is used until the methods, asked in full
 * in this JVM, have given the answers that the compiler saw. A generated class sets one up in a
 * static field, after which it is thread-safe.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class CompiledModel<S, A> {
  private final @Nullable String fingerprint;
  private @Nullable Consumer<TableCheck<S, A>> tables;
  private @Nullable Operators operators;
  private @Nullable Function<IndexedModel<S, A>, Figures> evaluator;
  private String digest = "";

  /** No lock is held during the check, which may wait for a class that calls here as it starts. */
  private final AtomicReference<@Nullable CompiledPolicy<S, A>> lookup = new AtomicReference<>();

  @SuppressWarnings("ThreadLocalUsage") // There is one instance for each generated class.
  private final ThreadLocal<@Nullable Check<S, A>> checks = new ThreadLocal<>();

  /**
   * A model that passed every check when its answers had the given fingerprint, or with null one
   * that the compiler did not run.
   */
  public CompiledModel(@Nullable String fingerprint) {
    this.fingerprint = fingerprint;
  }

  /** Gives the tables that the compiler saw, and the operators that were made from them. */
  public CompiledModel<S, A> operators(Consumer<TableCheck<S, A>> listing, Operators generated) {
    tables = listing;
    operators = generated;
    return this;
  }

  /** Gives the generated evaluator, with the {@link Figures#digest} of what it was to hold. */
  public CompiledModel<S, A> evaluator(
      String figuresDigest,
      double errorBound,
      double policyLossBound,
      Rules.TimedChoice<S, A> action,
      Rules.TimedStateReward<S> value) {
    digest = figuresDigest;
    evaluator = mdp -> Figures.read(mdp, action, value, errorBound, policyLossBound);
    return this;
  }

  /** Adds the Q of the {@link #evaluator}. */
  public CompiledModel<S, A> q(Rules.TimedReward<S, A> q, Rules.TimedReward<S, A> errorBound) {
    Function<IndexedModel<S, A>, Figures> rest = Objects.requireNonNull(evaluator);
    evaluator = mdp -> rest.apply(mdp).withQ(mdp, q, errorBound);
    return this;
  }

  /** The optimum as a lookup. The first call that succeeds fixes it for the life of the JVM. */
  public CompiledPolicy<S, A> compiledPolicy(Supplier<GeneratedModel<S, A>> description) {
    CompiledPolicy<S, A> known = lookup.get();
    if (known != null) {
      return known;
    }
    Check<S, A> running = checks.get();
    if (running != null) {
      return running.lookupSoFar();
    }
    Check<S, A> check = new Check<>();
    checks.set(check);
    try {
      AnnotatedModel<S, A> model = description.get().model();
      check.model = model;
      IndexedModel<S, A> mdp = tabulate(model, ProgressListener.NONE);
      check.mdp = mdp;
      checkUnlessUnchanged(model, mdp);
      Figures compiled = isUnchanged(model, mdp) ? readEvaluator(mdp) : null;
      lookup.compareAndSet(
          null,
          compiled != null
              ? new PolicyLookup<>(mdp, compiled, model.hasTree())
              : check.lookupSoFar());
    } finally {
      checks.remove();
    }
    return Objects.requireNonNull(lookup.get());
  }

  IndexedModel<S, A> build(AnnotatedModel<S, A> model, ProgressListener progress) {
    IndexedModel<S, A> mdp = tabulate(model, progress);
    checkUnlessUnchanged(model, mdp);
    return mdp;
  }

  private IndexedModel<S, A> tabulate(AnnotatedModel<S, A> model, ProgressListener progress) {
    IndexedModel<S, A> mdp = model.tabulate(progress);
    return tables != null && operators != null && TableCheck.matches(tables, mdp)
        ? mdp.withSteps(mdp.steps().sweptBy(new GeneratedBackup(operators)))
        : mdp;
  }

  private void checkUnlessUnchanged(AnnotatedModel<S, A> model, IndexedModel<S, A> mdp) {
    if (!(model.checkSolves(mdp) && isUnchanged(model, mdp))) {
      model.check(mdp);
    }
  }

  /**
   * The evaluator's figures, unless the states or actions are no longer those that it was made for.
   * The fingerprint can't tell, as it knows them only by their numbers.
   */
  private @Nullable Figures readEvaluator(IndexedModel<S, A> mdp) {
    try {
      Figures figures = evaluator == null ? null : evaluator.apply(mdp);
      return figures != null && figures.digest().equals(digest) ? figures : null;
    } catch (RuntimeException | LinkageError otherValues) {
      return null;
    }
  }

  private boolean isUnchanged(AnnotatedModel<S, A> model, IndexedModel<S, A> mdp) {
    return fingerprint != null && fingerprint.equals(model.fingerprint(mdp));
  }

  /**
   * The first call of {@link #compiledPolicy}, while it runs. A named policy may ask for the
   * compiled one, so as to hold it to a promise, and must not start that call again.
   */
  private static final class Check<S, A> {
    @Nullable AnnotatedModel<S, A> model;
    @Nullable IndexedModel<S, A> mdp;
    private @Nullable CompiledPolicy<S, A> solved;

    CompiledPolicy<S, A> lookupSoFar() {
      if (model == null || mdp == null) {
        throw Faults.single(
            "definition", "a rule asks for the model's own optimal policy, which depends on it");
      }
      if (solved == null) {
        Figures figures =
            model.hasTree() ? Figures.of(mdp, model.fitTree(mdp)) : Figures.solve(mdp);
        solved = new PolicyLookup<>(mdp, figures, model.hasTree());
      }
      return solved;
    }
  }

  private record GeneratedBackup(Operators operators) implements Backup {
    @Override
    public void optimal(double discount, double[] values, double[] out) {
      operators.optimal(discount, values, out);
    }

    @Override
    public void expected(double discount, double[] weightOfPair, double[] values, double[] out) {
      operators.expected(discount, weightOfPair, values, out);
    }
  }
}
