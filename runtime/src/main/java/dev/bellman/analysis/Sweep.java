package dev.bellman.analysis;

import dev.bellman.CheckReturnValue;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * A study's results as one input moves. Its chart shows the first figure, in a colour for each
 * choice of the first decision.
 *
 * @param <R> the type of results
 */
@CheckReturnValue
public interface Sweep<R> extends StudyTable<R> {
  @Override
  Sweep<R> figure(String name, ToDoubleFunction<? super R> figure);

  @Override
  Sweep<R> decision(String name, Function<? super R, ? extends @Nullable Object> decision);
}
