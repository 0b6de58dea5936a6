package dev.sluice.bench.functions;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** The functions that both sides call. They are cheap, so that the cost of a call shows. */
public final class Logic {
  private static final BigDecimal RATE = new BigDecimal("1.19");

  private Logic() {}

  public static long score(long id, int weight) {
    return (id * 31 + weight) % 1009;
  }

  public static String tail(String text, int length) {
    return "*" + text.substring(Math.max(0, text.length() - length));
  }

  public static long cents(BigDecimal net) {
    return net.multiply(RATE).setScale(2, RoundingMode.HALF_UP).movePointRight(2).longValue();
  }
}
