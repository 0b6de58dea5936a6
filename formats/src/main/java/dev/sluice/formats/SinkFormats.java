package dev.sluice.formats;

import dev.sluice.conf.KafkaSinkConf;
import dev.sluice.conf.SettingException;
import dev.sluice.core.BadRecordException;
import dev.sluice.core.RowEncoder;
import dev.sluice.core.SinkFormat;
import dev.sluice.formats.avro.AvroSinkFormat;
import dev.sluice.formats.cdc.ChangeSinkFormat;
import dev.sluice.formats.delimited.DelimitedSinkFormat;
import dev.sluice.formats.json.JsonOutput;
import dev.sluice.formats.json.JsonRowWriter;
import dev.sluice.formats.json.JsonValueWriter;
import java.time.ZoneId;
import java.util.List;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/** Picks the format of a Kafka sink. */
public final class SinkFormats {
  private SinkFormats() {}

  /**
   * Encodes the first {@code valueColumns.size()} fields of each row. {@code keyColumns} are those
   * that a delete carries; none means that it carries them all.
   */
  public static SinkFormat of(
      KafkaSinkConf conf, StructType valueColumns, List<String> keyColumns, ZoneId zone) {
    if (conf.cdc().isPresent()) {
      return ChangeSinkFormat.of(conf.cdc().get(), conf.dest(), valueColumns, keyColumns, zone);
    }
    switch (conf.format()) {
      case JSON:
        return json(valueColumns, zone);
      case AVRO:
        return wholeRows(AvroSinkFormat.of(conf, valueColumns, zone), valueColumns);
      case DELIMITED:
        return wholeRows(
            new DelimitedSinkFormat(conf.delimited(), valueColumns, zone), valueColumns);
      case TEXT:
        return wholeRows(text(onlyColumn(valueColumns, "text"), zone), valueColumns);
      default:
        return wholeRows(bytes(onlyColumn(valueColumns, "bytes"), zone), valueColumns);
    }
  }

  /** An object for each row, without its absent columns, and a tombstone for each removal. */
  public static SinkFormat json(StructType columns, ZoneId zone) {
    JsonRowWriter writer = JsonRowWriter.of(columns, type -> JsonValueWriter.of(type, zone));
    return () -> {
      JsonOutput output = new JsonOutput();
      return (row, operation, absent, timestamp) ->
          operation.removes() ? null : output.bytes(json -> writer.write(json, row, absent));
    };
  }

  /** Adds tombstones to a format, and refuses the rows whose absent columns it cannot leave out. */
  private static SinkFormat wholeRows(SinkFormat format, StructType columns) {
    String[] names = columns.fieldNames();
    return () -> {
      RowEncoder encoder = format.encoder();
      return (row, operation, absent, timestamp) -> {
        if (operation.removes()) {
          return null;
        }
        int unsent = absent.nextSetBit(0);
        if (unsent >= 0 && unsent < names.length) {
          throw new BadRecordException(
              "Column '"
                  + names[unsent]
                  + "' was not sent, and only \"format\": \"json\" can tell that from null. Capture full row images:"
                  + " binlog_row_image=FULL on MySQL, REPLICA IDENTITY FULL on PostgreSQL, NOCOMPRESSUPDATES in GoldenGate.");
        }
        return encoder.encode(row, operation, absent, timestamp);
      };
    };
  }

  private static DataType onlyColumn(StructType columns, String format) {
    if (columns.size() != 1) {
      throw new SettingException(
          "format",
          "The "
              + format
              + " format writes one column, but the value has "
              + columns.size()
              + ": "
              + String.join(", ", columns.fieldNames())
              + ". Select one, or use the json or delimited format.");
    }
    return columns.apply(0).dataType();
  }

  private static SinkFormat text(DataType type, ZoneId zone) {
    TextPrinter printer = TextPrinter.of(type, zone);
    return () ->
        (row, operation, absent, timestamp) -> row.isNullAt(0) ? null : printer.bytes(row, 0);
  }

  private static SinkFormat bytes(DataType type, ZoneId zone) {
    if (ValueKind.of(type) == ValueKind.STRING) {
      return text(type, zone);
    }
    if (ValueKind.of(type) != ValueKind.BINARY) {
      throw new SettingException(
          "format",
          "The bytes format needs a binary or string column, not "
              + type.simpleString()
              + ". Cast it, or use the text format.");
    }
    return () -> (row, operation, absent, timestamp) -> row.isNullAt(0) ? null : row.getBinary(0);
  }
}
