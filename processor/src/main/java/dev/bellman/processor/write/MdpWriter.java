package dev.bellman.processor.write;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.bellman.CompiledPolicy;
import dev.bellman.processor.probe.ProbeRequest;
import dev.bellman.processor.probe.ProbeSubject;
import dev.bellman.processor.read.ModelDescription;
import dev.bellman.processor.read.ModelOutline;
import dev.bellman.processor.read.Role;
import dev.bellman.processor.read.RuleMethod;
import dev.bellman.processor.read.Slot;
import dev.bellman.spi.CheckAfterKapt;
import dev.bellman.spi.GeneratedModel;
import java.util.Collections;
import java.util.List;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/** Writes the class that builds a model, in the form that what is known of it allows. */
public final class MdpWriter {
  private final ModelDescription model;
  private final Classes classes;
  private final GeneratedNames names;
  private final TypeSpec.Builder type;

  private MdpWriter(ModelDescription model) {
    this.model = model;
    this.classes = new Classes(model.outline());
    this.names = new GeneratedNames(model);
    this.type =
        classes
            .visible(classes.mdp())
            .addJavadoc("The decision process that {@link $T} describes.\n", names.user());
  }

  /** The live form as the child JVM runs it. It is never written to a file. */
  static String probe(ModelDescription model) {
    MdpWriter writer = new MdpWriter(model);
    Calls calls = new Calls(true);
    writer.addProbeEntry(calls);
    return writer.classes.source(writer.finishWith(calls, null));
  }

  /** The form that holds what running the model showed, if it was run. */
  static TypeSpec.Builder whole(ModelDescription model, @Nullable Findings found) {
    return new MdpWriter(model).finishWith(new Calls(false), found);
  }

  /** The form that leaves those findings to a class of the second pass. */
  static TypeSpec.Builder firstPass(ModelDescription model, boolean handOff) {
    MdpWriter writer = new MdpWriter(model);
    if (handOff) {
      writer.type.addAnnotation(handOff(model));
    }
    return writer.finish(
        new Calls(false), model.needsInstance() ? null : writer.classes.compiled());
  }

  /** The statement that must come before any other use of the runtime's support for this class. */
  static CodeBlock requireFormat(ModelDescription model) {
    return CodeBlock.of(
        "$T.requireFormat($L, $S)",
        GeneratedModel.class,
        GeneratedModel.FORMAT,
        model.qualifiedGeneratedName());
  }

  private static AnnotationSpec handOff(ModelDescription model) {
    return AnnotationSpec.builder(CheckAfterKapt.class)
        .addMember("value", "$S", model.qualifiedName())
        .build();
  }

  private TypeSpec.Builder finishWith(Calls calls, @Nullable Findings found) {
    if (found == null && !model.settings().compilePolicy()) {
      return finish(calls, null);
    }
    ClassName compiled = classes.nestedCompiled();
    return finish(calls, compiled)
        .addType(new CompiledModelWriter(classes, compiled, found).write().build());
  }

  private TypeSpec.Builder finish(Calls calls, @Nullable ClassName compiled) {
    ApiWriter api = new ApiWriter(model, names, calls);
    type.addMethods(api.methods()).addFields(api.constants());
    type.addMethods(new StoreWriter(model, names).methods());
    if (!model.inputs().isEmpty()) {
      type.addMethod(new StudyWriter(model, names).study());
    }
    CodeBlock found = CodeBlock.of("");
    if (compiled != null) {
      CodeBlock reference = CompiledModelWriter.reference(compiled);
      found = CodeBlock.of("\n.compiledAs($L)", reference);
      if (model.settings().compilePolicy()) {
        type.addMethod(compiledPolicy(reference, calls));
      }
    }
    return type.addType(RulesWriter.write(model, calls, found));
  }

  private MethodSpec compiledPolicy(CodeBlock compiled, Calls calls) {
    // In the probe it is a policy or another model that asks, and would get the blame for a fault.
    String describe = calls.watched() ? "() -> $T.describe().withoutPolicies()" : "$T::describe";
    return MethodSpec.methodBuilder("compiledPolicy")
        .addJavadoc(
            """
            The $L and value of each state, as a lookup. The first call in a JVM asks
            all the model's methods, and solves it unless the compiler has solved those very
            answers. Every later call returns the same object.

            @return the lookup
            """,
            model.settings().hasTree() ? "tree's action" : "optimal action")
        .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
        .returns(classes.ofModel(CompiledPolicy.class))
        .addStatement(requireFormat(model))
        .addStatement("return $L.compiledPolicy(" + describe + ")", compiled, names.rules())
        .build();
  }

  private void addProbeEntry(Calls calls) {
    MethodSpec.Builder entry =
        MethodSpec.methodBuilder(ProbeRequest.ENTRY)
            .addModifiers(Modifier.STATIC)
            .returns(Object.class)
            .addParameter(int.class, "sample")
            .addException(Throwable.class);
    if (model.needsInstance()) {
      addSamples(entry, calls);
    } else {
      ModelOutline outline = classes.model();
      type.addMethod(DigitsWriter.write("digitsOfState", outline.stateType(), outline.states()));
      type.addMethod(DigitsWriter.write("digitsOfAction", outline.actionType(), outline.actions()));
      entry.addStatement(
          "return $1T.of(new $2T(() -> $3T.describe().inspect(), $4T::digitsOfState,"
              + " $4T::digitsOfAction, $1T.of($5L), $1T.of()))",
          List.class,
          classes.ofModel(ProbeSubject.class),
          names.rules(),
          classes.mdp(),
          model.featureOwners().stream()
              .map(name -> CodeBlock.of("$S", name))
              .collect(CodeBlock.joining(", ")));
    }
    type.addMethod(entry.build());
  }

  private void addSamples(MethodSpec.Builder entry, Calls calls) {
    StudyWriter study = new StudyWriter(model, names);
    List<RuleMethod> samples = model.rules(Role.SAMPLE);
    for (int i = 0; i < samples.size(); i++) {
      RuleMethod sample = samples.get(i);
      CodeBlock call = Calls.call(sample);
      entry
          .beginControlFlow("if (sample == $L)", i)
          .addCode(calls.announce(sample))
          .addCode(subjects(sample.shape().result() == Slot.MODELS ? call : listOf(call), study))
          .endControlFlow();
    }
    entry.addCode(
        model.samples().contains(ModelDescription.MIDDLE)
            ? subjects(listOf(study.middle()), study)
            : CodeBlock.of("return null;\n"));
  }

  private CodeBlock subjects(CodeBlock samples, StudyWriter study) {
    return CodeBlock.of(
        "return $1T.ofSamples($2L, ($3T $4L) -> $5T.describe($4L).inspect(), ($3T $4L) -> $6L);\n",
        ProbeSubject.class,
        samples,
        names.user(),
        StudyWriter.BASE,
        names.rules(),
        study.ends());
  }

  private static CodeBlock listOf(CodeBlock sample) {
    return CodeBlock.of("$T.singletonList($L)", Collections.class, sample);
  }
}
