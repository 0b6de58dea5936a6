package dev.sluice.conf;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lengths of time such as {@code 500ms}, {@code 1.5h}, {@code 2 days} and {@code 1h30m}. */
final class Durations {
  private static final Pattern PART =
      Pattern.compile(
          "\\G\\s*(\\d{1,10}(?:\\.\\d{1,9})?)\\s*"
              + "(?:(ms|millis|milliseconds?)|(s|secs?|seconds?)|(m|mins?|minutes?)"
              + "|(h|hrs?|hours?)|(d|days?))(?![a-z])");
  private static final long[] UNIT_MILLIS = {1, 1_000, 60_000, 3_600_000, 86_400_000};
  private static final Duration LONGEST = Duration.ofDays(36_500);

  private Durations() {}

  static Duration parse(String text) {
    Matcher part = PART.matcher(text.toLowerCase(Locale.ROOT));
    Duration total = Duration.ZERO;
    int end = 0;
    while (part.find()) {
      int unit = 0;
      while (part.group(unit + 2) == null) {
        unit++;
      }
      BigDecimal millis =
          new BigDecimal(part.group(1)).multiply(BigDecimal.valueOf(UNIT_MILLIS[unit]));
      total = total.plusMillis(millis.longValue());
      end = part.end();
    }
    if (!text.equals("0") && (end == 0 || end < text.length())) {
      throw new IllegalArgumentException(
          "'" + text + "' is not a number with a unit, such as 500ms, 10s, 5m, 2h or 7d");
    }
    if (total.compareTo(LONGEST) > 0) {
      throw new IllegalArgumentException("'" + text + "' is longer than the limit of 100 years");
    }
    return total;
  }
}
