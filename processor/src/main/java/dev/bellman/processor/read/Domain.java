package dev.bellman.processor.read;

import com.palantir.javapoet.ClassName;
import dev.bellman.processor.source.Invocation;
import dev.bellman.spi.ValueSets;
import java.math.BigInteger;
import java.util.List;

/** The values that a state, an action or an observation can take. */
public sealed interface Domain {
  /**
   * The result of a method, known only once it has run.
   *
   * @param shape how such values are made of their parts; its ranges bind nothing
   */
  record Listed(OfType shape) implements Domain {}

  /** A domain that its type spells out. */
  sealed interface OfType extends Domain {
    BigInteger size();

    default boolean canBeNumbered() {
      return size().compareTo(BigInteger.valueOf(ValueSets.MAX_VALUES)) <= 0;
    }
  }

  /** The constants of an enum. */
  record Constants(ClassName type, List<String> names) implements OfType {
    @Override
    public BigInteger size() {
      return BigInteger.valueOf(names.size());
    }
  }

  /** False and true. */
  record Booleans() implements OfType {
    @Override
    public BigInteger size() {
      return BigInteger.TWO;
    }
  }

  /** The ints from min to max inclusive. */
  record Interval(int min, int max) implements OfType {
    @Override
    public BigInteger size() {
      return BigInteger.valueOf((long) max - min + 1);
    }
  }

  /** Every combination of some components, the last varying fastest. */
  record Product(ClassName type, Invocation constructor, List<Component> components)
      implements OfType {
    @Override
    public BigInteger size() {
      return components.stream()
          .map(component -> component.domain().size())
          .reduce(BigInteger.ONE, BigInteger::multiply);
    }
  }

  /** One component of a product. */
  record Component(String name, Invocation accessor, boolean primitive, OfType domain) {}

  /** The values of each case of a sealed type, one case after another. */
  record Union(List<Case> cases) implements OfType {
    @Override
    public BigInteger size() {
      return cases.stream()
          .map(each -> each.domain().size())
          .reduce(BigInteger.ZERO, BigInteger::add);
    }
  }

  /** One case of a union. */
  record Case(ClassName type, OfType domain) {}

  /** Null, and then the values of another domain. */
  record OrNull(OfType present) implements OfType {
    @Override
    public BigInteger size() {
      return present.size().add(BigInteger.ONE);
    }
  }

  /** The values that a run found in an {@link Unbounded} place, as Java expressions. */
  record Among(List<String> literals) implements OfType {
    @Override
    public BigInteger size() {
      return BigInteger.valueOf(Math.max(1, literals.size()));
    }
  }

  /** Whatever values turn up among the reachable states, or in a list. */
  record Unbounded(boolean isInt) implements OfType {
    /** More than can be numbered, which is all that is asked of it. */
    @Override
    public BigInteger size() {
      return BigInteger.valueOf(Long.MAX_VALUE);
    }
  }
}
