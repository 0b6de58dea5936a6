package dev.sluice.formats.cells;

import dev.sluice.conf.Encoding;
import dev.sluice.core.BadRecordException;
import dev.sluice.formats.Times;
import dev.sluice.formats.ValueKind;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;

/** Eight bytes of milliseconds. The binary encoding adds any nanoseconds within the millisecond. */
final class TimestampLayout implements Layout {
  private static final long serialVersionUID = 1L;
  private static final int WITH_NANOS = Long.BYTES + Integer.BYTES;
  private static final long MAX_MILLIS = Long.MAX_VALUE / 1000 - Times.MICROS_PER_DAY / 1000;

  private final boolean keepsNanos;

  /** Flink counts on a wall clock, as if it stood in UTC. */
  private final ZoneId clock;

  TimestampLayout(Encoding encoding, ValueKind kind, ZoneId zone) {
    this.keepsNanos = encoding == Encoding.BINARY;
    this.clock = encoding == Encoding.FLINK && kind == ValueKind.TIMESTAMP ? zone : ZoneOffset.UTC;
  }

  @Override
  public byte[] write(SpecializedGetters row, int ordinal) {
    long micros = row.getLong(ordinal);
    long millis = Math.floorDiv(micros, 1000L);
    if (!clock.equals(ZoneOffset.UTC)) {
      millis += clock.getRules().getOffset(Instant.ofEpochMilli(millis)).getTotalSeconds() * 1000L;
    }
    long nanos = keepsNanos ? Math.floorMod(micros, 1000L) * 1000 : 0;
    byte[] cell = new byte[nanos == 0 ? Long.BYTES : WITH_NANOS];
    BigEndian.put(millis, cell, 0, Long.BYTES);
    BigEndian.put(nanos, cell, Long.BYTES, cell.length - Long.BYTES);
    return cell;
  }

  @Override
  public Object read(byte[] buffer, int offset, int length) {
    if (length != Long.BYTES && !(keepsNanos && length == WITH_NANOS)) {
      throw Layout.wrongLength(length, "timestamp", keepsNanos ? "8 or 12" : "8");
    }
    long millis = BigEndian.get(buffer, offset, Long.BYTES);
    long nanos =
        length == WITH_NANOS ? BigEndian.get(buffer, offset + Long.BYTES, Integer.BYTES) : 0;
    if (millis > MAX_MILLIS || millis < -MAX_MILLIS || nanos < 0 || nanos >= 1_000_000) {
      throw new BadRecordException(
          "the cell holds no timestamp. Check the column's type and \"encoding\"");
    }
    return Times.instant(millis * 1000 + nanos / 1000, clock);
  }
}
