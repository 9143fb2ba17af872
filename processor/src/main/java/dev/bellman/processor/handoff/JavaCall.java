package dev.bellman.processor.handoff;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.bellman.processor.source.Invocation;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A use in Java of one member of a class.
 *
 * @param cast the type to cast the result to, if any
 */
public record JavaCall(Form form, ClassName owner, String member, @Nullable TypeName cast)
    implements PortableInvocation {

  /** What kind of member it is. */
  public enum Form {
    CONSTRUCTOR,
    /** A method of the first argument. */
    ACCESSOR,
    STATIC_METHOD,
    STATIC_FIELD
  }

  public static JavaCall constructor(ClassName type) {
    return new JavaCall(Form.CONSTRUCTOR, type, "", null);
  }

  public static JavaCall accessor(ClassName type, String name) {
    return new JavaCall(Form.ACCESSOR, type, name, null);
  }

  @Override
  public JavaCall call() {
    return this;
  }

  @Override
  public CodeBlock with(List<CodeBlock> arguments) {
    CodeBlock call =
        switch (form) {
          case CONSTRUCTOR -> Invocation.ofConstructor(owner).with(arguments);
          case ACCESSOR -> Invocation.ofMethod(Optional.empty(), member).with(arguments);
          case STATIC_METHOD ->
              CodeBlock.of("$T.$L($L)", owner, member, CodeBlock.join(arguments, ",$W"));
          case STATIC_FIELD -> CodeBlock.of("$T.$L", owner, member);
        };
    return cast == null ? call : CodeBlock.of("(($T) $L)", cast, call);
  }
}
