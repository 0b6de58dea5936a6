package dev.sluice.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.bench.orders.AvroOrders;
import dev.sluice.bench.orders.Cells;
import dev.sluice.bench.orders.Change;
import dev.sluice.bench.orders.Customer;
import dev.sluice.bench.orders.History;
import dev.sluice.bench.orders.JsonOrders;
import dev.sluice.bench.orders.Order;
import dev.sluice.bench.orders.Shipment;
import dev.sluice.sandbox.HBaseClient;
import dev.sluice.sandbox.KafkaClient;
import dev.sluice.sandbox.Sandbox;
import java.io.IOException;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Put;
import org.apache.kafka.clients.producer.ProducerRecord;

/** The sandbox that engines run against, and the input that they find there. */
record Servers(String bootstrapServers, KafkaClient kafka, HBaseClient hbase) {
  private static final String CUSTOMERS = "customers";
  private static final int ROWS_PER_PUT = 5_000;

  static Servers of(Sandbox sandbox) {
    sandbox.startBoth();
    return new Servers(sandbox.kafka().bootstrapServers(), sandbox.kafka(), sandbox.hbase());
  }

  void loadCustomers() throws IOException {
    load(CUSTOMERS, Customer.COUNT, Servers::customer);
  }

  /** Into a new HBase. It asks nothing that HBase 1 could not answer. */
  void putCustomers() {
    put(CUSTOMERS, Customer.COUNT, Servers::customer);
  }

  private static Put customer(int number) {
    return Cells.put(new Customer(number).id(), new Customer(number).values());
  }

  /** The table with a shipment for each of so many orders. */
  static String shipments(long orders) {
    return "shipments_" + orders;
  }

  void loadShipments(int orders) throws IOException {
    load(
        shipments(orders),
        orders,
        index -> {
          Shipment shipment = new Shipment(new Order(index + 1, 0));
          return Cells.put(shipment.id(), shipment.values());
        });
  }

  /** Loads a table unless it is there, and flushes it so that every run reads it the same way. */
  private void load(String table, int rows, IntFunction<Put> row) throws IOException {
    if (!hbase.hasTable(table)) {
      put(table, rows, row);
      try (Admin admin = hbase.connection().getAdmin()) {
        admin.flush(TableName.valueOf(table));
      }
    }
  }

  private void put(String table, int rows, IntFunction<Put> row) {
    hbase.createTable(table);
    for (int from = 0; from < rows; from += ROWS_PER_PUT) {
      hbase.put(
          table, IntStream.range(from, Math.min(rows, from + ROWS_PER_PUT)).mapToObj(row).toList());
    }
  }

  /** The topic that holds this history as Avro. */
  String topic(History history, int records, int partitions) {
    return topic("", AvroOrders::encode, history, records, partitions);
  }

  String debeziumTopic(History history, int records, int partitions) {
    return topic(
        "debezium-",
        change -> JsonOrders.envelope(change).toString().getBytes(UTF_8),
        history,
        records,
        partitions);
  }

  long size(String topic) {
    return kafka.endOffsets(topic).values().stream().mapToLong(end -> end).sum();
  }

  /** Records are keyed by order. The topic is loaded unless it is there already. */
  private String topic(
      String prefix,
      Function<Change, byte[]> format,
      History history,
      int records,
      int partitions) {
    String topic =
        prefix + history.name().toLowerCase(Locale.ROOT) + "-" + records + "-" + partitions;
    if (!kafka.hasTopic(topic)) {
      System.err.println("Loading " + topic + " ...");
      kafka.createTopic(topic, partitions);
      history.replay(records, change -> send(topic, change, format.apply(change)));
      kafka.producer().flush();
    }
    if (size(topic) != records) {
      throw new IllegalStateException(
          "Topic "
              + topic
              + " holds "
              + size(topic)
              + " records. Start afresh with: bin/bench down");
    }
    return topic;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The end offsets show whether all arrived.
  void send(String topic, Change change, byte[] message) {
    kafka
        .producer()
        .send(new ProducerRecord<>(topic, change.order().id().getBytes(UTF_8), message));
  }
}
