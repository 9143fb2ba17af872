package dev.bellman.processor.write;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import dev.bellman.processor.read.Domain;
import dev.bellman.spi.ValueSets;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the values of a type: a product in mixed radix, and the cases of a union one after
 * another. For a model the sizes of enums are read at run time, as their constants may change
 * without its knowing. An evaluator's tables are for the sizes that the compiler saw.
 */
final class IndexArithmetic {
  private static final CodeBlock VALUE = CodeBlock.of("v");

  private final Domain.OfType root;
  private final String prefix;
  private final Map<ClassName, FieldSpec> constants = new LinkedHashMap<>();

  /** Gives the map from a part to its digit. Only an evaluator's arithmetic has one. */
  private final @Nullable Function<Domain.Among, FieldSpec> dictionaries;

  /** The fields that the arithmetic needs get names that start with {@code noun}. */
  IndexArithmetic(Domain.OfType root, String noun) {
    this(root, noun, null);
  }

  private IndexArithmetic(
      Domain.OfType root, String noun, @Nullable Function<Domain.Among, FieldSpec> dictionaries) {
    this.root = root;
    this.prefix = noun.toUpperCase(Locale.ROOT);
    this.dictionaries = dictionaries;
  }

  /** The arithmetic of an evaluator, which is in longs if the domain needs them. */
  static IndexArithmetic fixed(Domain.OfType root, Function<Domain.Among, FieldSpec> dictionaries) {
    return new IndexArithmetic(root, "", dictionaries);
  }

  /** The fields that {@link #indexed} has used. */
  Collection<FieldSpec> fields() {
    return constants.values();
  }

  /** Every value, given a function that says why another is not among them. */
  CodeBlock indexed(CodeBlock whyOutside) {
    CodeBlock index = index(root, VALUE);
    return CodeBlock.of(
        "$T.indexed($>$>\n(long) $L,\ni -> $L,\nv -> $L,\n$L)$<$<",
        ValueSets.class,
        root instanceof Domain.Product product && hasEnum(root)
            ? CodeBlock.join(sizes(product.components()), " * ")
            : size(root),
        value(root, CodeBlock.of("i")),
        contains().map(test -> CodeBlock.of("$L$>$>\n? $L\n: -1$<$<", test, index)).orElse(index),
        whyOutside);
  }

  /** Whether {@code v}, which is not null, is one of the values; empty if it always is. */
  Optional<CodeBlock> contains() {
    List<CodeBlock> conditions = conditions(root, VALUE);
    return conditions.isEmpty() ? Optional.empty() : Optional.of(all(conditions));
  }

  /** Statements that return what {@code row} makes of the number of {@code v}, or else −1. */
  CodeBlock search(boolean mayBeNull, UnaryOperator<CodeBlock> row) {
    CodeBlock.Builder code = CodeBlock.builder();
    String test = "if ($>$>$L$<$<) {\n$>return $>$>$L$<$<;\n$<}\n";
    if (root instanceof Domain.Union union) {
      for (int c = 0; c < union.cases().size(); c++) {
        code.add(
            test, all(conditions(union.cases().get(c), VALUE)), row.apply(index(union, c, VALUE)));
      }
    } else {
      List<CodeBlock> conditions = conditions(root, VALUE);
      if (mayBeNull) {
        conditions.add(0, CodeBlock.of("$L != null", VALUE));
      }
      code.add(test, all(conditions), row.apply(index(root, VALUE)));
    }
    return code.add("return -1;\n").build();
  }

  private List<CodeBlock> conditions(Domain.Case of, CodeBlock value) {
    List<CodeBlock> conditions = conditions(of.domain(), cast(of, value));
    conditions.add(0, CodeBlock.of("$L instanceof $T", value, of.type()));
    return conditions;
  }

  private List<CodeBlock> conditions(Domain.OfType domain, CodeBlock value) {
    List<CodeBlock> conditions = new ArrayList<>();
    if (domain instanceof Domain.Interval range) {
      conditions.add(CodeBlock.of("$1L >= $2L && $1L <= $3L", value, range.min(), range.max()));
    } else if (domain instanceof Domain.Among among) {
      conditions.add(CodeBlock.of("$N.containsKey($L)", dictionary(among), value));
    } else if (domain instanceof Domain.OrNull optional) {
      List<CodeBlock> present = conditions(optional.present(), value);
      if (!present.isEmpty()) {
        conditions.add(CodeBlock.of("($L == null || $L)", value, all(present)));
      }
    } else if (domain instanceof Domain.Product product) {
      for (Domain.Component component : product.components()) {
        CodeBlock part = component.accessor().with(List.of(value));
        if (!component.primitive() && !(component.domain() instanceof Domain.OrNull)) {
          conditions.add(CodeBlock.of("$L != null", part));
        }
        conditions.addAll(conditions(component.domain(), part));
      }
    } else if (domain instanceof Domain.Union union) {
      List<CodeBlock> cases = new ArrayList<>();
      for (Domain.Case each : union.cases()) {
        List<CodeBlock> ofCase = conditions(each, value);
        cases.add(CodeBlock.of(ofCase.size() == 1 ? "$L" : "($L)", all(ofCase)));
      }
      conditions.add(CodeBlock.of("($L)", CodeBlock.join(cases, "$W|| ")));
    }
    return conditions;
  }

  /** The number of a value that meets the conditions, as a sum that may need brackets. */
  private CodeBlock index(Domain.OfType domain, CodeBlock value) {
    if (domain instanceof Domain.Constants) {
      return CodeBlock.of("$L.ordinal()", value);
    }
    if (domain instanceof Domain.Interval range) {
      return range.min() == 0 ? value : CodeBlock.of("($L - $L)", value, number(range.min()));
    }
    if (domain instanceof Domain.Among among) {
      return CodeBlock.of("$N.get($L)", dictionary(among), value);
    }
    if (domain instanceof Domain.OrNull optional) {
      return CodeBlock.of(
          "($L == null ? 0 : $L + $L)", value, number(1), index(optional.present(), value));
    }
    if (domain instanceof Domain.Product product) {
      CodeBlock index = CodeBlock.of("0");
      List<Domain.Component> components = product.components();
      for (int c = 0; c < components.size(); c++) {
        Domain.OfType part = components.get(c).domain();
        CodeBlock digit = index(part, components.get(c).accessor().with(List.of(value)));
        index = c == 0 ? digit : CodeBlock.of("($L * $L$W+ $L)", index, size(part), digit);
      }
      return index;
    }
    if (domain instanceof Domain.Union union) {
      CodeBlock.Builder choice = CodeBlock.builder().add("(");
      for (int c = 0; c < union.cases().size(); c++) {
        ClassName type = union.cases().get(c).type();
        choice.add("$L instanceof $T ? $L$W: ", value, type, index(union, c, value));
      }
      return choice.add("-1)").build();
    }
    return CodeBlock.of("($L ? 1 : 0)", value);
  }

  private CodeBlock index(Domain.Union union, int position, CodeBlock value) {
    Domain.Case each = union.cases().get(position);
    CodeBlock start = start(union, position);
    return each.domain() instanceof Domain.Product product && product.components().isEmpty()
        ? start
        : CodeBlock.of("$L + $L", start, index(each.domain(), cast(each, value)));
  }

  /** The value with a number, which is given as a term. */
  private CodeBlock value(Domain.OfType domain, CodeBlock index) {
    if (domain instanceof Domain.Constants enumeration) {
      return CodeBlock.of("$N[$L]", field(enumeration), index);
    }
    if (domain instanceof Domain.Interval range) {
      return range.min() == 0 ? index : CodeBlock.of("$L + $L", range.min(), index);
    }
    if (domain instanceof Domain.OrNull optional) {
      CodeBlock present = value(optional.present(), CodeBlock.of("($L - 1)", index));
      return CodeBlock.of("($L == 0 ? null : $L)", index, present);
    }
    if (domain instanceof Domain.Product product) {
      return product.constructor().with(components(product.components(), index));
    }
    if (domain instanceof Domain.Union union) {
      CodeBlock.Builder choice = CodeBlock.builder().add("(");
      for (int c = 0; c < union.cases().size(); c++) {
        CodeBlock within = c == 0 ? index : CodeBlock.of("($L - $L)", index, start(union, c));
        CodeBlock value = value(union.cases().get(c).domain(), within);
        if (c + 1 < union.cases().size()) {
          choice.add("$L < $L ? $L$W: ", index, start(union, c + 1), value);
        } else {
          choice.add("$L)", value);
        }
      }
      return choice.build();
    }
    return CodeBlock.of("$L == 1", index);
  }

  private List<CodeBlock> components(List<Domain.Component> components, CodeBlock index) {
    List<CodeBlock> values = new ArrayList<>();
    for (int c = 0; c < components.size(); c++) {
      CodeBlock.Builder digit = index.toBuilder();
      List<Domain.Component> faster = components.subList(c + 1, components.size());
      if (!faster.isEmpty()) {
        digit.add(" / $L", product(faster));
      }
      if (c > 0) {
        digit.add(" % $L", size(components.get(c).domain()));
      }
      values.add(value(components.get(c).domain(), digit.build()));
    }
    return values;
  }

  /** The number of values, as a factor. */
  private CodeBlock size(Domain.OfType domain) {
    if (!sizeCanChange(domain)) {
      return number(domain.size());
    }
    if (domain instanceof Domain.Constants enumeration) {
      return CodeBlock.of("$N.length", field(enumeration));
    }
    if (domain instanceof Domain.Product product) {
      return product(product.components());
    }
    return domain instanceof Domain.Union union
        ? start(union, union.cases().size())
        : CodeBlock.of("(1 + $L)", size(((Domain.OrNull) domain).present()));
  }

  private CodeBlock product(List<Domain.Component> components) {
    return bracketed(sizes(components), " * ");
  }

  private List<CodeBlock> sizes(List<Domain.Component> components) {
    return components.stream().map(each -> size(each.domain())).toList();
  }

  /** The number of the first value of a case. */
  private CodeBlock start(Domain.Union union, int position) {
    List<CodeBlock> terms = new ArrayList<>();
    BigInteger fixed = BigInteger.ZERO;
    for (Domain.Case earlier : union.cases().subList(0, position)) {
      if (sizeCanChange(earlier.domain())) {
        terms.add(size(earlier.domain()));
      } else {
        fixed = fixed.add(earlier.domain().size());
      }
    }
    if (terms.isEmpty() || fixed.signum() > 0) {
      terms.add(number(fixed));
    }
    return bracketed(terms, " + ");
  }

  private CodeBlock number(Number number) {
    return CodeBlock.of(root.size().bitLength() < Integer.SIZE ? "$L" : "$LL", number);
  }

  private FieldSpec dictionary(Domain.Among among) {
    return Objects.requireNonNull(dictionaries).apply(among);
  }

  private boolean sizeCanChange(Domain.OfType domain) {
    return dictionaries == null && hasEnum(domain);
  }

  private static boolean hasEnum(Domain.OfType domain) {
    return domain instanceof Domain.Constants
        || (domain instanceof Domain.OrNull optional && hasEnum(optional.present()))
        || (domain instanceof Domain.Product product
            && product.components().stream().anyMatch(each -> hasEnum(each.domain())))
        || (domain instanceof Domain.Union union
            && union.cases().stream().anyMatch(each -> hasEnum(each.domain())));
  }

  private FieldSpec field(Domain.Constants enumeration) {
    String name = prefix + "_PART_" + constants.size();
    return constants.computeIfAbsent(
        enumeration.type(),
        type ->
            FieldSpec.builder(
                    ArrayTypeName.of(type), name, Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                .initializer("$T.values()", type)
                .build());
  }

  static CodeBlock cast(Domain.Case to, CodeBlock value) {
    return CodeBlock.of("(($T) $L)", to.type(), value);
  }

  private static CodeBlock all(List<CodeBlock> conditions) {
    return CodeBlock.join(conditions, "$W&& ");
  }

  private static CodeBlock bracketed(List<CodeBlock> operands, String operator) {
    return CodeBlock.of(operands.size() == 1 ? "$L" : "($L)", CodeBlock.join(operands, operator));
  }
}
