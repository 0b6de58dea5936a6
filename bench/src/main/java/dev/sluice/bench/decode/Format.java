package dev.sluice.bench.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.bench.orders.AvroOrders;
import dev.sluice.bench.orders.Change;
import dev.sluice.bench.orders.Column;
import dev.sluice.bench.orders.JsonOrders;
import dev.sluice.bench.orders.Order;
import java.util.stream.Collectors;

/** The message formats compared, each with the decoder that Sluice's is measured against. */
enum Format {
  AVRO("Spark from_avro"),
  JSON("Spark from_json"),
  DELIMITED("Spark from_csv"),
  DEBEZIUM("Flink debezium-json");

  final String peer;

  Format(String peer) {
    this.peer = peer;
  }

  /** The whole change in Debezium's envelope, and its after image in the other formats. */
  byte[] encode(Change change) {
    Order order = change.order();
    return switch (this) {
      case AVRO -> AvroOrders.encode(order);
      case JSON -> String.valueOf(JsonOrders.image(order)).getBytes(UTF_8);
      case DELIMITED ->
          Column.ALL.stream()
              .map(column -> column.of(order).toString())
              .collect(Collectors.joining(","))
              .getBytes(UTF_8);
      case DEBEZIUM -> JsonOrders.envelope(change).toString().getBytes(UTF_8);
    };
  }
}
