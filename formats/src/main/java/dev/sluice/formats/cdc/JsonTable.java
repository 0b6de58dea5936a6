package dev.sluice.formats.cdc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.sluice.conf.SourceConf;
import dev.sluice.formats.json.Fields;
import dev.sluice.formats.json.JsonColumn;
import java.time.ZoneId;
import org.apache.spark.sql.types.StructField;

/** What one decoder needs of a table, and how its envelope spells each column. */
final class JsonTable {
  private final SourceConf source;
  private final ChangeTable table;
  private final ZoneId zone;
  private final ChangeRows changes;
  private final JsonColumn[] declared;

  JsonTable(SourceConf source, ChangeTable table, ZoneId zone, int[] wanted) {
    this.source = source;
    this.table = table;
    this.zone = zone;
    this.changes = new ChangeRows(table, wanted);
    this.declared = columns(MissingNode.getInstance());
  }

  ChangeTable table() {
    return table;
  }

  ChangeRows changes() {
    return changes;
  }

  Fields fields() {
    return Fields.of(table.columns().fieldNames(), changes.needed());
  }

  /** The columns' readers for a message that carries no schema. */
  JsonColumn[] declared() {
    return declared;
  }

  /** The columns' readers for rows of a Kafka Connect schema. */
  JsonColumn[] columns(JsonNode rowSchema) {
    JsonColumn[] columns = new JsonColumn[table.columns().size()];
    for (int index : changes.needed()) {
      columns[index] = column(table.columns().apply(index), rowSchema);
    }
    return columns;
  }

  private JsonColumn column(StructField column, JsonNode rowSchema) {
    switch (table.cdc()) {
      case DEBEZIUM:
        return new DebeziumColumn(
            column, ConnectSchemas.field(rowSchema, column.name()), source, zone);
      case CANAL:
        return new CanalColumn(column, zone, source.timestampUnit());
      default:
        return new JsonColumn(column, zone, source.timestampUnit());
    }
  }
}
