package dev.bellman.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.bellman.processor.read.ModelDescription;
import dev.bellman.processor.read.RuleMethod;
import dev.bellman.processor.read.Values;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;

/** The types and constants that a model's own generated class mentions. */
record GeneratedNames(ModelDescription model) {
  static TypeName of(Values values) {
    return values.type().boxed();
  }

  ClassName user() {
    return model.declaration().className();
  }

  ClassName generated() {
    return ClassName.get(model.packageName(), model.generatedName());
  }

  ClassName rules() {
    return Classes.nestedName(generated(), "Rules");
  }

  /** A generic class applied to the state and action types, and the observation type if any. */
  TypeName ofModelTypes(Class<?> generic) {
    Values observations = model.observations();
    return observations == null
        ? ofActions(generic, model.states())
        : ParameterizedTypeName.get(
            ClassName.get(generic), of(model.states()), of(model.actions()), of(observations));
  }

  /** A generic class applied to what is seen and to the action type. */
  TypeName ofActions(Class<?> generic, Values seen) {
    return ParameterizedTypeName.get(ClassName.get(generic), of(seen), of(model.actions()));
  }

  /**
   * The constant that holds the name of each part and measure, by that name: LOST_SALES for
   * lostSales. It gets an underscore where it would repeat another, or hide one of the user's
   * types.
   */
  Map<String, String> constants() {
    Set<String> taken = new HashSet<>();
    Stream.of(model.states(), model.actions(), model.observations())
        .map(values -> values == null ? null : values.type().declaration())
        .flatMap(type -> Stream.of(type, model.declaration()))
        .filter(Objects::nonNull)
        .forEach(type -> taken.add(type.className().topLevelClassName().simpleName()));
    Map<String, String> constants = new LinkedHashMap<>();
    for (RuleMethod rule : model.rules()) {
      if (rule.isAccounted() && !constants.containsKey(rule.name())) {
        String constant =
            rule.name()
                .replaceAll(
                    "(?<=[\\p{Ll}\\d])(?=\\p{Lu})|\\P{javaJavaIdentifierPart}+|^(?=\\d)", "_")
                .toUpperCase(Locale.ROOT);
        while (!SourceVersion.isName(constant) || !taken.add(constant)) {
          constant = SourceVersion.isIdentifier(constant) ? constant + "_" : "_" + constant;
        }
        constants.put(rule.name(), constant);
      }
    }
    return constants;
  }

  /** The parameter that holds the instance, or none for a static model. */
  List<ParameterSpec> instanceParameter() {
    return model.needsInstance()
        ? List.of(ParameterSpec.builder(user(), Calls.INSTANCE).build())
        : List.of();
  }
}
