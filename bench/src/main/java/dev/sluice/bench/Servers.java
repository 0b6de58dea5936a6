package dev.sluice.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.bench.orders.AvroOrders;
import dev.sluice.bench.orders.Change;
import dev.sluice.bench.orders.Customer;
import dev.sluice.bench.orders.History;
import dev.sluice.sandbox.HBaseClient;
import dev.sluice.sandbox.KafkaClient;
import dev.sluice.sandbox.Sandbox;
import java.io.IOException;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.kafka.clients.producer.ProducerRecord;

/** The sandbox that engines run against, and the input that they find there. */
record Servers(String bootstrapServers, KafkaClient kafka, HBaseClient hbase) {
  private static final String CUSTOMERS = "customers";

  static Servers of(Sandbox sandbox) {
    sandbox.startBoth();
    return new Servers(sandbox.kafka().bootstrapServers(), sandbox.kafka(), sandbox.hbase());
  }

  /** Loads the customers and flushes them, so that every run reads them the same way. */
  void loadCustomers() throws IOException {
    if (!hbase.hasTable(CUSTOMERS)) {
      hbase.createTable(CUSTOMERS);
      hbase.put(CUSTOMERS, IntStream.range(0, Customer.COUNT).mapToObj(Servers::row).toList());
      try (Admin admin = hbase.connection().getAdmin()) {
        admin.flush(TableName.valueOf(CUSTOMERS));
      }
    }
  }

  /** The topic that holds this history, keyed by order. It is loaded unless it is there already. */
  String topic(History history, int records, int partitions) {
    String topic = history.name().toLowerCase(Locale.ROOT) + "-" + records + "-" + partitions;
    if (!kafka.hasTopic(topic)) {
      System.err.println("Loading " + topic + " ...");
      kafka.createTopic(topic, partitions);
      history.replay(records, change -> send(topic, change));
      kafka.producer().flush();
    }
    long loaded = kafka.endOffsets(topic).values().stream().mapToLong(end -> end).sum();
    if (loaded != records) {
      throw new IllegalStateException(
          "Topic " + topic + " holds " + loaded + " records. Start afresh with: bin/bench down");
    }
    return topic;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The end offsets show whether all arrived.
  private void send(String topic, Change change) {
    byte[] key = change.order().id().getBytes(UTF_8);
    kafka.producer().send(new ProducerRecord<>(topic, key, AvroOrders.encode(change)));
  }

  private static Put row(int number) {
    Customer customer = new Customer(number);
    byte[] family = Bytes.toBytes("f");
    return new Put(Bytes.toBytes(customer.id()))
        .addColumn(family, Bytes.toBytes("name"), Bytes.toBytes(customer.name()))
        .addColumn(family, Bytes.toBytes("tier"), Bytes.toBytes(customer.tier()));
  }
}
