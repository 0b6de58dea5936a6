package dev.sluice.bench.orders;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.jspecify.annotations.Nullable;

/** Orders as JSON, and their inserts and updates as Debezium sends them with no schema. */
public final class JsonOrders {
  private static final ObjectMapper MAPPER = new ObjectMapper();

  private JsonOrders() {}

  public static ObjectNode envelope(Change change) {
    long time = (Long) Column.UPDATED_AT.of(change.order());
    ObjectNode envelope = MAPPER.createObjectNode();
    envelope.set("before", image(change.before()));
    envelope.set("after", image(change.after()));
    envelope
        .putObject("source")
        .put("version", "2.7.0.Final")
        .put("connector", "postgresql")
        .put("name", "shop")
        .put("ts_ms", time)
        .put("snapshot", "false")
        .put("db", "shop")
        .put("schema", "public")
        .put("table", "orders")
        .put("txId", change.order().number())
        .put("lsn", time / 7);
    return envelope
        .put("op", change.before() == null ? "c" : "u")
        .put("ts_ms", time)
        .putNull("transaction");
  }

  public static @Nullable ObjectNode image(@Nullable Order order) {
    if (order == null) {
      return null;
    }
    ObjectNode image = MAPPER.createObjectNode();
    Column.ALL.forEach(column -> image.set(column.label(), MAPPER.valueToTree(column.of(order))));
    return image;
  }
}
