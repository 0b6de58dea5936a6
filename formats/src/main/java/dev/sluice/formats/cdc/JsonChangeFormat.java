package dev.sluice.formats.cdc;

import dev.sluice.conf.SourceConf;
import dev.sluice.core.MessageDecoder;
import dev.sluice.core.SourceFormat;
import java.time.ZoneId;
import org.apache.spark.sql.types.StructType;

/** A table's changes, in one of the JSON envelopes. */
public final class JsonChangeFormat implements SourceFormat {
  private static final long serialVersionUID = 1L;

  private final SourceConf source;
  private final ChangeTable table;
  private final ZoneId zone;

  public JsonChangeFormat(SourceConf source, StructType columns, ZoneId zone) {
    this.source = source;
    this.table = ChangeTable.of(source, columns);
    this.zone = zone;
  }

  @Override
  public StructType schema() {
    return table.schema();
  }

  @Override
  public MessageDecoder decoder(int[] columns) {
    JsonTable json = new JsonTable(source, table, zone, columns);
    switch (table.cdc()) {
      case DEBEZIUM:
        return new DebeziumJson(json);
      case OGG:
        return new GoldenGateJson(json);
      case CANAL:
        return new CanalJson(json);
      default:
        return new MaxwellJson(json);
    }
  }
}
