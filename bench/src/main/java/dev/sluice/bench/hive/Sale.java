package dev.sluice.bench.hive;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.bench.orders.Customer;
import dev.sluice.sandbox.KafkaClient;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.kafka.clients.producer.ProducerRecord;

/** One record of the Hive workloads, made from its number alone. One in twenty has no product. */
public record Sale(long id, long product, boolean isListed, Customer customer, int quantity) {
  public static final String COLUMNS =
      "id bigint, product bigint, customer string, quantity int, card string";

  public static Sale of(long id, int products) {
    SplittableRandom random = new SplittableRandom(id);
    int product = random.nextInt(products + products / 19);
    return new Sale(
        id,
        product,
        product < products,
        new Customer(random.nextInt(Customer.COUNT)),
        1 + random.nextInt(9));
  }

  /** The statements that make {@code shop.products}, with this many in its partition 2. */
  public static List<String> productTable(int products) {
    return List.of(
        "create database shop",
        "create table shop.products (id bigint, name string, category string, price int)"
            + " partitioned by (edition int) stored as parquet",
        "insert into shop.products partition (edition = 1) select id, 'old', 'old', 0 from range(100)",
        "insert into shop.products partition (edition = 2)"
            + " select id, concat('product-', id), concat('c', id % 20), id % 1000"
            + " from range("
            + products
            + ")");
  }

  @SuppressWarnings(
      "FutureReturnValueIgnored") // The check of the output shows whether all arrived.
  public static void send(KafkaClient kafka, String topic, long from, long until, int products) {
    int partitions = kafka.endOffsets(topic).size();
    for (long id = from; id < until; id++) {
      kafka
          .producer()
          .send(
              new ProducerRecord<>(
                  topic, (int) (id % partitions), null, of(id, products).json().getBytes(UTF_8)));
    }
    kafka.producer().flush();
  }

  public String name() {
    return "product-" + product;
  }

  public String category() {
    return "c" + product % 20;
  }

  public int price() {
    return (int) (product % 1000);
  }

  public String card() {
    return Long.toString(40_000_000 + id);
  }

  public String json() {
    return "{\"id\":"
        + id
        + ",\"product\":"
        + product
        + ",\"customer\":\""
        + customer.id()
        + "\",\"quantity\":"
        + quantity
        + ",\"card\":\""
        + card()
        + "\"}";
  }
}
