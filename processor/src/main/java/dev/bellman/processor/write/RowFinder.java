package dev.bellman.processor.write;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.bellman.processor.read.Domain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import javax.lang.model.element.Modifier;

/**
 * Writes the method that finds the row of a state, or the column of an action, and gives a negative
 * number for any other value. Rows are in the order of the values' codes. Where the model has every
 * code, that is the row. Otherwise an array leads from codes to rows or, if it would be mostly
 * empty, a binary search does.
 */
final class RowFinder {
  /**
   * The array from codes to rows may always have so many slots, and so many more for each value.
   */
  private static final int FREE_SLOTS = 4096;

  private static final int SLOTS_PER_VALUE = 16;

  private final String noun;
  private final TypeName valueType;
  private final Catalog catalog;
  private final ArrayWriter arrays;
  private final long[] codes;
  private final int[] order;
  private final List<FieldSpec> fields = new ArrayList<>();
  private final Map<Domain.Among, FieldSpec> dictionaries = new LinkedHashMap<>();

  /** The method is called "find" and the noun. */
  RowFinder(String noun, TypeName valueType, Catalog catalog, ArrayWriter arrays) {
    this.noun = noun;
    this.valueType = valueType;
    this.catalog = catalog;
    this.arrays = arrays;
    long[] inModelOrder = catalog.codes();
    this.codes = Arrays.stream(inModelOrder).sorted().toArray();
    this.order = new int[codes.length];
    for (int i = 0; i < codes.length; i++) {
      order[Arrays.binarySearch(codes, inModelOrder[i])] = i;
    }
  }

  /** The model's number of the value in each row. */
  int[] order() {
    return order;
  }

  void addTo(TypeSpec.Builder type) {
    MethodSpec method =
        Classes.helper("find" + noun)
            .returns(int.class)
            .addParameter(valueType, "v")
            .addCode(
                IndexArithmetic.fixed(catalog.domain(), this::dictionary)
                    .search(!valueType.isPrimitive(), rowOfCode()))
            .build();
    type.addMethod(method).addFields(fields);
  }

  private UnaryOperator<CodeBlock> rowOfCode() {
    long size = catalog.domain().size().longValueExact();
    if (size == codes.length) {
      return code -> code;
    }
    CodeBlock listed = arrays.longs(codes, row -> catalog.label(order[row]));
    if (size <= FREE_SLOTS + (long) SLOTS_PER_VALUE * codes.length) {
      FieldSpec rows = field(TypeName.get(int[].class), "ROWS", arrays.positions(listed, size));
      return code -> CodeBlock.of("$N[$L]", rows, code);
    }
    FieldSpec sorted = field(TypeName.get(long[].class), "CODES", listed);
    return code -> CodeBlock.of("$T.binarySearch($N, $L)", Arrays.class, sorted, code);
  }

  private FieldSpec dictionary(Domain.Among among) {
    TypeName map = ParameterizedTypeName.get(Map.class, Object.class, Integer.class);
    return dictionaries.computeIfAbsent(
        among,
        key -> {
          List<CodeBlock> keys = key.literals().stream().map(s -> CodeBlock.of("$L", s)).toList();
          return field(map, "PART_" + dictionaries.size(), arrays.dictionary(keys));
        });
  }

  private FieldSpec field(TypeName type, String suffix, CodeBlock initializer) {
    String name = noun.toUpperCase(Locale.ROOT) + "_" + suffix;
    fields.add(
        FieldSpec.builder(type, name, Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
            .initializer(initializer)
            .build());
    return fields.get(fields.size() - 1);
  }
}
