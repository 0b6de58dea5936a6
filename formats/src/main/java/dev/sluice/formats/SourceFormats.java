package dev.sluice.formats;

import dev.sluice.conf.SettingException;
import dev.sluice.conf.SourceConf;
import dev.sluice.core.Columns;
import dev.sluice.core.SourceFormat;
import dev.sluice.formats.avro.AvroSourceFormat;
import dev.sluice.formats.cdc.JsonChangeFormat;
import dev.sluice.formats.delimited.DelimitedSourceFormat;
import dev.sluice.formats.json.JsonSourceFormat;
import java.time.ZoneId;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Chooses the format that reads a source's messages. */
public final class SourceFormats {
  private SourceFormats() {}

  /**
   * Times that name no zone are read in {@code zone}.
   *
   * @throws SettingException if the source's settings do not fit together
   */
  public static SourceFormat of(SourceConf source, ZoneId zone) {
    switch (source.format()) {
      case JSON:
        return source.cdc().isPresent()
            ? new JsonChangeFormat(source, columns(source), zone)
            : new JsonSourceFormat(source, columns(source), zone);
      case DELIMITED:
        return new DelimitedSourceFormat(source, columns(source), zone);
      case TEXT:
        return WholeValueFormat.TEXT;
      case BYTES:
        return WholeValueFormat.BYTES;
      default:
        return AvroSourceFormat.of(source, zone);
    }
  }

  /** The declared columns, which must be of types that can be read. */
  public static StructType columns(SourceConf source) {
    StructType columns = Columns.schema(source.columns());
    for (StructField column : columns.fields()) {
      if (ValueKind.of(column.dataType()) == ValueKind.UNSUPPORTED) {
        throw new SettingException(
            "columns",
            "Column '"
                + column.name()
                + "' cannot be read as "
                + column.dataType().simpleString()
                + ". Declare it as string, and convert it under \"computed\".");
      }
    }
    return columns;
  }
}
