package dev.sluice.bench.orders;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** What a job makes of an order. */
public enum Query {
  /** Four of its columns, and two of its customer's. */
  LOOKUP,
  /** Four of its columns, for one order in a thousand. */
  FILTER,
  /** All its columns, from Debezium's JSON. */
  MIRROR,
  /** Four of its columns, and two of a shipment that is its alone, to Kafka. */
  SHIPMENT,
  /** Four of its columns, for one order in five, to Kafka. */
  RELAY;

  /** The order's own columns that most queries write. */
  public static final List<Column> WRITTEN =
      List.of(Column.STATUS, Column.QUANTITY, Column.AMOUNT, Column.UPDATED_AT);

  /** {@link #RELAY} keeps the orders of a greater quantity. */
  public static final int LARGE_QUANTITY = 800;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  public boolean writesToKafka() {
    return this == SHIPMENT || this == RELAY;
  }

  boolean keeps(Order order) {
    return switch (this) {
      case FILTER -> order.quantity() == Order.RARE_QUANTITY;
      case RELAY -> order.quantity() > LARGE_QUANTITY;
      case LOOKUP, MIRROR, SHIPMENT -> true;
    };
  }

  /** What is written beside the order's id, by column. */
  public Map<String, Object> values(Order order) {
    Map<String, Object> values = new TreeMap<>();
    (this == MIRROR ? Column.ALL : WRITTEN)
        .forEach(column -> values.put(column.label(), column.of(order)));
    values.remove(Column.ID.label());
    if (this == LOOKUP) {
      values.putAll(order.customer().values());
    } else if (this == SHIPMENT) {
      values.putAll(new Shipment(order).values());
    }
    return values;
  }
}
