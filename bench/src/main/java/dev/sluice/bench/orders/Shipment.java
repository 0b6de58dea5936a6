package dev.sluice.bench.orders;

import java.util.Map;

/** A row of a table that has one for every order. */
public record Shipment(Order order) {
  /** The order's id backwards, so that neighbouring orders are far apart in the table. */
  public String id() {
    return new StringBuilder(order.id()).reverse().toString();
  }

  public Map<String, Object> values() {
    return Map.of("carrier", "carrier-" + order.pick(9, 30), "parcels", 1 + order.pick(10, 9));
  }
}
