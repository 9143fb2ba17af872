package dev.bellman.processor.write;

import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeSpec;
import dev.bellman.spi.Inspection.Pair;
import dev.bellman.spi.Operators;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import javax.lang.model.element.Modifier;

/** Writes a small model's two Bellman operators as straight-line code. */
record OperatorsWriter(List<List<Pair>> states, IntFunction<String> labels) {
  /** HotSpot leaves a method of 8,000 bytes or more to the interpreter. */
  private static final int MAX_BYTES = 7900;

  /** Whether there are tables, and each state's backup fits a method that the JIT will compile. */
  boolean fits() {
    return !states.isEmpty()
        && states.stream().allMatch(state -> SweepPart.maxBytes(state) <= MAX_BYTES);
  }

  TypeSpec write(TypeSpec.Builder type) {
    type.addSuperinterface(Operators.class);
    addSweep(type, "optimal", List.of("values", "out"));
    addSweep(type, "expected", List.of("weight", "values", "out"));
    return type.addMethod(
            MethodSpec.methodBuilder("max")
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                .returns(double.class)
                .addParameter(double.class, "a")
                .addParameter(double.class, "b")
                .addStatement("return a >= b ? a : b")
                .build())
        .build();
  }

  private void addSweep(TypeSpec.Builder type, String name, List<String> arrays) {
    List<ParameterSpec> parameters = new ArrayList<>();
    parameters.add(ParameterSpec.builder(double.class, "discount").build());
    arrays.forEach(array -> parameters.add(ParameterSpec.builder(double[].class, array).build()));
    MethodSpec.Builder sweep =
        MethodSpec.methodBuilder(name)
            .addAnnotation(Override.class)
            .addModifiers(Modifier.PUBLIC)
            .addParameters(parameters);
    List<String> bodies = bodies(name.equals("optimal"));
    if (bodies.size() == 1) {
      type.addMethod(sweep.addCode("$L", bodies.get(0)).build());
      return;
    }
    String arguments =
        parameters.stream().map(ParameterSpec::name).collect(Collectors.joining(", "));
    List<MethodSpec> parts = new ArrayList<>();
    for (String body : bodies) {
      sweep.addStatement("$L$L($L)", name, parts.size(), arguments);
      parts.add(
          MethodSpec.methodBuilder(name + parts.size())
              .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
              .addParameters(parameters)
              .addCode("$L", body)
              .build());
    }
    type.addMethod(sweep.build()).addMethods(parts);
  }

  private List<String> bodies(boolean optimal) {
    List<String> bodies = new ArrayList<>();
    int firstPair = 0;
    for (int state = 0; state < states.size(); ) {
      SweepPart part = new SweepPart(states, labels);
      int bytes = 0;
      while (state < states.size() && bytes + SweepPart.maxBytes(states.get(state)) <= MAX_BYTES) {
        bytes += SweepPart.maxBytes(states.get(state));
        if (optimal) {
          part.addOptimal(state);
        } else {
          part.addExpected(state, firstPair);
        }
        firstPair += states.get(state++).size();
      }
      bodies.add(part.body());
    }
    return bodies;
  }
}
