package dev.sluice.formats;

import com.fasterxml.jackson.core.io.NumberInput;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.stream.LongStream;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;

/** Reads numbers from text: short plain ones straight from the bytes, others by the libraries. */
public final class NumberText {
  /** The longest number read. Converting digits takes quadratic time. */
  public static final int MAX_LENGTH = 1000;

  private static final int PLAIN_DIGITS = 18;
  private static final long NOT_PLAIN = Long.MIN_VALUE;
  private static final long[] TEN_TO =
      LongStream.iterate(1, power -> power * 10).limit(PLAIN_DIGITS + 1).toArray();

  private NumberText() {}

  public static long whole(byte[] text, int from, int to) {
    long value = plain(text, from, to, 0);
    return value != NOT_PLAIN ? value : Numbers.whole(exact(text, from, to));
  }

  static Decimal decimal(byte[] text, int from, int to, DecimalType type) {
    long unscaled = plain(text, from, to, type.scale());
    if (unscaled == NOT_PLAIN
        || Math.abs(unscaled) >= TEN_TO[Math.min(type.precision(), PLAIN_DIGITS)]) {
      return Numbers.decimal(exact(text, from, to), type);
    }
    return Decimal.createUnsafe(unscaled, type.precision(), type.scale());
  }

  /** The number times 10^scale, if it is digits and a point and the result is short and whole. */
  private static long plain(byte[] text, int from, int to, int scale) {
    int first = from < to && text[from] == '-' ? from + 1 : from;
    int point = to;
    long value = 0;
    for (int i = first; i < to; i++) {
      int digit = text[i] - '0';
      if (digit >= 0 && digit <= 9) {
        value = value * 10 + digit;
      } else if (text[i] == '.' && point == to) {
        point = i;
      } else {
        return NOT_PLAIN;
      }
    }
    return scaled(first == from ? value : -value, point - first, to - point - 1, scale);
  }

  private static long scaled(long digits, int beforePoint, int afterPoint, int scale) {
    int missing = scale - Math.max(afterPoint, 0);
    boolean fits = beforePoint > 0 && missing >= 0 && beforePoint + scale <= PLAIN_DIGITS;
    return fits ? digits * TEN_TO[missing] : NOT_PLAIN;
  }

  public static BigDecimal exact(byte[] text, int from, int to) {
    String number = string(text, from, to);
    try {
      return new BigDecimal(number);
    } catch (NumberFormatException e) {
      throw notANumber(number);
    }
  }

  static double toDouble(byte[] text, int from, int to) {
    String number = string(text, from, to);
    try {
      return isDecimal(number) ? finite(NumberInput.parseDouble(number, true)) : special(number);
    } catch (NumberFormatException e) {
      throw notANumber(number);
    }
  }

  static float toFloat(byte[] text, int from, int to) {
    String number = string(text, from, to);
    try {
      return (float)
          (isDecimal(number) ? finite(NumberInput.parseFloat(number, true)) : special(number));
    } catch (NumberFormatException e) {
      throw notANumber(number);
    }
  }

  /** Java would also take "5d", "5f" and hexadecimal. */
  private static boolean isDecimal(String number) {
    return !number.isEmpty()
        && number.charAt(number.length() - 1) <= '9'
        && number.indexOf('x') < 0
        && number.indexOf('X') < 0;
  }

  private static double finite(double value) {
    if (Double.isInfinite(value)) {
      throw Numbers.outOfRange();
    }
    return value;
  }

  private static double special(String number) {
    switch (number.toLowerCase(Locale.ROOT)) {
      case "nan":
        return Double.NaN;
      case "inf":
      case "+inf":
      case "infinity":
      case "+infinity":
        return Double.POSITIVE_INFINITY;
      case "-inf":
      case "-infinity":
        return Double.NEGATIVE_INFINITY;
      default:
        throw notANumber(number);
    }
  }

  private static String string(byte[] text, int from, int to) {
    if (to - from > MAX_LENGTH) {
      throw new Misfit("a number may have at most " + MAX_LENGTH + " characters");
    }
    return new String(text, from, to - from, StandardCharsets.ISO_8859_1);
  }

  private static Misfit notANumber(String number) {
    return new Misfit(
        number.indexOf(',') < 0
            ? "it is not a number"
            : "a comma may mark decimals or thousands. Declare the column as string and convert it"
                + " under \"computed\"");
  }
}
