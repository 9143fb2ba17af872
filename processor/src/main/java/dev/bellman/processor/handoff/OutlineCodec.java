package dev.bellman.processor.handoff;

import static dev.bellman.processor.handoff.TypeNameCodec.readClass;
import static dev.bellman.processor.handoff.TypeNameCodec.writeClass;

import dev.bellman.processor.probe.Wire;
import dev.bellman.processor.read.Domain;
import dev.bellman.processor.read.ModelOutline;
import dev.bellman.processor.read.Settings;
import dev.bellman.processor.read.StateFeature;
import dev.bellman.processor.source.Invocation;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;

/** Writes and reads a {@link ModelOutline} whose invocations are all portable. */
final class OutlineCodec {
  private enum Shape {
    CONSTANTS,
    BOOLEANS,
    INTERVAL,
    PRODUCT,
    UNION,
    OR_NULL,
    UNBOUNDED
  }

  private OutlineCodec() {}

  static void write(DataOutputStream out, ModelOutline model) throws IOException {
    Wire.writeText(out, model.packageName());
    Wire.writeText(out, model.name());
    Wire.writeText(out, model.qualifiedName());
    out.writeBoolean(model.isPublic());
    writeSettings(out, model.settings());
    TypeNameCodec.write(out, model.stateType());
    writeDomain(out, model.states());
    TypeNameCodec.write(out, model.actionType());
    writeDomain(out, model.actions());
    Wire.writeList(
        out,
        model.features().stream().filter(OutlineCodec::isPortable).toList(),
        OutlineCodec::writeFeature);
    out.writeBoolean(model.needsInstance());
    Wire.writeList(out, model.samples(), Wire::writeText);
    out.writeBoolean(model.mustPay());
  }

  static ModelOutline read(DataInputStream in) throws IOException {
    return new ModelOutline(
        Wire.readText(in),
        Wire.readText(in),
        Wire.readText(in),
        in.readBoolean(),
        readSettings(in),
        TypeNameCodec.read(in),
        readDomain(in),
        TypeNameCodec.read(in),
        readDomain(in),
        Wire.readList(in, OutlineCodec::readFeature),
        in.readBoolean(),
        Wire.readList(in, Wire::readText),
        in.readBoolean());
  }

  private static void writeSettings(DataOutputStream out, Settings settings) throws IOException {
    out.writeDouble(settings.discount());
    out.writeDouble(settings.discountRate());
    out.writeBoolean(settings.longRun());
    out.writeInt(settings.horizon());
    out.writeBoolean(settings.minimize());
    out.writeBoolean(settings.reachableOnly());
    out.writeInt(settings.maxReachableStates());
    out.writeBoolean(settings.compilePolicy());
    out.writeInt(settings.maxLeaves());
    out.writeDouble(settings.maxLoss());
    out.writeBoolean(settings.lossFromEveryState());
    Wire.writeText(out, settings.unit());
    Wire.writeText(out, settings.timeUnit());
  }

  private static Settings readSettings(DataInputStream in) throws IOException {
    return new Settings(
        in.readDouble(),
        in.readDouble(),
        in.readBoolean(),
        in.readInt(),
        in.readBoolean(),
        in.readBoolean(),
        in.readInt(),
        in.readBoolean(),
        in.readInt(),
        in.readDouble(),
        in.readBoolean(),
        Wire.readText(in),
        Wire.readText(in));
  }

  private static void writeDomain(DataOutputStream out, Domain.OfType domain) throws IOException {
    if (domain instanceof Domain.Constants constants) {
      Wire.writeText(out, Shape.CONSTANTS.name());
      writeClass(out, constants.type());
      Wire.writeList(out, constants.names(), Wire::writeText);
    } else if (domain instanceof Domain.Booleans) {
      Wire.writeText(out, Shape.BOOLEANS.name());
    } else if (domain instanceof Domain.Interval interval) {
      Wire.writeText(out, Shape.INTERVAL.name());
      out.writeInt(interval.min());
      out.writeInt(interval.max());
    } else if (domain instanceof Domain.Product product) {
      Wire.writeText(out, Shape.PRODUCT.name());
      writeClass(out, product.type());
      writeCall(out, product.constructor());
      Wire.writeList(out, product.components(), OutlineCodec::writeComponent);
    } else if (domain instanceof Domain.Union union) {
      Wire.writeText(out, Shape.UNION.name());
      Wire.writeList(out, union.cases(), OutlineCodec::writeCase);
    } else if (domain instanceof Domain.OrNull orNull) {
      Wire.writeText(out, Shape.OR_NULL.name());
      writeDomain(out, orNull.present());
    } else {
      Wire.writeText(out, Shape.UNBOUNDED.name());
      out.writeBoolean(((Domain.Unbounded) domain).isInt());
    }
  }

  private static Domain.OfType readDomain(DataInputStream in) throws IOException {
    return switch (Shape.valueOf(Wire.readText(in))) {
      case CONSTANTS -> new Domain.Constants(readClass(in), Wire.readList(in, Wire::readText));
      case BOOLEANS -> new Domain.Booleans();
      case INTERVAL -> new Domain.Interval(in.readInt(), in.readInt());
      case PRODUCT ->
          new Domain.Product(
              readClass(in), readCall(in), Wire.readList(in, OutlineCodec::readComponent));
      case UNION -> new Domain.Union(Wire.readList(in, OutlineCodec::readCase));
      case OR_NULL -> new Domain.OrNull(readDomain(in));
      case UNBOUNDED -> new Domain.Unbounded(in.readBoolean());
    };
  }

  private static void writeComponent(DataOutputStream out, Domain.Component component)
      throws IOException {
    Wire.writeText(out, component.name());
    writeCall(out, component.accessor());
    out.writeBoolean(component.primitive());
    writeDomain(out, component.domain());
  }

  private static Domain.Component readComponent(DataInputStream in) throws IOException {
    return new Domain.Component(Wire.readText(in), readCall(in), in.readBoolean(), readDomain(in));
  }

  private static void writeCase(DataOutputStream out, Domain.Case each) throws IOException {
    writeClass(out, each.type());
    writeDomain(out, each.domain());
  }

  private static Domain.Case readCase(DataInputStream in) throws IOException {
    return new Domain.Case(readClass(in), readDomain(in));
  }

  /** A Kotlin model's feature that is written in Java is not, and is left to a table. */
  private static boolean isPortable(StateFeature feature) {
    return feature.path().stream()
        .allMatch(step -> step.call() == null || step.call() instanceof PortableInvocation);
  }

  private static void writeFeature(DataOutputStream out, StateFeature feature) throws IOException {
    Wire.writeText(out, feature.name());
    Wire.writeText(out, feature.origin().name());
    Wire.writeList(out, feature.path(), OutlineCodec::writeStep);
    Wire.writeList(out, feature.cases(), TypeNameCodec::writeClass);
  }

  private static StateFeature readFeature(DataInputStream in) throws IOException {
    return new StateFeature(
        Wire.readText(in),
        StateFeature.Origin.valueOf(Wire.readText(in)),
        Wire.readList(in, OutlineCodec::readStep),
        Wire.readList(in, TypeNameCodec::readClass));
  }

  private static void writeStep(DataOutputStream out, StateFeature.Step step) throws IOException {
    Invocation call = step.call();
    out.writeBoolean(call != null);
    if (call != null) {
      writeCall(out, call);
    }
    TypeNameCodec.write(out, step.type());
  }

  private static StateFeature.Step readStep(DataInputStream in) throws IOException {
    return new StateFeature.Step(in.readBoolean() ? readCall(in) : null, TypeNameCodec.read(in));
  }

  private static void writeCall(DataOutputStream out, Invocation invocation) throws IOException {
    JavaCall call = ((PortableInvocation) invocation).call();
    Wire.writeText(out, call.form().name());
    writeClass(out, call.owner());
    Wire.writeText(out, call.member());
    out.writeBoolean(call.cast() != null);
    if (call.cast() != null) {
      TypeNameCodec.write(out, call.cast());
    }
  }

  private static JavaCall readCall(DataInputStream in) throws IOException {
    return new JavaCall(
        JavaCall.Form.valueOf(Wire.readText(in)),
        readClass(in),
        Wire.readText(in),
        in.readBoolean() ? TypeNameCodec.read(in) : null);
  }
}
