package dev.bellman.impl.model;

import java.util.Iterator;

/**
 * All the places at which a result's policy decides. Two policies that have one can be compared.
 *
 * @param states those that are not terminal
 * @param steps the horizon, or 1 without one
 */
public record PolicyDomain<S>(Iterable<S> states, int steps) implements Iterable<S> {
  @Override
  public Iterator<S> iterator() {
    return states.iterator();
  }
}
