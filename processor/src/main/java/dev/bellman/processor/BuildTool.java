package dev.bellman.processor;

import java.util.Collection;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What the processor knows of the build that it runs in. */
public final class BuildTool {
  /** Set by the Gradle plugin, not by users. */
  public static final String GRADLE_PLUGIN_OPTION = "bellman.gradlePlugin";

  private BuildTool() {}

  static Set<String> withPluginOption(Set<String> options) {
    Set<String> all = new HashSet<>(options);
    all.add(GRADLE_PLUGIN_OPTION);
    return all;
  }

  /**
   * Why this compile would be skipped after an edit to one of the files, if it would.
   *
   * @param files the classes and resources that a model loaded from the class path
   */
  static Optional<String> missedEdit(Collection<String> files, Map<String, String> options) {
    if (!files.isEmpty()
        && !options.containsKey(GRADLE_PLUGIN_OPTION)
        && isCalledFrom("org.gradle.api.internal.tasks.compile.")) {
      return Optional.of(
          "its model runs code on the class path, and only the Gradle plugin dev.bellman has the"
              + " model compiled again when that code changes");
    }
    return files.stream()
        .filter(file -> !file.endsWith(".class") && !file.startsWith("META-INF/"))
        .findFirst()
        .filter(any -> isCalledFrom("org.apache.maven.plugin.compiler."))
        .map(
            resource ->
                "its model reads "
                    + resource
                    + ", and Maven does not compile again when a resource changes");
  }

  private static boolean isCalledFrom(String packagePrefix) {
    return StackWalker.getInstance()
        .walk(frames -> frames.anyMatch(frame -> frame.getClassName().startsWith(packagePrefix)));
  }
}
