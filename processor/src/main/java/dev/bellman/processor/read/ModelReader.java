package dev.bellman.processor.read;

import dev.bellman.annotation.MdpModel;
import dev.bellman.processor.source.AnnotationValues;
import dev.bellman.processor.source.Declaration;
import dev.bellman.processor.source.Method;
import dev.bellman.processor.source.TypeDeclaration;
import dev.bellman.processor.source.UnresolvedException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The read stage: from a type annotated with {@code @MdpModel} to its description. */
public final class ModelReader {
  private ModelReader() {}

  /**
   * Describes a model, or reports what is wrong with its declarations and gives nothing.
   *
   * @throws UnresolvedException if the model has to wait for another round
   */
  public static Optional<ModelDescription> read(TypeDeclaration model, Diagnostics diagnostics) {
    Access access = new Access(model, diagnostics);
    if (!canBeModel(model, diagnostics)
        || !access.check(model, "")
        || !seesAllOf(model.ruleOwners(), access)) {
      return Optional.empty();
    }
    AnnotationValues annotation =
        model.annotation(MdpModel.class).orElseThrow(UnresolvedException::new);
    Settings settings = Settings.of(annotation);
    ModelMethods methods = new ModelMethods(model.annotatedMethods());

    ValuesReader values = new ValuesReader(annotation, methods, access);
    Values states = values.read(Role.STATES, settings.reachableOnly()).orElse(null);
    Values actions =
        !values.mentions(Role.ACTIONS) && states != null && isChain(model, states, methods)
            ? Values.NO_ACTION
            : values.read(Role.ACTIONS, false).orElse(null);
    boolean observes = !methods.with(Role.OBSERVE).isEmpty();
    Values observations = observes ? values.read(Role.OBSERVATIONS, false).orElse(null) : null;
    if (!observes && values.declares(Role.OBSERVATIONS)) {
      diagnostics.error(
          model,
          Problem.MISPLACED,
          Role.OBSERVATIONS.annotationName(),
          model.name(),
          "the model has no @Observe {method|function}");
    }
    if (states == null || actions == null || diagnostics.failed()) {
      return Optional.empty();
    }
    seesAllOf(Stream.of(states, observations).flatMap(Marks::enumsOf).toList(), access);

    Signatures signatures = new Signatures(model, states, actions, observations);
    List<RuleMethod> rules = new RuleReader(signatures, settings, methods, access).read();
    List<StateFeature> features = FeatureReader.read(states.type(), rules, access);
    if (diagnostics.failed()) {
      return Optional.empty();
    }
    ModelDescription description =
        new ModelDescription(
            model, settings, states, actions, observations, rules, features, VariedInput.of(model));
    new Consistency(description, diagnostics).check();
    return diagnostics.failed() ? Optional.empty() : Optional.of(description);
  }

  private static boolean canBeModel(TypeDeclaration model, Diagnostics diagnostics) {
    if (model.kind() == Declaration.Kind.ANNOTATION) {
      diagnostics.error(model, Problem.MODEL_TYPE, model.name(), "it is an annotation");
    } else if (model.isGeneric()) {
      diagnostics.error(
          model,
          Problem.MODEL_TYPE,
          model.name(),
          "it is generic. Put @MdpModel on a subclass that gives the type arguments");
    }
    return !diagnostics.failed();
  }

  private static boolean seesAllOf(Collection<TypeDeclaration> types, Access access) {
    TypeDeclaration model = access.model();
    types.stream()
        .flatMap(type -> type.hiddenMembers().stream())
        .forEach(
            member -> access.diagnostics().error(model, Problem.KAPT_HIDES, member, model.name()));
    return !access.diagnostics().failed();
  }

  /** Whether the transition does without an action. */
  private static boolean isChain(TypeDeclaration model, Values states, ModelMethods methods) {
    Signatures chain = new Signatures(model, states, Values.NO_ACTION, null);
    Method transition = methods.transition().orElse(null);
    if (transition == null) {
      return false;
    }
    for (Method.Signature signature : transition.signatures()) {
      for (Shape shape : chain.fitting(Role.TRANSITION, transition, signature)) {
        // With Integer states, m(int, int) is more likely to lack its @Actions than to take a step.
        if (!shape.takes(Slot.STEP)
            || !states.type().is(Integer.class)
            || signature.parameters().get(0).name().equals(Slot.STEP.variable())) {
          return true;
        }
      }
    }
    return false;
  }
}
