package dev.bellman.impl.build;

import dev.bellman.impl.model.Criterion;
import dev.bellman.impl.model.Faults;
import dev.bellman.impl.model.Feature;
import dev.bellman.impl.model.FeatureRule;
import dev.bellman.impl.model.GrowingSpace;
import dev.bellman.impl.model.HorizonLimit;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.Legend;
import dev.bellman.impl.model.Rule;
import dev.bellman.impl.model.Space;
import dev.bellman.impl.model.Start;
import dev.bellman.impl.text.Digits;
import dev.bellman.internal.kernels.StepTables;
import dev.bellman.internal.tables.Capacity;
import dev.bellman.internal.tables.Row;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Turns a definition into a checked model: the one validator behind the compiler and the DSL. */
final class ModelTabulator<S, A> {
  /** A pair's action, reward, base and pattern. */
  private static final int BYTES_PER_PAIR = 20;

  private final ModelDefinition<S, A> model;
  private final BuildProgress progress;
  private final Faults faults = new Faults();
  private final Space<S> states;
  private final Space<A> actions;
  private final RuleChecker<S, A> checker;

  private ModelTabulator(ModelDefinition<S, A> model, BuildProgress progress) {
    this.model = model;
    this.progress = progress;
    actions = model.listedActions != null ? model.listedActions : new GrowingSpace<>(null);
    states =
        model.listedStates != null && !model.reachableOnly
            ? model.listedStates
            : ReachableStates.of(model, actions, progress);
    checker = new RuleChecker<>(model, states, actions, faults, progress);
  }

  static <S, A> IndexedModel<S, A> build(ModelDefinition<S, A> model, Criterion criterion) {
    BuildProgress progress = new BuildProgress(model.listener);
    boolean succeeded = false;
    try {
      IndexedModel<S, A> mdp = new ModelTabulator<>(model, progress).tabulate(criterion);
      succeeded = true;
      return mdp;
    } catch (Capacity.Exceeded e) {
      throw tooManyPairs();
    } catch (OutOfMemoryError e) {
      // All that was built is garbage by now, so there is room for a message.
      RuntimeException full =
          outOfHeap(
              "it was full after " + Digits.count(progress.statesDone(), "state"),
              model.reachableOnly ? "bound the state" : "make the model smaller");
      // The frames show whether a rule filled the heap by itself.
      Objects.requireNonNull(full.getCause()).setStackTrace(e.getStackTrace());
      throw full;
    } finally {
      progress.finish(succeeded);
    }
  }

  private IndexedModel<S, A> tabulate(Criterion criterion) {
    if (model.distinctSteps() > 1) {
      HorizonLimit.check(states.size(), model.horizon);
    }
    Row initial = checker.initial();
    Start start = initial == null ? Start.NONE : Start.of(initial);
    TableAssembler tables = steps();
    double[] finalValues = finalValues();
    Function<List<S>, List<Feature>> features = features();
    if (faults.isEmpty()) {
      UnpaidRewards.check(model, states, checker.ended, checker, faults);
      checker.askAgain();
    }
    faults.throwIfAny();
    StepTables steps = StepTables.of(tables.steps(), model.isTimed(), finalValues);
    return new IndexedModel<>(
        states.withoutHashes(),
        actions.withoutHashes(),
        steps,
        model.minimize,
        start,
        criterion,
        new Legend<>(features, model.grid, model.units),
        tables.timing(),
        tables.ledger());
  }

  /** A component can't be at fault, so it costs no time or memory until someone reads it. */
  private Function<List<S>, List<Feature>> features() {
    List<Function<List<S>, Feature>> features = new ArrayList<>();
    for (FeatureRule<S> rule : model.features) {
      if (rule.rule() instanceof ComponentRule<?>) {
        features.add(all -> rule.tabulate(all, new Faults()));
      } else {
        Feature checked = rule.tabulate(states, faults);
        features.add(all -> checked);
      }
    }
    return all -> features.stream().map(each -> each.apply(all)).collect(Collectors.toList());
  }

  private TableAssembler steps() {
    // A growing space is also the queue of the search, so its size is not known beforehand.
    int known = states.isGrowing() ? 0 : states.size();
    for (int s = 0; !model.terminals.isEmpty() && s < known; s++) {
      checker.markIfEnded(s);
    }
    TableAssembler tables =
        new TableAssembler(model, known, pairs(known - checker.ended.cardinality()));
    try (AnswerPipe pipe = new AnswerPipe(tables)) {
      StepTabulator<S, A> tabulator = new StepTabulator<>(model, checker, faults, progress, pipe);
      for (int t = 0; t < model.distinctSteps(); t++) {
        tabulator.addStep(t);
      }
      pipe.drain();
    }
    return tables;
  }

  /** The pairs of a step if every state has every action, or else 0. Refuses too many at once. */
  private int pairs(long liveStates) {
    boolean all = model.actionsByState == null && model.availabilities.isEmpty();
    long pairs = all ? liveStates * actions.size() : 0;
    if (pairs > Capacity.MAX_LENGTH) {
      throw tooManyPairs();
    }
    if (pairs * BYTES_PER_PAIR > Runtime.getRuntime().maxMemory()) {
      throw outOfHeap(
          Digits.count(pairs, "pair") + " take " + ((pairs * BYTES_PER_PAIR) >> 20) + " MiB",
          "give each state only the actions that it needs");
    }
    return (int) pairs;
  }

  private double[] finalValues() {
    Rule<Rule.Numeric<S, A>> rule = model.finalValue;
    if (rule == null) {
      return new double[0];
    }
    BitSet ended = checker.ended;
    double[] values = new double[states.size()];
    for (int s = ended.nextClearBit(0); s < values.length; s = ended.nextClearBit(s + 1)) {
      values[s] = (model.minimize ? -1 : 1) * checker.ask(rule, 0, states.get(s)) + 0.0;
      checker.checkUnchanged(s);
    }
    return values;
  }

  private static RuntimeException tooManyPairs() {
    String limit = Digits.count(Capacity.MAX_LENGTH);
    return Faults.single("too-large", "the model has more than " + limit + " pairs or transitions");
  }

  private static RuntimeException outOfHeap(String evidence, String advice) {
    long heap = Runtime.getRuntime().maxMemory() >> 20;
    return Faults.outOfHeap(
        "the model does not fit in the heap of "
            + heap
            + " MiB ("
            + evidence
            + "): "
            + advice
            + ", or raise -Xmx");
  }
}
