package dev.sluice.formats;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.concurrent.TimeUnit;

/** Arithmetic on Catalyst's days and microseconds, within the years 1 to 9999. */
public final class Times {
  public static final long MICROS_PER_SECOND = 1_000_000;
  public static final long MICROS_PER_DAY = 86_400 * MICROS_PER_SECOND;

  private static final int FIRST_DAY = -719_162;
  private static final int LAST_DAY = 2_932_896;

  private Times() {}

  public static boolean isDay(long days) {
    return days >= FIRST_DAY && days <= LAST_DAY;
  }

  /** A count from 1970 as microseconds. Finer digits are dropped. */
  public static long micros(long count, TimeUnit unit) {
    long micros = unit == TimeUnit.NANOSECONDS ? Math.floorDiv(count, 1000L) : unit.toMicros(count);
    if (!isDay(Math.floorDiv(micros, MICROS_PER_DAY))) {
      throw new Misfit(
          "in " + unit.name().toLowerCase(Locale.ROOT) + " it is outside the years 1 to 9999");
    }
    return micros;
  }

  /** The day of a wall-clock reading, which must be midnight. */
  public static int day(long wallMicros) {
    if (wallMicros % MICROS_PER_DAY != 0) {
      throw new Misfit("its time of day would be lost. Declare the column as timestamp");
    }
    return (int) (wallMicros / MICROS_PER_DAY);
  }

  public static LocalDateTime wallClock(long wallMicros) {
    return LocalDateTime.ofEpochSecond(
        Math.floorDiv(wallMicros, MICROS_PER_SECOND),
        (int) Math.floorMod(wallMicros, MICROS_PER_SECOND) * 1000,
        ZoneOffset.UTC);
  }

  /** The instant at which clocks in the zone show this reading; the earlier, if they do twice. */
  public static long instant(long wallMicros, ZoneId zone) {
    if (zone instanceof ZoneOffset) {
      return wallMicros - ((ZoneOffset) zone).getTotalSeconds() * MICROS_PER_SECOND;
    }
    return wallClock(wallMicros).atZone(zone).toEpochSecond() * MICROS_PER_SECOND
        + Math.floorMod(wallMicros, MICROS_PER_SECOND);
  }
}
