package dev.sluice.engine.hive;

import dev.sluice.conf.SourceConf;
import dev.sluice.core.MessageDecoder;
import dev.sluice.core.Operation;
import dev.sluice.core.SourceFormat;
import dev.sluice.formats.json.JsonSourceFormat;
import java.time.ZoneId;
import org.apache.spark.sql.types.StructType;

/**
 * Reads a {@link StagedTable}'s rows as a source's columns. They come as JSON, so values are
 * converted, refused and kept as dead letters just as a topic's are.
 */
public final class StagedFormat implements SourceFormat {
  private static final long serialVersionUID = 1L;

  private final SourceFormat json;
  private final boolean isTable;

  public StagedFormat(SourceConf source, StructType schema, ZoneId zone) {
    this.json = new JsonSourceFormat(source, schema, zone);
    this.isTable = source.isTable();
  }

  @Override
  public StructType schema() {
    return json.schema();
  }

  @Override
  public boolean splitsPartitions() {
    return true;
  }

  @Override
  public MessageDecoder decoder(int[] columns) {
    MessageDecoder events = json.decoder(columns);
    if (!isTable) {
      return events;
    }
    return (message, rows) -> {
      events.decode(message, rows);
      // Adding the row again leaves its values as they are.
      rows.clear();
      rows.add(Operation.INSERT);
    };
  }
}
