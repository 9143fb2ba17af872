package dev.bellman.processor;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** What the processor knows of a Gradle build that it runs in. */
public final class GradleBuild {
  /** Set by the Gradle plugin, not by users. */
  public static final String PLUGIN_OPTION = "bellman.gradlePlugin";

  private GradleBuild() {}

  static Set<String> withPluginOption(Set<String> options) {
    Set<String> all = new HashSet<>(options);
    all.add(PLUGIN_OPTION);
    return all;
  }

  /**
   * Whether this compile would be skipped after an edit to a method's body on the class path, as
   * Gradle's is without the plugin.
   */
  static boolean missesEditsOnTheClassPath(Map<String, String> options) {
    return !options.containsKey(PLUGIN_OPTION)
        && StackWalker.getInstance()
            .walk(
                frames ->
                    frames.anyMatch(
                        frame ->
                            frame
                                .getClassName()
                                .startsWith("org.gradle.api.internal.tasks.compile.")));
  }
}
