package dev.sluice.bench.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.bench.orders.AvroOrders;
import dev.sluice.bench.orders.Change;
import dev.sluice.bench.orders.Column;
import dev.sluice.bench.orders.Order;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The message formats compared, each with the decoder that Sluice's is measured against. */
enum Format {
  AVRO("Spark from_avro"),
  JSON("Spark from_json"),
  DELIMITED("Spark from_csv"),
  DEBEZIUM("Flink debezium-json");

  private static final ObjectMapper MAPPER = new ObjectMapper();

  final String peer;

  Format(String peer) {
    this.peer = peer;
  }

  /** The whole change in Debezium's envelope, and its after image in the other formats. */
  byte[] encode(Change change) {
    Order order = change.order();
    return switch (this) {
      case AVRO -> AvroOrders.encode(order);
      case JSON -> String.valueOf(image(order)).getBytes(UTF_8);
      case DELIMITED ->
          Column.ALL.stream()
              .map(column -> column.of(order).toString())
              .collect(Collectors.joining(","))
              .getBytes(UTF_8);
      case DEBEZIUM -> envelope(change).toString().getBytes(UTF_8);
    };
  }

  private static ObjectNode envelope(Change change) {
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

  private static @Nullable ObjectNode image(@Nullable Order order) {
    if (order == null) {
      return null;
    }
    ObjectNode image = MAPPER.createObjectNode();
    Column.ALL.forEach(column -> image.set(column.label(), MAPPER.valueToTree(column.of(order))));
    return image;
  }
}
