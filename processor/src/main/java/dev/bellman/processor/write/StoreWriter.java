package dev.bellman.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.WildcardTypeName;
import dev.bellman.Mdp;
import dev.bellman.processor.read.ModelDescription;
import dev.bellman.processor.read.Role;
import dev.bellman.processor.read.RuleMethod;
import dev.bellman.processor.read.Values;
import dev.bellman.store.PolicyFile;
import dev.bellman.store.PolicyFileException;
import dev.bellman.store.StoredPolicy;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import javax.lang.model.element.Modifier;

/**
 * Writes what a program needs to serve a stored policy: {@code states}, {@code actions} and {@code
 * load}. They ask none of the model's rules, unless only a build can find the values.
 */
record StoreWriter(ModelDescription model, GeneratedNames names) {

  List<MethodSpec> methods() {
    List<MethodSpec> methods = new ArrayList<>();
    addList(methods, Role.STATES, model.states());
    addList(methods, Role.ACTIONS, model.actions());
    if (model.observations() == null) {
      for (Class<?> source : List.of(Path.class, InputStream.class)) {
        methods.add(load(source, /* withFallback= */ false));
        methods.add(load(source, /* withFallback= */ true));
      }
    }
    return methods;
  }

  private void addList(List<MethodSpec> methods, Role role, Values values) {
    // A named policy keeps its name.
    if (model.rules(Role.POLICY).stream().anyMatch(policy -> policy.name().equals(noun(role)))) {
      return;
    }
    methods.add(
        start(noun(role), "The " + noun(role) + ", in the model's order.", List.of(role))
            .addJavadoc("@return an unmodifiable list\n")
            .returns(
                ParameterizedTypeName.get(ClassName.get(List.class), GeneratedNames.of(values)))
            .addStatement("return $L", list(role))
            .build());
  }

  private MethodSpec load(Class<?> source, boolean withFallback) {
    String name = source == Path.class ? "file" : "in";
    MethodSpec.Builder method =
        start("load", "A stored policy, as a lookup.", List.of(Role.STATES, Role.ACTIONS))
            .returns(names.ofActions(StoredPolicy.class, model.states()))
            .addParameter(source, name)
            .addJavadoc(
                "@param $L what {@link $T} wrote$L\n",
                name,
                PolicyFile.class,
                source == Path.class ? "" : "; it is read to its end, and left open");
    if (withFallback) {
      TypeName rule =
          ParameterizedTypeName.get(
              ClassName.get(Function.class),
              WildcardTypeName.supertypeOf(GeneratedNames.of(model.states())),
              WildcardTypeName.subtypeOf(GeneratedNames.of(model.actions())));
      method
          .addParameter(rule, "fallback")
          .addJavadoc("@param fallback decides where the file has no action that this model has\n");
    }
    return method
        .addException(IOException.class)
        .addJavadoc("@return the lookup\n")
        .addJavadoc("@throws $T if reading fails\n", IOException.class)
        .addJavadoc(
            "@throws $T if the file is damaged$L\n",
            PolicyFileException.class,
            withFallback ? "" : ", or is for other states or actions")
        .addStatement(
            "return $T.load($L,$W$L,$W$L$L)",
            PolicyFile.class,
            name,
            list(Role.STATES),
            list(Role.ACTIONS),
            withFallback ? ", fallback" : "")
        .build();
  }

  private MethodSpec.Builder start(String name, String summary, List<Role> lists) {
    boolean builds = lists.stream().anyMatch(this::needsBuild);
    boolean takesInstance =
        builds ? model.needsInstance() : lists.stream().anyMatch(this::listsByInstance);
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(name)
            .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
            .addJavadoc("$L$L\n\n", summary, builds ? " Each call builds the model." : "")
            .addStatement(MdpWriter.requireFormat(model));
    if (takesInstance) {
      method
          .addParameters(names.instanceParameter())
          .addJavadoc("@param model the instance whose values are meant\n")
          .addCode(ApiWriter.requireInstance());
    }
    return builds
        ? method.addStatement(
            "$T mdp = $T.describe($L).explore()",
            names.ofActions(Mdp.class, model.states()),
            names.rules(),
            takesInstance ? Calls.INSTANCE : "")
        : method;
  }

  private CodeBlock list(Role role) {
    if (needsBuild(role)) {
      return CodeBlock.of("mdp.$L()", noun(role));
    }
    return CodeBlock.of(
        "$1T.names().on($2S, $1T.$3L($4L))",
        names.rules(),
        role == Role.STATES ? "state" : "action",
        noun(role),
        listsByInstance(role) ? Calls.INSTANCE : "");
  }

  private boolean needsBuild(Role role) {
    return role == Role.STATES ? model.settings().reachableOnly() : model.hasActionsByState();
  }

  private boolean listsByInstance(Role role) {
    return model.rule(role).filter(RuleMethod::needsInstance).isPresent();
  }

  private static String noun(Role role) {
    return role.annotationName().toLowerCase(Locale.ROOT);
  }
}
