package dev.bellman.processor.write;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.zip.DeflaterInputStream;
import javax.lang.model.element.Modifier;

/**
 * Writes an evaluator's arrays: a small one with a commented line for each row, and a large one as
 * compressed text. Either way no method nears the JVM's 64 KB, nor a class its 65,535 constants.
 */
final class ArrayWriter {
  private static final int MAX_READABLE_ROWS = 500;

  /** A number takes 8 bytes of code. */
  private static final int MAX_READABLE_NUMBERS = 4_000;

  /** A character of an expression takes at most 4 bytes of code, and far less in a real one. */
  static final int MAX_CHARACTERS = 12_000;

  /** What an element or a call adds to its expression, counted as characters. */
  static final int OVERHEAD = 4;

  /** A class file holds at most 65,535 bytes in one constant. */
  private static final int MAX_PIECE = 60_000;

  private final ClassName owner;
  private final Set<ArrayHelper> helpers = EnumSet.noneOf(ArrayHelper.class);
  private final List<TypeSpec> parts = new ArrayList<>();

  /** The owner gets the methods and classes that the expressions need. */
  ArrayWriter(ClassName owner) {
    this.owner = owner;
  }

  static CodeBlock literal(double number) {
    if (Double.isFinite(number)) {
      return CodeBlock.of("$L", number);
    }
    String name =
        Double.isNaN(number) ? "NaN" : number > 0 ? "POSITIVE_INFINITY" : "NEGATIVE_INFINITY";
    return CodeBlock.of("$T.$L", Double.class, name);
  }

  /** The size of an expression, in which a type's name counts as one character. */
  static int weight(CodeBlock expression) {
    return expression.toString().replaceAll("[\\w.$]{2,}+", "x").length() + OVERHEAD;
  }

  CodeBlock doubles(double[] numbers, int width, IntFunction<String> labels) {
    return doubles(numbers, width, labels, () -> "");
  }

  /** Rows of numbers, below a comment that names the columns. */
  CodeBlock doubles(
      double[] numbers, int width, IntFunction<String> labels, Supplier<String> columns) {
    if (numbers.length / width > MAX_READABLE_ROWS || numbers.length > MAX_READABLE_NUMBERS) {
      ByteBuffer bytes = ByteBuffer.allocate(Double.BYTES * numbers.length);
      bytes.asDoubleBuffer().put(numbers);
      return packed(ArrayHelper.DOUBLES, numbers.length, bytes.array());
    }
    return lines(
        TypeName.DOUBLE,
        columns.get(),
        numbers.length / width,
        row ->
            Arrays.stream(numbers, row * width, (row + 1) * width)
                .mapToObj(ArrayWriter::literal)
                .collect(CodeBlock.joining(", ")),
        labels);
  }

  CodeBlock longs(long[] numbers, IntFunction<String> labels) {
    if (numbers.length > MAX_READABLE_ROWS) {
      return packed(numbers);
    }
    return lines(
        TypeName.LONG, "", numbers.length, row -> CodeBlock.of("$LL", numbers[row]), labels);
  }

  /** For each choice the value with that number, or null for −1. */
  CodeBlock objects(
      TypeName type, int[] choices, IntFunction<CodeBlock> values, IntFunction<String> labels) {
    IntFunction<CodeBlock> value = c -> c < 0 ? CodeBlock.of("null") : values.apply(c);
    if (choices.length <= MAX_READABLE_ROWS
        && Arrays.stream(choices).map(c -> weight(value.apply(c))).sum() <= MAX_CHARACTERS) {
      return lines(type, "", choices.length, row -> value.apply(choices[row]), labels);
    }
    int[] used = Arrays.stream(choices).distinct().sorted().toArray();
    return CodeBlock.of(
        "$L(new $T[$L], $L, $L)",
        use(ArrayHelper.PICK),
        type,
        choices.length,
        list(Arrays.stream(used).mapToObj(value).toList()),
        packed(Arrays.stream(choices).mapToLong(c -> Arrays.binarySearch(used, c)).toArray()));
  }

  /** An array with the position of each of the codes, and −1 for the other numbers below a size. */
  CodeBlock positions(CodeBlock codes, long size) {
    return CodeBlock.of("$L($L, $L)", use(ArrayHelper.POSITIONS), size, codes);
  }

  /** A map from each key to its position. */
  CodeBlock dictionary(List<CodeBlock> keys) {
    return CodeBlock.of("$L($L)", use(ArrayHelper.DICTIONARY), list(keys));
  }

  void addHelpersTo(TypeSpec.Builder type) {
    helpers.forEach(helper -> type.addMethod(helper.method()));
    type.addTypes(parts);
  }

  /** A list of any length, from arrays that each have a class of their own. */
  private CodeBlock list(List<CodeBlock> items) {
    List<CodeBlock> arrays = new ArrayList<>();
    for (int next = 0; next < items.size(); ) {
      CodeBlock.Builder array = CodeBlock.builder().add("{$>");
      for (int size = 0; next < items.size() && size < MAX_CHARACTERS / 2; next++) {
        array.add("\n$L,", items.get(next));
        size += weight(items.get(next));
      }
      ClassName part = Classes.nestedName(owner, "Part" + parts.size());
      parts.add(
          Classes.nested(part, "Values that a table refers to by their positions.")
              .addField(
                  FieldSpec.builder(Object[].class, "IN_ORDER", Modifier.STATIC, Modifier.FINAL)
                      .initializer(array.add("$<\n}").build())
                      .build())
              .build());
      arrays.add(CodeBlock.of("$T.IN_ORDER", part));
    }
    return CodeBlock.of(
        "$L(new $T[][] {$L})", use(ArrayHelper.JOIN), Object.class, CodeBlock.join(arrays, ",$W"));
  }

  private static CodeBlock lines(
      TypeName type,
      String heading,
      int rows,
      IntFunction<CodeBlock> row,
      IntFunction<String> label) {
    CodeBlock.Builder array = CodeBlock.builder().add("new $T {$>", ArrayTypeName.of(type));
    if (!heading.isEmpty()) {
      array.add("\n// $L", heading);
    }
    IntStream.range(0, rows).forEach(r -> array.add("\n$L, // $L", row.apply(r), label.apply(r)));
    return array.add("$<\n}").build();
  }

  private CodeBlock packed(long[] numbers) {
    ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES * numbers.length);
    bytes.asLongBuffer().put(numbers);
    return packed(ArrayHelper.LONGS, numbers.length, bytes.array());
  }

  /** String constants cost no bytecode to speak of. */
  private CodeBlock packed(ArrayHelper reader, int count, byte[] bytes) {
    String text;
    try (InputStream in = new DeflaterInputStream(new ByteArrayInputStream(bytes))) {
      text = Base64.getEncoder().encodeToString(in.readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    helpers.add(ArrayHelper.UNPACK);
    CodeBlock.Builder call = CodeBlock.builder().add("$L($L$>$>", use(reader), count);
    for (int from = 0; from < text.length(); from += MAX_PIECE) {
      call.add(",\n$S", text.substring(from, Math.min(text.length(), from + MAX_PIECE)));
    }
    return call.add("$<$<)").build();
  }

  private String use(ArrayHelper helper) {
    helpers.add(helper);
    return helper.methodName();
  }
}
