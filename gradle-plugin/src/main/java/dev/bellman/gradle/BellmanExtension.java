package dev.bellman.gradle;

import org.gradle.api.provider.Property;

/** The block {@code bellman { ... }} of a build script. */
public interface BellmanExtension {
  /**
   * Whether the project's users get Bellman's runtime, as they do by default. With false they can
   * call only its evaluators, and an evaluator that would need the runtime fails the build. The
   * project's own tests still have it.
   */
  Property<Boolean> getShipRuntime();
}
