package dev.sluice.formats.cells;

import dev.sluice.core.BadRecordException;
import dev.sluice.formats.Times;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;

/** A date as hbase-spark has it: the epoch milliseconds at which the day starts in a zone. */
final class MidnightLayout implements Layout {
  private static final long serialVersionUID = 1L;

  private final ZoneId zone;

  MidnightLayout(ZoneId zone) {
    this.zone = zone;
  }

  @Override
  public byte[] write(SpecializedGetters row, int ordinal) {
    return BigEndian.bytes(start(row.getInt(ordinal)), Long.BYTES);
  }

  /** A cell from another zone is refused, as it could be read as the wrong day. */
  @Override
  public Object read(byte[] buffer, int offset, int length) {
    if (length != Long.BYTES) {
      throw Layout.wrongLength(length, "date", "8");
    }
    Instant time = Instant.ofEpochMilli(BigEndian.get(buffer, offset, length));
    long day = time.atZone(zone).toLocalDate().toEpochDay();
    if (!Times.isDay(day) || start(day) != time.toEpochMilli()) {
      throw new BadRecordException(
          "the date cell holds "
              + time
              + ", which starts no day in the job's zone. Set \"timeZone\" to the zone of the JVM that wrote it, or declare the column as timestamp");
    }
    return (int) day;
  }

  private long start(long day) {
    return LocalDate.ofEpochDay(day).atStartOfDay(zone).toEpochSecond() * 1000;
  }
}
