package dev.sluice.formats.cdc;

import dev.sluice.formats.Misfit;
import dev.sluice.formats.NumberText;
import dev.sluice.formats.Numbers;
import dev.sluice.formats.TextParser;
import dev.sluice.formats.Times;
import dev.sluice.formats.Utf8;
import dev.sluice.formats.ValueKind;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.jspecify.annotations.Nullable;

/**
 * Sets a column of one declared type from Debezium's numbers. Its numeric timestamps are readings
 * of a wall clock, so they are taken in the job's zone, as the same reading in text would be. A
 * value that does not fit is a bad record, to which the caller adds the column.
 */
public final class DebeziumValues implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int MAX_UNSCALED_BYTES = 400;

  private final DataType type;
  private final ValueKind kind;
  private final ZoneId zone;
  private final @Nullable TimeUnit timestampUnit;
  private final TextParser text;

  public DebeziumValues(DataType declared, ZoneId zone, Optional<TimeUnit> timestampUnit) {
    this.type = declared;
    this.kind = ValueKind.of(declared);
    this.zone = kind == ValueKind.LOCAL_TIMESTAMP ? ZoneOffset.UTC : zone.normalized();
    this.timestampUnit = timestampUnit.orElse(null);
    this.text = TextParser.of(declared, zone);
  }

  /** Whether {@link #setWhole} would do more than store the number. */
  public boolean interprets(DebeziumType meaning) {
    return kind == ValueKind.DATE
        || kind.isTimestamp()
        || (kind == ValueKind.STRING && meaning.naturalType() != null);
  }

  public void setWhole(long value, DebeziumType meaning, InternalRow row, int ordinal) {
    try {
      if (kind.isWhole()) {
        Numbers.setWhole(value, kind, row, ordinal);
      } else if (kind == ValueKind.DATE) {
        row.setInt(ordinal, Times.day(wallMicros(value, meaning)));
      } else if (kind.isTimestamp()) {
        // A number that the database itself holds counts from 1970 in UTC.
        ZoneId clock = meaning == DebeziumType.PLAIN ? ZoneOffset.UTC : zone;
        row.setLong(ordinal, Times.instant(wallMicros(value, meaning), clock));
      } else {
        setText(interprets(meaning) ? spell(value, meaning) : Long.toString(value), row, ordinal);
      }
    } catch (Misfit e) {
      throw e.about(value, type);
    }
  }

  /** {@code unscaled} is big-endian two's complement. */
  public void setDecimal(byte[] unscaled, int scale, InternalRow row, int ordinal) {
    if (unscaled.length == 0
        || unscaled.length > MAX_UNSCALED_BYTES
        || Math.abs((long) scale) > NumberText.MAX_LENGTH) {
      throw new Misfit("it is not a decimal of a usable size")
          .about(unscaled.length + " bytes with scale " + scale, type);
    }
    BigDecimal value = new BigDecimal(new BigInteger(unscaled), scale);
    if (kind != ValueKind.DECIMAL) {
      setText(value.toPlainString(), row, ordinal);
      return;
    }
    try {
      row.update(ordinal, Numbers.decimal(value, (DecimalType) type));
    } catch (Misfit e) {
      throw e.about(value.toPlainString(), type);
    }
  }

  private void setText(String value, InternalRow row, int ordinal) {
    byte[] bytes = Utf8.encode(value);
    text.parse(bytes, 0, bytes.length, row, ordinal);
  }

  private long wallMicros(long value, DebeziumType meaning) {
    if (meaning == DebeziumType.DATE || meaning.isTimestamp()) {
      return Times.micros(value, meaning.unit());
    }
    if (meaning.isTimeOfDay()) {
      throw new Misfit("it is a time of day. Declare the column as string or bigint");
    }
    if (kind == ValueKind.DATE) {
      if (!Times.isDay(value)) {
        throw new Misfit("it is not a count of days. Declare the column as timestamp");
      }
      return value * Times.MICROS_PER_DAY;
    }
    if (timestampUnit == null) {
      throw new Misfit(
          "the message does not say whether it counts milliseconds or microseconds. Set the"
              + " source's \"timestampUnit\", or schemas.enable=true on the connector's converter");
    }
    return Times.micros(value, timestampUnit);
  }

  private String spell(long value, DebeziumType meaning) {
    if (meaning.isTimeOfDay()) {
      return timeOfDay(meaning.unit().toNanos(value));
    }
    LocalDateTime time = Times.wallClock(wallMicros(value, meaning));
    return meaning == DebeziumType.DATE
        ? time.toLocalDate().toString()
        : DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
  }

  /** MySQL's TIME may be negative, or more than a day. */
  private static String timeOfDay(long nanos) {
    long seconds = Math.abs(nanos / 1_000_000_000);
    BigDecimal fraction = BigDecimal.valueOf(Math.abs(nanos % 1_000_000_000), 9);
    return String.format(
        Locale.ROOT,
        "%s%02d:%02d:%02d%s",
        nanos < 0 ? "-" : "",
        seconds / 3600,
        seconds / 60 % 60,
        seconds % 60,
        fraction.stripTrailingZeros().toPlainString().substring(1));
  }
}
