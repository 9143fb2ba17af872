package dev.bellman.internal.guard;

import com.sun.source.util.JavacTask;
import com.sun.source.util.Plugin;
import dev.bellman.internal.numeric.GuardedNewerApi;
import java.util.List;

/**
 * Fails a compile of a model that skips the processor, which would leave the model unchecked and
 * its old generated classes in place. Javac starts a plugin even where it runs no processor, and
 * looks for one on the class path, so this one travels with the annotations.
 */
@GuardedNewerApi
public final class ProcessorGuard implements Plugin {
  /** Called by the compiler. */
  public ProcessorGuard() {}

  @Override
  public String getName() {
    return "Bellman";
  }

  @Override
  public boolean autoStart() {
    return true;
  }

  @Override
  public void init(JavacTask task, String... args) {
    if (!List.of(args).contains("off")) {
      task.addTaskListener(new GuardedCompile(task));
    }
  }
}
