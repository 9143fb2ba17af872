package dev.bellman.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.bellman.spi.Inspection.Pair;
import dev.bellman.spi.TableCheck;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Writes a small model's tables in its own states and actions, for a person to read. */
final class TablesWriter {
  /** Javac recurses on a chain of calls, and a person has to read the statement. */
  private static final int CALLS_PER_STATEMENT = 5;

  /** A value whose expression is larger is given by its number. */
  private static final int MAX_VALUE_WEIGHT = 200;

  private final Findings found;
  private final List<CodeBlock.Builder> bodies = new ArrayList<>(List.of(CodeBlock.builder()));
  private int weightOfBody;

  private TablesWriter(Findings found) {
    this.found = found;
  }

  static TypeSpec write(Classes classes, ClassName name, Findings found) {
    TablesWriter writer = new TablesWriter(found);
    List<List<Pair>> tables = found.snapshot().tables();
    for (int s = 0; s < tables.size(); s++) {
      writer.add(s, tables.get(s), classes.model().settings().minimize());
    }
    TypeName check = classes.ofModel(TableCheck.class);
    TypeSpec.Builder type =
        Classes.nested(
            name, "What the methods answered: each action's reward, and where it leads.");
    MethodSpec.Builder whole = method("list", check);
    if (writer.bodies.size() == 1) {
      return type.addMethod(whole.addCode(writer.bodies.get(0).build()).build()).build();
    }
    List<MethodSpec> parts = new ArrayList<>();
    for (CodeBlock.Builder body : writer.bodies) {
      parts.add(method("list" + parts.size(), check).addCode(body.build()).build());
      whole.addStatement("$N(tables)", parts.get(parts.size() - 1));
    }
    return type.addMethod(whole.build()).addMethods(parts).build();
  }

  private void add(int state, List<Pair> pairs, boolean minimize) {
    addStatement(List.of(CodeBlock.of(".state($L)", state(state))));
    for (Pair pair : pairs) {
      double reward = minimize ? 0 - pair.reward() : pair.reward();
      List<CodeBlock> calls = new ArrayList<>();
      calls.add(
          CodeBlock.of(".action($L, $L)", value(found.actions(), "action", pair.action()), reward));
      pair.row()
          .forEach(
              to -> calls.add(CodeBlock.of(".to($L, $L)", state(to.next()), to.probability())));
      for (int from = 0; from < calls.size(); from += CALLS_PER_STATEMENT) {
        addStatement(calls.subList(from, Math.min(calls.size(), from + CALLS_PER_STATEMENT)));
      }
    }
  }

  private CodeBlock state(int index) {
    return value(found.states(), "state", index);
  }

  private static CodeBlock value(Catalog values, String noun, int index) {
    return values.whyNotMade().isEmpty()
            && ArrayWriter.weight(values.expression(index)) <= MAX_VALUE_WEIGHT
        ? values.expression(index)
        : CodeBlock.of("tables.$LAt($L)", noun, index);
  }

  private void addStatement(List<CodeBlock> calls) {
    if (weightOfBody >= ArrayWriter.MAX_CHARACTERS) {
      bodies.add(CodeBlock.builder());
      weightOfBody = 0;
    }
    bodies.get(bodies.size() - 1).addStatement("tables$L", CodeBlock.join(calls, "$Z"));
    weightOfBody += calls.stream().mapToInt(ArrayWriter::weight).sum();
  }

  private static MethodSpec.Builder method(String name, TypeName check) {
    return MethodSpec.methodBuilder(name)
        .addModifiers(Modifier.STATIC)
        .addParameter(check, "tables");
  }
}
