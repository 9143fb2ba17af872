package dev.bellman.processor.handoff;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.WildcardTypeName;
import dev.bellman.processor.probe.Wire;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.List;

/** Writes and reads the Java names that Kotlin's types can have. */
final class TypeNameCodec {
  private enum Form {
    CLASS,
    PRIMITIVE,
    PARAMETERIZED,
    ARRAY,
    STAR
  }

  private TypeNameCodec() {}

  static void write(DataOutputStream out, TypeName type) throws IOException {
    if (type instanceof ParameterizedTypeName generic) {
      Wire.writeText(out, Form.PARAMETERIZED.name());
      writeClass(out, generic.rawType());
      Wire.writeList(out, generic.typeArguments(), TypeNameCodec::write);
    } else if (type instanceof ArrayTypeName array) {
      Wire.writeText(out, Form.ARRAY.name());
      write(out, array.componentType());
    } else if (type instanceof WildcardTypeName) {
      Wire.writeText(out, Form.STAR.name());
    } else {
      Wire.writeText(out, (type.isPrimitive() ? Form.PRIMITIVE : Form.CLASS).name());
      writeClass(out, (ClassName) type.box());
    }
  }

  static TypeName read(DataInputStream in) throws IOException {
    return switch (Form.valueOf(Wire.readText(in))) {
      case CLASS -> readClass(in);
      case PRIMITIVE -> readClass(in).unbox();
      case PARAMETERIZED ->
          ParameterizedTypeName.get(
              readClass(in), Wire.readList(in, TypeNameCodec::read).toArray(TypeName[]::new));
      case ARRAY -> ArrayTypeName.of(read(in));
      case STAR -> WildcardTypeName.subtypeOf(Object.class);
    };
  }

  static void writeClass(DataOutputStream out, ClassName type) throws IOException {
    Wire.writeText(out, type.packageName());
    Wire.writeList(out, type.simpleNames(), Wire::writeText);
  }

  static ClassName readClass(DataInputStream in) throws IOException {
    String packageName = Wire.readText(in);
    List<String> names = Wire.readList(in, Wire::readText);
    return ClassName.get(
        packageName, names.get(0), names.subList(1, names.size()).toArray(String[]::new));
  }
}
