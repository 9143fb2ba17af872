package dev.bellman.impl.build;

import dev.bellman.Chances;
import dev.bellman.Grid;
import dev.bellman.Outcomes;
import dev.bellman.ProgressListener;
import dev.bellman.Rules;
import dev.bellman.impl.model.Account;
import dev.bellman.impl.model.Criterion;
import dev.bellman.impl.model.Faults;
import dev.bellman.impl.model.FeatureRule;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.model.Rule;
import dev.bellman.impl.model.Space;
import dev.bellman.impl.model.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A model as rules that have not been asked yet. Each rule comes with the name that messages show,
 * and says whether it looks at the step.
 */
public final class ModelDefinition<S, A> {
  /** Null if there are only the reachable states. */
  final @Nullable Space<S> listedStates;

  /** Null if there are only the actions that the states list. */
  final @Nullable Space<A> listedActions;

  final List<Rule<Rule.Numeric<S, A>>> terminals = new ArrayList<>();
  final List<Rule<Rule.Numeric<S, A>>> availabilities = new ArrayList<>();

  /** Sorted by {@link Payment.When}. */
  final List<Payment<S, A>> payments = new ArrayList<>();

  /** The names of parts and measures, in the order first given. */
  final List<Account> accounts = new ArrayList<>();

  @Nullable Predicate<? super S> within;
  @Nullable Rule<Function<? super S, ? extends List<? extends A>>> actionsByState;
  @Nullable Rule<Rules.TimedTransition<S, A>> transition;
  @Nullable Rule<Rule.Numeric<S, A>> duration;
  @Nullable Rule<Consumer<Chances<S>>> initial;
  @Nullable Rule<Rule.Numeric<S, A>> finalValue;
  public @Nullable Grid<S> grid;
  public Units units = Units.NONE;
  final List<FeatureRule<S>> features = new ArrayList<>();

  /** Whether the transition rule gives rates. */
  boolean hasRates;

  /** 0 for none. */
  public int horizon;

  public boolean minimize;
  public boolean reachableOnly;
  public int maxReachableStates = 5_000_000;
  public ProgressListener listener = ProgressListener.NONE;

  public @Nullable Double discount;
  public @Nullable Criterion discountRate;

  /** The name of a rule that looks at the step, if any does. */
  private @Nullable String timedRule;

  /** A transition rule that doesn't look at the step. */
  public record Untimed<S, A>(Rules.Transition<S, A> rule) implements Rules.TimedTransition<S, A> {
    @Override
    public void describe(int t, S state, A action, Outcomes<S> next) {
      rule.describe(state, action, next);
    }
  }

  public ModelDefinition(@Nullable List<S> states, @Nullable List<A> actions) {
    listedStates = states == null ? null : Space.of("state", states).withHashes();
    listedActions = actions == null ? null : Space.of("action", actions);
    reachableOnly = states == null;
  }

  public void within(Predicate<? super S> allowed) {
    within = only("test of within", within, allowed);
  }

  public void feature(FeatureRule<S> feature) {
    if (feature.name().isEmpty()) {
      throw refusal("the name of a feature is empty");
    }
    for (FeatureRule<S> earlier : features) {
      if (earlier.name().equals(feature.name())) {
        throw refusal("two features are named \"" + feature.name() + "\"");
      }
    }
    features.add(feature);
  }

  public void initial(String name, Consumer<Chances<S>> rule) {
    initial = only("start", initial, rule(name, false, 0, rule));
  }

  public void actionsByState(String name, Function<? super S, ? extends List<? extends A>> rule) {
    actionsByState = rule(name, false, 1, rule);
  }

  public void transition(String name, boolean timed, Rules.TimedTransition<S, A> rule) {
    transition = only("transition", transition, rule(name, timed, 2, rule));
  }

  public void rates(String name, Rules.TimedTransition<S, A> rule) {
    transition(name, false, rule);
    hasRates = true;
  }

  public void duration(String name, Rule.Numeric<S, A> rule) {
    duration = only("duration", duration, rule(name, false, 2, rule));
  }

  public void finalValue(String name, Rule.Numeric<S, A> rule) {
    finalValue = only("final value", finalValue, rule(name, false, 1, rule));
  }

  public void terminal(String name, Rule.Numeric<S, A> rule) {
    terminals.add(rule(name, false, 1, rule));
  }

  public void available(String name, boolean timed, Rule.Numeric<S, A> rule) {
    availabilities.add(rule(name, timed, 2, rule));
  }

  public void pay(
      Account account, Payment.When when, String name, boolean timed, Rule.Numeric<S, A> rule) {
    if (!account.name().isEmpty()) {
      open(account);
    }
    int place = payments.size();
    while (place > 0 && payments.get(place - 1).when().compareTo(when) > 0) {
      place--;
    }
    payments.add(place, new Payment<>(account, when, rule(name, timed, when.arity, rule)));
  }

  /** Asks the rules, checks their answers and fills the tables. */
  public IndexedModel<S, A> build() {
    if (discount == null && discountRate == null && horizon == 0) {
      throw refusal(
          takesTime()
              ? "the model has no discount: give discountRate(r), or discount(1) for none, or"
                  + " call buildLongRun"
              : "the model has no discount: give one from 0 to 1");
    }
    return tabulate();
  }

  /** The same for a model that needs no discount, and must have no horizon. */
  public IndexedModel<S, A> buildLongRun() {
    if (horizon > 0) {
      throw refusal("a model of the long run can't have a horizon");
    }
    return tabulate().inTheLongRun();
  }

  /** How many steps must be asked about. */
  int distinctSteps() {
    return isTimed() ? horizon : 1;
  }

  /** Whether a rule looks at the step. */
  boolean isTimed() {
    return timedRule != null;
  }

  int countPayments(Payment.When when) {
    int count = 0;
    for (Payment<S, A> payment : payments) {
      count += payment.when() == when ? 1 : 0;
    }
    return count;
  }

  boolean takesTime() {
    return hasRates || duration != null;
  }

  private IndexedModel<S, A> tabulate() {
    if (transition == null) {
      throw refusal("the model has no transition rule");
    }
    Criterion criterion = criterion();
    checkTime(criterion);
    if (horizon == 0 && isTimed()) {
      throw refusal(timedRule + " takes the step t, so set a horizon");
    }
    if (reachableOnly && initial == null) {
      throw refusal("reachable states need an initial state to start from");
    }
    if (within != null && !reachableOnly) {
      throw refusal("within limits the reachable states, but this model keeps all that it lists");
    }
    return ModelTabulator.build(this, criterion);
  }

  private Criterion criterion() {
    double factor = discount == null ? 1 : discount;
    if (horizon > 0) {
      return new Criterion.FiniteHorizon(horizon, factor);
    }
    return discountRate != null ? discountRate : Criterion.endless(factor);
  }

  private void checkTime(Criterion criterion) {
    if (hasRates && duration != null) {
      throw refusal("the model has both rates and a duration, but rates already set the time");
    }
    if (discount != null && discountRate != null) {
      throw refusal("the model has both a discount and a discountRate: keep one");
    }
    if (takesTime()) {
      IndexedModel.checkSuitsTime(criterion);
      return;
    }
    String needsTime = discountRate == null ? null : "discountRate";
    for (Payment<S, A> payment : payments) {
      needsTime = payment.when() == Payment.When.OVER_TIME ? payment.rule().name() : needsTime;
    }
    if (needsTime != null) {
      throw refusal(needsTime + " is for each unit of time, so give the model rates or a duration");
    }
  }

  private void open(Account account) {
    boolean known = false;
    for (Account earlier : accounts) {
      if (earlier.name().equals(account.name()) && earlier.isMeasure() != account.isMeasure()) {
        throw refusal("\"" + account.name() + "\" names both a part of the reward and a measure");
      }
      known |= earlier.name().equals(account.name());
    }
    if (account.isMeasure() && account.name().equals(Account.OTHER)) {
      throw refusal("\"other\" is the part that holds unnamed rewards, so no measure can have it");
    }
    if (!known) {
      accounts.add(account);
    }
  }

  private <B> Rule<B> rule(String name, boolean timed, int arity, B body) {
    timedRule = timed && timedRule == null ? name : timedRule;
    return new Rule<>(name, timed, arity, body);
  }

  private static <T> T only(String what, @Nullable T earlier, T rule) {
    if (earlier != null) {
      throw refusal("the " + what + " is given twice; a model has one");
    }
    return rule;
  }

  private static RuntimeException refusal(String message) {
    return Faults.single("definition", message);
  }
}
