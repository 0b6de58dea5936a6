package dev.sluice.formats.avro;

import dev.sluice.formats.Misfit;
import dev.sluice.formats.Times;
import java.time.Instant;
import java.time.ZoneId;
import java.util.concurrent.TimeUnit;

/** Converts between Avro's timestamps and Spark's microseconds. Finer digits are dropped. */
final class Timestamps {
  private Timestamps() {}

  static long toMicros(long count, Logical type, ZoneId zone) {
    long micros = Times.micros(count, type.unit());
    return type.isLocal() ? Times.instant(micros, zone) : micros;
  }

  static long fromMicros(long micros, Logical type, ZoneId zone) {
    try {
      long shifted = micros;
      if (type.isLocal()) {
        Instant instant = Instant.ofEpochSecond(Math.floorDiv(micros, Times.MICROS_PER_SECOND));
        int offset = zone.getRules().getOffset(instant).getTotalSeconds();
        shifted = Math.addExact(micros, offset * Times.MICROS_PER_SECOND);
      }
      return type.unit() == TimeUnit.NANOSECONDS
          ? Math.multiplyExact(shifted, 1000L)
          : Math.floorDiv(shifted, type.unit().toMicros(1));
    } catch (ArithmeticException e) {
      throw new Misfit("the timestamp is out of range for its Avro type");
    }
  }
}
