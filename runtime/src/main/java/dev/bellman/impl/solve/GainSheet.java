package dev.bellman.impl.solve;

import dev.bellman.ConstrainedOptimum;
import dev.bellman.NotConvergedException;
import dev.bellman.Solution;
import dev.bellman.impl.text.Column;
import dev.bellman.impl.text.Labels;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What there is to show of the long run: the gains, the shares of time and the bias. */
final class GainSheet<S, A> extends ResultSheet<S, A> {
  private final TabularLongRunEvaluation<S, A> gains;
  private final String word;
  private final String unit;
  private final Further shares;
  private final Further bias;

  GainSheet(TabularLongRunEvaluation<S, A> gains) {
    super(gains, gains.model());
    this.gains = gains;
    word = measureName().orElse(model.minimizes() ? "cost" : "gain");
    String named = Labels.readable(gains.mdp.legend().units().time());
    String plain = gains.mdp.timing() == null ? "step" : "unit of time";
    unit = " per " + (gains.mdp.legend().units().time().isEmpty() ? plain : named);
    shares =
        new Further(
            "The shares of time", () -> Column.of("share", gains::share, gains.shareErrorBound()));
    bias = new Further("The bias", () -> Column.of("bias", gains::bias, gains.biasErrorBound()));
  }

  /** A column that takes a solve, which is tried only once. */
  private final class Further {
    private final String what;
    private final Supplier<Column<S>> solve;
    private @Nullable Column<S> column;
    private @Nullable String failure;

    Further(String what, Supplier<Column<S>> solve) {
      this.what = what;
      this.solve = solve;
    }

    Optional<Column<S>> get(Consumer<String> leftOut) {
      if (column == null && failure == null) {
        try {
          column = solve.get();
        } catch (IllegalStateException | NotConvergedException noFigure) {
          // The shares may need a start, and either proof may fail where that of the gains did not.
          failure = what + ": " + noFigure.getMessage();
        }
      }
      Optional.ofNullable(failure).ifPresent(leftOut);
      return Optional.ofNullable(column);
    }

    Optional<Column<S>> get() {
      return get(why -> {});
    }
  }

  @Override
  public String title() {
    if (gains instanceof ConstrainedOptimum) {
      return "The best policy within limits";
    }
    if (isChain()) {
      return "Long-run " + word;
    }
    return gains instanceof Solution<?, ?>
        ? "Optimal long-run " + word
        : "Long-run " + word + " of " + Labels.readable(gains.policy().name());
  }

  @Override
  public String heading() {
    return title()
        + (gains instanceof ConstrainedOptimum ? ", in the long run" : unit)
        + EstimateNote.bound(model, ", error bound", gains.errorBound());
  }

  @Override
  public Column<S> main() {
    return new Column<>(word, word, gains::value, gains::errorBound, gains.errorBound());
  }

  @Override
  public String startName() {
    return Labels.capitalized(word) + unit;
  }

  @Override
  public List<Column<S>> columns() {
    return gains.isConstant ? List.of() : super.columns();
  }

  @Override
  public List<Column<S>> furtherColumns(Consumer<String> leftOut) {
    List<Column<S>> columns = new ArrayList<>();
    shares.get(leftOut).ifPresent(columns::add);
    bias.get(leftOut).ifPresent(columns::add);
    return columns;
  }

  @Override
  public Column<S> drawn() {
    return gains.isConstant ? bias.get().orElseGet(this::main) : main();
  }

  @Override
  public Optional<Column<S>> shares() {
    return shares.get();
  }

  @Override
  public boolean hasStart() {
    return gains.isConstant || super.hasStart();
  }
}
