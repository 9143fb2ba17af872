package dev.bellman.processor.write;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.zip.InflaterInputStream;

/** The methods with which an evaluator fills its arrays. It gets only those that it calls. */
enum ArrayHelper {
  POSITIONS,
  DICTIONARY,
  JOIN,
  PICK,
  DOUBLES,
  LONGS,
  UNPACK;

  private static final TypeName OBJECTS = ParameterizedTypeName.get(List.class, Object.class);

  String methodName() {
    return name().toLowerCase(Locale.ROOT);
  }

  MethodSpec method() {
    MethodSpec.Builder method = Classes.helper(methodName());
    return (switch (this) {
          case POSITIONS -> positions(method);
          case DICTIONARY -> dictionary(method);
          case JOIN -> join(method);
          case PICK -> pick(method);
          case DOUBLES -> numbers(method, TypeName.DOUBLE, "asDoubleBuffer");
          case LONGS -> numbers(method, TypeName.LONG, "asLongBuffer");
          case UNPACK -> unpack(method);
        })
        .build();
  }

  private static MethodSpec.Builder positions(MethodSpec.Builder method) {
    return method
        .returns(int[].class)
        .addParameter(int.class, "size")
        .addParameter(long[].class, "codes")
        .addStatement("int[] positions = new int[size]")
        .addStatement("$T.fill(positions, -1)", Arrays.class)
        .beginControlFlow("for (int i = 0; i < codes.length; i++)")
        .addStatement("positions[(int) codes[i]] = i")
        .endControlFlow()
        .addStatement("return positions");
  }

  private static MethodSpec.Builder dictionary(MethodSpec.Builder method) {
    TypeName map = ParameterizedTypeName.get(Map.class, Object.class, Integer.class);
    return method
        .returns(map)
        .addParameter(OBJECTS, "keys")
        .addStatement("$T positions = new $T<>()", map, HashMap.class)
        .beginControlFlow("for (int i = 0; i < keys.size(); i++)")
        .addStatement("positions.put(keys.get(i), i)")
        .endControlFlow()
        .addStatement("return positions");
  }

  private static MethodSpec.Builder join(MethodSpec.Builder method) {
    return method
        .returns(OBJECTS)
        .addParameter(Object[][].class, "parts")
        .addStatement("$T all = new $T<>()", OBJECTS, ArrayList.class)
        .beginControlFlow("for ($T part : parts)", Object[].class)
        .addStatement("all.addAll($T.asList(part))", Arrays.class)
        .endControlFlow()
        .addStatement("return all");
  }

  private static MethodSpec.Builder pick(MethodSpec.Builder method) {
    TypeVariableName item = TypeVariableName.get("T");
    return method
        .addTypeVariable(item)
        .returns(ArrayTypeName.of(item))
        .addParameter(ArrayTypeName.of(item), "picked")
        .addParameter(OBJECTS, "items")
        .addParameter(long[].class, "positions")
        .addStatement("$T untyped = picked", Object[].class)
        .beginControlFlow("for (int i = 0; i < picked.length; i++)")
        .addStatement("untyped[i] = items.get((int) positions[i])")
        .endControlFlow()
        .addStatement("return picked");
  }

  private static MethodSpec.Builder numbers(MethodSpec.Builder method, TypeName type, String view) {
    return method
        .returns(ArrayTypeName.of(type))
        .addParameter(int.class, "count")
        .addParameter(String[].class, "text")
        .varargs()
        .addStatement("$1T[] numbers = new $1T[count]", type)
        .addStatement("unpack(8 * count, text).$L().get(numbers)", view)
        .addStatement("return numbers");
  }

  private static MethodSpec.Builder unpack(MethodSpec.Builder method) {
    return method
        .addJavadoc("The text is Base64, of bytes that are compressed as by zlib.\n")
        .returns(ByteBuffer.class)
        .addParameter(int.class, "size")
        .addParameter(String[].class, "text")
        .addStatement(
            "byte[] packed = $T.getDecoder().decode($T.join($S, text))",
            Base64.class,
            String.class,
            "")
        .addStatement("byte[] bytes = new byte[size]")
        .beginControlFlow(
            "try ($1T in = new $1T(new $2T(new $3T(packed))))",
            DataInputStream.class,
            InflaterInputStream.class,
            ByteArrayInputStream.class)
        .addStatement("in.readFully(bytes)")
        .nextControlFlow("catch ($T e)", IOException.class)
        .addStatement("throw new $T(e)", UncheckedIOException.class)
        .endControlFlow()
        .addStatement("return $T.wrap(bytes)", ByteBuffer.class);
  }
}
