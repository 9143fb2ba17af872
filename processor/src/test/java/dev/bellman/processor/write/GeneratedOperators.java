package dev.bellman.processor.write;

import static com.google.common.truth.Truth.assertThat;

import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.TypeSpec;
import dev.bellman.impl.model.IndexedModel;
import dev.bellman.impl.solve.TabularMdp;
import dev.bellman.internal.kernels.Backup;
import dev.bellman.processor.Build;
import dev.bellman.processor.probe.Snapshot;
import dev.bellman.spi.Inspection;
import dev.bellman.spi.Operators;
import java.lang.reflect.Constructor;
import javax.lang.model.element.Modifier;

/** Generates, compiles and loads the operators of any model, without the cost of a child JVM. */
public final class GeneratedOperators {
  private GeneratedOperators() {}

  public static <S, A> IndexedModel<S, A> attachTo(IndexedModel<S, A> mdp) throws Exception {
    OperatorsWriter writer =
        new OperatorsWriter(
            Inspection.tablesOf(TabularMdp.of(mdp), Snapshot.MAX_LISTED_TRANSITIONS),
            s -> "state " + s);
    assertThat(writer.fits()).isTrue();
    TypeSpec type = writer.write(TypeSpec.classBuilder("Sweeps").addModifiers(Modifier.FINAL));
    Constructor<?> constructor =
        Build.plainClass(JavaFile.builder("", type).build().toString(), "Sweeps")
            .getDeclaredConstructor();
    constructor.setAccessible(true);
    Operators operators = (Operators) constructor.newInstance();
    return mdp.withSteps(
        mdp.steps()
            .sweptBy(
                new Backup() {
                  @Override
                  public void optimal(double discount, double[] values, double[] out) {
                    operators.optimal(discount, values, out);
                  }

                  @Override
                  public void expected(
                      double discount, double[] weight, double[] values, double[] out) {
                    operators.expected(discount, weight, values, out);
                  }
                }));
  }
}
