package dev.bellman.processor.run;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.util.TreeScanner;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the simple names that a source file mentions, before javac has resolved them. */
public final class MentionedNames {
  private MentionedNames() {}

  public static Set<String> in(CompilationUnitTree file) {
    Set<String> names = new LinkedHashSet<>();
    new TreeScanner<@Nullable Void, @Nullable Void>() {
      @Override
      public @Nullable Void visitIdentifier(IdentifierTree tree, @Nullable Void unused) {
        names.add(tree.getName().toString());
        return null;
      }

      @Override
      public @Nullable Void visitMemberSelect(MemberSelectTree tree, @Nullable Void unused) {
        names.add(tree.getIdentifier().toString());
        return super.visitMemberSelect(tree, null);
      }
    }.scan(file, null);
    return names;
  }
}
