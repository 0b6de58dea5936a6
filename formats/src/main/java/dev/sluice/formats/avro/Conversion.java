package dev.sluice.formats.avro;

import dev.sluice.conf.SourceConf;
import dev.sluice.formats.TextParser;
import dev.sluice.formats.TextPrinter;
import dev.sluice.formats.ValueKind;
import java.time.ZoneId;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** Copies a decoded value, which is not null, to a column that may be declared as another type. */
interface Conversion {
  /** A value that does not fit is a bad record, to which the caller adds the column. */
  void copy(InternalRow from, int place, InternalRow to, int ordinal);

  default void copyOrNull(InternalRow from, int place, InternalRow to, int ordinal) {
    if (from.isNullAt(place)) {
      to.setNullAt(ordinal);
    } else {
      copy(from, place, to, ordinal);
    }
  }

  /** Goes by way of text, so a value fits where it would in JSON or delimited input. */
  static Conversion of(DataType decoded, DataType declared, SourceConf source, ZoneId zone) {
    if (decoded.equals(declared)) {
      return unchanged(decoded);
    }
    TextParser parser = TextParser.of(declared, zone, source.timestampUnit());
    TextPrinter printer = TextPrinter.of(decoded, zone);
    boolean isBytes = decoded.equals(DataTypes.BinaryType);
    return (from, place, to, ordinal) -> {
      byte[] text = isBytes ? from.getBinary(place) : printer.bytes(from, place);
      parser.parse(text, 0, text.length, to, ordinal);
    };
  }

  static Conversion unchanged(DataType type) {
    switch (ValueKind.of(type)) {
      case INT:
      case DATE:
        return (from, place, to, ordinal) -> to.setInt(ordinal, from.getInt(place));
      case LONG:
      case TIMESTAMP:
        return (from, place, to, ordinal) -> to.setLong(ordinal, from.getLong(place));
      case DOUBLE:
        return (from, place, to, ordinal) -> to.setDouble(ordinal, from.getDouble(place));
      default:
        return (from, place, to, ordinal) -> to.update(ordinal, from.get(place, type));
    }
  }
}
