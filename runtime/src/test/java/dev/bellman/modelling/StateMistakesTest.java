package dev.bellman.modelling;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellman.InvalidModelException;
import dev.bellman.Mdp;
import dev.bellman.Outcomes;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** States that can't be compared, or that change, are named as the cause. */
class StateMistakesTest {
  enum Item {
    KEY,
    MAP
  }

  record Bag(EnumSet<Item> items) {}

  record Board(int[] cells) {}

  static final class Plain {}

  static final class Printed {
    @Override
    public String toString() {
      return "here";
    }
  }

  @SuppressWarnings({"EqualsHashCode", "overrides"})
  static final class EqualsOnly {
    @Override
    public boolean equals(Object other) {
      return other instanceof EqualsOnly;
    }
  }

  static final class HashOnly {
    @Override
    public int hashCode() {
      return 1;
    }
  }

  private static <S> String reachable(S start, BiConsumer<S, Outcomes<S>> rule) {
    var builder = Mdp.<S>reachableChainBuilder().discount(0.5).initial(start).transition(rule);
    return assertThrows(InvalidModelException.class, builder::build).getMessage();
  }

  private static <S> String listed(List<S> states, BiConsumer<S, Outcomes<S>> rule) {
    var builder = Mdp.chainBuilder(states).discount(0.5).transition(rule);
    return assertThrows(InvalidModelException.class, builder::build).getMessage();
  }

  private static void assertNamed(Supplier<Object> fresh, String cause) {
    BiConsumer<Object, Outcomes<Object>> rule = (s, next) -> next.to(fresh.get(), 1);
    assertThat(reachable(fresh.get(), rule)).contains(cause);
    assertThat(reachable(fresh.get(), rule)).doesNotContain("sampling");
    assertThat(listed(List.of(fresh.get()), rule)).contains(cause);
  }

  private static Bag empty() {
    return new Bag(EnumSet.noneOf(Item.class));
  }

  @Test
  void aTypeWithoutValueEqualityIsNamed() {
    assertNamed(Plain::new, "Plain lacks equals and hashCode");
    assertNamed(Printed::new, "Printed lacks equals and hashCode");
    assertNamed(EqualsOnly::new, "EqualsOnly has equals but no hashCode");
    assertNamed(HashOnly::new, "HashOnly has hashCode but no equals");
    assertNamed(() -> new Board(new int[] {1}), "Board holds an array");
    assertNamed(() -> new int[] {1}, "int[] is an array");
  }

  @Test
  void statesThatAreAlwaysTheSameObjectsNeedNoEquals() {
    Plain one = new Plain();
    var chain = Mdp.<Plain>reachableChainBuilder().initial(one).transition((s, n) -> n.to(one, 1));
    assertThat(chain.discount(0.5).build().states()).containsExactly(one);
  }

  @Test
  void aRuleThatChangesItsStateIsStoppedAtOnce() {
    BiConsumer<Bag, Outcomes<Bag>> adds =
        (s, next) -> {
          s.items().add(Item.KEY);
          next.to(new Bag(s.items()), 1);
        };
    BiConsumer<Bag, Outcomes<Bag>> flips =
        (s, next) -> {
          if (!s.items().remove(Item.KEY)) s.items().add(Item.KEY);
          next.to(s, 1);
        };
    for (var rule : List.of(adds, flips)) {
      assertThat(reachable(empty(), rule)).startsWith("[bellman:state-changed]");
      assertThat(listed(List.of(empty(), new Bag(EnumSet.of(Item.KEY))), rule))
          .startsWith("[bellman:state-changed]");
    }
  }

  @Test
  void theStatesOfAnotherModelAreWatchedToo() {
    var other = Mdp.chainBuilder(List.of(empty())).discount(0.5).transition((s, n) -> n.to(s, 1));
    BiConsumer<Bag, Outcomes<Bag>> adds =
        (s, next) -> {
          next.to(s, 1);
          s.items().add(Item.KEY);
        };
    assertThat(listed(other.build().states(), adds)).startsWith("[bellman:state-changed]");
  }

  @Test
  void aStateThatChangesAfterItWasPassedOnIsNoticed() {
    BiConsumer<List<Integer>, Outcomes<List<Integer>>> reuses =
        (s, next) -> {
          List<Integer> scratch = new ArrayList<>(List.of(1));
          next.to(scratch, 0.5);
          scratch.set(0, 2);
          next.to(scratch, 0.5);
        };
    BiConsumer<List<Integer>, Outcomes<List<Integer>>> late =
        (s, next) -> {
          List<Integer> scratch = new ArrayList<>(List.of(1));
          next.otherwise(scratch);
          scratch.set(0, 2);
        };
    assertThat(reachable(List.of(0), reuses)).startsWith("[bellman:state-changed]");
    assertThat(reachable(List.of(0), late)).startsWith("[bellman:state-changed]");
  }
}
