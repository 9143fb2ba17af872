package dev.bellman.processor.handoff;

import com.palantir.javapoet.CodeBlock;
import dev.bellman.processor.source.Invocation;
import java.util.List;

/** An invocation that can be written to a file, and used by a compiler that has no KSP. */
public interface PortableInvocation extends Invocation {
  /** The call as plain data. Asking for it may add a function to generated Kotlin. */
  JavaCall call();

  @Override
  default CodeBlock with(List<CodeBlock> arguments) {
    return call().with(arguments);
  }
}
