package dev.bellman.processor.read;

import dev.bellman.processor.source.Constructor;
import dev.bellman.processor.source.Declaration;
import dev.bellman.processor.source.Language;
import dev.bellman.processor.source.Method;
import dev.bellman.processor.source.TypeDeclaration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A model whose signatures are all sound. It is the same under every compiler.
 *
 * @param rules every annotated method, in the order of declaration
 */
public record ModelDescription(
    TypeDeclaration declaration,
    Settings settings,
    Values states,
    Values actions,
    @Nullable Values observations,
    List<RuleMethod> rules,
    List<StateFeature> features,
    List<VariedInput> inputs) {
  /** The name of the sample that has every input in the middle of its range. */
  public static final String MIDDLE = "the middle of the ranges";

  /** The simple name of the class generated for a model type. */
  public static String generatedName(Declaration type) {
    return type.name() + "Mdp";
  }

  public String name() {
    return declaration.name();
  }

  /** The canonical name of the model's class. */
  public String qualifiedName() {
    return declaration.className().canonicalName();
  }

  public String packageName() {
    return declaration.packageName();
  }

  public String generatedName() {
    return generatedName(declaration);
  }

  public String qualifiedGeneratedName() {
    return packageName().isEmpty() ? generatedName() : packageName() + "." + generatedName();
  }

  public boolean isPublic() {
    return declaration.visibility() == Declaration.Visibility.EVERYWHERE;
  }

  public boolean isKotlin() {
    return declaration.language() == Language.KOTLIN;
  }

  public List<RuleMethod> rules(Role role) {
    return rules.stream().filter(rule -> rule.role() == role).toList();
  }

  public Optional<RuleMethod> rule(Role role) {
    return rules(role).stream().findFirst();
  }

  public List<String> ruleNames() {
    return rules.stream().map(RuleMethod::name).toList();
  }

  public boolean needsInstance() {
    return rules.stream().anyMatch(RuleMethod::needsInstance);
  }

  /** The methods that give instances. If every component varies, the ranges give one. */
  public List<String> samples() {
    List<String> methods = rules(Role.SAMPLE).stream().map(RuleMethod::name).toList();
    return methods.isEmpty()
            && !inputs.isEmpty()
            && inputs.size() == constructor().components().size()
        ? List.of(MIDDLE)
        : methods;
  }

  /** How an instance of a model with {@link #inputs} is made. */
  public Constructor constructor() {
    return declaration.constructor().orElseThrow();
  }

  /** Whether a method lists the actions of each state. */
  public boolean hasActionsByState() {
    return rules(Role.ACTIONS).stream().anyMatch(rule -> rule.shape().takes(Slot.STATE));
  }

  public ModelOutline outline() {
    boolean hasPurpose =
        !markedStates(Role.HAZARD).isEmpty()
            || rules.stream()
                .map(RuleMethod::role)
                .anyMatch(r -> r.isAccounted() || r == Role.FINAL_VALUE || r == Role.HAZARD);
    return new ModelOutline(
        packageName(),
        name(),
        qualifiedName(),
        isPublic(),
        settings,
        states.type().boxed(),
        states.shape(),
        actions.type().boxed(),
        actions.shape(),
        settings.hasTree()
            ? features.stream().filter(this::throwsNothingChecked).toList()
            : List.of(),
        needsInstance(),
        samples(),
        /* mustPay= */ !hasPurpose);
  }

  private boolean throwsNothingChecked(StateFeature feature) {
    return rules(Role.FEATURE).stream()
        .filter(rule -> rule.name().equals(feature.name()))
        .noneMatch(rule -> rule.method().is(Method.Trait.DECLARES_EXCEPTIONS));
  }

  /** The binary names of the model's class, and of those that it has its features from. */
  public List<String> featureOwners() {
    if (features.stream().noneMatch(StateFeature::isDeclared)) {
      return List.of();
    }
    return Stream.concat(
            Stream.of(declaration),
            rules(Role.FEATURE).stream()
                .flatMap(rule -> Stream.ofNullable(rule.declaration().owner())))
        .map(owner -> owner.className().reflectionName())
        .distinct()
        .toList();
  }

  /** The enum constants and sealed cases of the states that have a role. */
  public List<Declaration> markedStates(Role role) {
    return Marks.on(states, role);
  }

  /** The constants and cases of the observations that are marked as the first. */
  public List<Declaration> firstObservations() {
    return observations == null || observations.type().isSameAs(states.type())
        ? List.of()
        : Marks.on(observations, Role.INITIAL);
  }

  /** What gives the first state, or else the first observation. */
  List<Declaration> starts(boolean observed) {
    List<Declaration> starts =
        new ArrayList<>(observed ? firstObservations() : markedStates(Role.INITIAL));
    rules(Role.INITIAL).stream()
        .filter(rule -> rule.isAboutObservations() == observed)
        .forEach(rule -> starts.add(rule.declaration()));
    return starts;
  }

  /** The method with this name, or else the model: where a finding about it is shown. */
  public Declaration declarationNamed(String name) {
    return rules.stream()
        .filter(rule -> rule.name().equals(name))
        .map(RuleMethod::declaration)
        .findFirst()
        .orElse(declaration);
  }
}
