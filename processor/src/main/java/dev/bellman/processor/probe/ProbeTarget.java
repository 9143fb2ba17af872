package dev.bellman.processor.probe;

import dev.bellman.processor.read.ModelOutline;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.List;

/**
 * What the child JVM needs to know of a model.
 *
 * @param generatedClass the binary name of the class that describes the model
 * @param samples the methods that give instances; empty for a static model
 * @param mustPay whether to warn if the model pays nothing
 */
public record ProbeTarget(
    String qualifiedName,
    String generatedClass,
    List<String> samples,
    boolean compilePolicy,
    boolean mustPay) {

  public static ProbeTarget of(ModelOutline model) {
    return new ProbeTarget(
        model.qualifiedName(),
        model.qualifiedGeneratedName(),
        model.samples(),
        model.settings().compilePolicy(),
        model.mustPay());
  }

  String packageName() {
    return generatedClass.substring(0, Math.max(0, generatedClass.lastIndexOf('.')));
  }

  /** The model's simple name. */
  public String name() {
    return generatedClass.substring(generatedClass.lastIndexOf('.') + 1).replaceFirst("Mdp$", "");
  }

  /** The subject of a message about code that is in none of the annotated methods. */
  public String unknownCulprit() {
    return "Code that " + name() + " uses";
  }

  public void writeTo(DataOutputStream out) throws IOException {
    Wire.writeText(out, qualifiedName);
    Wire.writeText(out, generatedClass);
    Wire.writeList(out, samples, Wire::writeText);
    out.writeBoolean(compilePolicy);
    out.writeBoolean(mustPay);
  }

  public static ProbeTarget readFrom(DataInputStream in) throws IOException {
    return new ProbeTarget(
        Wire.readText(in),
        Wire.readText(in),
        Wire.readList(in, Wire::readText),
        in.readBoolean(),
        in.readBoolean());
  }
}
