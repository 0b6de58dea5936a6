package dev.sluice.bench.orders;

import java.util.List;
import java.util.SplittableRandom;

/** One version of an order. Every value follows from these two numbers, so a model is small. */
public record Order(int number, int version) {
  /** One order in a thousand has this quantity. */
  public static final int RARE_QUANTITY = 1000;

  private static final int FIRST_ID = 1_000_000_000;
  private static final List<String> STATUSES =
      List.of("placed", "paid", "packed", "shipped", "delivered");

  public static int numberOf(String id) {
    return Integer.parseInt(id.substring(1)) - FIRST_ID;
  }

  public String id() {
    return "o" + (FIRST_ID + number);
  }

  public Customer customer() {
    return new Customer(pick(1, Customer.COUNT));
  }

  public String status() {
    return STATUSES.get(version);
  }

  public int quantity() {
    return 1 + pick(2, RARE_QUANTITY);
  }

  long createdAt() {
    return 1_700_000_000_000L + number * 10L;
  }

  boolean isClosed() {
    return version == STATUSES.size() - 1;
  }

  Order next() {
    return new Order(number, version + 1);
  }

  /** A number below the bound that looks random, and is fixed for this order and purpose. */
  int pick(int purpose, int bound) {
    return new SplittableRandom(number * 16L + purpose).nextInt(bound);
  }
}
