package dev.sluice.formats.cdc;

import dev.sluice.conf.SourceConf;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Reads JSON or text Kafka keys for a feed whose values are in another format. For one thread. */
public final class JsonKafkaKeys {
  private final JsonKey key;

  public JsonKafkaKeys(SourceConf source, ChangeTable table, ZoneId zone) {
    key = new JsonKey(new JsonTable(source, table, zone, new int[0]));
  }

  public Image of(byte @Nullable [] bytes) {
    key.reset(bytes);
    return key;
  }

  /** A tombstone's key may also be one bare value. */
  public Image ofTombstone(byte @Nullable [] bytes) {
    key.reset(bytes);
    return key.ofTombstone();
  }

  /** Whether the last key says that it belongs to the source's table. */
  public boolean namesTable() {
    return key.namesTable();
  }
}
