package dev.bellman.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.bellman.NoAction;
import dev.bellman.processor.write.EvaluatorApi.Query;
import dev.bellman.spi.CompiledModel;
import dev.bellman.spi.Figures;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * Writes the class that gives the runtime what the compiler found by running a model.
 *
 * @param name a top-level class or a nested one
 * @param found null if the model was not run
 */
record CompiledModelWriter(Classes classes, ClassName name, @Nullable Findings found) {
  private static final String JAVADOC =
      "What the compiler found. It is used once the methods give the same answers.";

  /** The expression for the {@link CompiledModel} in such a class. */
  static CodeBlock reference(ClassName name) {
    return CodeBlock.of("$T.MODEL", name);
  }

  TypeSpec.Builder write() {
    TypeSpec.Builder type =
        name.enclosingClassName() == null
            ? Classes.topLevel(name).addJavadoc(JAVADOC + "\n")
            : Classes.nested(name, JAVADOC);
    TypeName compiled = classes.ofModel(CompiledModel.class);
    CodeBlock.Builder model =
        CodeBlock.builder()
            .add("new $T($S)$>$>", compiled, found == null ? null : found.snapshot().fingerprint());
    if (found != null) {
      addOperators(type, model, found);
      Figures figures = found.snapshot().figures();
      if (figures != null && found.obstacle().isEmpty()) {
        addEvaluator(model, figures);
      }
    }
    return type.addField(
        FieldSpec.builder(compiled, "MODEL", Modifier.STATIC, Modifier.FINAL)
            .initializer(model.add("$<$<").build())
            .build());
  }

  private void addOperators(TypeSpec.Builder type, CodeBlock.Builder model, Findings run) {
    OperatorsWriter writer = new OperatorsWriter(run.snapshot().tables(), run.states()::label);
    if (writer.fits()) {
      String prefix = classes.mdp().simpleName();
      TypeSpec tables = TablesWriter.write(classes, name.nestedClass(prefix + "Tables"), run);
      TypeSpec operators =
          writer.write(
              Classes.nested(
                  name.nestedClass(prefix + "Operators"),
                  "The Bellman operators, with the probabilities and rewards folded in."));
      type.addType(tables).addType(operators);
      model.add("\n.operators($N::list, new $N())", tables, operators);
    }
  }

  private void addEvaluator(CodeBlock.Builder model, Figures figures) {
    model.add(
        "\n.evaluator($S, $L, $L,$>$>\n$L,\n$L$<$<)",
        figures.digest(),
        ArrayWriter.literal(figures.errorBound()),
        ArrayWriter.literal(figures.policyLossBound()),
        classes.model().isChain()
            ? CodeBlock.of("(t, state) -> $T.STEP", NoAction.class)
            : asking(Query.ACTION),
        asking(Query.VALUE));
    if (figures.q().length > 0) {
      model.add("\n.q($>$>\n$L,\n$L$<$<)", asking(Query.Q), asking(Query.Q_ERROR_BOUND));
    }
  }

  private CodeBlock asking(Query query) {
    return CodeBlock.of(
        "(t, state$L) -> $T.$L($L)",
        query.takesAction() ? ", action" : "",
        classes.evaluator(),
        query.method,
        new EvaluatorApi(classes).arguments(query));
  }
}
