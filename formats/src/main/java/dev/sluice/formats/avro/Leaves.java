package dev.sluice.formats.avro;

import dev.sluice.formats.Misfit;
import dev.sluice.formats.Times;
import dev.sluice.formats.avro.Step.Op;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.apache.avro.Schema;
import org.apache.spark.unsafe.types.UTF8String;

/** Compiles the step for a value with no parts, whose writer's type the reader can take. */
final class Leaves {
  private static final long NANOS_PER_DAY = Duration.ofDays(1).toNanos();

  private Leaves() {}

  static Step of(Schema writer, Schema reader, Target target, ZoneId zone) {
    Logical wanted = Logical.of(reader);
    if (wanted == Logical.NONE) {
      return plain(writer, reader, target);
    }
    // The writer knows the unit and the scale of what it wrote.
    Schema meaning = Logical.of(writer) == Logical.NONE ? reader : writer;
    Logical written = Logical.of(meaning);
    if (!written.meansSameAs(wanted)) {
      return Resolver.incompatible(writer, reader, target);
    }
    switch (written) {
      case DATE:
        return Step.action(target, (in, row) -> row.setInt(target.from, day(in.readInt())));
      case DECIMAL:
        return Decimals.step(length(writer), Logical.decimal(meaning).getScale(), reader, target);
      case BIG_DECIMAL:
        return text(target, Decimals::readBigDecimal);
      case UUID:
        return text(target, Leaves::readUuid);
      case DURATION:
        return text(target, Leaves::readDuration);
      case TIME_MILLIS:
      case TIME_MICROS:
        return text(target, in -> time(in.readLong(), written.unit().toNanos(1)));
      default:
        return Step.action(
            target,
            (in, row) ->
                row.setLong(target.from, Timestamps.toMicros(in.readLong(), written, zone)));
    }
  }

  private static Step plain(Schema writer, Schema reader, Target target) {
    int place = target.from;
    switch (reader.getType()) {
      case BOOLEAN:
        return Step.of(Op.BOOLEAN, target);
      case INT:
        return Step.of(Op.INT, target);
      case LONG:
        return Step.of(Op.LONG, target);
      case FLOAT:
        return writer.getType() == Schema.Type.FLOAT
            ? Step.of(Op.FLOAT, target)
            : Step.action(target, (in, row) -> row.setFloat(place, (float) in.readLong()));
      case DOUBLE:
        return asDouble(writer, target);
      case STRING:
        return Step.of(Op.STRING, target);
      case ENUM:
        return symbol(writer.getEnumSymbols(), reader, target);
      default:
        ToIntFunction<AvroInput> length = length(writer);
        return Step.action(
            target, (in, row) -> row.update(place, in.readBytes(length.applyAsInt(in))));
    }
  }

  private static Step asDouble(Schema writer, Target target) {
    switch (writer.getType()) {
      case DOUBLE:
        return Step.of(Op.DOUBLE, target);
      case FLOAT:
        return Step.action(target, (in, row) -> row.setDouble(target.from, in.readFloat()));
      default:
        return Step.action(target, (in, row) -> row.setDouble(target.from, (double) in.readLong()));
    }
  }

  private static ToIntFunction<AvroInput> length(Schema writer) {
    if (writer.getType() != Schema.Type.FIXED) {
      return AvroInput::readLength;
    }
    int size = writer.getFixedSize();
    return in -> size;
  }

  private static Step symbol(List<String> written, Schema reader, Target target) {
    UTF8String[] symbols =
        written.stream()
            .map(symbol -> reader.hasEnumSymbol(symbol) ? symbol : reader.getEnumDefault())
            .map(UTF8String::fromString)
            .toArray(UTF8String[]::new);
    return Step.action(
        target,
        (in, row) -> {
          int choice = in.readChoice(symbols.length);
          if (symbols[choice] == null) {
            throw new Misfit(
                "the job's schema has no symbol " + written.get(choice) + ", and no enum default");
          }
          row.update(target.from, symbols[choice]);
        });
  }

  static Step text(Target target, Function<AvroInput, String> reader) {
    return Step.action(
        target, (in, row) -> row.update(target.from, UTF8String.fromString(reader.apply(in))));
  }

  private static int day(int days) {
    if (!Times.isDay(days)) {
      throw new Misfit("day " + days + " is outside the years 1 to 9999");
    }
    return days;
  }

  private static String time(long value, long nanosPerUnit) {
    if (value < 0 || value >= NANOS_PER_DAY / nanosPerUnit) {
      throw new Misfit(value + " is not a time of day");
    }
    return DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofNanoOfDay(value * nanosPerUnit));
  }

  private static String readUuid(AvroInput in) {
    ByteBuffer bytes = ByteBuffer.wrap(in.bytes(), in.take(16), 16);
    return new UUID(bytes.getLong(), bytes.getLong()).toString();
  }

  private static String readDuration(AvroInput in) {
    String months = Integer.toUnsignedString(in.readLittleEndianInt());
    String days = Integer.toUnsignedString(in.readLittleEndianInt());
    Duration time = Duration.ofMillis(Integer.toUnsignedLong(in.readLittleEndianInt()));
    return "P" + months + "M" + days + "D" + time.toString().substring(1);
  }
}
