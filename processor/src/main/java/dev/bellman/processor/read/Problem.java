package dev.bellman.processor.read;

import java.util.Locale;

/** Everything the processor itself has to say. The rules of a model are the runtime's catalogue. */
public enum Problem {
  MODEL_TYPE("%s can't be a model: %s"),
  SETTING("%s"),
  MISPLACED("@%s on %s has no effect: %s"),
  MISSING_TRANSITION("%s has no @Transition {method|function}. Add one of:%s"),
  MISSING_TYPE(
      "%1$s does not say what its %2$s are. Put @%3$s on an enum, a {record|data class}, a sealed"
          + " type or a {method|function} that lists them, or name the type with @MdpModel(%2$s = ...)"),
  DUPLICATE("%s has more than one @%s: %s and %s. Keep one%s"),
  INACCESSIBLE("%s is %s, so %s can't use it. %s"),
  OVERLOADED("@%s {method|function} %s is overloaded. Give it a name of its own, with one of:%s"),
  SIGNATURE("%s does not fit @%s%s. Use one of:%s"),
  AMBIGUOUS_STEP(
      "The first parameter of %s could be the step or the state. Name it t if it is the step, or s"
          + " if it is the state"),
  AMBIGUOUS_DEFAULT(
      "The parameter %s of %s has a default value, but its type is also that of a step, state or"
          + " action. Remove the default if Bellman is to pass it, or else make it a constant"),
  RESERVED_NAME("A policy can't be named %s, because %s %s. Rename it"),
  KAPT_HIDES(
      "kapt hides `%s` from Bellman, so %s would be built without it. kapt drops what has a name"
          + " that Java can't spell, or a value class in its signature. Rename it or give it a"
          + " @JvmName, use plain types, or use KSP"),
  VALUE_TYPE(
      "%s can't be enumerated: %s. Use enums, booleans and @Range ints, in {records|data"
          + " classes} and sealed types, or list the values in a {method|function}%s"),
  RANGE("%s"),
  VARY("%s.%s can't be varied: %s"),
  TOO_MANY_VALUES("%s stands for %,d %s, and the limit is %,d. %s"),
  CONTRACT_SETTING("The promise of %s can't be checked: %s"),
  UNRESOLVED(
      "%s refers to a type or constant that does not exist, so %s was not generated. A model's"
          + " signatures and annotations can't use that class: in a @Limit, give the name in quotes"),
  NOT_WRITTEN(
      "%s was not written: %s. If it is left from an earlier build, keep it out of the sources; if another class has its name, rename one of them"),
  OPTION("-A%s=%s is not valid: expected %s"),
  MISSING_RUNTIME(
      "The processor needs bellman-runtime beside it. Add that jar to the processor path, as well as"
          + " to the class path, and use -processorpath rather than --processor-module-path"),
  PROCESSOR_SKIPPED("%s"),
  TIMEOUT(
      "%s did not return within %s s. If it is slow rather than stuck, raise"
          + " -Abellman.callTimeout%s"),
  EXIT("%s ended the JVM%s"),
  OUT_OF_MEMORY("%s filled the heap of %d MB. If it needs more, raise -Abellman.heap%s"),
  COMPILED_POLICY(
      "The policy of %s can't be compiled: %s. Drop compilePolicy and call create().solve()"),
  POLICY_TREE("The policy of %s can't be compiled as a tree: %s"),
  EVALUATOR_NEEDS_RUNTIME(
      "%s does not hold its policy, because %s. It calls compiledPolicy(), so it needs"
          + " bellman-runtime at run time"),
  NO_REWARD(
      "%s has actions but no @Reward, and its outcomes pay nothing, so every policy is optimal. Add"
          + " a @Reward; one that returns 0 says that this is meant"),
  REPORT("The report on %s was not written: %s"),
  CHECKS_DEFERRED("The values of %s were not checked here, because %s. %s.create checks them"),
  CHECKS_HANDED_OFF(
      "kapt can't run %s, so the javac pass that follows does. Keep Bellman on its processor path"),
  INTERNAL("Bellman failed on %s. This is a fault in Bellman, not in the model:%n%s");

  private final String template;

  Problem(String template) {
    this.template = template;
  }

  /** The name under which the manual lists this problem. */
  public String code() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** The message, without its code. */
  public String describe(Object... arguments) {
    return String.format(Locale.ROOT, template, arguments);
  }
}
