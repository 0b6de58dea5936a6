package dev.sluice.cli.functions;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.api.java.UDF2;

/** Users' scalar functions. This package keeps to Java 8, so that any Spark can run it. */
public final class Scalars {
  private Scalars() {}

  public static String kind(long value) {
    return "long";
  }

  public static String kind(String value) {
    return "text";
  }

  public static String kind(BigDecimal value) {
    return "decimal";
  }

  public static String kind(List<Long> value) {
    return "list";
  }

  public static int twice(int value) {
    return 2 * value;
  }

  public static Parts parts(String text) {
    return text == null ? null : new Parts(text.split(" ", 2));
  }

  public static Instant later(Instant time, long seconds) {
    return time.plusSeconds(seconds);
  }

  public static BigDecimal half(BigDecimal value) {
    return value == null ? null : value.divide(BigDecimal.valueOf(2));
  }

  public static long total(List<Long> values) {
    return values.stream().filter(Objects::nonNull).mapToLong(value -> value).sum();
  }

  public static String unreadable(String text, String other) throws IOException {
    throw new IOException("cannot read it", new NumberFormatException("no digits"));
  }

  public static Thread thread() {
    return Thread.currentThread();
  }

  public static final class Parts {
    final String first;
    final String rest;

    Parts(String[] both) {
      first = both[0];
      rest = both[1];
    }
  }

  /** Its types are known only through its superclass. */
  public static final class Repeat extends ByCount<String> {
    @Override
    public String call(String text, Integer count) {
      return count == null ? null : String.join("", Collections.nCopies(count, text));
    }
  }

  abstract static class ByCount<T> implements UDF2<T, Integer, T> {}

  public static final class Width implements UDF1<Row, Integer> {
    @Override
    public Integer call(Row row) {
      return row.size();
    }
  }
}
