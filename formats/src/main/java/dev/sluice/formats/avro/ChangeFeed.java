package dev.sluice.formats.avro;

import dev.sluice.conf.Cdc;
import dev.sluice.conf.SettingException;
import dev.sluice.conf.SourceConf;
import dev.sluice.core.MessageDecoder;
import dev.sluice.core.SourceFormat;
import dev.sluice.formats.SourceFormats;
import dev.sluice.formats.cdc.ChangeTable;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A table's changes in Debezium's or GoldenGate's Avro. */
final class ChangeFeed implements SourceFormat {
  static final String UPDATES_UNKNOWN =
      "This GoldenGate schema has no _isMissing flags, so a null may be a column that was not"
          + " sent. Set \"updates\" to \"full\" if updates carry every column, else \"partial\".";

  private static final long serialVersionUID = 1L;

  /** What GoldenGate's row form has beside the columns. */
  private static final List<String> ROW_METADATA =
      Arrays.asList("table", "op_type", "op_ts", "current_ts", "pos", "primary_keys", "tokens");

  final SourceConf source;
  final WriterSchemas writers;
  final ZoneId zone;
  final ChangeTable table;
  private final @Nullable String envelope;

  /** {@code reader} may be null if the source declares its columns. */
  ChangeFeed(SourceConf source, @Nullable String reader, WriterSchemas writers, ZoneId zone) {
    this.source = source;
    this.writers = writers;
    this.zone = zone;
    envelope = reader == null ? null : GenericWrapper.payloadSchema(reader, source);
    Schema row = knownRow();
    StructType columns = SourceFormats.columns(source);
    if (row != null) {
      if (needsUpdatesSetting(row)) {
        throw new SettingException("cdc", UPDATES_UNKNOWN);
      }
      StructType offered = columnsOf(row);
      DeclaredColumns.origins(columns, offered);
      columns = source.columns().isEmpty() ? offered : columns;
    }
    table = ChangeTable.of(source, columns);
  }

  @Override
  public StructType schema() {
    return table.schema();
  }

  @Override
  public MessageDecoder decoder(int[] columns) {
    return new ChangeDecoder(this, columns);
  }

  boolean isDebezium() {
    return source.cdc().orElse(null) == Cdc.DEBEZIUM;
  }

  boolean hasPartialUpdates() {
    return !isDebezium() && source.updates().orElse(null) == SourceConf.Updates.PARTIAL;
  }

  boolean needsUpdatesSetting(Schema row) {
    return !isDebezium() && !source.updates().isPresent() && !MissingFlags.areIn(row);
  }

  String operationField() {
    return isDebezium() ? "op" : "op_type";
  }

  /** The record that holds the columns, or null if the schema is not this feed's envelope. */
  @Nullable Schema rowOf(Schema message) {
    if (message.getType() != Schema.Type.RECORD || message.getField(operationField()) == null) {
      return null;
    }
    Schema after = AvroSchemas.recordIn(message, "after");
    return after != null || isDebezium() ? after : message;
  }

  /** The row image of the source's own schema, if it has one. */
  @Nullable Schema knownRow() {
    if (envelope == null) {
      return null;
    }
    Schema row = rowOf(AvroSchemas.withoutNull(AvroSchemas.parse(envelope)));
    if (row == null) {
      throw new SettingException("cdc", notAnEnvelope(AvroSchemas.parse(envelope)));
    }
    return row;
  }

  String notAnEnvelope(Schema message) {
    return String.format(
        "The Avro schema %s is not a %s. Check \"cdc\", or leave it out to read plain events.",
        message.getFullName(),
        isDebezium()
            ? "Debezium change, which has the fields op and after"
            : "GoldenGate change, which has the field op_type");
  }

  private StructType columnsOf(Schema row) {
    boolean isRowForm = !isDebezium() && row.getField("op_type") != null;
    List<StructField> columns = new ArrayList<>();
    for (Schema.Field field : row.getFields()) {
      boolean isMetadata =
          (isRowForm && ROW_METADATA.contains(field.name()))
              || MissingFlags.columnOf(field, row) != null;
      if (!isMetadata) {
        columns.add(
            DataTypes.createStructField(
                field.name(), new ConnectField(field.schema()).naturalType(), true));
      }
    }
    return DataTypes.createStructType(columns);
  }
}
