package dev.sluice.formats;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Reads dates and times: ISO-like ones straight from the bytes, others by {@link TimeSpelling}. */
final class TimeText {
  private static final long NOT_ISO = Long.MIN_VALUE;
  private static final int DATE_LENGTH = "2024-01-02".length();
  private static final int SECONDS_LENGTH = "2024-01-02 03:04:05".length();
  private static final int OFFSET_LENGTH = "+01:00".length();

  private TimeText() {}

  static int days(byte[] text, int from, int to) {
    long wall = isoWallClock(text, from, to);
    return Times.day(wall != NOT_ISO ? wall : TimeSpelling.parse(text, from, to).wallMicros());
  }

  static long micros(byte[] text, int from, int to, ZoneId zone, @Nullable TimeUnit epochUnit) {
    int zoneAt = to - isoZoneLength(text, from, to);
    long wall = isoWallClock(text, from, zoneAt);
    if (wall != NOT_ISO) {
      return Times.instant(wall, zoneAt == to ? zone : isoZone(text, zoneAt));
    }
    if (epochUnit != null && isCount(text, from, to)) {
      return sinceEpoch(text, from, to, epochUnit);
    }
    TimeSpelling time = TimeSpelling.parse(text, from, to);
    return Times.instant(time.wallMicros(), time.zoneOr(zone));
  }

  private static boolean isCount(byte[] text, int from, int to) {
    int points = 0;
    for (int i = from; i < to; i++) {
      if (text[i] == '.') {
        points++;
      } else if (digits(text, i, 1) < 0 && "eE+".indexOf(text[i]) < 0 && i > from) {
        return false;
      }
    }
    return points <= 1;
  }

  private static long sinceEpoch(byte[] text, int from, int to, TimeUnit unit) {
    BigDecimal count = NumberText.exact(text, from, to);
    if (count.scale() <= 0) {
      return Times.micros(Numbers.whole(count), unit);
    }
    if (count.scale() > NumberText.MAX_LENGTH) {
      throw Numbers.outOfRange();
    }
    BigDecimal micros = count.multiply(BigDecimal.valueOf(unit.toNanos(1), 3));
    return Times.micros(
        Numbers.whole(micros.setScale(0, RoundingMode.FLOOR)), TimeUnit.MICROSECONDS);
  }

  private static int isoZoneLength(byte[] text, int from, int to) {
    if (to - from <= SECONDS_LENGTH) {
      return 0;
    }
    int sign = to - OFFSET_LENGTH;
    boolean offset =
        (text[sign] == '+' || text[sign] == '-')
            && text[sign + 3] == ':'
            && within(digits(text, sign + 1, 2), 18)
            && within(digits(text, sign + 4, 2), 60);
    return offset ? OFFSET_LENGTH : text[to - 1] == 'Z' ? 1 : 0;
  }

  private static ZoneOffset isoZone(byte[] text, int at) {
    if (text[at] == 'Z') {
      return ZoneOffset.UTC;
    }
    int seconds = digits(text, at + 1, 2) * 3600 + digits(text, at + 4, 2) * 60;
    return ZoneOffset.ofTotalSeconds(text[at] == '-' ? -seconds : seconds);
  }

  private static long isoWallClock(byte[] text, int from, int to) {
    if (to - from < DATE_LENGTH || text[from + 4] != '-' || text[from + 7] != '-') {
      return NOT_ISO;
    }
    int year = digits(text, from, 4);
    long time = to - from == DATE_LENGTH ? 0 : isoTime(text, from + DATE_LENGTH, to);
    if (year < 1 || time < 0) {
      return NOT_ISO;
    }
    try {
      LocalDate date = LocalDate.of(year, digits(text, from + 5, 2), digits(text, from + 8, 2));
      return date.toEpochDay() * Times.MICROS_PER_DAY + time;
    } catch (DateTimeException e) {
      return NOT_ISO;
    }
  }

  /** The microseconds in "T03:04:05.678", or a negative number. */
  private static long isoTime(byte[] text, int from, int to) {
    if (to - from < 9 || "T :".indexOf(text[from]) < 0) {
      return -1;
    }
    int hour = digits(text, from + 1, 2);
    int minute = text[from + 3] == ':' ? digits(text, from + 4, 2) : -1;
    int second = text[from + 6] == ':' ? digits(text, from + 7, 2) : -1;
    int fraction = isoFraction(text, from + 9, to);
    boolean valid = within(hour, 24) && within(minute, 60) && within(second, 60) && fraction >= 0;
    return valid ? (hour * 3600 + minute * 60 + second) * Times.MICROS_PER_SECOND + fraction : -1;
  }

  private static int isoFraction(byte[] text, int from, int to) {
    if (from == to) {
      return 0;
    }
    int count = to - from - 1;
    int nanos = text[from] == '.' && count > 0 && count <= 9 ? digits(text, from + 1, count) : -1;
    if (nanos < 0) {
      return -1;
    }
    for (int i = count; i < 9; i++) {
      nanos *= 10;
    }
    return nanos / 1000;
  }

  private static boolean within(int value, int limit) {
    return value >= 0 && value < limit;
  }

  /** The value of so many digits, or -1. */
  private static int digits(byte[] text, int from, int count) {
    int value = 0;
    for (int i = from; i < from + count; i++) {
      int digit = text[i] - '0';
      if (!within(digit, 10)) {
        return -1;
      }
      value = value * 10 + digit;
    }
    return value;
  }
}
