package dev.bellman.impl.text;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.stream.DoubleStream;

/** Prints a column of numbers to one decimal place, never finer than their error bound. */
public final class Digits {
  private static final int SIGNIFICANT = 6;
  private static final int FOR_A_READER = 4;

  /** Beyond the range of a double, on either side of the point. */
  private static final int MAX_DECIMALS = 400;

  /** Negative when even the units are uncertain. */
  private final int decimals;

  private final boolean scientific;

  private final boolean marksThousands;

  private Digits(int decimals, boolean scientific, boolean marksThousands) {
    this.marksThousands = marksThousands;
    this.decimals = decimals;
    this.scientific = scientific;
  }

  /** Six digits of the largest number, or two decimals if that is more, as the bound allows. */
  public static Digits of(double largest, double bound) {
    return within(largest, bound, Math.max(SIGNIFICANT - 1 - exponent(largest), 2));
  }

  /**
   * The same for a column of numbers, of which infinite ones and those within the bound of 0 don't
   * count.
   */
  public static Digits of(DoubleStream numbers, double bound) {
    return of(largest(numbers, bound), bound);
  }

  /** The largest finite magnitude, or 0 if the bound can't tell any from 0. */
  public static double largest(DoubleStream numbers, double bound) {
    return numbers.map(Math::abs).filter(x -> x > bound && Double.isFinite(x)).max().orElse(0);
  }

  /** So many digits of the largest number, and all before its point, as the bound allows. */
  public static Digits significant(int digits, double largest, double bound) {
    return within(largest, bound, Math.max(digits - 1 - exponent(largest), 0));
  }

  /** Four digits of the largest number, as the bound allows, with the thousands marked. */
  public static Digits forReader(double largest, double bound) {
    int size = exponent(largest);
    return new Digits(
        significant(FOR_A_READER, largest, bound).decimals, size < -4 || size >= 12, true);
  }

  /** The same for a column of numbers. */
  public static Digits forReader(DoubleStream numbers, double bound) {
    return forReader(largest(numbers, bound), bound);
  }

  /** So many decimals, as the bound allows. */
  public static Digits decimals(int decimals, double bound) {
    return within(1, bound, decimals);
  }

  private static Digits within(double largest, double bound, int wanted) {
    int size = exponent(largest);
    int decimals = Math.min(size >= 12 ? SIGNIFICANT - 1 - size : wanted, supportedDecimals(bound));
    return new Digits(decimals, decimals < 0 || size < -4, false);
  }

  /** The last digit shown is worth at least twice the bound. */
  private static int supportedDecimals(double bound) {
    double decimals = Math.floor(-Math.log10(bound) - Math.log10(2));
    return (int) Math.max(-MAX_DECIMALS, Math.min(decimals, MAX_DECIMALS));
  }

  private static int exponent(double number) {
    return number == 0 || !Double.isFinite(number)
        ? 0
        : (int) Math.floor(Math.log10(Math.abs(number)));
  }

  public String format(double number) {
    if (!Double.isFinite(number)) {
      return Double.isNaN(number) ? "undefined" : Double.toString(number);
    }
    BigDecimal rounded = toDecimals(number);
    if (scientific) {
      return scientific(rounded);
    }
    return marksThousands ? withThousands(rounded.toPlainString()) : rounded.toPlainString();
  }

  /** The number that {@link #format} prints. */
  public double round(double number) {
    return Double.isFinite(number) ? toDecimals(number).doubleValue() : number;
  }

  private BigDecimal toDecimals(double number) {
    return new BigDecimal(number).setScale(decimals, RoundingMode.HALF_EVEN);
  }

  /** One certified number for a reader. */
  public static String rounded(double number, double bound) {
    return Math.abs(number) <= bound && Double.isFinite(number)
        ? "0"
        : forReader(number, bound).format(number);
  }

  /** A number without a bound for a reader: four digits, and all before its point. */
  public static String marked(double number) {
    return marked(number, FOR_A_READER);
  }

  /** At least so many digits and all before the point, with marked thousands and no trailing 0. */
  public static String marked(double number, int digits) {
    int whole = exponent(number) < 12 ? exponent(number) + 1 : 0;
    return Double.isNaN(number)
        ? "undefined"
        : withThousands(brief(number, Math.max(digits, whole)));
  }

  /** A range for a reader, rounded outwards; one number if both ends round to it. */
  public static String range(double lower, double upper) {
    return marked(lower).equals(marked(upper))
        ? marked(lower)
        : outwards(lower, RoundingMode.FLOOR) + " to " + outwards(upper, RoundingMode.CEILING);
  }

  private static String outwards(double end, RoundingMode way) {
    MathContext digits = new MathContext(FOR_A_READER, way);
    return marked(Double.isFinite(end) ? BigDecimal.valueOf(end).round(digits).doubleValue() : end);
  }

  /** A share for a reader, such as "6.2%", "0.03%" or "100%". */
  public static String percent(double share, double bound) {
    if (share <= 0 || share >= 1 - 1e-12) {
      return share <= 0 ? "0%" : "100%";
    }
    if (share + bound < 1e-4) {
      return "<0.01%";
    }
    return decimals(share < 0.01 || share > 0.99 ? 2 : 1, 100 * bound).format(100 * share) + "%";
  }

  private static String withThousands(String number) {
    StringBuilder text = new StringBuilder(number);
    int point = number.contains(".") ? number.indexOf('.') : number.length();
    for (int i = point - 3;
        i > 0 && number.matches("-?[0-9.]+") && number.charAt(i - 1) != '-';
        i -= 3) {
      text.insert(i, ',');
    }
    return text.toString();
  }

  /** One certified number on its own. */
  public static String within(double number, double bound) {
    return of(Math.abs(number) > bound ? number : 0, bound).format(number);
  }

  /** An error bound to two digits, rounded up so that it still holds. */
  public static String bound(double bound) {
    return trimmed(bound, new MathContext(2, RoundingMode.UP));
  }

  /** A number in a message. Twelve digits hide the noise in 0.1 + 0.2. */
  public static String show(double number) {
    return brief(number, 12);
  }

  /** A certified number in a message, with every digit that its bound supports. */
  public static String show(double number, double bound) {
    if (!Double.isFinite(number)) {
      return show(number);
    }
    double rounded =
        Double.parseDouble(new Digits(supportedDecimals(bound), true, false).format(number));
    return show(rounded);
  }

  /** A probability or a reward to so many digits, without trailing zeros. */
  public static String brief(double number, int digits) {
    return trimmed(number, new MathContext(digits, RoundingMode.HALF_EVEN));
  }

  /** A probability to three digits, or to as many as tell it from 1. */
  public static String chance(double probability) {
    return brief(probability, probability < 1 ? Math.max(3, 1 - exponent(1 - probability)) : 3);
  }

  /** The shortest text that reads back as the same double. */
  public static String exact(double number) {
    return trimmed(number, MathContext.UNLIMITED);
  }

  /** A count with its thousands marked. */
  public static String count(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  /** A count and its noun, such as "1 state" or "2,001 states". */
  public static String count(long count, String noun) {
    return count(count) + " " + noun + (count == 1 ? "" : "s");
  }

  private static String trimmed(double number, MathContext precision) {
    if (!Double.isFinite(number)) {
      return Double.toString(number);
    }
    BigDecimal rounded = BigDecimal.valueOf(number).round(precision).stripTrailingZeros();
    int size = exponent(number);
    return size < -4 || size >= 12 ? scientific(rounded) : rounded.toPlainString();
  }

  private static String scientific(BigDecimal number) {
    if (number.signum() == 0) {
      return "0";
    }
    int exponent = number.precision() - number.scale() - 1;
    return number.scaleByPowerOfTen(-exponent).toPlainString() + "e" + exponent;
  }
}
