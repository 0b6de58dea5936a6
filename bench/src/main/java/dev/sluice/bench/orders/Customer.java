package dev.sluice.bench.orders;

import java.util.Map;

/** A row of the table that orders are joined with. */
public record Customer(int number) {
  public static final int COUNT = 50_000;

  public String id() {
    return "c" + (1_000_000 + number);
  }

  public String name() {
    return "Customer " + number;
  }

  public int tier() {
    return number % 5;
  }

  public Map<String, Object> values() {
    return Map.of("name", name(), "tier", tier());
  }
}
