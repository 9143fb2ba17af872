package dev.bellman.processor.write;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import dev.bellman.InvalidModelException;
import dev.bellman.LongRun;
import dev.bellman.Mdp;
import dev.bellman.Policy;
import dev.bellman.ProgressListener;
import dev.bellman.pomdp.Pomdp;
import dev.bellman.processor.read.ModelDescription;
import dev.bellman.processor.read.Role;
import dev.bellman.processor.read.RuleMethod;
import dev.bellman.processor.read.Slot;
import dev.bellman.processor.read.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.lang.model.element.Modifier;

/**
 * Writes what users see: {@code create}, the named policies, and the names of parts and measures.
 */
record ApiWriter(ModelDescription model, GeneratedNames names, Calls calls) {

  List<MethodSpec> methods() {
    String instance = model.needsInstance() ? Calls.INSTANCE : "";
    List<MethodSpec> methods = new ArrayList<>();
    methods.add(
        documented(create())
            .addStatement(
                "return create($L$T.NONE)",
                model.needsInstance() ? instance + ", " : "",
                ProgressListener.class)
            .build());
    MethodSpec.Builder withProgress =
        create()
            .addStatement(MdpWriter.requireFormat(model))
            .addJavadoc("@param progress hears how building the tables is going\n")
            .addParameter(ProgressListener.class, "progress");
    if (model.needsInstance()) {
      withProgress.addCode(requireInstance());
    }
    methods.add(
        documented(withProgress)
            .addStatement(
                "return $T.describe($L).$L(progress)",
                names.rules(),
                instance,
                model.settings().longRun() ? "buildLongRun" : "build")
            .build());
    model.rules(Role.POLICY).forEach(policy -> methods.add(policy(policy)));
    return methods;
  }

  List<FieldSpec> constants() {
    List<FieldSpec> fields = new ArrayList<>();
    names
        .constants()
        .forEach(
            (name, constant) ->
                fields.add(
                    FieldSpec.builder(
                            String.class,
                            constant,
                            Modifier.PUBLIC,
                            Modifier.STATIC,
                            Modifier.FINAL)
                        .addJavadoc("The name of a part of the reward or of a measure.\n")
                        .initializer("$S", name)
                        .build()));
    return fields;
  }

  private MethodSpec.Builder create() {
    MethodSpec.Builder method =
        MethodSpec.methodBuilder("create")
            .addJavadoc(
                "Builds the model. Each call asks its methods and checks their answers.\n\n")
            .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
            .returns(names.ofModelTypes(created()))
            .addParameters(names.instanceParameter());
    return model.needsInstance()
        ? method.addJavadoc("@param model is read now; later changes to it have no effect\n")
        : method;
  }

  private Class<?> created() {
    if (model.settings().longRun()) {
      return LongRun.class;
    }
    return model.observations() == null ? Mdp.class : Pomdp.class;
  }

  private static MethodSpec.Builder documented(MethodSpec.Builder create) {
    return create
        .addJavadoc("@return the checked, immutable model\n")
        .addJavadoc(
            "@throws $T if the model or a named policy breaks a rule\n",
            InvalidModelException.class);
  }

  private MethodSpec policy(RuleMethod policy) {
    boolean observes = policy.shape().takes(Slot.OBSERVATION);
    Values seen = observes ? Objects.requireNonNull(model.observations()) : model.states();
    String parameters = (policy.timed() ? "t, " : "") + (observes ? "o" : "s");
    String factory;
    CodeBlock lambda;
    if (policy.shape().fills()) {
      factory = policy.timed() ? "timedStochastic" : "stochastic";
      lambda = calls.filling("(" + parameters + ", chances)", policy);
    } else {
      factory = policy.timed() ? "timed" : "of";
      lambda = calls.returning(policy.timed() ? "(" + parameters + ")" : parameters, policy);
    }
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(policy.name())
            .addJavadoc("The policy {@code $L} of {@link $T}.\n\n", policy.name(), names.user())
            .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
            .returns(names.ofActions(Policy.class, seen));
    if (policy.needsInstance()) {
      method
          .addJavadoc("@param model is asked each time the policy is\n")
          .addParameters(names.instanceParameter())
          .addCode(requireInstance());
    }
    return method
        .addJavadoc("@return the policy, under its name\n")
        .addCode(
            "return $T.<$T, $T>$L($L)$Z.named($S);\n",
            Policy.class,
            GeneratedNames.of(seen),
            GeneratedNames.of(model.actions()),
            factory,
            lambda,
            policy.name())
        .build();
  }

  static CodeBlock requireInstance() {
    return CodeBlock.of("$1T.requireNonNull($2L, $2S);\n", Objects.class, Calls.INSTANCE);
  }
}
