package dev.sluice.bench.orders;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.avro.Schema;

/** The twelve columns of an order. */
@SuppressWarnings("ImmutableEnumChecker")
public enum Column {
  ID(Schema.Type.STRING, Order::id),
  CUSTOMER_ID(Schema.Type.STRING, order -> order.customer().id()),
  STATUS(Schema.Type.STRING, Order::status),
  QUANTITY(Schema.Type.INT, Order::quantity),
  AMOUNT(Schema.Type.DOUBLE, order -> order.pick(3, 100_000) / 100.0 + order.version()),
  CURRENCY(Schema.Type.STRING, order -> order.pick(4, 2) == 0 ? "EUR" : "USD"),
  PRODUCT(Schema.Type.STRING, order -> "product-" + order.pick(5, 10_000)),
  WAREHOUSE(Schema.Type.STRING, order -> "warehouse-" + order.pick(6, 40)),
  ADDRESS(Schema.Type.STRING, order -> order.pick(7, 900) + " Station Road"),
  NOTE(Schema.Type.STRING, order -> "Leave at door " + order.pick(8, 20)),
  CREATED_AT(Schema.Type.LONG, Order::createdAt),
  UPDATED_AT(Schema.Type.LONG, order -> order.createdAt() + order.version() * 60_000L);

  public static final List<Column> ALL = List.of(values());

  private final Schema.Type type;
  private final Function<Order, Object> value;
  private final String label = name().toLowerCase(Locale.ROOT);

  Column(Schema.Type type, Function<Order, Object> value) {
    this.type = type;
    this.value = value;
  }

  public String label() {
    return label;
  }

  public Schema.Type type() {
    return type;
  }

  public Object of(Order order) {
    return value.apply(order);
  }

  /** A column list that both Spark and Flink read. */
  public static String declare(List<Column> columns) {
    return columns.stream()
        .map(c -> c.label + " " + (c.type == Schema.Type.LONG ? "BIGINT" : c.type.name()))
        .collect(Collectors.joining(", "));
  }
}
